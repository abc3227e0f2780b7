"""What one kind of table is made of, and what reading one gives."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sangar.core import Message
from sangar.files.spreadsheets import Line
from sangar.files.tables.vocabulary import LONGEST_PHRASE, Vocabulary, has_only, has_word

_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]?")
_EXAMPLE = re.compile(r"(?i)(e\.? ?g|(p\.? ?)?ej)\b")


class Row(NamedTuple):
    """`cells` has each column that is read, by its id. The sets name the merged ones."""

    place: Message
    cells: Mapping[str, str]
    from_above: frozenset[str] = frozenset()
    from_left: frozenset[str] = frozenset()


class Table(NamedTuple):
    """`headings` are as written, by column id. `place` is the header's."""

    place: Message
    headings: Mapping[str, str]
    rows: list[Row]


class Layout:
    """The columns and words of a kind of table. A kind overrides what is particular to it."""

    keys: Sequence[str]
    """The columns that say what a row is about."""
    headings: Vocabulary
    words: Vocabulary
    """Whatever its cells may name. A column, row or sheet that holds such a word matters."""
    labels: Mapping[str, str | Message]
    """The main columns, as messages call them."""
    numeric: Collection[str] = ()
    """Columns of numbers, where a wrong reading of the heading would go unnoticed."""
    idle: Collection[str] = ()
    """Columns that a spare row may have filled in."""
    counts = ""
    """The one of them that counts. A spare row has no more than 1 in it."""
    free_text: Collection[str] = ()
    """Columns that may hold any words."""
    unsupported: Collection[str] = ()
    """Columns that are understood, but that the game has no place for."""
    remarks: Sequence[str] = ("file.words.remark", "file.words.cost")
    """Catalogue lists. A column headed only by such words is passed over."""
    notes: Sequence[str] = ("file.words.note",)
    """Catalogue lists. So is a column with any such word in its heading."""
    bare_rows = False
    """Whether a row can mean something with only one cell filled."""

    def find(self, heading: str) -> str | None:
        return self.headings.find(heading)

    def column(self, heading: str) -> str | None:
        """A word in brackets counts, as in "Anti-tank (range)", unless it only explains."""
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
        """Settle the headings whose meaning depends on the others, or on the cells below."""
        return ids

    def missing(self, ids: Collection[str | None], lines: Sequence[Line]) -> list[str]:
        """The columns that a row lacks to be the header."""
        return [key for key in self.keys if key not in ids]

    def is_record(self, cells: Mapping[str, str]) -> bool:
        """Whether the row is plainly one of the table's own."""
        return self.words.find(cells[self.keys[0]]) is not None

    def is_other_table(self, title: str, lines: Sequence[Line]) -> bool:
        """Whether a sheet holds a table of another kind, which may share the workbook."""
        return False
