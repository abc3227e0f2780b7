"""`sangar scenarios` and `sangar check`."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sangar import catalog
from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile, JsonObject
from sangar.presenting import Sheet


def list_scenarios(terminal: Terminal, *, as_json: bool) -> None:
    words = terminal.words
    found: list[JsonObject] = [
        {
            "id": scenario.id,
            "game": scenario.game,
            "title": words.text(scenario.title),
            "briefing": words.text(scenario.briefing),
            "minutes": scenario.minutes,
            "sides": list(catalog.find_scenario(scenario.id).data["sides"]),
        }
        for scenario in catalog.scenarios()
    ]
    if as_json:
        terminal.json(found)
        return
    columns = ("id", "name", "game", "sides", "minutes")
    header = [words(f"cli.scenarios.{column}") for column in columns]
    rows = [
        [row["id"], row["title"], row["game"], ", ".join(row["sides"]), str(row["minutes"] or "")]
        for row in found
    ]
    terminal.sheet(Sheet(words("cli.scenarios.title"), header, rows))
    terminal.say()
    terminal.say(words("cli.scenarios.hint", id=found[0]["id"], side=found[0]["sides"][-1]))


def check_files(
    terminal: Terminal, files: Sequence[str], points: int | None, *, as_json: bool
) -> bool:
    """Report on every file, and say whether all are valid."""
    if as_json:
        terminal.reserve_for_json()
    reports = [_check(terminal, file, points) for file in files]
    if as_json:
        terminal.json(reports[0] if len(reports) == 1 else reports)
    return all(report["valid"] for report in reports)


def _check(terminal: Terminal, file: str, points: int | None) -> JsonObject:
    words = terminal.words
    try:
        report: JsonObject = {"file": file, "valid": True, **catalog.check_file(Path(file), points)}
    except InvalidFile as error:
        faults = error.worded(words)
        terminal.complain(faults)
        report = {"file": file, "valid": False, "faults": faults.splitlines()}
        if points is not None:
            with suppress(InvalidFile):  # an army that is only over the limit still has a cost
                report |= catalog.check_file(Path(file))
        return report
    if "title" in report:
        report["title"] = words.text(report["title"]) or Path(file).stem
    terminal.say(words(f"cli.check.{report['kind']}", **report))
    return report
