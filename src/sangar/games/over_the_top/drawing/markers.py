"""The templates of bombardments, and wire that has been cut. Lengths are millimetres of table."""

from collections.abc import Callable, Iterator, Mapping
from math import atan2, degrees

from sangar.drawing.geometry import heading
from sangar.drawing.paths import disc, pair, polygon
from sangar.drawing.position import placed
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, element, filled, join, pattern, stroked
from sangar.games.over_the_top.drawing.canvas import INK, edge
from sangar.games.over_the_top.drawing.figure_parts import IVORY
from sangar.games.over_the_top.rules.markers import TEMPLATE_DEPTH, TEMPLATE_LENGTH, Markers
from sangar.games.over_the_top.rules.scenario import Scenario

_X, _Y = TEMPLATE_LENGTH // 2, TEMPLATE_DEPTH // 2
_FRAME = f"M-{_X}-{_Y}H{_X}V{_Y}H-{_X}z"
_EARTH, _DARK_EARTH = "#8d7853", "#54432c"
_WIRE_MARGIN = 9
"""Coils and their shadows are painted a little outside the wire's own ground."""


def can_be_marked(scenario: Scenario) -> bool:
    """Whether play can leave any markers on this table."""
    crushers = any(kind.crushes_wire for kind in scenario.types.units.values())
    return crushers or any(side.bombardments for side in scenario.sides.values())


def marker_symbols(scenario: Scenario) -> Markup:
    """A `<defs>` with `template-KIND`, facing north, and `cut-wire`, for a gap to show part of."""
    if not can_be_marked(scenario):
        return Markup()
    templates = (element("g", draw_template(id), id=f"template-{id}") for id in _ART)
    return element("defs", *templates, _cut_wire(scenario))


def draw_markers(markers: Markers, colours: Mapping[str, str]) -> Iterator[Markup]:
    for n, (west, north, east, south) in enumerate(markers.gaps):
        box = element("rect", x=west, y=north, width=east - west, height=south - north)
        yield element("clipPath", box, id=f"gap-{n}")
        yield element("use", href="#cut-wire", clip_path=f"url(#gap-{n})")
    for kind, side, at, (east, south), _ in markers.templates:
        art = placed(f"template-{kind.id}", at=complex(*at), turn=degrees(atan2(east, -south)))
        yield element("g", art, color=colours[side])


def draw_template(kind: str, colour: str = "currentColor") -> Markup:
    """A template about 0,0, framed in its side's colour."""
    frame = stroked(_FRAME, IVORY, 3.5), stroked(_FRAME, colour, 3.5, stroke_dasharray="14 8")
    return join(_ART[kind](SeededRandom(kind)), *frame)


def draw_gap(side: float) -> Markup:
    """A square of flattened wire about 0,0."""
    half, rng = side / 2, SeededRandom("gap")
    corner = complex(half - 8, half - 8)
    spots = [rng.inside(-corner, corner) for _ in range(round(side * side / 60))]
    return join(filled(f"M-{half}-{half}H{half}V{half}H-{half}z", _EARTH), _strands(rng, spots))


def _spots(rng: SeededRandom, columns: int, rows: int, margin: float) -> list[complex]:
    x, y = _X - margin, _Y - margin
    return [
        complex(x * (2 * column / (columns - 1) - 1), y * (2 * row / (rows - 1) - 1)) + rng.nudge(7)
        for column in range(columns)
        for row in range(rows)
    ]


def _cloud(rng: SeededRandom, shade: str, body: str, light: str) -> Markup:
    puffs = [(at, 21 + abs(rng.nudge(8))) for at in _spots(rng, 12, 3, 24)]
    return join(
        filled("".join(disc(at + 2 + 3j, size) for at, size in puffs), shade, 0.6),
        filled("".join(disc(at, size - 3) for at, size in puffs), body, 0.55),
        *(filled(disc(at - 4 - 5j, size / 2), light, 0.3) for at, size in puffs),
    )


def _bursts(rng: SeededRandom) -> Markup:
    def star(at: complex, size: float) -> str:
        points = (heading(360 * n / 14) * size * (0.45 if n % 2 else 1) for n in range(14))
        return polygon([at + point + rng.nudge(size / 6) for point in points])

    spots = [at for n, at in enumerate(_spots(rng, 11, 2, 26)) if n % 4 in (0, 3)]
    return join(
        filled("".join(star(at, 22) for at in spots), INK, 0.6),
        filled("".join(star(at, 15) for at in spots), "#f07a20"),
        filled("".join(star(at, 7.5) for at in spots), "#ffe89a"),
    )


def _creeping(rng: SeededRandom) -> Markup:
    arrows = "".join(f"M{x - 13} {12 - _Y}l13-9 13 9" for x in (-120, 0, 120))
    cloud = _cloud(rng, "#2c241b", "#6e6252", "#c9bca4")
    return join(cloud, _bursts(rng), stroked(arrows, INK, 6), stroked(arrows, IVORY, 3.5))


_ART: Mapping[str, Callable[[SeededRandom], Markup]] = {
    "opening": lambda rng: join(filled(_FRAME, "#b8391f", 0.22), _bursts(rng)),
    "creeping": _creeping,
    "gas": lambda rng: _cloud(rng, "#7e8f1c", "#c9d843", "#f4fa9c"),
    "smoke": lambda rng: _cloud(rng, "#a5a8a8", "#f2f2ee", "#ffffff"),
}


def _strands(rng: SeededRandom, spots: list[complex]) -> Markup:
    """Shell scars, and ends of wire trodden flat."""
    strands = (f"M{pair(at)}q{pair(rng.nudge(7))} {pair(rng.nudge(9))}" for at in spots)
    scars = (disc(at + rng.nudge(5), 3.5) for at in spots[::3])
    return join(filled("".join(scars), _DARK_EARTH, 0.5), stroked("".join(strands), INK, 0.7, 0.6))


def _cut_wire(scenario: Scenario) -> Markup:
    rng = SeededRandom("cut-wire")
    spots = [complex(x, y) + rng.nudge(4) for x in range(12, 90, 22) for y in range(12, 90, 22)]
    ground = filled("M0 0H90V90H0z", _EARTH), _strands(rng, spots)
    wire = (piece.shape for piece in scenario.terrain if piece.kind.can_be_cut)
    area = "".join(polygon(edge(shape, _WIRE_MARGIN)) for shape in wire)
    return join(
        pattern("flattened", 90, 90, *ground),
        element("g", filled(area, "url(#flattened)"), id="cut-wire"),
    )
