from collections import defaultdict
from random import Random

import pytest

from sangar import catalog
from sangar.bots.search import Search

MATCH = catalog.start("no-mans-land", seed=1)


def noisy(fork, worth, random):
    return worth + 100 * random.random()


def test_a_small_gain_shows_through_much_luck_since_candidates_share_their_dice():
    assert Search(noisy, 16).best(MATCH, [0, 1, 3, 2, -1], Random(1)) == 3


@pytest.mark.parametrize(("margin", "chosen"), [(0.5, 1), (2, 0)])
def test_the_script_is_overruled_only_by_more_than_the_margin(margin, chosen):
    assert Search(noisy, 8, margin).best(MATCH, [0, 1], Random(1)) == chosen


def test_the_budget_is_kept_and_no_rollout_sees_the_dice_to_come():
    secrets = defaultdict(list)

    def roll_out(fork, candidate, random):
        secrets[candidate].append(fork.dice.secret)
        return candidate

    Search(roll_out, 24).best(MATCH, range(8), Random(1))
    assert [len(secrets[n]) for n in range(8)] == [1, 1, 1, 1, 3, 3, 7, 7]
    assert MATCH.dice.secret not in secrets[7]


def test_a_lone_candidate_costs_nothing():
    assert Search(lambda *_: 1 / 0, 8).best(MATCH, ["only"], Random(1)) == "only"
