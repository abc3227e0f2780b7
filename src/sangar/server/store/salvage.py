"""Reading rows straight from a damaged SQLite file.

SQLite stops at the first bad page, so one bad page near a table's root would hide all its rows.
Its own `.recover` is not in Python's library. See https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap
from typing import TypeAlias

Record: TypeAlias = list[int | float | str | bytes | None]

_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_INTERIOR = _INDEX_INTERIOR, _TABLE_INTERIOR
_HEADER = 100
_PAGE_SIZE = 4096
"""SQLite's default, which Sangar never changes. The header that says so may be the bad part."""
_WIDTHS = 0, 1, 2, 3, 4, 6, 8, 8, 0, 0
"""A value's width in bytes, by its serial type."""
_UNREADABLE = (LookupError, ValueError, struct.error)


class DamagedFile:
    def __init__(self, content: bytes | mmap) -> None:
        self._content = content
        self._unclaimed = set(range(1, len(content) // _PAGE_SIZE + 1))

    def roots(self) -> dict[str, int]:
        """The first page of each table and index that the file still names."""
        rows = (record for page in self.tree(1)[0] for record in self.records(page))
        return {str(row[1]): row[3] for row in rows if len(row) > 3 and isinstance(row[3], int)}

    def tree(self, root: int) -> tuple[list[int], bool]:
        """The pages under a root, and whether none was missing. No page is given twice."""
        pages, whole, waiting = [], True, [root]
        while waiting:
            number = waiting.pop()
            page, kind = self._page(number), self._kind(number)
            if number not in self._unclaimed or kind is None:
                whole = False
                continue
            self._unclaimed.remove(number)
            pages.append(number)
            if kind in _INTERIOR:
                places = [_start(number) + 8, *self._cells(number)]
                waiting += (int.from_bytes(page[at : at + 4]) for at in places)
        return pages, whole

    def orphans(self) -> list[int]:
        """Pages with rows that no tree led to. Free pages are left out: theirs were deleted."""
        left, trunk = set(self._unclaimed), int.from_bytes(self._content[32:36])
        while trunk in left:
            left.remove(trunk)
            page = self._page(trunk)
            trunk, count, *free = struct.unpack(f">{_PAGE_SIZE // 4}I", page)
            left.difference_update(free[:count])
        return sorted(number for number in left if self._kind(number))

    def has_rowids(self, number: int) -> bool:
        return self._kind(number) in (_TABLE_INTERIOR, _TABLE_LEAF)

    def records(self, number: int) -> Iterator[Record]:
        """The rows of a page. A value that cannot be read is None."""
        page, kind = self._page(number), self._kind(number)
        for cell in self._cells(number) if kind != _TABLE_INTERIOR else ():
            with suppress(*_UNREADABLE):
                size, at = _varint(page, cell + 4 if kind == _INDEX_INTERIOR else cell)
                if kind == _TABLE_LEAF:
                    _, at = _varint(page, at)
                yield _record(self._payload(page, at, size, in_table=kind == _TABLE_LEAF))

    def _payload(self, page: bytes, at: int, size: int, *, in_table: bool) -> bytes:
        most = _PAGE_SIZE - 35 if in_table else (_PAGE_SIZE - 12) * 64 // 255 - 23
        if size <= most:
            return page[at : at + size]
        least = (_PAGE_SIZE - 12) * 32 // 255 - 23
        local = least + (size - least) % (_PAGE_SIZE - 4)
        end = at + (local if local <= most else least)
        payload, following, seen = bytearray(page[at:end]), page[end : end + 4], set()
        while len(payload) < size and following not in seen:
            seen.add(following)
            overflow = self._page(int.from_bytes(following))
            following = overflow[:4]
            payload += overflow[4:]
        return bytes(payload[:size])

    def _page(self, number: int) -> bytes:
        return self._content[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE] if number > 0 else b""

    def _kind(self, number: int) -> int | None:
        page = self._page(number)
        kind = page[_start(number)] if len(page) == _PAGE_SIZE else None
        return kind if kind in (*_INTERIOR, _INDEX_LEAF, _TABLE_LEAF) else None

    def _cells(self, number: int) -> list[int]:
        page, start = self._page(number), _start(number)
        first = start + (12 if self._kind(number) in _INTERIOR else 8)
        count = min(int.from_bytes(page[start + 3 : start + 5]), (_PAGE_SIZE - first) // 2)
        return list(struct.unpack_from(f">{count}H", page, first))


def _start(number: int) -> int:
    return _HEADER if number == 1 else 0


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The variable-length integer at `at`, and where it ends."""
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9


def _record(payload: bytes) -> Record:
    end, at = _varint(payload, 0)
    record, place = Record(), end
    while at < end:
        kind, at = _varint(payload, at)
        width = (kind - 12) // 2 if kind >= 12 else _WIDTHS[kind]
        data, place = payload[place : place + width], place + width
        record.append(_value(kind, data) if len(data) == width else None)
    return record


def _value(kind: int, data: bytes) -> int | float | str | bytes | None:
    if kind >= 12:
        with suppress(UnicodeDecodeError):
            return data.decode() if kind % 2 else data
        return None
    if kind == 7:
        return float(struct.unpack(">d", data)[0])
    return {0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(data, signed=True))
