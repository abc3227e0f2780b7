"""The position, and the checks that every order shares."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Refusal
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.scenario import Edge, Scenario

Phase: TypeAlias = Literal[
    "edge", "deployment", "initiative", "movement", "shooting", "combat", "over"
]


class Fired(NamedTuple):
    """A volley fired in this phase, and the numbers of the figures that took part."""

    unit: str
    target: str
    figures: tuple[int, ...]


@dataclass(slots=True)
class State:
    """Only `units` is ever changed in place, so a draft shares everything else."""

    scenario: Scenario
    units: dict[str, Unit]
    edges: Mapping[str, Edge]
    phase: Phase
    side: str
    """The side that decides, while the game goes on."""
    turn: int = 1
    second_sequence: bool = False
    acted: tuple[str, ...] = ()
    """Units that have moved or charged in this phase."""
    fired: tuple[Fired, ...] = ()
    bloodied: tuple[str, ...] = ()
    """Units that have lost a figure in this sequence."""
    may_take_ground: str | None = None
    result: str | None = None

    def draft(self) -> "State":
        return State(
            self.scenario,
            dict(self.units),
            self.edges,
            self.phase,
            self.side,
            self.turn,
            self.second_sequence,
            self.acted,
            self.fired,
            self.bloodied,
            self.may_take_ground,
            self.result,
        )

    def put(self, unit: Unit) -> None:
        self.units[unit.id] = unit

    def army(self, side: str) -> list[Unit]:
        """The side's units that are on the table."""
        return [unit for unit in self.units.values() if unit.side == side and unit.figures]

    def enemies(self, side: str) -> list[Unit]:
        return self.army(self.scenario.enemy_of(side))

    def waiting(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.waiting]

    def figures_besides(self, unit: Unit) -> Iterator[Point]:
        others = [other.figures for other in self.units.values() if other.id != unit.id]
        return chain.from_iterable(others)


def require_phase(state: State, *phases: Phase) -> None:
    if state.phase not in phases:
        raise Refusal("turn", "ott.refusal.wrong-phase", phase=state.phase)


def require_own(state: State, unit: Unit) -> None:
    if unit.side != state.side:
        raise Refusal("turn", "ott.refusal.not-yours", unit=unit.id, side=state.side)


def require_fit(state: State, unit: Unit) -> None:
    """Refuse a unit that can neither move, shoot nor charge."""
    require_own(state, unit)
    _require_alive(unit)
    if unit.broken:
        raise Refusal("morale", "ott.refusal.broken", unit=unit.id)


def require_enemy(unit: Unit, target: Unit, rule: str) -> None:
    if target.side == unit.side:
        raise Refusal(rule, "ott.refusal.friend", target=target.id)
    _require_alive(target)


def _require_alive(unit: Unit) -> None:
    if not unit.figures:
        raise Refusal("casualties", "ott.refusal.destroyed", unit=unit.id)
