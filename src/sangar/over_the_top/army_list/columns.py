"""Finding the columns of a list, however its owner laid them out."""

from collections.abc import Mapping, Sequence

from sangar.core import Message
from sangar.files.sheets import Line
from sangar.files.spelling import plain
from sangar.files.spreadsheet import Row, read_table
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


def read_rows(name: str, content: bytes) -> list[Row]:
    """The rows under the header. Each has its type under `unit`."""
    rows = read_table(name, content, _HEADINGS, _Required(), LABELS)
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


class _Required:
    """The columns that say a unit's type, leader and weapons, in a header's own terms."""

    def __init__(self) -> None:
        self._searched = False

    def __call__(self, header: Sequence[str], below: Sequence[Line]) -> Sequence[str]:
        kind = "type" if "type" in header else "unit"
        arms = next((id for id in (*NAMING_WEAPONS, *TEAM_WEAPONS) if id in header), "weapons")
        # Only the first such row is searched under, or a long sheet would be slow to refuse.
        if kind in header and arms in header and "leader" not in header and not self._searched:
            self._searched = True
            if _has_leaders(header, below):
                return [kind, arms]
        return [kind, "leader", arms]


def _has_leaders(header: Sequence[str], lines: Sequence[Line]) -> bool:
    """Whether leaders are listed among the weapons, and so need no column of their own."""
    return any(
        plain(word) in LEADER
        for line in lines
        for id, cell in zip(header, line.cells, strict=False)
        if id in NAMING_WEAPONS
        for word, _ in listed(cell)
    )
