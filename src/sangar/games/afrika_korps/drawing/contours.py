"""Soft outlines round sets of hexes."""

from collections.abc import Collection, Iterator, Sequence
from math import cos, sin
from typing import NamedTuple, TypeAlias

from sangar.drawing.geometry import Line, Station, closed, stations
from sangar.drawing.paths import loop
from sangar.games.afrika_korps.drawing.layout import point
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, Offset

CLOCKWISE = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""The ways to a hex's neighbours, from the north."""
BEYOND = 2
"""How many hexes an area runs on past the map's edge, so that it does not seem to end there."""
Border: TypeAlias = list[tuple[Offset, Offset]]
"""A ring of hexsides, each as the hex inside it and the hex outside. The inside is on the right."""


class Contour(NamedTuple):
    """The rings round an area and its holes."""

    rings: Sequence[Line]

    def path(self, out: float = 0, shift: complex = 0) -> str:
        """The area, grown by `out` and moved by `shift`."""
        return "".join(loop([at + shift for at in _weathered(ring, out)]) for ring in self.rings)

    def walk(self, step: float) -> Iterator[Station]:
        for ring in self.rings:
            yield from stations(closed(_cut(_weathered(ring, 0))), step)


def contour(grid: Grid, hexes: Collection[Hex]) -> Contour:
    """It keeps well clear of every hex's centre, so there is no doubt which hexes are in."""
    cells = {cell for hex in hexes for cell in _with_overhang(grid, hex)}
    return Contour([_softened(border) for border in borders(cells)])


def borders(cells: Collection[Offset]) -> Iterator[Border]:
    def beside(cell: Offset, side: int) -> Offset:
        across, down = CLOCKWISE[side % 6]
        return cell[0] + across, cell[1] + down

    sides = [(cell, n) for cell in sorted(cells) for n in range(6) if beside(cell, n) not in cells]
    unwalked = set(sides)
    for cell, side in sides:
        border = []
        while (cell, side) in unwalked:
            unwalked.remove((cell, side))
            border.append((cell, beside(cell, side)))
            ahead = beside(cell, side + 1)
            cell, side = (ahead, (side - 1) % 6) if ahead in cells else (cell, (side + 1) % 6)
        if border:
            yield border


def drift(at: complex) -> complex:
    """A wobble of up to 5 each way. It depends only on the place, so neighbours share it."""
    x, y = at.real, at.imag
    return complex(
        3 * sin(y / 37 + x / 91) + 2 * sin(y / 19 - x / 29),
        3 * cos(x / 41 - y / 83) + 2 * sin(x / 17 + y / 31),
    )


def relaxed(before: complex, at: complex, after: complex, share: float) -> complex:
    """A corner, drawn by that share towards the middle of its neighbours."""
    return at + ((before + after) / 2 - at) * share


def _with_overhang(grid: Grid, hex: Hex) -> Iterator[Offset]:
    (column, half_rows), edges = grid.centres[hex], grid.edges(hex)
    west, east, north, south = (
        BEYOND if edge in edges else 0 for edge in ("west", "east", "north", "south")
    )
    for across in range(-west, east + 1):
        stagger = across % 2 * (-1 if half_rows % 2 else 1)
        for down in range(-north, south + 1):
            yield column + across, half_rows + stagger + 2 * down


def _softened(border: Border) -> Line:
    ring = [(point(inside) + point(outside)) / 2 for inside, outside in border]
    # Smoothing alone would shrink small areas; the last pass fills them out again.
    for share in (0.5, 0.5, -0.55, -0.55):
        ring = [relaxed(*three, share) for three in _threes(ring)]
    return [at + drift(at) for at in ring]


def _threes(ring: Line) -> Iterator[tuple[complex, complex, complex]]:
    return zip([ring[-1], *ring[:-1]], ring, [*ring[1:], ring[0]], strict=True)


def _weathered(ring: Line, out: float) -> Line:
    """The ring, moved outwards and given small spurs and gullies."""
    moved = [
        at - 1j * out * (after - before) / abs(after - before)
        for before, at, after in _threes(ring)
    ]
    return [at + drift(at * 2.7) * 0.75 for at in _cut(moved)]


def _cut(ring: Line) -> Line:
    """One step towards the curve that `loop` draws."""
    return [
        (3 * at + other) / 4 for before, at, after in _threes(ring) for other in (before, after)
    ]
