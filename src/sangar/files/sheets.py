"""The cells of a CSV file or an xlsx workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sangar.core import InvalidFile, Message
from sangar.files.content import MEGABYTE, check_size, decode
from sangar.files.spelling import one_line, quoted

LARGEST_SPREADSHEET = 2 * MEGABYTE
LARGEST_UNPACKED = 5 * MEGABYTE
MOST_ROWS = 5000
MOST_CELLS = 2_000_000
"""Empty ones count, and so does a row with none."""

FORMULA = re.compile("'*[=+@-]")
"""CSV text that a spreadsheet would run. It is written behind one more apostrophe."""

_MOST_LINES = 100_000  # of CSV, blank or not
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_END = "\ud800"  # decoded text never holds it


class Line(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """`title` is empty where there is no other sheet. `open_quote` is where CSV text went wrong."""

    title: str
    lines: list[Line]
    is_csv: bool = False
    open_quote: int | None = None

    def place(self, row: int) -> Message:
        code = "file.sheet-row" if self.title else "file.row"
        return Message(code, {"sheet": self.title, "row": row})


def read_sheets(name: str, content: bytes) -> Iterator[Sheet]:
    """A workbook's visible sheets, the open one first; or CSV text cut at each likely separator."""
    check_size(name, content, LARGEST_SPREADSHEET)
    if content.startswith(_XLS):
        raise InvalidFile.because(name, "file.old-excel")
    if content.startswith(_ZIP):
        return iter(_workbook(name, content))
    text = decode(content)
    if "\0" in text:
        raise InvalidFile.because(name, "file.not-spreadsheet")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS)
    stated = _SEPARATOR_LINE.match(text)
    return (_cut(name, text, separator) for separator in (stated[1] if stated else "") + ",;\t|")


def _cut(name: str, text: str, separator: str) -> Sheet:
    # A quote that is never closed swallows the end mark too, which gives it away.
    source = chain(io.StringIO(text, newline=""), [_END])
    try:
        *rows, last = csv.reader(source, delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS) from error
    lines = _lines(name, (row and [*map(_unguarded, row)] for row in rows))
    return Sheet("", lines, True, None if last == [_END] else len(rows) + 1)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _workbook(name: str, content: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, and most commands never need it

    try:
        with warnings.catch_warnings(action="ignore"):  # about features that it would not save
            book = openpyxl.load_workbook(_unpacked(name, content), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            cells_left, sheets = MOST_CELLS, []
            for sheet in shown:
                sheet.reset_dimensions()  # some programs misstate them
                rows = []
                for row in sheet.iter_rows(values_only=True):
                    if (cells_left := cells_left - (len(row) or 1)) < 0:
                        raise InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS)
                    rows.append(row)
                title = quoted(sheet.title) if len(shown) > 1 else ""
                sheets.append(Sheet(title, _lines(name, rows)))
            return sheets
    except InvalidFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InvalidFile.because(name, "file.not-spreadsheet") from error


def _unpacked(name: str, content: bytes) -> io.BytesIO:
    """The archive without compression, so that no part can be larger than it claims."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(unpacked, "w") as copy:
        if "content.xml" in archive.namelist():
            raise InvalidFile.because(name, "file.open-document")
        parts = {part.filename: part for part in archive.infolist()}.values()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            megabytes = LARGEST_UNPACKED / MEGABYTE
            raise InvalidFile.because(name, "file.unpacks-too-large", megabytes=megabytes)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InvalidFile.because(name, "file.not-spreadsheet")
            with archive.open(part) as packed:
                copy.writestr(part.filename, packed.read(part.file_size))
    return unpacked


def _lines(name: str, rows: Iterable[Iterable[object]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, 1):
        if row and any(cells := [*map(_text, row)]):
            lines.append(Line(number, cells))
            if len(lines) > MOST_ROWS:
                raise InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS)
    return lines


def _text(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return one_line(str(value))
