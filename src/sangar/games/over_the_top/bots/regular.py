"""The second opponent. It wins the firefight first, and takes the objectives in good time."""

from collections.abc import Callable
from functools import cached_property

from sangar.games.over_the_top.bots.charges import best_charge
from sangar.games.over_the_top.bots.fire import Fire, best_fire
from sangar.games.over_the_top.bots.manoeuvres import Manoeuvres
from sangar.games.over_the_top.bots.might import clash, might_of, volley_worth
from sangar.games.over_the_top.bots.missions import Mission, missions
from sangar.games.over_the_top.bots.outlook import Outlook
from sangar.games.over_the_top.bots.script import Script
from sangar.games.over_the_top.bots.weights import BOLD
from sangar.games.over_the_top.bots.worth import points_under, turns_left
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.cover import hits_lost, unit_cover
from sangar.games.over_the_top.rules.measuring import gap, moved, scaled, vector
from sangar.games.over_the_top.rules.movement import MOVE, Move
from sangar.games.over_the_top.rules.shooting import Volley

_AN_OBJECTIVE_POINT = 12
"""In the last turn. Earlier, there is time to win it back."""
_DRIVEN_OUT = 0.3
"""For each hit of cover that the enemy has to leave."""


class Regular(Script):
    hasty = True
    """Whether to take the first way into cover that will do."""

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.state, BOLD)

    @cached_property
    def missions(self) -> Callable[[Unit], Mission]:
        return missions(self.state)

    def manoeuvres(self, unit: Unit) -> Manoeuvres:
        return Manoeuvres(self.outlook, unit, self.missions(unit), hasty=self.hasty)

    def move(self, unit: Unit) -> Move | None:
        return self.manoeuvres(unit).best()

    def fire(self, unit: Unit) -> Fire | None:
        return best_fire(self.state, unit, self.volley_worth)

    def charge(self) -> Charge | None:
        return best_charge(self.state, self.charge_worth)

    def volley_worth(self, volley: Volley) -> float:
        target = volley.target
        might = might_of(self.state, target)
        worth = volley_worth(volley.pool, volley.hits_lost, might)
        return worth and worth * (1 + self._at_stake(target) / (might.losses[-1] + 2))

    def charge_worth(self, charge: Charge) -> float:
        """The melee itself, and where each result would leave the two units."""
        state, charger, defender = self.state, charge.melee.charger, charge.melee.defender
        cover = hits_lost(unit_cover(state.scenario.terrain, defender.figures, charger.figures))
        dealt, taken, wins, loses = clash(
            might_of(state, charger), might_of(state, defender), cover
        )
        manoeuvres = self.manoeuvres(charger)

        def standing(far: float) -> float:
            by = scaled(vector(charge.start, charge.aim), far)
            return manoeuvres.worth(tuple(moved(figure, by) for figure in charger.figures))

        contact = gap(charge.start, charge.aim)
        place = wins * max(standing(contact), standing(contact + 45)) + loses * standing(
            contact - MOVE
        )
        place += (1 - wins - loses) * standing(contact - 50) - standing(0)
        return dealt - taken + place + wins * (self._at_stake(defender) + _DRIVEN_OUT * cover)

    def _at_stake(self, enemy: Unit) -> float:
        """What it is worth to have it off the objectives."""
        return _AN_OBJECTIVE_POINT * points_under(self.state, enemy) / turns_left(self.state) ** 2
