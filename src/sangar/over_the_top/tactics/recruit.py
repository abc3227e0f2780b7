"""The first opponent. It plays for the win, but one unit at a time and without looking ahead."""

from collections.abc import Callable
from functools import cached_property

from sangar.over_the_top.rules.army import Unit
from sangar.over_the_top.rules.charge import Charge
from sangar.over_the_top.rules.movement import Move
from sangar.over_the_top.tactics.charges import best_charge, charge_worth
from sangar.over_the_top.tactics.fire import Fire, best_fire
from sangar.over_the_top.tactics.missions import Mission, missions
from sangar.over_the_top.tactics.movement import best_move
from sangar.over_the_top.tactics.script import Script
from sangar.over_the_top.tactics.worth import expected_loss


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
