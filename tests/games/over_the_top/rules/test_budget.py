from random import Random

import pytest

from sangar import InvalidFile
from sangar.games.over_the_top import armies
from sangar.games.over_the_top.files.army_list import read_army, write_army
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.fitting import fitted
from sangar.games.over_the_top.rules import morale, victory
from sangar.games.over_the_top.rules.army import Budget, Limit, Purchase, cost
from sangar.i18n import LANGUAGES, Wording
from tests.games.over_the_top.rules.battle import battle, row, scenario, unit

ARMY = [unit("a", type="infantry", teams=["sniper"]), unit("b")]


@pytest.mark.parametrize(
    ("allowed", "refused", "fault"),
    [
        ({"points": 100}, {"points": 99}, "limit is 99"),
        ({"at_most": {"sniper": 1}}, {"at_most": {"sniper": 0}}, "0 at most"),
        ({"at_least": {"light": 1}}, {"at_least": {"light": 2}}, "at least 2"),
        ({"at_most": {"support": 0}}, {"at_most": {"suport": 0}}, "at_most.*suport"),
        ({}, {"at_least": {"light": 2}, "at_most": {"light": 1}}, "at_least.light"),
    ],
)
def test_a_side_is_held_to_its_own_budget(allowed, refused, fault):
    scenario(north=ARMY, sides={"north": allowed})
    with pytest.raises(InvalidFile, match=fault):
        scenario(north=ARMY, sides={"north": refused})


def test_the_larger_budget_sets_the_length_of_the_game():
    assert scenario(sides={"south": {"points": 1000}}).scenario.turns == 15


@pytest.mark.parametrize(("type", "strength", "points"), [("infantry", 5, 40), ("support", 5, 94)])
def test_a_unit_under_strength_pays_its_share_and_all_of_its_team(type, strength, points):
    listed = scenario(north=[unit("n", type=type, strength=strength, teams=["sniper"])])
    bought = listed.scenario.units[0]
    assert (bought.strength, bought.bought.points) == (strength, points)


@pytest.mark.parametrize(
    "entry",
    [
        unit("n", strength=2),
        unit("n", strength=7),
        unit("n", *row(50, 50, 5), strength=4),
        unit("n", type="support", strength=3, teams=["sniper"] * 2),
    ],
)
def test_an_impossible_strength_is_refused(entry):
    with pytest.raises(InvalidFile, match=r"units\[1\]"):
        scenario(north=[entry])


def test_figures_never_bought_count_for_morale_but_not_for_the_enemy():
    state = battle(north=[unit("n", *row(50, 50, 3), strength=3)]).match.state
    assert morale.is_shaken(state.units["n"])
    assert victory.destroyed_by(state, "south") == victory.destroyed_by(
        battle(north=[unit("n", *row(50, 50, 6))]).match.state, "south"
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_army_list_keeps_each_units_strength(language):
    types = built_in()
    army = [Purchase(types.units["infantry"], missing=n) for n in (0, 5, 5, 3)]
    assert read_army("a.csv", write_army(army, types, Wording(language), "csv"), types) == army


@pytest.mark.parametrize("list_id", LISTS)
@pytest.mark.parametrize("seed", range(12))
def test_a_bought_army_is_fitted_to_limits_that_some_army_meets(list_id, seed):
    random, types = Random(seed), built_in(list_id)
    example = armies.bought_at_random(types, 400, random)
    kinds = random.sample(list(types.limitable.values()), 4)
    counts = [Limit(kind).count(example) for kind in kinds]
    budget = Budget(800, tuple(map(Limit, kinds, counts, counts)))
    army = fitted(armies.ready_made(types, 800), budget, types)
    assert budget.faults(army) == []
    assert not any(purchase.faults() for purchase in army)
    assert cost(army) >= cost(example)
