"""Estimates, each with its 95% interval."""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
_FEW_DEGREES = (12.706, 4.303, 3.182, 2.776)


class Estimate(NamedTuple):
    """A value and its interval, whose ends are None with too few games."""

    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


UNKNOWN = Estimate(0, None, None)


def share(some: float, games: int) -> Estimate:
    """Wilson's interval. Where draws count half, the true one is a little narrower."""
    if not games:
        return UNKNOWN
    middle, half = some + Z**2 / 2, Z * sqrt(some * (games - some) / games + Z**2 / 4)
    low = (middle - half) / (games + Z**2) if some else 0
    high = (middle + half) / (games + Z**2) if some < games else 1
    return Estimate(some / games, low, high)


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    if len(values) < 2:
        return Estimate(fmean(values), None, None) if values else UNKNOWN
    middle, half = fmean(values), _student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return Estimate(middle, middle - half, middle + half)


def change_of_share(differences: Sequence[float]) -> Estimate:
    """The mean difference between paired games, each of which is from -1 to 1.

    Agresti and Min's interval adds two imaginary pairs, so that a few games that happen to end
    alike do not prove that nothing changed.
    """
    if not differences:
        return UNKNOWN
    pairs = len(differences) + 2
    middle = fsum(differences) / pairs
    half = Z * sqrt(((fsum(d * d for d in differences) + 1) / pairs - middle**2) / pairs)
    return Estimate(fmean(differences), max(middle - half, -1), min(middle + half, 1))


def _student(degrees: int) -> float:
    """The 97.5% point of t. From 5 degrees on, the series is within 0.001 of it."""
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + fsum(term / degrees**power for power, term in enumerate(terms, 1))
