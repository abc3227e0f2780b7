"""Tables in CSV and xlsx files: finding one as people save it, and writing one that Excel opens."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Fault, InvalidFile, Message
from sangar.files.faults import raise_any
from sangar.files.sheets import FORMULA, Line, Sheet, read_sheets
from sangar.files.spelling import LONGEST_QUOTE, nearest, one_line, plain, quoted
from sangar.wording import Wording

Kind: TypeAlias = Literal["csv", "xlsx"]
Cells: TypeAlias = Sequence[Sequence[str | int]]
Labels: TypeAlias = Mapping[str, str | Message]
Required: TypeAlias = Callable[[Sequence[str], Sequence[Line]], Sequence[str]]
"""The columns that a row must have to be the header, given its own and the lines under it."""

HEADER_WITHIN = 50
"""How many rows with anything in them may be searched for the header."""
MOST_COLUMNS = 200

YES = ("yes", "sí", "y", "s", "x", "true", "verdadero", "1", "✓", "✔")
NO = ("no", "n", "false", "falso", "0", "-", "–", "—", "")
_ANSWERS = {plain(word) or word: word in YES for word in YES + NO}
# Never three decimals, since 1.000 may be a thousand.
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?(?:[eE]\+?0+)?")


class Row(NamedTuple):
    """`cells` has every column of the header: by its id if it is known, else by its heading."""

    place: Message
    cells: Mapping[str, str]
    unheaded: Sequence[str]
    """What stands in columns with no heading."""


def read_table(
    name: str,
    content: bytes,
    columns: Mapping[str, Iterable[str]],
    required: Sequence[str] | Required,
    labels: Labels | None = None,
) -> list[Row]:
    """The rows under the first header that has the `required` columns, without the blank ones.

    `columns` gives each known column's id, and the other headings that it goes by. A missing
    column is reported by its id, or by its label if it has one.
    """
    ids = {gist(heading): id for id, headings in columns.items() for heading in (id, *headings)}
    needed: Required = required if callable(required) else lambda header, below: required
    closest: tuple[int, str | Message, Sequence[str]] = (0, "", needed([], []))
    empty = True
    for sheet in read_sheets(name, content):
        empty = empty and not sheet.lines and not sheet.open_quote
        for n, line in enumerate(sheet.lines[:HEADER_WITHIN]):
            header = [ids.get(gist(cell), cell) for cell in line.cells[:MOST_COLUMNS]]
            below = sheet.lines[n + 1 :]
            missing = [id for id in needed(header, below) if id not in header]
            if not missing:
                raise_any(name, _faults(sheet, n, header, ids, labels or {}))
                return [_row(sheet, header, row) for row in below if row.cells != line.cells]
            if (found := len(columns.keys() & header)) > closest[0]:
                closest = (found, sheet.place(line.number), missing)
    if empty:
        raise InvalidFile.because(name, "file.empty")
    found, place, absent = closest
    code = "file.missing-columns" if found else "file.no-header"
    wanted = [(labels or {}).get(id, id) for id in absent]
    raise InvalidFile.because(name, code, place, columns=wanted, count=len(wanted))


def gist(heading: str) -> str:
    """Without a remark in brackets, as in "Leader (yes/no)"."""
    return plain(heading[:LONGEST_QUOTE].partition("(")[0]) or heading


def _faults(
    sheet: Sheet, top: int, header: list[str], ids: Mapping[str, str], labels: Labels
) -> Iterator[Fault]:
    """Whatever would make a cell go unread without anyone noticing."""
    number, headings = sheet.lines[top]
    place = sheet.place(number)
    if any(headings[MOST_COLUMNS:]):
        yield Fault(place, Message("file.too-many-columns", {"most": MOST_COLUMNS}))
    for column, times in Counter(header).items():
        if column in ids.values():
            if times > 1:
                yield Fault(
                    place, Message("file.repeated-column", {"column": labels.get(column, column)})
                )
        elif meant := _misspelt(column, [word for word, id in ids.items() if id not in header]):
            yield Fault(place, Message("file.misspelt-column", {"word": column, "meant": meant}))
    if sheet.open_quote:
        yield Fault(sheet.place(sheet.open_quote), Message("file.open-quote"))
    for number, cells in sheet.lines[top + 1 :]:
        if sheet.is_csv and (surplus := next(filter(None, cells[len(headings) :]), "")):
            yield Fault(sheet.place(number), Message("file.surplus", {"word": quoted(surplus)}))


def _misspelt(heading: str, absent: Iterable[str]) -> str | None:
    alike = (word for word in absent if len(word) > 3 and abs(len(word) - len(heading)) <= 1)
    return nearest(heading, alike, likeness=0.8)


def _row(sheet: Sheet, header: list[str], line: Line) -> Row:
    cells = line.cells + [""] * (len(header) - len(line.cells))
    named = {column: cell for column, cell in zip(header, cells, strict=False) if column}
    unheaded = [cell for n, cell in enumerate(cells) if cell and not any(header[n : n + 1])]
    return Row(sheet.place(line.number), named, unheaded)


def whole_number(cell: str) -> int | None:
    """2, 2.0 or 2,00; None for anything else."""
    found = _WHOLE.fullmatch(cell.replace("−", "-"))
    return int(found[1]) if found else None


def yes_or_no(cell: str) -> bool | None:
    """None for a cell that says neither. An empty one says no."""
    if (number := whole_number(cell)) is not None:
        return _ANSWERS.get(str(number))
    return _ANSWERS.get(plain(cell) or cell.rstrip("\N{VARIATION SELECTOR-16}"))


def write_table(title: str, rows: Cells, words: Wording, kind: Kind) -> bytes:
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
