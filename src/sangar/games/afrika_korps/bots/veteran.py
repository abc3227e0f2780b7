"""The `veteran` level: it gets candidate orders from `regular`'s code and tests them in rollouts.

Rollouts are used where the dice least hide the better order: for armour, and in the last turn.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import exp
from random import Random

from sangar.bots.search import Search
from sangar.core import Match, Order, Plan, total_of
from sangar.games.afrika_korps.bots.actions import still_to_act
from sangar.games.afrika_korps.bots.belief import ambush_order
from sangar.games.afrika_korps.bots.evaluation import (
    CAREFUL_WEIGHTS,
    REGULAR_WEIGHTS,
    Evaluation,
    Weights,
    with_crossfire,
)
from sangar.games.afrika_korps.bots.fire import best_shot
from sangar.games.afrika_korps.bots.movement import best_move, chance_decisive
from sangar.games.afrika_korps.bots.regular import choose, segments
from sangar.games.afrika_korps.bots.stakes import Stakes, lead
from sangar.games.afrika_korps.bots.values import expected_loss, hit_chances, shot_value
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.actions import spend
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire, far_apart
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.opportunity_answers import OpportunityFire
from sangar.games.afrika_korps.rules.orders import PASS, TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_unload
from sangar.games.afrika_korps.rules.victory import score_parts

_OTHER_WEIGHTS = (
    CAREFUL_WEIGHTS._replace(caution=3, progress=0.3, mobile_threats=1, cohesion=0.3),
    CAREFUL_WEIGHTS._replace(
        offence=2.5, caution=2, progress=0.1, mobile_threats=0.2, cohesion=0, objectives=2
    ),
    CAREFUL_WEIGHTS._replace(offence=1.5, caution=0.7, mobile_threats=0, cohesion=1),
)
ROLLOUTS = 16
"""Rollouts for one decision, in a battle of up to `_PIECES` pieces.

Larger battles and larger groups get fewer, so that a segment takes no longer.
"""
_PIECES = 80
_GROUP = 3
_SEGMENTS_COMPARED = 3
_NEVER_SEARCHED = ("enter", "demand", "unload", "load", "exit", "crush", "recover", "smoke")
"""The gain from these orders comes after a rollout ends."""
_SURE_SHOT = 1.2
_CONTACT = 11
"""The hexes within which armour may be fighting by the next turn."""
_MIN_ROLLOUTS = 6
"""With fewer rollouts than this, luck would decide."""
_MARGIN = 0.3
_MIN_MOVE_VALUE = -1.0
"""The lowest evaluation of a move that is still tried."""
_MAX_ORDERS = 50
"""The most orders in a rollout."""
_SKIRMISH_RADIUS = 13
"""The hexes round a piece within which others take part in its skirmish."""
_TURNS_AFTER = 1.3
"""The turns for which units with a target at the end of a rollout go on firing."""
_DECIDED = 8
"""A lead that a turn's fire will not overturn."""


def veteran(match: Match[State], random: Random) -> Order[State]:
    state = match.state
    if ambush := ambush_order(state):
        return ambush
    order = choose(state, random, CAREFUL_WEIGHTS)
    if state.phase not in ("segment", "activation") or order.verb in _NEVER_SEARCHED:
        return order
    if (budget := _budget(state)) < _MIN_ROLLOUTS:
        return order
    if state.turn == state.scenario.turns:
        if not is_in_doubt(state):
            return order
        others, roll_out = (
            _last_turn_orders(state, random, order),
            partial(to_the_end, CAREFUL_WEIGHTS),
        )
    elif (piece := _actor(state, order)) and _is_in_a_skirmish(state, piece):
        others, roll_out = _alternatives(state, piece), partial(skirmish, CAREFUL_WEIGHTS, piece.at)
    else:
        return order
    candidates = list(dict.fromkeys([order, *others]))[: budget // 2]
    return Search[Order[State]](roll_out, budget, _MARGIN).best(match, candidates, random)


def _last_turn_orders(state: State, random: Random, order: Order[State]) -> Iterator[Order[State]]:
    if state.phase == "segment":
        yield from islice(segments(state, random, CAREFUL_WEIGHTS), _SEGMENTS_COMPARED)
    elif (piece := _actor(state, order)) and piece.type.is_combat:
        yield from _alternatives(state, piece)


def _alternatives(state: State, piece: Piece) -> Iterator[Order[State]]:
    """Other orders for a piece: to fire, to put its load down, or to go somewhere else."""
    evaluation = Evaluation(state, state.side, CAREFUL_WEIGHTS)
    if evaluation.situation.mission(piece).kind == "exit" or piece.state != "good":
        return
    if shot := best_shot(state, evaluation, piece):
        yield shot.order
        if shot.value >= _SURE_SHOT and evaluation.turns_left > 1:
            return
    if is_legal(plan_unload, state, piece):
        yield TransportOrder.of("unload", piece)
    for weights in _OTHER_WEIGHTS:
        if move := best_move(state, evaluation, piece, weights, _MIN_MOVE_VALUE):
            yield move.order


def _is_in_a_skirmish(state: State, piece: Piece) -> bool:
    """Whether the piece is a vehicle with an enemy near that could destroy it."""
    if not (piece.type.is_vehicle and takes_part(state, piece, piece.at)):
        return False
    enemies = state.army(state.scenario.enemy_of[piece.side])
    distance = state.scenario.grid.distance
    return any(e.type.anti_tank.range and distance(e.at, piece.at) <= _CONTACT for e in enemies)


def _actor(state: State, order: Order[State]) -> Piece | None:
    """The fresh piece that the order is for."""
    fresh = (piece for piece in still_to_act(state) if not piece.spent)
    return next((piece for piece in fresh if piece.id in order.named()), None)


def _budget(state: State) -> int:
    pieces = sum(len(stack) for stack in state.stacks.values())
    active, last = state.survivors(state.group.active), state.turn == state.scenario.turns
    units = sum(piece.type.is_combat if last else piece.type.is_vehicle for piece in active)
    return ROLLOUTS * _PIECES * _GROUP // (max(pieces, _PIECES) * max(units, _GROUP))


def skirmish(
    weights: Weights, hex: Hex, match: Match[State], order: Order[State], random: Random
) -> float:
    """An order's value, from playing out the turn for the vehicles and anti-tank guns near a hex.

    Each shot counts by its odds and not its roll, which removes most of the luck.
    """
    start = match.state
    side, value = start.side, 0.0
    for _ in range(_MAX_ORDERS):
        value += _harm(match.state, match.plan(order)) * (1 if match.to_act == side else -1)
        match.order(order)
        if match.to_act is None or match.state.turn > start.turn:
            break
        if match.state.phase == "segment":
            match.state = _with_others_spent(match.state, hex)
        known = match.game.as_known(match.state)
        order = choose(known, random, weights if match.to_act == side else REGULAR_WEIGHTS)
        if order == PASS and match.state.this_turn.passed:
            break
    end, turns_left = match.state, start.scenario.turns - start.turn
    value += _lead_in_hexes(end, side) * chance_decisive(turns_left + 1) + _exits(end, side)
    return value + min(_TURNS_AFTER, turns_left) * exchange(end, side, hex)


def to_the_end(weights: Weights, match: Match[State], order: Order[State], random: Random) -> float:
    """The lead once the last turn is over, or nearly."""
    side = match.state.side
    for _ in range(_MAX_ORDERS):
        match.order(order)
        if match.to_act is None:
            break
        known = match.game.as_known(match.state)
        order = choose(known, random, weights if match.to_act == side else REGULAR_WEIGHTS)
    return min(max(lead(match.state, side), -_DECIDED), _DECIDED) / 2


def is_in_doubt(state: State) -> bool:
    """Whether one hex and some losses in the last turn could still change the result."""
    swing = 2 * max(Stakes(state, state.side).hexes.values(), default=0)
    return abs(lead(state, state.side)) <= state.scenario.margin + swing + _DECIDED / 2


def _exits(state: State, side: str) -> int:
    return score_parts(state, side).exits - score_parts(state, state.scenario.enemy_of[side]).exits


def _lead_in_hexes(state: State, side: str) -> float:
    """The lead in hexes that score."""
    points = Stakes(state, side).hexes
    return sum(
        points[hex] * (1 if state.control[hex] == side else -1)
        for hex in points
        if hex in state.control
    )


def exchange(state: State, side: str, hex: Hex) -> float:
    """What a turn's fire round a hex would take from the enemy, less what it would cost."""
    enemy = state.scenario.enemy_of[side]
    evaluations = [
        Evaluation(state, side, REGULAR_WEIGHTS),
        Evaluation(state, enemy, REGULAR_WEIGHTS),
    ]
    (ours, hit), (theirs, hurt) = (_volley(evaluation, hex) for evaluation in evaluations)
    # Each side has an even chance to fire first, and the dead do not fire back.
    return sum(value * (1 + hurt.get(id, 1)) / 2 for id, value in ours.items()) - sum(
        value * (1 + hit.get(id, 1)) / 2 for id, value in theirs.items()
    )


def takes_part(state: State, piece: Piece, hex: Hex) -> bool:
    """Whether the piece acts in the rollout of a skirmish round a hex."""
    kind = piece.type
    empty = kind.kind == "truck" and not state.passengers(piece)
    able = kind.anti_tank.range > 0 or (kind.is_vehicle and not empty)
    return able and state.scenario.grid.distance(piece.at, hex) <= _SKIRMISH_RADIUS


def _volley(evaluation: Evaluation, hex: Hex) -> tuple[dict[str, float], dict[str, float]]:
    """What each of a side's units would do, and what share of each target would be left."""
    state, grid = evaluation.state, evaluation.ground.grid
    done: dict[str, float] = {}
    left: dict[str, float] = {}
    bearings: dict[str, list[Offset]] = defaultdict(list)
    for unit, _ in evaluation.friends:
        shots = []
        for target in evaluation.targets(unit, 0) if takes_part(state, unit, hex) else ():
            enemy, value = target.enemy, evaluation.best_target([target], unit.at)
            bearing = grid.offset(enemy.at, unit.at)
            if enemy.type.is_closed and any(far_apart(bearing, b) for b in bearings[enemy.id]):
                value = with_crossfire(value)
            whole = enemy.steps * evaluation.step_value(enemy)
            share = 1 - exp(-value / whole)
            shots.append((share * whole * left.get(enemy.id, 1), enemy.id, share, bearing))
        if shots and max(shots)[0]:
            done[unit.id], id, share, bearing = max(shots)
            left[id] = left.get(id, 1) * (1 - share)
            bearings[id].append(bearing)
    return done, left


def _with_others_spent(state: State, hex: Hex) -> State:
    draft = state.draft()
    fresh = [piece for piece in state.pieces.values() if piece.at and not piece.spent]
    spend(draft, [piece for piece in fresh if not takes_part(state, piece, hex)])
    draft.this_turn = draft.this_turn._replace(
        batteries=tuple(
            id
            for id, side in state.scenario.sides.items()
            for _ in (*side.offboard, *side.batteries)
        ),
        tally=(),
    )
    return draft


def _harm(state: State, plan: Plan[State]) -> float:
    """What an order is likely to cost the enemy, less what it costs its own side."""
    shot = plan.shot if isinstance(plan, OpportunityFire) else plan
    if isinstance(shot, AntiTankFire):
        chances = hit_chances(state.scenario, total_of(shot.modifiers))
        return shot_value(state, shot.target, *chances)
    if isinstance(shot, ChartFire):
        return expected_loss(state, shot.odds(), shot.victims)
    if isinstance(shot, Assault):
        chart = state.scenario.charts.assault
        dealt, taken = (
            expected_loss(shot.joined, by.odds(chart), to.pieces, pierces=by.pierces)
            for by, to in ((shot.attack, shot.defence), (shot.defence, shot.attack))
        )
        return dealt - taken
    return 0
