"""Initiative, segments, reinforcements and the end of the turn."""

from dataclasses import dataclass

from sangar.core import Message, Modifier, OrderContext
from sangar.games.afrika_korps.rules import victory, weather
from sangar.games.afrika_korps.rules.actions import Action, require_phase, spend
from sangar.games.afrika_korps.rules.hex_hazards import arrive
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.recovery import recovery_of
from sangar.games.afrika_korps.rules.scenario_events import run_events
from sangar.games.afrika_korps.rules.stacking import nearest_fit
from sangar.games.afrika_korps.rules.state import NO_GROUP, State, TurnRecord

ENOUGH_MARKS = 3
TURN_ENDS_ON = 16
TURN_MAY_END = Message("ak.risk.turn-ends", {"need": TURN_ENDS_ON}, "limited-intelligence")


@dataclass(frozen=True, slots=True)
class EndSegment(Action):
    passed: bool
    ends_turn: bool
    risks_turn: bool
    """Limited intelligence will roll."""

    def notes(self) -> list[Message]:
        if self.risks_turn:
            return [TURN_MAY_END]
        code = "ak.note.ends-turn" if self.ends_turn else "ak.note.pass"
        return [Message(code, {}, "turn")] if self.passed else []

    def act(self, state: State, context: OrderContext) -> None:
        if self.passed:
            context.emit("turn", "ak.event.passes", side=state.side)
        else:
            spend(state, [p for p in state.survivors(state.group.active) if not p.type.is_unit])
            context.emit("turn", "ak.event.ends-segment", side=state.side)
        end_segment(state, context, passed=self.passed)


def plan_pass(state: State) -> EndSegment:
    require_phase(state, "segment")
    return EndSegment(passed=True, ends_turn=state.this_turn.passed, risks_turn=False)


def plan_end(state: State) -> EndSegment:
    require_phase(state, "activation")
    if not state.group.acted:
        return EndSegment(passed=True, ends_turn=state.this_turn.passed, risks_turn=False)
    return EndSegment(passed=False, ends_turn=False, risks_turn=turn_may_end(state))


def turn_may_end(state: State) -> bool:
    """Whether limited intelligence rolls after the present activation."""
    scenario, tally = state.scenario, state.this_turn.tally
    return scenario.rules.limited_intelligence and (
        min(map(tally.count, scenario.sides)) >= ENOUGH_MARKS
    )


def end_segment(state: State, context: OrderContext, *, passed: bool) -> None:
    victory.update_result(state, context)
    if state.phase != "over":
        run_events(state, context, turn_starts=False)
    if state.phase == "over":
        return
    ledger, side = state.this_turn, state.side
    state.phase, state.group, state.move = "segment", NO_GROUP, None
    both_passed = passed and ledger.passed
    if both_passed or (not passed and turn_may_end(state) and _turn_ends_early(context, side)):
        _end_turn(state, context)
        return
    again = ledger.segments > 0 and not passed
    state.side = side if again else state.scenario.enemy_of[side]
    marks = (side, side) if passed else (side,)
    segments = ledger.segments - 1 if again else 0
    state.this_turn = TurnRecord(segments, passed, ledger.tally + marks, *ledger[3:])


def begin_turn(state: State, context: OrderContext) -> None:
    scenario = state.scenario
    state.phase = "segment"
    context.emit("turn", "ak.event.turn", turn=state.turn, turns=scenario.turns)
    weather.begin_turn(state, context)
    run_events(state, context, turn_starts=True)
    if state.result is not None:
        return
    for piece in list(state.pieces.values()):
        is_due = piece.status == "waiting" and piece.counter.arrives <= state.turn
        if is_due and not piece.aboard and not scenario.entry_of(piece):
            _bring_on(state, context, piece)
    victory.update_result(state, context)  # marsh or mines may have taken a side's last unit
    if state.result is None:
        _roll_initiative(state, context)


def initiative(state: State, side: str) -> int:
    terms = state.scenario.sides[side]
    value = terms.initiative + sum(event.initiative for event in state.past_events(side))
    if terms.initiative_drop is not None:
        value -= victory.loss_points(state, side) // terms.initiative_drop
    return max(value, 0)


def _turn_ends_early(context: OrderContext, side: str) -> bool:
    total = context.roll(3, "ak.roll.limited-intelligence", side=side).total
    code = "ak.event.turn-cut-short" if total >= TURN_ENDS_ON else "ak.event.turn-goes-on"
    context.emit("limited-intelligence", code, total=total)
    return total >= TURN_ENDS_ON


def _end_turn(state: State, context: OrderContext) -> None:
    for side in state.scenario.sides:
        for id in ids(in_order(p for p in state.army(side) if p.demoralised and not p.spent)):
            if (piece := state.pieces[id]).at and not piece.spent:
                recovery_of(state, piece).attempt(state, context)
                victory.update_control(state, context)
    for piece in list(state.pieces.values()):
        if piece.spent:
            state.put(piece.with_spent(False))
    state.this_turn = TurnRecord()
    victory.update_result(state, context)
    if state.result is not None:
        return
    victory.judge_conditions(state, context, through=state.turn)
    if state.turn == state.scenario.turns:
        victory.end_game(state, context)
    else:
        state.turn += 1
        begin_turn(state, context)


def _roll_initiative(state: State, context: OrderContext) -> None:
    first, second = state.scenario.sides
    while True:
        lead = _initiative_roll(state, context, first) - _initiative_roll(state, context, second)
        if lead:
            break
        context.emit("turn", "ak.event.initiative-tied")
    state.side = first if lead > 0 else second
    segments = (abs(lead) + 1) // 2
    state.this_turn = TurnRecord(segments=segments - 1)
    context.emit("turn", "ak.event.initiative", side=state.side, segments=segments)


def _initiative_roll(state: State, context: OrderContext, side: str) -> int:
    bonus = initiative(state, side)
    modifiers = (Modifier("ak.modifier.initiative", bonus),) if bonus else ()
    return (
        context.roll(1, f"ak.roll.initiative-{side}", modifiers=modifiers, side=side).total + bonus
    )


def _bring_on(state: State, context: OrderContext, piece: Piece) -> None:
    """Places a reinforcement. If no hex on the map can take it, it waits another turn."""
    if hex := nearest_fit(state, piece, piece.counter.entry):
        party = [piece, *(other for other in state.pieces.values() if other.aboard == piece.id)]
        for member in party:
            state.put(member._replace(at=hex, status="on-map"))
        context.emit(
            "victory", "ak.event.arrives", side=piece.side, pieces=ids(party), hex=name(hex)
        )
        if state.scenario.revision >= 2:
            arrive(state, context, [piece.id])
