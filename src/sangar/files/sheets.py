"""The cells of a CSV file or an xlsx workbook, as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sangar.core import InvalidFile, Message
from sangar.files.content import MEGABYTE, check_size, decode
from sangar.files.spelling import one_line, quoted
from sangar.files.workbook import MOST_ROWS, too_much, visible_sheets

LARGEST_SPREADSHEET = 2 * MEGABYTE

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
        return _workbook(name, content)
    text = decode(content)
    if "\0" in text:
        raise InvalidFile.because(name, "file.not-spreadsheet")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_much(name)
    stated = _SEPARATOR_LINE.match(text)
    return (_cut(name, text, separator) for separator in (stated[1] if stated else "") + ",;\t|")


def _cut(name: str, text: str, separator: str) -> Sheet:
    # A quote that is never closed swallows the end mark too, which gives it away.
    source = chain(io.StringIO(text, newline=""), [_END])
    try:
        *rows, last = csv.reader(source, delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise too_much(name) from error
    lines = _lines(name, (row and [*map(_unguarded, row)] for row in rows))
    return Sheet("", lines, True, None if last == [_END] else len(rows) + 1)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _workbook(name: str, content: bytes) -> Iterator[Sheet]:
    shown = visible_sheets(name, content)
    for title, rows in shown:
        yield Sheet(quoted(title) if len(shown) > 1 else "", _lines(name, rows))


def _lines(name: str, rows: Iterable[Iterable[object]]) -> list[Line]:
    lines = []
    for number, row in enumerate(rows, 1):
        if row and any(cells := [*map(_text, row)]):
            lines.append(Line(number, cells))
            if len(lines) > MOST_ROWS:
                raise too_much(name)
    return lines


def _text(value: object) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return one_line(str(value))
