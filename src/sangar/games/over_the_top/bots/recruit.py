"""The first opponent. It plays for the win, but one unit at a time and without looking ahead."""

from collections.abc import Callable
from functools import cached_property

from sangar.games.over_the_top.bots.charges import best_charge, charge_worth
from sangar.games.over_the_top.bots.fire import Fire, best_fire
from sangar.games.over_the_top.bots.missions import Mission, missions
from sangar.games.over_the_top.bots.movement import best_move
from sangar.games.over_the_top.bots.script import Script
from sangar.games.over_the_top.bots.worth import expected_loss
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.movement import Move


class Recruit(Script):
    @cached_property
    def _missions(self) -> Callable[[Unit], Mission]:
        return missions(self.state)

    def move(self, unit: Unit) -> Move | None:
        return best_move(self.state, unit, self._missions(unit))

    def fire(self, unit: Unit) -> Fire | None:
        state = self.state
        return best_fire(state, unit, lambda shot: expected_loss(state, shot.target, shot.odds()))

    def charge(self) -> Charge | None:
        return best_charge(self.state, lambda charge: charge_worth(self.state, charge))
