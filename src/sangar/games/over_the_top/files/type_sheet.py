"""A list of types as a spreadsheet, with a row for each unit or weapon, in either language."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any
from unicodedata import normalize

from sangar.core import JsonObject, Message, Text
from sangar.files import tables
from sangar.files.faults import Faults
from sangar.files.schema import LONGEST_ID, LONGEST_NAME, InvalidValue
from sangar.files.spreadsheets import Line, Sheet, SheetFormat, read_sheets, write_table
from sangar.files.tables.header import cells_under
from sangar.files.tables.vocabulary import Vocabulary, whole_number, words_of, yes_or_no
from sangar.files.user_text import hint, plain, quoted
from sangar.games.over_the_top.drawing.pieces import ROLES
from sangar.games.over_the_top.files.type_entries import (
    ALL_COLUMNS,
    COLUMNS,
    KINDS,
    MOST_TYPES,
    Change,
    changed,
    entries_of,
    id_fault,
    kind_of,
)
from sangar.games.over_the_top.rules.type_list import Column, TypeList
from sangar.i18n import LANGUAGES, Wording, catalogue

TRAITS = [key for key, column in ALL_COLUMNS.items() if column.holds == "trait"]
_TEXTS = [key for key, column in ALL_COLUMNS.items() if column.holds == "text"]
_TRANSLATIONS = {f"{key}_{language}": (key, language) for key in _TEXTS for language in LANGUAGES}
_VALUES = [key for key in ALL_COLUMNS if key not in (*TRAITS, *_TEXTS)]
HEADINGS = ("kind", "id", *_TRANSLATIONS, *_VALUES, "traits")
"""The columns that are written. One for a trait, or for a name in both languages, is also read."""

_IN_ARMY_LISTS = {
    *("kind", "id", "name", "points", "size", "weapon", "most_teams", "team_weapons"),
    *("may_have_leader", "leader_points", "traits", "figure", "crew", "veteran"),
}
_NOTHING = ("-", "–", "—", "−")
_LONGEST_CELL = 1000
_LENGTH = re.compile(r"(\d{1,4}(?:[.,]\d{1,2})?)0* ?(?:cm)?", re.IGNORECASE)
_FROM_TO = re.compile(r"(?:de )?(\d[\d.,]* ?(?:cm)?) ?(?:-|–|to|a) ?(\d.*)", re.IGNORECASE)
_AFTER_A_NUMBER = {"points": r"p[a-z]{0,5}\.?", "dice": "d6", "hits_on": r"\+"}
"""What people add to a number, as in 90 pts, 2D6 and 4+."""
_BETWEEN = re.compile(r"[,;+/]")
_AND = re.compile(" (?:and|y|e|&) ", re.IGNORECASE)


def label(key: str) -> Message:
    return Message(f"ott.types.column.{key}")


def figure_label(figure: str) -> str | Message:
    code = f"ott.types.figure.{figure}"
    return Message(code) if code in catalogue() else figure


@cache
def _vocabulary(topic: str, ids: tuple[str, ...]) -> Vocabulary:
    def spellings(id: str) -> list[str]:
        return [id, *words_of(f"ott.types.{topic}.{id}"), *words_of(f"ott.types.also.{topic}.{id}")]

    return Vocabulary({id: spellings(id) for id in ids})


class TypeSheet(tables.Layout):
    keys = ("id",)
    numeric = tuple(key for key, column in ALL_COLUMNS.items() if column.most)
    free_text = (*_TEXTS, *_TRANSLATIONS)
    remarks = ("file.words.remark",)

    def __init__(self) -> None:
        self.headings = _vocabulary("column", (*HEADINGS, *_TEXTS, *TRAITS))
        self.words = _vocabulary("kind", tuple(KINDS))
        self.labels = {key: label(key) for key in HEADINGS}

    def column(self, heading: str) -> str | None:
        return super().column(re.sub(r"(?i)\(cm\)", "", heading[:200]).strip())

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        """The ids, where "Type" over "unit" and "weapon" is the kind."""
        if "id" in ids and "kind" not in ids and lines:
            cells = [line.cell(ids.index("id")) for line in lines]
            if 2 * sum(self.words.find(cell) is not None for cell in cells) > len(cells):
                ids[ids.index("id")] = "kind"
        return ids

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        return [] if {"id", "name", "name_en", "name_es"} & {*ids} else ["id"]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        numbers = (whole_number(cells.get(key, "")) for key in self.numeric)
        has_values = self.words.find(cells.get("kind", "")) or any(n is not None for n in numbers)
        return bool(_called(cells) and has_values)


def _called(cells: Mapping[str, str]) -> str:
    return next(filter(None, map(cells.get, ("id", "name", "name_en", "name_es"))), "")


def is_type_sheet(sheets: Sequence[Sheet]) -> bool:
    """Whether it has columns that an army list would not, or only ids and prices."""
    header = tables.best_header(sheets, TypeSheet())
    if header is None or header.missing:
        return False
    ids = {*header.ids} - {None}
    kinds = cells_under(header.ids.index("kind"), header.below) if "kind" in ids else []
    return (
        any(map(TypeSheet().words.find, kinds))
        or (ids == {"id", "points"} and "id" in map(plain, header.headings))
        or ("id" in map(plain, header.headings) and not ids <= _IN_ARMY_LISTS)
        or {"hits_on", "dice"} <= ids
    )


def read_types(name: str, content: bytes, base: TypeList) -> TypeList:
    """The list with the file's rows applied. A workbook may have them on several sheets."""
    layout, faults = TypeSheet(), Faults(name)
    headers = tables.find_tables(name, read_sheets(name, content), layout)
    found = [tables.read_table(name, header, layout) for header in headers]
    rows = [(_composed(row), table.headings) for table in found for row in table.rows]
    if not rows:
        faults.add("", "ott.types.no-rows")
    if len(rows) > MOST_TYPES:
        faults.add(rows[MOST_TYPES][0].place, "ott.types.too-many", most=MOST_TYPES)
    faults.raise_any()
    known = entries_of(base)
    ids = _ids_by_name(known, [row for row, _ in rows])
    changes: list[Change] = []
    for row, headings in rows:
        change = _change(row, headings, known, ids, faults)
        if any(change.id == other.id for other in changes):
            faults.add(change.place("id"), "ott.types.twice", word=quoted(change.id))
        changes.append(change)
    faults.raise_any()
    return _with_carriers(changed(base, changes, faults), base)


def _with_carriers(types: TypeList, base: TypeList) -> TypeList:
    """Every unit with teams may take a new team weapon that no unit could otherwise have."""
    kinds = types.units.values()
    carried = {weapon for kind in kinds for weapon in (kind.weapon, *types.weapons_for(kind))}
    new = [w for id, w in types.team_weapons.items() if id not in base.weapons and w not in carried]
    widened = {
        kind.id: replace(kind, team_weapons=(*kind.team_weapons, *new))
        for kind in kinds
        if new and kind.most_teams
    }
    return replace(types, units={**types.units, **widened})


def _composed(row: tables.Row) -> tables.Row:
    """With each accent joined to its letter, so that an unchanged name counts as unchanged."""
    cells = {key: normalize("NFC", cell[: _LONGEST_CELL + 1]) for key, cell in row.cells.items()}
    return row._replace(cells=cells)


def slug(name: str) -> str:
    return "-".join(plain(name[:_LONGEST_CELL]).split())


def _ids_by_name(known: Mapping[str, JsonObject], rows: list[tables.Row]) -> dict[str, str]:
    """The id for each name, since a cell may call a type by its name in either language."""
    ids = {
        slug(Wording(language).text(entry["name"])): id
        for id, entry in known.items()
        for language in LANGUAGES
    }
    ids |= {id: id for id in known}
    own = {}
    for row in rows:
        called = slug(_called(row.cells))
        id = own[called] = ids.get(called, called if row.cells.get("id") else called[:LONGEST_ID])
        for key in ("name", "name_en", "name_es"):
            ids.setdefault(slug(row.cells.get(key, "")), id)
    return ids | own


def _change(
    row: tables.Row,
    headings: Mapping[str, str],
    known: Mapping[str, JsonObject],
    ids: Mapping[str, str],
    faults: Faults,
) -> Change:
    id, place = ids[slug(_called(row.cells))], partial(_place, row, headings)
    if cause := id_fault(id):
        faults.report(place("id"), cause)
    values: JsonObject = {}
    for key, cell in row.cells.items():
        try:
            values |= _cell_values(key, cell, ids) if cell else {}
        except InvalidValue as error:
            faults.report(place(key), error.message)
    for key in _TEXTS:
        values |= _text(key, row.cells, known.get(id, {}).get(key, ""))
    if id not in known and _called(row.cells) != id:
        values.setdefault("name", _called(row.cells)[:LONGEST_NAME])
    # A dash or a "no" in a column of the other kind says nothing.
    said = {key: value for key, value in values.items() if value}
    kind = kind_of(Change(id, said, place), known)
    own = COLUMNS[kind] if kind else {}
    if row.cells.get("traits"):
        values = dict.fromkeys(TRAITS, False) | values
    return Change(id, {key: value for key, value in values.items() if value or key in own}, place)


def _place(row: tables.Row, headings: Mapping[str, str], key: str) -> Message:
    if key in TRAITS and key not in headings:
        key = "traits"
    elif key == "id":
        key = next((k for k in ("id", "name", "name_en", "name_es") if row.cells.get(k)), key)
    elif key == "least_range" and not row.cells.get(key):
        key = "range"
    column = quoted(headings[key]) if key in headings else label(key)
    return Message("ott.types.cell", {"row": row.place, "column": column})


def _text(key: str, cells: Mapping[str, str], old: Text) -> JsonObject:
    written = {lang: cells.get(f"{key}_{lang}", "") for lang in LANGUAGES}
    given = {lang: text for lang, text in written.items() if text not in ("", *_NOTHING)}
    other = cells.get(key) or old
    if not given:
        if cells.get(key) in _NOTHING:
            return {key: ""}
        # A name that it already has only says which type is meant.
        known = ["", *(slug(Wording(language).text(old)) for language in LANGUAGES)]
        return {} if slug(cells.get(key, "")) in known else {key: other}
    texts = {lang: given.get(lang) or Wording(lang).text(other or given) for lang in LANGUAGES}
    return {key: texts if len({*texts.values()}) > 1 else texts[LANGUAGES[0]]}


def _cell_values(key: str, cell: str, ids: Mapping[str, str]) -> JsonObject:
    most = LONGEST_NAME if key in TypeSheet.free_text else _LONGEST_CELL
    if len(cell) > most:
        raise InvalidValue("file.long-text", most=most)
    if re.search("[\ufffe\uffff]", cell):
        raise InvalidValue("file.broken-text")
    if key == "kind":
        return {key: _choice("kind", KINDS, cell)}
    if key == "traits":
        words = _listed(cell, _vocabulary("column", tuple(TRAITS)).find)
        return {_choice("column", TRAITS, word): True for word in words}
    if key == "range" and (ends := _FROM_TO.fullmatch(cell)):
        both = zip(("least_range", "range"), map(str.strip, ends.groups()), strict=True)
        return {end: _value(ALL_COLUMNS[end], length, ids) for end, length in both}
    if ending := _AFTER_A_NUMBER.get(key.removeprefix("leader_")):
        cell = re.sub(rf"(?i)(?<=\d) ?{ending}$", "", cell)
    return {key: _value(ALL_COLUMNS[key], cell, ids)} if key in (*_VALUES, *TRAITS) else {}


def _value(column: Column, cell: str, ids: Mapping[str, str]) -> Any:
    value: Any
    match column.holds:
        case "figure":
            return _choice("figure", ROLES, cell)
        case "weapon":
            return "" if cell in _NOTHING else ids.get(slug(cell), cell)
        case "weapons":
            words = _listed(cell, lambda phrase: ids.get(slug(phrase)))
            return [ids.get(slug(word), word) for word in words]
        case "yes-or-no" | "trait":
            value, fault = yes_or_no(cell), "ott.types.not-yes-or-no"
        case "number":
            value = 0 if cell in _NOTHING else whole_number(cell)
            fault = "ott.types.not-a-number"
        case _:
            value, fault = _length(cell, column), "ott.types.not-a-length"
    if value is None:
        raise InvalidValue(fault, word=quoted(cell))
    return value


def _length(cell: str, column: Column) -> float | None:
    unlimited = column.holds == "reach" and _vocabulary("value", ("unlimited",)).find(cell)
    if cell in _NOTHING or unlimited:
        return 0
    found = _LENGTH.fullmatch(cell)
    if found is None or re.search(r"[.,]\d{3}(?!\d)", cell):  # 1.200 may be twelve hundred
        return None
    return float(found[1].replace(",", "."))


def _choice(topic: str, known: Collection[str], word: str) -> str:
    vocabulary = _vocabulary(topic, tuple(known))
    if found := vocabulary.find(word):
        return found
    names = [
        figure_label(id) if topic == "figure" else Message(f"ott.types.{topic}.{id}")
        for id in known
    ]
    advice = hint(word, vocabulary.spellings, names)
    raise InvalidValue("file.unknown-value", word=quoted(word), hint=advice)


def _listed(cell: str, find: Any) -> Iterator[str]:
    """What a cell lists between commas, or else with "and" or between spaces."""
    for phrase in map(str.strip, () if cell in _NOTHING else _BETWEEN.split(cell)):
        readings = ([phrase], _AND.split(phrase), phrase.split())
        yield from next((parts for parts in readings if all(map(find, parts))), [phrase])


def write_types(types: TypeList, words: Wording, kind: SheetFormat) -> bytes:
    """The whole list, as a file that `read_types` reads back."""
    rows: list[list[str | int]] = [[words.say(label(key)) for key in HEADINGS]]
    for id, entry in entries_of(types).items():
        traits = ", ".join(words.say(label(key)) for key in TRAITS if entry.get(key))
        cells = {
            "kind": words(f"ott.types.kind.{entry['kind']}"),
            "id": id,
            "traits": traits or "-",
            **{key: Wording(to).text(entry[of]) for key, (of, to) in _TRANSLATIONS.items()},
            **{key: _cell(entry[key], ALL_COLUMNS[key], words) for key in _VALUES if key in entry},
        }
        rows.append([cells.get(key, "") for key in HEADINGS])
    return write_table(words("ott.types.sheet"), rows, words, kind)


def _cell(value: Any, column: Column, words: Wording) -> str | int:
    match column.holds:
        case "yes-or-no":
            return words("file.yes" if value else "file.no")
        case "weapons":
            return ", ".join(value) or "-"
        case "reach" if not value:
            return words("ott.types.value.unlimited")
        case "figure" if isinstance(name := figure_label(value), Message):
            return words.say(name)
    return words.number(value) if isinstance(value, float) else value
