"""Finding the columns of a list, however its owner laid them out."""

from collections.abc import Mapping, Sequence

from sangar.core import Message
from sangar.files.sheets import Line, read_sheets
from sangar.files.spelling import LONGEST_QUOTE, plain
from sangar.files.spreadsheet import HEADER_WITHIN, MOST_COLUMNS, Row, read_table
from sangar.over_the_top.army_list.vocabulary import (
    LEADER,
    TYPES,
    WEAPONS,
    counted,
    in_each_language,
    listed,
)
from sangar.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES

LABELS = {
    id: Message(f"ott.list.column.{id}")
    for id in ("unit", "leader", "weapons", "name", "count", "points")
}

_SLOTS = {f"weapons {n + 1}": n + 1 for n in range(max(t.most_teams for t in UNIT_TYPES.values()))}
NAMING_WEAPONS = ("weapons", *_SLOTS)
"""The columns whose cells name weapons. One headed by a weapon counts them instead."""

_HEADINGS = {
    id: in_each_language(f"ott.list.headings.{id}")
    for id in ("unit", "type", "leader", "weapons", "name", "count", "number")
}
_HEADINGS |= {id: [f"{word} {n}" for word in _HEADINGS["weapons"]] for id, n in _SLOTS.items()}
_HEADINGS |= {
    id: [word for word, meant in WEAPONS.spellings.items() if meant is weapon]
    for id, weapon in TEAM_WEAPONS.items()
}
_IDS = {plain(heading): id for id, headings in _HEADINGS.items() for heading in (id, *headings)}


def read_rows(name: str, content: bytes) -> list[Row]:
    """The rows under the header. Each has its type under `unit`."""
    rows = read_table(name, content, _HEADINGS, _required(name, content), LABELS)
    if not rows or "type" not in rows[0].cells:
        return rows

    def types_under(column: str) -> int:
        return sum(bool(TYPES.find(counted(row.cells[column])[0])) for row in rows)

    # Beside "Type", "Unit" mostly holds names. But "Type" may be the owner's own grouping.
    if "unit" in rows[0].cells and types_under("unit") > types_under("type"):
        return rows
    return [row._replace(cells=_by_type(row.cells)) for row in rows]


def _by_type(cells: Mapping[str, str]) -> dict[str, str]:
    renamed = {"type": "unit", "unit": "type" if "name" in cells else "name"}
    return {renamed.get(column, column): cell for column, cell in cells.items()}


def _required(name: str, content: bytes) -> Sequence[str]:
    """The columns that say a unit's type, leader and weapons in the likeliest header."""
    likeliest, most = ["unit", "leader", "weapons"], 0
    for sheet in read_sheets(name, content):
        for n, line in enumerate(sheet.lines[:HEADER_WITHIN]):
            header = [*map(_id_of, line.cells[:MOST_COLUMNS])]
            kind = "type" if "type" in header else "unit"
            arms = next((id for id in (*NAMING_WEAPONS, *TEAM_WEAPONS) if id in header), "weapons")
            required = [kind, "leader", arms]
            found = sum(id in header for id in required)
            if found == len(required):
                return required
            # Only the first such row is searched under, or a long sheet would be slow to refuse.
            if found > most:
                likeliest, most = required, found
                if {kind, arms} <= {*header} and _has_leaders(header, sheet.lines[n + 1 :]):
                    likeliest = [kind, arms]
    return likeliest


def _id_of(heading: str) -> str | None:
    return _IDS.get(plain(heading[:LONGEST_QUOTE].partition("(")[0]))


def _has_leaders(header: Sequence[str | None], lines: Sequence[Line]) -> bool:
    """Whether leaders are listed among the weapons, and so need no column of their own."""
    return any(
        plain(word) in LEADER
        for line in lines
        for id, cell in zip(header, line.cells, strict=False)
        if id in NAMING_WEAPONS
        for word, _ in listed(cell)
    )
