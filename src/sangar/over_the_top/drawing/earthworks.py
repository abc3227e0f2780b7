"""What is dug, blown or trodden into the ground: trenches, craters and mud."""

from collections.abc import Sequence

from sangar.drawing.chance import Chance
from sangar.drawing.geometry import Line, closed, length, middle, stations
from sangar.drawing.paths import dash, disc, loop, polygon, polyline
from sangar.drawing.svg import Markup, element, filled, gradient, join, stroked
from sangar.over_the_top.drawing.easel import (
    INK,
    SHADOW,
    SUNLIGHT,
    Easel,
    along,
    around,
    edge,
    lanes,
)
from sangar.over_the_top.rules.shapes import Shape, Strip

SPOIL = "#b39f75"
CLODS = ("#a38e66", "#75603f")
SANDBAGS = ("#cdbb8e", "#bba778", "#a99a72")
PLANKS = ("#a68655", "#8f7146", "#9b8662")


def paint_trenches(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    """All at once, layer by layer, so that trenches which meet run into each other."""
    chance = easel.chance
    cut, floor = easel.area(shapes), easel.area(shapes, -6)
    posts = (dash(place.at) for place in around(shapes, -4.5, 27, 600))
    puddles = [
        chance.blob(at + chance.nudge(14), 9, 6, 0.4) for at in easel.scatter(shapes, 150, 60)
    ]
    return join(
        _parapet(easel, shapes),
        cut.stroke(INK, 2),
        cut.fill("#6f5636"),
        easel.area(shapes, -3).stroke(INK, 0.7, 0.6),
        floor.stroke(INK, 1.4, 0.8),
        easel.solids(posts, 3.6, PLANKS[:1]),
        floor.fill("#2b2219"),
        easel.clipped(
            floor,
            floor.fill("#54442f", 0.5, height=5),
            floor.fill("#5d4c35", 0.8, height=10),
            filled("".join(map(loop, puddles)), "#66736c", 0.6),
            _duckboards(easel, lanes(shapes, 45)),
        ),
    )


def _parapet(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance = easel.chance
    lumps = (
        disc(p.at + chance.nudge(4), chance.between(7, 13)) for p in around(shapes, 7, 26, 500)
    )
    bank, foot = easel.stencil(lumps), easel.area(shapes, 11)
    bags = (
        dash(place.at + chance.nudge(0.9), place.ahead * chance.turn(12) * 4.6)
        for place in around(shapes, 3.6, 10, 1600)
        if chance.happens(0.94)
    )
    return join(
        foot.stroke(SPOIL, 34, 0.12),
        foot.stroke(INK, 12, 0.12, height=4),
        bank.fill(INK, 0.12, height=2),
        element("g", bank.fill(SPOIL), foot.fill(SPOIL), opacity=0.55),
        easel.solids(bags, 5.4, SANDBAGS),
    )


def _duckboards(easel: Easel, courses: Sequence[Line]) -> Markup:
    chance = easel.chance
    rails = easel.stencil(map(polyline, courses))
    slats = (
        dash(place.at + chance.nudge(0.8), place.left * chance.turn(6) * 17)
        for place in along(courses, 5.6, 1400)
        if chance.happens(0.93)
    )
    return join(
        rails.stroke("#6b5434", 12),
        rails.stroke("#33281c", 8.6),
        easel.solids(slats, 3.3, PLANKS, square=True),
    )


def paint_craters(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance = easel.chance
    slope = (0, "#2c2217", 1), (0.5, "#66533a", 1), (1, "#b49e73", 1)
    easel.definitions.append(gradient("linearGradient", "bowl", *slope, x1=0.15, x2=0.85, y2=1))
    rings = [edge(shape) for shape in shapes]
    hole = easel.area(shapes)
    thrown = (
        dash(place.at + place.left * chance.between(0, 4.6) ** 2, chance.nudge(2))
        for place in around(shapes, 3, 11, 700)
    )
    lip = easel.stencil(
        dash(place.at + chance.nudge(2), place.ahead * chance.turn(25) * 5)
        for place in around(shapes, 3, 9, 900)
    )
    return join(
        filled("".join(_splash(chance, ring, 1) for ring in rings), "#3b2e20", 0.17),
        filled("".join(_splash(chance, ring, 0.6) for ring in rings), SPOIL, 0.36),
        hole.stroke(INK, 24, 0.09, height=5),
        hole.stroke(SUNLIGHT, 20, 0.09, height=-3),
        lip.stroke(INK, 8, 0.3, height=2.6),
        lip.stroke("#a28d65", 7.5),
        lip.stroke("#cdba8f", 3.6, 0.8, height=-1.4),
        easel.solids(thrown, 2, CLODS),
        *(filled(polygon(ring), "url(#bowl)") for ring in rings),
        easel.clipped(hole, _bowls(easel, shapes), hole.stroke(INK, 2, 0.45)),
    )


def _splash(chance: Chance, ring: Line, reach: float) -> str:
    """The rays of earth that a shell threw out."""
    girth = length(closed(ring))
    reach *= min(48, girth / 7)
    rays = [
        place.at + place.left * reach * (chance.between(0.5, 1.5) if n % 2 else 0.25)
        for n, place in enumerate(stations(closed(ring), max(1, girth / 34)))
    ]
    return polygon(rays, 0) if rays else ""


def _bowls(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, gullies, steps, pools = easel.chance, [], [], []
    for shape in shapes:
        if isinstance(shape, Strip):
            continue
        ring = edge(shape)
        centre = middle(ring)
        spokes = [p.at - centre for p in stations(closed(ring), length(closed(ring)) / 13)]
        gullies += [dash(centre + s * 0.74, s * chance.between(0.2, 0.5)) for s in spokes]
        floor = [centre + SHADOW + s * chance.between(0.48, 0.64) for s in spokes]
        (pools if chance.happens(0.42) else steps).append(floor)
    pit = easel.stencil(map(loop, steps))
    return join(
        stroked("".join(gullies), INK, 1.5, opacity=0.17),
        pit.stroke("#403323", 9, 0.25),
        pit.fill("#352a1d", 0.5),
        easel.clipped(pit, pit.fill("#64523a", 0.55, height=7)),
        _water(easel, pools),
    )


def paint_mud(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, mire = easel.chance, easel.area(shapes)
    slicks = easel.stencil(
        dash(at, chance.turn(30) * chance.between(3, 17)) for at in easel.scatter(shapes, 14, 700)
    )
    puddles = [
        [at + complex(p.real * 1.5, p.imag * 0.8) for p in chance.blob(0, size, 8, 0.5)]
        for at in easel.scatter(shapes, 46, 70, margin=16)
        if (size := chance.between(2, 16)) > 5
    ]
    return join(
        mire.stroke("#4f402d", 14, 0.2),
        mire.stroke(SPOIL, 3, 0.5, height=1),
        mire.fill("#584733"),
        easel.clipped(
            mire,
            mire.stroke(INK, 12, 0.1),
            mire.stroke(INK, 3, 0.3, height=1),
            slicks.stroke("#9b8865", 3, 0.3, height=1.6),
            slicks.stroke("#3c2f21", 3.4, 0.6),
            _water(easel, puddles),
        ),
    )


def _water(easel: Easel, pools: Sequence[Line]) -> Markup:
    """Standing water with a grey sky in it."""
    chance, water = easel.chance, easel.stencil(map(loop, pools))
    glints = (
        dash(middle(pool) + chance.nudge(reach * 0.55), reach * chance.between(0.2, 0.6))
        for pool in pools
        for reach in [abs(pool[0] - middle(pool))] * 3
    )
    return join(
        water.stroke("#33291c", 7, 0.35),
        water.stroke("#b5b398", 1.2, 0.5, height=0.7),
        water.fill("#3d4a44"),
        easel.clipped(
            water,
            water.fill("#62756d", 0.8, height=3),
            water.fill("#8b9d93", 0.5, height=9),
            stroked("".join(glints), "#dfe6d8", 0.8, opacity=0.4),
        ),
    )
