import pytest

from sangar.over_the_top.rules.scenario import HouseRules
from tests.over_the_top.fair_tables import (
    TABLES,
    assert_playable,
    assert_the_same_after_a_half_turn,
    built_in,
)


@pytest.mark.parametrize("id", TABLES)
def test_a_table_is_a_free_battle_that_favours_neither_edge(id):
    scenario = built_in(id)
    assert {id: side.edge for id, side in scenario.sides.items()} == {
        "british": None,
        "german": None,
    }
    assert_the_same_after_a_half_turn(scenario)
    assert_playable(scenario)


def test_the_printed_game_has_no_objectives_or_house_rules():
    scenario = built_in("no-mans-land")
    assert (scenario.objectives, scenario.rules) == ((), HouseRules())


@pytest.mark.parametrize("id", TABLES[1:])
def test_the_other_tables_give_a_reason_to_advance(id):
    scenario = built_in(id)
    assert 3 <= len(scenario.objectives) <= 5
    assert scenario.rules == HouseRules(army_breaks=True)
