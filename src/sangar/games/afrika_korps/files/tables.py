"""Rows of a unit list or a chart, from a spreadsheet or written in the scenario."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sangar.core import Message
from sangar.files import tables
from sangar.files.content import read_bytes
from sangar.files.faults import Faults, Place
from sangar.files.sheets import LARGEST_SPREADSHEET, Sheet, read_sheets
from sangar.files.spelling import hint, one_line, quoted
from sangar.files.tables.vocabulary import whole_number
from sangar.games.afrika_korps.files.layouts import band, layout_of
from sangar.games.afrika_korps.files.vocabulary import label, meant, spellings

DATA = Path(__file__).parent.parent / "data"
LONGEST_CELL = 200
NOTHING = ("-", "–", "—", "−")

Inline: TypeAlias = Sequence[Mapping[str, str | int]]


class Row(NamedTuple):
    """Its readers report a bad cell, and return a stand-in so that the rest can be checked."""

    faults: Faults
    place: Place
    cells: Mapping[str, str]
    is_inline: bool = False
    """It is then in English, as all of a scenario's keys are."""

    def text(self, column: str) -> str:
        cell = self.cells.get(column, "")
        if len(cell) > LONGEST_CELL:
            self.fault(column, "file.long-text", most=LONGEST_CELL)
            self.faults.raise_any()
        return "" if cell in NOTHING else cell

    def number(self, column: str, least: int, most: int) -> int:
        number = whole_number(self.text(column) or "0")
        if least > 0 and not self.text(column):
            self.fault(column, "file.missing")
            return least
        if number is None or not least <= number <= most:
            word = quoted(self.cells.get(column, ""))
            self.fault(column, "ak.file.number", word=word, least=least, most=most)
            return least
        return number

    def choice(self, column: str, known: Collection[str], word: str | None = None) -> str | None:
        word = self.text(column) if word is None else word
        if word in known:
            return word
        topic = "" if self.is_inline else column
        found = meant(topic, known, word)
        if found is None and word:
            words = [spelling for id in known for spelling in spellings(topic, id)]
            advice = hint(word, words, [label(topic, id) for id in known])
            self.fault(column, "file.unknown-value", word=quoted(word), hint=advice)
        elif found is None:
            self.fault(column, "file.missing")
        return found

    def fault(self, column: str, code: str, /, **params: object) -> None:
        heading = quoted(column) if self.is_inline else label("column", quoted(column))
        place = Message("ak.file.cell", {"row": self.place, "column": heading})
        self.faults.add(place, code, **params)


def sheets_of(path: Path) -> list[Sheet]:
    return read_sheets(str(path), read_bytes(path, LARGEST_SPREADSHEET))


def sheet_rows(header: tables.Header, table: str, faults: Faults) -> list[Row]:
    """The rows under a header. `table` is one of `TABLES`, or `units`."""
    layout = layout_of(table)
    found = tables.read_table(faults.file, header, layout)
    values = [column for column in layout.labels if column not in layout.keys]
    if found.rows and values and found.headings.keys().isdisjoint(values):
        faults.add("", "ak.file.no-values", columns=[layout.labels[column] for column in values])
    if layout.keys == ("roll",):
        _check_bands(found, faults)
    return [Row(faults, row.place, row.cells) for row in found.rows]


def _check_bands(chart: tables.Table, faults: Faults) -> None:
    """A column serves every strength up to the next, so "1-4" must be followed by 5."""
    columns = sorted((int(id), text) for id, text in chart.headings.items() if id.isdecimal())
    for (least, heading), (following, after) in pairwise(columns):
        low, high = band(heading) or (least, least)
        if high is not None and low != high and high + 1 != following:
            faults.add(chart.place, "ak.sheet.bands", one=quoted(heading), other=quoted(after))


def inline_rows(
    rows: Inline, faults: Faults, place: str, columns: Collection[str] | None
) -> list[Row]:
    """With no `columns`, any key is allowed."""
    found = []
    for n, row in enumerate(rows, 1):
        row_place = f"{place}[{n}]"
        for key in row:
            if columns is not None and key not in columns:
                faults.add(
                    f"{row_place}.{quoted(key)}", "file.unknown-key", hint=hint(key, columns)
                )
        cells = {key: one_line(str(cell)) for key, cell in row.items()}
        found.append(Row(faults, row_place, cells, is_inline=True))
    return found


def written(cell: str) -> str | int:
    """A cell as a scenario would hold it."""
    number = whole_number(cell)
    return cell if number is None else number
