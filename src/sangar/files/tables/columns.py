"""The columns that are not read: each is a remark to pass over, or is refused by name."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from sangar.core import Message
from sangar.files import passed_over
from sangar.files.faults import Faults
from sangar.files.sheets import Line
from sangar.files.spelling import nearest, quoted
from sangar.files.tables.header import MOST_COLUMNS, Header, cells_under
from sangar.files.tables.layout import Layout
from sangar.files.tables.vocabulary import (
    has_only,
    has_word,
    is_quantity,
    whole_number,
    yes_or_no,
)
from sangar.files.workbooks.grid import UNSAVED

Lines: TypeAlias = Sequence[Line]

REMARK = "remark"
"""The id that a layout gives to a column that it knows to be of no account."""
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-/](?:[a-z]{3}\b|\d\d?[-/]\d{2,4}$)", re.IGNORECASE)


def check_columns(header: Header, lines: Lines, layout: Layout, faults: Faults) -> None:
    """`lines` are the table's own rows, without its notes and totals."""
    sheet = header.sheet
    place = sheet.place(header.line.number)
    if any(any(line.cells[MOST_COLUMNS:]) for line in (header.line, *lines)):
        faults.add(place, "file.too-many-columns", most=MOST_COLUMNS)
        return
    for id, times in Counter(header.ids).items():
        if id and id != REMARK and times > 1:
            alike = [quoted(h) for h, i in zip(header.headings, header.ids, strict=True) if i == id]
            column = layout.labels.get(id, id)
            faults.add(place, "file.repeated-column", column=column, headings=alike[:5])
    for n in range(min(MOST_COLUMNS, max(len(line.cells) for line in (header.line, *lines)))):
        heading = header.headings[n] if n < len(header.headings) else ""
        id, cells = header.ids[n] if heading else None, cells_under(n, lines)
        if not heading:
            _check_unheaded(header, n, lines, layout, faults)
        elif id in layout.unsupported and set(cells) - {"-"}:
            faults.add(place, "file.unsupported-column", word=quoted(heading))
        elif id is None and (cause := _doubt(heading, cells, header, layout)):
            faults.report(place, cause)
        elif id in (None, REMARK) and cells:
            passed_over.note(faults.file, place, "file.passed.column", word=quoted(heading))


def _doubt(heading: str, cells: Sequence[str], header: Header, layout: Layout) -> Message | None:
    """Why an unknown column cannot be passed over."""
    if has_word(heading, *layout.notes):
        mixed = layout.headings.is_within(heading) and any(map(layout.words.is_within, cells))
        if not mixed:
            return None
    elif has_word(heading, *layout.remarks) and has_only(
        heading, "file.words.per", *layout.remarks
    ):
        return None
    taken = {*header.ids, layout.column(heading)}
    absent = [word for word, id in layout.headings.spellings.items() if id not in taken]
    alike = (word for word in absent if len(word) > 3 and abs(len(word) - len(heading)) <= 1)
    if meant := nearest(heading, alike, likeness=0.8):
        return Message("file.misspelt-column", {"word": quoted(heading), "meant": meant})
    if not cells:
        return None
    if _DATE.match(heading):
        return Message("file.date-heading", {"word": quoted(heading)})
    if has_word(heading, "file.words.value") or _holds_values(cells, layout):
        meant = nearest(heading, absent, likeness=0.68)
        hint = (
            Message("file.did-you-mean", {"word": meant})
            if meant
            else Message("file.known-columns", {"known": [*layout.labels.values()]})
        )
        return Message("file.unknown-column", {"word": quoted(heading), "hint": hint})
    return None


def _holds_values(cells: Sequence[str], layout: Layout) -> bool:
    return any(
        cell == UNSAVED or is_quantity(cell) or yes_or_no(cell) or layout.words.is_within(cell)
        for cell in dict.fromkeys(cells)
    )


def _check_unheaded(header: Header, n: int, lines: Lines, layout: Layout, faults: Faults) -> None:
    sheet = header.sheet
    filled = [line for line in lines if line.cell(n) and n not in line.from_left]
    numbers = [whole_number(line.cell(n)) for line in filled]
    in_order = numbers in (list(range(len(lines))), list(range(1, len(lines) + 1)))
    for line in filled:
        place, word = sheet.place(line.number), quoted(line.cell(n))
        if sheet.is_csv and n >= len(header.headings):
            faults.add(place, "file.surplus", word=word)
        elif _holds_values([line.cell(n)], layout) and not (n == 0 and in_order):
            faults.add(place, "file.no-heading", word="=" if line.cell(n) == UNSAVED else word)
        else:
            passed_over.note(faults.file, place, "file.passed.cell", word=word)
