"""The seams between joined boards, and each board's number."""

from sangar.drawing.geometry import heading
from sangar.drawing.paths import polyline
from sangar.drawing.svg import Markup, join, label, stroked
from sangar.games.afrika_korps.drawing.coordinates import HEX_RADIUS, centre, point
from sangar.games.afrika_korps.rules.hexes import Grid

_INK = "#5d4526"


def draw_boards(grid: Grid) -> Markup:
    sides = (
        _common_side(centre(grid, hex), centre(grid, other))
        for hex in grid.centres
        for other in grid.across_seam(hex)
        if hex < other
    )
    return join(stroked("".join(sides), _INK, 2.4, 0.5), *_numbers(grid))


def _common_side(first: complex, second: complex) -> str:
    half = (second - first) / abs(second - first) * heading(90) * HEX_RADIUS / 2
    return polyline([(first + second) / 2 - half, (first + second) / 2 + half])


def _numbers(grid: Grid) -> list[Markup]:
    """In each board's hex 0101, which also shows which way round it lies."""
    return [label(str(b.number), point(b.centre(1, 1)) + 18j, 46, "#b39a66") for b in grid.boards]
