"""Natural and dug terrain: trenches, craters, mud, woods and hedges."""

from collections.abc import Iterable, Iterator, Sequence

from sangar.drawing.geometry import Line, closed, heading, middle
from sangar.drawing.paths import dash, disc, loop, pair, polygon, polyline
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, gradient, join, stroked
from sangar.games.over_the_top.drawing.canvas import (
    INK,
    SHADOW,
    Canvas,
    Stencil,
    along,
    around,
    edge,
    lanes,
)
from sangar.games.over_the_top.rules.shapes import Shape, Strip

SPOIL = "#b39f75"
MOST_GULLIES = 36
"""A crater big enough for so many is always flooded."""
CHALK = "#d6c7a0"
CLODS = ("#a38e66", "#75603f")
SANDBAGS = ("#cdbb8e", "#bba778", "#a99a72")
PLANKS = ("#9c7f52", "#7f6641", "#8c7b5c")


def paint_trenches(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """Paints all trenches together, layer by layer, so that those which meet are joined."""
    rng = canvas.rng
    cut, floor = canvas.area(shapes), canvas.area(shapes, -6)
    posts = (dash(place.at, places=0) for place in around(shapes, -4.5, 27, 600))
    puddles = [rng.blob(at + rng.nudge(14), 9, 6, 0.4) for at in canvas.scatter(shapes, 150, 60)]
    return join(
        _parapet(canvas, shapes),
        cut.stroke(INK, 2),
        cut.fill("#6f5636"),
        canvas.area(shapes, -3).stroke(INK, 0.7, 0.6),
        floor.stroke(INK, 1.4, 0.8),
        canvas.solids(posts, 3.6, PLANKS[:1]),
        floor.fill("#2b2219"),
        canvas.clipped(
            floor,
            floor.fill("#54442f", 0.5, height=5),
            floor.fill("#5d4c35", 0.8, height=10),
            filled("".join(map(loop, puddles)), "#66736c", 0.6),
            _duckboards(canvas, lanes(shapes, 45)),
        ),
    )


def _parapet(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, foot = canvas.rng, canvas.area(shapes, 8)
    spoil = canvas.scattered(
        dash(place.at + rng.nudge(7), rng.nudge(5), 0) for place in around(shapes, 14, 13, 900)
    )
    bags = (
        dash(place.at + rng.nudge(0.9), place.ahead * rng.turn(12) * 5.4)
        for place in around(shapes, 3.6, 11, 1500)
        if rng.happens(0.94)
    )
    return join(
        *(foot.stroke(SPOIL, width, 0.1) for width in (64, 46, 30)),
        foot.stroke(INK, 16, 0.1, height=7),
        foot.stroke(CHALK, 12, 0.25, height=-2),
        spoil.stroke(INK, 15, 0.08, height=3),
        spoil.stroke(SPOIL, 14, 0.3),
        spoil.stroke(INK, 3, 0.22, height=1.4),
        spoil.stroke(CHALK, 2.6, 0.4),
        canvas.solids(bags, 5.6, SANDBAGS),
    )


def _duckboards(canvas: Canvas, courses: Sequence[Line]) -> Markup:
    rng = canvas.rng
    rails = canvas.stencil(map(polyline, courses))
    slats = (
        dash(place.at + rng.nudge(0.8), place.left * rng.turn(6) * 17)
        for place in along(courses, 6.4, 1200)
        if rng.happens(0.93)
    )
    return join(
        rails.stroke("#6b5434", 12),
        rails.stroke("#33281c", 8.6),
        canvas.solids(slats, 4.2, PLANKS, square=True),
    )


def paint_craters(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    slope = (0, "#33281b", 1), (0.5, "#6c583d", 1), (1, "#b09a70", 1)
    canvas.definitions.append(gradient("linearGradient", "bowl", *slope, x1=0.15, x2=0.85, y2=1))
    hole = canvas.area(shapes)
    return join(
        *(hole.stroke("#3b2e20", width, 0.035) for width in (100, 80, 62, 46)),
        _thrown_earth(canvas, shapes),
        _rims(canvas, shapes, hole),
        *(filled(polygon(edge(shape)), "url(#bowl)") for shape in shapes),
        canvas.clipped(hole, _bowls(canvas, shapes)),
        _crumbling(canvas, shapes),
    )


def _thrown_earth(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, rays, clods = canvas.rng, [], []
    for place in around(shapes, 2, 8, 650):
        way = place.left * rng.turn(12)
        tip = place.at + way * (14 + rng.between(0, 6.2) ** 2)
        rays.append(polygon([place.at - way * 5j, tip, place.at + way * 5j], 0))
        clods.append(dash(place.at + way * (3 + rng.between(0, 5.5) ** 2), rng.nudge(2), 0))
    return join(
        filled("".join(rays[::3]), "#3b2e20", 0.16),
        filled("".join(rays[1::3]), CHALK, 0.2),
        filled("".join(rays[2::3]), SPOIL, 0.3),
        canvas.solids(clods[::2], 1.8, CLODS),
    )


def _rims(canvas: Canvas, shapes: Sequence[Shape], hole: Stencil) -> Markup:
    """A soft bank, which is lit where it faces the light."""
    rng = canvas.rng
    lumps = canvas.scattered(
        dash(place.at + rng.nudge(4), rng.nudge(7), 0) for place in around(shapes, 6, 11, 700)
    )
    return join(
        *(hole.stroke(INK, width, 0.075, height=6) for width in (26, 18, 10)),
        *(hole.stroke(CHALK, width, 0.15, height=-3) for width in (26, 18, 10)),
        lumps.stroke(INK, 7, 0.13, height=2),
        lumps.stroke(SPOIL, 6.5, 0.5),
        hole.stroke(CHALK, 6, 0.45),
    )


def _crumbling(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    """Crumbs of earth that break up a ruled edge without moving it."""
    rng = canvas.rng
    crumbs = canvas.scattered(
        dash(place.at + rng.nudge(1.5), place.ahead * rng.turn(35) * rng.between(1, 7), 0)
        for place in around(shapes, 0.5, 7.5, 1000)
    )
    return join(
        crumbs.stroke(INK, 3.6, 0.3, height=1.4),
        crumbs.stroke("#a8946b", 3.4),
        crumbs.stroke(CHALK, 1.4, 0.6, height=-0.7),
    )


def _bowls(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, gullies = canvas.rng, []
    pits: list[Line] = []
    pools: list[Line] = []
    for ring in (edge(shape) for shape in shapes if not isinstance(shape, Strip)):
        centre = middle(ring)
        spokes = [place.at - centre for place in along([closed(ring)], 14, MOST_GULLIES)]
        gullies += [
            dash(centre + s * rng.turn(6) * rng.between(0.6, 0.85), s * 0.3, 0) for s in spokes
        ]
        sag = rng.nudge(abs(ring[0] - centre) * 0.1)
        if floor := [centre + sag + s * rng.between(0.55, 0.62) for s in spokes]:
            flooded = len(spokes) == MOST_GULLIES or rng.happens(0.35)
            (pools if flooded else pits).append(floor)
    stones = (dash(at, rng.nudge(3), 0) for at in canvas.scatter(shapes, 24, 250))
    pit, runnels = canvas.stencil(loop(floor, 0) for floor in pits), canvas.scattered(gullies)
    return join(
        runnels.stroke(INK, 2.6, 0.13),
        runnels.stroke(CHALK, 1.2, 0.13, height=2),
        *(pit.stroke("#33281b", width, 0.1) for width in (22, 13, 5)),
        pit.fill("#3f3223", 0.55),
        canvas.clipped(pit, *(pit.fill("#75613f", 0.2, height) for height in (4, 9, 15))),
        canvas.area(shapes).fill("url(#clods)"),
        canvas.solids(stones, 2.4, CLODS),
        _water(canvas, pools),
    )


def paint_mud(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, mire = canvas.rng, canvas.area(shapes)
    slicks = canvas.scattered(
        dash(at, rng.turn(30) * rng.between(3, 17), 0) for at in canvas.scatter(shapes, 14, 700)
    )
    splashes = canvas.scattered(
        dash(place.at + rng.nudge(3), rng.turn(40) * rng.between(2, 12), 0)
        for place in around(shapes, -1, 7, 500)
    )
    puddles = [
        [at + complex(p.real * 1.5, p.imag * 0.8) for p in rng.blob(0, size, 8, 0.5)]
        for at in canvas.scatter(shapes, 36, 90, margin=14)
        if (size := rng.between(0, 4.4) ** 2) > 3
    ]
    return join(
        *(mire.stroke("#4f402d", width, 0.1) for width in (30, 16)),
        splashes.stroke("#ab9a76", 6, 0.3, height=1.6),
        splashes.stroke("#574a36", 6, 0.75),
        mire.fill("#5b4f3a"),
        canvas.clipped(
            mire,
            slicks.stroke("#3c2f21", 13, 0.2, height=-5),
            slicks.stroke("#ab9a76", 2.4, 0.3, height=1.6),
            slicks.stroke("#43362a", 3.2, 0.7),
            mire.fill("url(#clods)"),
            _water(canvas, puddles),
        ),
    )


def _water(canvas: Canvas, pools: Sequence[Line]) -> Markup:
    """Standing water that reflects a grey sky."""
    rng, water = canvas.rng, canvas.stencil(map(loop, pools))
    glints = (glint for pool in pools for glint in _glints(rng, pool))
    return join(
        *(water.stroke("#33291c", width, 0.17) for width in (15, 7)),
        water.stroke("#b5b398", 1.2, 0.5, height=0.7),
        water.fill("#3c4238"),
        canvas.clipped(
            water,
            water.fill("#657063", 0.8, height=3),
            water.fill("#98a291", 0.25, height=7),
            water.fill("#b4bfb4", 0.14, height=16),
            *(water.fill("#c9d0c0", 0.1, height) for height in (30, 48, 70)),
            *(water.stroke("#4d4a30", width, 0.2) for width in (20, 11, 5)),
            stroked("".join(glints), "#dfe6d8", 0.8, opacity=0.4),
        ),
    )


def _glints(rng: SeededRandom, pool: Line) -> Iterator[str]:
    centre = middle(pool)
    reach = abs(pool[0] - centre)
    for _ in range(len(pool) // 4):
        yield dash(centre + rng.nudge(reach * 0.75), rng.between(2, min(reach, 22)))


DEEP_LEAVES = ("#252f1d", "#3b4a29", "#566537", "#7f894c")
FRESH_LEAVES = ("#323a20", "#4f5b2e", "#717b3f", "#9fa35c")
SCORCHED_LEAVES = ("#3a331b", "#5f5727", "#877a35", "#b3a050")
BARK = ("#54412c", "#6c5b45")
HEARTWOOD = "#dcc594"
CROWN = 24


def paint_dense_woods(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    palettes = DEEP_LEAVES, DEEP_LEAVES, DEEP_LEAVES, FRESH_LEAVES, SCORCHED_LEAVES
    trees = [*(_crown(canvas, leaves) for leaves in palettes), _snag(canvas), _snag(canvas)]
    return join(
        _undergrowth(canvas, shapes, "#3a4528", DEEP_LEAVES),
        _logs(canvas, canvas.scatter(shapes, 70, 40, margin=22)),
        _grove(canvas, shapes, trees, gap=29),
    )


def paint_open_woods(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    trees = [_snag(canvas) for _ in range(4)]
    trees += [_crown(canvas, FRESH_LEAVES), _crown(canvas, SCORCHED_LEAVES)]
    stumps = canvas.stencil(map(dash, canvas.scatter(shapes, 48, 120, margin=7)))
    return join(
        _undergrowth(canvas, shapes, "#5f5a38", FRESH_LEAVES),
        _logs(canvas, canvas.scatter(shapes, 62, 70, margin=22)),
        stumps.stroke(INK, 7.5, 0.35, height=3),
        stumps.stroke(BARK[0], 7.5),
        stumps.stroke(HEARTWOOD, 4.4, 0.85),
        _grove(canvas, shapes, trees, gap=40),
    )


def paint_hedges(canvas: Canvas, shapes: Sequence[Shape]) -> Markup:
    rng, area = canvas.rng, canvas.area(shapes)
    palettes = FRESH_LEAVES, FRESH_LEAVES, DEEP_LEAVES, SCORCHED_LEAVES
    bushes = [_crown(canvas, leaves) for leaves in palettes]
    sprigs = canvas.stencil(
        dash(place.at + rng.nudge(3), rng.nudge(4), 0) for place in around(shapes, -4, 6, 900)
    )
    return join(
        area.fill(INK, 0.25, height=5),
        area.fill(FRESH_LEAVES[0]),
        sprigs.stroke(FRESH_LEAVES[1], 7),
        sprigs.stroke(FRESH_LEAVES[2], 3, height=-1),
        _plant(canvas, canvas.scatter(shapes, 21, 350, margin=4), bushes, 0.46),
    )


def _undergrowth(
    canvas: Canvas, shapes: Sequence[Shape], floor: str, leaves: Sequence[str]
) -> Markup:
    """The floor of a wood, with a fringe of scrub that marks where it ends."""
    rng, area = canvas.rng, canvas.area(shapes)
    litter = canvas.stencil(dash(at, rng.nudge(5), 0) for at in canvas.scatter(shapes, 14, 1100, 3))
    scrub = canvas.stencil(
        dash(place.at + rng.nudge(4.5), rng.nudge(5), 0) for place in around(shapes, -4, 5, 1100)
    )
    return join(
        area.stroke(leaves[1], 16, 0.18),
        area.fill(floor),
        canvas.clipped(area, litter.stroke("#7d6742", 17, 0.25, height=9)),
        litter.stroke(leaves[0], 6, 0.22, height=2),
        litter.stroke(leaves[3], 2.2, 0.4),
        scrub.stroke(INK, 7, 0.35, height=2),
        scrub.stroke(leaves[1], 6),
        scrub.stroke(leaves[3], 2.6, 0.6, height=-1.2),
    )


def _logs(canvas: Canvas, spots: Iterable[complex]) -> Markup:
    rng, logs = canvas.rng, []
    for at in spots:
        trunk = rng.turn() * rng.between(22, 42)
        logs.append(dash(at, trunk) + polyline([at, at + trunk * rng.turn(50) * 0.3]))
    return canvas.solids(logs, 3.6, BARK)


def _grove(canvas: Canvas, shapes: Sequence[Shape], trees: Sequence[str], gap: float) -> Markup:
    """A wood that is a line has room only for saplings."""
    belts = [shape for shape in shapes if isinstance(shape, Strip)]
    stands = [shape for shape in shapes if not isinstance(shape, Strip)]
    return join(
        _plant(canvas, canvas.scatter(belts, gap * 0.7, 100, margin=8), trees, 0.55),
        _plant(canvas, canvas.scatter(stands, gap, 300, margin=14), trees, 1),
    )


def _plant(canvas: Canvas, spots: Iterable[complex], trees: Sequence[str], size: float) -> Markup:
    rng, planted = canvas.rng, []
    for at in spots:
        scale = size * rng.between(0.75, 1.15)
        place = f"translate({pair(at, 0)})rotate({rng.whole(-18, 18)})scale({scale:.2f})"
        planted.append(element("use", href=f"#{rng.pick(trees)}", transform=place))
    return join(*planted)


def _crown(canvas: Canvas, leaves: Sequence[str]) -> str:
    """The id of a tree in leaf: clumps that grow smaller and paler towards the light."""
    rng = canvas.rng
    mass = canvas.stencil(
        [disc(0, CROWN * 0.7), *(disc(at, 6.5) for at in rng.blob(0, CROWN * 0.7, 12, 0.18))]
    )
    layers = (
        stroked(
            "".join(dash(rng.nudge(reach) - SHADOW * lift) for _ in range(count)), colour, width
        )
        for colour, (reach, lift, count, width) in zip(
            leaves[1:], ((18, 1.5, 34, 9), (15, 4, 34, 5.4), (12, 7, 26, 2.8)), strict=True
        )
    )
    return canvas.define("g", mass.fill(INK, 0.33, height=8), mass.fill(leaves[0]), *layers)


def _snag(canvas: Canvas) -> str:
    """The id of a tree that is stripped to a splintered trunk and a few limbs."""
    rng, count = canvas.rng, canvas.rng.whole(3, 5)
    first = rng.turn()
    limbs = canvas.stencil(_limb(rng, first * heading(360 * n / count)) for n in range(count))
    splinters = [p * (1 if n % 2 else 0.5) for n, p in enumerate(rng.blob(0, 4.6, 12, 0.25))]
    return canvas.define(
        "g",
        filled(polygon([SHADOW * 5j, SHADOW * 32 + 1, SHADOW * 26 - 2, SHADOW * -5j]), INK, 0.33),
        limbs.fill(INK, 0.28, height=9),
        limbs.stroke("#2c2217", 1.3),
        limbs.fill("#8f8068"),
        filled(disc(0, 5.6), "#3b2d1e"),
        filled(polygon(splinters), HEARTWOOD),
    )


def _limb(rng: SeededRandom, way: complex) -> str:
    elbow = way * rng.turn(20) * rng.between(9, 14)
    tips = (elbow + way * heading(fork) * rng.between(5, 13) for fork in (-32, 28))
    twigs = (polygon([elbow - way * 1.2j, tip, elbow + way * 1.2j]) for tip in tips)
    return polygon([way * -2.4j, elbow - way * 1.2j, elbow + way * 1.2j, way * 2.4j]) + "".join(
        twigs
    )
