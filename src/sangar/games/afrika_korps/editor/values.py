"""The page and tools for unit values and charts. A draft holds only the rows that it changes."""

from base64 import b64decode
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import cast

from sangar.core import JsonObject, Message, SangarError
from sangar.files.spreadsheets import Sheet, read_sheets
from sangar.files.user_text import folded, one_line, plain, quoted
from sangar.games.afrika_korps.editor import nations
from sangar.games.afrika_korps.editor.panel import COUNTER_ART, nation_options, sample_pieces
from sangar.games.afrika_korps.editor.picture import ParsedDraft, face_of
from sangar.games.afrika_korps.files import chart_files, unit_list
from sangar.games.afrika_korps.files.schema import SideId
from sangar.games.afrika_korps.files.spreadsheets import NOTHING, TABLES, written
from sangar.games.afrika_korps.rules.charts import RESULTS
from sangar.games.afrika_korps.rules.pieces import KINDS, MOBILITIES, RANKS, TRAITS
from sangar.games.afrika_korps.views.text import type_name
from sangar.i18n import Wording
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import Edit, Keys, Tool, append_at, get_at, set_at


def import_table(data: JsonObject, edit: Edit) -> None:
    """Imports a spreadsheet as the open table. A workbook also brings its other charts."""
    table, name = str(edit.keys[0]), quoted(edit.value["name"])
    sheets = read_sheets(name, b64decode(edit.value["content"]))
    if table == "units":
        _import_units(data, name, sheets)
        return
    sources = chart_files.charts_in_sheets(name, sheets, table)
    usual = chart_files.write_inline(chart_files.built_in())
    read = chart_files.write_inline(chart_files.read_found(sources, chart_files.built_in()))
    for source in sources:
        rows = read[source.table]
        if source.table in ("terrain", "modifiers"):
            rows = [row for row in rows if row not in usual[source.table]]
        set_at(data, ("charts", source.table), rows or None)


def _import_units(data: JsonObject, name: str, sheets: Sequence[Sheet]) -> None:
    def key(row: JsonObject) -> tuple[str, str]:
        return folded(str(row.get("nation"))), folded(str(row.get("type")))

    rows = unit_list.read_unit_sheets(name, sheets, nations.nations_of(data))[0].inline()
    replaced = set(map(key, rows))
    kept = [row for row in get_at(data, ("units",), []) if key(row) not in replaced]
    set_at(data, ("units",), kept + rows or None)


_NEW_TYPE = {"kind": "foot", "mobility": "foot", "steps": 2, "move": 3}
_FIRES = ("direct", "bombard", "anti_tank")
_FIRE_SUFFIXES = {
    "": "full",
    "_reduced": "reduced",
    "_range": "range",
    "_range_reduced": "range_reduced",
}
_MODIFIER_GROUPS = (
    "direct",
    "bombardment",
    "friendly-fire",
    "anti-tank",
    "assault",
    "morale",
    "recovery",
    "spotting",
    "leader",
    "loading",
)


def _built_in(table: str) -> list[JsonObject]:
    rows: list[JsonObject] = chart_files.write_inline(chart_files.built_in())[table]
    return rows


def _comparable(column: str, cell: object) -> str:
    """A cell in the form that the file reader compares. Punctuation counts only in a type."""
    return folded(one_line(str(cell))) if column == "type" else plain(str(cell))


def _row_of(data: JsonObject, keys: Keys, naming: Mapping[str, object]) -> Keys | None:
    for n, row in enumerate(get_at(data, keys, [])):
        if all(
            _comparable(column, row.get(column)) == _comparable(column, cell)
            for column, cell in naming.items()
        ):
            return (*keys, n)
    return None


def _set_cell(data: JsonObject, keys: Keys, naming: JsonObject, column: str, cell: object) -> None:
    row = _row_of(data, keys, naming) or append_at(data, keys, dict(naming))
    set_at(data, (*row, column), cell)
    if get_at(data, row).keys() == naming.keys():
        set_at(data, row, None)
        set_at(data, keys, get_at(data, keys) or None)


def set_unit(data: JsonObject, edit: Edit) -> None:
    nation, type, column = map(str, edit.keys)
    cell = " ".join(edit.value) if isinstance(edit.value, list) else edit.value
    entry = unit_list.changed_by([], nations.nations_of(data)).entry(nation, type)
    usual = entry.cells.get(column, "") if entry else ""
    cell = "" if cell is None else str(cell)
    naming = {"nation": nation, "type": type}
    _set_cell(data, ("units",), naming, column, None if cell == usual else written(cell or "-"))


def add_unit(data: JsonObject, edit: Edit) -> None:
    nation, type = str(edit.keys[0]), one_line(edit.value or "")
    naming = {"nation": nation, "type": type}
    if not type:
        return
    if len(type) > unit_list.LONGEST_TYPE or type in NOTHING or folded(type) in RANKS:
        raise SangarError(Message("ak.file.bad-type", {"most": unit_list.LONGEST_TYPE}))
    if unit_list.changed_by([], nations.nations_of(data)).entry(nation, type) or _row_of(
        data, ("units",), naming
    ):
        raise SangarError(Message("ak.file.twice", {"word": type}))
    append_at(data, ("units",), naming | _NEW_TYPE)


def set_named(data: JsonObject, edit: Edit) -> None:
    """Sets a movement cost or a modifier, whose row is found by its name."""
    table, name, column = map(str, edit.keys)
    naming = {TABLES[table][0]: name}
    _set_cell(data, ("charts", table), naming, column, edit.value)


def _own_chart(data: JsonObject, table: str) -> list[JsonObject]:
    set_at(data, ("charts", table), get_at(data, ("charts", table)) or _built_in(table))
    rows: list[JsonObject] = data["charts"][table]
    return rows


def set_result(data: JsonObject, edit: Edit) -> None:
    table, row, column = edit.keys
    _own_chart(data, str(table))[int(row)][str(column)] = edit.value


def set_column(data: JsonObject, edit: Edit) -> None:
    """Changes a column's strength. No new strength removes it, and no old one adds it."""
    table, old = map(str, edit.keys)
    rows = _own_chart(data, table)
    if str(edit.value) in rows[0]:
        raise SangarError(Message("ak.file.twice", {"word": edit.value}))
    for row in rows:
        cell = row.pop(old, "-")
        if edit.value is not None:
            row[str(edit.value)] = cell


TOOLS: Mapping[str, Tool] = {
    "unit": set_unit,
    "add-unit": add_unit,
    "named": set_named,
    "result": set_result,
    "column": set_column,
    "import": import_table,
    **nations.TOOLS,
}


def page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    tables = w.options_for(draft.words, "workshop.chart", ("units", "nations", *TABLES))
    table = w.open_page(page, 1, tables)
    found: list[w.Widget] = [w.tabs(["values"], tables, table)]
    if table == "nations":
        return [*found, *nations.page(draft, page)]
    if table != "units" or len(page) < 4:  # not on one counter's page
        found.append(w.import_button(draft.words("ak.sheet.import"), w.edit("import", (table,))))
    if table == "units":
        return [*found, *_units(draft, page)]
    found += {"terrain": _costs, "modifiers": _modifiers}.get(table, _chart)(draft, table)
    if get_at(draft.data, ("charts", table)) is not None:
        found.append(
            w.button(draft.words("workshop.ak.restore"), w.edit("set", ("charts", table)), "undo")
        )
    return found


def _units(draft: ParsedDraft, page: Sequence[str]) -> Iterator[w.Widget]:
    words, units = draft.words, draft.reading.factory.units
    nation = w.open_page(page, 2, units.nations)
    side, here = cast(SideId, units.nations[nation].side), ["values", "units", nation]
    pieces = {
        piece.type.id: piece for piece in sample_pieces(draft, side, nation, units.types_of(nation))
    }
    yield w.tabs(here[:2], nation_options(draft), nation)
    if len(page) > 3 and (piece := pieces.get(page[3])):
        yield w.heading(type_name(piece.type, words), w.art(face_of(piece), COUNTER_ART))
        yield from _unit(draft, nation, piece.type.id)
        return
    yield w.note(words("workshop.ak.about-units"))
    for id, piece in pieces.items():
        yield w.tile(type_name(piece.type, words), [*here, id], w.art(face_of(piece), COUNTER_ART))
    yield w.field(
        "text",
        words("workshop.ak.new-type"),
        w.edit("add-unit", (nation,)),
        None,
        example="L6/40",
    )
    yield from _unusable_rows(draft)


def _nation_of(row: JsonObject) -> str:
    return plain(str(row.get("nation", ""))).replace(" ", "-")


def _unusable_rows(draft: ParsedDraft) -> Iterator[w.Widget]:
    """Remove buttons for the rows that have no counter: a bad nation or type, or a repeat."""
    units = draft.reading.factory.units
    for n, row in enumerate(get_at(draft.data, ("units",), [])):
        nation, type = _nation_of(row), one_line(str(row.get("type", "")))
        first = _row_of(draft.data, ("units",), {"nation": nation, "type": type}) == ("units", n)
        if not (first and units.entry(nation, type)):
            label = draft.words("workshop.ak.remove-type", type=quoted(type))
            yield w.button(label, w.edit("set", ("units", n)), "bin")


def field_label(column: str, words: Wording) -> str:
    """The label of the field for a column of the unit list."""
    for fire, (end, id) in product(_FIRES, _FIRE_SUFFIXES.items()):
        if column == fire + end:
            return f"{words(f'workshop.fire.{fire}')}: {words(f'workshop.fire.{id}')}"
    return words(f"workshop.key.{column}") if column in unit_list.COLUMNS else column


def _unit(draft: ParsedDraft, nation: str, type: str) -> Iterator[w.Widget]:
    words, units = draft.words, draft.reading.factory.units
    entry = units.entry(nation, type)
    assert entry is not None

    def cell(kind: w.FieldKind, column: str, options: w.Options | None = None) -> w.Field:
        text = entry.cells.get(column, "")
        value = None if text in ("", *NOTHING) else written(text)
        label = field_label(column, words)
        return w.field(kind, label, w.edit("unit", (nation, type, column)), value, options)

    rows: list[list[w.Field | str]] = [
        [words(f"workshop.fire.{fire}"), *(cell("number", fire + end) for end in _FIRE_SUFFIXES)]
        for fire in _FIRES
    ]
    yield w.grid([["", *(words(f"workshop.fire.{id}") for id in _FIRE_SUFFIXES.values())], *rows])
    yield from (
        cell("number", column)
        for column in ("steps", "move", "armour", "armour_reduced", "fills_ditch")
    )
    yield cell("choice", "kind", options=w.options_for(words, "workshop.kind", KINDS))
    yield cell(
        "choice",
        "mobility",
        options={None: "—"} | w.options_for(words, "workshop.mobility", MOBILITIES),
    )
    yield cell(
        "choice", "dismounts_to", options={None: "—"} | {id: id for id in units.types_of(nation)}
    )
    traits = [trait for trait in entry.type.traits if trait in TRAITS]
    yield {
        **cell("choices", "traits", w.options_for(words, "workshop.trait", TRAITS)),
        "value": traits,
    }
    if row := _row_of(draft.data, ("units",), {"nation": nation, "type": type}):
        built_in = unit_list.changed_by([], units.nations).entry(nation, type)
        label = words("workshop.ak.restore" if built_in else "workshop.remove")
        yield w.button(label, w.edit("set", row), "undo" if built_in else "bin")


def _chart(draft: ParsedDraft, table: str) -> Iterator[w.Widget]:
    words, rows = draft.words, get_at(draft.data, ("charts", table)) or _built_in(table)
    headings = {column for row in rows for column in row if column != "roll"}
    columns = sorted(headings, key=lambda column: (len(column.removesuffix("+")), column))
    results = {result: result for result in RESULTS}

    def result(n: int, column: str) -> w.Field:
        label = words("workshop.ak.result", roll=rows[n].get("roll", ""), strength=column)
        sends = w.edit("result", (table, n, column))
        return w.field("choice", label, sends, rows[n].get(column, "-"), options=results)

    strength = words("workshop.fire.full")
    heads = [
        w.field("number", strength, w.edit("column", (table, c)), written(c.removesuffix("+")))
        for c in columns
    ]
    body: list[list[w.Field | str]] = [
        [str(row.get("roll", "")), *(result(n, column) for column in columns)]
        for n, row in enumerate(rows)
    ]
    yield w.note(words("workshop.ak.about-charts"))
    yield w.grid([["", *heads], *body])
    yield w.field("number", words("workshop.ak.new-column"), w.edit("column", (table, "")), None)


def _named_cell(
    draft: ParsedDraft, kind: w.FieldKind, label: str, table: str, row: JsonObject, column: str
) -> w.Field:
    key = TABLES[table][0]
    own = _row_of(draft.data, ("charts", table), {key: row[key]})
    value = get_at(draft.data, (*own, column), row[column]) if own else row[column]
    return w.field(
        kind, label, w.edit("named", (table, row[key], column)), value, default=row[column]
    )


def _costs(draft: ParsedDraft, table: str) -> Iterator[w.Widget]:
    heads = w.options_for(draft.words, "workshop.mobility", MOBILITIES)
    rows: list[list[w.Field | str]] = [["", *heads.values()]]
    for row in _built_in(table):
        label = draft.words(f"workshop.cost.{row['terrain']}")
        cells = (_named_cell(draft, "text", f"{label}: {heads[m]}", table, row, m) for m in heads)
        rows.append([label, *cells])
    yield w.grid(rows)


def _modifiers(draft: ParsedDraft, table: str) -> Iterator[w.Widget]:
    for start in _MODIFIER_GROUPS:
        yield w.heading(draft.words(f"workshop.modifiers.{start}"))
        for row in _built_in(table):
            if (end := row["modifier"].removeprefix(f"{start}-")) != row["modifier"]:
                label = draft.words(f"workshop.modifier.{end}")
                yield _named_cell(draft, "number", label, table, row, "value")
