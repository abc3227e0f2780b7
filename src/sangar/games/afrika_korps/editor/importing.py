"""Bringing a spreadsheet of unit values or charts into a draft."""

from base64 import b64decode
from collections.abc import Sequence

from sangar.core import JsonObject
from sangar.files.sheets import Sheet, read_sheets
from sangar.files.spelling import folded, quoted
from sangar.games.afrika_korps.files import chart_files, chart_sources, unit_list
from sangar.interfaces.editor import Edit
from sangar.interfaces.editor.keys import got, put


def import_table(data: JsonObject, edit: Edit) -> None:
    """As the table whose page is open. A workbook also brings the other charts that it names."""
    table, name = str(edit.keys[0]), quoted(edit.value["name"])
    sheets = read_sheets(name, b64decode(edit.value["content"]))
    if table == "units":
        _import_units(data, name, sheets)
        return
    sources = chart_sources.in_sheets(name, sheets, table)
    usual = chart_files.write_inline(chart_files.built_in())
    read = chart_files.write_inline(chart_files.read_found(sources, chart_files.built_in()))
    for source in sources:
        rows = read[source.table]
        if source.table in ("terrain", "modifiers"):
            rows = [row for row in rows if row not in usual[source.table]]
        put(data, ("charts", source.table), rows or None)


def _import_units(data: JsonObject, name: str, sheets: Sequence[Sheet]) -> None:
    def key(row: JsonObject) -> tuple[str, str]:
        return folded(str(row.get("nation"))), folded(str(row.get("type")))

    rows = unit_list.read_unit_sheets(name, sheets)[0].inline()
    replaced = set(map(key, rows))
    kept = [row for row in got(data, ("units",), []) if key(row) not in replaced]
    put(data, ("units",), kept + rows or None)
