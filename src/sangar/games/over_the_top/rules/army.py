"""Units, weapons and what they cost."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sangar.core import Message, Text
from sangar.games.over_the_top.rules.measuring import Point

USUAL_POINTS = 500
LEADER_POINTS = 10
CREW = 2


class Weapon(NamedTuple):
    id: str
    range: int | None
    hits_on: int
    dice: int
    points: int
    least_range: int = 0
    indirect: bool = False
    """Any friendly figure may see the target for it."""


RIFLE = Weapon("rifle", range=600, hits_on=4, dice=1, points=0)
MACHINE_GUN = Weapon("machine-gun", range=750, hits_on=4, dice=3, points=0)
SNIPER = Weapon("sniper", range=1200, hits_on=3, dice=1, points=10)
ARTILLERY = Weapon("artillery", None, hits_on=5, dice=5, points=20, least_range=300, indirect=True)

TEAM_WEAPONS = {weapon.id: weapon for weapon in (MACHINE_GUN, SNIPER, ARTILLERY)}
WEAPONS = {RIFLE.id: RIFLE} | TEAM_WEAPONS
"""In the order that their dice are rolled."""


class UnitType(NamedTuple):
    id: str
    size: int
    most_teams: int
    may_have_leader: bool
    points: int
    veteran: bool = False


UNIT_TYPES = {
    kind.id: kind
    for kind in (
        UnitType("infantry", size=10, most_teams=1, may_have_leader=True, points=60),
        UnitType("support", size=6, most_teams=3, may_have_leader=False, points=100),
        UnitType("light", size=6, most_teams=0, may_have_leader=True, points=30),
        UnitType("veterans", size=10, most_teams=2, may_have_leader=True, points=100, veteran=True),
    )
}


@dataclass(frozen=True, slots=True)
class Purchase:
    """A unit as it stands on an army list."""

    type: UnitType
    leader: bool = False
    teams: tuple[Weapon, ...] = ()
    name: Text | None = None

    @property
    def points(self) -> int:
        extras = sum(weapon.points for weapon in self.teams) + LEADER_POINTS * self.leader
        return self.type.points + extras

    def faults(self) -> list[Message]:
        kind, faults = self.type, []
        if self.leader and not kind.may_have_leader:
            faults.append(Message("ott.army.no-leader", {"type": kind.id}, "army"))
        if len(self.teams) > kind.most_teams:
            params = {"type": kind.id, "most": kind.most_teams, "found": len(self.teams)}
            code = "ott.army.too-many-teams" if kind.most_teams else "ott.army.no-teams"
            faults.append(Message(code, params, "army"))
        return faults

    def teams_left(self, strength: int) -> tuple[Weapon, ...]:
        """The teams that a unit of this strength still has. Crews fall last, the last first."""
        return self.teams[: max(strength - self.leader, 0) // CREW]


def cost(army: Iterable[Purchase]) -> int:
    return sum(purchase.points for purchase in army)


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

    @property
    def strength(self) -> int:
        return self.bought.type.size if self.waiting else len(self.figures) or self.unseen

    @property
    def leader(self) -> bool:
        return self.bought.leader and self.strength > 0

    @property
    def teams(self) -> tuple[Weapon, ...]:
        return self.bought.teams_left(self.strength)

    def crews(self) -> list[tuple[Weapon, range]]:
        """Each team's weapon, and the numbers of the figures that serve it."""
        first = int(self.leader)
        return [
            (weapon, range(first + CREW * n, first + CREW * (n + 1)))
            for n, weapon in enumerate(self.teams)
        ]

    def at(self, figures: Iterable[Point]) -> "Unit":
        return Unit(self.id, self.side, self.bought, tuple(figures), False, self.broken)
