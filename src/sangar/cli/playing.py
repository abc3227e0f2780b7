"""`sangar play`."""

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import Bot
from sangar.cli.prompt import Prompt
from sangar.cli.sitting import OutOfDice, Sitting, is_save, with_dice
from sangar.cli.terminal import Terminal
from sangar.core import Fault, InvalidFile, Match, Message, Refusal, SangarError
from sangar.files.content import MEGABYTE, decode, read_bytes

LARGEST_SCRIPT = 5 * MEGABYTE
RECAP = 5
"""How many orders of a saved game are told again on opening it."""

_COMMENT = re.compile(r"(^|\s)#.*")


class Setup(NamedTuple):
    scenario: str
    bots: Mapping[str, str]
    """Each bot's name, by its side's id in lower case."""
    orders: Path | None
    dice: Sequence[int] | None
    seed: int | None
    save: Path | None


def play(terminal: Terminal, setup: Setup, *, as_json: bool) -> None:
    if as_json:
        terminal.reserve_for_json()
    # What a user's bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        match = _played(terminal, setup)
    if as_json:
        terminal.json(match.summary())


def _played(terminal: Terminal, setup: Setup) -> Match[Any]:
    script = [] if setup.orders is None else _read_script(setup.orders)
    match = _open(terminal, setup)
    sitting = Sitting(terminal, match, _bots(match, setup))
    if setup.save is not None:
        sitting.save_to(setup.save)
    try:
        with suppress(EOFError):
            _sit(sitting, setup.orders, script)
    finally:
        sitting.save()
        if sitting.file is not None:
            terminal.say(terminal.words("cli.play.saved", file=sitting.file))
    for side, bot in sitting.bots.items():
        if bot.failures:
            facts = {"name": bot.name, "side": side, "count": bot.failures}
            terminal.complain(terminal.words("visitor.failures", **facts), "yellow")
    return match


def _sit(sitting: Sitting, file: Path | None, script: Sequence[tuple[int, str]]) -> None:
    match, teller = sitting.match, sitting.teller
    teller.opening()
    for entry in match.log.since(match.log.number - RECAP + 1):
        if entry.order:
            teller.order(entry.side, entry.order)
        teller.events(entry)
    for number, order in script:
        sitting.let_bots_play()
        try:
            sitting.order(order)
        except (Refusal, OutOfDice) as error:
            line = Message("cli.play.line", {"number": number})
            cause = Message("cli.play.cause", {"cause": teller.refusal(error)})
            raise InvalidFile(str(file), [Fault(line, cause)]) from error
    sitting.let_bots_play()
    if match.to_act is not None and (file is None or sitting.terminal.interactive):
        Prompt(sitting).run()
        if match.to_act is not None:
            return
    teller.standing()


def _read_script(file: Path) -> list[tuple[int, str]]:
    """Each order with its line's number, as an editor counts them."""
    lines = re.split(r"\r\n?|\n", decode(read_bytes(file, LARGEST_SCRIPT)))
    orders = (_COMMENT.sub("", line).strip() for line in lines)
    return [(number, order) for number, order in enumerate(orders, 1) if order]


def _open(terminal: Terminal, setup: Setup) -> Match[Any]:
    path = Path(setup.scenario)
    if not catalog.find_built_in(setup.scenario) and (path.suffix == ".json" or is_save(path)):
        match = catalog.load(path)
        if setup.dice is not None:
            match.add_dice(setup.dice)
        return match
    if setup.dice is None:
        return catalog.start(setup.scenario, seed=setup.seed)
    dice = list(setup.dice)
    return with_dice(terminal, lambda: catalog.start(setup.scenario, dice=dice), dice.extend)


def _bots(match: Match[Any], setup: Setup) -> dict[str, Bot]:
    sides = {side.casefold(): side for side in match.game.sides}
    for side in setup.bots:
        if side not in sides:
            raise SangarError(
                Message("catalog.unknown-side", {"side": side, "known": match.game.sides})
            )
    return {
        sides[side]: catalog.bot(name, f"{setup.seed or 0}/{side}")
        for side, name in setup.bots.items()
    }
