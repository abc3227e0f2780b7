from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sangar.core import odds

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
TWO_COINS = {0: QUARTER, 1: HALF, 2: QUARTER}


@pytest.mark.parametrize("need", range(1, 8))
@pytest.mark.parametrize("dice", range(4))
def test_successes_are_what_counting_every_throw_gives(dice, need):
    throws = product(range(1, 7), repeat=dice)
    ways = Counter(sum(face >= need for face in throw) for throw in throws)
    counted = {count: Fraction(n, 6**dice) for count, n in ways.items()}
    assert odds.successes(dice, odds.chance_of(need)) == counted


def test_counts_add_as_independent_throws_do():
    assert odds.added(TWO_COINS, {0: HALF, 1: HALF}) == odds.successes(3, HALF)
    assert odds.added(odds.NONE, TWO_COINS) == TWO_COINS


def test_a_count_is_reduced_no_lower_than_zero_and_capped_from_above():
    assert odds.reduced(TWO_COINS, 1) == {0: 3 * QUARTER, 1: QUARTER}
    assert odds.reduced(TWO_COINS, 5) == {0: 1}
    assert odds.capped(TWO_COINS, 1) == {0: QUARTER, 1: 3 * QUARTER}


def test_rolling_each_success_again_multiplies_its_chance():
    assert odds.confirmed(TWO_COINS, Fraction(1, 3)) == odds.successes(2, Fraction(1, 6))


def test_the_mean_is_exact():
    assert odds.mean(odds.successes(5, Fraction(1, 3))) == Fraction(5, 3)
