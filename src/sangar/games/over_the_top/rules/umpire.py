"""What an umpire may do to units and markers. Nothing is rolled."""

from collections.abc import Sequence

from sangar.core import OrderContext, Refusal
from sangar.core.umpiring import RULE
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import holds_together
from sangar.games.over_the_top.rules.deployment import find_room
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.markers import Bombardment, Template, corners, has_wire
from sangar.games.over_the_top.rules.measuring import (
    BoundingBox,
    Point,
    centre,
    check_standing,
    moved,
    vector,
)
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

UNIT_MARKERS = ("steady", "broken", "fresh", "spent")
GAP = 100
"""The side of the square in which the umpire cuts wire."""
ROOM_WITHIN = 150
"""How far from the point given a unit's figures may be put."""


def require_battle(state: State) -> None:
    if state.is_setting_up:
        raise Refusal(RULE, "umpire.refusal.setting-up")


def move(state: State, context: OrderContext, unit: Unit, to: Point) -> None:
    """As it stands if it fits there, and otherwise huddled round the point."""
    _require_on_table(unit)
    _require_point(state, to)
    figures = [moved(figure, vector(centre(unit.figures), to)) for figure in unit.figures]
    try:
        check_standing(state.scenario.table, figures, state.figures_besides(unit))
    except Refusal:
        figures = _room_for(state, unit, to)
    state.put(unit.at(figures))
    _tell(context, unit, "ott.umpire.event.moves", x=to[0], y=to[1])


def remove(state: State, context: OrderContext, unit: Unit, *, is_lost: bool) -> None:
    _require_on_table(unit)
    state.put(unit.at(())._replace(withdrawn=0 if is_lost else unit.strength, broken=False))
    _tell(context, unit, "umpire.event.removes" if is_lost else "umpire.event.withdraws")


def restore(
    state: State, context: OrderContext, unit: Unit, at: Point, *, is_new: bool = False
) -> None:
    """Puts a unit on the table as it was bought."""
    if unit.figures:
        raise Refusal(RULE, "umpire.refusal.in-play", piece=unit.id)
    _require_point(state, at)
    fresh = Unit(unit.id, unit.side, unit.bought, (), waiting=True)
    state.put(fresh.at(_room_for(state, fresh, at)))
    _tell(context, unit, f"ott.umpire.event.{'adds' if is_new else 'restores'}", x=at[0], y=at[1])


def set_strength(state: State, context: OrderContext, unit: Unit, count: int) -> None:
    """The figures close up if any are given back, or if taking the last would split the unit."""
    _require_on_table(unit)
    if not 1 <= count <= unit.bought.size:
        raise Refusal(RULE, "ott.umpire.refusal.strength", unit=unit.id, most=unit.bought.size)
    figures: Sequence[Point] = unit.figures[:count]
    if count > unit.strength or not holds_together(unit.figures, figures):
        figures = _room_for(state, unit.at(unit.figures[:1] * count), centre(unit.figures))
    state.put(unit.at(figures))
    _tell(context, unit, "ott.umpire.event.strength", count=count)


def set_marker(state: State, context: OrderContext, unit: Unit, marker: str) -> None:
    _require_on_table(unit)
    if marker in ("steady", "broken"):
        state.put(unit._replace(broken=marker == "broken"))
    elif unit.side != state.side or state.phase not in ("movement", "combat"):
        raise Refusal(RULE, "ott.umpire.refusal.not-its-phase", unit=unit.id)
    else:
        others = tuple(id for id in state.acted if id != unit.id)
        state.acted = (*others, unit.id) if marker == "spent" else others
    _tell(context, unit, "ott.umpire.event.sets", marker=marker)


def mark(state: State, context: OrderContext, kind: Bombardment, side: str, at: Point) -> None:
    """A bombardment that costs the side none of its own."""
    _require_point(state, at)
    template = Template(kind, side, at, forward(state.edges[side], 1))
    state.mark(state.markers._replace(templates=(*state.markers.templates, template)))
    context.emit(RULE, "ott.umpire.event.marks", marker=kind.id, side=side, x=at[0], y=at[1])


def cut(state: State, context: OrderContext, at: Point) -> None:
    gap = BoundingBox.around([at], GAP // 2)
    if not has_wire(state.ground, gap):
        raise Refusal(RULE, "ott.umpire.refusal.no-wire")
    state.mark(state.markers._replace(gaps=(*state.markers.gaps, gap)))
    context.emit(RULE, "ott.umpire.event.cuts", x=at[0], y=at[1])


def clear(state: State, context: OrderContext, at: Point) -> None:
    """Takes away the templates and the gaps in the wire that lie on a point."""
    was = state.markers
    templates = tuple(each for each in was.templates if not each.box.select([at]))
    left = was._replace(templates=templates, gaps=tuple(g for g in was.gaps if not g.select([at])))
    if left == was:
        raise Refusal(RULE, "umpire.refusal.nothing-to-clear")
    state.mark(left)
    context.emit(RULE, "ott.umpire.event.clears", x=at[0], y=at[1])


def carry_on(state: State, context: OrderContext) -> None:
    """Drops what an act has left with nothing to apply to."""
    taker = state.units.get(state.may_take_ground or "")
    if taker and (taker.broken or not taker.figures):
        state.may_take_ground = None
    if state.phase == "deployment" and not state.waiting(state.side):  # it was a wave's last unit
        state.phase = "movement"
    victory.end_if_destroyed(state, context)


def _room_for(state: State, unit: Unit, near: Point) -> list[Point]:
    west, north, east, south = BoundingBox.around([near], ROOM_WITHIN)
    width, depth = state.scenario.table
    around = BoundingBox(max(west, 0), max(north, 0), min(east, width), min(south, depth))
    if not (figures := find_room(state, unit, Outline(corners(around)), near)):
        raise Refusal(RULE, "ott.umpire.refusal.no-room", unit=unit.id)
    return figures


def _require_on_table(unit: Unit) -> None:
    if not unit.figures:
        raise Refusal(RULE, "ott.umpire.refusal.not-on-table", unit=unit.id)


def _require_point(state: State, point: Point) -> None:
    if not BoundingBox(0, 0, *state.scenario.table).select([point]):
        raise Refusal(RULE, "ott.umpire.refusal.off-table")


def _tell(context: OrderContext, unit: Unit, code: str, **params: object) -> None:
    context.emit(RULE, code, piece=unit.id, **params, told=[unit.side])
