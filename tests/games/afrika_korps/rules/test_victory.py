"""Setting up, reinforcements, control and the score."""

import pytest

from tests.games.afrika_korps.desert import active, always, desert

ZONE = ["0101", "0102", "0103"]
FAR = "far italian INF 2424"


def test_sides_set_up_in_the_files_order_before_the_first_initiative():
    game = desert(
        ".\n#\n.",
        start="",
        commonwealth=["a british INF 0505 dug_in=true", "t british truck", "r british MG aboard=t"],
        axis=["x italian INF 0103"],
        sides={"commonwealth": {"zone": ZONE}, "axis": {"zone": ["0909"]}},
    )
    assert (game["phase"], game["turn"], game.each("at", "t r")) == ("setup", 1, ["0101"] * 2)
    orders = "place a 0104", "place a 0103", "place t 0102", "place r 0102", "place x 0101", "pass"
    rules = ["victory", "movement", "ditch", "transport", "turn", "turn"]
    assert [game.ruling(order) for order in orders] == rules
    game.play("place a 0102", "ready", "place x 0909", "ready @ 21")
    assert (game.each("at", "a x"), game.piece("a")["dug_in"]) == (["0102", "0909"], True)
    assert game.ruling("place a 0101") == "turn"


@pytest.mark.parametrize(
    ("picture", "friends", "enemy", "at"),
    [
        ("", 0, "INF 2424", "0102"),
        (".\n#", 0, "INF 2424", "0101"),
        ("", 3, "INF 2424", "0101"),
        ("~", 0, "captain 0102", "0103"),
    ],
)
def test_reinforcements_come_to_the_nearest_fit_hex_with_passengers(picture, friends, enemy, at):
    coming = ["t british truck 0102 arrives=2", "r british INF aboard=t"]
    there = [f"u{n} british truck 0102" for n in range(friends)]
    game = desert(picture, commonwealth=coming + there, axis=[f"x italian {enemy}", FAR])
    assert (game.each("status", "t r"), game.ruling("activate t")) == (["waiting"] * 2, "command")
    game.next_turn()
    assert (game.each("at", "t r"), game.piece("r")["aboard"]) == ([at] * 2, "t")


@pytest.mark.parametrize(
    ("unit", "points"),
    [("INF", 2), ("INF steps=1", 1), ("PzII", 4), ("SdKfz~222", 2), ("SPW~251", 1), ("truck", 0)],
)
def test_each_step_lost_scores_the_rate_and_a_tank_twice(unit, points):
    game = active(
        "e",
        commonwealth=["e british ENG 0102", "b british INF 2401"],
        axis=[f"x german {unit} 0102", FAR],
        sides={"commonwealth": {"loss_rate": 3}},
        charts=always("3X"),
    )
    game.order("assault 0102 with e", "1" if unit == "truck" else "1 1")
    assert (game["losses"]["axis"], game["score"]["commonwealth"]) == (points, 3 * points)


@pytest.mark.parametrize(
    ("pieces", "holder"),
    [
        (["a british INF 0101"], "commonwealth"),
        (["a british INF 0101 state=disrupted"], "commonwealth"),
        (["a british BREN 0101", "r british INF aboard=a"], "axis"),
        (["a british captain 0101", "b british INF 2401"], "axis"),
    ],
)
def test_only_a_combat_unit_on_the_ground_takes_a_hex(pieces, holder):
    game = active("a", commonwealth=pieces, objectives=[{"hex": "0102", "held_by": "axis"}])
    game.order("move a 0102")
    assert game["control"] == {"0102": holder}


@pytest.mark.parametrize(
    ("state", "holder"), [("disrupted", None), ("demoralised", "commonwealth")]
)
def test_a_shared_hex_goes_to_the_only_side_with_undemoralised_units(state, holder):
    pieces = {"commonwealth": ["a british INF 0102"], "axis": [f"x italian INF 0102 state={state}"]}
    assert desert(objectives=[{"hex": "0102"}], **pieces)["control"] == {"0102": holder}


@pytest.mark.parametrize(("margin", "result"), [(9, "commonwealth"), (10, "draw")])
def test_objectives_and_whole_conditions_score_at_the_end_against_the_margin(margin, result):
    game = active(
        "a",
        commonwealth=["a british INF 0504"],
        turns=1,
        margin=margin,
        objectives=[{"hex": "0505", "points": 3}, {"hex": "0909", "points": 3, "held_by": "axis"}],
        conditions=[
            {"side": "commonwealth", "points": 10, "holds": ["0505", "0506"], "suffers_at_most": 0},
            {"side": "commonwealth", "points": 5, "holds": ["0505"], "inflicts": 1},
            {"side": "commonwealth", "points": 7, "holds": ["0505", "0909"]},
        ],
    )
    game.order("move a 0505 0506")
    assert game["score"] == {"commonwealth": 0, "axis": 0}
    game.next_turn("")
    assert (game["score"], game["turn"]) == ({"commonwealth": 13, "axis": 3}, 1)
    assert (game["result"], game["to_act"]) == (result, None)


def test_a_side_with_no_unit_left_loses_every_hex_at_once():
    entries = {
        "commonwealth": ["h british HMG 0101"],
        "objectives": [{"hex": "0909", "points": 3, "held_by": "axis"}],
        "conditions": [{"side": "commonwealth", "points": 10, "holds": ["1010"], "inflicts": 2}],
        "charts": always("2X"),
    }
    axis = ["x italian INF 0103", "c italian captain 0909"]
    game = active("h", axis=axis, **entries)
    game.order("fire 0103 with h", "11")
    assert (game["result"], game["score"]["commonwealth"]) == ("commonwealth", 15)
    game = active("h", axis=[*axis, "t italian truck 2424 arrives=5"], **entries)
    game.order("fire 0103 with h", "11")
    assert game["result"] is None


def test_the_side_that_is_asked_is_the_one_that_concedes():
    pieces = ["a british INF 0101", "lt british lieutenant 0101"]
    game = active("a", commonwealth=pieces, axis=["h italian HMG 0105"])
    game.play("move a 0103", "concede")
    assert (game["result"], game["question"]) == ("commonwealth", None)
