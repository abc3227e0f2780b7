"""Which rows are a table's own, and which are titles, notes and totals.

A doubtful row is kept, so that its reader refuses it by name.
"""

import re
from collections.abc import Iterator, Mapping

from sangar.files import passed_over
from sangar.files.faults import MOST_FAULTS, Faults
from sangar.files.sheets import Line
from sangar.files.spelling import quoted
from sangar.files.tables.columns import REMARK
from sangar.files.tables.header import MOST_COLUMNS, Header
from sangar.files.tables.layout import Layout, Row
from sangar.files.tables.vocabulary import (
    has_only,
    has_word,
    is_quantity,
    stems,
    whole_number,
    yes_or_no,
)
from sangar.files.workbooks.grid import UNSAVED

MOST_REMARKS = 500
_MARKED = re.compile(r"#(?![A-Z/0]+[!?]|N/A)|\*|//|†")
_SEPARATORS = re.compile(r"[,;|]")
_JOINS = re.compile(r"[+,;/&]")
_WORDS_OF_A_SENTENCE = 4


def own_lines(header: Header, layout: Layout, faults: Faults) -> list[Line]:
    """The lines under the header that are to be read. The others are noted as passed over."""
    sheet = header.sheet
    for line in sheet.lines[: header.first]:
        if looks_like_a_row(line, layout) and layout.is_record(cells_of(line, header)):
            faults.add(sheet.place(line.number), "file.above-header", word=_label(line))
        else:
            _pass_over(line, header, faults)
    kept, remarks = [], 0
    for line, is_remark in _sorted_out(header, layout):
        remarks += is_remark
        if remarks > MOST_REMARKS:
            faults.add(sheet.place(line.number), "file.too-many-remarks", most=MOST_REMARKS)
            faults.raise_any()
        if is_remark:
            _pass_over(line, header, faults)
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
    """Whatever the columns: it has a known word, and another or a tick or a number beside it."""
    cells = [*line.own().values()][:MOST_COLUMNS]
    known = sum(layout.words.find(cell) is not None for cell in cells)
    ticks = sum(cell != "-" and yes_or_no(cell) is not None for cell in cells)
    numbers = 0 if layout.bare_rows else sum(whole_number(cell) is not None for cell in cells)
    return known > 0 and known + ticks + numbers > 1


def _pass_over(line: Line, header: Header, faults: Faults) -> None:
    place = header.sheet.place(line.number)
    passed_over.note(faults.file, place, "file.passed.row", word=_label(line))


def _label(line: Line) -> str:
    return quoted(next((cell for cell in line.own().values() if cell != UNSAVED), "="))


def _sorted_out(header: Header, layout: Layout) -> Iterator[tuple[Line, bool]]:
    """Each line and whether it is a remark, without spare rows and repeats of the header."""
    repeats = [line.cells for line in header.sheet.lines[header.first : header.last + 1]]
    lines = [line for line in header.below if line.cells not in repeats]
    records = [layout.is_record(cells_of(line, header)) for line in lines]
    last = max((n for n, is_record in enumerate(records) if is_record), default=-1)
    summed_up, apart, previous = False, False, header.line.number
    doubts = 0  # judging a row is slow, and no more of them would be told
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
            is_remark = doubts <= MOST_FAULTS and row.is_remark(apart or summed_up, summed_up)
            doubts += not is_remark
            yield line, is_remark


class _Candidate:
    """A row, as evidence of what it is."""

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
        """As "Infantry:" is, though it names a type."""
        return self.is_lone and self.label.endswith(":")

    def is_total(self) -> bool:
        return has_word(self.label, "file.words.total") and not (
            self._names_something() or self._is_counted()
        )

    def is_spare(self) -> bool:
        """A row of a form, left as it came."""
        numbering = [self.read.get(id) for id in self.layout.idle]
        return all(
            yes_or_no(cell) is False or cell in numbering for cell in self.own.values()
        ) and (self.layout.bare_rows or not self.read)

    def is_remark(self, apart: bool, summed_up: bool) -> bool:
        """`apart` is after a blank row or the total, with no record since."""
        marked = self._is_marked(self.label) or self._is_marked(next(iter(self.own.values())))
        if self._has_values():
            return False
        if marked:
            return True
        if self.is_lone:
            return self._is_lone_remark(apart, summed_up)
        texts = [cell for id, cell in self.read.items() if id not in self.layout.idle]
        if not any(yes_or_no(cell) is not False for cell in texts) and self.layout.bare_rows:
            return not any(map(self.layout.words.is_within, self.unheaded))
        if self.layout.bare_rows:
            return summed_up and not self._resembles_a_record()
        return apart or not self.read

    def _is_lone_remark(self, apart: bool, summed_up: bool) -> bool:
        text, layout = self.label, self.layout
        parts = [part.strip() for part in _SEPARATORS.split(text, MOST_COLUMNS)]
        if looks_like_a_row(Line(0, parts), layout):  # typed with another separator
            return False
        if not layout.bare_rows:
            return whole_number(text) is None
        if not self.keyed:  # a heading between units, unless it is a unit in the wrong column
            is_unit = layout.words.is_within(text) and self._is_counted()
            return not is_unit and (
                self.starts_row or summed_up or not self.read or _is_prose(text)
            )
        if self._resembles_a_record():
            return apart and _is_prose(text) and not any(map(is_quantity, text.split()))
        is_long = len(text.split()) >= _WORDS_OF_A_SENTENCE
        is_heading = has_only(text, "file.words.section")
        return summed_up or is_heading or _is_prose(text) or (apart and is_long)

    def _is_counted(self) -> bool:
        return is_quantity(self.label.partition(" ")[0]) and self.layout.words.is_within(self.label)

    def _is_marked(self, cell: str) -> bool:
        start = stems(cell.partition(":")[0])
        is_note = bool(start) and has_word(start[0], "file.words.note")
        return is_note or cell.endswith(":") or bool(_MARKED.match(cell))

    def _others(self) -> dict[str, str]:
        label = next((key for key in self.layout.keys if key in self.read), None)
        skipped = (label, *self.layout.free_text)
        return {id: cell for id, cell in self.read.items() if id not in skipped}

    def _names_something(self) -> bool:
        parts = (part for cell in self._others().values() for part in _JOINS.split(cell, 9))
        return any(self.layout.words.find(part.strip()) for part in parts)

    def _has_values(self) -> bool:
        """Beside a sum there may be 0 or FALSE, but not "no"."""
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


def _is_prose(text: str) -> bool:
    has_label = ": " in text or " = " in text
    is_long = len(text.split()) >= _WORDS_OF_A_SENTENCE - 1
    return has_label or (is_long and (text[-1] in ".!?" or has_word(text, "file.words.prose")))
