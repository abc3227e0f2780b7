"""Finding a table's header, which may take two rows, and checking its unknown columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sangar.core import Message
from sangar.files.faults import Faults, note_ignored
from sangar.files.spreadsheets import Line, Sheet
from sangar.files.tables.layout import Layout
from sangar.files.tables.vocabulary import (
    has_only,
    has_word,
    is_quantity,
    whole_number,
    yes_or_no,
)
from sangar.files.user_text import nearest, quoted
from sangar.files.workbooks.grid import UNSAVED

HEADER_WITHIN = 50
"""How many non-blank rows are searched for the header."""
MOST_COLUMNS = 200
_SAMPLE = 200
"""How many rows are looked at to settle what a heading means."""
_MOST_SAMPLED = 60
"""The most columns sampled in one sheet, so that a wide sheet is refused quickly."""


class Header(NamedTuple):
    """A header, in the lines `first` to `last`. An id is None where the heading is unknown."""

    sheet: Sheet
    first: int
    last: int
    headings: list[str]
    ids: list[str | None]
    missing: list[str]

    @property
    def known(self) -> int:
        return len(set(self.ids) - {None})

    @property
    def fit(self) -> tuple[bool, int]:
        return not self.missing, self.known

    @property
    def line(self) -> Line:
        return self.sheet.lines[self.last]

    @property
    def below(self) -> list[Line]:
        return self.sheet.lines[self.last + 1 :]


def find_header(sheet: Sheet, layout: Layout) -> Header | None:
    """The first row with the required columns and one more; otherwise the closest row."""
    best: Header | None = None
    sampled = 0
    for n, line in enumerate(sheet.lines[:HEADER_WITHIN]):
        headings = line.cells[:MOST_COLUMNS]
        ids = [layout.column(heading) if heading else None for heading in headings]
        if not any(ids):
            continue
        known = sum(map(bool, ids))
        sampled += known if known > 1 else 0
        sample = _SAMPLE if known > 1 and sampled <= _MOST_SAMPLED else 0
        header = max(
            _candidate_headers(sheet, n, ids, layout, sample), key=lambda header: header.fit
        )
        if best is None or header.fit > best.fit:
            best = header
        if best.fit > (True, 1):
            break
    return best


def _candidate_headers(
    sheet: Sheet, n: int, ids: list[str | None], layout: Layout, sample: int
) -> Iterator[Header]:
    lines = sheet.lines

    def header(first: int, last: int, headings: list[str], ids: list[str | None]) -> Header:
        below = lines[last + 1 : last + 1 + sample]
        ids = layout.arrange(ids, below)
        return Header(sheet, first, last, headings, ids, layout.missing(ids, below))

    yield (alone := header(n, n, lines[n].cells[:MOST_COLUMNS], ids))
    if alone.missing:
        return
    keys = [column for column, id in enumerate(alone.ids) if id in layout.keys]
    if n + 1 < len(lines) and lines[n + 1].own().keys().isdisjoint(keys):
        yield header(n, n + 1, *_stacked(lines[n], lines[n + 1], layout))
    if n > 0 and lines[n - 1].own().keys().isdisjoint([0, *keys]):
        yield header(n - 1, n, *_stacked(lines[n - 1], lines[n], layout))


def _stacked(upper: Line, lower: Line, layout: Layout) -> tuple[list[str], list[str | None]]:
    """The headings and ids of a two-row header, such as "Anti-tank" over "Full" and "Range"."""
    headings, ids, group = [], [], ""
    for column in range(min(MOST_COLUMNS, max(len(upper.cells), len(lower.cells)))):
        part = "" if column in lower.from_above else lower.cell(column)
        group = upper.cell(column) or (group if part else "")
        heading = f"{group} {part}".strip()
        id = layout.column(heading) if heading else None
        if id is None and part:
            alone = layout.column(part)
            # "Reduced" over "Direct" changes its meaning, and "Unit" over "Type" does not.
            id = None if alone in layout.numeric and _qualifies(group, layout) else alone
        headings.append(heading)
        ids.append(id)
    return headings, ids


def _qualifies(group: str, layout: Layout) -> bool:
    return layout.column(group) in layout.numeric


def cells_under(column: int, lines: Sequence[Line]) -> list[str]:
    return [cell for line in lines if (cell := line.cell(column))]


Lines: TypeAlias = Sequence[Line]

REMARK = "remark"
"""The id of a column that the layout knows it can ignore."""
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[-/](?:[a-z]{3}\b|\d\d?[-/]\d{2,4}$)", re.IGNORECASE)


def check_columns(header: Header, lines: Lines, layout: Layout, faults: Faults) -> None:
    """Report or note each column that is not read. `lines` are the records, without notes."""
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
        elif id is None and (cause := _unknown_column_fault(heading, cells, header, layout)):
            faults.report(place, cause)
        elif id in (None, REMARK) and cells:
            note_ignored(faults.file, place, "file.passed.column", word=quoted(heading))


def _unknown_column_fault(
    heading: str, cells: Sequence[str], header: Header, layout: Layout
) -> Message | None:
    """Why an unknown column cannot be ignored, or None if it can."""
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
            note_ignored(faults.file, place, "file.passed.cell", word=word)
