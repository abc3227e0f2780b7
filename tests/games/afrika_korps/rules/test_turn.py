"""Initiative, segments, the end of the turn and limited intelligence."""

import pytest

from tests.games.afrika_korps.desert import active, codes, desert, rolls

FORCES = {
    "commonwealth": [f"{id} british INF {2 * n + 1:02d}01" for n, id in enumerate("abcde")],
    "axis": [f"{id} italian INF {2 * n + 1:02d}24" for n, id in enumerate("vwxyz")],
}
FOG = {"rules": {"limited_intelligence": True}}
GUNS = {
    "commonwealth": [*FORCES["commonwealth"], "lt british lieutenant 0118"],
    "axis": FORCES["axis"],
    "sides": {"commonwealth": {"offboard": [8]}},
}


def segments(game, ids):
    for id in ids:
        game.play(f"activate {id}", f"dig {id}", "end")


@pytest.mark.parametrize(
    ("dice", "bonus", "order"),
    [
        ("21", 0, "avbw"),
        ("31", 0, "avbw"),
        ("41", 0, "abvc"),
        ("61", 0, "abcvd"),
        ("33 12", 0, "vaw"),
        ("31 11", 2, "vaw"),
        ("11", 3, "vwax"),
    ],
)
def test_the_winner_opens_with_half_the_difference_rounded_up(dice, bonus, order):
    game = desert(start=dice, sides={"axis": {"initiative": bonus}}, **FORCES)
    for id in order:
        assert game["to_act"] == game.piece(id)["side"]
        segments(game, id)


def test_passing_gives_up_the_other_opening_segments():
    game = desert(start="61", **FORCES)
    game.order("pass")
    segments(game, "va")
    assert game["to_act"] == "axis"


def test_only_two_passes_in_a_row_end_the_turn_and_all_become_fresh():
    game = desert(**FORCES)
    game.order("pass")
    segments(game, "v")
    game.order("pass")
    assert (game["turn"], game.piece("v")["spent"]) == (1, True)
    game.order("pass", "12")
    assert (game["turn"], game["to_act"], game.piece("v")["spent"]) == (2, "axis", False)


def test_an_activation_in_which_nobody_acted_is_a_pass():
    game = desert(**FORCES)
    game.order("activate a")
    assert game.preview("end").notes[0].code == "ak.note.pass"
    game.play("end", "activate v")
    assert game.preview("end").notes[0].code == "ak.note.ends-turn"
    game.order("end", "21")
    assert game["turn"] == 2


def test_a_barrage_is_no_pass():
    game = desert(start="12", **GUNS)
    game.play("pass", "barrage 0124 @ 11", "pass")
    assert game["turn"] == 1


def test_the_demoralised_that_are_not_spent_recover_side_by_side_and_leaders_first():
    game = active(
        "done",
        commonwealth=[
            "a british INF 0101 state=demoralised",
            "done british INF 0301 state=demoralised",
            "sgt british sergeant 0501 state=demoralised",
            "maj british major 0701 state=demoralised",
            "shaken british INF 0901 state=disrupted",
        ],
        axis=["x italian INF 2424 state=demoralised"],
    )
    game.order("recover done", "66")
    tried = rolls(game.next_turn("66 66 12 11 21"))
    assert tried[:4] == ["recovery maj", "recovery sgt", "recovery a", "recovery x"]
    assert tried[4:] == ["initiative-commonwealth", "initiative-axis"]
    assert game.each("state", "a x") == ["disrupted", "good"]


@pytest.mark.parametrize(("drop", "left"), [(5, 3), (4, 2), (2, 1), (1, 0)])
def test_initiative_falls_with_loss_points_to_no_less_than_nothing(drop, left):
    game = active(
        "g",
        start="61",
        commonwealth=["g british 6-pdr 0101"],
        axis=["m italian M13/40 0103", "far italian INF 2424"],
        sides={"axis": {"initiative": 3, "initiative_drop": drop}},
    )
    game.order("antitank m with g", "66")
    assert game["initiative"] == {"commonwealth": 0, "axis": left}
    assert game.next_turn("16")[-1].params["segments"] == (5 + left + 1) // 2


def test_after_three_activations_each_sixteen_on_three_dice_ends_the_turn():
    game = desert(**FORCES | FOG)
    segments(game, "avbwcx")
    game.play("activate d", "dig d", "end @ 555")
    assert game["turn"] == 1
    game.play("activate y", "dig y", "end @ 556 21")
    assert (game["turn"], game["tally"]) == (2, {"commonwealth": 0, "axis": 0})


def test_a_pass_counts_two_and_is_never_followed_by_a_roll():
    game = desert(**FORCES | FOG)
    segments(game, "a")
    game.order("pass")
    segments(game, "bvc")
    assert game["tally"] == {"commonwealth": 3, "axis": 3}
    game.play("pass", "activate d", "dig d", "end @ 111")


def test_a_barrage_is_an_activation_and_warns_that_the_turn_may_end():
    game = desert(**GUNS | FOG)
    assert game.preview("barrage 0124").notes[-1].code != "ak.risk.turn-ends"
    segments(game, "avbwcx")
    assert game.preview("barrage 0124").notes[-1].code == "ak.risk.turn-ends"
    assert "turn-cut-short" in codes(game.order("barrage 0124", "11 666 21"))


def test_without_the_option_the_turn_never_ends_early():
    game = desert(**FORCES)
    segments(game, "avbwcxdyez")
    assert game["dice_rolled"] == 2
