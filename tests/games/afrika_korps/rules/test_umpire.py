"""What an umpire may do to pieces and markers."""

import pytest

from sangar.core import Refusal
from sangar.core.branching import act_as_umpire
from tests.games.afrika_korps.desert import active, desert

TRUCK = ["t british truck 0505", "a british INF aboard=t"]


def act(game, text):
    events = act_as_umpire(game.match, text)
    for event in events:
        game.sentences(event)
    return events


def refusal(game, text):
    before = game.match.as_json()
    with pytest.raises(Refusal) as caught:
        act_as_umpire(game.match, text)
    assert game.match.as_json() == before
    return game.sentences(caught.value.message)[0]


def test_a_carrier_keeps_its_passengers_and_a_passenger_gets_down():
    game = desert(commonwealth=TRUCK)
    act(game, "move t 0909")
    assert (game["pieces"]["a"]["at"], game["pieces"]["a"]["aboard"]) == ("0909", "t")
    act(game, "move a 0101")
    assert (game["pieces"]["t"]["at"], game["pieces"]["a"]["aboard"]) == ("0909", None)


def test_a_move_rolls_nothing_for_marsh_and_draws_no_fire():
    game = desert("m", commonwealth=["t british A13 0505"], axis=["g italian 47mm 0202"])
    act(game, "move t 0101")
    assert (game.match.log.dice, game["phase"]) == ((), "segment")


def test_no_piece_is_put_where_it_could_not_be():
    full = [f"i{n} british INF 0303" for n in range(3)]
    game = desert("~ #", commonwealth=[*TRUCK, *full], axis=["z italian INF 0707"])
    for text in (
        "move a 0101",
        "move t 0201",
        "move a 0303",
        "move t 0707",
        "add i1 0303",
        "add t 0101",
    ):
        assert refusal(game, text)
    act(game, "move i1 0707")
    assert game["pieces"]["i1"]["at"] == "0707"


def test_a_removed_piece_is_a_loss_until_it_is_restored_and_a_withdrawn_one_never_is():
    game = desert(commonwealth=["a british INF 0505", "b british INF 0606", "c british INF 0707"])
    act(game, "remove a")
    act(game, "withdraw b")
    assert game["losses"]["commonwealth"] == 2
    assert "in play already" in refusal(game, "restore c 0101")
    act(game, "restore a 0101")
    assert (game["losses"]["commonwealth"], game["pieces"]["a"]["steps"]) == (0, 2)


def test_removing_a_sides_last_unit_ends_the_game():
    game = desert()
    act(game, "remove far")
    assert game["result"] == "commonwealth"


def test_a_waiting_carrier_is_brought_on_with_its_passengers():
    game = desert(
        commonwealth=[
            "t british truck 0505 arrives=3",
            "a british INF aboard=t",
            "b british INF 0101",
        ]
    )
    act(game, "restore t 0808")
    assert game["pieces"]["a"]["at"] == "0808"


def test_a_pieces_markers():
    game = desert(commonwealth=["a british INF 0505", "t british truck 0505"])
    for marker in ("reduced", "demoralised", "spent", "dug-in"):
        act(game, f"set a {marker}")
    a = game["pieces"]["a"]
    assert (a["steps"], a["state"], a["spent"], a["dug_in"]) == (1, "demoralised", True, True)
    for marker in ("full", "good", "fresh", "in-the-open"):
        act(game, f"set a {marker}")
    assert game["pieces"]["a"] == desert(commonwealth=["a british INF 0505"])["pieces"]["a"]
    assert "does not apply" in refusal(game, "set t dug-in")
    assert "set PIECE good | disrupted" in refusal(game, "set a happy")


def test_markers_on_the_ground_take_effect():
    game = active("a", commonwealth=["a british INF 0505"])
    act(game, "mark wire 0506")
    act(game, "mark mines-2 0506")
    assert (game["wire"], game["minefields"]) == (["0506"], {"0506": 2})
    assert (
        game.preview("move a 0506").notes
        != active("a", commonwealth=["a british INF 0505"]).preview("move a 0506").notes
    )
    act(game, "clear 0506")
    assert (game["wire"], game["minefields"]) == ([], {})
    assert "no marker" in refusal(game, "clear 0506")
    assert refusal(game, "mark smoke 0506")


def test_an_objective_can_be_given_to_a_side():
    game = desert(objectives=[{"hex": "0505", "points": 3}])
    act(game, "give 0505 axis")
    assert game["control"] == {"0505": "axis"}
    assert "does not score" in refusal(game, "give 0606 axis")


def test_no_piece_is_touched_while_a_side_is_asked_to_fire():
    game = active(
        "t", commonwealth=["t british A13 0501 tank_leader=true"], axis=["g italian 47mm 0505"]
    )
    game.order("move t 0502 0503")
    assert "opportunity fire" in refusal(game, "remove g")
    act(game, "score axis 1")
    assert game["phase"] == "opportunity"
