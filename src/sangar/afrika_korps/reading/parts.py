"""Checking a map, a unit list or charts on their own, without a scenario."""

import os
from collections.abc import Iterator
from pathlib import Path

from sangar.afrika_korps.reading import chart_files
from sangar.afrika_korps.reading.chart_files import TABLES
from sangar.afrika_korps.reading.map_file import read_map
from sangar.afrika_korps.reading.unit_list import COLUMNS, read_unit_file
from sangar.afrika_korps.reading.vocabulary import meant
from sangar.core import JsonObject
from sangar.files.content import kind_of, read_bytes
from sangar.files.document import read_toml
from sangar.files.sheets import LARGEST_SPREADSHEET, read_sheets
from sangar.files.spreadsheet import HEADER_WITHIN, MOST_COLUMNS, gist

_HEADINGS = (*COLUMNS, *(columns[0] for columns in TABLES.values()))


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
    table = chart_files.table_named(path)
    for words, below in _likely_headers(path):
        if any(meant("foreign", ["leader"], word) for word in words):
            return None
        headings = {meant("column", _HEADINGS, word) for word in words}
        if {"nation", "type"} <= headings or len(headings.intersection(COLUMNS)) > 3:
            return {"kind": "unit-list", "units": read_unit_file(path)[1]}
        if tables := [name for name, columns in TABLES.items() if columns[0] in headings]:
            # Under another name, only the number of rolls tells the assault chart.
            table = table if table in tables else tables[-1] if below <= 6 else tables[0]
            break
    if table is None:
        return None
    chart_files.read_chart_file(path, table, chart_files.built_in())
    return {"kind": "charts"}


def _likely_headers(path: Path) -> Iterator[tuple[list[str], int]]:
    """The words of each, and how many rows are below it."""
    for sheet in read_sheets(str(path), read_bytes(path, LARGEST_SPREADSHEET)):
        for n, line in enumerate(sheet.lines[:HEADER_WITHIN], 1):
            yield [gist(cell) for cell in line.cells[:MOST_COLUMNS]], len(sheet.lines) - n
