"""The `regular` level: it evaluates every shot and every hex, without looking ahead."""

from collections import deque
from collections.abc import Iterator
from random import Random

from sangar.core import Match, Order
from sangar.games.afrika_korps.bots.actions import (
    best_task,
    deliver,
    groups_to_activate,
    pick_up,
    still_to_act,
    trial_of,
)
from sangar.games.afrika_korps.bots.belief import ambush_order, is_scout, is_under_fog
from sangar.games.afrika_korps.bots.deployment import next_entry, next_placement
from sangar.games.afrika_korps.bots.evaluation import (
    CAREFUL_WEIGHTS,
    REGULAR_WEIGHTS,
    Evaluation,
    Weights,
)
from sangar.games.afrika_korps.bots.fire import best_answer, best_assault, best_barrage, best_shot
from sangar.games.afrika_korps.bots.missions import fights
from sangar.games.afrika_korps.bots.movement import (
    best_advance,
    best_leader_move,
    best_move,
    best_move_to_safety,
    best_push,
    objective_gains,
)
from sangar.games.afrika_korps.bots.stakes import Stakes
from sangar.games.afrika_korps.bots.support import best_air_strike, best_smoke
from sangar.games.afrika_korps.bots.values import Choice, best
from sangar.games.afrika_korps.rules.command import Activation
from sangar.games.afrika_korps.rules.orders import END, PASS, ActivateOrder, DemandOrder, TaskOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import NO_GROUP, Group, State
from sangar.games.afrika_korps.rules.surrender import demands

_NOISE = 0.15
"""The most that chance adds to a group's urgency, as a share, so that games differ."""
_MARCHING = 0.03
_SCOUTING = 0.15
"""Under fog, scouts move before the other marchers, which then know more."""
_RALLYING = 0.08
_ENTERING = 0.5
"""Reinforcements come on after the groups that have a good shot."""
_SHELLING = 0.02
"""The urgency of each point of bombardment strength."""
_RECOVERY_SHARE = 0.13
"""The share of a unit's worth that an attempt to recover is likely to bring back."""
_GOOD_SHOT = 0.7
"""A unit with a shot of this value does not consider moving, until the last turns."""


def regular(match: Match[State], random: Random) -> Order[State]:
    state = match.state
    # Under fog the first shot often comes unseen, so a crowd costs more.
    careful = state.scenario.rules.fog_of_war or Stakes(state, match.to_act or state.side).sparing
    weights = CAREFUL_WEIGHTS if careful else REGULAR_WEIGHTS
    return ambush_order(state) or choose(state, random, weights)


def choose(state: State, random: Random, weights: Weights = REGULAR_WEIGHTS) -> Order[State]:
    if state.phase == "setup":
        return next_placement(state, random)
    if state.phase == "opportunity":
        return best_answer(state, Evaluation(state, state.scenario.enemy_of[state.side], weights))
    if demand := next(iter(demands(state)), None):
        return DemandOrder(demand.hex)
    if state.phase == "segment":
        return next(segments(state, random, weights), None) or next_entry(state) or PASS
    if state.group.acted:
        found = _next_action(state, Evaluation(state, state.side, weights))
    else:
        found = _segment_start(state, weights).first_action(state)
    return found.order if found else next_entry(state) or END


def segments(
    state: State, random: Random, weights: Weights = REGULAR_WEIGHTS
) -> Iterator[Order[State]]:
    """The orders that would make use of a segment, the most urgent first."""
    segment = _segment_start(state, weights)
    evaluation = segment.evaluation
    ranked = [
        (sum(_urgency(evaluation, p) for p in group.active) * (1 + _NOISE * random.random()), group)
        for group in groups_to_activate(state)
    ]
    ranked.sort(key=lambda pair: -pair[0] - 0.01 * len(pair[1].led))
    off_map = (best_barrage, best_air_strike, best_smoke)
    support, weighed = best(find(state, evaluation) for find in off_map), set[str]()
    entry = next_entry(state)
    for urgency, group in ranked:
        if entry and urgency < _ENTERING:
            yield entry
            entry = None
        if support and support.value > urgency:
            yield support.order
            support = None
        if not weighed.issuperset(ids(group.active)):
            weighed.update(group.led)
            if segment.would_act(group):
                yield ActivateOrder(group.piece.id)
    if support:
        yield support.order


class _SegmentStart:
    """Caches each group's first action, found while choosing the group, for the next order."""

    def __init__(self, state: State, weights: Weights) -> None:
        self.evaluation = Evaluation(state, state.side, weights)
        self._first: dict[Group, Choice | None] = {}

    def would_act(self, group: Activation) -> bool:
        return self.first_action(trial_of(self.evaluation.state, group)) is not None

    def first_action(self, state: State) -> Choice | None:
        if state.group not in self._first:
            self._first[state.group] = _next_action(state, self.evaluation)
        return self._first[state.group]


_last_segment: deque[_SegmentStart] = deque(maxlen=1)


def _segment_start(state: State, weights: Weights) -> _SegmentStart:
    start = state.draft()
    start.phase, start.group = "segment", NO_GROUP
    for segment in _last_segment.copy():  # another thread may be adding to it
        if segment.evaluation.weights == weights and segment.evaluation.state == start:
            return segment
    _last_segment.append(segment := _SegmentStart(start, weights))
    return segment


def _urgency(evaluation: Evaluation, piece: Piece) -> float:
    """How soon a piece should act: first if it can fire, last if it would only march."""
    if not piece.type.is_unit or piece.aboard:
        return 0
    if piece.state != "good":
        return _RALLYING
    if evaluation.state.is_engaged(piece):
        return 10 * _MARCHING
    scouts = is_scout(piece) and is_under_fog(evaluation.state, piece.side)
    shelling = _SHELLING * piece.type.bombard.full
    return max(evaluation.offence(piece), shelling, _SCOUTING if scouts else _MARCHING)


def _next_action(state: State, evaluation: Evaluation) -> Choice | None:
    able = still_to_act(state)
    if able and not able[0].spent:
        # Leaders rally first, so as to help those round them.
        able.sort(key=lambda piece: piece.type.is_unit or piece.state == "good")
    return next(filter(None, (_best_action(state, evaluation, p) for p in able)), None)


def _best_action(state: State, evaluation: Evaluation, piece: Piece) -> Choice | None:
    shaken = piece.state != "good"
    if piece.demoralised or piece.aboard or (shaken and not piece.type.is_unit):
        return _recovery(evaluation, piece) if shaken else None
    if piece.id in (situation := evaluation.situation).leaving and not shaken:
        return best([best_task(state, situation, piece), best_advance(state, situation, piece)])
    if not piece.type.is_unit:
        return (
            None
            if _is_with_team(state, evaluation, piece)
            else best_leader_move(state, evaluation.situation, piece)
        )
    if piece.id == state.group.second_shot:
        return best_shot(state, evaluation, piece)
    return _unit_action(state, evaluation, piece)


def _unit_action(state: State, evaluation: Evaluation, piece: Piece) -> Choice | None:
    situation, shaken = evaluation.situation, piece.state != "good"
    task = _recovery(evaluation, piece) if shaken else None
    if not shaken or situation.mission(piece).kind == "exit":
        task = best([task, best_task(state, situation, piece)])
    if piece.type.is_transport:
        if state.passengers(piece):
            return best([task, deliver(state, situation, piece)])
        if lift := pick_up(state, situation, piece):
            return lift
        if not fights(state, piece):
            return best([task, _truck_move(state, evaluation, piece)])
    found = task
    if not piece.spent:
        found = best(
            [task, best_shot(state, evaluation, piece), best_assault(state, situation, piece)]
        )
    if piece.type.bombard_range:
        found = best([found, best_smoke(state, evaluation, piece)])
    beat = found.value if found else 0
    if piece.type.kind == "gun":
        return best([found, best_push(state, evaluation, piece)])
    if (beat >= _GOOD_SHOT and evaluation.turns_left > 2) or (found and state.is_engaged(piece)):
        return found
    return best_move(state, evaluation, piece, evaluation.weights, beat) or found


def _recovery(evaluation: Evaluation, piece: Piece) -> Choice | None:
    value = _RECOVERY_SHARE * piece.steps * evaluation.step_value(piece)
    return None if piece.spent else Choice(max(value, 0.2), TaskOrder("recover", piece.id))


def _truck_move(state: State, evaluation: Evaluation, truck: Piece) -> Choice | None:
    """A move that blocks a scoring hex in the last turns, or else leaves the enemy's fire."""
    if evaluation.turns_left <= 2 and objective_gains(state, evaluation, truck):
        return best_move(state, evaluation, truck, evaluation.weights, 0)
    return None if truck.spent else best_move_to_safety(state, evaluation.situation, truck)


def _is_with_team(state: State, evaluation: Evaluation, leader: Piece) -> bool:
    """Whether the leader is stacked with a unit, and all his team is adjacent."""
    near = (leader.at, *evaluation.ground.grid.neighbours[leader.at])
    units = evaluation.situation.team(leader).units
    return any(unit.at == leader.at for unit in units) and all(unit.at in near for unit in units)
