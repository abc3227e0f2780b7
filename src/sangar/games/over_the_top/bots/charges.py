"""Whether to charge, by the exact odds."""

from collections.abc import Callable

from sangar.games.over_the_top.bots.missions import lead
from sangar.games.over_the_top.bots.worth import expected_loss, men_in, points_under, turns_left
from sangar.games.over_the_top.legal_orders import charges
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.cover import hits_lost, unit_cover
from sangar.games.over_the_top.rules.state import State

_GROUND = 60
"""An objective point in the last turn. Earlier, there is time to win it back."""
_A_HIT_OF_COVER = 2
_DESPERATE = 0.5
"""How much its own losses count with a side that has little time left to win."""


def best_charge(state: State, worth_of: Callable[[Charge], float]) -> Charge | None:
    """The side's best charge, if any is worth making."""
    possible = [charge for unit in state.army(state.side) for charge in charges(state, unit)]
    worth = [*map(worth_of, possible)]
    return possible[worth.index(max(worth))] if possible and max(worth) > 0 else None


def charge_worth(state: State, charge: Charge) -> float:
    melee = charge.melee
    charger, defender = melee.charger, melee.defender
    care = _DESPERATE if lead(state) <= 0 and turns_left(state) <= 3 else 1
    dealt = expected_loss(state, defender, melee.defender_losses())
    taken = expected_loss(state, charger, melee.charger_losses())
    cover = hits_lost(unit_cover(state.scenario.terrain, charger.figures, defender.figures))
    wins = float(sum(p for (lost, killed), p in charge.odds().items() if killed > lost))
    ground = wins * points_under(state, defender) - _given_up(state, charger, defender, wins)
    return dealt - care * (taken + _A_HIT_OF_COVER * cover) + ground * _GROUND / turns_left(state)


def _given_up(state: State, charger: Unit, defender: Unit, wins: float) -> float:
    """The objective points that the charger alone stands on, by the chance that it leaves them."""
    friends = [f for f in state.army(charger.side) if f.id != charger.id and not f.broken]
    return sum(
        objective.points * (1 - wins if men_in(objective, defender.figures) else 1)
        for objective in state.scenario.objectives
        if men_in(objective, charger.figures)
        and not any(men_in(objective, friend.figures) for friend in friends)
    )
