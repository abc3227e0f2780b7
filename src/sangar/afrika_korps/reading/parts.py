"""Checking a map, a unit list or charts on their own, without a scenario."""

import os
from pathlib import Path

from sangar.afrika_korps.reading import chart_files
from sangar.afrika_korps.reading.map_file import read_map
from sangar.afrika_korps.reading.unit_list import read_unit_file
from sangar.afrika_korps.reading.vocabulary import meant
from sangar.core import JsonObject
from sangar.files.content import kind_of, read_bytes
from sangar.files.document import read_toml
from sangar.files.sheets import LARGEST_SPREADSHEET, read_sheets
from sangar.files.spreadsheet import HEADER_WITHIN, MOST_COLUMNS, gist

_TELLING = ("nation", "type", *(columns[0] for columns in chart_files.TABLES.values()))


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
    for sheet in read_sheets(str(path), read_bytes(path, LARGEST_SPREADSHEET)):
        for n, line in enumerate(sheet.lines[:HEADER_WITHIN]):
            words = [gist(cell) for cell in line.cells[:MOST_COLUMNS]]
            if any(meant("foreign", ["leader"], word) for word in words):
                return None
            headings = [meant("column", _TELLING, word) for word in words]
            if "nation" in headings and "type" in headings:
                return {"kind": "unit-list", "units": read_unit_file(path)[1]}
            tables = [
                table for table, columns in chart_files.TABLES.items() if columns[0] in headings
            ]
            if tables:
                # Under another name, only the number of rolls tells the assault chart.
                guess = tables[-1] if len(sheet.lines) - n - 1 <= 6 else tables[0]
                named = chart_files.table_named(path)
                table = named if named in tables else guess
                chart_files.read_chart_file(path, table, chart_files.built_in())
                return {"kind": "charts"}
    return None
