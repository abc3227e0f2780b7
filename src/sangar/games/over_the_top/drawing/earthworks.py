"""What is dug, blown or trodden into the ground: trenches, craters and mud."""

from collections.abc import Iterator, Sequence

from sangar.drawing.chance import Chance
from sangar.drawing.geometry import Line, closed, middle
from sangar.drawing.paths import dash, loop, polygon, polyline
from sangar.drawing.svg import Markup, filled, gradient, join, stroked
from sangar.games.over_the_top.drawing.canvas import INK, Easel, Stencil, along, around, edge, lanes
from sangar.games.over_the_top.rules.shapes import Shape, Strip

SPOIL = "#b39f75"
MOST_GULLIES = 36
"""A crater big enough for so many is always flooded."""
CHALK = "#d6c7a0"
CLODS = ("#a38e66", "#75603f")
SANDBAGS = ("#cdbb8e", "#bba778", "#a99a72")
PLANKS = ("#9c7f52", "#7f6641", "#8c7b5c")


def paint_trenches(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    """All at once, layer by layer, so that trenches which meet run into each other."""
    chance = easel.chance
    cut, floor = easel.area(shapes), easel.area(shapes, -6)
    posts = (dash(place.at, places=0) for place in around(shapes, -4.5, 27, 600))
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
    chance, foot = easel.chance, easel.area(shapes, 8)
    spoil = easel.strewn(
        dash(place.at + chance.nudge(7), chance.nudge(5), 0)
        for place in around(shapes, 14, 13, 900)
    )
    bags = (
        dash(place.at + chance.nudge(0.9), place.ahead * chance.turn(12) * 5.4)
        for place in around(shapes, 3.6, 11, 1500)
        if chance.happens(0.94)
    )
    return join(
        *(foot.stroke(SPOIL, width, 0.1) for width in (64, 46, 30)),
        foot.stroke(INK, 16, 0.1, height=7),
        foot.stroke(CHALK, 12, 0.25, height=-2),
        spoil.stroke(INK, 15, 0.08, height=3),
        spoil.stroke(SPOIL, 14, 0.3),
        spoil.stroke(INK, 3, 0.22, height=1.4),
        spoil.stroke(CHALK, 2.6, 0.4),
        easel.solids(bags, 5.6, SANDBAGS),
    )


def _duckboards(easel: Easel, courses: Sequence[Line]) -> Markup:
    chance = easel.chance
    rails = easel.stencil(map(polyline, courses))
    slats = (
        dash(place.at + chance.nudge(0.8), place.left * chance.turn(6) * 17)
        for place in along(courses, 6.4, 1200)
        if chance.happens(0.93)
    )
    return join(
        rails.stroke("#6b5434", 12),
        rails.stroke("#33281c", 8.6),
        easel.solids(slats, 4.2, PLANKS, square=True),
    )


def paint_craters(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    slope = (0, "#33281b", 1), (0.5, "#6c583d", 1), (1, "#b09a70", 1)
    easel.definitions.append(gradient("linearGradient", "bowl", *slope, x1=0.15, x2=0.85, y2=1))
    hole = easel.area(shapes)
    return join(
        *(hole.stroke("#3b2e20", width, 0.035) for width in (100, 80, 62, 46)),
        _thrown_earth(easel, shapes),
        _rims(easel, shapes, hole),
        *(filled(polygon(edge(shape)), "url(#bowl)") for shape in shapes),
        easel.clipped(hole, _bowls(easel, shapes)),
        _crumbling(easel, shapes),
    )


def _thrown_earth(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, rays, clods = easel.chance, [], []
    for place in around(shapes, 2, 8, 650):
        way = place.left * chance.turn(12)
        tip = place.at + way * (14 + chance.between(0, 6.2) ** 2)
        rays.append(polygon([place.at - way * 5j, tip, place.at + way * 5j], 0))
        clods.append(dash(place.at + way * (3 + chance.between(0, 5.5) ** 2), chance.nudge(2), 0))
    return join(
        filled("".join(rays[::3]), "#3b2e20", 0.16),
        filled("".join(rays[1::3]), CHALK, 0.2),
        filled("".join(rays[2::3]), SPOIL, 0.3),
        easel.solids(clods[::2], 1.8, CLODS),
    )


def _rims(easel: Easel, shapes: Sequence[Shape], hole: Stencil) -> Markup:
    """A soft bank, which is lit where it faces the light."""
    chance = easel.chance
    lumps = easel.strewn(
        dash(place.at + chance.nudge(4), chance.nudge(7), 0) for place in around(shapes, 6, 11, 700)
    )
    return join(
        *(hole.stroke(INK, width, 0.075, height=6) for width in (26, 18, 10)),
        *(hole.stroke(CHALK, width, 0.15, height=-3) for width in (26, 18, 10)),
        lumps.stroke(INK, 7, 0.13, height=2),
        lumps.stroke(SPOIL, 6.5, 0.5),
        hole.stroke(CHALK, 6, 0.45),
    )


def _crumbling(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    """Crumbs of earth that break up a ruled edge without moving it."""
    chance = easel.chance
    crumbs = easel.strewn(
        dash(place.at + chance.nudge(1.5), place.ahead * chance.turn(35) * chance.between(1, 7), 0)
        for place in around(shapes, 0.5, 7.5, 1000)
    )
    return join(
        crumbs.stroke(INK, 3.6, 0.3, height=1.4),
        crumbs.stroke("#a8946b", 3.4),
        crumbs.stroke(CHALK, 1.4, 0.6, height=-0.7),
    )


def _bowls(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, gullies = easel.chance, []
    pits: list[Line] = []
    pools: list[Line] = []
    for ring in (edge(shape) for shape in shapes if not isinstance(shape, Strip)):
        centre = middle(ring)
        spokes = [place.at - centre for place in along([closed(ring)], 14, MOST_GULLIES)]
        gullies += [
            dash(centre + s * chance.turn(6) * chance.between(0.6, 0.85), s * 0.3, 0)
            for s in spokes
        ]
        sag = chance.nudge(abs(ring[0] - centre) * 0.1)
        if floor := [centre + sag + s * chance.between(0.55, 0.62) for s in spokes]:
            flooded = len(spokes) == MOST_GULLIES or chance.happens(0.35)
            (pools if flooded else pits).append(floor)
    stones = (dash(at, chance.nudge(3), 0) for at in easel.scatter(shapes, 24, 250))
    pit, runnels = easel.stencil(loop(floor, 0) for floor in pits), easel.strewn(gullies)
    return join(
        runnels.stroke(INK, 2.6, 0.13),
        runnels.stroke(CHALK, 1.2, 0.13, height=2),
        *(pit.stroke("#33281b", width, 0.1) for width in (22, 13, 5)),
        pit.fill("#3f3223", 0.55),
        easel.clipped(pit, *(pit.fill("#75613f", 0.2, height) for height in (4, 9, 15))),
        easel.area(shapes).fill("url(#clods)"),
        easel.solids(stones, 2.4, CLODS),
        _water(easel, pools),
    )


def paint_mud(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, mire = easel.chance, easel.area(shapes)
    slicks = easel.strewn(
        dash(at, chance.turn(30) * chance.between(3, 17), 0)
        for at in easel.scatter(shapes, 14, 700)
    )
    splashes = easel.strewn(
        dash(place.at + chance.nudge(3), chance.turn(40) * chance.between(2, 12), 0)
        for place in around(shapes, -1, 7, 500)
    )
    puddles = [
        [at + complex(p.real * 1.5, p.imag * 0.8) for p in chance.blob(0, size, 8, 0.5)]
        for at in easel.scatter(shapes, 36, 90, margin=14)
        if (size := chance.between(0, 4.4) ** 2) > 3
    ]
    return join(
        *(mire.stroke("#4f402d", width, 0.1) for width in (30, 16)),
        splashes.stroke("#ab9a76", 6, 0.3, height=1.6),
        splashes.stroke("#574a36", 6, 0.75),
        mire.fill("#5b4f3a"),
        easel.clipped(
            mire,
            slicks.stroke("#3c2f21", 13, 0.2, height=-5),
            slicks.stroke("#ab9a76", 2.4, 0.3, height=1.6),
            slicks.stroke("#43362a", 3.2, 0.7),
            mire.fill("url(#clods)"),
            _water(easel, puddles),
        ),
    )


def _water(easel: Easel, pools: Sequence[Line]) -> Markup:
    """Standing water with a grey sky in it."""
    chance, water = easel.chance, easel.stencil(map(loop, pools))
    glints = (glint for pool in pools for glint in _glints(chance, pool))
    return join(
        *(water.stroke("#33291c", width, 0.17) for width in (15, 7)),
        water.stroke("#b5b398", 1.2, 0.5, height=0.7),
        water.fill("#3c4238"),
        easel.clipped(
            water,
            water.fill("#657063", 0.8, height=3),
            water.fill("#98a291", 0.25, height=7),
            water.fill("#b4bfb4", 0.14, height=16),
            *(water.fill("#c9d0c0", 0.1, height) for height in (30, 48, 70)),
            *(water.stroke("#4d4a30", width, 0.2) for width in (20, 11, 5)),
            stroked("".join(glints), "#dfe6d8", 0.8, opacity=0.4),
        ),
    )


def _glints(chance: Chance, pool: Line) -> Iterator[str]:
    centre = middle(pool)
    reach = abs(pool[0] - centre)
    for _ in range(len(pool) // 4):
        yield dash(centre + chance.nudge(reach * 0.75), chance.between(2, min(reach, 22)))
