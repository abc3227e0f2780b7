"""The lie of the land: hills, rivers, roads and bridges."""

from collections.abc import Sequence

from sangar.drawing.geometry import closed, middle
from sangar.drawing.paths import dash, loop, polygon, polyline
from sangar.drawing.svg import Markup, element, join, stroked
from sangar.games.over_the_top.drawing.canvas import (
    INK,
    SUNLIGHT,
    Canvas,
    along,
    around,
    edge,
    lanes,
    points,
)
from sangar.games.over_the_top.drawing.works import STONES
from sangar.games.over_the_top.rules.shapes import Shape, Strip

SLOPES = ("#7f8350", "#8f915a", "#a09f66", "#b2ad77")
"""From the foot of a hill to its top."""
REEDS = ("#4a5528", "#8f9250")
PAVING = ("#b5aa8e", "#a79c82", "#c0b597")
_MOST_CONTOUR_CORNERS = 24


def paint_hills(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """Terraces that pale towards the top, with hachures down from the foot's edge."""
    rng, foot = canvas.rng, canvas.area(shapes)
    terraces = [foot] + [
        canvas.stencil(_contour(canvas, shape, share) for shape in shapes)
        for share in (0.8, 0.58, 0.34)
    ]
    hachures = canvas.scattered(
        dash(place.at - place.left * reach / 2, place.left * rng.turn(6) * reach, 0)
        for place in around(shapes, -1, 7, 900)
        for reach in [rng.between(6, 19)]
    )
    tufts = canvas.scattered(
        dash(at, rng.turn(25) * -4j, 0) for at in canvas.scatter(shapes, 17, 700, margin=6)
    )
    return join(
        *(foot.stroke(SLOPES[0], width, 0.2) for width in (70, 44, 20)),
        *(foot.fill(INK, 0.06, height) for height in (5, 10, 16, 23)),
        *(
            join(
                *(terrace.fill(INK, 0.07, height) for height in (3, 7, 12)),
                *(terrace.fill(SUNLIGHT, 0.09, -height) for height in (3, 7)),
                terrace.fill(colour, 0.7),
                terrace.stroke("#4d4526", 0.9, 0.4),
            )
            for terrace, colour in zip(terraces, SLOPES, strict=True)
        ),
        foot.fill("url(#clods)"),
        hachures.stroke("#3d3a1f", 1.1, 0.4),
        tufts.stroke(REEDS[0], 1, 0.4),
    )


def _contour(canvas: Canvas, shape: Shape, share: float) -> str:
    """A ring inside the shape. `share` is 1 at its edge and 0 at its middle."""
    west, north, east, south = shape.box
    half = shape.width / 2 or min(east - west, south - north) / 2
    ring = edge(shape)
    summit = middle(ring)
    if isinstance(shape, Strip):
        ring = edge(shape, half * (share - 1))
    elif _sees_whole(ring, summit):
        ring = [summit + (corner - summit) * share for corner in ring]
    else:
        ring = edge(shape, min(half / 3, 50) * (share - 1))
    places = along([closed(ring)], 30, _MOST_CONTOUR_CORNERS)
    corners = [place.at + canvas.rng.nudge(min(half / 14, 7)) for place in places]
    return loop(corners, 0) if len(corners) > 2 else ""


def _sees_whole(ring: Sequence[complex], at: complex) -> bool:
    """Whether every side of a clockwise ring faces the point, so that shrinking stays inside."""
    sides = zip(ring, closed(ring)[1:], strict=True)
    return all(((a - at).conjugate() * (b - at)).imag >= 0 for a, b in sides)


def paint_rivers(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, water = canvas.rng, canvas.area(shapes)
    ripples = canvas.scattered(
        dash(place.at + place.left * rng.between(-30, 30), place.ahead * rng.between(6, 30), 0)
        for place in along(lanes(shapes, 60), 7, 700)
    )
    bank = canvas.scattered(
        dash(place.at + rng.nudge(2.5), place.ahead * rng.turn(25) * rng.between(4, 14), 0)
        for place in around(shapes, 3, 8, 800)
    )
    clumps = [place.at for place in around(shapes, 3, 34, 110) if rng.happens(0.55)]
    reeds = (dash(at + rng.nudge(7), rng.turn(30) * -9j, 0) for at in clumps for _ in range(5))
    return join(
        *(water.stroke("#56622f", width, 0.17) for width in (70, 48, 30)),
        bank.stroke(INK, 10, 0.3, height=-1),
        bank.stroke("#a8966b", 8, 0.9),
        water.fill("#74887d"),
        *(canvas.area(shapes, -margin).fill("#3c5c64", 0.3) for margin in (6, 14, 24)),
        canvas.clipped(
            water,
            ripples.stroke("#24444f", 2.6, 0.2, height=3),
            ripples.stroke("#d5e6e2", 0.9, 0.45),
        ),
        canvas.solids(reeds, 1.1, REEDS),
    )


def paint_roads(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """Paints all roads together, layer by layer, so that those which meet are joined."""
    rng, bed = canvas.rng, canvas.area(shapes)
    places = along(lanes(shapes, 50), 16, 450)
    ruts = canvas.scattered(
        dash(place.at + place.left * gauge + rng.nudge(1), place.ahead * rng.between(8, 22), 0)
        for place in places
        for gauge in (-11, 11)
    )
    gravel = (dash(place.at + rng.nudge(21), rng.nudge(1.5), 0) for place in places)
    return join(
        *(bed.stroke("#c9b98f", width, 0.13) for width in (26, 16)),
        bed.stroke("#4a3d29", 5, 0.55),
        bed.fill("#a5956f"),
        canvas.area(shapes, -6).fill("#bfb08b"),
        bed.fill("url(#clods)"),
        ruts.stroke("#7d6b4a", 4, 0.35),
        ruts.stroke(SUNLIGHT, 1.2, 0.35, height=2.4),
        canvas.solids(gravel, 1.5, STONES[:2]),
    )


def paint_bridges(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """A paved deck. A line has a parapet on each side, which stops short of its round ends."""
    rng, deck = canvas.rng, canvas.area(shapes)
    setts = (
        dash(place.at + place.left * across + rng.nudge(1), place.left * 8, 0)
        for place in along(lanes(shapes, 60), 8, 200)
        for across in range(-24, 25, 12)
    )
    spans = [shape for shape in shapes if isinstance(shape, Strip)]
    parapets = canvas.stencil(
        polyline([a + aside, b + aside])
        for shape in spans
        for a, b in zip(points(shape), points(shape)[1:], strict=False)
        if a != b
        for side in (1j, -1j)
        for aside in [(b - a) / abs(b - a) * side * (shape.width / 2 - 3)]
    )
    kerbs = "".join(polygon(edge(shape)) for shape in shapes if not isinstance(shape, Strip))
    return join(
        deck.fill("#c2b48f"),
        deck.fill("url(#clods)"),
        stroked(kerbs, STONES[3], 4),
        element(
            "g",
            *(parapets.stroke(INK, 10, 0.2, height) for height in (5, 10, 15)),
            stroke_linecap="butt",
        ),
        canvas.clipped(deck, canvas.solids(setts, 5.6, PAVING, square=True)),
        element(
            "g",
            parapets.stroke(INK, 10.4, 0.85),
            parapets.stroke(STONES[3], 9),
            parapets.stroke("#d8ccad", 7.6, dashes="13 1 9 1 16 1"),
            parapets.stroke(SUNLIGHT, 1.4, 0.5, height=-3),
            stroke_linecap="butt",
        ),
    )
