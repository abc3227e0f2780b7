"""Destinations beyond one turn's move, and the way round to a neighbouring hex."""

import pytest

from sangar.core import Refusal
from tests.games.afrika_korps.desert import desert
from tests.games.afrika_korps.views.queries import COMPANY, activated, ask


def test_a_far_hex_is_a_destination_for_a_group_or_a_piece_and_a_near_one_is_not():
    match = activated().match
    group = ask(match, "move", piece="cap", hex="0515", scope="group")
    assert (group["title"], group["onward"]) == ("On to 0515", "0515")
    assert (group["party"], group["and_end"]) == (["cap", "a", "b", "c"], "Move and end")
    alone = ask(match, "move", piece="a", hex="0515")
    assert (alone["paths"]["a"][-1], alone["onward"], alone["safe"]) == ("0508", "0515", False)
    assert "and_end" not in alone
    assert "onward" not in ask(match, "move", piece="cap", hex="0507", scope="group")


def test_only_those_who_kept_the_destination_go_on():
    about = {"piece": "cap", "hex": "0515", "scope": "group", "marching": ["cap", "b"]}
    card = ask(desert(commonwealth=COMPANY).match, "move", activating={"piece": "cap"}, **about)
    assert card["orders"][0] == "activate cap"
    assert set(card["paths"]) == set(card["party"]) == {"cap", "b"}
    assert "and_end" not in card


def test_passengers_keep_the_destination_and_a_gun_on_the_ground_does_not():
    own = ["t british truck 0101", "a british INF aboard=t", "g british 25-pdr 0101"]
    card = ask(activated("t", commonwealth=own).match, "move", piece="t", hex="0120", scope="stack")
    assert card["party"] == ["t", "a"]


def test_a_neighbour_reached_only_by_a_way_round_is_the_same_move_tapped_or_typed():
    """A point and a half are left. The desert costs 2, and three hexes of road cost 1½."""
    road = {"roads": [["0102", "0101", "0201", "0202"]]}
    game = activated("t", commonwealth=["t british truck 0101"], map=road)
    game.order("move t " + "0102 0101 " * 10 + "0102")
    assert "0202" in ask(game.match, "piece", piece="t")["reach"]
    assert ask(game.match, "move", piece="t", hex="0202")["orders"] == ["move t 0101 0201 0202"]
    assert game.match.plan("move t 0202").path == (101, 201, 202)
    with pytest.raises(Refusal):  # a path that is spelt out is not altered
        game.match.plan("move t 0202 0201")
