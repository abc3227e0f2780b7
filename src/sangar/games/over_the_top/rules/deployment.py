"""Setting up: edges, and deploying unit by unit."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core import OrderContext, Plan, Refusal
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import LINK, is_one_chain
from sangar.games.over_the_top.rules.fog_of_war import opening_intelligence
from sangar.games.over_the_top.rules.formation import ranks
from sangar.games.over_the_top.rules.measuring import Point, check_standing
from sangar.games.over_the_top.rules.movement import require_one_each
from sangar.games.over_the_top.rules.scenario import OPPOSITE, Edge, Scenario
from sangar.games.over_the_top.rules.state import Fog, State, require_own, require_phase
from sangar.games.over_the_top.rules.turn import begin_turn, roll_off
from sangar.games.over_the_top.rules.zones import find_room, usual_zone, zone_for


@dataclass(frozen=True, slots=True)
class ChooseEdge(Plan[State]):
    edge: Edge

    def execute(self, state: State, context: OrderContext) -> None:
        enemy = state.scenario.enemy_of(state.side)
        edges = {state.side: self.edge, enemy: OPPOSITE[self.edge]}
        state.edges = {side: edges[side] for side in state.scenario.sides}
        context.emit("deployment", "ott.event.edge", side=state.side, edge=self.edge)
        _hand_to(state, context, state.side)


@dataclass(frozen=True, slots=True)
class Deploy(Plan[State]):
    unit: Unit
    figures: tuple[Point, ...]

    def execute(self, state: State, context: OrderContext) -> None:
        state.put(self.unit.at(self.figures))
        context.emit("deployment", "ott.event.deploys", unit=self.unit.id)
        # Taking turns under fog would tell each side how many units the other has.
        again = state.scenario.rules.fog_of_war
        _hand_to(state, context, state.side if again else state.scenario.enemy_of(state.side))


def begin(scenario: Scenario, context: OrderContext) -> State:
    edges = {side.id: side.edge for side in scenario.sides.values() if side.edge}
    units = {unit.id: unit for unit in scenario.units}
    state = State(scenario, units, edges, "edge", side=next(iter(scenario.sides)))
    if scenario.keeps_secrets:
        state.fog = Fog(opening_intelligence(scenario))
    if edges:
        _hand_to(state, context, state.side)
    else:
        state.side = roll_off(state, context, "deployment")
        context.emit("deployment", "ott.event.roll-off", side=state.side)
    return state


def plan_edge(state: State, edge: Edge) -> ChooseEdge:
    require_phase(state, "edge")
    return ChooseEdge(edge)


def require_deployer(state: State, unit: Unit) -> None:
    require_phase(state, "deployment")
    require_own(state, unit)
    if not unit.waiting:
        raise Refusal("deployment", "ott.refusal.already-deployed", unit=unit.id)


def plan_deploy(state: State, unit: Unit, points: Sequence[Point]) -> Deploy:
    """`points` holds one for each figure, or one to form up around."""
    require_deployer(state, unit)
    figures = _formation(state, unit, points[0]) if len(points) == 1 else points
    require_one_each(unit, figures)
    check_standing(state.scenario.table, figures, state.figures_besides(unit))
    # Looking for room is slow, and is needed only to let a unit out of the usual zone.
    in_zone = all(map(usual_zone(state, unit.side).holds_base, figures))
    if not in_zone and not all(map(zone_for(state, unit).holds_base, figures)):
        raise Refusal("deployment", "ott.refusal.outside-zone", unit=unit.id)
    if not is_one_chain(figures):
        raise Refusal("coherency", "ott.refusal.split", unit=unit.id, link=LINK)
    return Deploy(unit, tuple(figures))


def clear_of_the_unseen(state: State, deploy: Deploy) -> Deploy:
    """A unit placed on top of an unseen enemy takes the nearest room instead."""
    unit, figures = deploy.unit, deploy.figures
    try:
        check_standing(state.scenario.table, figures, state.figures_besides(unit))
    except Refusal:
        if room := find_room(state, unit, zone_for(state, unit), figures[0]):
            return Deploy(unit, tuple(room))
        raise
    return deploy


def _formation(state: State, unit: Unit, at: Point) -> list[Point]:
    """Two ranks, or a huddle where the zone's shape has no room for ranks."""
    zone = usual_zone(state, unit.side)
    if not zone.contains(at):
        zone = zone_for(state, unit)
    if not zone.contains(at):
        raise Refusal("deployment", "ott.refusal.outside-zone", unit=unit.id)
    figures = ranks(unit, state.edges[unit.side], at, zone)
    if all(map(zone.holds_base, figures)):
        return figures
    return find_room(state, unit, zone_for(state, unit), at) or figures


def _hand_to(state: State, context: OrderContext, side: str) -> None:
    """This side deploys next; or the other, if it has finished; or the battle begins."""
    for deployer in (side, state.scenario.enemy_of(side)):
        if state.waiting(deployer):
            state.phase, state.side = "deployment", deployer
            return
    begin_turn(state, context)
