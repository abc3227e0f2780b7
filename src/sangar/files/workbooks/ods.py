"""OpenDocument workbooks. Read here, since python-calamine does not report their merged cells."""

import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sangar.files.workbooks.grid import UNSAVED, Archive, Budget, Grid, Merge

_OFFICE, _TABLE, _TEXT, _STYLE, _CONFIG = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "config")
)
_VALUES = ("value", "boolean-value", "date-value")
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def read(archive: Archive, budget: Budget) -> list[Grid]:
    with zipfile.ZipFile(archive) as parts:
        content = ElementTree.fromstring(parts.read("content.xml"))
        opened = None
        if "settings.xml" in parts.namelist():
            settings = ElementTree.fromstring(parts.read("settings.xml"))
            opened = settings.findtext(f".//*[@{_CONFIG}name='ActiveTable']")
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iterfind(f"*/{_STYLE}style")
        if style.find(f"*[@{_TABLE}display='false']") is not None
    }
    grids = []
    for table in content.findall(f"*/{_OFFICE}spreadsheet/{_TABLE}table"):
        title = table.get(f"{_TABLE}name", "")
        grids.append(Grid(title, table.get(f"{_TABLE}style-name", "") in hidden, title == opened))
        if not grids[-1].is_hidden:
            _fill(grids[-1], table, budget)
    if not grids:
        raise ValueError("not a spreadsheet")
    return grids


def _fill(grid: Grid, table: Element, budget: Budget) -> None:
    """Read a table's cells, without expanding the empty repeated rows that end a sheet."""
    top = 0
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[object] = []
        left = 0
        for cell in row:
            width = _number(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)):
                budget.spend(cells=left + width - len(cells))
                cells += [None] * (left - len(cells)) + [value] * width
                down, across = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
                if down * across > 1:
                    grid.merges.append(Merge(top, left, top + down - 1, left + across - 1))
            left += width
        height = _number(row, "rows-repeated")
        if cells:
            budget.spend(cells=top - len(grid.rows))
            grid.rows += [[]] * (top - len(grid.rows)) + [budget.row(cells, height)] * height
        top += height


def _number(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _value(cell: Element) -> str:
    paragraphs = cell.findall(f"{_TEXT}p")
    stated = next(filter(None, (cell.get(f"{_OFFICE}{name}") for name in _VALUES)), None)
    text = " ".join(map(_text, paragraphs))
    if text.startswith(("#", "Err:")):  # an error's stated value is 0
        return text
    if stated is None and not paragraphs and cell.get(f"{_TABLE}formula"):
        return cell.get(f"{_OFFICE}string-value", UNSAVED)
    return stated or text or cell.get(f"{_OFFICE}string-value", "")


def _text(element: Element) -> str:
    inner = (_text(child) + (child.tail or "") for child in element)
    return " " if element.tag in _SPACES else (element.text or "") + "".join(inner)
