"""`sangar play`."""

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from sangar import catalog
from sangar.bots import Bot
from sangar.cli.options import AsJson, Lang, argument, as_path, bad_value, option
from sangar.cli.play.game import OutOfDice, TerminalGame, read_dice, with_dice
from sangar.cli.play.prompt import Prompt
from sangar.cli.play.saving import Saver, StopSignals, is_save, report_rescued_games, rescue_game
from sangar.cli.terminal import Terminal
from sangar.core import Fault, InvalidFile, Match, Message, Refusal, SangarError
from sangar.core.game import require_side
from sangar.files.content import MEGABYTE, decode, read_bytes

LARGEST_SCRIPT = 5 * MEGABYTE
RECAP = 5
"""How many orders of a saved game are shown again when it is opened."""

_COMMENT = re.compile(r"(^|\s)#.*")


class Setup(NamedTuple):
    scenario: str
    bots: Mapping[str, str]
    """Each bot's name, by its side's id in lower case."""
    orders: Path | None
    dice: Sequence[int] | None
    seed: int | None
    save: Path | None


def play(
    ctx: typer.Context,
    scenario: Annotated[str, argument("scenario")],
    bot: Annotated[list[str] | None, option("bot", "bot")] = None,
    orders: Annotated[str | None, option("orders", "file")] = None,
    dice: Annotated[str | None, option("dice", "dice")] = None,
    seed: Annotated[int | None, option("seed", "number")] = None,
    save: Annotated[str | None, option("save", "file")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    setup = Setup(
        scenario, _bot_names(ctx, bot or []), as_path(orders), _dice(ctx, dice), seed, as_path(save)
    )
    terminal: Terminal = ctx.obj
    if as_json:
        terminal.reserve_for_json()
    # What a user's bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        match = _played(terminal, setup)
    if as_json:
        terminal.json(match.summary())


def _bot_names(ctx: typer.Context, values: list[str]) -> dict[str, str]:
    bots: dict[str, str] = {}
    for value in values:
        side, _, name = value.partition("=")
        side, name = side.casefold(), name if ":" in name else name.casefold()
        if not side or not name or side in bots:
            raise bad_value(ctx, "--bot")
        bots[side] = name
    return bots


def _dice(ctx: typer.Context, text: str | None) -> tuple[int, ...] | None:
    try:
        return None if text is None else read_dice(text)
    except SangarError as error:
        raise bad_value(ctx, "--dice") from error


def _played(terminal: Terminal, setup: Setup) -> Match[Any]:
    script = [] if setup.orders is None else _read_script(setup.orders)
    if terminal.interactive:
        report_rescued_games(terminal)
    match = _open(terminal, setup)
    saver = Saver(match, Path(setup.scenario) if _names_a_save(setup.scenario) else None)
    game = TerminalGame(terminal, match, _bots(match, setup), saver)
    if setup.save is not None:
        saver.save_to(setup.save)
    cut_off = True
    with StopSignals().installed() as stopping:
        try:
            try:
                _play_on(game, setup.orders, script)
                cut_off = False
            finally:
                stopping.armed = False
        except EOFError:  # the normal end for a program that asked for --json
            cut_off = terminal.interactive or not terminal.out.quiet
        except SangarError:
            cut_off = terminal.interactive and not script
            raise
        finally:
            _leave(game, setup, cut_off=cut_off)
    for side, bot in game.bots.items():
        if bot.failures:
            facts = {"name": bot.name, "side": side, "count": bot.failures}
            terminal.error(terminal.words("visitor.failures", **facts), "yellow")
    return match


def _leave(game: TerminalGame, setup: Setup, *, cut_off: bool) -> None:
    """Save on exit. A game that was `cut_off` is rescued even if no file was named."""
    terminal, saver = game.terminal, game.saver
    try:
        saver.save()
    except InvalidFile:
        rescue_game(terminal, game.match, setup.bots)
        raise
    if saver.file is not None:
        terminal.say(terminal.words("cli.play.saved", file=saver.file))
    elif cut_off and saver.unsaved and game.match.to_act is not None:
        rescue_game(terminal, game.match, setup.bots)


def _play_on(game: TerminalGame, file: Path | None, script: Sequence[tuple[int, str]]) -> None:
    match, transcript = game.match, game.transcript
    transcript.opening()
    for entry in match.log.since(match.log.number - RECAP + 1):
        if entry.order:
            transcript.order(entry.side, entry.order)
        transcript.events(entry)
    for number, order in script:
        game.let_bots_play()
        try:
            game.order(order)
        except (Refusal, OutOfDice) as error:
            line = Message("cli.play.line", {"number": number})
            cause = Message("cli.play.cause", {"cause": transcript.refusal(error)})
            raise InvalidFile(str(file), [Fault(line, cause)]) from error
    game.let_bots_play()
    if match.to_act is not None and (file is None or game.terminal.interactive):
        Prompt(game).run()
        if match.to_act is not None:
            return
    transcript.status()


def _read_script(file: Path) -> list[tuple[int, str]]:
    """The orders in a file, each with its line number."""
    lines = re.split(r"\r\n?|\n", decode(read_bytes(file, LARGEST_SCRIPT)))
    orders = (_COMMENT.sub("", line).strip() for line in lines)
    return [(number, order) for number, order in enumerate(orders, 1) if order]


def _names_a_save(scenario: str) -> bool:
    path = Path(scenario)
    return not catalog.find_built_in(scenario) and (path.suffix.lower() == ".json" or is_save(path))


def _open(terminal: Terminal, setup: Setup) -> Match[Any]:
    if _names_a_save(setup.scenario):
        match = catalog.load(setup.scenario)
        if setup.dice is not None:
            match.add_dice(setup.dice)
        return match
    if setup.dice is None:
        return catalog.start(setup.scenario, seed=setup.seed)
    dice = list(setup.dice)
    game = catalog.read_scenario(catalog.find_scenario(setup.scenario))
    return with_dice(terminal, game, lambda: catalog.start(setup.scenario, dice=dice), dice.extend)


def _bots(match: Match[Any], setup: Setup) -> dict[str, Bot]:
    sides = {side.casefold(): side for side in match.game.sides}
    for side in setup.bots:
        require_side(match.game, sides.get(side, side))
    return {
        sides[side]: catalog.bot(name, f"{setup.seed or 0}/{side}")
        for side, name in setup.bots.items()
    }
