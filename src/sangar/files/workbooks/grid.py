"""The grid that every workbook format is read into, and the limits on its size."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sangar.core import InvalidFile
from sangar.files.reading import MEGABYTE

LARGEST_UNPACKED = 5 * MEGABYTE
MOST_ROWS = 5000
MOST_CELLS = 2_000_000
"""Empty cells count, and an empty row counts as one."""
MOST_ELEMENTS = 100_000
"""The most XML elements. A cell takes two or three, and a style one or more."""

UNSAVED = "=\N{ZERO WIDTH SPACE}"
"""Stands for a formula that was saved without its value. No cell's text is ever this."""


class Merge(NamedTuple):
    """Merged cells. Rows and columns count from 0, and both ends are included."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def size(self) -> int:
        return max(0, self.bottom - self.top + 1) * max(1, self.right - self.left + 1)


@dataclass
class Grid:
    title: str
    is_hidden: bool = False
    is_open: bool = False
    rows: list[list[object]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def too_large(name: str) -> InvalidFile:
    return InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS)


class Budget:
    """Counts the cells and letters read, since many sheets or cells may share the same bytes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._cells = self._letters = 0

    def spend(self, cells: int = 0, letters: int = 0) -> None:
        self._cells += cells
        self._letters += letters
        if self._cells > MOST_CELLS or self._letters > LARGEST_UNPACKED:
            raise too_large(self.name)

    def row(self, cells: Sequence[object], times: int = 1) -> list[object]:
        letters = sum(len(cell) for cell in cells if isinstance(cell, str))
        self.spend(times * (len(cells) or 1), times * letters)
        return list(cells)


class Archive(io.BytesIO):
    """An uncompressed zip file that counts the XML read from it."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self._name = name
        self._bytes = self._elements = 0

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        self._bytes += len(chunk)
        self._elements += chunk.count(b"<") - chunk.count(b"</")
        if self._bytes > 4 * LARGEST_UNPACKED or self._elements > MOST_ELEMENTS:
            raise too_large(self._name)
        return chunk

    def again(self) -> "Archive":
        """A copy with new counts, for a second pass."""
        return Archive(self._name, self.getvalue())


def unpacked(content: bytes, budget: Budget) -> Archive:
    """The archive without compression, so that no part can be larger than it claims."""
    name, whole = budget.name, io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(whole, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}.values()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            megabytes = LARGEST_UNPACKED / MEGABYTE
            raise InvalidFile.because(name, "file.unpacks-too-large", megabytes=megabytes)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InvalidFile.because(name, "file.not-spreadsheet")
            with archive.open(part) as packed:
                text = packed.read(part.file_size)
            # Entities multiply a text. A picture may have them, but no part that holds cells does.
            copy.writestr(part.filename, b"<" if b"<!ENTITY" in text.replace(b"\0", b"") else text)
    return Archive(name, whole.getvalue())
