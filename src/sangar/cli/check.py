"""`sangar check`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from sangar import catalog
from sangar.campaigns.checking import check_campaign
from sangar.cli.options import AsJson, Lang, argument, option
from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile, JsonObject
from sangar.files.faults import collect_ignored


def check(
    ctx: typer.Context,
    files: Annotated[list[str], argument("files")],
    points: Annotated[int | None, option("points", "number", min=1)] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    if as_json:
        terminal.reserve_for_json()
    reports = [_check(terminal, file, points) for file in files]
    if as_json:
        terminal.json(reports[0] if len(reports) == 1 else reports)
    if not all(report["valid"] for report in reports):
        raise typer.Exit(1)


def _check(terminal: Terminal, file: str, points: int | None) -> JsonObject:
    words = terminal.words
    try:
        with collect_ignored() as notes:
            found = check_campaign(file) or catalog.check_file(Path(file), points)
    except InvalidFile as error:
        faults = error.worded(words)
        terminal.error(faults)
        report: JsonObject = {"file": file, "valid": False, "faults": faults.splitlines()}
        if points is not None:
            with suppress(InvalidFile):  # an army that is only over the limit still has a cost
                report |= catalog.check_file(Path(file))
        return report
    report = {"file": file, "valid": True, **found}
    if "title" in report:
        report["title"] = words.text(report["title"]) or Path(file).stem
    terminal.say(words(f"cli.check.{report['kind']}", **report))
    if sentences := notes.worded(words):
        report["passed_over"] = sentences
        terminal.say("\n".join(f"  {sentence}" for sentence in sentences))
    return report
