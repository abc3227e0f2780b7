"""What a scenario's events ask about a position, and what they do to it."""

from dataclasses import dataclass

from sangar.core import OrderContext, Text
from sangar.core.fog import Viewer
from sangar.core.scenario_events import RULE, ScenarioEvent, happenings
from sangar.games.over_the_top.rules import fog_of_war, victory
from sangar.games.over_the_top.rules.conditions import holder, seen_by
from sangar.games.over_the_top.rules.state import State


def run_events(state: State, context: OrderContext, *, turn_starts: bool) -> None:
    """Arrivals, releases, initiative and morale need nothing done: `happened` implies them."""
    if not (events := state.scenario.all_events):
        return
    for n in happenings(events, state.happened, _Battle(state), context, turn_starts=turn_starts):
        state.happened = (*state.happened, n)
        _apply(state, context, events[n])
        if not all(map(state.is_in_the_field, state.scenario.sides)):
            victory.end_early(state, context)
        elif events[n].end:
            if not turn_starts:
                victory.judge_conditions(state, context, through=state.turn)
            victory.end_game(state, context)
        if state.result is not None:
            return


def call_up_reserves(state: State) -> None:
    """Has the side to act deploy the waves that have arrived, before it moves."""
    arrived = {id for event in state.past_events for id in event.arrive}
    for unit in state.reserves(state.side):
        if state.scenario.formation_of[unit.id].id in arrived:
            state.put(unit._replace(reserve=False))
            state.phase = "deployment"


def _apply(state: State, context: OrderContext, event: ScenarioEvent) -> None:
    if event.visibility:
        state.mark(state.markers._replace(visibility=10 * event.visibility))
        context.emit(RULE, "ott.event.visibility", visibility=event.visibility)
    if event.score and event.side:
        victory.award(state, event.side, event.score, event.name, secret=bool(event.audience))
    # A viewer's own game lacks the enemy's formations.
    leaving = [each for each in state.scenario.formations.values() if each.id in event.withdraw]
    for formation in (each for each in leaving if each.side == event.side):
        for unit in map(state.units.__getitem__, formation.units):
            gone = unit.at(())._replace(withdrawn=unit.strength, broken=False)
            state.put(unit if unit.exited else gone)


@dataclass(frozen=True)
class _Battle:
    state: State

    @property
    def turn(self) -> int:
        return self.state.turn

    def enemy_of(self, side: str) -> str:
        return self.state.scenario.enemy_of(side)

    def force_name(self, id: str) -> Text:
        formation = self.state.scenario.formations.get(id)
        return formation.name if formation else id

    def has_taken(self, viewer: Viewer, side: str, place: str) -> bool:
        return holder(self._known(viewer), self.state.scenario.objectives[int(place) - 1]) == side

    def losses(self, viewer: Viewer, side: str) -> int:
        units = self._known(viewer).units.values()
        return sum(unit.bought.size - unit.strength for unit in units if unit.side == side)

    def has_contact(self, viewer: Viewer) -> bool:
        state, sides = self.state, self.state.scenario.sides
        if state.scenario.rules.fog_of_war:  # the known game has only the enemies ever seen
            return any(unit.side != viewer for unit in self._known(viewer).units.values())
        first, second = map(state.army, sides)
        return any(
            fog_of_war.spots(state.ground, (one.figures, False), (other.figures, False))
            for a in first
            for b in second
            for one, other in ((a, b), (b, a))
            if viewer not in sides or one.side == viewer
        )

    def _known(self, viewer: Viewer) -> State:
        """A copy is observed, so that the match still finds what is news and announces it."""
        if not self.state.fog.intelligence:
            return self.state
        observed = self.state.draft()
        fog_of_war.observe(observed)
        return seen_by(observed, viewer)
