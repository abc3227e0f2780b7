"""Leaving the table, where a condition names an edge."""

from random import Random

import pytest

from sangar import catalog
from sangar.core import Dice, InvalidFile, Match, Refusal
from sangar.games.over_the_top.bots import BOTS
from sangar.games.over_the_top.files.checks import design_faults
from sangar.games.over_the_top.rl import menus
from tests.games.over_the_top.bots.play import NIGHT
from tests.games.over_the_top.rules.battle import battle, row, scenario, unit

EXIT = {"side": "north", "exits": 3, "edge": "west"}
REAR = unit("rear", (90, 5))


@pytest.mark.parametrize(("x", "allowed"), [(6.2, True), (6.3, False)])
def test_a_base_must_be_within_5_cm_of_the_edge(x, allowed):
    game = battle(north=[unit("a", *row(x, 50, 3)), REAR], conditions=[EXIT])
    assert ("exit a" in game.match.suggestions()) is allowed
    assert ("exit" in dict(dict(menus.menu(game.match))["unit a"])) is allowed


def test_only_the_conditions_side_leaves_and_only_in_place_of_moving():
    north = [unit("a", (3, 50)), REAR]
    with pytest.raises(Refusal):
        battle(north=north, conditions=[EXIT | {"side": "south"}]).order("exit a")
    game = battle(north=north, conditions=[EXIT])
    game.order("move a by 0,1")
    with pytest.raises(Refusal):
        game.order("exit a")


def test_those_who_leave_score_and_are_no_loss_and_a_save_keeps_them(tmp_path):
    game = battle(north=[unit("a", *row(3, 50, 6)), REAR], conditions=[EXIT])
    before = game["destroyed"]
    game.order("exit a")
    assert (game["score"]["north"], game["destroyed"]) == (1, before)
    assert game.unit("a")["status"] == "exited"
    game.match.save(tmp_path / "game.json")
    assert catalog.load(tmp_path / "game.json").summary() == game.match.summary()


@pytest.mark.parametrize(("count", "result"), [(3, "north"), (2, "draw")])
def test_an_army_that_has_all_left_is_judged_and_not_destroyed(count, result):
    game = battle(north=[unit("a", *row(3, 50, count))], conditions=[EXIT | {"by_turn": 4}])
    game.order("exit a")
    assert game["result"] == result


def test_under_fog_an_unseen_exit_is_a_secret():
    north = [unit("a", *row(3, 50, 3)), REAR]
    game = battle(north=north, conditions=[EXIT], rules=NIGHT | {"fog_of_war": True})
    before = game.match.summary("south")
    game.order("exit a")
    assert game.match.summary("south") == before
    assert game.match.summary("north")["score"]["north"] == 1


def test_what_cannot_work_is_found():
    with pytest.raises(InvalidFile, match="edge"):
        scenario(conditions=[{"side": "north", "exits": 3}])
    faults = design_faults(scenario(turns=1, conditions=[EXIT | {"exits": 7}]).scenario)
    assert [fault.place for fault in faults] == ["conditions[1].edge", "conditions[1].exits"]


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_takes_off_as_many_as_are_asked_for(level):
    north = [unit("a", *row(30, 10, 4)), unit("b", *row(70, 10, 4))]
    game = scenario(turns=4, north=north, conditions=[EXIT], rules=NIGHT)
    match, random = Match.begin(game, Dice.seeded(1)), Random(1)
    while side := match.to_act:
        idle = "first" if match.state.phase == "initiative" else "next"
        match.order(BOTS[level](match, random, {}).order if side == "north" else idle)
    assert match.summary()["result"] == "north"
    assert match.state.units["b"].figures
