"""Everything about a battle that is settled before it starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from sangar.core import Text
from sangar.core.scenario_events import ScenarioEvent, timetable
from sangar.core.victory import UNGRADED, Condition, Grading
from sangar.games.over_the_top.rules.army import Budget, Limit, Unit
from sangar.games.over_the_top.rules.edges import AXES, OPPOSITE, Axis, Edge
from sangar.games.over_the_top.rules.measuring import Table
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.rules.type_list import TypeList


class HouseRules(NamedTuple):
    cover_removes: Literal["hits", "shots"] = "hits"
    melee_hits_kill: bool = False
    army_breaks: bool = False
    visibility: int | None = None
    fog_of_war: bool = False


class Objective(NamedTuple):
    outline: Outline
    points: int
    name: Text | None = None


class Entry(NamedTuple):
    """Where a wave comes on: in its zone, or else in a strip along its edge."""

    edge: Edge | None
    """None for its side's own."""
    depth: int
    zone: Outline | None = None


class Formation(NamedTuple):
    id: str
    side: str
    name: Text
    units: tuple[str, ...]
    zone: Outline | None = None
    """Where it deploys before the battle, in place of its side's zone."""
    entry: Entry | None = None
    """A formation that has one is a wave, and starts in reserve."""
    arrives: int | None = None
    roll: int | None = None
    frozen: bool = False
    released: int | None = None
    withdraws: int | None = None
    share: int | None = None


class Side(NamedTuple):
    id: str
    edge: Edge | None = None
    zone: Outline | None = None
    score: int = 0
    name: Text | None = None
    unseen: bool = False
    """This scenario is another viewer's, and lists only the side's units that have been seen."""
    points: int | None = None
    """In place of the scenario's."""
    limits: tuple[Limit, ...] = ()
    bombardments: tuple[tuple[str, int], ...] = ()
    """How many it may call of each kind."""


@dataclass(frozen=True, eq=False)
class Scenario:
    points: int
    turns: int
    table: Table
    terrain: tuple[Piece, ...]
    objectives: tuple[Objective, ...]
    rules: HouseRules
    sides: Mapping[str, Side]
    units: tuple[Unit, ...]
    types: TypeList
    axis: Axis = "north-south"
    conditions: tuple[Condition, ...] = ()
    grading: Grading = UNGRADED
    screens: tuple[Piece, ...] = ()
    """Smoke and the like, which block sight. Only a `State.ground` has any."""
    formations: Mapping[str, Formation] = field(default_factory=dict)
    events: tuple[ScenarioEvent, ...] = ()

    @cached_property
    def all_events(self) -> tuple[ScenarioEvent, ...]:
        """Those of the file, and then those of the formations' timetables."""
        return (*self.events, *(e for each in self.formations.values() for e in timetable(each)))

    @cached_property
    def formation_of(self) -> Mapping[str, Formation]:
        """By the id of each unit that has one."""
        return {id: each for each in self.formations.values() for id in each.units}

    @cached_property
    def exit_edges(self) -> Mapping[str, tuple[Edge, ...]]:
        """By side: those that its conditions let it leave by."""
        named = {(condition.side, condition.edge) for condition in self.conditions}
        return {side: tuple(e for e in OPPOSITE if (side, e) in named) for side in self.sides}

    @cached_property
    def keeps_secrets(self) -> bool:
        """Whether it has fog of war and is the true scenario, not a viewer's redacted one."""
        return self.rules.fog_of_war and not any(side.unseen for side in self.sides.values())

    @cached_property
    def blockers(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.blocks_sight) + self.screens

    @cached_property
    def hills(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.high)

    @cached_property
    def high_blockers(self) -> tuple[Piece, ...]:
        """Those that block sight even to or from a hill."""
        return self.hills + self.screens

    @cached_property
    def roads(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.quickens)

    @cached_property
    def bridges(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.spans_water)

    @cached_property
    def rivers(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.water)

    @cached_property
    def unit_ids(self) -> Mapping[str, str]:
        """Ids by their spelling in an order, where letter case does not count."""
        return {unit.id.casefold(): unit.id for unit in self.units}

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The two that the sides have, or roll for."""
        return AXES[self.axis]

    def budget(self, side: str) -> Budget:
        terms = self.sides[side]
        return Budget(terms.points or self.points, terms.limits)

    def enemy_of(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first


def printed_turns(points: int) -> int:
    return 15 if points >= 1000 else 10
