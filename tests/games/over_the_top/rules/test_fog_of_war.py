"""Fog of war: what is seen, concealment, meeting the unseen, and what each side is told."""

import pytest

from sangar.core import Refusal
from tests.games.over_the_top.rules.battle import area, battle, codes, row, setting_up, unit
from tests.i18n.books import OVER_THE_TOP

FOG = {"fog_of_war": True}
CRATER = area("crater", 40, 55, 60, 70)
WOOD = area("dense-wood", 30, 24, 70, 26)


def known(game, viewer="north"):
    return game.match.summary(viewer)["units"]


def facing_cover(gap, phase="movement"):
    """North's man is this gap from a man who lies still in a crater."""
    north, south = [unit("a", (50, 60 - 2.5 - gap))], [unit("b", (50, 60))]
    return battle(phase, north=north, south=south, terrain=[CRATER], rules=FOG)


@pytest.mark.parametrize(("gap", "seen"), [(14.9, True), (15, True), (15.1, False), (20, False)])
def test_a_concealed_unit_is_seen_only_from_close_by(gap, seen):
    assert ("b" in known(facing_cover(gap))) == seen
    OVER_THE_TOP.assert_example_gives("fog-of-war", 15)


def test_a_unit_that_fires_is_seen_until_its_side_next_plays_and_then_leaves_a_mark():
    game = facing_cover(20)
    game.end_sequence()
    game.skip(1)
    game.order("shoot b at a", "1")
    assert known(game)["b"]["figures"] == [[50, 60]]
    game.end_sequence("61")
    game.order("first")
    assert known(game)["b"]["figures"]
    game.end_sequence()
    lost = known(game)["b"]
    assert (lost["figures"], lost["count"]) == ([], 1)
    assert lost["last_seen"] == {"at": [50, 60], "turn": 2}
    game.end_sequence("61")
    game.order("first")
    game.skip(1)
    with pytest.raises(Refusal, match="out of sight"):
        game.match.order("shoot a at b")


@pytest.mark.parametrize(("turns_hidden", "told"), [(0, ["moves-slowed"]), (1, ["spots"])])
def test_a_unit_that_shows_itself_again_is_a_new_contact_only_in_a_later_turn(turns_hidden, told):
    game = facing_cover(20)
    game.end_sequence()
    game.order("move b by 1,0")
    assert codes(game.match.log.seen["north"].events) == ["spots"]
    for _ in range(1 + turns_hidden):
        game.end_sequence("61")
        game.order("first")
        game.end_sequence()
    assert not known(game)["b"]["figures"]
    game.order("move b by 1,0")
    assert codes(game.match.log.seen["north"].events) == told


def test_an_unseen_unit_cannot_be_named():
    with pytest.raises(Refusal, match="no unit"):
        facing_cover(20, "shooting").match.order("shoot a at b")


def test_a_move_stops_at_the_zone_of_an_unseen_enemy_and_is_final():
    north, south = [unit("a", (50, 15))], [unit("b", (50, 30))]
    game = battle(north=north, south=south, terrain=[WOOD], rules=FOG)
    assert "b" not in known(game)
    assert codes(game.order("move a by 0,8.5")) == ["moves", "halts", "spots", "spots"]
    assert game.figures("a") == [(50, 22.5)]
    assert not game.match.undoable


def test_shells_from_an_unseen_gun_tell_the_losses_and_not_the_firer():
    gun = unit("gun", *row(40, 5, 2), type="infantry", teams=["artillery"])
    north, south = [gun, unit("eye", (100, 60))], [unit("b", *row(45, 100, 2))]
    game = battle("shooting", north=north, south=south, terrain=[WOOD], rules=FOG)
    game.match.add_dice([1] * 12)
    game.match.order("shoot gun at b")
    told = game.match.log.seen["south"].events
    assert codes(told) == ["unseen-fire", "unharmed"]
    assert "gun" not in known(game, "south")
    assert not any(event.rolls for event in told)


def test_each_side_deploys_all_its_units_unseen():
    game = setting_up(north=[unit("a"), unit("c")], south=[unit("b")], rules=FOG)
    game.order("deploy a at 50,7")
    assert (game["to_act"], game.match.log.seen_by("south", None)) == ("north", None)
    game.order("deploy c at 90,7")
    assert (game["to_act"], list(known(game, "south"))) == ("south", ["b"])
