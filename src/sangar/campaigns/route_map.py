"""The map of a campaign's route, as SVG. It needs no scenario, so it is quick to draw."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from math import cos, radians
from typing import NamedTuple

from sangar.campaigns.route import Route
from sangar.campaigns.schema import Coordinates, LabelEntry, MapEntry
from sangar.core.victory import DRAW
from sangar.drawing.geometry import heading
from sangar.drawing.paths import curve, disc, loop, pair, polygon, polyline
from sangar.drawing.randomness import SeededRandom
from sangar.drawing.svg import Markup, document, element, filled, join, label, stroked
from sangar.i18n import Wording

WIDTH = 900
HEIGHTS = (260, 620)
RADIUS = 13
"""Of a battle's marker."""
LONGEST_LABEL = 24

INK, SOFT, PAPER, ACCENT = "#2a2519", "#6b5f44", "#fbf6e8", "#8f2f1e"
WON, LOST, DRAWN = "#2f6b3a", "#3b372e", "#7a6a3c"
SEA, SHALLOWS, RIVER = "#9dbdc2", "#c3d8d3", "#6f9fb0"
LAND = {"desert": ("#e9d5a3", "#cdb377"), "fields": ("#d9d9ae", "#b4bb85")}
"""The ground, and the marks on it."""


class Travelled(NamedTuple):
    """How far a campaign has got, for one side."""

    side: str
    results: Mapping[str, str]
    """By battle, in the order fought."""
    next: str | None


class RouteMap(NamedTuple):
    svg: Markup
    width: float
    height: float
    focus: float
    """How far across the next battle is, or else the last, from 0 to 1."""


class _Box(NamedTuple):
    centre: complex
    width: float
    height: float

    def overlap(self, other: "_Box") -> float:
        gap = self.centre - other.centre
        across = min((self.width + other.width) / 2 - abs(gap.real), self.width, other.width)
        down = min((self.height + other.height) / 2 - abs(gap.imag), self.height, other.height)
        return max(across, 0) * max(down, 0)


class _Projection:
    """Equirectangular, with the whole of the corners in view."""

    def __init__(self, corners: Sequence[Coordinates], margin: float) -> None:
        easts, norths = zip(*corners, strict=True)
        self._middle = (min(easts) + max(easts)) / 2, (min(norths) + max(norths)) / 2
        self._squeeze = cos(radians(self._middle[1]))
        wide = max((max(easts) - min(easts)) * self._squeeze, 1e-6)
        high = max(max(norths) - min(norths), 1e-6)
        self._scale = min((WIDTH - 2 * margin) / wide, (HEIGHTS[1] - 2 * margin) / high)
        self.height: float = round(max(high * self._scale + 2 * margin, HEIGHTS[0]))

    def __call__(self, point: Coordinates) -> complex:
        east, north = point[0] - self._middle[0], point[1] - self._middle[1]
        offset = complex(east * self._squeeze, -north) * self._scale
        return complex(WIDTH, self.height) / 2 + offset


def draw_route(route: Route, words: Wording, travelled: Travelled | None = None) -> RouteMap:
    file = route.file
    given = {battle.id: battle.at for battle in file.battles if battle.at}
    is_charted = len(given) == len(file.battles)
    chart, places = (file.map, given) if is_charted else (MapEntry(), _in_columns(route))
    corners = chart.corners or [*places.values()]
    project = _Projection(corners, 0 if chart.corners else 90)
    size = complex(WIDTH, project.height)
    points = _spread({id: project(at) for id, at in places.items()}, size)
    travelled = travelled or Travelled(next(iter(file.sides)), {}, route.first.id)
    ahead = route.onward[travelled.next] if travelled.next else frozenset()
    names = {b.id: words.text(b.label or b.title or b.id) for b in file.battles}
    taken = [_Box(at, 2 * RADIUS + 8, 2 * RADIUS + 8) for at in points.values()]
    lettering = [_place_name(entry, project(entry.at), words, taken) for entry in chart.labels]
    ground = file.map.ground or ("desert" if file.game == "afrika-korps" else "fields")
    svg = document(
        WIDTH,
        project.height,
        *_ground(chart, LAND[ground], project),
        *lettering,
        *_arrows(route, points, travelled, ahead, taken),
        *(
            element(
                "g",
                _battle_name(names[id], at, size, taken, is_next=id == travelled.next),
                _marker(id, at, travelled),
                opacity=None if id in ahead or id in travelled.results else 0.5,
            )
            for id, at in points.items()
        ),
    )
    focus = points[travelled.next or list(travelled.results)[-1]].real / WIDTH
    return RouteMap(svg, WIDTH, project.height, focus)


def _in_columns(route: Route) -> dict[str, Coordinates]:
    """A diagram, for battles with no coordinates: each is to the right of all that lead to it."""
    depth = dict.fromkeys(route.battles, 0)
    for battle in route.in_order:
        for id in route.exits(battle):
            depth[id] = max(depth[id], depth[battle.id] + 1)
    places = {}
    for id, column in depth.items():
        alike = [other for other in depth if depth[other] == column]
        row = (len(alike) - 1) / 2 - alike.index(id)
        places[id] = (float(column), 0.7 * row + 0.12 * (column % 2))
    return places


def _spread(points: dict[str, complex], size: complex) -> dict[str, complex]:
    """Pushes markers apart until an arrow fits between any two, and keeps them on the map."""
    least, edge = 3.6 * RADIUS, 2 * RADIUS
    for _ in range(40):
        for n, (one, other) in enumerate(combinations(points, 2)):
            if (distance := abs(gap := points[other] - points[one])) < least:
                push = (gap / distance if distance else heading(47 * n)) * (least - distance) / 2
                points[one], points[other] = points[one] - push, points[other] + push
        for id, at in points.items():
            x, y = min(max(at.real, edge), size.real - edge), max(at.imag, edge)
            points[id] = complex(x, min(y, size.imag - edge))
    return points


def _ground(chart: MapEntry, colours: tuple[str, str], project: _Projection) -> Iterator[Markup]:
    land, marks = colours
    size, random = complex(WIDTH, project.height), SeededRandom("route")

    def lines(shapes: Sequence[Sequence[Coordinates]]) -> list[list[complex]]:
        return [[*map(project, shape)] for shape in shapes]

    yield element("rect", width=WIDTH, height=project.height, fill=land)
    specks = (random.inside(0, size) for _ in range(160))
    yield stroked("".join(f"M{pair(at)}q4-3 8 0" for at in specks), marks, 1, 0.55)
    hills = "".join(map(loop, lines(chart.hills)))
    yield join(filled(hills, marks, 0.55), stroked(hills, marks, 9, 0.3))
    yield stroked("".join(map(curve, lines(chart.rivers))), RIVER, 2.2)
    sea = "".join(map(polygon, lines(chart.sea)))
    yield join(stroked(sea, SHALLOWS, 9), filled(sea, SEA), stroked(sea, "#5d8790", 1.3))
    borders = "".join(map(polyline, lines(chart.borders)))
    yield stroked(borders, SOFT, 1.4, 0.7, stroke_dasharray="8 4 1 4")
    yield stroked("".join(map(curve, lines(chart.roads))), "#a5824a", 1.8, 0.8)
    fronts = "".join(map(polyline, lines(chart.fronts)))
    yield join(stroked(fronts, "#7b5a35", 11, 0.22), stroked(fronts, "#7b5a35", 1.6, 0.8))
    frame = polygon([6 + 6j, complex(WIDTH - 6, 6), size - 6 - 6j, complex(6, size.imag - 6)])
    yield stroked(frame, INK, 1, 0.45)


def _place_name(entry: LabelEntry, at: complex, words: Wording, taken: list[_Box]) -> Markup:
    name = _shortened(words.text(entry.name))
    if entry.kind == "town":
        taken.append(_Box(at + 11j, 8 * len(name), 28))
        return join(filled(disc(at, 3), SOFT), label(name, at + 19j, 13, SOFT))
    spaced = "\N{NO-BREAK SPACE}".join(name.upper())
    taken.append(_Box(at - 5j, 8 * len(spaced), 20))
    colour = "#41707a" if entry.kind == "water" else SOFT
    return element("g", label(spaced, at, 15, colour), opacity=0.75)


def _arrows(
    route: Route,
    points: Mapping[str, complex],
    travelled: Travelled,
    ahead: frozenset[str],
    taken: list[_Box],
) -> Iterator[Markup]:
    """The way that was taken, and those still open. Points along them are added to `taken`."""
    marched = set(pairwise([*travelled.results, *filter(None, [travelled.next])]))
    for battle in route.file.battles:
        for target in route.exits(battle):
            start, end = points[battle.id], points[target]
            bend = (start + end) / 2 + (end - start) * 0.14j
            is_marched = (battle.id, target) in marched
            if abs(end - start) < 2.5 * RADIUS or not (is_marched or battle.id in ahead):
                continue
            for t in (n / 12 for n in range(1, 12)):
                taken.append(
                    _Box((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t * t * end, 6, 6)
                )
            leaving, arriving = ((bend - at) / abs(bend - at) for at in (start, end))
            tip = end + arriving * (RADIUS + 3)
            line = curve([start + leaving * (RADIUS + 2), bend, tip + arriving * 8])
            head = polygon([tip, tip + arriving * (11 + 5j), tip + arriving * (11 - 5j)])
            if is_marched:
                yield join(stroked(line, ACCENT, 4), filled(head, ACCENT))
            else:
                opacity = 0.9 if battle.id == travelled.next else 0.35
                dashes = stroked(line, INK, 2, opacity, stroke_dasharray="2 6")
                yield join(dashes, filled(head, INK, opacity))


def _marker(id: str, at: complex, travelled: Travelled) -> Markup:
    """Results differ in shape as well as colour: a tick, a cross or two bars."""
    result = travelled.results.get(id)
    if id == travelled.next:
        colour, sign = ACCENT, "M-5-5 5 5M5-5-5 5M-6 2-2 6M6 2 2 6"  # crossed swords
    elif result is None:
        colour, sign = PAPER, ""
    elif result == DRAW:
        colour, sign = DRAWN, "M-5-2.5H5M-5 2.5H5"
    elif result == travelled.side:
        colour, sign = WON, "M-5.5.5-1.5 4.5 5.5-4"
    else:
        colour, sign = LOST, "M-4.5-4.5 4.5 4.5M4.5-4.5-4.5 4.5"
    return element(
        "g",
        filled(disc(0, RADIUS + 8), ACCENT, 0.25) if id == travelled.next else "",
        element("circle", r=RADIUS - (0 if sign else 4), fill=colour),
        stroked(disc(0, RADIUS - (0 if sign else 4)), PAPER if sign else INK, 2),
        stroked(sign, PAPER, 2.2),
        transform=f"translate({pair(at)})",
    )


def _battle_name(
    name: str, at: complex, size: complex, taken: list[_Box], *, is_next: bool
) -> Markup:
    """A tag on the side of the marker where it covers least. It is added to `taken`."""
    name = _shortened(name)
    width, height, whole = (
        8.8 * len(name) + 14,
        22.0,
        _Box(size / 2, size.real - 16, size.imag - 16),
    )
    reach = complex(width / 2 + RADIUS + 4, height / 2 + RADIUS + 4)
    sides = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.6, 1), (-0.6, 1), (0.6, -1), (-0.6, -1))
    boxes = [_Box(at + complex(x * reach.real, y * reach.imag), width, height) for x, y in sides]
    box = min(boxes, key=lambda b: round(sum(map(b.overlap, taken)) - 3 * b.overlap(whole)))
    taken.append(box)
    left, top = box.centre.real - width / 2, box.centre.imag - height / 2
    paper, ink = (ACCENT, PAPER) if is_next else (PAPER, INK)
    tag = element("rect", x=left, y=top, width=width, height=height, rx=5, fill=paper)
    return join(tag, label(name, box.centre + 5.2j, 15, ink))


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
