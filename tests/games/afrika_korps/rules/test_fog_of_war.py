"""Fog of war: what is spotted, halting, ambush, mines, and what each side is told."""

import pytest

from sangar.core import Refusal, interventions
from sangar.core.fog import SPECTATOR
from tests.games.afrika_korps.desert import active, always, codes, desert
from tests.i18n.books import AFRIKA_KORPS

FOG = {"fog_of_war": True}
US, THEM = "commonwealth", "axis"
TANK = ["t british A13 0502 tank_leader=true"]
GUN = ["g italian 47mm 0508 dug_in=true", "far italian INF 2424"]


def known(game, viewer=US):
    return game.match.summary(viewer)


def told(game, viewer=US):
    return game.match.log.seen[viewer].events


def approaching(ambush, **entries):
    """The tank is active, six hexes from a dug-in gun with this standing order."""
    game = active("t", commonwealth=TANK, axis=GUN, rules=FOG, **entries)
    interventions.set_standing_orders(game.match, THEM, {"usual": ambush})
    return game


@pytest.mark.parametrize(("hex", "seen"), [("0514", True), ("0515", False)])
def test_a_piece_in_the_open_is_known_as_far_as_the_visibility(hex, seen):
    game = desert(commonwealth=TANK, axis=[f"i italian INF {hex}"], rules=FOG)
    assert ("i" in known(game)["pieces"]) == seen
    assert "i" in game["pieces"]


def test_a_mover_halts_where_it_finds_an_enemy_and_keeps_its_points():
    game = approaching("hold")
    game.order("move t 0503 0504 0505 0506 0507")
    assert (game.piece("t")["at"], game["moving"]) == ("0505", {"piece": "t", "used": 3})
    assert codes(told(game)) == ["moves", "halts", "spots"]
    AFRIKA_KORPS.assert_example_gives("fog-of-war", 508 - 505)


def test_a_move_is_planned_as_if_the_unseen_were_not_there():
    game = approaching("hold")
    assert game.plan("move t 0508").path == (503, 504, 505, 506, 507, 508)
    with pytest.raises(Refusal, match="no piece called"):
        game.match.order("antitank g with t")


def test_an_unseen_gun_fires_by_its_standing_order_without_a_pause():
    game = approaching(0)
    game.order("move t 0503 0504", "11")
    assert (game["to_act"], game.piece("g")["spent"]) == (US, True)
    assert "anti-tank" in codes(told(game))
    assert known(game)["pieces"]["g"]["at"] == "0508"


def test_an_unseen_gun_that_holds_its_fire_leaves_no_trace():
    game = approaching("hold")
    game.order("move t 0503 0504")
    assert (game["to_act"], codes(told(game))) == (US, ["moves"])


def test_the_order_ambush_sets_the_threshold():
    game = desert(commonwealth=TANK, axis=GUN, rules=FOG, start="12")
    game.play("ambush 0", "ambush hold g", "pass", "activate t", "move t 0503 0504")
    assert not game.piece("g")["spent"]
    with pytest.raises(Refusal, match="no fog of war"):
        desert().match.order("ambush 10")


def test_a_seen_unit_that_can_fire_is_asked_as_usual():
    game = active("t", commonwealth=TANK, axis=["g italian 47mm 0508"], rules=FOG)
    game.order("move t 0503 0504")
    assert known(game)["to_act"] == known(game, THEM)["to_act"] == THEM


def test_a_piece_lost_from_sight_leaves_a_mark_and_only_the_seen_part_of_its_path():
    game = active("c", commonwealth=TANK, axis=["c italian truck 0513"], rules=FOG)
    game.order("move c 0514 0515 0516")
    truck = known(game)["pieces"]["c"]
    assert (truck["at"], truck["status"]) == (None, "unseen")
    assert truck["last_seen"] == {"at": "0514", "turn": 1}
    assert [event.params["path"] for event in told(game)] == [["0514"]]


def test_passengers_and_tank_leaders_are_secret():
    ours = [*TANK, "lorry british truck 0602", "p british INF aboard=lorry"]
    game = desert(commonwealth=ours, axis=["i italian INF 0510"], rules=FOG)
    pieces = game.match.fork(viewer=THEM).state.pieces
    assert list(pieces) == ["t", "lorry", "i"]
    assert not pieces["t"].counter.tank_leader


def test_passengers_lost_with_a_seen_carrier_become_known():
    theirs = ["lorry italian truck 0504", "p italian INF aboard=lorry", "far italian INF 2424"]
    game = active("t", commonwealth=TANK, axis=theirs, rules=FOG, charts=always("X"))
    game.order("fire 0504 with t", "33")
    assert known(game)["pieces"]["p"]["status"] == "eliminated"
    assert known(game)["score"] == game["score"]


def test_shells_from_an_unseen_gun_tell_the_effect_and_not_the_firer():
    theirs = ["g italian 105mm 0520", "lt italian lieutenant 0510"]
    game = active("g", commonwealth=TANK, axis=theirs, rules=FOG, charts=always("-"))
    game.order("bombard 0502 with g", "33")
    [event] = told(game)
    assert (codes([event]), event.params) == (["unseen-fire"], {"hex": "0502", "result": "-"})
    assert known(game)["dice_rolled"] == game["dice_rolled"] - 2


def test_a_minefield_shows_when_spotted_and_its_strength_when_entered():
    markers = {"minefield": {"0503": 3, "0520": 1}, "mines_laid_by": THEM}
    game = active("t", commonwealth=TANK, markers=markers, rules=FOG)
    assert known(game)["minefields"] == {"0503": None}
    assert known(game, THEM)["minefields"] == {"0503": 3, "0520": 1}
    game.order("move t 0503", "111")
    assert known(game)["minefields"] == {"0503": 3}


def test_a_dummy_stops_the_first_unit_and_is_absent_without_fog():
    markers = {"minefield": {"0503": 0}}
    game = active("t", commonwealth=TANK, markers=markers, rules=FOG)
    assert "dummy-minefield" in codes(game.order("move t 0503"))
    assert (known(game)["minefields"], game["moving"]) == ({}, None)
    assert desert(markers=markers)["minefields"] == {}


def test_a_mover_halts_for_mines_that_it_finds_on_its_path():
    rules = FOG | {"night": True, "visibility": 1}
    game = active("t", commonwealth=TANK, markers={"minefield": {"0505": 1}}, rules=rules)
    game.order("move t 0503 0504 0505 0506")
    assert game.piece("t")["at"] == "0504"


def test_a_hex_that_changes_hands_unseen_is_not_known_to():
    goals = [{"hex": "2423", "held_by": US}]
    game = active("far", axis=["far italian INF 2424"], objectives=goals, rules=FOG)
    game.order("move far 2423")
    assert (game["control"], known(game)["control"]) == ({"2423": THEM}, {"2423": US})
    assert game.match.log.seen_by(US, None) is None


def test_a_move_is_final_even_if_it_found_nothing_and_an_activation_is_not():
    game = active("t", commonwealth=TANK, rules=FOG)
    assert game.match.undoable
    game.order("move t 0503")
    assert not game.match.undoable
    with pytest.raises(Refusal, match="fog of war"):
        interventions.go_back(game.match, 0, game.match)


def test_a_spectator_does_not_learn_that_a_hidden_gun_is_watching():
    game = desert(commonwealth=TANK, axis=GUN, rules=FOG)
    assert "t" in known(game, THEM)["pieces"]
    assert known(game, SPECTATOR)["pieces"] == {}
    in_the_open = desert(commonwealth=TANK, axis=["i italian INF 0510"], rules=FOG)
    assert list(known(in_the_open, SPECTATOR)["pieces"]) == ["t", "i"]


def test_a_flight_through_dead_ground_is_told_as_far_as_where_it_is_seen_to_end():
    picture = "~ . ~\n" * 5 + "~ v ~\n" + "~ . ~\n"
    runner, gun = "i british INF 0205 state='demoralised'", "g german 88mm 0201"
    game = active("i", picture, commonwealth=[runner], axis=[gun], rules=FOG)
    game.order("recover i", "66")
    flight = [event.params for event in told(game, THEM) if "path" in event.params]
    assert [(step["start"], step["hex"]) for step in flight] == [("0205", "0207")]
    assert known(game, THEM)["pieces"]["i"]["at"] == flight[0]["hex"]
