"""The scenario and the position as one viewer knows them."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from sangar.core import JsonObject
from sangar.core.fog import Viewer
from sangar.core.scenario_events import known_to
from sangar.files.scenario_events import known_entries
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import Fog, State

if TYPE_CHECKING:
    from sangar.games.over_the_top.game import OverTheTop

_NOT_SEEN = ("figures", "formation", "free")


@lru_cache(maxsize=512)
def known_game(game: "OverTheTop", viewer: Viewer, seen: frozenset[str]) -> "OverTheTop":
    """With the viewer's own units, and of the others only those that it has ever seen."""
    scenario = game.scenario
    units = tuple(
        unit if unit.side == viewer else Unit(unit.id, unit.side, unit.bought, (), waiting=True)
        for unit in scenario.units
        if unit.side == viewer or unit.id in seen
    )
    sides = {id: side._replace(unseen=id != viewer) for id, side in scenario.sides.items()}
    formations = {id: each for id, each in scenario.formations.items() if each.side == viewer}
    events = tuple(event for event in scenario.events if event.is_known_to(viewer))
    known = replace(scenario, sides=sides, units=units, formations=formations, events=events)
    return replace(game, scenario=known, document=_document(game.document, viewer, seen))


def known_state(state: State, viewer: Viewer, scenario: Scenario) -> State:
    """`scenario` is that of `known_game`."""
    lost, units, last_seen = state.fog.intelligence[viewer].lost, {}, {}
    for id in scenario.unit_ids.values():
        if id not in lost:
            units[id] = state.units[id]
            continue
        last, turn = lost[id]
        units[id] = last._replace(figures=(), unseen=len(last.figures))
        if last.figures:
            last_seen[id] = centre(last.figures), turn
    present = {id for id, unit in units.items() if unit.figures}
    own = viewer == state.side
    # That a wave is deploying is its own side's secret.
    is_hidden = not own and state.phase == "deployment" and not state.is_setting_up
    return State(
        scenario,
        units,
        state.edges,
        "movement" if is_hidden else state.phase,
        state.side,
        state.turn,
        state.second_sequence,
        tuple(id for id in state.acted if own and id in present),
        tuple(fired for fired in state.fired if own),
        tuple(id for id in state.bloodied if id in present),
        state.may_take_ground if own else None,
        fog=Fog(exposed=state.fog.exposed & present, last_seen=last_seen),
        markers=state.markers,
        victory=state.victory.known_to(viewer),
        happened=known_to(state.scenario.all_events, state.happened, viewer),
    )


def _document(whole: JsonObject, viewer: Viewer, seen: frozenset[str]) -> JsonObject:
    sides = {}
    for id, side in whole["sides"].items():
        if id != viewer:
            units = [
                {key: value for key, value in entry.items() if key not in _NOT_SEEN}
                for entry in side["units"]
                if entry["id"] in seen
            ]
            side = {key: value for key, value in side.items() if key != "formations"}
            side = side | {"units": units, "unseen": True}
        sides[id] = side
    known = {key: value for key, value in whole.items() if key != "events"} | {"sides": sides}
    events = known_entries(whole.get("events", ()), viewer)
    return known | {"events": events} if events else known
