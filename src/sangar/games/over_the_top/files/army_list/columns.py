"""Finding the columns of a list, however its owner laid them out."""

import re
from collections.abc import Collection, Mapping, Sequence

from sangar.core import Message
from sangar.files import passed_over, tables
from sangar.files.faults import Faults
from sangar.files.sheets import Line, read_sheets
from sangar.files.tables.columns import REMARK
from sangar.files.tables.header import cells_under
from sangar.files.tables.vocabulary import Vocabulary, has_word, whole_number, words_of
from sangar.games.over_the_top.files.army_list.vocabulary import (
    LEADER,
    TYPES,
    WEAPONS,
    counted,
    listed,
)
from sangar.games.over_the_top.rules.army import TEAM_WEAPONS

LABELS = {
    id: Message(f"ott.list.column.{id}")
    for id in ("unit", "leader", "weapons", "name", "count", "points")
}

_MAY_HOLD_TYPES = ("type", "unit", "units", "group", "name")
"""The likeliest first."""
_HEADED = (*_MAY_HOLD_TYPES, "leader", "weapons", "count", "number", "figures", "total", "side")
_NUMBERED = re.compile(r"^\d(?:st|nd|rd|th|\.?[ºª])? | ?#?\d$")
_POINTS = re.compile(r"(?<!\d)\d{1,2}[05]0(?!\d)")


def names_weapons(column: str | None) -> bool:
    """A column that is headed by a weapon counts them instead."""
    return column is not None and column.startswith("weapons")


class ArmyList(tables.Layout):
    """Once arranged, `unit` holds the types. Beside it, `unit-name` or `grouping` may too."""

    keys = ("unit",)
    headings = Vocabulary(
        {id: words_of(f"ott.list.headings.{id}") for id in _HEADED}
        | {
            id: [form.replace("*", word) for word in words for form in words_of("ott.list.also.of")]
            for id, words in WEAPONS.spellings.items()
        }
    )
    words = Vocabulary(TYPES.spellings | WEAPONS.spellings | {"leader": LEADER.spellings})
    labels: Mapping[str, Message] = {id: label for id, label in LABELS.items() if id != "points"}
    numeric = ("count", "number", "units", "figures", *TEAM_WEAPONS)
    idle = ("count", "number", "figures", "side")
    counts = "count"
    free_text = ("name", "unit-name", "grouping", "side")
    remarks = ("file.words.remark", "ott.list.also.remark")
    notes = ("file.words.note", "file.words.cost")
    bare_rows = True

    def column(self, heading: str) -> str | None:
        if super().column(_NUMBERED.sub("", heading[:60])) == "weapons":  # as "Weapon 2"
            return "weapons"
        return super().column(heading)

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        types = _column_of_types(ids, lines)
        arranged: list[str | None] = []
        for n, id in enumerate(ids):
            if n == types:
                id = "unit"
            elif id in _MAY_HOLD_TYPES and id != "name":
                id = _beside_types(id, cells_under(n, lines), "name" in ids)
            elif id == "total":  # no unit costs so little
                numbers = map(whole_number, cells_under(n, lines))
                id = "number" if any(number in range(2, 10) for number in numbers) else REMARK
            elif id == "weapons" or (id in TEAM_WEAPONS and _has_weapons(cells_under(n, lines))):
                id = f"weapons {n}"
            arranged.append(id)
        return arranged

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        naming = [n for n, id in enumerate(ids) if names_weapons(id)]
        lacks = {
            "unit": "unit" not in ids,
            "leader": "leader" not in ids and not ("unit" in ids and _has_leaders(naming, lines)),
            "weapons": not naming and TEAM_WEAPONS.keys().isdisjoint(ids),
        }
        return [id for id, is_lacking in lacks.items() if is_lacking]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return _is_type(cells["unit"])


def _is_type(cell: str) -> bool:
    return TYPES.find(counted(cell)[0]) is not None


def _column_of_types(ids: Sequence[str | None], lines: Sequence[Line]) -> int | None:
    """Beside "Type", "Unit" mostly holds names. But "Type" may be the owner's own grouping."""
    columns = [ids.index(id) for id in _MAY_HOLD_TYPES if id in ids]
    if columns and ids[columns[0]] != "name":
        columns = [n for n in columns if ids[n] != "name"]
    types = {n: sum(map(_is_type, cells_under(n, lines))) for n in columns}
    best = max(columns, key=types.__getitem__, default=None)
    return best if best is None or types[best] or ids[best] not in ("group", "name") else None


def _beside_types(id: str | None, cells: Sequence[str], has_names: bool) -> str | None:
    has_numbers = any(whole_number(cell) is not None for cell in cells)
    if id == "units" and has_numbers:
        return "count"
    if id == "group":
        return "number" if has_numbers else REMARK
    if id != "type" and not has_names:
        return "unit-name"
    if any(map(_is_type, cells)):
        return "grouping"
    return None if id == "type" else REMARK


def _has_weapons(cells: Sequence[str]) -> bool:
    return any(WEAPONS.find(word) for cell in cells for word, _ in listed(cell))


def _has_leaders(columns: Sequence[int], lines: Sequence[Line]) -> bool:
    """Whether leaders are listed among the weapons, and so need no column of their own."""
    cells = {cell for n in columns[:4] for cell in cells_under(n, lines)}
    return any(LEADER.find(word) for cell in cells for word, _ in listed(cell))


def read_list(name: str, content: bytes) -> tables.Table:
    """Another sheet with a list is passed over only if its title shows it to be another army."""
    layout, faults = ArmyList(), Faults(name)
    sheets = read_sheets(name, content)
    first, *others = tables.find_tables(name, sheets, layout)
    for sheet in (header.sheet for header in others):
        place, read = tables.sheet_place(sheet), first.sheet.title
        is_other = has_word(sheet.title, "ott.list.also.other-army") or _POINTS.search(sheet.title)
        if is_other and sheets[0].is_open:  # we cannot tell which sheet of an xls file was open
            passed_over.note(name, place, "ott.list.other-army", sheet=read)
        else:
            faults.add(place, "ott.list.two-lists", sheet=read)
    faults.raise_any()
    return tables.read_table(name, first, layout)
