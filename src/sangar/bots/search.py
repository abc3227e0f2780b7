"""Search for any game: a few candidate orders are each played out on the same dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, Generic, TypeVar

from sangar.core import Match

Candidate = TypeVar("Candidate")


@dataclass(frozen=True)
class Search(Generic[Candidate]):
    """Sequential halving. Its budget is in rollouts and never in seconds, so games repeat."""

    roll_out: Callable[[Match[Any], Candidate, Random], float]
    """Plays a candidate and a little more on a fork, and returns the value for its side."""
    rollouts: int
    """The budget for one decision. Every candidate gets at least one."""
    margin: float = 0
    """What a candidate must gain on the first one, as a guard against lucky dice."""

    def best(self, match: Match[Any], candidates: Sequence[Candidate], random: Random) -> Candidate:
        """The best candidate. The first is the default, and wins unless beaten by the margin."""
        values: dict[int, list[float]] = {n: [] for n in range(len(candidates))}
        rounds = (len(candidates) - 1).bit_length()
        for _ in range(rounds):
            for _ in range(max(1, self.rollouts // (rounds * len(values)))):
                seed = random.getrandbits(64)
                for n, found in values.items():
                    found.append(self.roll_out(match.fork(seed), candidates[n], Random(seed)))
            ranked = sorted(values, key=lambda n: (self.margin if n else 0) - fmean(values[n]))
            values = {n: values[n] for n in sorted(ranked[: (len(ranked) + 1) // 2])}
        return candidates[min(values)]
