"""The combat charts, terrain costs and modifiers that a scenario plays with."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from sangar.core import Modifier
from sangar.games.afrika_korps.rules.pieces import Mobility

POINT = 6
"""Movement is counted in sixths of a point."""
RESULTS = ("-", "M", "M1", "M2", "X", "2X", "3X")
_WAYS = {1: dict.fromkeys(range(1, 7), 1), 2: {n: 6 - abs(n - 7) for n in range(2, 13)}}
_AT_MOST = tuple(
    Fraction(sum(ways for n, ways in _WAYS[2].items() if n <= most), 36) for most in range(13)
)


def at_most(total: int) -> Fraction:
    """The chance that two dice show `total` or less."""
    return _AT_MOST[min(max(total, 0), 12)]


@dataclass(frozen=True)
class Chart:
    dice: int
    columns: tuple[int, ...]
    """The strength that each column needs, rising."""
    rows: Mapping[int, tuple[str, ...]]
    """The results, by roll."""

    def column(self, strength: int, shift: int = 0) -> int:
        """The heading of the column to roll on."""
        reached = max(bisect_right(self.columns, strength) - 1, 0)
        return self.columns[min(max(reached + shift, 0), len(self.columns) - 1)]

    def result(self, column: int, roll: int) -> str:
        return self.rows[roll][self.columns.index(column)]

    @cached_property
    def odds(self) -> Mapping[int, Mapping[str, Fraction]]:
        """By column, the chance of each result that it holds."""
        return {column: self._odds(column) for column in self.columns}

    def _odds(self, column: int) -> dict[str, Fraction]:
        ways = dict.fromkeys(RESULTS, 0)
        for roll, count in _WAYS[self.dice].items():
            ways[self.result(column, roll)] += count
        return {result: Fraction(count, 6**self.dice) for result, count in ways.items() if count}


class Charts(NamedTuple):
    direct_fire: Chart
    bombardment: Chart
    assault: Chart
    costs: Mapping[str, Mapping[Mobility, int]]
    """By terrain, in sixths of a point."""
    values: Mapping[str, int]
    """Every modifier, shift and threshold, by name."""

    def modifiers(self, kind: str, reasons: Mapping[str, object]) -> tuple[Modifier, ...]:
        """The modifiers to one kind of roll whose reasons hold."""
        return tuple(
            Modifier(f"ak.modifier.{reason}", amount)
            for reason, holds in reasons.items()
            if holds and (amount := self.values[f"{kind}-{reason}"])
        )
