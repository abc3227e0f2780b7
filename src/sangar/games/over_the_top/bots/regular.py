"""The `regular` level: it weighs fire against danger, and goes for objectives as time runs out."""

from functools import cached_property

from sangar.games.over_the_top.bots.evaluation import AGGRESSIVE, Evaluation
from sangar.games.over_the_top.bots.fire import Fire, best_charge, best_fire
from sangar.games.over_the_top.bots.movement import MoveSearch
from sangar.games.over_the_top.bots.recruit import Recruit
from sangar.games.over_the_top.bots.values import (
    melee_estimate,
    points_under,
    profile_of,
    turns_left,
    volley_value,
)
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.cover import cover_for, hits_lost
from sangar.games.over_the_top.rules.fall_back import FALL_BACK
from sangar.games.over_the_top.rules.measuring import gap, moved, scaled, vector
from sangar.games.over_the_top.rules.movement import Move
from sangar.games.over_the_top.rules.shooting import Volley

_PER_OBJECTIVE_POINT = 12
"""The value in the last turn. It is less earlier, when the objective could be retaken."""
_DRIVEN_OUT = 0.3
"""The value of each hit of cover that a beaten defender has to leave."""


class Regular(Recruit):
    hasty = True
    """Whether to take the first way into cover that will do."""

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.believed, AGGRESSIVE)

    def move_search(self, unit: Unit) -> MoveSearch:
        return MoveSearch(self.state, self.evaluation, unit, self.missions(unit), hasty=self.hasty)

    def move(self, unit: Unit) -> Move | None:
        return self.move_search(unit).best()

    def fire(self, unit: Unit) -> Fire | None:
        return best_fire(self.state, unit, self.volley_value)

    def charge(self) -> Charge | None:
        return best_charge(self.state, self.charge_value)

    def volley_value(self, volley: Volley) -> float:
        target = volley.target
        profile = profile_of(self.state, target)
        value = volley_value(volley.pool, volley.hits_lost, profile)
        return value and value * (1 + self._at_stake(target) / (profile.losses[-1] + 2))

    def charge_value(self, charge: Charge) -> float:
        """The value of the melee, and of the positions in which each result leaves the units."""
        state, charger, defender = self.state, charge.melee.charger, charge.melee.defender
        cover = hits_lost(cover_for(state.scenario.terrain, defender, charger.figures))
        dealt, taken, wins, loses = melee_estimate(
            profile_of(state, charger), profile_of(state, defender), cover
        )
        move_search = self.move_search(charger)

        def standing(far: float) -> float:
            by = scaled(vector(charge.start, charge.aim), far)
            return move_search.value(tuple(moved(figure, by) for figure in charger.figures))

        contact = gap(charge.start, charge.aim)
        place = wins * max(standing(contact), standing(contact + 45)) + loses * standing(
            contact - FALL_BACK
        )
        place += (1 - wins - loses) * standing(contact - 50) - standing(0)
        return dealt - taken + place + wins * (self._at_stake(defender) + _DRIVEN_OUT * cover)

    def _at_stake(self, enemy: Unit) -> float:
        """The value of removing an enemy unit from the objectives."""
        return _PER_OBJECTIVE_POINT * points_under(self.state, enemy) / turns_left(self.state) ** 2
