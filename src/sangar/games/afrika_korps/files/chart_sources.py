"""Which file of a folder, or sheet of a workbook, holds each chart."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sangar.core import InvalidFile
from sangar.files import passed_over, tables
from sangar.files.content import SPREADSHEETS, files_in
from sangar.files.faults import Faults
from sangar.files.sheets import Sheet
from sangar.files.spelling import nearest, quoted
from sangar.files.tables.vocabulary import has_word
from sangar.games.afrika_korps.files.layouts import TABLES, band, layout_of
from sangar.games.afrika_korps.files.tables import sheets_of
from sangar.games.afrika_korps.files.vocabulary import meant, spellings

_USUAL = (".csv", ".xlsx")
_SHAPES = ("assault", "terrain", "modifiers")
"""One table of each layout."""


class Source(NamedTuple):
    table: str
    file: str
    header: tables.Header


def table_named(name: str) -> str | None:
    """The table that a file's stem or a sheet's title stands for, however it is typed."""
    return meant("chart", TABLES, re.sub(r"(?i)(\.csv|\.xlsx)$", "", name))


def table_shaped(sheets: Sequence[Sheet]) -> str | None:
    """The table that a header stands for. Only its rolls tell the assault chart from the others."""
    for table in _SHAPES:
        layout = layout_of(table)
        header = tables.best_header(sheets, layout)
        if header and header.fit > (True, 1):
            key = header.ids.index(layout.keys[0])
            rolls = [n or 0 for line in header.below for n in band(line.cell(key)) or ()]
            return "direct-fire" if table == "assault" and max(rolls, default=0) > 6 else table
    return None


def in_sheets(
    file: str, sheets: Sequence[Sheet], named: str | None, *, by_shape: bool = False
) -> list[Source]:
    """A sheet holds the table of its title, or else the one that the file is `named` after."""
    faults, found = Faults(file), dict[str, Source]()
    groups = [sheets] if sheets and sheets[0].is_csv else [[sheet] for sheet in sheets]
    for group in groups:
        sheet = group[0]
        titled = None if named and sheet.is_alone else table_named(sheet.title)
        table = titled or named or (table_shaped(group) if by_shape else None)
        header = tables.best_header(group, layout_of(table)) if table else None
        if titled and sheet.lines and (header is None or header.missing):
            raise tables.no_header(file, group, layout_of(titled))
        if table and header and not header.missing and table not in found:
            found[table] = Source(table, file, header)
        elif not sheet.is_alone or sheet.is_hidden:
            tables.check_unread(sheet, [*map(layout_of, _SHAPES)], faults)
    if named and named not in found:
        raise tables.no_header(file, sheets, layout_of(named))
    faults.raise_any()
    return list(found.values())


def in_folder(folder: Path) -> list[Source]:
    is_file = os.path.isfile(folder)  # noqa: PTH113 (unlike Path.is_file, it never raises)
    paths = [folder] if is_file else files_in(folder, *SPREADSHEETS, ".txt")
    faults, named = Faults(str(folder)), dict[str, Path]()
    others = []
    for path in sorted(paths, key=lambda path: path.suffix.lower() not in _USUAL):
        table = table_named(path.stem)
        if table is None:
            others.append(path)
        elif (first := named.setdefault(table, path)) != path:
            if first.suffix.lower() in _USUAL and path.suffix.lower() not in _USUAL:
                passed_over.note(str(path), "", "ak.sheet.exported", other=quoted(first.name))
            else:
                faults.add(quoted(path.name), "ak.file.twice", word=table)
    faults.raise_any()
    sources = [s for t, path in named.items() for s in in_sheets(str(path), sheets_of(path), t)]
    sources += [source for path in others for source in _in_other_file(path, faults)]
    found = _one_each(sources, named, faults)
    if not found and not faults.found:
        faults.add("", "ak.file.no-charts", files=[f"{table}.csv" for table in TABLES])
    faults.raise_any()
    return found


def _one_each(sources: Sequence[Source], named: dict[str, Path], faults: Faults) -> list[Source]:
    """A file that is named after a table comes before a sheet that is."""
    found: dict[str, Source] = {}
    for source in sources:
        table, file, header = source
        if table in named and str(named[table]) != file:
            place = tables.sheet_place(header.sheet)
            passed_over.note(file, place, "ak.sheet.exported", other=quoted(named[table].name))
        elif found.setdefault(table, source) is not source:
            faults.add(quoted(Path(file).name), "ak.file.twice", word=table)
    return list(found.values())


def _in_other_file(path: Path, faults: Faults) -> list[Source]:
    """A workbook may have sheets that are named after tables. No other chart is passed over."""
    names = [name for table in TABLES for name in spellings("chart", table)]
    if not has_word(path.stem, "file.words.aside", "file.words.note"):
        try:
            sheets = sheets_of(path)
        except InvalidFile:
            if path.suffix.lower() != ".txt":
                raise
            sheets = []
        if any(table_named(sheet.title) for sheet in sheets if sheet.lines):
            return in_sheets(str(path), sheets, None)
        if close := nearest(path.stem, names, likeness=0.8):
            faults.add(quoted(path.name), "file.did-you-mean", word=close + path.suffix)
        elif table_shaped(sheets):
            faults.add(quoted(path.name), "ak.sheet.unnamed-chart", files=[*TABLES])
    passed_over.note(str(path), "", "ak.sheet.no-chart")
    return []
