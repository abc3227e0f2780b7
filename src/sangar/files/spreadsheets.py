"""Reading the cells of a CSV file or a workbook as text, and writing a table for Excel."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain, product
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import InvalidFile, Message
from sangar.files.reading import MEGABYTE, check_size, decode
from sangar.files.user_text import one_line, quoted
from sangar.files.workbooks import XLS, ZIP, read_workbook
from sangar.files.workbooks.grid import MOST_ROWS, UNSAVED, Budget, Grid, Merge, too_large
from sangar.i18n import Wording

LARGEST_SPREADSHEET = 2 * MEGABYTE

FORMULA = re.compile("'*[=+@-]")
"""CSV text that a spreadsheet would run as a formula. It is written after an apostrophe."""

_MOST_LINES = 100_000  # of CSV, blank or not
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_END = "\ud800"  # decoded text never holds it


class Line(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it.

    Each of several merged cells holds their value. The two sets say which columns got it so.
    """

    number: int
    cells: list[str]
    from_above: frozenset[int] = frozenset()
    from_left: frozenset[int] = frozenset()

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def own(self) -> dict[int, str]:
        """The cells by column, without those copied from a merged cell."""
        copies = self.from_above | self.from_left
        return {n: cell for n, cell in enumerate(self.cells) if cell and n not in copies}


class Sheet(NamedTuple):
    """One sheet's rows. `open_quote` is the row of a CSV quote that is never closed."""

    title: str
    lines: list[Line]
    is_csv: bool = False
    open_quote: int | None = None
    is_hidden: bool = False
    is_alone: bool = True
    is_open: bool = False

    def place(self, row: int) -> Message:
        code = "file.row" if self.is_alone else "file.sheet-row"
        return Message(code, {"sheet": self.title, "row": row})


def read_sheets(name: str, content: bytes) -> list[Sheet]:
    """A workbook's sheets, the open one first; or for CSV, one sheet per possible separator."""
    check_size(name, content, LARGEST_SPREADSHEET)
    if content.startswith((ZIP, XLS)):
        grids, budget = read_workbook(name, content), Budget(name)
        alone = sum(not grid.is_hidden for grid in grids) == 1
        return [_sheet(grid, budget)._replace(is_alone=alone) for grid in grids]
    text = decode(content)
    if "\0" in text:
        raise InvalidFile.because(name, "file.not-spreadsheet")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_large(name)
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    separators = dict.fromkeys((stated[1] if stated else "") + ",;\t|")
    return [
        _parse_csv(name, text, mark)
        for mark in [mark for mark in separators if mark in text] or ","
    ]


def _parse_csv(name: str, text: str, separator: str) -> Sheet:
    # An unclosed quote is detected by the end mark becoming part of its cell.
    source = chain(io.StringIO(text, newline=""), [_END])
    try:
        *rows, last = csv.reader(source, delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise too_large(name) from error
    lines = _lines(name, (row and [*map(_unescaped, row)] for row in rows))
    return Sheet("", lines, True, None if last == [_END] else len(rows) + 1)


def _unescaped(cell: str) -> str:
    return one_line(cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell)


def _sheet(grid: Grid, budget: Budget) -> Sheet:
    rows = ([*map(_text, row)] for row in ([] if grid.is_hidden else grid.rows))
    lines = _merged(_lines(budget.name, rows), grid.merges, budget)
    return Sheet(quoted(grid.title), lines, is_hidden=grid.is_hidden, is_open=grid.is_open)


def _lines(name: str, rows: Iterable[list[str]]) -> list[Line]:
    lines = []
    for number, cells in enumerate(rows, 1):
        if any(cells):
            lines.append(Line(number, cells))
            if len(lines) > MOST_ROWS:
                raise too_large(name)
    return lines


def _merged(lines: Sequence[Line], merges: Iterable[Merge], budget: Budget) -> list[Line]:
    by_row = {line.number - 1: line for line in lines}
    from_above, from_left = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
    for top, left, bottom, right in merges:
        if top not in by_row or not (value := by_row[top].cell(left)):
            continue
        for row, column in product(range(top, bottom + 1), range(left, right + 1)):
            if row in by_row:
                cells = by_row[row].cells
                budget.spend(max(0, column + 1 - len(cells)), len(value))
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
                from_above[row].update([column] * (row > top))
                from_left[row].update([column] * (column > left))
    lines = [
        Line(line.number, line.cells, frozenset(from_above[row]), frozenset(from_left[row]))
        for row, line in by_row.items()
    ]
    return [line for line in lines if line.own()]


def _text(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, datetime):
        value = value.date()
    return UNSAVED if value == UNSAVED else one_line(str(value))


SheetFormat: TypeAlias = Literal["csv", "xlsx"]
Cells: TypeAlias = Sequence[Sequence[str | int]]


def write_table(title: str, rows: Cells, words: Wording, kind: SheetFormat) -> bytes:
    """A file whose first row is the header. Text stays text, whatever it starts with."""
    rows = [[one_line(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return _csv(rows, words) if kind == "csv" else _xlsx(title, rows)


def _csv(rows: Cells, words: Wording) -> bytes:
    # Excel needs the BOM to see UTF-8, and ignores it after a `sep=` line. So the separator is
    # the one that Excel expects in the reader's language.
    text = io.StringIO()
    csv.writer(text, delimiter=words("file.separator")).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _xlsx(title: str, rows: Cells) -> bytes:
    from openpyxl import Workbook  # slow to import, and most commands never need it
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].coordinate.rstrip("1")].width = widest + 3
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
