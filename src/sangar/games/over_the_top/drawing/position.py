"""A whole position as one still picture."""

from collections.abc import Iterator
from math import atan2, degrees

from sangar.drawing.paths import disc, polygon
from sangar.drawing.position import LAST_SEEN_OPACITY, framed, last_seen_tag, objective, placed, tag
from sangar.drawing.svg import Markup, document, element, filled, stroked
from sangar.games.over_the_top.drawing import figure_symbols, side_colours
from sangar.games.over_the_top.drawing.markers import draw_markers, marker_symbols
from sangar.games.over_the_top.drawing.pieces import figure_roles
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.conditions import holder
from sangar.games.over_the_top.rules.edges import bearing_from
from sangar.games.over_the_top.rules.measuring import BASE, BoundingBox, centre, nearest, vector
from sangar.games.over_the_top.rules.state import State

LETTERS = 22


def draw_position(state: State, ground: str = "") -> str:
    """All that play can change, over the picture of the ground if that is given."""
    scenario, colours = state.scenario, side_colours(state.scenario)
    layers = [Markup(figure_symbols(scenario)), marker_symbols(scenario)]
    layers += draw_markers(state.markers, colours)
    tags = []
    for goal in scenario.objectives:
        colour = colours.get(holder(state, goal) or "")
        corners = [complex(*point) for point in goal.outline.points]
        layers.append(objective(polygon(corners), colour))
        flag = min(corners, key=lambda corner: corner.imag - corner.real / 2)
        tags.append(tag(str(goal.points or "*"), flag, LETTERS * 1.2, colour))
    for id, (point, turn) in state.fog.last_seen.items():
        unit = state.units[id]
        layers.append(_last_seen(unit, complex(*point), turn, colours[unit.side]))
    for place, side in enumerate(scenario.sides):
        for unit in state.army(side):
            figures = _figures(state, unit, place)
            layers.append(element("g", *figures, opacity=0.55 if unit.broken else None))
            tags.append(_label(state, unit, colours[side]))
    return framed(*scenario.table, ground, document(*scenario.table, *layers, *tags))


def _last_seen(unit: Unit, at: complex, turn: int, colour: str) -> Markup:
    ring = disc(at, 2 * BASE)
    faded = filled(ring, colour, 0.4), tag(f"{unit.id} · {unit.unseen}", at, LETTERS, colour)
    return element(
        "g",
        element("g", *faded, opacity=LAST_SEEN_OPACITY),
        stroked(ring, colour, 4, stroke_dasharray="10 10"),
        last_seen_tag(turn, at + 2j * BASE, LETTERS * 0.8),
        class_="last-seen",
    )


def _figures(state: State, unit: Unit, place: int) -> Iterator[Markup]:
    facing = _facing(state, unit)
    for figure, role in zip(unit.figures, figure_roles(unit), strict=True):
        yield placed(f"figure-{place}-{role}", at=complex(*figure), turn=facing)


def _facing(state: State, unit: Unit) -> float:
    """Figures have no facing in the rules. They look at the nearest enemy, or run for home."""
    enemies = [figure for enemy in state.enemies(unit.side) for figure in enemy.figures]
    if unit.broken or not enemies or state.is_setting_up:
        return (bearing_from(state.edges.get(unit.side, "south")) + 180 * unit.broken) % 360
    middle = centre(unit.figures)
    east, south = vector(middle, nearest(middle, enemies))
    return degrees(atan2(east, -south))


def _label(state: State, unit: Unit, colour: str) -> Markup:
    """The unit's label: behind it, or in front where the table ends. Grey if it is broken."""
    box, table = BoundingBox.around(unit.figures, BASE + LETTERS / 4), state.scenario.table
    behind = box.north if state.edges.get(unit.side) == "north" else box.south
    y = behind if LETTERS < behind < table.depth - LETTERS else box.north + box.south - behind
    text = f"{unit.id} · {unit.strength}"
    margin = LETTERS * len(text) / 2.5
    x = min(max((box.west + box.east) / 2, margin), table.width - margin)
    return tag(text, complex(x, y), LETTERS, None if unit.broken else colour)
