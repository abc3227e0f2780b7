"""Reading a hand-made table from a sheet. Whatever is not read is a fault or is noted.

Each kind of table describes itself with a `Layout`.
"""

from collections.abc import Iterable, Sequence

from sangar.core import InvalidFile, Message
from sangar.files.faults import Faults, note_ignored
from sangar.files.spreadsheets import Sheet
from sangar.files.tables.header import HEADER_WITHIN, Header, check_columns, find_header
from sangar.files.tables.layout import Layout, Row, Table
from sangar.files.tables.rows import looks_like_a_row, record_lines, row_of
from sangar.files.tables.vocabulary import has_word

__all__ = [
    "Header",
    "Layout",
    "Row",
    "Table",
    "best_header",
    "check_unread",
    "find_tables",
    "is_set_aside",
    "no_header",
    "read_table",
    "sheet_place",
]


def best_header(sheets: Iterable[Sheet], layout: Layout) -> Header | None:
    """The best-fitting header in any of the sheets."""
    headers = filter(None, (find_header(sheet, layout) for sheet in sheets))
    return max(headers, key=lambda header: header.fit, default=None)


def find_tables(name: str, sheets: Sequence[Sheet], layout: Layout) -> list[Header]:
    """The header of each sheet that holds such a table, the open one first."""
    groups = [sheets] if sheets and sheets[0].is_csv else [[sheet] for sheet in sheets]
    headers = [header for group in groups if (header := best_header(group, layout))]
    whole = [header for header in headers if not header.missing]
    if not whole:
        raise no_header(name, sheets, layout)
    filled = [header for header in whole if header.below] or whole[:1]
    found = [h for h in filled if h is filled[0] or not is_set_aside(h.sheet)]
    faults = Faults(name)
    for sheet in sheets:
        if not sheet.is_csv and all(header.sheet is not sheet for header in found):
            check_unread(sheet, [layout], faults)
    faults.raise_any()
    return found


def no_header(name: str, sheets: Sequence[Sheet], layout: Layout) -> InvalidFile:
    if not any(sheet.lines or sheet.open_quote for sheet in sheets):
        return InvalidFile.because(name, "file.empty")
    header = best_header(sheets, layout)
    absent = header.missing if header else layout.missing([], [])
    wanted = {"columns": [layout.labels.get(id, id) for id in absent], "count": len(absent)}
    if header is None:
        return InvalidFile.because(name, "file.no-header", "", **wanted)
    faults = Faults(name)
    place = header.sheet.place(header.line.number)
    faults.add(place, "file.missing-columns", **wanted)
    for heading, id in zip(header.headings, header.ids, strict=True):
        meant = layout.headings.nearest(heading, 0.7) if heading and not id else None
        if meant and layout.headings.spellings[meant] not in header.ids:
            faults.add(place, "file.misspelt-column", word=heading[:60], meant=meant)
    return InvalidFile(name, faults.found)


def read_table(name: str, header: Header, layout: Layout) -> Table:
    sheet, faults = header.sheet, Faults(name)
    if sheet.open_quote:
        faults.add(sheet.place(sheet.open_quote), "file.open-quote")
    lines = record_lines(header, layout, faults)
    check_columns(header, lines, layout, faults)
    rows = [row_of(line, header, faults) for line in lines]
    faults.raise_any()
    headings = {id: text for id, text in zip(header.ids, header.headings, strict=True) if id}
    return Table(sheet.place(header.line.number), headings, rows)


def is_set_aside(sheet: Sheet) -> bool:
    """Whether its title says that it is notes, prices or an old copy."""
    return has_word(sheet.title, "file.words.note", "file.words.cost", "file.words.aside")


def sheet_place(sheet: Sheet) -> Message:
    return Message("file.sheet", {"sheet": sheet.title})


def check_unread(sheet: Sheet, layouts: Sequence[Layout], faults: Faults) -> None:
    """Refuse a sheet that is not read if it looks like one of these tables, and else note it."""
    place = sheet_place(sheet)
    if sheet.is_hidden:
        note_ignored(faults.file, place, "file.passed.hidden-sheet")
    elif not sheet.lines:
        return
    elif is_set_aside(sheet) or not any(_resembles(sheet, layout) for layout in layouts):
        note_ignored(faults.file, place, "file.passed.sheet")
    else:
        faults.add(place, "file.unread-sheet")


def _resembles(sheet: Sheet, layout: Layout) -> bool:
    if layout.is_other_table(sheet.title, sheet.lines):
        return False
    header = find_header(sheet, layout)
    if header and header.known > 1 and header.below:
        return True
    return any(looks_like_a_row(line, layout) for line in sheet.lines[:HEADER_WITHIN])
