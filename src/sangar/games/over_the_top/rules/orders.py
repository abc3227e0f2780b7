"""Every kind of order as a value, and the chapter that plans it. Units are named by their ids."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sangar.core import Order, Plan
from sangar.games.over_the_top.rules.bombardment import plan_call
from sangar.games.over_the_top.rules.charge import plan_charge
from sangar.games.over_the_top.rules.deployment import plan_deploy, plan_edge
from sangar.games.over_the_top.rules.markers import Bombardment
from sangar.games.over_the_top.rules.measuring import Point, Vector, moved
from sangar.games.over_the_top.rules.movement import plan_exit, plan_move
from sangar.games.over_the_top.rules.shooting import plan_volley
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.turn import plan_next, plan_order_of_play
from sangar.games.over_the_top.rules.type_list import Weapon
from sangar.games.over_the_top.rules.victory import Concede

BARE: Mapping[str, Callable[[State], Plan[State]]] = {
    "north": lambda state: plan_edge(state, "north"),
    "south": lambda state: plan_edge(state, "south"),
    "west": lambda state: plan_edge(state, "west"),
    "east": lambda state: plan_edge(state, "east"),
    "first": lambda state: plan_order_of_play(state, goes_first=True),
    "second": lambda state: plan_order_of_play(state, goes_first=False),
    "next": plan_next,
    "concede": lambda state: Concede(state.side),
}
"""The orders that name nothing, by verb."""


@dataclass(frozen=True, slots=True)
class BareOrder(Order[State]):
    verb: str

    def plan(self, state: State) -> Plan[State]:
        return BARE[self.verb](state)


@dataclass(frozen=True, slots=True)
class DeployOrder(Order[State]):
    unit: str
    points: tuple[Point, ...]
    """One to form up around, or one for each figure."""
    verb = "deploy"

    def named(self) -> tuple[str, ...]:
        return (self.unit,)

    def plan(self, state: State) -> Plan[State]:
        return plan_deploy(state, state.units[self.unit], self.points)


@dataclass(frozen=True, slots=True)
class MoveByOrder(Order[State]):
    """Moves a unit as it stands."""

    unit: str
    by: Vector
    verb = "move"

    def named(self) -> tuple[str, ...]:
        return (self.unit,)

    def plan(self, state: State) -> Plan[State]:
        unit = state.units[self.unit]
        return plan_move(state, unit, [moved(figure, self.by) for figure in unit.figures])


@dataclass(frozen=True, slots=True)
class MoveToOrder(Order[State]):
    """Moves each figure to its own point."""

    unit: str
    points: tuple[Point, ...]
    verb = "move"

    def named(self) -> tuple[str, ...]:
        return (self.unit,)

    def plan(self, state: State) -> Plan[State]:
        return plan_move(state, state.units[self.unit], self.points)


@dataclass(frozen=True, slots=True)
class ExitOrder(Order[State]):
    unit: str
    verb = "exit"

    def named(self) -> tuple[str, ...]:
        return (self.unit,)

    def plan(self, state: State) -> Plan[State]:
        return plan_exit(state, state.units[self.unit])


@dataclass(frozen=True, slots=True)
class ShootOrder(Order[State]):
    unit: str
    target: str
    weapons: tuple[Weapon, ...] = ()
    """With none named, everything that can fire does."""
    verb = "shoot"

    def named(self) -> tuple[str, ...]:
        return (self.unit, self.target)

    def plan(self, state: State) -> Plan[State]:
        return plan_volley(state, state.units[self.unit], state.units[self.target], self.weapons)


@dataclass(frozen=True, slots=True)
class ChargeOrder(Order[State]):
    unit: str
    target: str
    verb = "charge"

    def named(self) -> tuple[str, ...]:
        return (self.unit, self.target)

    def plan(self, state: State) -> Plan[State]:
        return plan_charge(state, state.units[self.unit], state.units[self.target])


@dataclass(frozen=True, slots=True)
class CallOrder(Order[State]):
    kind: Bombardment
    at: Point
    verb = "call"

    def plan(self, state: State) -> Plan[State]:
        return plan_call(state, self.kind, self.at)


FIRST, SECOND, NEXT = map(BareOrder, ("first", "second", "next"))
