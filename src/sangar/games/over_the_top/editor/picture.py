"""Draws a draft for the editor: its background, its overlay, and the tools' thumbnails."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from sangar.core import JsonObject
from sangar.drawing.paths import polygon, polyline
from sangar.drawing.svg import Markup, element, join
from sangar.files.document import Document
from sangar.games.over_the_top.drawing import draw_table, figure_symbols, side_colours
from sangar.games.over_the_top.drawing.pieces import figure_roles
from sangar.games.over_the_top.editor.terrain_tools import SHAPES, TOOLS, owner_of
from sangar.games.over_the_top.files.formations import zones_of
from sangar.games.over_the_top.files.scenario import read_leniently
from sangar.games.over_the_top.files.schema import ScenarioFile, points_in_millimetres
from sangar.games.over_the_top.game import GAME_ID, OverTheTop
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import STRIP
from sangar.games.over_the_top.rules.edges import bearing_from, nearer_edge, strip
from sangar.games.over_the_top.rules.measuring import RADIUS, BoundingBox, Point, centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.terrain import KINDS, Piece
from sangar.games.over_the_top.views.formations import entry_area
from sangar.games.over_the_top.views.names import names
from sangar.i18n import Names, Wording
from sangar.interfaces.editor import Anchor, Background
from sangar.interfaces.editor.edits import Edit, Keys, get_at
from sangar.interfaces.editor.overlay import fixed_size, flag, handle, selectable, transformed, use
from sangar.interfaces.editor.widgets import Gesture

_ROOM_FOR_A_CORNER = 50
"""A shorter side offers no handle in its middle, which would hide those at its ends."""


@dataclass(frozen=True)
class ParsedDraft:
    """A draft's data, the scenario read from it, and the author's language."""

    data: JsonObject
    file: ScenarioFile
    scenario: Scenario
    words: Wording

    @cached_property
    def names(self) -> Names:
        return names(OverTheTop(self.scenario, self.data), self.words, ids=True)

    @cached_property
    def units(self) -> dict[Keys, Unit]:
        """The units that the draft lists, by their keys. A default army is left out."""
        return {
            ("sides", side, "units", n): unit
            for side in self.scenario.sides
            if "units" in self.data["sides"][side]
            for n, unit in enumerate(u for u in self.scenario.units if u.side == side)
        }

    def figure(self, side: str, role: str) -> Markup:
        return use(f"figure-{list(self.scenario.sides).index(side)}-{role}")


def background(draft: ParsedDraft) -> Background:
    scenario = draft.scenario
    width, depth = scenario.table

    def is_sound(piece: Piece) -> bool:
        crossed = isinstance(piece.shape, Outline) and not piece.shape.is_simple()
        return piece.shape.box.meets(BoundingBox(0, 0, width, depth)) and not crossed

    def draw() -> str:
        return draw_table(replace(scenario, terrain=tuple(filter(is_sound, scenario.terrain))))

    corners = {"north-west": (0, 0), "north-east": (width, 0), "south-west": (0, depth)}
    anchors = [
        Anchor(label=draft.words(f"workshop.corner.{id}"), at=at) for id, at in corners.items()
    ]
    key = (
        scenario.table,
        scenario.axis,
        [(piece.kind.id, piece.shape.width, piece.shape.points) for piece in scenario.terrain],
    )
    return Background(key, draw, (width, depth), anchors)


def overlay(draft: ParsedDraft, selected: Keys) -> Markup:
    """Smaller shapes lie on larger ones, so that each can be tapped."""
    scenario, colours = draft.scenario, side_colours(draft.scenario)
    objectives = list(enumerate(scenario.objectives))
    shapes: list[tuple[Keys, Shape, str, str | None]] = [
        *(
            (("sides", id, "zone"), side.zone, "zone", colours[id])
            for id, side in scenario.sides.items()
            if side.zone
        ),
        *(
            (("sides", each.side, "formations", each.id, *keys), zone, "zone", colours[each.side])
            for each, keys, zone in zones_of(scenario)
        ),
        *(
            (("objectives", n), objective.outline, "objective-area", None)
            for n, objective in objectives
        ),
        *(
            (("terrain", n), piece.shape, "terrain-area", None)
            for n, piece in enumerate(scenario.terrain)
        ),
    ]
    shapes.sort(key=lambda entry: -_extent(entry[1]))
    flags = {
        ("objectives", n): fixed_size(centre(o.outline.points), flag(str(o.points)))
        for n, o in objectives
    }
    return join(
        Markup(figure_symbols(scenario)),
        *_strips(draft),
        *(
            selectable(keys, selected, _shape(shape, kind, colour), drags="selected")
            for keys, shape, kind, colour in shapes
        ),
        *(selectable(keys, selected, flag_art, drags="always") for keys, flag_art in flags.items()),
        *(_unit(draft, keys, unit, selected) for keys, unit in draft.units.items() if unit.figures),
        *_handles(draft, selected),
    )


def _extent(shape: Shape) -> float:
    west, north, east, south = shape.box
    return 0 if shape.width else (east - west) * (south - north)


def _shape(shape: Shape, kind: str, colour: str | None = None) -> Markup:
    points = [complex(*point) for point in shape.points]
    if shape.width:
        return element("path", d=polyline(points), class_="strip", stroke_width=shape.width + 12)
    crossed = isinstance(shape, Outline) and not shape.is_simple()
    kind += " crossed" * crossed
    return element("path", d=polygon(points), class_=kind, fill=colour, stroke=colour)


def _strips(draft: ParsedDraft) -> Iterator[Markup]:
    """The deployment strip of each side and wave that has no zone of its own."""
    table, colours = draft.scenario.table, side_colours(draft.scenario)
    for id, side in draft.scenario.sides.items():
        if side.edge and not side.zone:
            yield _shape(strip(table, side.edge, STRIP), "zone", colours[id])
    for wave in draft.scenario.formations.values():
        if wave.entry and not wave.entry.zone and (area := entry_area(draft.scenario, wave)):
            yield _shape(area, "zone", colours[wave.side])


def _unit(draft: ParsedDraft, keys: Keys, unit: Unit, selected: Keys) -> Markup:
    scenario = draft.scenario
    nearer = nearer_edge(scenario.table, scenario.axis, unit.figures[0])
    facing = bearing_from(scenario.sides[unit.side].edge or nearer)
    glow = element("circle", r=RADIUS + 1, class_="glow")
    figures = (
        transformed(at, glow, draft.figure(unit.side, role), turn=facing)
        for at, role in zip(unit.figures, figure_roles(unit), strict=True)
    )
    return selectable(keys, selected, *figures, drags="always")


def _handles(draft: ParsedDraft, selected: Keys) -> Iterator[Markup]:
    keys = owner_of(selected)
    owner = get_at(draft.data, keys)
    if isinstance(owner, dict):
        keys = (*keys, next((key for key in SHAPES if key in owner), ""))
    if keys[-1:] not in (("line",), ("outline",), ("zone",)) and "figures" not in selected[4:5]:
        return
    points: Sequence[Point] = points_in_millimetres(get_at(draft.data, keys, []))
    if keys[-1] != "figures":
        ends = points[1:] if keys[-1] == "line" else [*points[1:], *points[:1]]
        for n, (start, end) in enumerate(zip(points, ends, strict=False), 1):
            if abs(complex(*end) - complex(*start)) > _ROOM_FOR_A_CORNER:
                yield handle((*keys, n), (), centre([start, end]), "corner")
    yield from (handle((*keys, n), selected, at, "move") for n, at in enumerate(points))


GESTURES: Mapping[str, Gesture] = {
    "trench": "line",
    "wire": "line",
    "wall": "line",
    "hedge": "line",
    "dense-wood": "outline",
    "open-wood": "outline",
    "mud": "outline",
    "crater": "box",
    "building": "box",
    "pillbox": "box",
    "hill": "outline",
    "road": "line",
    "river": "line",
    "bridge": "line",
}
"""The gesture that draws each kind of terrain."""
_SAMPLES: Mapping[str, list[tuple[float, float]]] = {
    "line": [(40, 180), (130, 165), (170, 135), (260, 120)],
    "outline": [(95, 110), (150, 85), (205, 105), (215, 180), (150, 215), (88, 185)],
    "box": [(100, 108), (200, 192)],
}


def thumbnail(id: str) -> str | None:
    return _drawn_thumbnail(id) if id in GESTURES else None


@cache
def _drawn_thumbnail(kind: str) -> str:
    data: JsonObject = {"game": GAME_ID, "table": [30, 30], "sides": {"a": {}, "b": {}}}
    gesture = GESTURES[kind]
    sample = _SAMPLES[gesture]
    if KINDS[kind].spans_water:
        TOOLS[gesture](data, Edit(tool=gesture, value="river", points=[(150, 0), (150, 300)]))
        sample = [(95, 150), (205, 150)]
    TOOLS[gesture](data, Edit(tool=gesture, value=kind, points=sample))
    table = Markup(draw_table(read_leniently(Document(kind, data))[1]))
    whole = element("svg", table, width=300, height=300)
    return element("svg", whole, xmlns="http://www.w3.org/2000/svg", viewBox="80 80 140 140")
