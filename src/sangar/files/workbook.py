"""The values in an xlsx workbook, read within limits. A small file can stand for a vast one."""

import io
import warnings
import zipfile
from typing import TypeAlias

from sangar.core import InvalidFile
from sangar.files.content import MEGABYTE

LARGEST_UNPACKED = 5 * MEGABYTE
MOST_ROWS = 5000
MOST_CELLS = 2_000_000
"""Empty ones count, and so does a row with none."""
MOST_ELEMENTS = 100_000
"""Of XML. A cell takes two or three, and a style one or more."""

Rows: TypeAlias = list[tuple[object, ...]]


def too_much(name: str) -> InvalidFile:
    return InvalidFile.because(name, "file.huge-sheet", rows=MOST_ROWS)


def visible_sheets(name: str, content: bytes) -> list[tuple[str, Rows]]:
    """Each one's title and rows, the open one first."""
    import openpyxl  # slow to import, and most commands never need it

    try:
        with warnings.catch_warnings(action="ignore"):  # about features that it would not save
            metered = _Metered(name, _unpacked(name, content))
            book = openpyxl.load_workbook(metered, read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            sheets = []
            for sheet in shown:
                sheet.reset_dimensions()  # some programs misstate them
                rows = sheet.iter_rows(values_only=True)
                sheets.append((sheet.title, [*map(metered.counted, rows)]))
            return sheets
    except InvalidFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InvalidFile.because(name, "file.not-spreadsheet") from error


class _Metered(io.BytesIO):
    """It counts what is read, since any number of sheets or cells may point to the same bytes."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(content)
        self._name = name
        self._bytes = self._elements = self._cells = self._letters = 0

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        self._bytes += len(chunk)
        self._elements += chunk.count(b"<") - chunk.count(b"</")
        if self._bytes > 4 * LARGEST_UNPACKED or self._elements > MOST_ELEMENTS:
            raise too_much(self._name)
        return chunk

    def counted(self, row: tuple[object, ...]) -> tuple[object, ...]:
        self._cells += len(row) or 1
        self._letters += sum(len(cell) for cell in row if isinstance(cell, str))
        if self._cells > MOST_CELLS or self._letters > LARGEST_UNPACKED:
            raise too_much(self._name)
        return row


def _unpacked(name: str, content: bytes) -> bytes:
    """The archive without compression, so that no part can be larger than it claims."""
    unpacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(unpacked, "w") as copy:
        if "content.xml" in archive.namelist():
            raise InvalidFile.because(name, "file.open-document")
        parts = {part.filename: part for part in archive.infolist()}.values()
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            megabytes = LARGEST_UNPACKED / MEGABYTE
            raise InvalidFile.because(name, "file.unpacks-too-large", megabytes=megabytes)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InvalidFile.because(name, "file.not-spreadsheet")
            with archive.open(part) as packed:
                whole = packed.read(part.file_size)
            # Entities multiply a text. A picture may have them, but no part that holds cells does.
            copy.writestr(
                part.filename, b"<" if b"<!ENTITY" in whole.replace(b"\0", b"") else whole
            )
    return unpacked.getvalue()
