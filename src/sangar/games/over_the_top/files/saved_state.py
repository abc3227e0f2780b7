"""The state as a save holds it. These names are part of the save format."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from sangar.core import JsonObject, Refusal
from sangar.core.fog import SPECTATOR
from sangar.core.scenario_events import Happened, could_have_happened
from sangar.core.victory import DRAW, NO_RECORD, VictoryRecord
from sangar.games.over_the_top.files.saved_markers import SavedMarkers, read_markers, write_markers
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.fog_of_war import observe
from sangar.games.over_the_top.rules.markers import NO_MARKERS
from sangar.games.over_the_top.rules.measuring import Point, check_standing
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import (
    NO_FOG,
    Fired,
    Fog,
    Intelligence,
    Phase,
    Sighting,
    State,
)


class _SavedUnit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    figures: list[Point]
    waiting: bool
    broken: bool
    used: tuple[str, ...] = ()
    reserve: bool = False
    withdrawn: Annotated[int, Field(ge=0)] = 0
    exited: Edge | None = None


class _SavedFog(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lost: dict[str, dict[str, tuple[_SavedUnit, int]]]
    """By viewer, and then by unit: as it was last seen, and the turn."""
    exposed: list[str]
    last_seen: dict[str, tuple[Point, int]]
    unseen: dict[str, Annotated[int, Field(ge=1)]]
    """The strength of each unit that has a mark in place of its figures."""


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
    fog: _SavedFog | None = None
    markers: SavedMarkers | None = None
    victory: VictoryRecord = NO_RECORD
    happened: Happened = ()


def write_state(state: State) -> JsonObject:
    fields = {name: getattr(state, name) for name in _SavedState.model_fields if name != "fog"}
    fields["units"] = {unit.id: _write_unit(unit) for unit in state.units.values()}
    if state.scenario.rules.fog_of_war:
        fields["fog"] = _write_fog(state)
    if state.victory == NO_RECORD:
        del fields["victory"]
    if not state.happened:
        del fields["happened"]
    del fields["markers"]
    if state.markers != NO_MARKERS:
        fields["markers"] = write_markers(state.markers)
    return _SavedState.model_validate(fields).model_dump(mode="json", exclude_unset=True)


def read_state(scenario: Scenario, saved: JsonObject) -> State:
    read = _SavedState.model_validate(saved)
    if read.units.keys() != {unit.id for unit in scenario.units}:
        raise ValueError("units")
    unseen = read.fog.unseen if read.fog else {}
    units = {
        unit.id: _read_unit(unit, read.units[unit.id])._replace(unseen=unseen.get(unit.id, 0))
        for unit in scenario.units
    }
    fired = tuple(Fired(*volley) for volley in read.fired)
    fog = _read_fog(units, read.fog) if read.fog else NO_FOG
    fields: JsonObject = dict(read) | {"units": units, "fired": fired, "fog": fog}
    fields["markers"] = NO_MARKERS
    if read.markers:
        fields["markers"] = read_markers(scenario, read.markers, umpired=read.victory.umpired)
    state = State(scenario, **fields)
    if field := _impossible_field(state):
        raise ValueError(field)
    observe(state)  # what is seen now is not saved
    return state


def _write_unit(unit: Unit) -> _SavedUnit:
    saved = _SavedUnit(figures=list(unit.figures), waiting=unit.waiting, broken=unit.broken)
    rare = {key: getattr(unit, key) for key in ("used", "reserve", "withdrawn", "exited")}
    return saved.model_copy(update={key: value for key, value in rare.items() if value})


def _read_unit(unit: Unit, saved: _SavedUnit) -> Unit:
    return unit.at(saved.figures)._replace(
        waiting=saved.waiting,
        broken=saved.broken,
        used=saved.used,
        reserve=saved.reserve,
        withdrawn=saved.withdrawn,
        exited=saved.exited,
    )


def _write_fog(state: State) -> _SavedFog:
    lost = {
        viewer: {id: (_write_unit(unit), turn) for id, (unit, turn) in sorted(known.lost.items())}
        for viewer, known in state.fog.intelligence.items()
    }
    return _SavedFog(
        lost=lost,
        exposed=sorted(state.fog.exposed),
        last_seen=dict(state.fog.last_seen),
        unseen={unit.id: unit.unseen for unit in state.units.values() if unit.unseen},
    )


def _read_fog(units: dict[str, Unit], saved: _SavedFog) -> Fog:
    named = {*saved.exposed, *(id for lost in saved.lost.values() for id in lost)}
    if not named <= units.keys():
        raise ValueError("fog")
    intelligence = {
        viewer: Intelligence(
            {}, {id: Sighting(_read_unit(units[id], was), turn) for id, (was, turn) in lost.items()}
        )
        for viewer, lost in saved.lost.items()
    }
    return Fog(intelligence, frozenset(saved.exposed), saved.last_seen)


def _impossible_field(state: State) -> str | None:
    """The first field that play could not have left so, and that would stall the game."""
    sides, over = state.scenario.sides, state.phase == "over"
    in_battle = state.phase not in ("edge", "deployment", "over")
    has_edges = state.edges.keys() == sides.keys() and set(state.edges.values()) == set(
        state.scenario.edges
    )
    unready = any(
        state.waiting(side) or not state.is_in_the_field(side)
        for side in sides
        if not sides[side].unseen
    )
    taker = state.units.get(state.may_take_ground or "")
    can_take = taker in state.army(state.side) and state.phase == "combat"
    unseen = state.side in sides and sides[state.side].unseen
    viewers = {*sides, SPECTATOR} if state.scenario.keeps_secrets else set()
    sound = {
        "side": state.side in sides,
        "turn": 1 <= state.turn <= state.scenario.turns,
        "result": state.result in (*sides, DRAW) if over else state.result is None,
        "edges": has_edges or (not state.edges and state.phase in ("edge", "over")),
        "phase": state.phase != "deployment" or bool(state.waiting(state.side)) or unseen,
        "victory": state.victory.fits(sides, state.scenario.conditions),
        "happened": could_have_happened(state.scenario.all_events, state.happened),
        "fog": state.fog.intelligence.keys() == viewers,
        "units": _units_stand(state) and not (in_battle and unready),
        "may_take_ground": state.may_take_ground is None or can_take,
    }
    return next((field for field, holds in sound.items() if not holds), None)


def _units_stand(state: State) -> bool:
    for unit in state.units.values():
        wave = state.scenario.formation_of.get(unit.id)
        if unit.reserve and not (unit.waiting and wave and wave.entry):
            return False
        if unit.withdrawn > (0 if unit.waiting or unit.figures else unit.bought.size):
            return False
        ways_out = state.scenario.exit_edges[unit.side] if unit.withdrawn else ()
        if unit.exited and unit.exited not in ways_out:
            return False
        if len(unit.figures) > (0 if unit.waiting else unit.bought.size):
            return False
        if unit.figures:
            try:
                check_standing(state.scenario.table, unit.figures, state.figures_besides(unit))
            except Refusal:
                return False
    return True
