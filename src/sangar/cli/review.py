"""`sangar review`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn

from sangar import catalog
from sangar.campaigns.saves import is_campaign_save
from sangar.cli.options import AsJson, Lang, argument, option
from sangar.cli.play.saving import command_line
from sangar.cli.terminal import Terminal
from sangar.core import Fault, InvalidFile, Match, SangarError
from sangar.core.atomic import write_atomically
from sangar.files.saves import read_save_file
from sangar.review import Review, account_of, analyse, finished
from sangar.review import report as battle_report
from sangar.review.mistakes import Mistake
from sangar.review.telling import Narrator, in_words

_BAR = 20


def review(
    ctx: typer.Context,
    saved_game: Annotated[str, argument("saved-game")],
    report: Annotated[str | None, option("report", "file")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    if as_json:
        terminal.reserve_for_json()
    document = read_save_file(Path(saved_game))
    if is_campaign_save(document):
        raise InvalidFile.because(saved_game, "review.campaign")
    if report and Path(report).resolve() == Path(saved_game).resolve():
        raise InvalidFile.because(report, "review.same-file")
    found = _reviewed(terminal, catalog.open_save(document), saved_game)
    tell = Narrator(found, terminal.words)
    if as_json:
        terminal.json(tell.as_json())
    else:
        _print(terminal, tell, saved_game)
    if report:
        page = battle_report(account_of(found, terminal.words), terminal.words, "", {})
        write_atomically(Path(report), page.encode(errors="replace"))
        terminal.say(terminal.words("sim.written", file=report))


def _reviewed(terminal: Terminal, match: Match[Any], file: str) -> Review:
    with Progress(
        terminal.words("review.progress"),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as progress:
        bar = progress.add_task("", total=1)
        try:
            return finished(analyse(match), lambda share: progress.update(bar, completed=share))
        except SangarError as error:
            raise InvalidFile(file, [Fault("", error.message)]) from error


def _print(terminal: Terminal, tell: Narrator, file: str) -> None:
    words, table = tell.words, tell.table()
    terminal.say(tell.title(), "bold underline")
    terminal.say(f"{tell.result()}. {tell.summary()}")
    if table.rows:
        bars = [("#" * round(_BAR * turn.after)).ljust(_BAR, ".") for turn in tell.turns]
        rows = [[*row, bar] for row, bar in zip(table.rows, bars, strict=True)]
        terminal.table(table._replace(header=[*table.header, ""], rows=rows))
        terminal.say(words("review.method"), "dim")
    for side in tell.game.sides:
        terminal.say()
        terminal.say(f"{tell.side(side)}: {words('review.costliest')}", "bold underline")
        if not (mistakes := tell.mistakes(side)):
            terminal.say(words("review.none"))
        for mistake in mistakes:
            _print_mistake(terminal, tell, mistake, file)
    for turn in tell.turning_points():
        terminal.say()
        terminal.say(tell.swing(turn), "bold")
        terminal.say(f"{tell.story(turn)} {tell.luckiest_throw(turn)}".strip())


def _print_mistake(terminal: Terminal, tell: Narrator, mistake: Mistake, file: str) -> None:
    words, decision = tell.words, mistake.decision
    terminal.say()
    terminal.say(tell.heading(mistake), "bold")
    for label, hints, line in (
        (words("review.played"), tell.played(mistake), decision.played),
        (words("review.better"), tell.better(mistake), mistake.better.line),
    ):
        terminal.say(f"{label}: {in_words(hints)}")
        for order in line.orders:
            terminal.say(f"    {tell.game.write(order)}", "dim")
    terminal.say(f"{words('review.why.label')}: {tell.why(mistake)}")
    terminal.say(tell.evidence(mistake), "dim")
    enemy = next(side for side in tell.game.sides if side != decision.side)
    moment = str(decision.step.before.log.number)
    command = command_line("play", file, "--moment", moment, "--bot", f"{enemy}=regular")
    terminal.say(words("review.try-again-with", command=command))
