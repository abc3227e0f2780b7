"""Choosing targets and assaults, by the exact odds."""

from collections.abc import Iterator

from sangar.core import Order
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.worth import (
    Choice,
    best,
    expected_loss,
    piece_worth,
    shot_worth,
    step_worth,
)
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire
from sangar.games.afrika_korps.rules.assault import Assault, plan_assault, require_attacker
from sangar.games.afrika_korps.rules.bombardment import Bombardment, plan_barrage
from sangar.games.afrika_korps.rules.fire import ChartFire
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.opportunity_answers import OpportunityFire
from sangar.games.afrika_korps.rules.orders import HOLD, AttackOrder, BarrageOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import mine_dice
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck, must_test
from sangar.games.afrika_korps.rules.state import State

_LEAST = 0.015
"""A shot worth less is not worth giving away a position, or the chance to answer a move."""
_LEAST_ANSWER = 0.04
_FRIENDLY_FIRE = 0.04
"""For each hex at risk."""
_ON_A_PRIZE = 1.4
"""Harm counts for more where it clears a hex that scores."""


def best_shot(state: State, piece: Piece) -> Choice | None:
    """Alone or with others, whichever does more for each firer."""
    shots = (order for order in legal_orders.attacks(state, piece) if order.verb != "assault")
    found = best(_weighed(state, order) for order in dict.fromkeys(shots))
    return found if found and found.worth >= _LEAST else None


def best_answer(state: State) -> Order[State]:
    """To a moving unit."""
    shots = dict.fromkeys(legal_orders.shots_at_the_mover(state))
    found = best(_weighed(state, order) for order in shots)
    return found.order if found and found.worth >= _LEAST_ANSWER else HOLD


def best_barrage(state: State) -> Choice | None:
    return best(
        Choice(_fire_worth(state, plan_barrage(state, hex)), BarrageOrder(hex))
        for hex in legal_orders.barrages(state)
    )


def best_assault(state: State, view: Appraisal, piece: Piece) -> Choice | None:
    enemy = state.scenario.enemy_of[piece.side]
    return best(
        Choice(_assault_worth(state, view, plan), AttackOrder.of("assault", hex, party))
        for hex in (piece.at, *state.scenario.grid.neighbours[piece.at])
        if state.units(hex, enemy)
        for party in _parties(state, view, piece, hex)
        for plan in [plan_assault(state, hex, party)]
    )


def _weighed(state: State, order: Order[State]) -> Choice:
    plan = order.plan(state)
    shot = plan.shot if isinstance(plan, OpportunityFire) else plan
    if isinstance(shot, AntiTankFire):
        odds = shot.odds()
        chances = float(odds.get("step", 0)), float(odds.get("destroyed", 0))
        return Choice(shot_worth(state, shot.target, *chances), order)
    assert isinstance(shot, ChartFire)
    # The charts reward mass less than in proportion, but a broken enemy stops shooting back.
    return Choice(_fire_worth(state, shot) / len(shot.firers) ** 0.7, order)


def _fire_worth(state: State, shot: ChartFire) -> float:
    worth = expected_loss(state, shot.odds(), shot.victims)
    if shot.hex in state.scenario.scoring_hexes:
        worth *= _ON_A_PRIZE
    return worth - _FRIENDLY_FIRE * len(shot.endangered) if isinstance(shot, Bombardment) else worth


def _parties(state: State, view: Appraisal, piece: Piece, hex: Hex) -> Iterator[list[Piece]]:
    """The piece with the strongest who can join it, and with a leader if there is one."""

    def is_free(other: Piece) -> bool:
        on_duty = other.id in view.guards or view.mission(other).kind == "work"
        return (other.at == hex or not on_duty) and legal_orders.is_legal(
            require_attacker, state, other, hex
        )

    if not is_free(piece) or not legal_orders.is_legal(plan_assault, state, hex, [piece]):
        return
    able = [p for p in state.survivors(state.group.active) if p.id != piece.id and is_free(p)]
    party = [piece]
    for unit in sorted(able, key=lambda p: -p.strength(p.type.direct)):
        if unit.type.is_unit and legal_orders.is_legal(plan_assault, state, hex, [*party, unit]):
            party.append(unit)
    leaders = [p for p in able if not p.type.is_unit]
    yield party + sorted(leaders, key=lambda p: (p.at != hex, -p.counter.fire))[:1]


def _assault_worth(state: State, view: Appraisal, plan: Assault) -> float:
    chart, attack, defence = state.scenario.charts.assault, plan.attack, plan.defence
    dealt = expected_loss(plan.joined, attack.odds(chart), defence.pieces, pierces=attack.pierces)
    taken = expected_loss(plan.joined, defence.odds(chart), attack.pieces, pierces=defence.pierces)
    if plan.first_fire:
        dealt *= 1 - float(plan.danger()) / 3
    for unit in plan.entering:
        taken += mine_dice(state, unit, plan.hex) * step_worth(state, unit) / 4
        if must_test(state, unit, plan.hex):
            taken += float(chance_of_wreck(state, plan.hex)) * piece_worth(state, unit)
    if points := view.aims.scoring_hexes.get(plan.hex):
        dealt *= _ON_A_PRIZE + points / (1 + view.aims.turns_left)
    units = sum(piece.type.is_unit for piece in attack.pieces)
    return float((dealt - taken) / units**0.7)
