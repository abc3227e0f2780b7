from math import sqrt
from random import Random
from statistics import stdev

import pytest

from sangar.simulation import intervals


@pytest.mark.parametrize(
    ("some", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)]
)
def test_a_share_has_wilsons_interval(some, games, low, high):
    assert intervals.share(some, games) == pytest.approx((some / games, low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)])
def test_a_mean_has_students_interval(count, t):
    value, low, high = intervals.mean(range(count))
    half = t * stdev(range(count)) / sqrt(count)
    assert (value - low, high - value) == pytest.approx((half, half), rel=1e-3)


def test_a_few_pairs_that_end_alike_do_not_prove_that_nothing_changed():
    assert intervals.change_of_share([0] * 8) == pytest.approx((0, -0.196, 0.196), abs=1e-3)


def test_one_game_gives_no_interval():
    assert intervals.mean([3]) == (3, None, None)


@pytest.mark.parametrize(
    ("pairs", "worse", "better"), [(10, 0.1, 0.3), (40, 0.2, 0.3), (100, 0.1, 0.1)]
)
def test_a_paired_interval_holds_the_truth_about_95_times_in_100(pairs, worse, better):
    random, held = Random(1), 0
    for _ in range(1000):
        differences = random.choices((-1, 1, 0), (worse, better, 1 - worse - better), k=pairs)
        _, low, high = intervals.change_of_share(differences)
        held += low <= better - worse <= high
    assert 930 <= held <= 985
