"""The description of a kind of table, and the rows that reading one gives."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sangar.core import Message
from sangar.files.spreadsheets import Line
from sangar.files.tables.vocabulary import LONGEST_PHRASE, Vocabulary, has_only, has_word

_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]?")
_EXAMPLE = re.compile(r"(?i)(e\.? ?g|(p\.? ?)?ej)\b")


class Row(NamedTuple):
    """A record. `cells` is by column id, and the sets name the columns filled by a merge."""

    place: Message
    cells: Mapping[str, str]
    from_above: frozenset[str] = frozenset()
    from_left: frozenset[str] = frozenset()


class Table(NamedTuple):
    """A table as read. `headings` are as written, by column id; `place` is the header's."""

    place: Message
    headings: Mapping[str, str]
    rows: list[Row]


class Layout:
    """The columns and words of a kind of table. A kind overrides what is particular to it."""

    keys: Sequence[str]
    """The columns that say what a row is about."""
    headings: Vocabulary
    words: Vocabulary
    """The words that cells may hold. A column, row or sheet with such a word is never ignored."""
    labels: Mapping[str, str | Message]
    """The main columns, as messages call them."""
    numeric: Collection[str] = ()
    """Columns of numbers, where a wrong reading of the heading would go unnoticed."""
    idle: Collection[str] = ()
    """Columns that an unused row of a form may have filled in."""
    counts = ""
    """The column that counts units. An unused row has at most 1 in it."""
    free_text: Collection[str] = ()
    """Columns that may hold any words."""
    unsupported: Collection[str] = ()
    """Columns that are understood, but that the game has no place for."""
    remarks: Sequence[str] = ("file.words.remark", "file.words.cost")
    """Codes of word lists. A column whose heading has only these words is ignored."""
    notes: Sequence[str] = ("file.words.note",)
    """Codes of word lists. A column whose heading has any of these words is ignored."""
    bare_rows = False
    """Whether a row can mean something with only one cell filled."""

    def find(self, heading: str) -> str | None:
        return self.headings.find(heading)

    def column(self, heading: str) -> str | None:
        """The id for a heading. Words in brackets count, unless they only explain it."""
        heading = heading[:LONGEST_PHRASE]
        if whole := self.find(heading):
            return whole
        id = self.find(_BRACKETS.sub(" ", heading).strip())
        aside = " ".join(_BRACKETS.findall(heading))
        if id is None or _EXAMPLE.match(aside):
            return id
        if id in self.numeric:
            return id if has_only(aside, "file.words.explaining") else None
        is_cost = has_word(aside, "file.words.cost") and has_only(aside, "file.words.cost")
        return None if is_cost and id not in self.keys else id

    def arrange(self, ids: list[str | None], lines: Sequence[Line]) -> list[str | None]:
        """The final column ids, where a heading's meaning depends on other headings or cells."""
        return ids

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        """The required columns that are not among `ids`."""
        return [key for key in self.keys if key not in ids]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        """Whether the row is clearly a record of this table."""
        return self.words.find(cells[self.keys[0]]) is not None

    def is_other_table(self, title: str, lines: Sequence[Line]) -> bool:
        """Whether a sheet holds a table of another kind, which may share the workbook."""
        return False
