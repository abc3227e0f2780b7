from itertools import combinations
from random import Random

import pytest

from sangar.games.over_the_top.rules.coherency import spread2
from tests.games.over_the_top.rules.battle import battle, plus, row, unit, up_to, written


@pytest.mark.parametrize(("offset", "joined"), up_to(5 + 2.5))
def test_no_link_of_the_chain_is_over_5_cm(offset, joined):
    game = battle(north=[unit("a", *row(50, 10, 2))])
    order = f"move a to 50,10 {written(plus((50, 10), offset))}"
    assert game.ruling(order) == (None if joined else "coherency")


def test_two_pairs_are_not_one_chain():
    game = battle(north=[unit("a", *row(50, 10, 4))])
    assert game.ruling("move a to 50,10 54,10 61.5,10 65.5,10") is None
    assert game.ruling("move a to 50,10 54,10 61.6,10 65.6,10") == "coherency"


def test_a_split_unit_may_move_if_its_spread_grows_no_larger():
    game = battle(north=[unit("a", (50, 10), (54, 10), (74, 10))])
    assert game.ruling("move a to 50,20 54,20 74.1,20") == "coherency"
    assert game.ruling("move a to 50,20 54,20 73.9,20") is None
    assert game.ruling("move a to 45,22 54,22 74,22") is None
    game.order("move a by 0,10")
    assert game.figures("a") == [(50, 20), (54, 20), (74, 20)]


def test_the_spread_is_the_least_link_that_joins_every_figure():
    def joins(figures, link2):
        chain = {figures[0]}
        for _ in figures:
            chain |= {f for f in figures for c in chain if apart2(f, c) <= link2}
        return len(chain) == len(figures)

    def apart2(a, b):
        return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2

    random = Random(1)
    grid = [(x, y) for x in range(0, 300, 25) for y in range(0, 300, 25)]
    for _ in range(60):
        figures = random.sample(grid, random.randint(2, 8))
        links = sorted(apart2(*pair) for pair in combinations(figures, 2))
        assert spread2(figures) == next(link for link in links if joins(figures, link))
