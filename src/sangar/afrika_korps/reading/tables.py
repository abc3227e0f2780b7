"""Rows of a unit list or a chart, from a spreadsheet or written in the scenario."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from sangar.afrika_korps.reading.vocabulary import label, meant, spellings
from sangar.core import Message
from sangar.files.content import read_bytes
from sangar.files.faults import Faults, Place
from sangar.files.sheets import LARGEST_SPREADSHEET
from sangar.files.spelling import hint, one_line, quoted
from sangar.files.spreadsheet import read_table, whole_number

DATA = Path(__file__).parent.parent / "data"
LONGEST_CELL = 200
NOTHING = ("-", "–", "—", "−")
_STRENGTHS = tuple(map(str, range(1, 300)))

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


def file_rows(
    path: Path, faults: Faults, columns: Sequence[str], required: Sequence[str]
) -> list[Row]:
    """Numbers count as known headings, so that a chart's strength given twice is refused."""
    known = {column: spellings("column", column) for column in (*columns, *_STRENGTHS)}
    labels = {column: label("column", column) for column in columns}
    rows = read_table(str(path), read_bytes(path, LARGEST_SPREADSHEET), known, required, labels)
    values = [column for column in columns if column not in required]
    if rows and values and rows[0].cells.keys().isdisjoint(values):
        faults.add("", "ak.file.no-values", columns=[labels[column] for column in values])
    return [Row(faults, row.place, row.cells) for row in rows]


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
