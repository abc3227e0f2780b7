"""The `recruit` level: one piece at a time by a simple evaluation, without looking ahead."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from sangar.core import Match, Order
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.bots.actions import (
    best_task,
    deliver,
    groups_to_activate,
    pick_up,
    still_to_act,
    trial_of,
)
from sangar.games.afrika_korps.bots.belief import ambush_order, is_scout, spoils_an_ambush
from sangar.games.afrika_korps.bots.deployment import next_entry, next_placement
from sangar.games.afrika_korps.bots.evaluation import Situation
from sangar.games.afrika_korps.bots.fire import ON_A_SCORING_HEX, best_assault
from sangar.games.afrika_korps.bots.missions import fights
from sangar.games.afrika_korps.bots.movement import (
    best_advance,
    best_leader_move,
    best_move_to_safety,
)
from sangar.games.afrika_korps.bots.values import Choice, best, expected_loss, shot_value
from sangar.games.afrika_korps.rules.air_strikes import plan_air_strike
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire
from sangar.games.afrika_korps.rules.bombardment import Bombardment, plan_barrage
from sangar.games.afrika_korps.rules.command import Activation
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.opportunity_answers import OpportunityFire
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    PASS,
    ActivateOrder,
    AirStrikeOrder,
    BarrageOrder,
    DemandOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands

_GROUPS_COMPARED = 3
_SCOUTS_FIRST = 2
"""Multiplies the value of activating scouts under fog, so that the rest know more."""
_GOOD_SHOT = 0.15
"""A hunting unit with a shot of this value stops advancing."""
_NOISE = 0.3
"""The most that chance adds to a group's value, as a share, so that games differ."""
_MIN_SHOT = 0.015
"""A shot worth less is not worth giving away a position, or the chance to answer a move."""
_MIN_ANSWER = 0.04
_FRIENDLY_FIRE = 0.04
"""The cost of each friendly hex that a bombardment might hit."""


def recruit(match: Match[State], random: Random) -> Order[State]:
    state = match.state
    if ambush := ambush_order(state):
        return ambush
    if state.phase == "setup":
        return next_placement(state, random)
    if state.phase == "opportunity":
        return _best_answer(state)
    if demand := next(iter(demands(state)), None):
        return DemandOrder(demand.hex)
    if state.phase == "segment" and (entry := next_entry(state)):
        return entry
    situation = Situation(state, state.side)
    if state.phase == "segment":
        found = best(
            [_best_barrage(state), *islice(_activations(situation, random), _GROUPS_COMPARED)]
        )
        return found.order if found else PASS
    found = next(_actions(state, situation), None)
    return found.order if found else next_entry(state) or END


def _activations(situation: Situation, random: Random) -> Iterator[Choice]:
    """Each group that would do something, the likeliest first."""
    state = situation.state
    groups = groups_to_activate(state)
    groups.sort(key=lambda group: -_priority(situation, group) * (1 + _NOISE * random.random()))
    weighed: set[str] = set()
    for group in groups:
        if weighed.issuperset(ids(group.active)):
            continue
        trial = trial_of(state, group)
        weighed.update(group.led)
        if value := sum(choice.value for choice in _actions(trial, situation)):
            if situation.belief.under_fog and any(map(is_scout, group.active)):
                value *= _SCOUTS_FIRST
            noise = 1 + _NOISE * random.random()
            yield Choice(value * noise, ActivateOrder(group.piece.id))


def _actions(state: State, situation: Situation) -> Iterator[Choice]:
    """What each active piece would do now, in the order that they should do it."""
    return filter(None, (_best_action(state, situation, piece) for piece in still_to_act(state)))


def _best_action(state: State, situation: Situation, piece: Piece) -> Choice | None:
    task = best_task(state, situation, piece)
    if piece.demoralised or piece.aboard:
        return task
    if piece.id in situation.leaving:
        return best([task, best_advance(state, situation, piece)])
    if not piece.type.is_unit:
        return task or best_leader_move(state, situation, piece)
    if piece.type.is_transport:
        if state.passengers(piece):
            return best([task, deliver(state, situation, piece)])
        if lift := pick_up(state, situation, piece):
            return lift
        if not fights(state, piece):
            return best([task, best_move_to_safety(state, situation, piece)])
    attack = best([_best_shot(state, piece), best_assault(state, situation, piece)])
    in_range = attack and attack.value >= _GOOD_SHOT and situation.mission(piece).kind == "hunt"
    if in_range or state.is_engaged(piece):
        return best([attack, task])
    return best([attack, task, best_advance(state, situation, piece)])


def _priority(situation: Situation, group: Activation) -> float:
    """A quick ranking: large groups first, and those near the enemy."""
    fighting = situation.danger.is_near(group.active[-1], group.piece.at, 1)
    return (len(group.active) + len(group.led)) * (2 if fighting else 1)


def _best_shot(state: State, piece: Piece) -> Choice | None:
    """The piece's best shot, alone or combined, by its value for each firer."""
    shots = (order for order in legal_orders.attacks(state, piece) if order.verb != "assault")
    found = best(_valued_shot(state, order) for order in dict.fromkeys(shots))
    if not found or found.value < _MIN_SHOT or spoils_an_ambush(state, piece.side, found.order):
        return None
    return found


def _best_answer(state: State) -> Order[State]:
    """The best opportunity fire, or `hold`."""
    side = state.scenario.enemy_of[state.side]
    shots = dict.fromkeys(legal_orders.shots_at_the_mover(state))
    found = best(_valued_shot(state, s) for s in shots if not spoils_an_ambush(state, side, s))
    return found.order if found and found.value >= _MIN_ANSWER else HOLD


def _best_barrage(state: State) -> Choice | None:
    """From batteries or from the air."""
    barrages = [
        Choice(_fire_value(state, plan_barrage(state, hex)), BarrageOrder(hex))
        for hex in legal_orders.barrages(state)
    ]
    strikes = [
        Choice(_fire_value(state, plan_air_strike(state, hex)), AirStrikeOrder(hex))
        for hex in legal_orders.air_targets(state)
    ]
    return best(barrages + strikes)


def _valued_shot(state: State, order: Order[State]) -> Choice:
    plan = order.plan(state)
    shot = plan.shot if isinstance(plan, OpportunityFire) else plan
    if isinstance(shot, AntiTankFire):
        odds = shot.odds()
        chances = float(odds.get("step", 0)), float(odds.get("destroyed", 0))
        return Choice(shot_value(state, shot.target, *chances), order)
    assert isinstance(shot, ChartFire)
    # The charts reward mass less than in proportion, but a broken enemy stops shooting back.
    return Choice(_fire_value(state, shot) / len(shot.firers) ** 0.7, order)


def _fire_value(state: State, shot: ChartFire) -> float:
    value = expected_loss(state, shot.odds(), shot.victims)
    if shot.hex in state.scenario.scoring_hexes:
        value *= ON_A_SCORING_HEX
    return value - _FRIENDLY_FIRE * len(shot.endangered) if isinstance(shot, Bombardment) else value
