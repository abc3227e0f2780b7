"""Initiative, and the sequence of phases."""

from dataclasses import dataclass

from sangar.core import OrderContext, Plan
from sangar.games.over_the_top.rules import bombardment, victory
from sangar.games.over_the_top.rules.morale import morale_phase
from sangar.games.over_the_top.rules.scenario_events import call_up_reserves, run_events
from sangar.games.over_the_top.rules.state import Phase, State, require_phase


@dataclass(frozen=True, slots=True)
class OrderOfPlay(Plan[State]):
    goes_first: bool

    def execute(self, state: State, context: OrderContext) -> None:
        code = "ott.event.goes-first" if self.goes_first else "ott.event.goes-second"
        context.emit("turn", code, side=state.side)
        first = state.side if self.goes_first else state.scenario.enemy_of(state.side)
        _begin_sequence(state, context, first)


@dataclass(frozen=True, slots=True)
class NextPhase(Plan[State]):
    def execute(self, state: State, context: OrderContext) -> None:
        if state.phase == "movement" and state.markers.templates:
            bombardment.end_movement(state, context)
            if state.result is not None:
                return
        if state.phase != "combat":
            _enter(state, "shooting" if state.phase == "movement" else "combat")
            return
        morale_phase(state, context)
        if state.result is None:
            run_events(state, context, turn_starts=False)
        if state.result is not None:
            return
        if not state.second_sequence:
            state.second_sequence = True
            _begin_sequence(state, context, state.scenario.enemy_of(state.side))
            return
        victory.judge_conditions(state, context, through=state.turn)
        if state.turn < state.scenario.turns:
            state.turn += 1
            begin_turn(state, context)
        else:
            victory.end_game(state, context)


def plan_order_of_play(state: State, *, goes_first: bool) -> OrderOfPlay:
    require_phase(state, "initiative")
    return OrderOfPlay(goes_first)


def plan_next(state: State) -> NextPhase:
    require_phase(state, "movement", "shooting", "combat")
    return NextPhase()


def begin_turn(state: State, context: OrderContext) -> None:
    context.emit("turn", "ott.event.turn", turn=state.turn, turns=state.scenario.turns)
    state.second_sequence = False
    _enter(state, "initiative")
    run_events(state, context, turn_starts=True)
    if state.result is not None:
        return
    state.side = roll_off(state, context, "turn")
    context.emit("turn", "ott.event.initiative", side=state.side)


def roll_off(state: State, context: OrderContext, rule: str) -> str:
    """The side that rolls higher. The caller tells of the deciding roll."""
    first, second = state.scenario.sides
    bonus = [sum(e.initiative for e in state.past_events if e.side == s) for s in (first, second)]
    while True:
        a, b = context.roll(2, "ott.roll.roll-off", side=(first, second)).faces
        if any(bonus):
            a, b = a + bonus[0], b + bonus[1]
            context.emit("events", "ott.event.initiative-changed", first=a, second=b)
        if a != b:
            return first if a > b else second
        context.emit(rule, "ott.event.roll-off-tied")


def _begin_sequence(state: State, context: OrderContext, side: str) -> None:
    state.side, state.bloodied = side, ()
    if exposed := state.fog.exposed:
        others = frozenset(id for id in exposed if state.units[id].side != side)
        state.fog = state.fog._replace(exposed=others)
    context.emit("turn", "ott.event.sequence", side=side)
    if state.markers.templates:
        bombardment.begin_sequence(state, context)
    _enter(state, "movement")
    if state.happened:
        call_up_reserves(state)


def _enter(state: State, phase: Phase) -> None:
    state.phase, state.acted, state.fired, state.may_take_ground = phase, (), (), None
