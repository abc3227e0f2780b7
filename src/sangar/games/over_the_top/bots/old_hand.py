"""The script beneath `veteran`. It fights from cover, and lets the enemy cross the open."""

import math
from functools import cached_property
from statistics import median

from sangar.games.over_the_top.bots.might import mean_kills
from sangar.games.over_the_top.bots.missions import lead
from sangar.games.over_the_top.bots.outlook import Outlook
from sangar.games.over_the_top.bots.regular import Regular
from sangar.games.over_the_top.bots.survey import Survey
from sangar.games.over_the_top.bots.weights import BOLD, WARY
from sangar.games.over_the_top.bots.worth import turns_left
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import State

_LAST_TURNS = 3
_TIME_TO_SPARE = 3.5
"""Turns. A march under fire takes longer than the missions reckon."""
_DECISIVE = 0.75
"""The share of the men that must fall for fire alone to end the battle."""
_A_KILL = 0.3
"""On top of what the man was worth to his unit: armies are beaten by the count of their dead."""
_BIG_TARGETS = 0.3
"""Cover takes hits off a volley, so only a large unit can hurt men in cover."""
_WORTH_A_CHARGE = 0.3


class OldHand(Regular):
    hasty = False

    @cached_property
    def outlook(self) -> Outlook:
        last_chance = turns_left(self.state) <= _LAST_TURNS and lead(self.state) <= 0
        return Survey(self.state, BOLD if last_chance or self.must_set_out else WARY)

    @cached_property
    def must_set_out(self) -> bool:
        """The firefight is too slow to win the battle, and there is little time to spare."""
        state = self.state
        if lead(state) > 0 or _losses_by_the_end(state) >= _DECISIVE:
            return False
        in_hand = [
            self.missions(unit).in_hand for unit in state.army(state.side) if not unit.broken
        ]
        return bool(in_hand) and median(in_hand) < _TIME_TO_SPARE

    def volley_worth(self, volley: Volley) -> float:
        worth = super().volley_worth(volley)
        if not worth or turns_left(self.state) == 1:  # no later turn will repay wearing them down
            return worth
        worth += _A_KILL * mean_kills(volley.pool, volley.hits_lost)
        return worth * math.pow(volley.target.strength, _BIG_TARGETS)

    def charge_worth(self, charge: Charge) -> float:
        return super().charge_worth(charge) - _WORTH_A_CHARGE

    def still_to_act(self, done: tuple[str, ...]) -> list[Unit]:
        """Those passed over come last. A player who asks for a hint keeps to no order."""
        later = super().still_to_act(done)
        waiting = [u for u in super().still_to_act(()) if u.id not in done and u not in later]
        return later + waiting


def _losses_by_the_end(state: State) -> float:
    """The share of all the men that will have fallen, at the rate so far."""
    left = sum(unit.strength for unit in state.units.values())
    full = sum(unit.strength for unit in state.scenario.units)
    return (1 - left / full) * state.scenario.turns / max(state.turn - 1, 1)
