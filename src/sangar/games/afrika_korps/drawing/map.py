"""The whole map as one picture."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from sangar.drawing.geometry import heading
from sangar.drawing.paths import curve, dash, loop, pair, polygon, polyline
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, document, element, filled, join, label, number, stroked
from sangar.games.afrika_korps.drawing import terrain, towns
from sangar.games.afrika_korps.drawing.colours import FONT
from sangar.games.afrika_korps.drawing.coordinates import (
    HALF_HEX,
    HEX_RADIUS,
    centre,
    far_corner,
    point,
)
from sangar.games.afrika_korps.drawing.terrain import borders, relaxed
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, name
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.terrain import Ground, Way

SAND, SEPIA = "#ecdcb0", "#5d4526"
OUTWARDS = {"north": -1j, "south": 1j, "west": -1, "east": 1}


def draw_map(scenario: Scenario, shaded: Iterable[Hex] = ()) -> str:
    """An SVG of what play never changes. The same ground gives the same picture.

    `shaded` is the hexes of the map's areas. The rules keep only those that have a marker.
    """
    ground, grid = scenario.ground, scenario.grid
    sand, after_sand, lines = _bare(grid)
    rng, size = after_sand.copy(), far_corner(grid)
    unmarked = set(shaded).difference(ground.levels, ground.wadi, ground.marsh, ground.ocean)
    layers = {
        "sand": sand,
        "unmarked": terrain.paint_unmarked(grid, unmarked),
        "hill": terrain.paint_hills(ground, rng),
        "salt-marsh": terrain.paint_marsh(ground, rng) if ground.marsh else "",
        "wadi": terrain.paint_wadis(ground, rng),
        "ocean": terrain.paint_sea(ground, rng),
        "town": towns.paint_towns(ground) if ground.towns else "",
        "track": _tracks(ground),
        "road": _roads(ground),
        "fort": towns.paint_forts(ground),
        "grid": lines,
    }
    groups = [element("g", layer, class_=kind) for kind, layer in layers.items() if layer]
    return document(size.real, size.imag, *groups)


@lru_cache(maxsize=4)
def _bare(grid: Grid) -> tuple[Markup, SeededRandom, Markup]:
    """The sand and the grid. Cached, since they are most of the cost of each edit."""
    rng = SeededRandom(f"{grid.columns} {grid.rows}")
    seams = _seams(grid) if grid.boards else ""
    return _sand(grid, rng), rng, join(hexsides(grid), seams, _numbers(grid), _surround(grid))


def _sand(grid: Grid, rng: SeededRandom) -> Markup:
    size, hexes = far_corner(grid), len(grid.centres)

    def anywhere(count: int) -> list[complex]:
        return [rng.inside(0, size) for _ in range(count)]

    def drifts() -> str:
        """Long patches, all lying with the wind."""
        return "".join(
            loop(
                [
                    at + complex(2.3 * corner.real, corner.imag) * heading(-18)
                    for corner in rng.blob(0, rng.between(30, 95), 11, 0.35)
                ],
                places=0,
            )
            for at in anywhere(hexes // 22)
        )

    ripples = "".join(
        f"M{pair(at + row * (5 + 6j), 0)}q8-6 15-4t{rng.whole(9, 17)}-5"
        for at in anywhere(hexes // 9)
        for row in range(rng.whole(2, 3))
    )
    grit = "".join(
        dash(at + rng.nudge(22), places=0) for at in anywhere(hexes // 2) for _ in range(4)
    )
    scrub = "".join(f"M{pair(at, 0)}l-3-3m3 3v-5m0 5 3-3" for at in anywhere(hexes // 5))
    return join(
        filled(polygon(_paper(grid)), SAND),
        filled(drifts(), "#e9d7a8"),
        filled(drifts(), "#efe1b9"),
        stroked(ripples, "#dcc691", 1.2),
        stroked(grit, "#cdb680", 1.8),
        stroked(scrub, "#a9a370", 1.1),
    )


def _course(grid: Grid, way: Way) -> str:
    """A curve through the way's hexes, which runs off the paper where it ends on an edge."""
    first, last = _run_off(grid, way[0], way[1]), _run_off(grid, way[-1], way[-2])
    return curve([*first, *_eased(grid, way), *last])


def _eased(grid: Grid, way: Way) -> list[complex]:
    """The centres of its hexes, with the zigzag of the grid taken out a little."""
    line = [centre(grid, hex) for hex in way]
    inner = [relaxed(*three, 0.25) for three in zip(line, line[1:], line[2:], strict=False)]
    return [line[0], *inner, line[-1]]


def _run_off(grid: Grid, end: Hex, before: Hex) -> list[complex]:
    edges = [edge for edge in grid.edges(end) if edge not in grid.edges(before)]
    return [centre(grid, end) + OUTWARDS[edge] * 3 * HALF_HEX for edge in edges[:1]]


def _tracks(ground: Ground) -> Markup:
    path = "".join(_course(ground.grid, way) for way in ground.tracks)
    return join(
        stroked(path, "#f7edcf", 10, 0.75), stroked(path, "#86592c", 3, stroke_dasharray="11 9")
    )


def _roads(ground: Ground) -> Markup:
    path = "".join(_course(ground.grid, way) for way in ground.roads)
    return join(
        stroked(path, "#f7edcf", 19, 0.75),
        stroked("".join(_parapets(ground)), "#4d4034", 2.6),
        stroked(path, "#4d4034", 12),
        stroked(path, "#8d8172", 9),
        stroked(path, "#e9dfc6", 1, stroke_dasharray="7 9"),
    )


def _parapets(ground: Ground) -> Iterator[str]:
    """A bridge, wherever a road runs straight across a narrow wadi."""
    for way in ground.roads:
        line = _eased(ground.grid, way)
        for n in range(1, len(way) - 1):
            before, at, after = way[n - 1 : n + 2]
            straight = ground.grid.offset(before, at) == ground.grid.offset(at, after)
            if straight and ground.wadi & {before, at, after} == {at}:
                ahead = (line[n + 1] - line[n - 1]) / abs(line[n + 1] - line[n - 1])
                for side in (1j, -1j):
                    wall = (-45 + 17 * side, -38 + 10 * side, 38 + 10 * side, 45 + 17 * side)
                    yield polyline([line[n] + ahead * corner for corner in wall])


def hexsides(grid: Grid) -> Markup:
    """The upper half of every hex. The surround has the sides that this leaves out."""
    half, rise = number(HEX_RADIUS / 2), number(HALF_HEX)
    roof = f"l{half}-{rise}h{HEX_RADIUS}l{half} {rise}"
    sides = "".join(f"M{pair(point(at) - HEX_RADIUS)}{roof}" for at in grid.centres.values())
    return stroked(sides, SEPIA, 1, 0.2, stroke_linecap="butt")


def _numbers(grid: Grid) -> Markup:
    labels = [
        element("text", name(hex), x=at.real, y=round(at.imag - HALF_HEX + 11))
        for hex in grid.centres
        for at in [centre(grid, hex)]
    ]
    return element(
        "g",
        *labels,
        fill=SEPIA,
        fill_opacity=0.55,
        font_family=FONT,
        font_size=9,
        text_anchor="middle",
        text_rendering="geometricPrecision",
    )


def _surround(grid: Grid) -> Markup:
    """Pales the paper that is off the map, and rules a frame."""
    border = next(borders(grid.by_centre))
    outline = [
        point(inside) + (point(outside) - point(inside)) * heading(30) * HEX_RADIUS / (2 * HALF_HEX)
        for inside, outside in border
    ]
    paper = _paper(grid)
    return join(
        filled(polygon(paper[::-1]) + polygon(outline), "#f6edd3", 0.4),
        stroked(polygon(outline), SEPIA, 1.2, 0.45),
        stroked(polygon(paper), "#f3e9cd", 26),
        stroked(polygon(_paper(grid, 13)), SEPIA, 1),
        stroked(polygon(_paper(grid, 8)), SEPIA, 3, stroke_linejoin="miter"),
    )


def _paper(grid: Grid, inset: float = 0) -> list[complex]:
    first, last = complex(inset, inset), far_corner(grid) - complex(inset, inset)
    return [first, complex(last.real, first.imag), last, complex(first.real, last.imag)]


def _seams(grid: Grid) -> Markup:
    """The lines between joined boards, and each board's number."""
    sides = (
        _common_side(centre(grid, hex), centre(grid, other))
        for hex in grid.centres
        for other in grid.across_seam(hex)
        if hex < other
    )
    return join(stroked("".join(sides), SEPIA, 2.4, 0.5), *_board_numbers(grid))


def _common_side(first: complex, second: complex) -> str:
    half = (second - first) / abs(second - first) * heading(90) * HEX_RADIUS / 2
    return polyline([(first + second) / 2 - half, (first + second) / 2 + half])


def _board_numbers(grid: Grid) -> list[Markup]:
    """In each board's hex 0101, which also shows which way round it lies."""
    return [label(str(b.number), point(b.centre(1, 1)) + 18j, 46, "#b39a66") for b in grid.boards]
