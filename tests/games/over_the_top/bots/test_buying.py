"""What `veteran` buys."""

from collections import Counter
from random import Random

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.games.over_the_top.bots.buying import bought_for_the_ground
from sangar.games.over_the_top.bots.unit_worth import Appraiser
from sangar.games.over_the_top.rules.army import Purchase, cost
from sangar.games.over_the_top.views import army_builder
from tests.games.over_the_top.test_own_types import MUSKETS

WHOLE_TABLE = [[0, 0], [180, 0], [180, 120], [0, 120]]
BARGAIN = {"types": {"mob": {"points": 30, "size": 10, "weapon": "rifle"}}}


def data(terms=None, **keys):
    return {"game": "over-the-top", "sides": {"a": terms or {}, "b": {}}} | keys


def scenario(terms=None, **keys):
    return catalog.read_scenario(Document("test", data(terms, **keys))).scenario


def bought(battle, seed=0):
    return bought_for_the_ground(battle, "a", Random(seed))


def share(army, id):
    return cost(unit for unit in army if unit.type.id == id) / cost(army)


@pytest.mark.parametrize("keys", [{}, {"list": "1917"}, MUSKETS])
@pytest.mark.parametrize("points", [37, 133, 500])
def test_its_army_is_legal_and_leaves_no_unit_affordable(keys, points):
    battle = scenario(points=points, **keys)
    army = bought(battle)
    assert 0 <= points - cost(army) < battle.types.cheapest.points
    assert not any(unit.faults() for unit in army)


def test_it_keeps_to_the_sides_own_terms():
    terms = {"points": 400, "at_least": {"support": 1}, "at_most": {"mob": 2, "machine-gun": 1}}
    battle = scenario(terms, **BARGAIN)
    army = bought(battle)
    assert not battle.budget("a").faults(army)
    assert cost(army) > 370


@pytest.mark.parametrize("id", ["printed", "1917"])
def test_its_armies_vary_with_the_seed_and_repeat_with_it(id):
    battle = scenario(list=id)
    armies = [tuple(bought(battle, seed)) for seed in range(6)]
    assert len({frozenset(Counter(army).items()) for army in armies}) >= 3
    assert armies[3] == tuple(bought(battle, 3))


def test_it_finds_a_bargain_by_its_values_and_shuns_it_at_a_high_price():
    assert share(bought(scenario(**BARGAIN)), "mob") > 0.8
    dear = {"types": {"mob": BARGAIN["types"]["mob"] | {"points": 90}}}
    assert share(bought(scenario(**dear)), "mob") == 0


def test_it_buys_range_by_day_and_close_weapons_by_night():
    mob = {"points": 55, "size": 10, "weapon": "shotgun"}
    types = {"mob": mob, "shotgun": {"range": 20, "hits_on": 4, "dice": 2, "crew": 0}}
    day, night = (scenario(types=types, rules=rules) for rules in ({}, {"visibility": 20}))
    assert share(bought(day), "mob") < 0.3
    assert share(bought(night), "mob") > 0.7


@pytest.mark.parametrize(
    ("trait", "terrain", "sign"),
    [("crushes_wire", "wire", 1), ("mounted", "trench", -1), ("mounted", "wire", -1)],
)
def test_a_trait_is_worth_more_on_the_ground_that_suits_it(trait, terrain, sign):
    plain = {"points": 60, "size": 10, "weapon": "rifle"}

    def gain(pieces):
        battle = scenario(types={"plain": plain, "other": plain | {trait: True}}, terrain=pieces)
        worth, units = Appraiser(battle).worth, battle.types.units
        return worth(Purchase(units["other"])) / worth(Purchase(units["plain"]))

    assert sign * (gain([{"kind": terrain, "outline": WHOLE_TABLE}]) - gain([])) > 0.05


def test_it_buys_the_same_whatever_the_enemy_has():
    def against(**enemy):
        sides = {"a": {}, "b": enemy}
        return army_builder.bought(data(list="1917", sides=sides), "a", Random(1), "veteran")

    assert against(units=[{"type": "tank"}] * 2) == against(army="unread.csv") == against()
