"""What a side may buy: its points, and the limits on each type of unit and weapon."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sangar.core import Message
from sangar.games.over_the_top.rules.army import Purchase, cost
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon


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
        faults = []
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
