"""`sangar play`."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import Annotated, Any, NamedTuple

import typer

from sangar import campaigns, catalog
from sangar.bots import Bot
from sangar.campaigns import Course, Fog, Progress, SavedCampaign, saves
from sangar.cli.options import AsJson, BadUsage, Lang, argument, as_path, bad_value, option
from sangar.cli.play.campaign import CampaignSaver, TerminalCampaign
from sangar.cli.play.game import (
    OutOfDice,
    TerminalGame,
    read_dice,
    refuse_typed_dice_under_fog,
    with_dice,
)
from sangar.cli.play.prompt import Prompt
from sangar.cli.play.saving import (
    Saver,
    StopSignals,
    command_line,
    is_save,
    report_rescued_games,
    rescue_game,
)
from sangar.cli.terminal import Terminal
from sangar.core import (
    Dice,
    Fault,
    Game,
    InvalidFile,
    JsonObject,
    Match,
    Message,
    Refusal,
    SangarError,
)
from sangar.core.branching import branch
from sangar.core.game import require_side
from sangar.files.document import Document
from sangar.files.reading import MEGABYTE, decode, read_bytes

LARGEST_SCRIPT = 5 * MEGABYTE

_COMMENT = re.compile(r"(^|\s)#.*")


class Setup(NamedTuple):
    scenario: str
    bots: Mapping[str, str]
    """Each bot's name, by its side's id in lower case."""
    orders: Path | None
    dice: Sequence[int] | None
    seed: int | None
    save: Path | None
    fog: bool | None
    """None leaves fog of war as the scenario has it."""
    moment: int | None
    """How many of a save's orders to keep, if not all."""


def play(
    ctx: typer.Context,
    scenario: Annotated[str, argument("scenario")],
    bot: Annotated[list[str] | None, option("bot", "bot")] = None,
    orders: Annotated[str | None, option("orders", "file")] = None,
    dice: Annotated[str | None, option("dice", "dice")] = None,
    seed: Annotated[int | None, option("seed", "number")] = None,
    save: Annotated[str | None, option("save", "file")] = None,
    moment: Annotated[int | None, option("moment", "number", min=0)] = None,
    fog: Annotated[bool, option("fog")] = False,
    no_fog: Annotated[bool, option("no-fog")] = False,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    if fog and no_fog:
        raise BadUsage(Message("cli.fog.both"), ctx)
    setup = Setup(
        scenario,
        _bot_names(ctx, bot or []),
        as_path(orders),
        _dice(ctx, dice),
        seed,
        as_path(save),
        fog if fog or no_fog else None,
        moment,
    )
    terminal: Terminal = ctx.obj
    if as_json:
        terminal.reserve_for_json()
    # What a user's bot prints must not get into the JSON.
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        saved = _open_campaign(setup)
        if moment is not None and (saved or not _names_a_save(scenario)):
            raise BadUsage(Message("review.moment-needs-save"), ctx)
        if saved:
            summary = _played_campaign(terminal, setup, saved)
        else:
            summary = _played(terminal, setup).summary()
    if as_json:
        terminal.json(summary)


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
    is_resumed = _names_a_save(setup.scenario) and setup.moment is None
    saver = Saver(match, Path(setup.scenario) if is_resumed else None)
    game = TerminalGame(terminal, match, _bots(match, setup), saver)
    _kept(
        terminal, saver, setup, lambda: _play_on(game, setup.orders, script), scripted=bool(script)
    )
    _report_failures(game)
    if saver.file and saver.is_over:
        terminal.say(
            terminal.words("review.offer", command=command_line("review", str(saver.file)))
        )
    return match


def _open_campaign(setup: Setup) -> SavedCampaign | None:
    """The campaign that the command names, new or saved. None for a single battle."""
    fog: Fog = "advised" if setup.fog is None else "always" if setup.fog else "never"
    if _names_a_save(setup.scenario):
        saved = saves.load(Path(setup.scenario), catalog.open_save)
        if saved and setup.fog is not None and fog != saved.course.fog:
            raise InvalidFile.because(setup.scenario, "cli.fog.already-begun")
        return saved
    if (document := campaigns.find_campaign(setup.scenario)) is None:
        return None
    course = Course(fog="never" if fog == "advised" and setup.dice is not None else fog)
    source = document.name if document.folder is None else ""
    return SavedCampaign(Progress.of(campaigns.read_campaign(document)), course, source=source)


def _played_campaign(terminal: Terminal, setup: Setup, saved: SavedCampaign) -> JsonObject:
    if setup.orders:
        raise SangarError(Message("campaign.terminal.no-orders"))
    if terminal.interactive:
        report_rescued_games(terminal)
    campaign = saved.progress.campaign
    sides = {side.casefold(): side for side in campaign.sides}
    for side, name in setup.bots.items():
        require_side(campaign.game(campaign.route.first), sides.get(side, side))
        catalog.bot(name)
    bots = {sides[side]: name for side, name in setup.bots.items()}
    if not bots:  # a file may not choose a module to import
        bots = saved.course.bots
        for name in bots.values():
            catalog.require_opponent(name)
    saved = saved._replace(course=saved.course.model_copy(update={"bots": bots}))
    if saved.match and setup.dice is not None:
        refuse_typed_dice_under_fog(saved.match.game)
        saved.match.add_dice(setup.dice)
    saver = CampaignSaver(saved, Path(setup.scenario) if _names_a_save(setup.scenario) else None)
    dice = None if setup.dice is None else list(setup.dice)
    played = TerminalCampaign(terminal, saver, setup.seed, dice)

    def battle(game: TerminalGame) -> None:
        _play_on(game, None, ())
        _report_failures(game)

    _kept(terminal, saver, setup, lambda: played.run(battle), scripted=False)
    return played.as_json()


def _kept(
    terminal: Terminal, saver: Saver, setup: Setup, play: Callable[[], None], *, scripted: bool
) -> None:
    """Play, and save however that ends."""
    if setup.save is not None:
        saver.save_to(setup.save)
    cut_off = True
    with StopSignals().installed() as stopping:
        try:
            try:
                play()
                cut_off = False
            finally:
                stopping.armed = False
        except EOFError:  # the normal end for a program that asked for --json
            cut_off = terminal.interactive or not terminal.out.quiet
        except SangarError:
            cut_off = terminal.interactive and not scripted
            raise
        finally:
            _leave(terminal, saver, setup, cut_off=cut_off)


def _report_failures(game: TerminalGame) -> None:
    terminal = game.terminal
    for side, bot in game.bots.items():
        if bot.failures:
            facts = {"name": bot.name, "side": side, "count": bot.failures}
            terminal.error(terminal.words("plugin.failures", **facts), "yellow")


def _leave(terminal: Terminal, saver: Saver, setup: Setup, *, cut_off: bool) -> None:
    """Save on exit. A game that was `cut_off` is rescued even if no file was named."""
    try:
        saver.save()
    except InvalidFile:
        rescue_game(terminal, saver, setup.bots)
        raise
    if saver.file is not None:
        terminal.say(terminal.words("cli.play.saved", file=saver.file))
    elif cut_off and saver.unsaved and not saver.is_over:
        rescue_game(terminal, saver, setup.bots)


def _play_on(game: TerminalGame, file: Path | None, script: Sequence[tuple[int, str]]) -> None:
    match, transcript = game.match, game.transcript
    transcript.opening()
    game.catch_up()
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
    if match.to_act is None and match.game.fog:
        transcript.reveal()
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
        return _resume(setup)
    document = catalog.find_scenario(setup.scenario)
    if setup.fog is not None:
        document = catalog.with_rules(document, {"fog_of_war": setup.fog})
    game = _with_bots_armies(document, setup)
    if setup.dice is None:
        return Match.begin(game, Dice.seeded(setup.seed))
    refuse_typed_dice_under_fog(game)
    dice = list(setup.dice)
    return with_dice(terminal, game, lambda: Match.begin(game, Dice.scripted(dice)), dice.extend)


def _with_bots_armies(document: Document, setup: Setup) -> Game[Any]:
    """A side that the scenario gives no army has the ready-made one, unless its bot buys better."""
    game = catalog.read_scenario(document)
    if (builder := catalog.GAMES[game.id].army_builder) is None:
        return game
    for side in builder.buyers(document.data):
        if (level := setup.bots.get(side.casefold())) in builder.BUYS_FOR_THE_GROUND:
            random = Random(None if setup.seed is None else f"{setup.seed}/{side}")
            units = builder.bought(game.document, side, random, level)
            game = catalog.read_scenario(document := catalog.with_army(document, side, units=units))
    return game


def _resume(setup: Setup) -> Match[Any]:
    match = catalog.load(setup.scenario)
    if setup.moment is not None:
        match = _branch(match, setup.moment, setup)
    if setup.fog not in (None, match.game.fog is not None):
        raise InvalidFile.because(setup.scenario, "cli.fog.already-begun")
    if setup.dice is not None:
        refuse_typed_dice_under_fog(match.game)
        match.add_dice(setup.dice)
    return match


def _branch(match: Match[Any], moment: int, setup: Setup) -> Match[Any]:
    if match.game.fog and match.to_act:
        raise Refusal("fog-of-war", "server.no-branch-in-fog")
    then = branch(match, moment)
    secret = Dice.seeded(setup.seed, "branch").secret if setup.dice is None else None
    then.dice = then.dice._replace(secret=secret)
    return then


def _bots(match: Match[Any], setup: Setup) -> dict[str, Bot]:
    sides = {side.casefold(): side for side in match.game.sides}
    for side in setup.bots:
        require_side(match.game, sides.get(side, side))
    # Under fog, a bot with a fixed seed would hide its pieces in the same places every game.
    seed = token_hex() if match.game.fog and setup.seed is None else setup.seed or 0
    return {sides[side]: catalog.bot(name, f"{seed}/{side}") for side, name in setup.bots.items()}
