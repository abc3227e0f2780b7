"""Converts hexes to points of the picture."""

from math import sqrt

from sangar.drawing.geometry import heading
from sangar.drawing.paths import polygon
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, Offset
from sangar.games.afrika_korps.rules.scenario import Scenario

HEX_RADIUS = 50
"""From the centre to a corner."""
HALF_HEX = HEX_RADIUS * sqrt(3) / 2
"""From the centre to the middle of a side."""
MARGIN = 24


def point(offset: Offset) -> complex:
    """The centre of a hex, which may be off the map."""
    column, half_rows = offset
    return complex(MARGIN + HEX_RADIUS * (1.5 * column - 0.5), MARGIN + HALF_HEX * (half_rows - 1))


def centre(grid: Grid, hex: Hex) -> complex:
    return point(grid.centres[hex])


def far_corner(grid: Grid) -> complex:
    last = point((grid.columns, 2 * grid.rows + 1))
    return last + complex(HEX_RADIUS + MARGIN, HALF_HEX + MARGIN)


def hex_outline(at: complex, size: float = 1) -> str:
    """Path data for a hex around a point, scaled by `size`."""
    return polygon([at + heading(60 * n) * HEX_RADIUS * size for n in range(6)])


def hex_centre(scenario: Scenario, hex: Hex) -> tuple[float, float]:
    at = centre(scenario.grid, hex)
    return at.real, round(at.imag, 1)


def map_size(scenario: Scenario) -> tuple[float, float]:
    corner = far_corner(scenario.grid)
    return corner.real, round(corner.imag, 1)
