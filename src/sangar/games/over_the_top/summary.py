"""The position as plain data."""

from sangar.core import JsonObject
from sangar.core.patches import Patch, difference, replaced
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit, cost
from sangar.games.over_the_top.rules.state import State


def to_act(state: State) -> str | None:
    return None if state.phase == "over" else state.side


def summary(state: State) -> JsonObject:
    sides, bought = state.scenario.sides, state.scenario.units
    return {
        **_turn(state),
        **_score(state),
        **_destroyed(state),
        "points": {side: cost(u.bought for u in bought if u.side == side) for side in sides},
        "units": {unit.id: _unit(state, unit) for unit in state.units.values()},
    }


def changes(before: State, after: State) -> Patch:
    """A part that goes over all the units is compared only if it may have changed."""
    units = list(replaced(before.units, after.units))
    parts = [_turn]
    figures = [figure for old, new in units for figure in (*old.figures, *new.figures)]
    if any(objective.outline.box.select(figures) for objective in after.scenario.objectives):
        parts.append(_score)
    if any(old.strength != new.strength for old, new in units):
        parts.append(_destroyed)
    if before.fog.last_seen != after.fog.last_seen:
        units = list(zip(before.units.values(), after.units.values(), strict=True))
    patch = [step for part in parts for step in difference(part(before), part(after))]
    for old, new in units:
        patch += difference(_unit(before, old), _unit(after, new), ("units", new.id))
    return patch


def _turn(state: State) -> JsonObject:
    return {
        "turn": state.turn,
        "turns": state.scenario.turns,
        "phase": state.phase,
        "to_act": to_act(state),
        "result": state.result,
        "edges": dict(state.edges),
    }


def _score(state: State) -> JsonObject:
    holders = [victory.holder(state, objective) for objective in state.scenario.objectives]
    return {"score": victory.score(state), "objectives": holders}


def _destroyed(state: State) -> JsonObject:
    sides = state.scenario.sides
    return {"destroyed": {side: float(victory.destroyed_by(state, side)) for side in sides}}


def _unit(state: State, unit: Unit) -> JsonObject:
    facts: JsonObject = {
        "side": unit.side,
        "type": unit.bought.type.id,
        "count": unit.strength,
        "figures": [[centimetres(x), centimetres(y)] for x, y in unit.figures],
        "leader": unit.leader,
        "teams": [weapon.id for weapon in unit.teams],
        "broken": unit.broken,
    }
    if state.scenario.rules.fog_of_war:
        mark = state.fog.last_seen.get(unit.id)
        facts["last_seen"] = mark and {"at": [*map(centimetres, mark[0])], "turn": mark[1]}
    return facts
