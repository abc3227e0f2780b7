"""Army lists, as CSV or a workbook in either language."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.content import read_bytes
from sangar.files.faults import raise_any
from sangar.files.sheets import LARGEST_SPREADSHEET
from sangar.files.spreadsheet import Kind, write_table
from sangar.games.over_the_top.files.army_list.columns import LABELS, read_list
from sangar.games.over_the_top.files.army_list.rows import read_row, several_sides, unclear_numbers
from sangar.games.over_the_top.files.limits import MOST_UNITS
from sangar.games.over_the_top.rules.army import Purchase, cost
from sangar.i18n import Wording


def read_army_file(path: Path, limit: int | None = None) -> list[Purchase]:
    army = read_army(str(path), read_bytes(path, LARGEST_SPREADSHEET))
    if limit is not None and (causes := limit_faults(army, limit)):
        raise InvalidFile(str(path), [Fault("", cause) for cause in causes])
    return army


def check_army_file(path: Path, limit: int | None) -> JsonObject:
    army = read_army_file(path, limit)
    return {"kind": "army", "points": cost(army), "units": len(army)}


def read_army(name: str, content: bytes) -> list[Purchase]:
    """The units of a list, in its order. `InvalidFile` names the faulty rows."""
    table = read_list(name, content)
    rows = table.rows
    if not rows:
        raise InvalidFile.because(name, "ott.file.no-units")
    if len(rows) > MOST_UNITS:
        raise InvalidFile.because(name, "ott.file.too-many-units", most=MOST_UNITS)
    army, faults = [], unclear_numbers(name, table) + several_sides(name, table)
    for row in rows:
        causes: list[Message] = []
        army += read_row(row, causes)
        faults += [Fault(row.place, cause) for cause in causes]
    if len(army) > MOST_UNITS:
        faults.append(Fault("", Message("ott.file.too-many-units", {"most": MOST_UNITS})))
    raise_any(name, faults)
    if not army:
        raise InvalidFile.because(name, "ott.file.no-units")
    return army


def limit_faults(army: Iterable[Purchase], limit: int) -> list[Message]:
    if (spent := cost(army)) <= limit:
        return []
    return [Message("ott.file.over-limit", {"spent": spent, "limit": limit}, "army")]


def write_army(army: Sequence[Purchase], words: Wording, kind: Kind) -> bytes:
    """A list that `read_army` reads back. Like units that follow each other share a row."""
    rows: list[list[str | int]] = [[*map(words.say, LABELS.values())]]
    for unit, alike in groupby(army):
        count = len(list(alike))
        rows.append(
            [
                words(f"ott.type.{unit.type.id}"),
                words("file.yes" if unit.leader else "file.no"),
                " + ".join(words(f"ott.weapon.{weapon.id}") for weapon in unit.teams),
                words.text(unit.name or ""),
                count,
                count * unit.points,
            ]
        )
    return write_table(words("ott.list.sheet"), rows, words, kind)
