"""Turning a level's judgement into orders, phase by phase."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random

from sangar.core import Match, Order
from sangar.games.over_the_top.bots.deployment import best_deployment, best_edge
from sangar.games.over_the_top.bots.fire import Fire
from sangar.games.over_the_top.rules.army import RIFLE, Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.measuring import moved, vector, within
from sangar.games.over_the_top.rules.movement import MOVE, Move
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    SECOND,
    BareOrder,
    ChargeOrder,
    DeployOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.state import State


class Script(ABC):
    """One decision. Nothing is kept from one order to the next."""

    def __init__(self, match: Match[State], random: Random) -> None:
        self.match = match
        self.state = match.state
        self.random = random

    @classmethod
    def tactic(cls, match: Match[State], random: Random) -> Order[State]:
        return cls(match, random).order()

    @abstractmethod
    def move(self, unit: Unit) -> Move | None: ...

    @abstractmethod
    def fire(self, unit: Unit) -> Fire | None: ...

    @abstractmethod
    def charge(self) -> Charge | None: ...

    def order(self) -> Order[State]:
        state = self.state
        match state.phase:
            case "edge":
                return BareOrder(best_edge(state, self.random))
            case "deployment":
                deploy = best_deployment(state, self.random)
                return DeployOrder(deploy.unit.id, deploy.figures)
            case "initiative":
                return FIRST if self.goes_first() else SECOND
            case "movement":
                return next(self._moves(self.still_to_act(state.acted)), NEXT)
            case "shooting":
                return next(self._volleys(), NEXT)
            case _:
                return next(self._combat(), NEXT)

    def goes_first(self) -> bool:
        """Shoot first if there is anything to shoot at, but have the last word on objectives."""
        state = self.state
        if state.scenario.objectives and state.turn == state.scenario.turns:
            return False
        return bool(state.scenario.objectives) or any(
            within(unit.figures[0], enemy.figures[0], (RIFLE.range or 0) + MOVE)
            for unit in state.army(state.side)
            for enemy in state.enemies(state.side)
        )

    def still_to_act(self, done: tuple[str, ...]) -> list[Unit]:
        """Units go in the order listed, so any before the last that acted chose to do nothing."""
        ids = list(self.state.units)
        later = set(ids[max((ids.index(unit) + 1 for unit in done), default=0) :])
        return [u for u in self.state.army(self.state.side) if not u.broken and u.id in later]

    def _moves(self, units: list[Unit]) -> Iterator[Order[State]]:
        return map(move_order, filter(None, map(self.move, units)))

    def _volleys(self) -> Iterator[Order[State]]:
        # The unit that fired last may have kept some weapons for a second target.
        last = tuple(fired.unit for fired in self.state.fired[-1:])
        for unit in [*map(self.state.units.__getitem__, last), *self.still_to_act(last)]:
            if fire := self.fire(unit):
                yield ShootOrder(unit.id, fire.target.id, tuple(fire.weapons))

    def _combat(self) -> Iterator[Order[State]]:
        if self.state.may_take_ground:
            yield from self._moves([self.state.units[self.state.may_take_ground]])
        if charge := self.charge():
            yield ChargeOrder(charge.melee.charger.id, charge.melee.defender.id)


def move_order(move: Move) -> Order[State]:
    unit, by = move.unit, vector(move.unit.figures[0], move.figures[0])
    if move.figures == tuple(moved(figure, by) for figure in unit.figures):
        return MoveByOrder(unit.id, by)
    return MoveToOrder(unit.id, move.figures)
