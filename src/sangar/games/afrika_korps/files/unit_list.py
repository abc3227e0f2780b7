"""Unit lists: the built-in one, and a user's changes to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

from sangar.core import JsonObject
from sangar.files.faults import Faults
from sangar.files.spreadsheets import Sheet
from sangar.files.tables import find_tables
from sangar.files.user_text import folded, nearest, plain, quoted
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.files.spreadsheets import (
    DATA,
    FIRES,
    UNIT_COLUMNS,
    Row,
    holds_nations,
    label,
    nation_words,
    sheet_rows,
    sheets_of,
    unit_layout,
    written,
)
from sangar.games.afrika_korps.rules.ditch import SLOWEST
from sangar.games.afrika_korps.rules.nations import Nations
from sangar.games.afrika_korps.rules.pieces import (
    KINDS,
    MOBILITIES,
    RANKS,
    TRAITS,
    Fire,
    Mobility,
    UnitType,
)

COLUMNS = UNIT_COLUMNS
_REDUCED_COLUMNS = ("armour_reduced", *(f"{fire}_range_reduced" for fire in FIRES))
MOST_ROWS = 1000
LONGEST_TYPE = 40

Key: TypeAlias = tuple[str, str]
"""A nation, and a type in lower case."""


class Entry(NamedTuple):
    type: UnitType
    cells: Mapping[str, str]
    changed: bool


class UnitList:
    """Unit types by nation. It records the rows used, so that a save need hold no others."""

    def __init__(self, entries: Mapping[Key, Entry], nations: Nations) -> None:
        self.nations = nations
        self._entries = dict(entries)
        self._kept = {key: entry for key, entry in entries.items() if entry.changed}

    def find(self, nation: str, type: str) -> UnitType | None:
        entry = self.entry(nation, type)
        if entry is None:
            return None
        self._kept[nation, folded(type)] = entry
        return entry.type

    def entry(self, nation: str, type: str) -> Entry | None:
        return _inherited(self._entries, self._lineage(nation), type)

    def _lineage(self, nation: str) -> tuple[str, ...]:
        return self.nations[nation].lineage if nation in self.nations else ()

    def types_of(self, nation: str) -> list[str]:
        lineage = self._lineage(nation)
        entries = [entry for (owner, _), entry in self._entries.items() if owner in lineage]
        return list(dict.fromkeys(entry.type.id for entry in entries))

    def inline(self) -> list[JsonObject]:
        """The used and changed rows in full, so that they do not depend on the built-in list."""
        return [
            {column: written(entry.cells.get(column) or "-") for column in COLUMNS}
            | {"nation": nation, "type": entry.type.id}
            for (nation, _), entry in sorted(self._kept.items())
        ]


def read_unit_file(path: Path, known: Nations | None = None) -> tuple[UnitList, int]:
    """The list with the file's changes, and how many rows the file has."""
    return read_unit_sheets(str(path), sheets_of(path), known)


def read_unit_sheets(
    name: str, sheets: Sequence[Sheet], known: Nations | None = None
) -> tuple[UnitList, int]:
    faults, known = Faults(name), known or nations.built_in()
    rows = _rows(sheets, known, faults)
    if len(rows) > MOST_ROWS:
        faults.add(rows[MOST_ROWS].place, "ak.file.too-many-rows", most=MOST_ROWS)
    units = changed_by(rows[:MOST_ROWS], known)
    faults.raise_any()
    return units, len(rows)


def _rows(sheets: Sequence[Sheet], known: Nations, faults: Faults) -> list[Row]:
    """The rows of every sheet, since a workbook may have one sheet for each nation."""
    layout = unit_layout(nation_words(known))
    headers = find_tables(
        faults.file, [s for s in sheets if s.is_alone or not holds_nations(s)] or sheets, layout
    )
    return [row for header in headers for row in sheet_rows(header, layout, faults)]


def changed_by(rows: Sequence[Row], known: Nations | None = None) -> UnitList:
    known = known or nations.built_in()
    return UnitList(_merged(built_in(), rows, known, changed=True), known)


@cache
def built_in() -> Mapping[Key, Entry]:
    faults, known = Faults("units.csv"), nations.built_in()
    entries = _merged({}, _rows(sheets_of(DATA / "units.csv"), known, faults), known, changed=False)
    faults.raise_any()
    return entries


def _inherited(entries: Mapping[Key, Entry], lineage: Sequence[str], type: str) -> Entry | None:
    type = folded(type)
    return next((entries[id, type] for id in lineage if (id, type) in entries), None)


def _merged(
    base: Mapping[Key, Entry], rows: Sequence[Row], known: Nations, *, changed: bool
) -> dict[Key, Entry]:
    entries, keyed = dict(base), _keyed(rows, known)
    # Parents first, since a nation's new row starts from its parent's.
    for key, row in sorted(keyed.items(), key=lambda item: len(known[item[0][0]].lineage)):
        old = _inherited(entries, known[key[0]].lineage, key[1])
        if (
            old is None
            and not row.text("kind")
            and _is_misspelt(UnitList(entries, known), key, row)
        ):
            continue
        given = {column: cell for column, cell in row.cells.items() if cell and column in COLUMNS}
        cells = {**old.cells, **given, "type": old.type.id} if old else given
        type = _unit_type(row._replace(cells=cells))
        _check_fires(row, type)
        entries[key] = Entry(type, _in_english(cells, type), changed)
    for key, row in keyed.items():
        if key in entries:
            _check_dismounting(entries, known[key[0]].lineage, entries[key].type, row)
    return entries


def _is_misspelt(units: UnitList, key: Key, row: Row) -> bool:
    """Report a row that gives no kind, and whose type is close to a known one."""
    close = nearest(key[1], units.types_of(key[0]), likeness=0.7)
    if close:
        row.fault("type", "ak.sheet.misspelt-type", word=quoted(row.text("type")), meant=close)
    return close is not None


def _in_english(cells: Mapping[str, str], type: UnitType) -> dict[str, str]:
    """The cells with their words as English ids, as a scenario or a save holds them."""
    names = {"kind": type.kind, "mobility": type.mobility, "traits": " ".join(type.traits)}
    return {**cells, **{key: name for key, name in names.items() if plain(cells.get(key, ""))}}


def _keyed(rows: Iterable[Row], known: Nations) -> dict[Key, Row]:
    keyed: dict[Key, Row] = {}
    for row in rows:
        nation, type = row.nation(known), folded(row.text("type"))
        if not 0 < len(type) <= LONGEST_TYPE or type in RANKS:
            row.fault("type", "ak.file.bad-type", most=LONGEST_TYPE)
        elif (nation, type) in keyed:
            row.fault("type", "ak.file.twice", word=quoted(row.text("type")))
        elif nation:
            keyed[nation, type] = row
    return keyed


def _unit_type(row: Row) -> UnitType:
    kind = row.choice("kind", KINDS) or "gun"
    mobility = _mobility(row, kind)
    steps = row.number("steps", 1, 2)
    traits = row.choices("traits", TRAITS)
    front = UnitType(
        id=row.text("type"),
        kind=kind,
        mobility=mobility,
        steps=steps,
        move=row.number("move", 0, 40),
        armour=row.number("armour", -5, 20) if row.text("armour") else None,
        direct=_fire(row, "direct"),
        bombard=_fire(row, "bombard"),
        anti_tank=_fire(row, "anti_tank"),
        fills_ditch=row.number("fills_ditch", 0, SLOWEST),
        dismounts_to=row.text("dismounts_to") or None,
        traits=tuple(traits),
    )
    back = _reduced_side(row, front)
    return front if back == front else replace(front, reduced_side=back)


def _reduced_side(row: Row, front: UnitType) -> UnitType:
    """A blank cell keeps the front's value. A range never grows as the unit weakens."""
    for column in _REDUCED_COLUMNS if front.steps == 1 else ():
        if row.text(column):
            row.fault(column, "ak.reduced.one-step")
    changes: dict[str, Any] = {}
    if row.text("armour_reduced"):
        changes["armour"] = row.number("armour_reduced", -5, 20)
        if front.armour is None:
            row.fault("armour_reduced", "ak.reduced.no-armour")
    for column in FIRES:
        if (fire := getattr(front, column)).full and row.text(f"{column}_range_reduced"):
            changes[column] = fire._replace(
                range=row.number(f"{column}_range_reduced", 1, fire.range)
            )
    return replace(front, **changes)


def _mobility(row: Row, kind: str) -> Mobility:
    """The row's mobility. A gun may leave it out."""
    if kind == "gun" and not row.text("mobility"):
        return "foot"
    return cast(Mobility, row.choice("mobility", MOBILITIES) or "foot")


def _fire(row: Row, column: str) -> Fire:
    if not (full := row.number(column, 0, 99)):
        return Fire()
    return Fire(full, row.number(f"{column}_reduced", 0, 99), row.number(f"{column}_range", 1, 200))


def _check_fires(row: Row, type: UnitType) -> None:
    """Report a range with no strength, except inline, where a saved scenario may hold one."""
    for fire in () if row.is_inline else FIRES:
        if not getattr(type, fire).full and not row.cells.get(fire):
            for column in (f"{fire}_reduced", f"{fire}_range", f"{fire}_range_reduced"):
                if row.text(column) not in ("", "0"):
                    row.fault(column, "ak.sheet.no-strength", fire=label("column", fire))


def _check_dismounting(
    entries: Mapping[Key, Entry], lineage: Sequence[str], mounted: UnitType, row: Row
) -> None:
    if mounted.dismounts_to:
        on_foot = _inherited(entries, lineage, mounted.dismounts_to)
        if on_foot is None or not mounted.can_dismount_to(on_foot.type):
            row.fault("dismounts_to", "ak.file.bad-dismount", word=quoted(mounted.dismounts_to))
