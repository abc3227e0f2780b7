from random import Random

import pytest

from sangar.games.over_the_top.armies import bought_at_random, filled, ready_made
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.rules.army import Purchase, cost
from tests.games.over_the_top.printed import ARTILLERY, PRINTED, UNIT_TYPES

LIMITS = [*range(30, 720, 5), 1000, 2000]


def most_spendable(points):
    """Prices go in tens, and nothing adds up to 50."""
    return 40 if 50 <= points < 60 else points // 10 * 10


def check(army, points):
    assert cost(army) == most_spendable(points), points
    assert not any(purchase.faults() for purchase in army)


@pytest.mark.parametrize("style", ready_made_for(PRINTED).styles)
def test_a_ready_made_army_spends_all_that_can_be_spent(style):
    for points in LIMITS:
        check(ready_made(PRINTED, points, style), points)


@pytest.mark.parametrize("seed", range(5))
def test_filling_and_buying_at_random_spend_all_that_can_be_spent(seed):
    for points in LIMITS:
        check(filled(PRINTED, [], points, Random(seed)), points)
        check(bought_at_random(PRINTED, points, Random(seed)), points)


def test_filling_keeps_what_the_player_chose():
    guns = Purchase(UNIT_TYPES["support"], teams=(ARTILLERY,), name="Mine")
    army = filled(PRINTED, [guns], 500, Random(0))
    assert (army[0], cost(army)) == (guns, 500)
    assert filled(PRINTED, [guns], 100, Random(0)) == [guns]


def test_the_last_ten_points_buy_a_leader():
    assert filled(PRINTED, [Purchase(UNIT_TYPES["light"])], 40, Random(0))[0].leader


def test_the_computers_armies_vary_but_always_have_infantry_to_take_ground():
    armies = [tuple(bought_at_random(PRINTED, 500, Random(seed))) for seed in range(30)]
    assert len(set(armies)) >= 15
    assert all(sum(unit.type.id == "infantry" for unit in army) >= 2 for army in armies)
    assert armies[7] == tuple(bought_at_random(PRINTED, 500, Random(7)))


@pytest.mark.parametrize("id", LISTS)
def test_the_ready_made_armies_are_written_for_todays_prices(id):
    assert {cost(style.units) for style in ready_made_for(built_in(id)).styles.values()} == {500}


def test_every_type_of_1917_is_in_a_ready_made_army():
    types = built_in("1917")
    units = [unit for style in ready_made_for(types).styles.values() for unit in style.units]
    assert {kind for unit in units for kind in (unit.type, *unit.teams)} == {
        *types.limitable.values()
    }
