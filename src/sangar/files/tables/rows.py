"""Telling a table's records from its titles, notes and totals.

A doubtful row is kept, so that its reader refuses it by name.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sangar.files.faults import MOST_FAULTS, Faults, note_ignored
from sangar.files.spreadsheets import Line
from sangar.files.tables.header import MOST_COLUMNS, REMARK, Header
from sangar.files.tables.layout import Layout, Row
from sangar.files.tables.vocabulary import (
    has_only,
    has_word,
    is_quantity,
    stems,
    whole_number,
    yes_or_no,
)
from sangar.files.user_text import quoted
from sangar.files.workbooks.grid import UNSAVED

MOST_REMARKS = 500
_MARKED = re.compile(r"#(?![A-Z/0]+[!?]|N/A)|\*|//|†")
_SEPARATORS = re.compile(r"[,;|]")
_JOINS = re.compile(r"[+,;/&]")
_RULE = re.compile(r"[-=_–—:]{3,}")
_SHORT = 3
"""The fewest words in a sentence."""
_FEW = 10
"""In a sentence, a number below this may count units. A larger one is points, or a year."""


class _RowContext(NamedTuple):
    """Where a row is. `apart` means after a blank row or the total, with no record since."""

    apart: bool
    summed_up: bool
    is_last: bool


def record_lines(header: Header, layout: Layout, faults: Faults) -> list[Line]:
    """The lines under the header that are to be read. The others are noted as ignored."""
    sheet = header.sheet
    for line in sheet.lines[: header.first]:
        if looks_like_a_row(line, layout) and layout.is_record(cells_of(line, header)):
            faults.add(sheet.place(line.number), "file.above-header", word=_label(line))
        else:
            _note_ignored_row(line, header, faults)
    kept, remarks = [], 0
    for line, is_remark in _classified(header, layout):
        remarks += is_remark
        if remarks > MOST_REMARKS:
            faults.add(sheet.place(line.number), "file.too-many-remarks", most=MOST_REMARKS)
            faults.raise_any()
        if is_remark:
            _note_ignored_row(line, header, faults)
        else:
            kept.append(line)
    return kept


def row_of(line: Line, header: Header, faults: Faults) -> Row:
    place = header.sheet.place(line.number)
    read = {n: id for n, id in enumerate(header.ids) if id and id != REMARK}
    for n in read:
        if line.cell(n) == UNSAVED:
            faults.add(place, "file.unsaved-formula", column=quoted(header.headings[n]))
    above, left = (
        frozenset(read[n] for n in merged & read.keys())
        for merged in (line.from_above, line.from_left)
    )
    return Row(place, cells_of(line, header), above, left)


def cells_of(line: Line, header: Header) -> dict[str, str]:
    return {id: line.cell(n) for n, id in enumerate(header.ids) if id and id != REMARK}


def looks_like_a_row(line: Line, layout: Layout) -> bool:
    """Whether a line has a known word and another word, a tick or a number, in any columns."""
    cells = [*line.own().values()][:MOST_COLUMNS]
    known = sum(layout.words.find(cell) is not None for cell in cells)
    ticks = sum(cell != "-" and yes_or_no(cell) is not None for cell in cells)
    numbers = 0 if layout.bare_rows else sum(whole_number(cell) is not None for cell in cells)
    return known > 0 and known + ticks + numbers > 1


def _note_ignored_row(line: Line, header: Header, faults: Faults) -> None:
    place = header.sheet.place(line.number)
    note_ignored(faults.file, place, "file.passed.row", word=_label(line))


def _label(line: Line) -> str:
    return quoted(next((cell for cell in line.own().values() if cell != UNSAVED), "="))


def _classified(header: Header, layout: Layout) -> Iterator[tuple[Line, bool]]:
    """Each line and whether it is a remark, without unused rows and repeats of the header."""
    repeats = [line.cells for line in header.sheet.lines[header.first : header.last + 1]]
    lines = [line for line in header.below if line.cells not in repeats]
    records = [layout.is_record(cells_of(line, header)) for line in lines]
    last = max((n for n, is_record in enumerate(records) if is_record), default=-1)
    summed_up, apart, previous = False, False, header.line.number
    doubts = 0  # classifying is slow, so it stops at the most faults that are reported
    for n, line in enumerate(lines):
        apart = not records[n] and (apart or line.number > previous + 1)
        previous = line.number
        row = _Candidate(line, header, layout)
        if row.is_heading():
            yield line, True
        elif records[n]:
            yield line, False
        elif row.is_total():
            summed_up = n > last
            yield line, True
        elif not row.is_spare():
            place = _RowContext(apart or summed_up, summed_up, n > last)
            is_remark = doubts <= MOST_FAULTS and row.is_remark(place)
            doubts += not is_remark
            yield line, is_remark


class _Candidate:
    """A row that is being classified as a heading, a total, an unused row or a remark."""

    def __init__(self, line: Line, header: Header, layout: Layout) -> None:
        self.layout = layout
        self.own = own = line.own()
        ids = dict(enumerate(header.ids))
        self.read: Mapping[str, str] = {
            id: cell for n, cell in own.items() if (id := ids.get(n)) and id != REMARK
        }
        self.unheaded = [cell for n, cell in own.items() if not any(header.headings[n : n + 1])]
        self.keyed = [self.read[key] for key in layout.keys if key in self.read]
        self.label = next(iter(self.keyed or own.values()))
        self.is_lone = len(own) == 1 and not line.from_above
        self.starts_row = min(own) <= next(n for n, text in enumerate(header.headings) if text)

    def is_heading(self) -> bool:
        """Whether the row is one cell that ends in a colon, such as "Infantry:"."""
        return self.is_lone and self.label.endswith(":")

    def is_total(self) -> bool:
        is_balance = has_word(self.label, "file.words.balance") and not self._names_a_record()
        is_sum = has_word(self.label, "file.words.total") and not self._is_counted()
        return (is_sum or is_balance) and not self._names_something()

    def is_spare(self) -> bool:
        """Whether the row is a ruled line, or an unused row of a form."""
        cells = self.own.values()
        idle = [cell for id, cell in self.read.items() if id in self.layout.idle]
        is_blank = all(yes_or_no(cell) is False or cell in idle for cell in cells)
        is_blank = (
            is_blank and not self.keyed and self.read.get(self.layout.counts, "1") in ("0", "1")
        )
        return is_blank or all(map(_RULE.fullmatch, cells))

    def is_remark(self, place: _RowContext) -> bool:
        layout = self.layout
        if not self.keyed and all(map(_explains, self.own.values())):
            return True
        if self._has_values():
            return False
        if self._is_marked(self.label) or self._is_marked(next(iter(self.own.values()))):
            return True
        texts = [cell for id, cell in self.read.items() if id not in layout.idle]
        if layout.bare_rows and all(yes_or_no(cell) is False for cell in texts):
            return not any(map(layout.words.is_within, self.unheaded)) and not self._is_counted()
        if self.is_lone:
            return not self._is_run_together() and self._is_lone_remark(place)
        if layout.bare_rows:
            return place.summed_up and not self._resembles_a_record()
        return place.apart or not self.read

    def _is_run_together(self) -> bool:
        """Whether one cell holds a whole row, typed with another separator."""
        parts = _SEPARATORS.split(self.label, MOST_COLUMNS)
        if len(parts) == 1 and not self.layout.bare_rows:
            parts = self.label.rsplit(" ", 1)
        return looks_like_a_row(Line(0, [part.strip() for part in parts]), self.layout)

    def _is_lone_remark(self, place: _RowContext) -> bool:
        text, words = self.label, self.label.split()
        if not self.layout.bare_rows:
            return whole_number(text) is None
        is_prose = _is_sentence(text) or ": " in text or " = " in text
        if not self.keyed:  # a heading over some rows, unless it is one of them
            is_heading = self.starts_row and not place.is_last
            return (is_heading or place.apart or is_prose) and not self._is_counted()
        counts = any(is_quantity(word) and (whole_number(word) or 0) < _FEW for word in words)
        if self._resembles_a_record():
            return place.apart and _is_sentence(text) and not counts
        if place.summed_up or has_only(text, "file.words.section"):
            return True
        return is_prose or len(words) > _SHORT if place.apart else is_prose and not counts

    def _is_counted(self) -> bool:
        return is_quantity(self.label.partition(" ")[0]) and self._names_a_record()

    def _names_a_record(self) -> bool:
        return self.layout.words.is_within(self.label)

    def _is_marked(self, cell: str) -> bool:
        """Whether a cell is marked as a note. "Note:" always counts; "*" not before a record."""
        start, colon, _ = cell.partition(":")
        is_note = has_word(start.partition(" ")[0], "file.words.note")
        if cell.endswith(":") or (is_note and colon):
            return True
        could_be_record = self.layout.bare_rows and self._names_a_record()
        return bool(is_note or _MARKED.match(cell)) and (_is_sentence(cell) or not could_be_record)

    def _others(self) -> dict[str, str]:
        label = next((key for key in self.layout.keys if key in self.read), None)
        skipped = (label, *self.layout.free_text)
        return {id: cell for id, cell in self.read.items() if id not in skipped}

    def _names_something(self) -> bool:
        parts = (part for cell in self._others().values() for part in _JOINS.split(cell, 9))
        return any(self.layout.words.find(part.strip()) for part in parts)

    def _has_values(self) -> bool:
        """Whether the row holds a record's values. A 0 or FALSE beside a sum is not one."""
        if UNSAVED in self.keyed or self._names_something():
            return True
        return any(
            (is_quantity(cell) and id in self.layout.numeric and not self._is_idle(id, cell))
            or (id not in self.layout.idle and yes_or_no(cell))
            or (stems(cell) in (("no",), ("n",)) and bool(self.keyed))
            for id, cell in self._others().items()
        )

    def _is_idle(self, id: str, cell: str) -> bool:
        return self.layout.bare_rows and (
            cell == "0" or (id in self.layout.idle and not self.keyed)
        )

    def _resembles_a_record(self) -> bool:
        words = self.layout.words
        if words.is_within(self.label) or words.nearest(self.label, 0.8):
            return True
        return any(words.nearest(word, 0.85) for word in self.label.split()[:6] if len(word) > 5)


def _explains(cell: str) -> bool:
    """Whether a cell only explains its column, as "(hexes)" and "yes/no" do."""
    if cell == "-":
        return True
    is_value = is_quantity(cell) or yes_or_no(cell) is not None or not stems(cell)
    return not is_value and has_only(cell, "file.words.explaining", "file.words.cost")


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= _SHORT and (text[-1] in ".!?" or has_word(text, "file.words.prose"))
