"""Excel workbooks. openpyxl streams the values; merges and formulas are read from the XML."""

import warnings
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from sangar.files.workbooks.grid import UNSAVED, Archive, Budget, Grid, Merge


def read(archive: Archive, budget: Budget) -> list[Grid]:
    import openpyxl  # slow to import, and most commands never need it

    grids = {}
    with warnings.catch_warnings(action="ignore"):  # about features that it would not save
        book = openpyxl.load_workbook(archive, read_only=True, data_only=True)
        for sheet in book.worksheets:
            grid = Grid(sheet.title, sheet.sheet_state != "visible", sheet is book.active)
            grids[grid.title] = grid
            if not grid.is_hidden:
                sheet.reset_dimensions()  # some programs misstate them
                grid.rows = [*map(budget.row, sheet.iter_rows(values_only=True))]
    with zipfile.ZipFile(archive.again()) as parts:
        _annotate(parts, grids)
    return list(grids.values())


def _annotate(parts: zipfile.ZipFile, grids: dict[str, Grid]) -> None:
    from openpyxl.packaging.relationship import get_dependents
    from openpyxl.utils import range_boundaries

    links = get_dependents(parts, "_rels/.rels")
    path = next(link.target for link in links if link.Type.endswith("/officeDocument"))
    book = ElementTree.fromstring(parts.read(path))
    folder, slash, name = path.rpartition("/")
    own_links = f"{folder}{slash}_rels/{name}.rels"
    paths = {link.id: link.target for link in get_dependents(parts, own_links)}
    # A program that cannot calculate may save 0 for each formula, and ask Excel to do it.
    uncalculated = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        grid = grids.get(entry.get("name", ""))
        if grid is None or grid.is_hidden:
            continue
        link = next(value for key, value in entry.items() if key.endswith("}id"))
        sheet = ElementTree.fromstring(parts.read(paths[link]))
        for merged in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
            left, top, right, bottom = (n or 1 for n in range_boundaries(merged.attrib["ref"]))
            grid.merges.append(Merge(top - 1, left - 1, bottom - 1, right - 1))
        for row, column, cell in _formulas(sheet):
            value = cell.findtext("{*}v")
            is_empty_text = value == "" and cell.get("t") == "str"
            if not (value or is_empty_text) or (uncalculated and value == "0"):
                grid.rows[row - 1][column - 1] = UNSAVED


def _formulas(sheet: Element) -> Iterator[tuple[int, int, Element]]:
    """The formula cells, each with its row and column, which the file may leave implicit."""
    from openpyxl.utils import coordinate_to_tuple

    row = 0
    for cells in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells:
            column = coordinate_to_tuple(at)[1] if (at := cell.get("r")) else column + 1
            if cell.find("{*}f") is not None:
                yield row, column, cell
