import pytest

from tests.games.afrika_korps.desert import active, desert
from tests.games.afrika_korps.views.queries import activated, ask, texts

SURRENDER = {"axis": ["z italian INF 0506", "far italian INF 2424"], "rules": {"surrender": True}}
TANK = "t british A13 0505"


def test_a_tap_on_a_neighbour_proposes_fire_and_offers_an_assault():
    match = activated(axis=["z italian INF 0506"]).match
    attack = ask(match, "attack", piece="a", hex="0506")
    assert list(attack["methods"]) == ["fire", "assault"]
    assert sum(bar["chance"] for bar in attack["charts"][0]["bars"]) == pytest.approx(1)
    assault = ask(match, "attack", piece="a", hex="0506", method="assault", without=["b", "c"])
    assert assault["orders"] == ["assault 0506 with cap a"]


def test_an_enemy_that_cannot_be_attacked_says_why():
    match = activated(axis=["z italian INF 0515"]).match
    assert ask(match, "attack", piece="a", hex="0515", shown="z")["why"]["rule"] == "direct-fire"


def test_a_leader_or_a_unit_out_of_range_points_the_fire_of_the_others():
    match = activated(axis=["z italian INF 0905"]).match
    assert list(ask(match, "piece", piece="cap")["targets"]) == ["0905"]
    for piece in ("cap", "b"):
        attack = ask(match, "attack", piece=piece, hex="0905", shown="z")
        assert attack["orders"] == ["fire 0905 with c"]
    assert (
        texts(attack)[0] == "The British 2nd infantry platoon cannot attack there, but others can"
    )


def test_fire_that_can_do_nothing_is_not_marked_and_says_why():
    match = activated("a", commonwealth=["a british INF 0505"], axis=["z italian L3/35 0507"]).match
    assert ask(match, "piece", piece="a")["targets"] == {}
    assert "can harm the armour" in texts(ask(match, "attack", piece="a", hex="0507"))[0]


def test_heavy_fire_on_a_tank_says_how_little_the_chart_means():
    guns = [f"{id} british HMG 0505" for id in "ab"]
    match = activated("a", commonwealth=guns, axis=["z italian L3/35 0506"]).match
    said = texts(ask(match, "attack", piece="a", hex="0506", without=["b"]))
    assert (said[0], "ignore M results" in said[1]) == ("Taking part: 1 of 2", True)


def test_a_hex_that_can_be_asked_to_surrender_can_also_be_fired_on_or_assaulted():
    match = desert(commonwealth=[TANK], **SURRENDER).match
    about = {"piece": "t", "hex": "0506", "activating": {"piece": "t"}}
    card = ask(match, "attack", **about)
    assert list(card["methods"])[:2] == ["demand", "fire"]
    assert card["orders"] == ["demand 0506"]
    fire = ask(match, "attack", **about, method="fire")
    assert fire["orders"] == ["activate t", "fire 0506 with t"]
    assert ask(match, "attack", **about, armed=True)["orders"] == fire["orders"]


def test_with_nobody_selected_a_demand_names_who_could_attack_instead():
    match = desert(commonwealth=[TANK, "idle british INF 2001"], **SURRENDER).match
    assert ask(match, "attack", hex="0506")["attackers"] == ["t"]


def test_a_demand_does_not_hide_the_fire_of_the_rest_of_the_group():
    match = active("t", commonwealth=[TANK, "lorry british truck 0505"], **SURRENDER).match
    assert "fire" in ask(match, "attack", piece="lorry", hex="0506")["methods"]


def test_the_card_says_when_the_scenario_forbids_a_demand_that_print_allows():
    rules = {"rules": {"surrender": True, "surrender_to_tanks": "demoralised"}}
    match = desert(commonwealth=[TANK], **SURRENDER | rules).match
    for about in ({}, {"piece": "t", "activating": {"piece": "t"}}):
        card = ask(match, "attack", hex="0506", shown="z", **about)
        assert "changes the printed rule" in texts(card)[0]


def test_a_barrage_can_save_batteries_and_is_offered_beside_fire():
    pieces = ["lt british lieutenant 0505", "a british INF 0505"]
    sides = {"commonwealth": {"offboard": [12, 8, 6]}}
    game = desert(commonwealth=pieces, axis=["z italian INF 0507"], sides=sides)
    card = ask(game.match, "attack", hex="0507")
    assert (card["orders"], card["battery_labels"][1]) == (["barrage 0507"], "2 (strength 20)")
    about = {"piece": "a", "hex": "0507", "activating": {"piece": "lt"}}
    assert list(ask(game.match, "attack", **about)["methods"]) == ["fire", "barrage"]
    (order,) = ask(game.match, "attack", **about, method="barrage", batteries=1)["orders"]
    game.order(order, "11")
    assert game["batteries"]["commonwealth"] == [8, 6]


def test_one_confirmation_gives_every_shot_of_the_group_at_a_tank():
    own = ["s british A13 0505 tank_leader=true", "t british A13 0505 steps=1"]
    match = activated("s", commonwealth=own, axis=["z italian M13/40 0507"]).match
    card = ask(match, "attack", piece="s", hex="0507")
    # The tank at full strength is efficient, and has two shots.
    assert card["following"] == {
        "label": "Fire all 3",
        "orders": ["antitank z with s", "antitank z with t"],
    }
    assert texts(card)[0].startswith("Further shots")
