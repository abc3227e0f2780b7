"""Woods and hedges, or what the guns have left of them."""

from collections.abc import Iterable, Sequence

from sangar.drawing.chance import Chance
from sangar.drawing.geometry import heading
from sangar.drawing.paths import dash, disc, pair, polygon, polyline
from sangar.drawing.svg import Markup, element, filled, join, stroked
from sangar.games.over_the_top.drawing.canvas import INK, SHADOW, Easel, around
from sangar.games.over_the_top.rules.shapes import Shape, Strip

DEEP_LEAVES = ("#252f1d", "#3b4a29", "#566537", "#7f894c")
FRESH_LEAVES = ("#323a20", "#4f5b2e", "#717b3f", "#9fa35c")
SCORCHED_LEAVES = ("#3a331b", "#5f5727", "#877a35", "#b3a050")
BARK = ("#54412c", "#6c5b45")
HEARTWOOD = "#dcc594"
CROWN = 24


def paint_dense_woods(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    palettes = DEEP_LEAVES, DEEP_LEAVES, DEEP_LEAVES, FRESH_LEAVES, SCORCHED_LEAVES
    trees = [*(_crown(easel, leaves) for leaves in palettes), _snag(easel), _snag(easel)]
    return join(
        _undergrowth(easel, shapes, "#3a4528", DEEP_LEAVES),
        _logs(easel, easel.scatter(shapes, 70, 40, margin=22)),
        _grove(easel, shapes, trees, gap=29),
    )


def paint_open_woods(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    trees = [_snag(easel) for _ in range(4)]
    trees += [_crown(easel, FRESH_LEAVES), _crown(easel, SCORCHED_LEAVES)]
    stumps = easel.stencil(map(dash, easel.scatter(shapes, 48, 120, margin=7)))
    return join(
        _undergrowth(easel, shapes, "#5f5a38", FRESH_LEAVES),
        _logs(easel, easel.scatter(shapes, 62, 70, margin=22)),
        stumps.stroke(INK, 7.5, 0.35, height=3),
        stumps.stroke(BARK[0], 7.5),
        stumps.stroke(HEARTWOOD, 4.4, 0.85),
        _grove(easel, shapes, trees, gap=40),
    )


def paint_hedges(easel: Easel, shapes: Sequence[Shape]) -> Markup:
    chance, area = easel.chance, easel.area(shapes)
    palettes = FRESH_LEAVES, FRESH_LEAVES, DEEP_LEAVES, SCORCHED_LEAVES
    bushes = [_crown(easel, leaves) for leaves in palettes]
    sprigs = easel.stencil(
        dash(place.at + chance.nudge(3), chance.nudge(4), 0) for place in around(shapes, -4, 6, 900)
    )
    return join(
        area.fill(INK, 0.25, height=5),
        area.fill(FRESH_LEAVES[0]),
        sprigs.stroke(FRESH_LEAVES[1], 7),
        sprigs.stroke(FRESH_LEAVES[2], 3, height=-1),
        _plant(easel, easel.scatter(shapes, 21, 350, margin=4), bushes, 0.46),
    )


def _undergrowth(
    easel: Easel, shapes: Sequence[Shape], floor: str, leaves: Sequence[str]
) -> Markup:
    """The floor of a wood, with a fringe of scrub that marks where it ends."""
    chance, area = easel.chance, easel.area(shapes)
    litter = easel.stencil(
        dash(at, chance.nudge(5), 0) for at in easel.scatter(shapes, 14, 1100, 3)
    )
    scrub = easel.stencil(
        dash(place.at + chance.nudge(4.5), chance.nudge(5), 0)
        for place in around(shapes, -4, 5, 1100)
    )
    return join(
        area.stroke(leaves[1], 16, 0.18),
        area.fill(floor),
        easel.clipped(area, litter.stroke("#7d6742", 17, 0.25, height=9)),
        litter.stroke(leaves[0], 6, 0.22, height=2),
        litter.stroke(leaves[3], 2.2, 0.4),
        scrub.stroke(INK, 7, 0.35, height=2),
        scrub.stroke(leaves[1], 6),
        scrub.stroke(leaves[3], 2.6, 0.6, height=-1.2),
    )


def _logs(easel: Easel, spots: Iterable[complex]) -> Markup:
    chance, logs = easel.chance, []
    for at in spots:
        trunk = chance.turn() * chance.between(22, 42)
        logs.append(dash(at, trunk) + polyline([at, at + trunk * chance.turn(50) * 0.3]))
    return easel.solids(logs, 3.6, BARK)


def _grove(easel: Easel, shapes: Sequence[Shape], trees: Sequence[str], gap: float) -> Markup:
    """A wood that is a line has room only for saplings."""
    belts = [shape for shape in shapes if isinstance(shape, Strip)]
    stands = [shape for shape in shapes if not isinstance(shape, Strip)]
    return join(
        _plant(easel, easel.scatter(belts, gap * 0.7, 100, margin=8), trees, 0.55),
        _plant(easel, easel.scatter(stands, gap, 300, margin=14), trees, 1),
    )


def _plant(easel: Easel, spots: Iterable[complex], trees: Sequence[str], size: float) -> Markup:
    chance, planted = easel.chance, []
    for at in spots:
        scale = size * chance.between(0.75, 1.15)
        place = f"translate({pair(at, 0)})rotate({chance.whole(-18, 18)})scale({scale:.2f})"
        planted.append(element("use", href=f"#{chance.pick(trees)}", transform=place))
    return join(*planted)


def _crown(easel: Easel, leaves: Sequence[str]) -> str:
    """The id of a tree in leaf: clumps that grow smaller and paler towards the light."""
    chance = easel.chance
    mass = easel.stencil(
        [disc(0, CROWN * 0.7), *(disc(at, 6.5) for at in chance.blob(0, CROWN * 0.7, 12, 0.18))]
    )
    layers = (
        stroked(
            "".join(dash(chance.nudge(reach) - SHADOW * lift) for _ in range(count)), colour, width
        )
        for colour, (reach, lift, count, width) in zip(
            leaves[1:], ((18, 1.5, 34, 9), (15, 4, 34, 5.4), (12, 7, 26, 2.8)), strict=True
        )
    )
    return easel.define("g", mass.fill(INK, 0.33, height=8), mass.fill(leaves[0]), *layers)


def _snag(easel: Easel) -> str:
    """The id of a tree that is stripped to a splintered trunk and a few limbs."""
    chance, count = easel.chance, easel.chance.whole(3, 5)
    first = chance.turn()
    limbs = easel.stencil(_limb(chance, first * heading(360 * n / count)) for n in range(count))
    splinters = [p * (1 if n % 2 else 0.5) for n, p in enumerate(chance.blob(0, 4.6, 12, 0.25))]
    return easel.define(
        "g",
        filled(polygon([SHADOW * 5j, SHADOW * 32 + 1, SHADOW * 26 - 2, SHADOW * -5j]), INK, 0.33),
        limbs.fill(INK, 0.28, height=9),
        limbs.stroke("#2c2217", 1.3),
        limbs.fill("#8f8068"),
        filled(disc(0, 5.6), "#3b2d1e"),
        filled(polygon(splinters), HEARTWOOD),
    )


def _limb(chance: Chance, way: complex) -> str:
    elbow = way * chance.turn(20) * chance.between(9, 14)
    tips = (elbow + way * heading(fork) * chance.between(5, 13) for fork in (-32, 28))
    twigs = (polygon([elbow - way * 1.2j, tip, elbow + way * 1.2j]) for tip in tips)
    return polygon([way * -2.4j, elbow - way * 1.2j, elbow + way * 1.2j, way * 2.4j]) + "".join(
        twigs
    )
