"""Hills, wadis, salt marsh and the sea. The light comes from the north-west."""

from collections.abc import Collection, Iterator, Sequence
from math import cos, sin
from typing import NamedTuple, TypeAlias

from sangar.drawing.geometry import Line, Station, closed, stations
from sangar.drawing.paths import curve, dash, loop, pair, polyline
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, join, pattern, stroked
from sangar.games.afrika_korps.drawing.coordinates import centre, point
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, Offset
from sangar.games.afrika_korps.rules.terrain import Ground

CLOCKWISE = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
"""The offsets to a hex's neighbours, from the north."""
BEYOND = 2
"""How many hexes an area runs on past the map's edge, so that it does not seem to end there."""
Border: TypeAlias = list[tuple[Offset, Offset]]
"""A ring of hexsides, each as the hex inside it and the hex outside. The inside is on the right."""


class Contour(NamedTuple):
    """The rings round an area and its holes."""

    rings: Sequence[Line]

    def path(self, out: float = 0, shift: complex = 0) -> str:
        """The area, grown by `out` and moved by `shift`."""
        return "".join(loop([at + shift for at in _roughened(ring, out)]) for ring in self.rings)

    def walk(self, step: float) -> Iterator[Station]:
        for ring in self.rings:
            yield from stations(closed(_cut(_roughened(ring, 0))), step)


def contour(grid: Grid, hexes: Collection[Hex]) -> Contour:
    """A smooth outline of the hexes. It keeps clear of every centre, so none is in doubt."""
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


def _roughened(ring: Line, out: float) -> Line:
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


HILL_TINTS = ("#d6b277", "#c0935a", "#aa7a48", "#96663c")
"""By level. Any higher hill takes the last."""
EARTH, SCRUB = "#7d5a30", "#7f8a4e"


def paint_unmarked(grid: Grid, hexes: Collection[Hex]) -> Markup:
    area = contour(grid, hexes).path()
    return join(filled(area, EARTH, 0.06), stroked(area, EARTH, 1.4, 0.25, stroke_dasharray="0 6"))


def paint_hills(ground: Ground, rng: SeededRandom) -> Markup:
    layers = []
    for level in range(1, max(ground.levels.values(), default=0) + 1):
        hill = contour(ground.grid, [hex for hex, n in ground.levels.items() if n >= level])
        layers += [
            filled(hill.path(5, 4 + 6j), EARTH, 0.17),
            filled(hill.path(1, -2.5 - 3j), "#fff6dc", 0.7),
            filled(hill.path(), HILL_TINTS[min(level, len(HILL_TINTS)) - 1]),
            filled(hill.path(-10, -2 - 3j), "#fff0c4", 0.14),
            filled(hill.path(-21, -3 - 4j), "#fff0c4", 0.14),
            stroked(_hachures(hill, rng, 17), EARTH, 1.1, 0.5),
            stroked(hill.path(), EARTH, 1.6, 0.8),
        ]
    return join(*layers)


def paint_wadis(ground: Ground, rng: SeededRandom) -> Markup:
    wadi = contour(ground.grid, ground.wadi)
    stones = "".join(dash(at, rng.nudge(2)) for at in _scattered(ground.grid, ground.wadi, rng, 9))
    bushes = [
        place.at - place.left * rng.between(12, 20) for place in wadi.walk(24) if rng.happens(0.45)
    ]
    streams = "".join(
        curve([at + drift(at * strand) * 2.6 for at in course])
        for course in _watercourses(ground.grid, ground.wadi)
        for strand in (0.8, 1.3)
    )
    return join(
        filled(wadi.path(3, 1 + 1.5j), "#f8eed0"),
        filled(wadi.path(), "#b39a6c"),
        filled(wadi.path(-8, 1.5 + 2.5j), "#d2c29b"),
        stroked(streams, "#e8dfc0", 9),
        stroked(streams, "#b3a37c", 1, stroke_dasharray="15 5 1 5 1 5"),
        stroked(stones, "#94835e", 2),
        stroked(_hachures(wadi, rng, 12), "#6b532f", 1.1, 0.65),
        stroked(wadi.path(), "#6b532f", 1.6),
        stroked("".join(dash(at + rng.nudge(4)) for at in bushes * 3), SCRUB, 5),
    )


def paint_marsh(ground: Ground, rng: SeededRandom) -> Markup:
    grid, deep = ground.grid, ground.marsh - ground.partial_marsh
    whole, heart = contour(grid, ground.marsh).path(), contour(grid, deep)
    tufts = "".join(
        f"M{pair(at - 7)}h14m-7 0v-6m-2.5 6-2-4.5m7 4.5 2-4.5"
        for at in _scattered(grid, deep, rng, 2)
    )
    return join(
        element("defs", _crust()),
        filled(whole, "#e2e3d2"),
        stroked(whole, "#fbf9f0", 8),
        filled(heart.path(-3), "#bfcbbf"),
        filled(heart.path(-20), "#b0c2ba"),
        filled(whole, "url(#crust)"),
        stroked(whole, "#7f9189", 1.4, stroke_dasharray="7 4"),
        stroked(tufts, "#4f6f68", 1.2),
    )


def paint_sea(ground: Ground, rng: SeededRandom) -> Markup:
    grid, ocean = ground.grid, ground.ocean
    sea = contour(grid, ocean)
    open_water = [hex for hex in ocean if ocean.issuperset(grid.neighbours[hex])]
    waves = "".join(
        f"M{pair(at - 10)}q5 4 10-2q5 6 10 2" for at in _scattered(grid, open_water, rng, 1)
    )
    return join(
        filled(sea.path(13), "#faf1d6"),
        filled(sea.path(), "#a9d6cf"),
        filled(sea.path(-13), "#86c1c4"),
        filled(sea.path(-30), "#6aabba"),
        filled(contour(grid, open_water).path(), "#5a9cb2"),
        stroked(sea.path(-5), "#fff", 2, 0.8, stroke_dasharray="38 9 14 7"),
        stroked(sea.path(), "#3f7785", 1.5),
        stroked(waves, "#c4e3e2", 1.3),
    )


def _hachures(area: Contour, rng: SeededRandom, longest: float) -> str:
    """Strokes inwards from the outline, long and short by turns."""
    strokes = []
    for n, place in enumerate(area.walk(6.5)):
        share = 0.55 if n % 2 else 1
        inwards = place.left * longest * share * rng.between(0.75, 1)
        strokes.append(polyline([place.at, place.at - inwards]))
    return "".join(strokes)


def _scattered(grid: Grid, hexes: Collection[Hex], rng: SeededRandom, each: int) -> list[complex]:
    return [centre(grid, hex) + rng.nudge(27) for hex in sorted(hexes) for _ in range(each)]


def _watercourses(grid: Grid, wadi: frozenset[Hex]) -> Iterator[list[complex]]:
    """Lines along the middle of a wadi, found by sweeping it from one end, rank by rank."""
    dry = set(wadi)
    for source in sorted(wadi):
        if source not in dry:
            continue
        dry.remove(source)
        heads = [([source], [centre(grid, source)])]
        while heads:
            rank, course = heads.pop()
            onward = dry & {other for hex in rank for other in grid.neighbours[hex]}
            dry -= onward
            branches = list(_touching(grid, onward))
            if len(branches) != 1:
                yield course
            for branch in branches:
                centres = [centre(grid, hex) for hex in branch]
                middle = sum(centres) / len(centres)
                nearest = min(centres, key=lambda at: abs(at - middle))
                behind = course if len(branches) == 1 else course[-2:]
                heads.append((branch, [*behind, middle if len(branch) < 3 else nearest]))


def _touching(grid: Grid, hexes: set[Hex]) -> Iterator[list[Hex]]:
    """The hexes, in groups that touch."""
    left = set(hexes)
    while left:
        group = [min(left)]
        left.remove(group[0])
        for hex in group:
            joining = sorted(left.intersection(grid.neighbours[hex]))
            left.difference_update(joining)
            group += joining
        yield group


def _crust() -> Markup:
    """A tile of cracked salt: a honeycomb with its corners shaken."""
    rng, across, down = SeededRandom("crust"), 6, 8
    shaken = [[rng.nudge(5) for _ in range(down)] for _ in range(across)]

    def corner(x: int, y: int) -> complex:
        return complex(17 * x + 3 * (-1) ** (x + y), 10 * y) + shaken[x % across][y % down]

    cracks = "".join(
        polyline([corner(x, y + 1), corner(x, y), corner(x + 1 - (x + y) % 2, y)])
        for x in range(-1, across + 1)
        for y in range(-1, down + 1)
    )
    return pattern("crust", 17 * across, 10 * down, stroked(cracks, "#fff", 1.2, 0.7))
