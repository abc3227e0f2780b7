"""The state as a save holds it. These names are part of the save format."""

from pydantic import BaseModel, ConfigDict

from sangar.core import JsonObject, Refusal
from sangar.games.over_the_top.rules.measuring import Point, check_standing
from sangar.games.over_the_top.rules.scenario import OPPOSITE, Edge, Scenario
from sangar.games.over_the_top.rules.state import Fired, Phase, State
from sangar.games.over_the_top.rules.victory import DRAW


class _SavedUnit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    figures: list[Point]
    waiting: bool
    broken: bool


class _SavedState(BaseModel):
    model_config = ConfigDict(extra="forbid")

    units: dict[str, _SavedUnit]
    edges: dict[str, Edge]
    phase: Phase
    side: str
    turn: int
    second_sequence: bool
    acted: tuple[str, ...]
    fired: tuple[tuple[str, str, tuple[int, ...]], ...]
    bloodied: tuple[str, ...]
    may_take_ground: str | None
    result: str | None


def write_state(state: State) -> JsonObject:
    units = {
        unit.id: _SavedUnit(figures=list(unit.figures), waiting=unit.waiting, broken=unit.broken)
        for unit in state.units.values()
    }
    fields = {name: getattr(state, name) for name in _SavedState.model_fields}
    return _SavedState.model_validate(fields | {"units": units}).model_dump(mode="json")


def read_state(scenario: Scenario, saved: JsonObject) -> State:
    read = _SavedState.model_validate(saved)
    if read.units.keys() != {unit.id for unit in scenario.units}:
        raise ValueError("units")
    units = {}
    for unit in scenario.units:
        now = read.units[unit.id]
        units[unit.id] = unit.at(now.figures)._replace(waiting=now.waiting, broken=now.broken)
    fired = tuple(Fired(*volley) for volley in read.fired)
    fields: JsonObject = dict(read) | {"units": units, "fired": fired}
    state = State(scenario, **fields)
    if field := _impossible_field(state):
        raise ValueError(field)
    return state


def _impossible_field(state: State) -> str | None:
    """The first field that play could not have left so, and that would stall the game."""
    sides, over = state.scenario.sides, state.phase == "over"
    in_battle = state.phase not in ("edge", "deployment", "over")
    has_edges = state.edges.keys() == sides.keys() and set(state.edges.values()) == set(OPPOSITE)
    unready = any(state.waiting(side) or not state.army(side) for side in sides)
    taker = state.units.get(state.may_take_ground or "")
    can_take = taker in state.army(state.side) and state.phase == "combat"
    sound = {
        "side": state.side in sides,
        "turn": 1 <= state.turn <= state.scenario.turns,
        "result": state.result in (*sides, DRAW) if over else state.result is None,
        "edges": has_edges or (not state.edges and state.phase in ("edge", "over")),
        "phase": state.phase != "deployment" or bool(state.waiting(state.side)),
        "units": _units_stand(state) and not (in_battle and unready),
        "may_take_ground": state.may_take_ground is None or can_take,
    }
    return next((field for field, holds in sound.items() if not holds), None)


def _units_stand(state: State) -> bool:
    for unit in state.units.values():
        if len(unit.figures) > (0 if unit.waiting else unit.bought.type.size):
            return False
        if unit.figures:
            try:
                check_standing(state.scenario.table, unit.figures, state.figures_besides(unit))
            except Refusal:
                return False
    return True
