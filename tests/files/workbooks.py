"""Workbooks and archives for the tests to read."""

import io
import zipfile
from xml.sax.saxutils import escape

import xlwt
from openpyxl import Workbook
from openpyxl.utils import range_boundaries


def workbook(hidden=(), opened=0, merged=(), **sheets):
    """`merged` has ranges of the first sheet, such as "B2:B3"."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.active = opened
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def old_workbook(hidden=(), merged=(), **sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title, cell_overwrite_ok=True)
        sheet.visibility = int(title in hidden)
        for top, row in enumerate(rows):
            for left, cell in enumerate(row):
                sheet.write(top, left, cell)
    for left, top, right, bottom in map(range_boundaries, merged):
        book.get_sheet(0).merge(top - 1, bottom - 1, left - 1, right - 1)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def open_document(hidden=(), merged=(), **sheets):
    """Each row and sheet ends in a run of empty ones, as LibreOffice writes them."""
    spans = {
        (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
        f' table:number-columns-spanned="{right - left + 1}"'
        for left, top, right, bottom in map(range_boundaries, merged)
    }

    def cell(value, span):
        if isinstance(value, str) and value.startswith("="):
            return f'<table:table-cell table:formula="of:{escape(value)}"/>'
        number = f' office:value="{value}"' if type(value) in (int, float) else ""
        text = "" if value is None else f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell{number}{span}>{text}</table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    body = ""
    for title, rows in sheets.items():
        style = "hidden" if title in hidden else "shown"
        body += f'<table:table table:name="{title}" table:style-name="{style}">'
        for top, row in enumerate(rows, 1):
            cells = (cell(value, spans.get((top, n), "")) for n, value in enumerate(row, 1))
            body += f"<table:table-row>{''.join(cells)}{rest}"
        body += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
        spans = {}
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    content = (
        f"<office:document-content {names}><office:automatic-styles>"
        '<style:style style:name="hidden"><style:table-properties table:display="false"/>'
        "</style:style></office:automatic-styles>"
        f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    return archive({"content.xml": content})


FORMATS = {"xlsx": workbook, "xls": old_workbook, "ods": open_document}


def archive(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, part in parts.items():
            packed.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)  # with no date
    return content.getvalue()


def with_sheet_edited(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return archive(parts | {sheet: parts[sheet].replace(old, new)})
