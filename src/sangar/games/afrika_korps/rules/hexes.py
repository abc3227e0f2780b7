"""The grid. A hex is its printed number: 0512 is the integer 512, in column 5 and row 12.

On joined boards the board's number comes first, as in 20512. So a hex's number does not say where
it lies: ask the `Grid`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Refusal

Hex: TypeAlias = int
Offset: TypeAlias = tuple[int, int]
"""Columns to the east, and half hexes to the south."""
Edge: TypeAlias = Literal["north", "south", "west", "east"]

NOWHERE: Hex = 0
LONGEST_SIDE = 99
HIGHEST_BOARD = 99
HEX_NUMBERS = 10_000 * (HIGHEST_BOARD + 1)
"""Every hex's number is less."""


@lru_cache(maxsize=20_000)
def name(hex: Hex) -> str:
    return f"{hex:04d}"


def number(text: str) -> Hex | None:
    """The hex that a text names, with or without its leading zero."""
    fits = len(text) in (3, 4) or (len(text) in (5, 6) and text[0] != "0")
    return int(text) if fits and text.isascii() and text.isdigit() else None


def on_board(board: int, printed: Hex) -> Hex:
    return 10_000 * board + printed


def board_of(hex: Hex) -> int:
    """0 on a map that is all one piece."""
    return hex // 10_000


def printed(hex: Hex) -> Hex:
    """The number that the hex has on its own board."""
    return hex % 10_000


class Board(NamedTuple):
    """One board of a joined map, and where it lies."""

    number: int
    columns: int
    rows: int
    odd_columns_low: bool
    turned: bool = False
    west: int = 0
    """The columns to its west."""
    north: int = 0
    """The half hexes to its north."""

    def centre(self, column: int, row: int) -> Offset:
        """Of the hex with that printed number."""
        x, y = column, 2 * row + (column % 2 == self.odd_columns_low)
        if self.turned:
            x, y = self.columns + 1 - x, 2 * self.rows + 3 - y
        return self.west + x, self.north + y

    def top(self) -> dict[int, int]:
        """The centres of its northernmost hexes."""
        row = self.rows if self.turned else 1
        return dict(self.centre(column, row) for column in range(1, self.columns + 1))


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    odd_columns_low: bool = True
    boards: tuple[Board, ...] = ()
    """In rows from the north. None on a map that is all one piece."""

    @cached_property
    def centres(self) -> dict[Hex, Offset]:
        """Every hex, by rising number."""
        return {
            on_board(board.number, 100 * column + row): board.centre(column, row)
            for board in sorted(self.panels)
            for column in range(1, board.columns + 1)
            for row in range(1, board.rows + 1)
        }

    @cached_property
    def panels(self) -> tuple[Board, ...]:
        """Its boards, or else the whole map as board 0."""
        return self.boards or (Board(0, self.columns, self.rows, self.odd_columns_low),)

    @cached_property
    def by_centre(self) -> dict[Offset, Hex]:
        return {centre: hex for hex, centre in self.centres.items()}

    @cached_property
    def neighbours(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex's neighbours, by rising number."""
        if self.boards:
            return {hex: self._around(*centre) for hex, centre in self.centres.items()}
        centres, found = self.centres, {}
        for hex, (_, y) in centres.items():
            west = hex - 101 + y % 2  # a low hex touches its own row and the next
            around = west, west + 1, hex - 1, hex + 1, west + 200, west + 201
            inland = west in centres and west + 201 in centres and 1 < hex % 100 < self.rows
            found[hex] = around if inland else tuple(filter(centres.__contains__, around))
        return found

    def _around(self, x: int, y: int) -> tuple[Hex, ...]:
        steps = (-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)
        return tuple(sorted(filter(None, (self.by_centre.get((x + a, y + b)) for a, b in steps))))

    def across_seam(self, hex: Hex) -> list[Hex]:
        return [other for other in self.neighbours[hex] if board_of(other) != board_of(hex)]

    def position(self, hex: Hex) -> tuple[int, int]:
        """The column and row on the whole map, from 1. `NOWHERE` has 0 and 0."""
        x, y = self.centres.get(hex, (0, 0))
        return x, y // 2

    def at(self, column: int, row: int) -> Hex:
        """The reverse of `position`. `NOWHERE` if there is no such hex."""
        return self.by_centre.get((column, 2 * row + (column % 2 == self.odd_columns_low)), NOWHERE)

    def spread(self, distance: int) -> int:
        """The most by which the numbers of two hexes differ, if they are within that distance."""
        return HEX_NUMBERS if self.boards else 101 * distance

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.centres

    def require(self, hex: Hex) -> Hex:
        if hex not in self.centres:
            raise self.off_the_map(hex)
        return hex

    def off_the_map(self, hex: Hex) -> Refusal:
        if self.boards and not board_of(hex):
            example = name(on_board(self.boards[0].number, hex))
            return Refusal("terrain", "ak.boards.no-board", hex=name(hex), example=example)
        if board_of(hex) and not self.boards and printed(hex) in self:
            example = name(printed(hex))
            return Refusal("terrain", "ak.boards.one-board", hex=name(hex), example=example)
        if self.boards and all(board.number != board_of(hex) for board in self.boards):
            return Refusal("terrain", "ak.boards.not-laid", hex=name(hex), board=board_of(hex))
        return Refusal("terrain", "ak.refusal.off-the-map", hex=name(hex))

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

    def along(self, edge: Edge) -> set[Hex]:
        return {hex for hex in self.centres if edge in self.edges(hex)}

    def edge_made_of(self, hexes: Iterable[Hex]) -> Edge | None:
        """The edge that is exactly these hexes, if any is."""
        some = set(hexes)
        edges = self.edges(min(some)) if some else []
        return next((edge for edge in edges if self.along(edge) == some), None)

    def edges(self, hex: Hex) -> list[Edge]:
        column, y = self.centres[hex]
        on: dict[Edge, bool] = {
            "north": (column, y - 2) not in self.by_centre,
            "south": (column, y + 2) not in self.by_centre,
            "west": column == 1,
            "east": column == self.columns,
        }
        return [edge for edge, touches in on.items() if touches]


def dot(first: Offset, second: Offset) -> int:
    """The dot product on the ground, where a column is √3 half hexes wide."""
    return 3 * first[0] * second[0] + first[1] * second[1]
