"""Reading and writing army lists, as CSV or a workbook in either language."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Generic, TypeVar

from sangar.core import Fault, InvalidFile, Message
from sangar.files import tables
from sangar.files.faults import Faults, note_ignored, raise_any
from sangar.files.reading import read_bytes
from sangar.files.schema import LONGEST_NAME
from sangar.files.spreadsheets import (
    LARGEST_SPREADSHEET,
    Line,
    SheetFormat,
    read_sheets,
    write_table,
)
from sangar.files.tables import Row, Table
from sangar.files.tables.header import REMARK, cells_under
from sangar.files.tables.vocabulary import (
    LONGEST_PHRASE,
    Vocabulary,
    has_word,
    is_quantity,
    number_word,
    whole_number,
    words_of,
    yes_or_no,
)
from sangar.files.user_text import hint, plain, quoted
from sangar.games.over_the_top.files.schema import MOST_UNITS
from sangar.games.over_the_top.files.type_lists import with_any_list
from sangar.games.over_the_top.rules.army import Purchase, cost, least_strength
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType, Weapon
from sangar.i18n import LANGUAGES, Wording
from sangar.interfaces.definition import FileDescription

_Thing = TypeVar("_Thing", bound=UnitType | Weapon)

_BETWEEN = re.compile(r"[+,;/&|]| (?:and|y|e|with|con|plus) ", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(?P<times>[0-9]{1,3}) ?(?:[x×*] ?)?(?P<word>\D+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(?P<word>\D+?) ?\(?[x×*] ?(?P<times>[0-9]{1,3})\)?", re.IGNORECASE)


class NameIndex(Generic[_Thing]):
    """Finds unit types or weapons by id, by name in either language, or by a nickname."""

    def __init__(self, things: Mapping[str, _Thing], padding: str) -> None:
        names = {id: thing.name for id, thing in things.items()}
        self.names = [Message("ott.list.named", {"name": name}) for name in names.values()]
        self.spellings = {
            id: [*(Wording(language).text(name) for language in LANGUAGES), id]
            for id, name in names.items()
        }
        # One type's nickname may be another's name, which then comes first.
        own = Vocabulary(self.spellings, padding)
        # Of two with one nickname the later has it, so an LMG is a light one if the list has any.
        owners = {word: id for id in things for word in words_of(f"ott.list.also.{id}")}
        for word, id in owners.items():
            if own.find(word) in (id, None):
                self.spellings[id].append(word)
        self.words = Vocabulary(self.spellings, padding)
        self._things: Mapping[str, _Thing] = things

    def find(self, word: str) -> _Thing | None:
        return self._things.get(word) or self._things.get(self.words.find(word) or "")

    def counted(self, text: str) -> tuple[str, int]:
        """As the function of that name, but "18 pounder" may be one weapon."""
        return (text, 1) if self.find(text) else counted(text)

    def written(self, thing: _Thing, words: Wording) -> str:
        """Its name, or its id if the name would be read as something else."""
        name = words.text(thing.name)
        return name if self.find(name) == thing and not _BETWEEN.search(name) else thing.id

    def unknown(self, code: str, word: str) -> Message:
        advice = hint(word, self.words.spellings, self.names)
        return Message(code, {"word": quoted(word), "hint": advice})


LEADER = Vocabulary({"leader": words_of("ott.list.headings.leader")})
NO_TEAM = Vocabulary({"none": words_of("ott.list.also.no-team")})


def counted(text: str) -> tuple[str, int]:
    """A word and its count, from "2 x sniper", "two snipers" or "sniper (x2)"."""
    if len(text) > LONGEST_PHRASE:
        return quoted(text), 1
    if found := _TIMES_BEFORE.fullmatch(text) or _TIMES_AFTER.fullmatch(text):
        return found["word"], int(found["times"])
    first, _, rest = text.partition(" ")
    return (rest, times) if rest and (times := number_word(first)) else (text, 1)


LABELS = {
    id: Message(f"ott.list.column.{id}")
    for id in ("unit", "leader", "weapons", "name", "count", "points")
}

_MAY_HOLD_TYPES = ("type", "unit", "units", "group", "name")
"""The columns that may hold unit types, the likeliest first."""
_HEADED = (*_MAY_HOLD_TYPES, "leader", "weapons", "count", "number", "figures", "total", "side")
_NUMBERED = re.compile(r"^\d(?:st|nd|rd|th|\.?[ºª])? | ?#?\d$")
_POINTS = re.compile(r"(?<!\d)\d{1,2}[05]0(?!\d)")


def names_weapons(column: str | None) -> bool:
    """Whether a column lists weapons by name. One that is headed by a weapon counts them."""
    return column is not None and column.startswith("weapons")


class ArmyList(tables.Layout):
    """An army list's layout. `unit` holds the types, and `unit-name` or `grouping` may too."""

    keys = ("unit",)
    labels: Mapping[str, Message] = {id: label for id, label in LABELS.items() if id != "points"}
    idle = ("count", "number", "figures", "side")
    counts = "count"
    free_text = ("name", "unit-name", "grouping", "side")
    remarks = ("file.words.remark", "ott.list.also.remark")
    notes = ("file.words.note", "file.words.cost")
    bare_rows = True

    def __init__(self, types: TypeList) -> None:
        self.type_list = types
        self.types = NameIndex(types.units, "ott.list.also.any-unit")
        self.weapons = NameIndex(types.team_weapons, "ott.list.also.any-team")
        forms = words_of("ott.list.also.of")
        self.headings = Vocabulary(
            {id: words_of(f"ott.list.headings.{id}") for id in _HEADED}
            | {
                id: [form.replace("*", word) for word in words for form in forms]
                for id, words in self.weapons.spellings.items()
            }
        )
        leader = {"leader": LEADER.spellings}
        self.words = Vocabulary({**self.types.spellings, **self.weapons.spellings, **leader})
        self.numeric = ("count", "number", "units", "figures", *types.team_weapons)

    def listed(self, cell: str) -> list[tuple[str, int]]:
        """Each thing that a cell lists, with its count."""
        is_whole = len(cell) > LONGEST_PHRASE or NO_TEAM.find(cell) or self.weapons.find(cell)
        parts = [cell] if is_whole else _BETWEEN.split(cell)
        return [self.weapons.counted(part.strip()) for part in parts]

    def is_type(self, cell: str) -> bool:
        return self.types.find(self.types.counted(cell)[0]) is not None

    def column(self, heading: str) -> str | None:
        if super().column(_NUMBERED.sub("", heading[:60])) == "weapons":  # as "Weapon 2"
            return "weapons"
        return super().column(heading)

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        types = _column_of_types(self, ids, lines)
        arranged: list[str | None] = []
        for n, id in enumerate(ids):
            if n == types:
                id = "unit"
            elif id in _MAY_HOLD_TYPES and id != "name":
                id = _beside_types(self, id, cells_under(n, lines), "name" in ids)
            elif id == "total":  # no unit costs so little
                numbers = map(whole_number, cells_under(n, lines))
                id = "number" if any(number in range(2, 10) for number in numbers) else REMARK
            elif id == "weapons" or (
                id in self.weapons.spellings and _has_weapons(self, cells_under(n, lines))
            ):
                id = f"weapons {n}"
            arranged.append(id)
        return arranged

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        naming = [n for n, id in enumerate(ids) if names_weapons(id)]
        lacks = {
            "unit": "unit" not in ids,
            "leader": "leader" not in ids
            and not ("unit" in ids and _has_leaders(self, naming, lines)),
            "weapons": not naming and self.weapons.spellings.keys().isdisjoint(ids),
        }
        return [id for id, is_lacking in lacks.items() if is_lacking]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        return self.is_type(cells["unit"])


@lru_cache(maxsize=16)
def layout_for(types: TypeList) -> ArmyList:
    return ArmyList(types)


def _column_of_types(
    layout: ArmyList, ids: Sequence[str | None], lines: Sequence[Line]
) -> int | None:
    """The index of the column with the most unit types in it."""
    columns = [ids.index(id) for id in _MAY_HOLD_TYPES if id in ids]
    if columns and ids[columns[0]] != "name":
        columns = [n for n in columns if ids[n] != "name"]
    types = {n: sum(map(layout.is_type, cells_under(n, lines))) for n in columns}
    best = max(columns, key=types.__getitem__, default=None)
    return best if best is None or types[best] or ids[best] not in ("group", "name") else None


def _beside_types(
    layout: ArmyList, id: str | None, cells: Sequence[str], has_names: bool
) -> str | None:
    has_numbers = any(whole_number(cell) is not None for cell in cells)
    if id == "units" and has_numbers:
        return "count"
    if id == "group":
        return "number" if has_numbers else REMARK
    if id != "type" and not has_names:
        return "unit-name"
    if any(map(layout.is_type, cells)):
        return "grouping"
    return None if id == "type" else REMARK


def _has_weapons(layout: ArmyList, cells: Sequence[str]) -> bool:
    return any(layout.weapons.find(word) for cell in cells for word, _ in layout.listed(cell))


def _has_leaders(layout: ArmyList, columns: Sequence[int], lines: Sequence[Line]) -> bool:
    """Whether leaders are listed among the weapons, and so need no column of their own."""
    cells = {cell for n in columns[:4] for cell in cells_under(n, lines)}
    return any(LEADER.find(word) for cell in cells for word, _ in layout.listed(cell))


def read_list(layout: ArmyList, name: str, content: bytes) -> tables.Table:
    """The file's list. A second list is a fault, unless its title shows it to be another army."""
    faults = Faults(name)
    sheets = read_sheets(name, content)
    first, *others = tables.find_tables(name, sheets, layout)
    for sheet in (header.sheet for header in others):
        place, read = tables.sheet_place(sheet), first.sheet.title
        is_other = has_word(sheet.title, "ott.list.also.other-army") or _POINTS.search(sheet.title)
        if is_other and sheets[0].is_open:  # we cannot tell which sheet of an xls file was open
            note_ignored(name, place, "ott.list.other-army", sheet=read)
        else:
            faults.add(place, "ott.list.two-lists", sheet=read)
    faults.raise_any()
    return tables.read_table(name, first, layout)


def unclear_numbers(name: str, table: Table) -> list[Fault]:
    """A fault if a column such as "No." could either number the rows or count the units."""
    cells = [row.cells.get("number", "") for row in table.rows]
    if not any(cells):
        return []
    word = quoted(table.headings["number"])
    numbers = [_number(cell) if is_quantity(cell) else 1 for cell in cells]
    if "count" in table.headings or {*numbers} == {1} or numbers == [*range(1, len(cells) + 1)]:
        note_ignored(name, table.place, "file.passed.column", word=word)
        return []
    return [Fault(table.place, Message("ott.list.unclear-number", {"word": word}))]


def several_sides(name: str, table: Table) -> list[Fault]:
    sides = {plain(row.cells.get("side", "")) for row in table.rows} - {""}
    word = quoted(table.headings.get("side"))
    if len(sides) > 1:
        return [Fault(table.place, Message("ott.list.two-sides", {"word": word}))]
    if sides:
        note_ignored(name, table.place, "file.passed.column", word=word)
    return []


def read_row(layout: ArmyList, row: Row, causes: list[Message]) -> list[Purchase]:
    """The units that a row buys. A faulty row adds to `causes`, and buys none."""
    cells, kind = row.cells, layout.types.find(layout.types.counted(row.cells["unit"])[0])
    if not cells["unit"]:
        causes.append(Message("ott.list.no-type"))
    elif kind is None:
        causes.append(layout.types.unknown("ott.list.unknown-type", cells["unit"]))
    if kind and _is_unclear_merge(row):
        causes.append(Message("ott.list.unclear-merge"))
        return []
    leader = _leader(cells.get("leader", ""), causes)
    naming = [id for id in cells if names_weapons(id) and id not in row.from_left]
    named = [thing for id in naming for thing in layout.listed(cells[id])]
    leaders = sum(times for word, times in named if LEADER.find(word))
    if leaders > 1:
        causes.append(Message("ott.list.one-leader"))
    teams = _named_teams(layout, named, causes) + _counted_teams(layout, cells, causes)
    name = cells.get("name") or cells.get("unit-name") or None
    if name and len(name) > LONGEST_NAME:
        causes.append(Message("ott.list.long-name", {"most": LONGEST_NAME}))
    count = _count(layout, cells, causes)
    if kind is None:
        return []
    missing = _missing(cells, kind, count, causes)
    purchase = Purchase(kind, leader or leaders > 0, tuple(teams), name, missing)
    causes += [
        *purchase.faults(),
        *_other_types(layout, cells, kind),
    ]
    return [] if causes else [purchase] * count


def _is_unclear_merge(row: Row) -> bool:
    """Whether a merged type is ambiguous: across a row, a heading; down rows, one unit."""
    cells, shared = row.cells, row.from_above
    if any(cells[id] == cells["unit"] for id in row.from_left):
        return True
    if "count" in shared and whole_number(cells["count"]) not in (0, 1):
        return True
    own = (id for id, cell in cells.items() if cell and id not in shared)
    return "unit" in shared and all(map(names_weapons, own))


def _other_types(layout: ArmyList, cells: Mapping[str, str], kind: UnitType) -> list[Message]:
    """Faults for a second type in the row. Any unit may be grouped under the list's first."""
    first = next(iter(layout.type_list.units.values()))
    return [
        Message("ott.list.two-types", {"one": quoted(cells["unit"]), "other": quoted(cells[id])})
        for id in ("grouping", "unit-name")
        if layout.types.find(cells.get(id, "")) not in (None, kind, first)
    ]


def _missing(cells: Mapping[str, str], kind: UnitType, count: int, causes: list[Message]) -> int:
    """By how many figures each unit is under strength. Whole units may be given as a total."""
    cell, least = cells.get("figures"), least_strength(kind)
    if not cell or not count or (figures := whole_number(cell)) == count * kind.size:
        return 0
    if figures is not None and least <= figures <= kind.size:
        return kind.size - figures
    params = {"type": kind.name, "least": least, "size": kind.size, "word": quoted(cell)}
    causes.append(Message("ott.list.figures", params))
    return 0


def _leader(cell: str, causes: list[Message]) -> bool:
    leader = LEADER.find(cell) is not None or yes_or_no(cell)
    if leader is None:
        causes.append(Message("ott.list.not-yes-or-no", {"word": quoted(cell)}))
    return bool(leader)


def _named_teams(
    layout: ArmyList, named: Sequence[tuple[str, int]], causes: list[Message]
) -> list[Weapon]:
    teams = []
    for word, times in named:
        if weapon := layout.weapons.find(word):
            teams += [weapon] * times
        elif yes_or_no(word) is not False and not (NO_TEAM.find(word) or LEADER.find(word)):
            causes.append(layout.weapons.unknown("ott.list.unknown-weapon", word))
    return teams


def _counted_teams(
    layout: ArmyList, cells: Mapping[str, str], causes: list[Message]
) -> list[Weapon]:
    teams = []
    for id, weapon in layout.type_list.team_weapons.items():
        cell = cells.get(id, "")
        times = ticked if (ticked := yes_or_no(cell)) is not None else whole_number(cell)
        if times is None or not 0 <= times <= MOST_UNITS:
            causes.append(
                Message("ott.list.not-teams", {"weapon": weapon.name, "word": quoted(cell)})
            )
        else:
            teams += [weapon] * times
    return teams


def _number(cell: str) -> int | None:
    return number_word(cell) or whole_number(cell.strip("xX× "))


def _count(layout: ArmyList, cells: Mapping[str, str], causes: list[Message]) -> int:
    """The number of units, from its column or else from the type, as in "3 x Infantry"."""
    times = layout.types.counted(cells["unit"])[1]
    cell = cells.get("count") or str(times)
    count = _number(cell)
    if count is None or not 0 <= count <= MOST_UNITS:
        params = {"word": quoted(cell), "most": MOST_UNITS}
        causes.append(Message("ott.list.not-a-count", params))
    elif times not in (1, count):
        causes.append(Message("ott.list.two-counts", {"one": times, "other": count}))
    return count or 0


def read_army_file(path: Path, types: TypeList, limit: int | None = None) -> list[Purchase]:
    army = read_army(str(path), read_bytes(path, LARGEST_SPREADSHEET), types)
    if limit is not None and (causes := limit_faults(army, limit)):
        raise InvalidFile(str(path), [Fault("", cause) for cause in causes])
    return army


def check_army_file(path: Path, limit: int | None) -> FileDescription:
    army, _ = read_for_any_list(str(path), read_bytes(path, LARGEST_SPREADSHEET))
    if limit is not None:
        raise_any(str(path), (Fault("", cause) for cause in limit_faults(army, limit)))
    return {"kind": "army", "points": cost(army), "units": len(army)}


def read_army(name: str, content: bytes, types: TypeList) -> list[Purchase]:
    """The units of a list, in its order. `InvalidFile` names the faulty rows."""
    layout = layout_for(types)
    table = read_list(layout, name, content)
    rows = table.rows
    if not rows:
        raise InvalidFile.because(name, "ott.file.no-units")
    if len(rows) > MOST_UNITS:
        raise InvalidFile.because(name, "ott.file.too-many-units", most=MOST_UNITS)
    army, faults = [], unclear_numbers(name, table) + several_sides(name, table)
    for row in rows:
        causes: list[Message] = []
        army += read_row(layout, row, causes)
        faults += [Fault(row.place, cause) for cause in causes]
    if len(army) > MOST_UNITS:
        faults.append(Fault("", Message("ott.file.too-many-units", {"most": MOST_UNITS})))
    raise_any(name, faults)
    if not army:
        raise InvalidFile.because(name, "ott.file.no-units")
    return army


def read_for_any_list(name: str, content: bytes) -> tuple[list[Purchase], TypeList]:
    """An army that belongs to no scenario, and the first built-in list that it fits."""
    return with_any_list(lambda types: (read_army(name, content, types), types))


def limit_faults(army: Iterable[Purchase], limit: int) -> list[Message]:
    if (spent := cost(army)) <= limit:
        return []
    return [Message("ott.file.over-limit", {"spent": spent, "limit": limit}, "army")]


def write_army(
    army: Sequence[Purchase], types: TypeList, words: Wording, kind: SheetFormat
) -> bytes:
    """A list that `read_army` reads back. Like units that follow each other share a row."""
    layout = layout_for(types)
    rows: list[list[str | int]] = [[*map(words.say, LABELS.values())]]
    if under_strength := any(unit.missing for unit in army):
        rows[0].append(words("ott.list.column.figures"))
    for unit, alike in groupby(army):
        count = len(list(alike))
        rows.append(
            [
                layout.types.written(unit.type, words),
                words("file.yes" if unit.leader else "file.no"),
                " + ".join(layout.weapons.written(weapon, words) for weapon in unit.teams),
                words.text(unit.name or ""),
                count,
                count * unit.points,
                *[unit.size] * under_strength,
            ]
        )
    return write_table(words("ott.list.sheet"), rows, words, kind)
