"""Finding a table's header, which may stand under a title and take two rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sangar.files.sheets import Line, Sheet
from sangar.files.tables.layout import Layout

HEADER_WITHIN = 50
"""How many rows with anything in them may be searched for the header."""
MOST_COLUMNS = 200
_SAMPLE = 200
"""How many rows are looked at to settle what a heading means."""
_MOST_SAMPLED = 60
"""How many columns of a sheet are looked into so, or a wide one would be slow to refuse."""


class Header(NamedTuple):
    """`first` and `last` index the sheet's lines. An id is None where a heading is unknown."""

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
    """The first row that has the needed columns and some other; failing that, the nearest thing."""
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
        header = max(_readings(sheet, n, ids, layout, sample), key=lambda header: header.fit)
        if best is None or header.fit > best.fit:
            best = header
        if best.fit > (True, 1):
            break
    return best


def _readings(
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
    """As "Anti-tank" over "Full" and "Range". CSV keeps a merged heading only in its first cell."""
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
