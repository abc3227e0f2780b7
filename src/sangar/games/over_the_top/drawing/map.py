"""The whole table as one picture: the bare ground, and the terrain painted on it."""

from collections.abc import Callable, Mapping, Sequence

from sangar.drawing.geometry import heading
from sangar.drawing.paths import curve, dash, loop, pair
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, document, element, filled, gradient, join, pattern, stroked
from sangar.games.over_the_top.drawing import geography, terrain, works
from sangar.games.over_the_top.drawing.canvas import INK, SUNLIGHT, Canvas
from sangar.games.over_the_top.rules.measuring import Table
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape

EARTH = "#8d7a58"
PALE = "#ece5cf"
TURF = "#737c45"
CHURNED = "#6d5e48"
TINTS = ("#b5a177", "#5f4d37", "#93784e", "#7c7868", "#7a8248")
GRASSES = ("#4a5528", "#aaa765", "#5f6d34")


def paint_ground(canvas: Canvas, table: Table) -> Markup:
    size = complex(*table)
    canvas.definitions += [_clods(canvas), _grit(canvas), _brushwork(canvas.rng)]
    north = (0, TURF, 0.75), (0.3, TURF, 0.05), (0.36, CHURNED, 0.1), (0.5, CHURNED, 0.5)
    verges = *north, *((1 - depth, colour, share) for depth, colour, share in reversed(north))
    canvas.definitions.append(gradient("linearGradient", "verges", *verges, x2=0, y2=1))
    return join(
        fill_table(table, EARTH),
        fill_table(table, "url(#verges)"),
        _tints(canvas, size),
        _stains(canvas.rng, size),
        _churn(canvas, size),
        _ruts(canvas, size),
        fill_table(table, "url(#brushwork)"),
        fill_table(table, "url(#clods)"),
        _grass(canvas, size),
        _litter(canvas, size),
    )


def paint_bare_ground(canvas: Canvas, table: Table) -> Markup:
    # The terrain is painted with clods too, but they are slow to print and hardly show.
    canvas.definitions.append(pattern("clods", 100, 100))
    return fill_table(table, PALE)


def paint_lighting(canvas: Canvas, table: Table) -> Markup:
    """One texture and one light over everything, which blends the terrain into the ground."""
    light = (0, SUNLIGHT, 0.07), (0.55, SUNLIGHT, 0), (0.6, INK, 0), (1, INK, 0.26)
    canvas.definitions.append(gradient("radialGradient", "lamp", *light, r=0.75))
    return join(fill_table(table, "url(#grit)"), fill_table(table, "url(#lamp)"))


def fill_table(table: Table, paint: str) -> Markup:
    return element("rect", width=table.width, height=table.depth, fill=paint)


def _tints(canvas: Canvas, size: complex) -> Markup:
    rng = canvas.rng
    canvas.definitions += [
        gradient("radialGradient", f"tint{n}", (0, tint, 0.42), (0.5, tint, 0.22), (1, tint, 0))
        for n, tint in enumerate(TINTS)
    ]
    clouds = []
    for n in range(70):
        radius = abs(size) * rng.between(0.03, 0.11)
        place = f"translate({pair(rng.inside(0, size), 0)})rotate({rng.whole(-40, 40)})"
        paint = f"url(#tint{n % len(TINTS)})"
        clouds.append(element("ellipse", rx=radius, ry=radius * 0.6, transform=place, fill=paint))
    return join(*clouds)


def _stains(rng: SeededRandom, size: complex) -> Markup:
    """Thin ragged washes, too faint to be taken for a piece of terrain."""
    layers = []
    for tint in TINTS * 2:
        rings = (rng.blob(rng.inside(0, size), rng.between(35, 120), 19, 0.45) for _ in range(8))
        layers.append(filled("".join(loop(ring, 0) for ring in rings), tint, 0.085))
    return join(*layers)


def _churn(canvas: Canvas, size: complex) -> Markup:
    """Dry-brushed ridges of trodden earth, thickest between the lines."""
    rng, patches = canvas.rng, []
    ridges = canvas.stencil(
        loop([at + complex(p.real * 1.8, p.imag * 0.7) for p in rng.blob(0, reach, 7, 0.6)])
        for reach in (2, 3, 4, 6, 9) * 9
        for at in [rng.nudge(85)]
    )
    patch = canvas.define("g", ridges.fill(INK, 0.1, height=1.8), ridges.fill("#bfab80", 0.13))
    for _ in range(130):
        y = size.imag * (rng.between(0, 0.5) + rng.between(0, 0.5))
        place = f"translate({pair(complex(rng.between(0, size.real), y), 0)})"
        turn = f"rotate({rng.whole(-45, 35)})"
        patches.append(element("use", href=f"#{patch}", transform=place + turn))
    return join(*patches)


def _ruts(canvas: Canvas, size: complex) -> Markup:
    rng, tracks = canvas.rng, []
    for _ in range(9):
        course, ahead = [rng.inside(0, size)], rng.turn()
        gauge = ahead * 13j
        for _ in range(5):
            ahead *= rng.turn(24)
            course.append(course[-1] + ahead * 65)
        tracks += [curve(course, 0), curve([point + gauge for point in course], 0)]
    ruts, dashes = canvas.stencil(tracks), "70 9 24 6 110 18"
    return join(ruts.stroke(SUNLIGHT, 2, 0.1, 2, dashes), ruts.stroke(INK, 3, 0.1, 0, dashes))


def _grass(canvas: Canvas, size: complex) -> Markup:
    """Tufts, which thin out towards the middle of the table."""
    rng, clumps, patches = canvas.rng, [], []
    for flowers in (0, 0, 0, 0, 5):
        poppies = "".join(dash(rng.nudge(16)) for _ in range(flowers))
        blooms = stroked(poppies, "#c4402a", 2.6), stroked(poppies, INK, 0.8)
        tufts = [rng.nudge(34) for _ in range(16)]
        blades = (
            stroked("".join(_tuft(rng, root) for root in tufts[n::3]), colour, 0.8)
            for n, colour in enumerate(GRASSES)
        )
        clumps.append(canvas.define("g", *blades, *blooms))
    for _ in range(220):
        depth = rng.between(0, 1) * rng.between(0, 1) * 0.5
        y = size.imag * rng.pick((depth, 1 - depth))
        place = f"translate({pair(complex(rng.between(0, size.real), y), 0)})"
        turn = f"rotate({rng.whole(-50, 50)})"
        patches.append(element("use", href=f"#{rng.pick(clumps)}", transform=place + turn))
    return element("g", *patches)


def _litter(canvas: Canvas, size: complex) -> Markup:
    """Splinters and stones, all far smaller than a base."""
    rng = canvas.rng
    drifts = [rng.inside(0, size) for _ in range(60)]
    splinters = (dash(at + rng.nudge(9), rng.nudge(15), 0) for at in drifts[:22] * 2)
    stones = (dash(at + rng.nudge(14), rng.nudge(2), 0) for at in drifts[22:] * 4)
    return element(
        "g",
        canvas.solids(splinters, 1.8, ("#6b5638", "#a08a62"), square=True),
        canvas.solids(stones, 2.4, ("#a69e88", "#857a62")),
        opacity=0.7,
    )


def _tuft(rng: SeededRandom, root: complex) -> str:
    blades = (heading(lean) * rng.between(2.5, 5.5) for lean in (-140, -105, -75, -40))
    return "".join(dash(root + blade * 0.6, blade) for blade in blades)


def _tiled(canvas: Canvas, marks: list[str], side: int) -> str:
    """The id of marks that are repeated across a tile's edges, so that no seam shows."""
    id = canvas.stencil(marks).id
    corners = [(x, y) for x in (-side, 0) for y in (-side, 0)]
    return canvas.define("g", *(element("use", href=f"#{id}", x=x, y=y) for x, y in corners))


def _clods(canvas: Canvas) -> Markup:
    """Lumps of earth, each lit on one side and shaded on the other."""
    rng, side = canvas.rng, 233
    spots = [rng.inside(12 + 12j, (side + 12) * (1 + 1j)) for _ in range(170)]
    lumps = [loop(rng.blob(at, 0.9 + rng.between(0, 1.7) ** 3, 5, 0.5)) for at in spots]
    href = "#" + _tiled(canvas, lumps, side)
    return pattern(
        "clods",
        side,
        side,
        element("use", href=href, x=1, y=0.7, fill=INK, opacity=0.14),
        element("use", href=href, x=-0.4, y=-0.3, fill="#d8c79c", opacity=0.17),
        turn=17,
    )


def _grit(canvas: Canvas) -> Markup:
    rng, side = canvas.rng, 89
    specks = (
        stroked(
            "".join(
                dash(rng.inside(1 + 1j, (side - 1) * (1 + 1j)), rng.nudge(1.2)) for _ in range(130)
            ),
            colour,
            width,
            opacity=0.15,
        )
        for colour, width in ((INK, 0.6), (INK, 1.1), (SUNLIGHT, 0.8))
    )
    return pattern("grit", side, side, *specks, turn=-29)


def _brushwork(rng: SeededRandom) -> Markup:
    side = 311
    strokes = (
        stroked(
            "".join(
                dash(rng.inside(14 + 4j, side - 14 + (side - 4) * 1j), rng.turn(25) * reach)
                for reach in (6, 11, 18) * 26
            ),
            colour,
            width,
            opacity=0.045,
        )
        for colour, width in ((INK, 7), (INK, 3), (SUNLIGHT, 6), (SUNLIGHT, 2.5))
    )
    return pattern("brushwork", side, side, *strokes, turn=-12)


PAINTERS: Mapping[str, Callable[[Canvas, Sequence[Shape]], Markup]] = {
    "hill": geography.paint_hills,
    "mud": terrain.paint_mud,
    "river": geography.paint_rivers,
    "road": geography.paint_roads,
    "bridge": geography.paint_bridges,
    "open-wood": terrain.paint_open_woods,
    "dense-wood": terrain.paint_dense_woods,
    "crater": terrain.paint_craters,
    "trench": terrain.paint_trenches,
    "hedge": terrain.paint_hedges,
    "wire": works.paint_wire,
    "wall": works.paint_walls,
    "building": works.paint_buildings,
    "pillbox": works.paint_pillboxes,
}
"""By kind of terrain, from the bottom of the picture to the top."""


def draw_table(scenario: Scenario, *, bare: bool = False) -> str:
    """An SVG of the ground and terrain, in millimetres. The same table gives the same picture.

    `bare` leaves the ground pale and plain, which spares a printer's ink.
    """
    table, terrain = scenario.table, scenario.terrain
    canvas = Canvas(SeededRandom(str([piece.shape.points[0] for piece in terrain])))
    if bare:
        layers = [paint_bare_ground(canvas, table)]
    elif scenario.axis == "east-west":  # the grass lies along the armies' edges
        ground = paint_ground(canvas, Table(table.depth, table.width))
        layers = [element("g", ground, transform="matrix(0 1 1 0 0 0)")]
    else:
        layers = [paint_ground(canvas, table)]
    for kind, paint in PAINTERS.items():
        if shapes := [piece.shape for piece in terrain if piece.kind.id == kind]:
            layers.append(element("g", paint(canvas, shapes), class_=kind))
    if not bare:
        layers.append(paint_lighting(canvas, table))
    return document(table.width, table.depth, element("defs", *canvas.definitions), *layers)
