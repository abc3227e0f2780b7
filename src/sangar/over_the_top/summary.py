"""The position as plain data."""

from sangar.core import JsonObject
from sangar.over_the_top.notation import centimetres
from sangar.over_the_top.rules import victory
from sangar.over_the_top.rules.army import Unit, cost
from sangar.over_the_top.rules.state import State


def to_act(state: State) -> str | None:
    return None if state.phase == "over" else state.side


def summary(state: State) -> JsonObject:
    scenario = state.scenario
    sides = scenario.sides
    return {
        "turn": state.turn,
        "turns": scenario.turns,
        "phase": state.phase,
        "to_act": to_act(state),
        "result": state.result,
        "score": victory.score(state),
        "points": {s: cost(u.bought for u in scenario.units if u.side == s) for s in sides},
        "destroyed": {side: float(victory.destroyed_by(state, side)) for side in sides},
        "edges": dict(state.edges),
        "objectives": [victory.holder(state, objective) for objective in scenario.objectives],
        "units": {unit.id: _unit(unit) for unit in state.units.values()},
    }


def _unit(unit: Unit) -> JsonObject:
    return {
        "side": unit.side,
        "type": unit.bought.type.id,
        "count": unit.strength,
        "figures": [[centimetres(x), centimetres(y)] for x, y in unit.figures],
        "leader": unit.leader,
        "teams": [weapon.id for weapon in unit.teams],
        "broken": unit.broken,
    }
