"""`sangar print`."""

import os.path
from pathlib import Path
from typing import Annotated

import typer

from sangar import catalog
from sangar.campaigns.checking import open_progress
from sangar.cli.options import BadUsage, Lang, argument, bad_value, option
from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile, Message
from sangar.core.atomic import write_atomically
from sangar.files.document import Document
from sangar.files.reading import MEGABYTE, kind_of, read_bytes, start_of
from sangar.files.spreadsheets import LARGEST_SPREADSHEET
from sangar.interfaces.printing import Backs, PaperSize

LARGEST_PRINT_OUT = 100 * MEGABYTE


def print_out(
    ctx: typer.Context,
    source: Annotated[str, argument("printable")],
    out: Annotated[str, option("out", "pdf")],
    parts: Annotated[list[str] | None, option("parts", "parts")] = None,
    paper: Annotated[PaperSize, option("paper", "paper", case_sensitive=False)] = "a4",
    backs: Annotated[Backs, option("backs", "backs")] = "fold",
    fog: Annotated[bool, typer.Option("--fog", help="cli.option.print-fog")] = False,
    no_fog: Annotated[bool, typer.Option("--no-fog", help="cli.option.print-no-fog")] = False,
    lang: Lang = None,
) -> None:
    from sangar import printing  # slow to load

    terminal: Terminal = ctx.obj
    words, path, target = terminal.words, Path(source), Path(out)
    named = " ".join(parts or ()).replace(",", " ").casefold().split()
    if fog and no_fog:
        raise BadUsage(Message("cli.fog.both"), ctx)
    if not set(named) <= set(printing.PARTS):
        raise bad_value(ctx, "--parts")
    _require_target(ctx, out, printing.CREATOR)
    kind = kind_of(path) if not catalog.find_built_in(source) and path.is_file() else "toml"
    if progress := open_progress(source):
        if named or fog or no_fog:
            raise InvalidFile.because(source, "campaign.print.no-parts")
        printed = printing.print_campaign(progress, paper, words)
    elif kind == "spreadsheet":
        if set(named) - {"roster"}:
            raise InvalidFile.because(source, "print.only-a-roster")
        definition, builder = next(
            (definition, definition.army_builder)
            for definition in catalog.GAMES.values()
            if definition.army_builder
        )
        type_list, units = builder.read_alone(source, read_bytes(path, LARGEST_SPREADSHEET))
        printed = printing.print_army(definition, type_list, units, path.stem, paper, words)
    else:
        saved = kind == "json"
        game = (
            catalog.load(path).game
            if saved
            else catalog.read_scenario(catalog.find_scenario(source))
        )
        if fog or no_fog:
            scenario = catalog.with_rules(Document(source, game.document), {"fog_of_war": fog})
            game = catalog.read_scenario(scenario)
        printed = printing.print_scenario(game, named, paper, backs, words)
    write_atomically(target, printed.content)
    terminal.say(words("print.written", file=out))
    if printed.notice:
        terminal.error(printed.notice, "yellow")


def _require_target(ctx: typer.Context, out: str, creator: str) -> None:
    if Path(out).suffix.lower() != ".pdf":  # so that a typo cannot overwrite the scenario
        raise bad_value(ctx, "--out")
    if _holds_something_else(Path(out), creator):
        raise InvalidFile.because(out, "keeping.not-a-print-out")


def _holds_something_else(file: Path, creator: str) -> bool:
    """Whether the file exists and is not an earlier print-out."""
    if not os.path.isfile(file):  # noqa: PTH113 (it never raises)
        return False
    content = start_of(file, LARGEST_PRINT_OUT)
    return bool(content) and f"/Creator ({creator})".encode() not in content
