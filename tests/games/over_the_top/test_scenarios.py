import pytest

from sangar import catalog
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.i18n import LANGUAGES
from tests.games.over_the_top.fair_tables import (
    TABLES,
    assert_playable,
    assert_the_same_after_a_half_turn,
    built_in,
)

BUILT_IN = {entry.id: entry for entry in catalog.scenarios() if entry.game == "over-the-top"}
ACTIONS = ["serre", "pillbox", "raid", "bleid"]
LATE_WAR = ["cambrai", "moreuil-wood", "manchester-hill"]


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


def test_the_trench_scenarios_are_listed():
    assert BUILT_IN.keys() == {*TABLES, *ACTIONS, *LATE_WAR}


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_scenario_is_introduced_in_both_languages(id):
    entry, scenario = BUILT_IN[id], built_in(id)
    named = (*scenario.objectives, *scenario.conditions, *scenario.formations.values())
    for text in (entry.title, entry.briefing, *(each.name for each in named)):
        assert set(text) == set(LANGUAGES)
    assert entry.minutes


@pytest.mark.parametrize("id", ACTIONS)
def test_an_action_gives_each_side_its_edge_and_something_to_fight_for(id):
    scenario = built_in(id)
    assert {side.edge for side in scenario.sides.values()} == {"north", "south"}
    assert scenario.rules.army_breaks
    head_start = max(side.score for side in scenario.sides.values())
    assert sum(objective.points for objective in scenario.objectives) > head_start


@pytest.mark.parametrize("id", ["raid", "bleid", "manchester-hill"])
def test_the_briefing_tells_how_far_one_can_see(id):
    sight = f"{built_in(id).rules.visibility // 10} cm"
    assert all(sight in briefing for briefing in BUILT_IN[id].briefing.values())
