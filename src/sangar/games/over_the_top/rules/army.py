"""Units as they are bought, within a side's points and limits, and as they stand in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sangar.core import Message, Text
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon

USUAL_POINTS = 500


@dataclass(frozen=True, slots=True)
class Purchase:
    """A unit as it stands on an army list."""

    type: UnitType
    leader: bool = False
    teams: tuple[Weapon, ...] = ()
    name: Text | None = field(default=None, hash=False)
    missing: int = 0
    """The figures by which it is under strength."""
    free: bool = False
    """An umpire added it, so it counts against no budget."""

    @property
    def size(self) -> int:
        return self.type.size - self.missing

    @property
    def points(self) -> int:
        extras = sum(weapon.points for weapon in self.teams) + self.type.leader_points * self.leader
        return self.type.points - self.type.points * self.missing // self.type.size + extras

    def faults(self) -> list[Message]:
        kind, faults = self.type, []
        if self.leader and not kind.may_have_leader:
            faults.append(Message("ott.army.no-leader", {"type": kind.name}, "army"))
        if len(self.teams) > kind.most_teams:
            params = {"type": kind.name, "most": kind.most_teams, "found": len(self.teams)}
            code = "ott.army.too-many-teams" if kind.most_teams else "ott.army.no-teams"
            faults.append(Message(code, params, "army"))
        if not (least := least_strength(kind)) <= self.size <= kind.size:
            params = {"type": kind.name, "least": least, "size": kind.size, "found": self.size}
            faults.append(Message("ott.budget.strength", params, "army"))
        if faults:
            return faults
        for weapon in dict.fromkeys(self.teams):
            if not kind.may_take(weapon):
                params = {"type": kind.name, "weapon": weapon.name}
                faults.append(Message("ott.types.not-its-weapon", params, "army"))
        if (needed := self.leader + crewmen(self.teams)) > self.size:
            params = {"type": kind.name, "size": self.size, "needed": needed}
            faults.append(Message("ott.types.too-few-figures", params, "army"))
        return faults

    def teams_left(self, strength: int) -> tuple[Weapon, ...]:
        """The teams that a unit of this strength still has. Crews fall last, the last first."""
        free = strength - self.leader
        for n, weapon in enumerate(self.teams):
            if (free := free - weapon.crew) < 0:
                return self.teams[:n]
        return self.teams


def least_strength(kind: UnitType) -> int:
    return (kind.size + 1) // 2


def crewmen(teams: Iterable[Weapon]) -> int:
    return sum(weapon.crew for weapon in teams)


def cost(army: Iterable[Purchase]) -> int:
    return sum(purchase.points for purchase in army)


class Limit(NamedTuple):
    of: UnitType | Weapon
    least: int = 0
    most: int | None = None

    def count(self, army: Iterable[Purchase]) -> int:
        """The army's units of the type, or its teams with the weapon."""
        return sum((unit.type == self.of) + unit.teams.count(self.of) for unit in army)

    def shortfall(self, army: Iterable[Purchase]) -> int:
        return max(self.least - self.count(army), 0)

    def is_exceeded(self, army: Iterable[Purchase]) -> bool:
        return self.most is not None and self.count(army) > self.most


class Budget(NamedTuple):
    points: int
    limits: tuple[Limit, ...] = ()

    def allows(self, army: Sequence[Purchase]) -> bool:
        """Whether the army has too much of nothing. It may still have too little."""
        return cost(army) <= self.points and not any(
            limit.is_exceeded(army) for limit in self.limits
        )

    def faults(self, army: Sequence[Purchase]) -> list[Message]:
        faults, army = [], [unit for unit in army if not unit.free]
        if (spent := cost(army)) > self.points:
            over = {"spent": spent, "limit": self.points}
            faults.append(Message("ott.file.over-limit", over, "army"))
        for limit in self.limits:
            params = {"type": limit.of.name, "found": limit.count(army)}
            if limit.is_exceeded(army):
                faults.append(Message("ott.budget.too-many", params | {"most": limit.most}, "army"))
            elif limit.shortfall(army):
                faults.append(
                    Message("ott.budget.too-few", params | {"least": limit.least}, "army")
                )
        return faults


class Unit(NamedTuple):
    """A unit in play. Its figures are listed leader first, then the crews, then the riflemen."""

    id: str
    side: str
    bought: Purchase
    figures: tuple[Point, ...]
    waiting: bool = False
    """Still to be deployed."""
    broken: bool = False
    unseen: int = 0
    """For an enemy lost from sight, which has no `figures`: how many it had then."""
    used: tuple[str, ...] = ()
    """The ids of its one-use weapons that it has fired."""
    reserve: bool = False
    """It is `waiting` for its wave to come on."""
    withdrawn: int = 0
    """For a unit that has withdrawn or exited, which has no `figures`: how many it had then."""
    exited: Edge | None = None
    """The edge that it left by."""

    @property
    def strength(self) -> int:
        return (
            self.bought.size if self.waiting else len(self.figures) or self.unseen or self.withdrawn
        )

    @property
    def leader(self) -> bool:
        return self.bought.leader and self.strength > 0

    @property
    def teams(self) -> tuple[Weapon, ...]:
        return self.bought.teams_left(self.strength)

    @property
    def weapon(self) -> Weapon:
        """What each figure fires when it serves no team's weapon."""
        return self.bought.type.weapon

    def crews(self) -> list[tuple[Weapon, range]]:
        """Each team's weapon, and the numbers of the figures that serve it."""
        crews, first = [], int(self.leader)
        for weapon in self.teams:
            crews.append((weapon, range(first, first := first + weapon.crew)))
        return crews

    def at(self, figures: Iterable[Point]) -> "Unit":
        return Unit(
            self.id, self.side, self.bought, tuple(figures), False, self.broken, 0, self.used
        )
