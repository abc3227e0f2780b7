"""Playing an order out, to see how its side then stands."""

from collections import defaultdict
from math import exp
from random import Random

from sangar.core import Match, Order, Plan, total_of
from sangar.games.afrika_korps.bots.missions import points_at_stake
from sangar.games.afrika_korps.bots.regular import choose
from sangar.games.afrika_korps.bots.regular.field import Field, with_crossfire
from sangar.games.afrika_korps.bots.regular.gunnery import hit_chances
from sangar.games.afrika_korps.bots.regular.manoeuvre import finality
from sangar.games.afrika_korps.bots.regular.stance import STEADY, Stance
from sangar.games.afrika_korps.bots.worth import expected_loss, shot_worth
from sangar.games.afrika_korps.rules.actions import spend
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire, far_apart
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.opportunity_answers import OpportunityFire
from sangar.games.afrika_korps.rules.orders import PASS
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.victory import score_parts

_LONGEST = 50
"""The most orders in a rollout."""
_THEATRE = 13
"""The hexes round a piece within which others take part in its skirmish."""
_AFTERMATH = 1.3
"""The turns for which those who bear on a target as a skirmish ends go on firing."""
_DECIDED = 8
"""A lead that a turn's fire will not overturn."""


def skirmish(
    stance: Stance, hex: Hex, match: Match[State], order: Order[State], random: Random
) -> float:
    """The rest of the turn for the vehicles and anti-tank guns near a hex, and the fire to come.

    Each shot counts for its odds and not for its roll, which takes out most of the luck.
    """
    start = match.state
    side, worth = start.side, 0.0
    for _ in range(_LONGEST):
        worth += _harm(match.state, match.plan(order)) * (1 if match.to_act == side else -1)
        match.order(order)
        if match.to_act is None or match.state.turn > start.turn:
            break
        if match.state.phase == "segment":
            match.state = _without_bystanders(match.state, hex)
        known = match.game.as_known(match.state)
        order = choose(known, random, stance if match.to_act == side else STEADY)
        if order == PASS and match.state.this_turn.passed:
            break
    end, turns_left = match.state, start.scenario.turns - start.turn
    worth += _standing(end, side) * finality(turns_left + 1) + _exits(end, side)
    return worth + min(_AFTERMATH, turns_left) * exchange(end, side, hex)


def to_the_end(stance: Stance, match: Match[State], order: Order[State], random: Random) -> float:
    """The lead once the last turn is over, or nearly."""
    side = match.state.side
    for _ in range(_LONGEST):
        match.order(order)
        if match.to_act is None:
            break
        known = match.game.as_known(match.state)
        order = choose(known, random, stance if match.to_act == side else STEADY)
    return min(max(_lead(match.state, side), -_DECIDED), _DECIDED) / 2


def is_in_doubt(state: State) -> bool:
    """In the last turn: one hex and some losses could yet change the result."""
    swing = 2 * max(points_at_stake(state.scenario).values(), default=0)
    return abs(_lead(state, state.side)) <= state.scenario.margin + swing + _DECIDED / 2


def _lead(state: State, side: str) -> int:
    return sum(score_parts(state, side)) - sum(score_parts(state, state.scenario.enemy_of[side]))


def _exits(state: State, side: str) -> int:
    return score_parts(state, side).exits - score_parts(state, state.scenario.enemy_of[side]).exits


def _standing(state: State, side: str) -> float:
    """The lead in hexes that score."""
    points = points_at_stake(state.scenario)
    return sum(
        points[hex] * (1 if state.control[hex] == side else -1)
        for hex in points
        if hex in state.control
    )


def exchange(state: State, side: str, hex: Hex) -> float:
    """What a turn's fire round a hex would take from the enemy, less what it would cost."""
    enemy = state.scenario.enemy_of[side]
    fields = [Field(state, side, STEADY), Field(state, enemy, STEADY)]
    (ours, hit), (theirs, hurt) = (_volley(field, hex) for field in fields)
    # Each side has an even chance to fire first, and the dead do not fire back.
    return sum(worth * (1 + hurt.get(id, 1)) / 2 for id, worth in ours.items()) - sum(
        worth * (1 + hit.get(id, 1)) / 2 for id, worth in theirs.items()
    )


def takes_part(state: State, piece: Piece, hex: Hex) -> bool:
    """In a skirmish round a hex."""
    kind = piece.type
    empty = kind.kind == "truck" and not state.passengers(piece)
    able = kind.anti_tank.range > 0 or (kind.is_vehicle and not empty)
    return able and state.scenario.grid.distance(piece.at, hex) <= _THEATRE


def _volley(field: Field, hex: Hex) -> tuple[dict[str, float], dict[str, float]]:
    """What each of a side's units would do, and what share of each target would be left."""
    state, grid = field.state, field.ground.grid
    done: dict[str, float] = {}
    left: dict[str, float] = {}
    bearings: dict[str, list[Offset]] = defaultdict(list)
    for unit, _ in field.friends:
        shots = []
        for target in field.targets(unit, 0) if takes_part(state, unit, hex) else ():
            enemy, worth = target.enemy, field.best_target([target], unit.at)
            bearing = grid.offset(enemy.at, unit.at)
            if enemy.type.is_closed and any(far_apart(bearing, b) for b in bearings[enemy.id]):
                worth = with_crossfire(worth)
            whole = enemy.steps * field.step_worth(enemy)
            share = 1 - exp(-worth / whole)
            shots.append((share * whole * left.get(enemy.id, 1), enemy.id, share, bearing))
        if shots and max(shots)[0]:
            done[unit.id], id, share, bearing = max(shots)
            left[id] = left.get(id, 1) * (1 - share)
            bearings[id].append(bearing)
    return done, left


def _without_bystanders(state: State, hex: Hex) -> State:
    draft = state.draft()
    fresh = [piece for piece in state.pieces.values() if piece.at and not piece.spent]
    spend(draft, [piece for piece in fresh if not takes_part(state, piece, hex)])
    draft.this_turn = draft.this_turn._replace(
        batteries=tuple(id for id, side in state.scenario.sides.items() for _ in side.offboard),
        tally=(),
    )
    return draft


def _harm(state: State, plan: Plan[State]) -> float:
    """What an order is likely to cost the enemy, less what it costs its own side."""
    shot = plan.shot if isinstance(plan, OpportunityFire) else plan
    if isinstance(shot, AntiTankFire):
        chances = hit_chances(state.scenario, total_of(shot.modifiers))
        return shot_worth(state, shot.target, *chances)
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
