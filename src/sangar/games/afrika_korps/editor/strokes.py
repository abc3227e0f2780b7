"""The hexes under a finger."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sangar.core import JsonObject
from sangar.games.afrika_korps.drawing.layout import HALF_HEX, HEX_RADIUS, centre, point
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, name
from sangar.interfaces.editor import Spot

_LONGEST = 20_000
"""Hexes in one stroke: twice as many as the largest map has."""


def grid_of(data: JsonObject) -> Grid:
    map = data["map"]
    return Grid(map["columns"], map["rows"], map.get("low_columns", "odd") == "odd")


def names(hexes: Iterable[Hex]) -> list[str]:
    return [name(hex) for hex in hexes]


def numbers(written: Iterable[str | int]) -> list[Hex]:
    return [int(hex) for hex in written]


def hex_at(grid: Grid, spot: Spot) -> Hex:
    """The nearest, for a spot that is off the map."""
    at = complex(*spot)
    offset = at - point((0, 0))
    column = min(max(round(offset.real / (1.5 * HEX_RADIUS)), 1), grid.columns)
    row = min(max(round(offset.imag / (2 * HALF_HEX)), 1), grid.rows)
    guess = 100 * column + row
    return min((guess, *grid.neighbours[guess]), key=lambda hex: abs(centre(grid, hex) - at))


def hexes_along(grid: Grid, spots: Sequence[Spot]) -> list[Hex]:
    """Each is next to the last."""
    path = [hex_at(grid, spots[0])]
    for start, end in pairwise(hex_at(grid, spot) for spot in spots):
        first, last = centre(grid, start), centre(grid, end)
        while path[-1] != end and len(path) < _LONGEST:
            left = grid.distance(path[-1], end)
            nearer = [hex for hex in grid.neighbours[path[-1]] if grid.distance(hex, end) < left]
            path.append(min(nearer, key=lambda hex: _astray(centre(grid, hex), first, last)))
    return path


def straightened(grid: Grid, path: Sequence[Hex]) -> list[Hex]:
    """Without the corners and steps back of an unsteady hand."""
    way: list[Hex] = []
    for hex in path:
        while len(way) > 1 and grid.distance(way[-2], hex) <= 1:
            way.pop()
        if way[-1:] != [hex]:
            way.append(hex)
    return way


def _astray(at: complex, first: complex, last: complex) -> float:
    return round(abs(((at - first) / (last - first)).imag), 6)
