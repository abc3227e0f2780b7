"""The grid. A hex is its printed number: 0512 is the integer 512, in column 5 and row 12."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, TypeAlias

from sangar.core import Refusal

Hex: TypeAlias = int
Offset: TypeAlias = tuple[int, int]
"""Columns to the east, and half hexes to the south."""
Edge: TypeAlias = Literal["north", "south", "west", "east"]

NOWHERE: Hex = 0
LONGEST_SIDE = 99


@cache  # there are no more than 10,000
def name(hex: Hex) -> str:
    return f"{hex:04d}"


def number(text: str) -> Hex | None:
    """The hex that a text names, with or without its leading zero."""
    return int(text) if len(text) in (3, 4) and text.isascii() and text.isdigit() else None


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    odd_columns_low: bool = True

    @cached_property
    def centres(self) -> dict[Hex, Offset]:
        """Every hex, by rising number."""
        return {
            100 * column + row: (column, 2 * row + (column % 2 == self.odd_columns_low))
            for column in range(1, self.columns + 1)
            for row in range(1, self.rows + 1)
        }

    @cached_property
    def by_centre(self) -> dict[Offset, Hex]:
        return {centre: hex for hex, centre in self.centres.items()}

    @cached_property
    def neighbours(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours, by rising number."""
        centres, found = self.centres, {}
        for hex, (_, y) in centres.items():
            west = hex - 101 + y % 2  # a low hex touches its own row and the next
            around = west, west + 1, hex - 1, hex + 1, west + 200, west + 201
            inland = west in centres and west + 201 in centres and 1 < hex % 100 < self.rows
            found[hex] = around if inland else tuple(filter(centres.__contains__, around))
        return found

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.centres

    def require(self, hex: Hex) -> Hex:
        if hex not in self.centres:
            raise Refusal("terrain", "ak.refusal.off-the-map", hex=name(hex))
        return hex

    def offset(self, start: Hex, end: Hex) -> Offset:
        (x, y), (to_x, to_y) = self.centres[start], self.centres[end]
        return to_x - x, to_y - y

    def distance(self, start: Hex, end: Hex) -> int:
        centres = self.centres
        x, y = centres[start]
        to_x, to_y = centres[end]
        across = to_x - x if x < to_x else x - to_x  # quicker than `abs`
        down = to_y - y if y < to_y else y - to_y
        return across if down <= across else (across + down) // 2

    def distances(self, start: Hex, ends: Iterable[Hex]) -> list[int]:
        """The distance from one hex to each of several. Quicker than calling `distance`."""
        x, y = self.centres[start]
        return [
            across if (across := abs(to_x - x)) >= (down := abs(to_y - y)) else (across + down) // 2
            for to_x, to_y in map(self.centres.__getitem__, ends)
        ]

    def edges(self, hex: Hex) -> list[Edge]:
        column, row = divmod(hex, 100)
        on: dict[Edge, bool] = {
            "north": row == 1,
            "south": row == self.rows,
            "west": column == 1,
            "east": column == self.columns,
        }
        return [edge for edge, touches in on.items() if touches]


def dot(first: Offset, second: Offset) -> int:
    """The dot product on the ground, where a column is √3 half hexes wide."""
    return 3 * first[0] * second[0] + first[1] * second[1]
