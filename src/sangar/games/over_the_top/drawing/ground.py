"""The bare table: worn grass behind the lines and churned earth between them."""

from sangar.drawing.chance import Chance
from sangar.drawing.geometry import heading
from sangar.drawing.paths import curve, dash, loop, pair
from sangar.drawing.svg import Markup, element, filled, gradient, join, pattern, stroked
from sangar.games.over_the_top.drawing.canvas import INK, SUNLIGHT, Easel
from sangar.games.over_the_top.rules.measuring import Table

EARTH = "#8d7a58"
PALE = "#ece5cf"
TURF = "#737c45"
CHURNED = "#6d5e48"
TINTS = ("#b5a177", "#5f4d37", "#93784e", "#7c7868", "#7a8248")
GRASSES = ("#4a5528", "#aaa765", "#5f6d34")


def paint_ground(easel: Easel, table: Table) -> Markup:
    size = complex(*table)
    easel.definitions += [_clods(easel), _grit(easel), _brushwork(easel.chance)]
    north = (0, TURF, 0.75), (0.3, TURF, 0.05), (0.36, CHURNED, 0.1), (0.5, CHURNED, 0.5)
    verges = *north, *((1 - depth, colour, share) for depth, colour, share in reversed(north))
    easel.definitions.append(gradient("linearGradient", "verges", *verges, x2=0, y2=1))
    return join(
        wash(table, EARTH),
        wash(table, "url(#verges)"),
        _tints(easel, size),
        _stains(easel.chance, size),
        _churn(easel, size),
        _ruts(easel, size),
        wash(table, "url(#brushwork)"),
        wash(table, "url(#clods)"),
        _grass(easel, size),
        _litter(easel, size),
    )


def paint_bare_ground(easel: Easel, table: Table) -> Markup:
    # The terrain is painted with clods too, but they are slow to print and hardly show.
    easel.definitions.append(pattern("clods", 100, 100))
    return wash(table, PALE)


def varnish(easel: Easel, table: Table) -> Markup:
    """One grain and one light over everything, so that the pieces belong to the ground."""
    light = (0, SUNLIGHT, 0.07), (0.55, SUNLIGHT, 0), (0.6, INK, 0), (1, INK, 0.26)
    easel.definitions.append(gradient("radialGradient", "lamp", *light, r=0.75))
    return join(wash(table, "url(#grit)"), wash(table, "url(#lamp)"))


def wash(table: Table, paint: str) -> Markup:
    return element("rect", width=table.width, height=table.depth, fill=paint)


def _tints(easel: Easel, size: complex) -> Markup:
    chance = easel.chance
    easel.definitions += [
        gradient("radialGradient", f"tint{n}", (0, tint, 0.42), (0.5, tint, 0.22), (1, tint, 0))
        for n, tint in enumerate(TINTS)
    ]
    clouds = []
    for n in range(70):
        radius = abs(size) * chance.between(0.03, 0.11)
        place = f"translate({pair(chance.inside(0, size), 0)})rotate({chance.whole(-40, 40)})"
        paint = f"url(#tint{n % len(TINTS)})"
        clouds.append(element("ellipse", rx=radius, ry=radius * 0.6, transform=place, fill=paint))
    return join(*clouds)


def _stains(chance: Chance, size: complex) -> Markup:
    """Thin ragged washes, too faint to be taken for a piece of terrain."""
    layers = []
    for tint in TINTS * 2:
        rings = (
            chance.blob(chance.inside(0, size), chance.between(35, 120), 19, 0.45) for _ in range(8)
        )
        layers.append(filled("".join(loop(ring, 0) for ring in rings), tint, 0.085))
    return join(*layers)


def _churn(easel: Easel, size: complex) -> Markup:
    """Dry-brushed ridges of trodden earth, thickest between the lines."""
    chance, patches = easel.chance, []
    ridges = easel.stencil(
        loop([at + complex(p.real * 1.8, p.imag * 0.7) for p in chance.blob(0, reach, 7, 0.6)])
        for reach in (2, 3, 4, 6, 9) * 9
        for at in [chance.nudge(85)]
    )
    patch = easel.define("g", ridges.fill(INK, 0.1, height=1.8), ridges.fill("#bfab80", 0.13))
    for _ in range(130):
        y = size.imag * (chance.between(0, 0.5) + chance.between(0, 0.5))
        place = f"translate({pair(complex(chance.between(0, size.real), y), 0)})"
        turn = f"rotate({chance.whole(-45, 35)})"
        patches.append(element("use", href=f"#{patch}", transform=place + turn))
    return join(*patches)


def _ruts(easel: Easel, size: complex) -> Markup:
    chance, tracks = easel.chance, []
    for _ in range(9):
        course, ahead = [chance.inside(0, size)], chance.turn()
        gauge = ahead * 13j
        for _ in range(5):
            ahead *= chance.turn(24)
            course.append(course[-1] + ahead * 65)
        tracks += [curve(course, 0), curve([point + gauge for point in course], 0)]
    ruts, dashes = easel.stencil(tracks), "70 9 24 6 110 18"
    return join(ruts.stroke(SUNLIGHT, 2, 0.1, 2, dashes), ruts.stroke(INK, 3, 0.1, 0, dashes))


def _grass(easel: Easel, size: complex) -> Markup:
    """Tufts, which thin out towards the middle of the table."""
    chance, clumps, patches = easel.chance, [], []
    for flowers in (0, 0, 0, 0, 5):
        poppies = "".join(dash(chance.nudge(16)) for _ in range(flowers))
        blooms = stroked(poppies, "#c4402a", 2.6), stroked(poppies, INK, 0.8)
        tufts = [chance.nudge(34) for _ in range(16)]
        blades = (
            stroked("".join(_tuft(chance, root) for root in tufts[n::3]), colour, 0.8)
            for n, colour in enumerate(GRASSES)
        )
        clumps.append(easel.define("g", *blades, *blooms))
    for _ in range(220):
        depth = chance.between(0, 1) * chance.between(0, 1) * 0.5
        y = size.imag * chance.pick((depth, 1 - depth))
        place = f"translate({pair(complex(chance.between(0, size.real), y), 0)})"
        turn = f"rotate({chance.whole(-50, 50)})"
        patches.append(element("use", href=f"#{chance.pick(clumps)}", transform=place + turn))
    return element("g", *patches)


def _litter(easel: Easel, size: complex) -> Markup:
    """Splinters and stones, all far smaller than a base."""
    chance = easel.chance
    drifts = [chance.inside(0, size) for _ in range(60)]
    splinters = (dash(at + chance.nudge(9), chance.nudge(15), 0) for at in drifts[:22] * 2)
    stones = (dash(at + chance.nudge(14), chance.nudge(2), 0) for at in drifts[22:] * 4)
    return element(
        "g",
        easel.solids(splinters, 1.8, ("#6b5638", "#a08a62"), square=True),
        easel.solids(stones, 2.4, ("#a69e88", "#857a62")),
        opacity=0.7,
    )


def _tuft(chance: Chance, root: complex) -> str:
    blades = (heading(lean) * chance.between(2.5, 5.5) for lean in (-140, -105, -75, -40))
    return "".join(dash(root + blade * 0.6, blade) for blade in blades)


def _tiled(easel: Easel, marks: list[str], side: int) -> str:
    """The id of marks that are repeated across a tile's edges, so that no seam shows."""
    id = easel.stencil(marks).id
    corners = [(x, y) for x in (-side, 0) for y in (-side, 0)]
    return easel.define("g", *(element("use", href=f"#{id}", x=x, y=y) for x, y in corners))


def _clods(easel: Easel) -> Markup:
    """Lumps of earth, each lit on one side and shaded on the other."""
    chance, side = easel.chance, 233
    spots = [chance.inside(12 + 12j, (side + 12) * (1 + 1j)) for _ in range(170)]
    lumps = [loop(chance.blob(at, 0.9 + chance.between(0, 1.7) ** 3, 5, 0.5)) for at in spots]
    href = "#" + _tiled(easel, lumps, side)
    return pattern(
        "clods",
        side,
        side,
        element("use", href=href, x=1, y=0.7, fill=INK, opacity=0.14),
        element("use", href=href, x=-0.4, y=-0.3, fill="#d8c79c", opacity=0.17),
        turn=17,
    )


def _grit(easel: Easel) -> Markup:
    chance, side = easel.chance, 89
    specks = (
        stroked(
            "".join(
                dash(chance.inside(1 + 1j, (side - 1) * (1 + 1j)), chance.nudge(1.2))
                for _ in range(130)
            ),
            colour,
            width,
            opacity=0.15,
        )
        for colour, width in ((INK, 0.6), (INK, 1.1), (SUNLIGHT, 0.8))
    )
    return pattern("grit", side, side, *specks, turn=-29)


def _brushwork(chance: Chance) -> Markup:
    side = 311
    strokes = (
        stroked(
            "".join(
                dash(chance.inside(14 + 4j, side - 14 + (side - 4) * 1j), chance.turn(25) * reach)
                for reach in (6, 11, 18) * 26
            ),
            colour,
            width,
            opacity=0.045,
        )
        for colour, width in ((INK, 7), (INK, 3), (SUNLIGHT, 6), (SUNLIGHT, 2.5))
    )
    return pattern("brushwork", side, side, *strokes, turn=-12)
