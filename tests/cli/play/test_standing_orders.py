from pathlib import Path

import pytest

APPROACH = """
game = "afrika-korps"
turns = 2
map = { columns = 8, rows = 8 }
[sides.commonwealth]
pieces = [
  { id = "lt", nation = "british", type = "lieutenant", at = "0501" },
  { id = "inf", nation = "british", type = "INF", at = "0501" },
]
[sides.axis]
pieces = [{ id = "MG", nation = "italian", type = "HMG", at = "0505" }]
"""
PLAY = "play approach.toml --json --dice 1,2" + ",3,4" * 8
"""The Axis has the first segment, and so the keyboard."""
WALK = ["pass", "activate lt", "move inf 0502 0503"]


@pytest.fixture(autouse=True)
def _beside_the_approach():
    Path("approach.toml").write_text(APPROACH)


def test_a_good_shot_is_taken_for_a_player_who_has_said_nothing(sangar):
    run = sangar(PLAY, [*WALK[:2], "move inf 0502 0503 0504"])
    assert "with MG (standing orders" in run.err
    assert run.json["question"] is None


@pytest.mark.parametrize("typed", ["react ask", "REACCION preguntar", "react ask mg"])
def test_a_player_can_be_asked(sangar, typed):
    run = sangar(PLAY, [typed, *WALK])
    assert (run.json["to_act"], run.json["question"]["hex"]) == ("axis", "0502")


@pytest.mark.parametrize("typed", ["react hold", "reacción nunca", "react 100%", "react hold mg"])
def test_fire_can_be_held(sangar, typed):
    run = sangar(PLAY, [typed, *WALK])
    assert run.err.count("hold (standing orders") == 2
    assert (run.json["pieces"]["inf"]["at"], run.json["dice_rolled"]) == ("0503", 2)


def test_the_orders_in_force_are_listed_and_a_bad_one_changes_nothing(sangar):
    told = sangar(PLAY, ["react 40 mg", "react 101", "react ask mg inf", "react"]).err
    assert "from 0 to 100" in told
    assert "no unit “inf”" in told
    assert (told.count("Fire from 25%"), told.count("Fire from 40%")) == (2, 2)


def test_a_question_that_a_game_was_saved_at_waits_for_the_player(sangar):
    sangar(f"{PLAY} --save game.json", ["react ask", *WALK])
    assert sangar("play game.json --json", []).json["question"]["hex"] == "0502"
    assert sangar("play game.json --json", ["react hold"]).json["question"] is None


def test_a_script_is_never_answered_for(sangar):
    Path("orders.txt").write_text("\n".join(WALK))
    assert sangar(f"{PLAY} --orders orders.txt").json["question"]["hex"] == "0502"


def test_a_game_without_them_says_so_and_does_not_offer_them(sangar):
    run = sangar("play skirmish.toml --dice 6,1", ["help", "react ask"])
    assert "no standing orders" in run.err
    assert "react" not in run.out
