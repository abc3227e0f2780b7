"""`sangar simulate`."""

import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from sangar import campaigns, catalog, simulation
from sangar.cli.options import AsJson, Lang, argument, bad_value, option
from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile, Message, SangarError
from sangar.core.atomic import write_atomically
from sangar.files.reading import start_of
from sangar.simulation import Batch, Totals
from sangar.simulation.batch import MOST_GAMES, USUAL_BOTS, USUAL_GAMES
from sangar.simulation.campaigns import CampaignBatch, CampaignTotals
from sangar.simulation.runner import Jobs
from sangar.simulation.text_report import TextReport

MOST_JOBS = 1024

_Result = TypeVar("_Result")

_REPORT = re.compile(r"\s*(<!doctype html>[^\0]* · Sangar</title>\s*<style>|$)")
_GAMES = re.compile(r"\W*(changes\W+seed|$)")
"""The start of a file that may be overwritten: an earlier run's output, or an empty file."""


def simulate(
    ctx: typer.Context,
    scenario: Annotated[str, argument("simulated")],
    games: Annotated[int, option("games", "number", min=1, max=MOST_GAMES)] = USUAL_GAMES,
    bots: Annotated[str | None, option("bots", "bots")] = None,
    seed: Annotated[int, option("seed", "number")] = 0,
    changes: Annotated[list[str] | None, option("set", "change")] = None,
    variants: Annotated[list[str] | None, option("vary", "change")] = None,
    jobs: Annotated[int | None, option("jobs", "number", min=1, max=MOST_JOBS)] = None,
    scheduler: Annotated[str | None, option("scheduler", "host")] = None,
    report: Annotated[str | None, option("report", "file")] = None,
    csv: Annotated[str | None, option("csv", "file")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    names = _bots(ctx, bots)
    if campaign := campaigns.find_campaign(scenario):
        if report:
            raise SangarError(Message("campaign.sim.no-report"))
        whole = CampaignBatch.of(campaign, games, names, seed, changes or (), variants or ())
        _simulate_campaigns(terminal, whole, jobs, scheduler, csv, as_json=as_json)
        return
    document = catalog.find_scenario(scenario)
    batch = Batch.of(
        replace(document, folder=document.folder or Path()),  # a change may name a file
        games=games,
        bots=names,
        seed=seed,
        changes=changes or (),
        variants=variants or (),
    )
    if report and csv and Path(report).resolve() == Path(csv).resolve():
        raise bad_value(ctx, "--csv")
    for file, opening in ((report, _REPORT), (csv, _GAMES)):
        if file:
            _require_writable(Path(file), opening)
    totals = Totals(batch)
    try:
        _play(terminal, batch, totals.add, jobs, scheduler)
    except SangarError:
        if totals.first.games:
            _output_results(terminal, totals, report, csv, as_json=as_json)
        raise
    _output_results(terminal, totals, report, csv, as_json=as_json)
    if not totals.complete:
        raise typer.Exit(128 + signal.SIGINT)


def _simulate_campaigns(
    terminal: Terminal,
    batch: CampaignBatch,
    jobs: int | None,
    scheduler: str | None,
    csv: str | None,
    *,
    as_json: bool,
) -> None:
    if csv:
        _require_writable(Path(csv), _GAMES)
    totals, words = CampaignTotals(batch), terminal.words
    try:
        _play(terminal, batch, totals.add, jobs, scheduler)
    finally:  # what was played before a failure still counts
        if as_json:
            terminal.reserve_for_json()
            terminal.json(totals.as_json())
        if totals.series[0]:
            terminal.say(words.text(batch.variants[0][1].file.title), "bold")
            for table in totals.tables(words):
                terminal.table(table)
            if failed := sum(sum(r.failures.values()) for s in totals.series for r in s):
                terminal.error(words("campaign.sim.failures", count=failed), "yellow")
            if csv:
                write_atomically(Path(csv), totals.as_csv(words))
                terminal.say(words("sim.written", file=csv))
    if not totals.complete:
        raise typer.Exit(128 + signal.SIGINT)


def _bots(ctx: typer.Context, text: str | None) -> tuple[str, str]:
    if text is None:
        return USUAL_BOTS
    names = [name.strip() for name in text.split(",")]
    if len(names) > 2 or not all(names):
        raise bad_value(ctx, "--bots")
    return names[0], names[-1]


def _require_writable(file: Path, opening: re.Pattern[str]) -> None:
    """Refuse an output path before any game is played."""
    if file.is_dir() or not file.parent.is_dir():
        why = Message("os.EISDIR" if file.is_dir() else "os.ENOENT")
        raise InvalidFile.because(str(file), "file.unwritable", why=why)
    if file.is_file() and not opening.match(start_of(file, 2000).decode(errors="replace")):
        raise InvalidFile.because(str(file), "sim.not-a-result")


def _play(
    terminal: Terminal,
    batch: Jobs[_Result],
    add: Callable[[_Result], None],
    jobs: int | None,
    scheduler: str | None,
) -> None:
    progress = Progress(
        terminal.words("sim.progress"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    with _ctrl_c() as stop, progress:
        bar = progress.add_task("", total=len(batch))
        results = simulation.results(batch, jobs=jobs, scheduler=scheduler, stop=stop)
        with closing(results):
            for result in results:
                add(result)
                progress.advance(bar)


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """An event that the first Ctrl-C sets, so that no game is left half counted."""
    stop = Event()

    def asked(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stop.set()

    usual = signal.signal(signal.SIGINT, asked)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _output_results(
    terminal: Terminal, totals: Totals, report: str | None, csv: str | None, *, as_json: bool
) -> None:
    """Write the files and print the results. A failure of one does not prevent the other."""
    words, text = terminal.words, TextReport(totals, terminal.words)
    played = bool(totals.first.games)  # with no games, an earlier run's files are kept
    try:
        if played and csv:
            write_atomically(Path(csv), simulation.as_csv(totals, words))
        if played and report:
            page = simulation.report(totals, words)
            write_atomically(Path(report), page.encode(errors="replace"))
    finally:
        if as_json:
            terminal.reserve_for_json()
            terminal.json(simulation.as_json(totals))
        elif played:
            _print_results(terminal, text)
        for warning in text.warnings():
            terminal.error(warning, "yellow")
    for file in filter(None, (csv, report) if played else ()):
        terminal.say(words("sim.written", file=file))


def _print_results(terminal: Terminal, text: TextReport) -> None:
    """Print the details first, so that the results stay on the screen."""
    totals = text.totals
    terminal.say(text.title(), "bold")
    for line in text.introduction():
        terminal.say(line)
    units = map(text.units, totals.first.sides)
    for text_table in (
        *units,
        text.orders(),
        text.rules(),
        text.averages(),
        text.results(),
    ):
        terminal.table(text_table)
    for series in totals.series[1:]:
        terminal.table(TextReport(totals, terminal.words, series).comparison())
    terminal.say()
    terminal.say(text.verdict(), "bold")
    terminal.say(text.length())
    terminal.say(f"{terminal.words('sim.note.method')} {text.seeds()}", "dim")
