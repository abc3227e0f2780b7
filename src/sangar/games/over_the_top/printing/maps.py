"""The table on paper: its set-up, a plan to build it from, and the ground itself to play on."""

from collections.abc import Iterable, Iterator

from sangar.drawing.geometry import middle
from sangar.drawing.paths import dash, polygon
from sangar.drawing.svg import Markup, document, filled, join, label, stroked
from sangar.games.over_the_top.drawing import draw_table, side_colours
from sangar.games.over_the_top.drawing.canvas import INK, edge, points
from sangar.games.over_the_top.drawing.map import PALE, fill_table
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.deployment import usual_zone
from sangar.games.over_the_top.rules.measuring import BASE, Point
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.formations import entry_area
from sangar.i18n import Wording
from sangar.interfaces.printing import (
    Block,
    DataTable,
    Handout,
    Layer,
    Paragraphs,
    Picture,
    TiledMap,
)

GRID = 100
GOLD, GREY, WHITE = "#a87400", "#55565a", "#ffffff"
MOST_CORNERS_LISTED = 8
LONGEST_PAINTED, MOST_PAINTED = 3000, 300_000
"""Millimetres of table, and characters of SVG. Past either, a one-page plan is in flat colours:
its detail would be too small to see, and take many seconds to print."""
FLAT_COLOURS = {
    "hill": "#d3cb94",
    "mud": "#a8957a",
    "river": "#7fa9c0",
    "road": "#faf4e0",
    "bridge": "#c9b48a",
    "open-wood": "#a9bd7c",
    "dense-wood": "#5f8248",
    "crater": "#8a7658",
    "trench": "#5c452c",
    "hedge": "#3f6230",
    "wire": "#8d949c",
    "wall": "#b9b2a4",
    "building": "#b5654a",
    "pillbox": "#6f7275",
}
"""From the bottom of the picture to the top."""


def tiled_map(game: OverTheTop, words: Wording) -> list[TiledMap]:
    scenario = game.scenario
    zones = (
        stroked(outline, colour, 1.5, stroke_dasharray="12 9")
        for outline, colour in _zones(scenario)
    )
    ground = draw_table(scenario, bare=True)
    return [TiledMap(_picture(scenario, ground, *zones, *_objectives(scenario, 2, 16)))]


def set_up(scenario: Scenario) -> Picture:
    size, colours = _lettering(scenario), side_colours(scenario)
    marks = [
        join(filled(outline, colour, 0.14), stroked(outline, colour, size / 9))
        for outline, colour in _zones(scenario)
    ]
    for unit in (unit for unit in scenario.units if unit.figures):
        figures = [complex(*figure) for figure in unit.figures]
        bases, colour = "".join(map(dash, figures)), colours[unit.side]
        marks += [stroked(bases, WHITE, BASE + 4), stroked(bases, colour, BASE)]
        marks.append(_tag(unit.id.upper(), middle(figures) - 1.3j * size, size, colour))
    marks += _objectives(scenario, size / 7, size * 1.2)
    return _picture(scenario, _ground_for_a_page(scenario), *marks)


def measured_plan(game: OverTheTop, words: Wording) -> list[Handout]:
    scenario, table = game.scenario, game.scenario.table
    size = _lettering(scenario)
    lines = [f"M{x} 0v{table.depth}" for x in range(0, table.width + 1, GRID)]
    lines += [f"M0 {y}h{table.width}" for y in range(0, table.depth + 1, GRID)]
    numbers = [
        _tag(str(n), _anchor(piece.shape), size, INK) for n, piece in enumerate(scenario.terrain, 1)
    ]
    grid = stroked("".join(lines), INK, size / 30, 0.45)
    plan = _picture(scenario, _ground_for_a_page(scenario), grid, *numbers)
    rows = [
        [
            str(n),
            words(f"ott.terrain.{piece.kind.id}"),
            words(f"ott.class.{piece.grade.id}"),
            where(piece.shape, words),
        ]
        for n, piece in enumerate(scenario.terrain, 1)
    ]
    header = ["", *map(words, ("ott.text.column.kind", "print.ott.class", "print.ott.where"))]
    blocks: list[Block] = [
        _with_scales(plan, size),
        Paragraphs("", [words("print.ott.plan-key", grid=GRID)]),
        DataTable(words("ott.text.title.terrain"), header, rows),
    ]
    return [Handout(words("print.ott.plan"), words("print.ott.table", **table._asdict()), blocks)]


def where(shape: Shape, words: Wording) -> str:
    if shape.width:
        return words("ott.text.line", points=written(shape.points, words), width=shape.width)
    if len(shape.points) <= MOST_CORNERS_LISTED:
        return words("ott.text.corners", points=written(shape.points, words))
    west, north, east, south = map(round, shape.box)
    centre = written([((west + east) // 2, (north + south) // 2)], words)
    return words("print.ott.patch", width=east - west, depth=south - north, centre=centre)


def written(places: Iterable[Point], words: Wording) -> str:
    return "  ".join(
        words("print.ott.point", x=words.number(x / 10), y=words.number(y / 10)) for x, y in places
    )


def _ground_for_a_page(scenario: Scenario) -> str:
    if max(scenario.table) <= LONGEST_PAINTED:
        painted = draw_table(scenario, bare=True)
        if len(painted) <= MOST_PAINTED:
            return painted
    pen = _lettering(scenario) / 30
    shapes = (
        join(filled(outline, colour), stroked(outline, INK, pen))
        for kind, colour in FLAT_COLOURS.items()
        for piece in scenario.terrain
        if piece.kind.id == kind
        for outline in [polygon(edge(piece.shape))]
    )
    return document(*scenario.table, fill_table(scenario.table, PALE), *shapes)


def _picture(scenario: Scenario, ground: str, *marks: Markup) -> Picture:
    width, depth = scenario.table
    drawings = ground, document(width, depth, *marks)
    return Picture(width, depth, [Layer(svg, width, depth) for svg in drawings])


def _lettering(scenario: Scenario) -> float:
    """A size of type that can be read when the whole table is on one page."""
    return max(scenario.table) / 65


def _zones(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Each zone's outline and colour. It is grey until the roll-off gives it to a side."""
    sides, colours = scenario.sides.values(), side_colours(scenario)
    edges = {side.id: side.edge or other for side, other in zip(sides, scenario.edges, strict=True)}
    for side in sides:
        deploys = any(
            unit.waiting and not unit.reserve and unit.side == side.id for unit in scenario.units
        )
        if side.zone if side.unseen else deploys:
            zone = usual_zone(State(scenario, {}, edges, "deployment", side.id), side.id)
            yield polygon(points(zone)), colours[side.id] if side.edge or side.zone else GREY
    for formation in scenario.formations.values():
        if area := formation.zone or entry_area(scenario, formation):
            yield polygon(points(area)), colours[formation.side]


def _objectives(scenario: Scenario, pen: float, size: float) -> Iterator[Markup]:
    for n, objective in enumerate(scenario.objectives, 1):
        ring = polygon(edge(objective.outline))
        yield join(stroked(ring, WHITE, 2 * pen), stroked(ring, GOLD, pen))
        yield _tag(str(n), _anchor(objective.outline), size, GOLD)


def _anchor(shape: Shape) -> complex:
    corners = points(shape)
    if shape.width:
        return (corners[len(corners) // 2] + corners[len(corners) // 2 - 1]) / 2
    return middle(corners)


def _tag(text: str, at: complex, size: float, colour: str) -> Markup:
    plate = dash(at, 0.6 * size * (len(text) - 1))
    return join(
        stroked(plate, WHITE, 1.6 * size),
        stroked(plate, colour, 1.4 * size),
        label(text, at + 0.36j * size, size, WHITE),
    )


def _with_scales(plan: Picture, size: float) -> Picture:
    """Centimetres along the north and west edges."""
    border, step = 2.2 * size, GRID * (1 + int(2.5 * size // GRID))
    width, height = plan.width + border + size, plan.height + border + size
    marks = [
        label(str(x // 10), complex(border + x, border - size / 2), size, INK)
        for x in range(0, int(plan.width) + 1, step)
    ] + [
        label(str(y // 10), complex(border / 2 - size / 8, border + y + size / 3), size, INK)
        for y in range(0, int(plan.height) + 1, step)
    ]
    moved = [layer._replace(x=border, y=border) for layer in plan.layers]
    return Picture(width, height, [*moved, Layer(document(width, height, *marks), width, height)])
