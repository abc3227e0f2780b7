"""Checking a map, a unit list or charts on their own, without a scenario."""

import os
from collections.abc import Sequence
from pathlib import Path

from sangar.core import JsonObject
from sangar.files.content import kind_of
from sangar.files.document import read_toml
from sangar.files.sheets import Sheet
from sangar.files.tables import best_header
from sangar.files.tables.header import HEADER_WITHIN, MOST_COLUMNS
from sangar.files.tables.rows import cells_of
from sangar.files.tables.vocabulary import has_word
from sangar.games.afrika_korps.files import chart_files, chart_sources
from sangar.games.afrika_korps.files.chart_sources import table_named, table_shaped
from sangar.games.afrika_korps.files.layouts import TABLES, layout_of
from sangar.games.afrika_korps.files.map_file import read_map
from sangar.games.afrika_korps.files.tables import sheets_of
from sangar.games.afrika_korps.files.unit_list import read_unit_sheets


def check_part(path: Path) -> JsonObject | None:
    """What the file or folder is, if it is sound; None when it is none of these."""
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


def _check_table(path: Path) -> JsonObject | None:
    """Its headings tell what it is. Where they are damaged, its name may."""
    name, sheets = str(path), sheets_of(path)
    found: JsonObject | None = None
    if sources := _charts(name, sheets):
        chart_files.read_found(sources, chart_files.built_in())
        found = {"kind": "charts"}
    if _is_unit_list(sheets):
        found = {"kind": "unit-list", "units": read_unit_sheets(name, sheets)[1]}
    return found


def _charts(name: str, sheets: Sequence[Sheet]) -> list[chart_sources.Source]:
    named, shaped = table_named(Path(name).stem), table_shaped(sheets)
    if not (shaped and _has_records(sheets, shaped)) and (
        not (named or shaped) or _is_unit_list(sheets) or _has_army_words(sheets)
    ):
        return []
    if shaped and named and TABLES[shaped] != TABLES[named]:
        named = None
    return chart_sources.in_sheets(name, sheets, named, by_shape=True)


def _has_records(sheets: Sequence[Sheet], table: str) -> bool:
    """Whether the header has a row of its own under it, as a title such as "Roll, 4" has not."""
    layout = layout_of(table)
    header = best_header(sheets, layout)
    return header is not None and any(
        layout.is_record(cells_of(line, header)) for line in header.below
    )


def _is_unit_list(sheets: Sequence[Sheet]) -> bool:
    """An army list may have a nation and a type too, but it has leaders and no values."""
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
