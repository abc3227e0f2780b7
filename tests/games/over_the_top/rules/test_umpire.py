"""What an umpire may do to units and markers."""

import pytest

from sangar.core import Refusal
from sangar.core.branching import act_as_umpire
from sangar.games.over_the_top.rules.coherency import is_one_chain
from tests.games.over_the_top.rules.battle import battle, line, row, setting_up, unit


def two_units(**entries):
    return battle(north=[unit("a", *row(50, 30, 6))], south=[unit("z", *row(50, 60, 6))], **entries)


def act(game, text):
    for event in act_as_umpire(game.match, text):
        game.sentences(event)


def refusal(game, text):
    with pytest.raises(Refusal) as caught:
        act_as_umpire(game.match, text)
    return game.sentences(caught.value.message)[0]


def test_a_unit_keeps_its_shape_where_that_fits_and_otherwise_finds_room():
    game = two_units()
    act(game, "move a 100,90")
    assert game.figures("a") == row(90, 90, 6)
    for crowded in ("60,60", "0,0"):
        act(game, f"move a {crowded}")
        assert game.unit("a")["count"] == 6
        assert is_one_chain(game.match.state.units["a"].figures)
    assert "off the table" in refusal(game, "move a 500,10")
    assert game.ruling("move a by 1,1") is None


def test_figures_are_taken_and_given_back_up_to_those_bought():
    game = two_units()
    act(game, "strength z 2")
    assert game.figures("z") == row(50, 60, 2)
    act(game, "strength z 6")
    assert (game.unit("z")["count"], game["destroyed"]["north"]) == (6, 0)
    for count in (0, 7):
        assert "from 1 to 6" in refusal(game, f"strength z {count}")


def test_an_added_unit_counts_against_no_budget():
    game = two_units(points=50)
    for x in range(20, 140, 20):
        act(game, f"add a {x},10")
    assert game["points"]["north"] > 50
    assert game.ruling("move north-6 by 0,1") is None


def test_a_unit_can_be_let_move_again_or_be_broken():
    game = two_units()
    game.order("move a by 0,1")
    act(game, "set a fresh")
    assert game.ruling("move a by 0,1") is None
    act(game, "set a broken")
    assert game.ruling("move a by 0,1") == "morale"
    assert "only in its side's" in refusal(game, "set z spent")


def test_removing_the_last_unit_ends_the_game():
    game = two_units()
    act(game, "remove z")
    assert game["result"] == "north"


def test_smoke_blocks_sight_until_it_is_cleared():
    game = two_units()
    game.skip(1)
    act(game, "mark smoke south 60,45")
    assert game.ruling("shoot a at z") is not None
    act(game, "clear 60,45")
    assert game.ruling("shoot a at z") is None


def test_wire_is_cut_only_where_there_is_some():
    game = two_units(terrain=[line("wire", (0, 45), (180, 45))])
    assert "no wire" in refusal(game, "cut 60,90")
    act(game, "cut 60,45")
    assert game["gaps"] == [[[55, 40], [65, 50]]]


def test_units_are_left_alone_until_both_sides_have_deployed():
    assert "set up" in refusal(setting_up(north=[unit("a")]), "restore a 50,10")
