"""The best volleys of all units, and moves towards kept destinations."""

import pytest

from sangar import catalog
from sangar.core import Refusal
from sangar.games.over_the_top import views
from sangar.i18n import Wording
from tests.games.over_the_top.rules.battle import battle, line, row, unit
from tests.games.over_the_top.views.queries import TRENCH, ask, notes


def decision(game):
    return views.decision(game.match, catalog.wording_for(game.match.game, Wording("en")))


def two_against_two():
    north = [unit("a", *row(50, 10, 6)), unit("b", *row(80, 10, 6))]
    south = [unit("dug", *row(50, 38, 6)), unit("open", *row(70, 55, 6))]
    return battle("shooting", north=north, south=south, terrain=[TRENCH])


def test_each_listed_unit_fires_at_its_best_target_unless_it_is_held():
    game = two_against_two()
    card = ask(game, "volleys", units=["a", "b"])
    assert card["orders"] == ["shoot a at open", "shoot b at open"]
    # Twelve rifles, of which one in two hits and one hit in three kills.
    assert (card["lead"]["figure"], card["confirm"]) == ("2", "Fire all 2")
    held = ask(game, "volleys", units=["a", "b"], holding=["a"])
    assert held["orders"] == ["shoot b at open"]
    assert [volley["on"] for volley in held["volleys"]] == [False, True]
    assert ask(game, "volleys", units=["b"])["orders"] == ["shoot b at open"]
    assert "orders" not in ask(game, "volleys", units=["b"], holding=["b"])
    with pytest.raises(Refusal):
        ask(game, "volleys", units=["open"])


def test_fire_is_not_heaped_on_a_target_that_will_not_outlast_it():
    north = [unit(id, *row(x, 10, 6)) for id, x in (("a", 40), ("b", 70))]
    south = [unit("y", (60, 40)), unit("z", (70, 40))]
    card = ask(battle("shooting", north=north, south=south), "volleys", units=["a", "b"])
    assert {volley["target"] for volley in card["volleys"]} == {"y", "z"}


def test_a_concealed_unit_holds_its_fire_until_it_is_ticked():
    game = battle(
        "shooting",
        north=[unit("a", *row(50, 38, 6))],
        south=[unit("z", *row(50, 70, 6))],
        terrain=[TRENCH],
        rules={"fog_of_war": True},
    )
    card = ask(game, "volleys", units=["a"])
    assert "orders" not in card
    assert notes(card)[0].startswith("Firing would reveal")
    assert ask(game, "volleys", units=["a"], holding=[])["orders"] == ["shoot a at z"]


def test_a_unit_that_can_kill_nobody_is_not_lit_and_does_not_hold_up_the_turn():
    north = [unit("few", *row(50, 10, 2)), unit("many", *row(70, 10, 6))]
    game = battle("shooting", north=north, south=[unit("z", *row(50, 38, 6))], terrain=[TRENCH])
    assert decision(game)["ready"] == ["many"]
    card = ask(game, "unit", unit="few")
    assert "targets" not in card
    assert card["why"]["text"].startswith("Cover or armour would stop every hit")
    assert game.match.only_answer() is None

    alone = battle("shooting", north=north[:1], south=[unit("z", (50, 38))], terrain=[TRENCH])
    assert "shoot few at z" in alone.match.suggestions()
    assert alone.match.game.write(alone.match.only_answer()) == "next"


def test_a_long_drag_leaves_a_destination_that_is_reached_in_later_moves():
    trench = line("trench", (30, 52), (90, 52))
    game = battle(north=[unit("a", *row(50, 30, 3))], terrain=[trench])
    assert ask(game, "drop", unit="a", at=(540, 440), by=(0, 140))["onward"] == {}
    first = ask(game, "drop", unit="a", at=(540, 530), by=(0, 230))
    [goal] = first["onward"].values()
    assert ask(game, "go-on", destinations={"a": goal})["onward"] == first["onward"]

    nearer = battle(north=[unit("a", *row(50, 45, 3))], terrain=[trench])
    last = ask(nearer, "go-on", destinations={"a": goal})
    assert last["onward"] == {}
    assert notes(last)[0].endswith("covered by the trench")


def test_ending_with_the_move_is_offered_only_if_some_unit_would_be_left():
    game = battle(north=[unit("a", (50, 30)), unit("b", (90, 30))])
    goals = {"a": (500, 900), "b": (1400, 300)}
    both = ask(game, "go-on", destinations=goals)
    assert both["ghosts"] == {"a": ((500, 450),), "b": ((1050, 300),)}
    assert "and_end" not in both
    assert ask(game, "go-on", destinations={"a": goals["a"]})["and_end"] == "Move and end"
