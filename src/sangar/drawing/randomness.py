"""Repeatable randomness for pictures and maps."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import TypeVar

from sangar.drawing.geometry import heading

T = TypeVar("T")


class SeededRandom:
    """Uses only `Random.random`, the one method whose results Python promises not to change."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)
        self._next = self._random.random

    def copy(self) -> "SeededRandom":
        """An independent generator that continues from the same point."""
        other = SeededRandom("")
        other._random.setstate(self._random.getstate())
        return other

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def whole(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + int((high - low + 1) * self._next())

    def happens(self, chance: float) -> bool:
        return self._next() < chance

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.whole(0, len(choices) - 1)]

    def turn(self, most: float = 180) -> complex:
        """A factor that turns a vector by up to so many degrees either way."""
        return heading(self.between(-most, most))

    def nudge(self, most: float) -> complex:
        """Any point of a disc with that radius."""
        return self.turn() * most * sqrt(self._next())

    def inside(self, first: complex, last: complex) -> complex:
        """Any point of the box with those corners."""
        return complex(self.between(first.real, last.real), self.between(first.imag, last.imag))

    def blob(self, centre: complex, radius: float, corners: int, rough: float) -> list[complex]:
        """An uneven clockwise ring, whose radius varies by the share `rough`."""
        spoke = self.turn() * radius
        return [
            centre + spoke * heading(360 * n / corners) * self.between(1 - rough, 1 + rough)
            for n in range(corners)
        ]
