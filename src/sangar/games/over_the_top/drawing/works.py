"""Built terrain: wire, stone walls, ruined houses and pillboxes."""

from cmath import phase
from collections.abc import Sequence
from itertools import pairwise
from math import degrees

from sangar.drawing.geometry import Line, closed, middle
from sangar.drawing.paths import dash, loop, pair, polygon, polyline
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, join, pattern, stroked
from sangar.games.over_the_top.drawing.canvas import (
    INK,
    SUNLIGHT,
    Canvas,
    Stencil,
    along,
    around,
    edge,
    lanes,
)
from sangar.games.over_the_top.rules.shapes import Shape

STONES = ("#aca084", "#968a70", "#bdb090", "#827760")
BRICKS = ("#9c6044", "#7f5039", "#c9b99b", "#a99b80")
TIMBER = ("#4a3826", "#33291e")
WALL = 8


def paint_wire(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, belt, courses = canvas.rng, canvas.area(shapes), lanes(shapes, 19)
    coils = canvas.stencil(
        f"M{pair(place.at + place.left * 8 + rng.nudge(1.6))}"
        f"a{rng.whole(7, 9)} {rng.whole(7, 9)} 0 1 1 {pair(place.ahead * -4)}"
        for place in along(courses, 8.5, 700)
    )
    strands = canvas.stencil(map(polyline, courses))
    pickets = (
        dash(place.at, place.ahead * lean * rng.turn(12) * 19)
        for place in along(courses, 56, 130)
        for lean in (0.7 + 1j, 0.7 - 1j)
    )
    return join(
        belt.fill("#46331f", 0.2),
        coils.stroke(INK, 1, 0.22, height=3),
        strands.stroke("#2a2622", 0.8),
        coils.stroke("#24211f", 1.15),
        coils.stroke("#24211f", 2.1, dashes="0 6.3"),
        coils.stroke("#d5d8d2", 0.55, 0.9, height=-0.4, dashes="9 12 4 14"),
        canvas.solids(pickets, 3, ("#c2a36e", "#a98b5c"), square=True),
    )


def paint_walls(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, area = canvas.rng, canvas.area(shapes)
    faces = (
        dash(place.at + rng.nudge(0.7), place.ahead * rng.turn(12) * rng.between(2, 5))
        for place in around(shapes, -3.4, 9, 800)
    )
    caps = (
        dash(place.at + rng.nudge(1), place.left * rng.turn(14) * rng.between(3, 7))
        for place in along(lanes(shapes, 13), 6.6, 700)
    )
    return join(
        area.fill(INK, 0.22, height=8),
        area.fill(INK, 0.25, height=4),
        area.fill("#575246"),
        canvas.solids(faces, 6, STONES[1::2]),
        canvas.solids(caps, 5.6, STONES[:3]),
    )


def paint_buildings(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, area = canvas.rng, canvas.area(shapes)
    rings = [edge(shape, -WALL / 2) for shape in shapes]
    footings = canvas.stencil(map(polygon, rings))
    stains = [loop(rng.blob(at, 27, 17, 0.55), 0) for at in canvas.scatter(shapes, 48, 130)]
    spilt = (
        dash(place.at + place.left * rng.between(0, 4.4) ** 2, rng.turn() * 4.4, 0)
        for place in around(shapes, 2, 13, 500)
    )
    return join(
        *(area.stroke("#c2b08e", width, 0.11) for width in (60, 40, 20)),
        canvas.solids(spilt, 2.8, BRICKS, square=True),
        *(_floor(canvas, edge(shape)) for shape in shapes),
        canvas.clipped(
            area,
            filled("".join(stains[::2]), "#9a8b6d", 0.6),
            filled("".join(stains[1::4]), INK, 0.2),
            area.fill("url(#clods)"),
            *(footings.stroke(INK, width, 0.09) for width in (44, 26)),
            footings.stroke("#66523e", WALL),
            _rubble(canvas, shapes),
        ),
        area.stroke(INK, 1, 0.6),
        _masonry(canvas.stencil(wall for ring in rings for wall in _standing_walls(rng, ring))),
    )


def _rubble(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """The roof and the upper walls, which lie round the edge of the floor."""
    rng = canvas.rng
    heaps = [place.at for place in around(shapes, -14, 130, 60)]
    dust = canvas.stencil(loop(rng.blob(at, 22, 13, 0.4), 0) for at in heaps)
    spots = [place.at + rng.nudge(7) for place in around(shapes, -7, 8, 800)]
    spots += [at + rng.nudge(19) for at in heaps for _ in range(14)]
    beams = (dash(at + rng.nudge(9), rng.turn() * rng.between(28, 64)) for at in heaps)
    return join(
        dust.stroke("#b5a283", 14, 0.25),
        dust.fill(INK, 0.2, height=3),
        dust.fill("#a39073", 0.85),
        canvas.solids(beams, 3.6, TIMBER, square=True),
        canvas.solids((dash(at, rng.turn() * 5.4, 0) for at in spots), 3.4, BRICKS, square=True),
    )


def _masonry(walls: Stencil) -> Markup:
    return element(
        "g",
        *(walls.stroke(INK, WALL + 1, 0.2, height) for height in (4, 8, 12)),
        walls.stroke(INK, WALL + 1.4, 0.85),
        walls.stroke("#8d8069", WALL),
        walls.stroke("#cdbf9f", WALL - 1, dashes="9 .8 6 .8 12 .8 7 .8"),
        walls.stroke("#a06a4b", WALL - 1, 0.75, dashes="0 17.4 12 33 7 52"),
        walls.stroke(SUNLIGHT, 1.2, 0.4, height=-3),
        stroke_linecap="butt",
        stroke_linejoin="miter",
    )


def _floor(canvas: Canvas, ring: Line) -> Markup:
    """Boards or tiles, laid square to the first wall."""
    wall = ring[1] - ring[0]
    if canvas.rng.happens(0.4):
        size = 20
        laid = filled("M0 0h20v20H0z", "#85775e"), filled("M0 0h10v20h10V10H0z", "#6c5c47")
    else:
        size = 42
        joints = "M0 3h42M0 10h42M0 17h42M0 24h42M0 31h42M0 38h42M9 3v7M30 17v7M18 31v7"
        laid = (
            filled("M0 0h42v42H0z", "#8f714b"),
            join(filled("M0 3h42v7H0zM0 24h42v7H0z", "#9e8158"), stroked(joints, "#4d3a25", 0.7)),
        )
    id = f"floor{len(canvas.definitions)}"
    canvas.definitions.append(pattern(id, size, size, *laid, turn=degrees(phase(wall))))
    return filled(polygon(ring), f"url(#{id})")


def _standing_walls(rng: SeededRandom, ring: Line) -> list[str]:
    """Each corner stands, with some of the wall on either side of it."""
    walls = list(pairwise(closed(ring)))
    pieces = []
    for (before, corner), (_, after) in zip(walls, [*walls[1:], walls[0]], strict=True):
        first, last = (
            corner + (end - corner) * rng.pick((0.12, 0.22, 0.3, 0.4, 0.52))
            for end in (before, after)
        )
        pieces.append(polyline([first, corner, last]))
    return pieces


def paint_pillboxes(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, area, roof = canvas.rng, canvas.area(shapes), canvas.area(shapes, -8)
    slits = (
        dash((a + b) / 2, (b - a) * 0.45)
        for shape in shapes
        for a, b in pairwise(closed(edge(shape, -4)))
        if abs(b - a) > 26
    )
    spots = list(canvas.scatter(shapes, 24, 90))
    stains = [loop(rng.blob(at, rng.between(4, 13), 13, 0.6)) for at in spots]
    cracks = (_crack(rng, place.at, -place.left) for place in around(shapes, -8, 85, 40))
    chips = (
        dash(place.at + rng.nudge(8), rng.turn() * rng.between(3, 7), 0)
        for place in around(shapes, 3, 11, 200)
    )
    boards = (polyline(row) for row in lanes(shapes, 9))
    vents = (dash(middle(edge(shape))) for shape in shapes if not shape.width)
    return join(
        *(area.stroke("#b39f75", width, 0.14) for width in (54, 38, 22)),
        canvas.solids(chips, 3.4, STONES[1::2], square=True),
        *(area.fill(INK, 0.2, height) for height in (4, 8, 12)),
        area.stroke(INK, 2, 0.85),
        area.fill("#b9b5a0"),
        canvas.clipped(area, area.fill("#706f63", height=6), roof.stroke(INK, 12, 0.22, height=6)),
        stroked("".join(slits), "#15120e", 3.6),
        roof.stroke(SUNLIGHT, 1.4, 0.6, height=-0.6),
        roof.fill("#999684"),
        canvas.clipped(
            roof,
            stroked("".join(boards), INK, 0.5, opacity=0.16),
            roof.stroke("#4f5730", 9, 0.2),
            roof.fill("url(#clods)"),
            filled("".join(stains[::3]), "#66733f", 0.3),
            filled("".join(stains[1::3]), INK, 0.1),
            stroked("".join(cracks), INK, 0.7, opacity=0.6),
            canvas.solids(vents, 7, ("#6e5541",)),
        ),
    )


def _crack(rng: SeededRandom, start: complex, way: complex) -> str:
    course = [start]
    for _ in range(4):
        course.append(course[-1] + way * rng.turn(55) * 5)
    return polyline(course)
