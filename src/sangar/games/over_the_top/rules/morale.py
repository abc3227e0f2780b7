"""The morale phase."""

from sangar.core import Modifier, OrderContext, total_of
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import cover_for, is_solid
from sangar.games.over_the_top.rules.edges import forward
from sangar.games.over_the_top.rules.fall_back import FALL_BACK, shifted
from sangar.games.over_the_top.rules.measuring import moved
from sangar.games.over_the_top.rules.state import State

PASSES_ON = 4


def morale_phase(state: State, context: OrderContext) -> None:
    for unit in [unit for unit in state.units.values() if _must_test(state, unit)]:
        _test(state, context, unit)
    if state.scenario.rules.army_breaks:
        _break_armies(state, context)
    victory.end_if_destroyed(state, context)


def is_shaken(unit: Unit) -> bool:
    """Whether the unit is at half its full size or less, so that every loss brings a test."""
    return 2 * unit.strength <= unit.bought.type.size


def modifiers(state: State, unit: Unit) -> tuple[Modifier, ...]:
    in_cover = bool(unit.figures) and is_solid(cover_for(state.scenario.terrain, unit))
    reasons = {
        "ott.modifier.leader": unit.leader,
        "ott.modifier.veterans": unit.bought.type.veteran,
        "ott.modifier.in-cover": in_cover,
    }
    found = tuple(Modifier(reason, 1) for reason, applies in reasons.items() if applies)
    change = sum(event.morale for event in state.past_events if event.side == unit.side)
    return (*found, Modifier("ott.modifier.events", change)) if change else found


def need(bonuses: tuple[Modifier, ...]) -> int:
    return min(max(PASSES_ON - total_of(bonuses), 2), 6)  # a 1 always fails, and a 6 passes


def breaking_point(state: State, side: str) -> int:
    """With `army_breaks`, the army flees at this many figures or fewer."""
    return sum(unit.strength for unit in state.scenario.units if unit.side == side) // 4


def _must_test(state: State, unit: Unit) -> bool:
    if not unit.figures:
        return False
    if unit.broken:
        return unit.side == state.side
    return unit.id in state.bloodied and is_shaken(unit)


def _test(state: State, context: OrderContext, unit: Unit) -> None:
    bonuses = modifiers(state, unit)
    homeward = forward(state.edges[unit.side], -FALL_BACK)
    table = state.scenario.table
    roll = context.roll(
        1, "ott.roll.morale", need(bonuses), bonuses, side=unit.side, pieces=[unit.id]
    )
    if roll.successes:
        code = "ott.event.rallies" if unit.broken else "ott.event.stands"
        state.put(unit._replace(broken=False))
    elif unit.broken and not all(table.holds(moved(figure, homeward)) for figure in unit.figures):
        code = "ott.event.flees"
        state.put(unit.at(()))
    else:
        code = "ott.event.runs" if unit.broken else "ott.event.breaks"
        state.put(shifted(state, unit, homeward)._replace(broken=True))
        state.expose(unit)
    context.emit("morale", code, unit=unit.id)


def _break_armies(state: State, context: OrderContext) -> None:
    for side in state.scenario.sides:
        army = [unit for unit in state.units.values() if unit.side == side and unit.strength]
        left = sum(unit.strength for unit in army)
        if 0 < left <= breaking_point(state, side) and not state.scenario.sides[side].unseen:
            context.emit("house-rules", "ott.event.army-breaks", side=side, left=left)
            for unit in (unit for unit in army if not unit.withdrawn):
                state.put(unit.at(()))
