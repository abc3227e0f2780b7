"""`sangar check` of a map, a list of nations or units, or charts, apart from any scenario."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sangar.core import InvalidFile
from sangar.files.document import read_toml
from sangar.files.faults import Faults
from sangar.files.reading import kind_of, path_in
from sangar.files.spreadsheets import Sheet
from sangar.files.tables import best_header
from sangar.files.tables.header import HEADER_WITHIN, MOST_COLUMNS
from sangar.files.tables.rows import cells_of
from sangar.files.tables.vocabulary import has_word
from sangar.games.afrika_korps.files import chart_files, nations
from sangar.games.afrika_korps.files.chart_files import table_by_header, table_named
from sangar.games.afrika_korps.files.maps import read_map
from sangar.games.afrika_korps.files.nation_sheets import read_nation_sheets
from sangar.games.afrika_korps.files.scenario import read_schema, with_nations
from sangar.games.afrika_korps.files.spreadsheets import TABLES, holds_nations, layout_of, sheets_of
from sangar.games.afrika_korps.files.unit_list import read_unit_sheets
from sangar.games.afrika_korps.rules.nations import Nations
from sangar.interfaces.definition import FileDescription

_MOST_NEIGHBOURS = 50


def check_part(path: Path) -> FileDescription | None:
    """Validate and describe a map, nations, a unit list or charts. None for any other file."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        chart_files.read_folder(path)
        return {"kind": "charts"}
    kind = kind_of(path)
    if kind == "toml":
        document = read_toml(path)
        if "game" in document.data or not document.data.keys() & {"columns", "rows"}:
            return None
        map = read_map(document)
        return {"kind": "map", "columns": map.columns, "rows": map.rows}
    return _check_table(path) if kind == "spreadsheet" else None


def _check_table(path: Path) -> FileDescription | None:
    """Validate a spreadsheet, identified by its headings or else by its name."""
    name, sheets = str(path), sheets_of(path)
    found: FileDescription | None = None
    if sources := _charts(name, sheets):
        chart_files.read_found(sources, chart_files.built_in())
        found = {"kind": "charts"}
    known = None
    if any(map(holds_nations, sheets)):
        known = nations.changed_by(read_nation_sheets(name, sheets), Faults(name))
        found, sheets = (
            {"kind": "nations"},
            [s for s in sheets if not (s.is_csv or holds_nations(s))],
        )
    if _is_unit_list(sheets):
        known = known or _nations_of_its_scenario(path)
        found = {"kind": "unit-list", "units": read_unit_sheets(name, sheets, known)[1]}
    return found


def _nations_of_its_scenario(path: Path) -> Nations:
    """Of a scenario that names this unit list, from its folder or the one above, or the usual."""
    path = path.resolve()
    for folder in (path.parent, path.parent.parent):
        for other in sorted(folder.glob("*.toml"))[:_MOST_NEIGHBOURS]:
            with suppress(InvalidFile):
                document = read_toml(other)
                units = document.data.get("units") if document.data.get("nations") else None
                if isinstance(units, str) and path_in(folder, units).resolve() == path:
                    return with_nations(read_schema(document), document, Faults(str(other)))[1]
    return nations.built_in()


def _charts(name: str, sheets: Sequence[Sheet]) -> list[chart_files.ChartSource]:
    named, shaped = table_named(Path(name).stem), table_by_header(sheets)
    if not (shaped and _has_records(sheets, shaped)) and (
        not (named or shaped) or _is_unit_list(sheets) or _has_army_words(sheets)
    ):
        return []
    if shaped and named and TABLES[shaped] != TABLES[named]:
        named = None
    return chart_files.charts_in_sheets(name, sheets, named, by_shape=True)


def _has_records(sheets: Sequence[Sheet], table: str) -> bool:
    """Whether the header has a record under it, which a title such as "Roll, 4" has not."""
    layout = layout_of(table)
    header = best_header(sheets, layout)
    return header is not None and any(
        layout.is_record(cells_of(line, header)) for line in header.below
    )


def _is_unit_list(sheets: Sequence[Sheet]) -> bool:
    """Whether the sheets hold a unit list, and not an army list with a nation and a type."""
    layout = layout_of("units")
    header = best_header(sheets, layout)
    if header is None or any(has_word(text, "ak.sheet.words.leader") for text in header.headings):
        return False
    has_values = any(id in layout.numeric for id in header.ids)
    if header.missing:
        return has_values and header.known > 1
    return has_values or not _has_army_words(sheets)


def _has_army_words(sheets: Sequence[Sheet]) -> bool:
    lines = (line for sheet in sheets for line in sheet.lines[:HEADER_WITHIN])
    cells = {cell for line in lines for cell in line.cells[:MOST_COLUMNS]}
    return any(has_word(cell, "ak.sheet.words.leader", "ak.sheet.words.army") for cell in cells)
