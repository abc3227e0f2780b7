"""Chooses when to fire smoke and when to call aircraft. Both are scarce, so both can wait."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sangar.core import Refusal
from sangar.games.afrika_korps.bots.evaluation import Evaluation
from sangar.games.afrika_korps.bots.values import Choice, best, expected_loss, ranges_from
from sangar.games.afrika_korps.legal_orders import can_fire_smoke, is_legal
from sangar.games.afrika_korps.rules.air_strikes import flights_ready, plan_air_strike
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import AirStrikeOrder, SmokeOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.smoke import plan_smoke
from sangar.games.afrika_korps.rules.state import State

_GOOD_STRIKE = 0.03
"""What a flight waits for, for each point of its strength, while it has turns to spare."""
_PATIENCE = 3
"""With fewer turns than this to spare, it settles for less."""
_FRIENDLY_FIRE = 0.03
_SMOKE_ROUND = 0.2
"""The value of keeping a round of smoke for later."""
_ADVANCING = ("take", "exit", "work", "escort")


def best_air_strike(state: State, evaluation: Evaluation) -> Choice | None:
    if not (ready := flights_ready(state, state.side)):
        return None
    found = []
    for hex in evaluation.hexes:
        with suppress(Refusal):
            plan = plan_air_strike(state, hex)
            value = expected_loss(state, plan.odds(), plan.victims)
            value = value * evaluation.objective_weight(hex) - _FRIENDLY_FIRE * len(plan.endangered)
            later = state.scenario.weather[state.turn + 1 : ready[plan.flight].last_turn + 1]
            spare = sum(not (weather.night or weather.sandstorm) for weather in later)
            if value >= _GOOD_STRIKE * plan.strength * min(spare / _PATIENCE, 1):
                found.append(Choice(value, AirStrikeOrder(hex)))
    return best(found)


def best_smoke(state: State, evaluation: Evaluation, firer: Piece | None = None) -> Choice | None:
    """Smoke from a unit, or with none from a battery, on the enemy that it pays most to blind."""
    if not can_fire_smoke(state, firer):
        return None
    return best(
        Choice(value, SmokeOrder(hex, firer.id if firer else None))
        for hex, value in _worth_blinding(evaluation).items()
        if is_legal(plan_smoke, state, hex, firer)
    )


@lru_cache(maxsize=2)
def _worth_blinding(evaluation: Evaluation) -> dict[Hex, float]:
    """By hex, the fire that smoke there would spare us, less the fire that it would cost us."""
    state, next_turn = evaluation.state, evaluation.turns_left > 1
    values = dict.fromkeys(evaluation.hexes, -_SMOKE_ROUND * next_turn)
    for hex in state.support.smoke:
        values.pop(hex, None)
    for enemy, _ in evaluation.enemies:
        if enemy.at in values:
            fire = max(_fire_from(evaluation, enemy), default=0)
            values[enemy.at] += fire * (next_turn + (not enemy.spent))
    for friend, _ in evaluation.friends:
        targets = evaluation.targets(friend, 0)
        for hex in dict.fromkeys(target.enemy.at for target in targets):
            if hex in values and evaluation.ground.grid.distance(friend.at, hex) > 1:
                others = [target for target in targets if target.enemy.at != hex]
                lost = evaluation.offence(friend) - evaluation.best_target(others, friend.at)
                values[hex] -= lost * (next_turn + (not friend.spent))
    return {hex: value for hex, value in values.items() if value > 0}


def _fire_from(evaluation: Evaluation, enemy: Piece) -> Iterator[float]:
    """What its fire is worth at each of our units that smoke would hide, as that unit comes on."""
    profile = evaluation.profile(enemy)
    ranges = ranges_from(evaluation.ground, enemy.at, evaluation.sight)
    for friend, other in evaluation.friends:
        by_range, apart = profile[other], ranges[friend.at]
        if not by_range or apart <= 1:
            continue
        if friend.state == "good" and evaluation.situation.mission(friend).kind in _ADVANCING:
            apart = max(apart - friend.type.move // 2, 2)
        if apart < len(by_range):
            yield by_range[apart] * evaluation.load(friend) * evaluation.protection(friend)
