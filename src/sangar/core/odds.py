"""Exact chances of counting successes."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import comb
from typing import TypeAlias

Counts: TypeAlias = Mapping[int, Fraction]
"""The chance of each count. Counts that cannot happen are left out."""

NONE: Counts = {0: Fraction(1)}


def chance_of(need: int) -> Fraction:
    """The chance that one die shows `need` or more."""
    return Fraction(7 - need, 6)


def successes(dice: int, chance: Fraction) -> Counts:
    return _tally(
        (count, comb(dice, count) * chance**count * (1 - chance) ** (dice - count))
        for count in range(dice + 1)
    )


def added(first: Counts, second: Counts) -> Counts:
    return _tally((a + b, p * q) for a, p in first.items() for b, q in second.items())


def reduced(counts: Counts, by: int) -> Counts:
    return _tally((max(count - by, 0), p) for count, p in counts.items())


def capped(counts: Counts, at: int) -> Counts:
    return _tally((min(count, at), p) for count, p in counts.items())


def confirmed(counts: Counts, chance: Fraction) -> Counts:
    """The distribution of successes after each one is rolled again with the given chance."""
    return _tally(
        (left, p * q) for count, p in counts.items() for left, q in successes(count, chance).items()
    )


def mean(counts: Counts) -> Fraction:
    return sum((count * p for count, p in counts.items()), Fraction(0))


def _tally(chances: Iterable[tuple[int, Fraction]]) -> Counts:
    total: dict[int, Fraction] = {}
    for count, chance in chances:
        if chance:
            total[count] = total.get(count, 0) + chance
    return dict(sorted(total.items()))
