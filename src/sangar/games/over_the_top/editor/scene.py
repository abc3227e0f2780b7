"""A draft as it is drawn: the table, and all that lies on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sangar.core import JsonObject
from sangar.drawing.paths import polygon, polyline
from sangar.drawing.svg import Markup, element, join
from sangar.games.over_the_top.drawing import draw_table, figure_symbols, side_colours
from sangar.games.over_the_top.editor.shaping import SHAPES, owner_of
from sangar.games.over_the_top.files.schema import ScenarioFile, on_the_grid
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import STRIP
from sangar.games.over_the_top.rules.measuring import RADIUS, BoundingBox, Point, centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline, Shape
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.views.text import names
from sangar.i18n import Names, Wording
from sangar.interfaces.editor import Ground
from sangar.interfaces.editor.keys import Keys, got
from sangar.interfaces.editor.things import flag, handle, standing, steady, thing, use

_ROOM_FOR_A_CORNER = 50
"""A shorter side offers no handle in its middle, which would hide those at its ends."""


@dataclass(frozen=True)
class Desk:
    """A draft, what the reader made of it, and its author's language."""

    data: JsonObject
    file: ScenarioFile
    scenario: Scenario
    words: Wording

    @cached_property
    def names(self) -> Names:
        return names(OverTheTop(self.scenario, self.data), self.words)

    @cached_property
    def units(self) -> dict[Keys, Unit]:
        """Those that the draft lists, and not those that stand in for an army yet to be bought."""
        return {
            ("sides", side, "units", n): unit
            for side in self.scenario.sides
            if "units" in self.data["sides"][side]
            for n, unit in enumerate(u for u in self.scenario.units if u.side == side)
        }

    def figure(self, side: str, role: str) -> Markup:
        return use(f"figure-{list(self.scenario.sides).index(side)}-{role}")


def roles(unit: Unit) -> list[str]:
    crews = [role for weapon in unit.teams for role in (weapon.id, "crew")]
    return (["leader"] * unit.leader + crews + ["rifleman"] * unit.strength)[: unit.strength]


def ground(desk: Desk) -> Ground:
    scenario = desk.scenario
    width, depth = scenario.table

    def is_sound(piece: Piece) -> bool:
        crossed = isinstance(piece.shape, Outline) and not piece.shape.is_simple()
        return piece.shape.box.meets(BoundingBox(0, 0, width, depth)) and not crossed

    def draw() -> str:
        return draw_table(replace(scenario, terrain=tuple(filter(is_sound, scenario.terrain))))

    corners = {"north-west": (0, 0), "north-east": (width, 0), "south-west": (0, depth)}
    anchors = [(desk.words(f"workshop.corner.{id}"), at) for id, at in corners.items()]
    key = (
        scenario.table,
        [(piece.kind.id, piece.shape.width, piece.shape.points) for piece in scenario.terrain],
    )
    return Ground(key, draw, (width, depth), anchors)


def things(desk: Desk, selected: Keys) -> Markup:
    """Smaller shapes lie on larger ones, so that each can be tapped."""
    scenario, colours = desk.scenario, side_colours(desk.scenario)
    objectives = list(enumerate(scenario.objectives))
    shapes: list[tuple[Keys, Shape, str, str | None]] = [
        *(
            (("sides", id, "zone"), side.zone, "zone", colours[id])
            for id, side in scenario.sides.items()
            if side.zone
        ),
        *((("objectives", n), objective.outline, "prize", None) for n, objective in objectives),
        *((("terrain", n), piece.shape, "patch", None) for n, piece in enumerate(scenario.terrain)),
    ]
    shapes.sort(key=lambda entry: -_extent(entry[1]))
    flags = {
        ("objectives", n): steady(centre(o.outline.points), flag(str(o.points)))
        for n, o in objectives
    }
    return join(
        Markup(figure_symbols(scenario)),
        *_strips(desk),
        *(
            thing(keys, selected, _shape(shape, kind, colour), drags="selected")
            for keys, shape, kind, colour in shapes
        ),
        *(thing(keys, selected, pennant, drags="always") for keys, pennant in flags.items()),
        *(_unit(desk, keys, unit, selected) for keys, unit in desk.units.items() if unit.figures),
        *_handles(desk, selected),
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


def _strips(desk: Desk) -> Iterator[Markup]:
    """Where a side with no zone of its own deploys."""
    (width, depth), colours = desk.scenario.table, side_colours(desk.scenario)
    for id, side in desk.scenario.sides.items():
        if side.edge and not side.zone:
            top, paint = 0 if side.edge == "north" else depth - STRIP, colours[id]
            yield element(
                "rect", y=top, width=width, height=STRIP, class_="zone", fill=paint, stroke=paint
            )


def _unit(desk: Desk, keys: Keys, unit: Unit, selected: Keys) -> Markup:
    edge = desk.scenario.sides[unit.side].edge
    northern = edge == "north" if edge else unit.figures[0][1] < desk.scenario.table.depth / 2
    glow = element("circle", r=RADIUS + 1, class_="glow")
    figures = (
        standing(at, glow, desk.figure(unit.side, role), turn=180 * northern)
        for at, role in zip(unit.figures, roles(unit), strict=True)
    )
    return thing(keys, selected, *figures, drags="always")


def _handles(desk: Desk, selected: Keys) -> Iterator[Markup]:
    keys = owner_of(selected)
    owner = got(desk.data, keys)
    if isinstance(owner, dict):
        keys = (*keys, next((key for key in SHAPES if key in owner), ""))
    if keys[-1:] not in (("line",), ("outline",), ("zone",)) and "figures" not in selected[4:5]:
        return
    points: Sequence[Point] = on_the_grid(got(desk.data, keys, []))
    if keys[-1] != "figures":
        ends = points[1:] if keys[-1] == "line" else [*points[1:], *points[:1]]
        for n, (start, end) in enumerate(zip(points, ends, strict=False), 1):
            if abs(complex(*end) - complex(*start)) > _ROOM_FOR_A_CORNER:
                yield handle((*keys, n), (), centre([start, end]), "corner")
    yield from (handle((*keys, n), selected, at, "move") for n, at in enumerate(points))
