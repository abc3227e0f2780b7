"""Passengers, towing, portees, motorcycles and pushing guns."""

import pytest

from tests.games.afrika_korps.desert import active, always, rolls

PUSHING = {"manhandling": True}
LOADED = ["t british truck 0101", "a british INF aboard=t", "lt british lieutenant aboard=t"]


def test_loading_and_unloading_each_cost_the_carrier_a_point_an_order():
    pieces = ["t british truck 0505", "a british INF 0506", "lt british lieutenant 0505"]
    game = active("t", commonwealth=pieces)
    assert game.ruling("load t a") == "transport"
    game.play("load t lt", "move t 0506", "load t a", "move t 0509")
    assert game.each("at", "a lt") == ["0509"] * 2
    assert game.each("spent", "a lt") == [True] * 2
    game.order("unload t")
    assert (game["moving"]["used"], game.each("aboard", "a lt")) == (11, [None] * 2)
    assert game.ruling("load t a") == "command"


def test_a_transport_carries_one_foot_unit_or_gun_and_any_leaders():
    others = ["b british INF 0101", "g british 25-pdr 0101", "c british captain 0101"]
    game = active("t", commonwealth=[*LOADED, *others, "u british truck 0101", "k british A9 0101"])
    for order in ("load t b", "load t g", "load u b g", "load u k", "load u t", "load k b"):
        assert game.ruling(order) == "transport"
    assert (game.ruling("load t c"), game.ruling("load u a")) == (None, "transport")


def test_a_passenger_must_be_active_to_load():
    game = active("t without a", commonwealth=["t british truck 0101", "a british INF 0101"])
    assert game.ruling("load t a") == "command"


def test_a_passenger_neither_fires_nor_walks_and_is_spent_by_unloading():
    game = active("t", commonwealth=LOADED, axis=["x italian INF 0103"])
    assert game.ruling("fire 0103 with a") == game.ruling("move a 0102") == "transport"
    game.order("unload t a")
    assert (game.each("aboard", "a lt"), game.ruling("fire 0103 with a")) == (
        [None, "t"],
        "command",
    )


def test_a_disrupted_carrier_unloads_instead_of_moving():
    game = active("t", commonwealth=[LOADED[0] + " state=disrupted", *LOADED[1:]])
    game.order("unload t a")
    assert game.ruling("move t 0102") == game.ruling("unload t") == "movement"


def test_passengers_make_no_checks_and_are_lost_with_the_carrier_and_scored_once():
    entries = {"commonwealth": [*LOADED, "b british INF 2401"], "axis": ["h german HMG 0103"]}
    game = active("h", charts=always("M2"), **entries)
    assert rolls(game.order("fire 0101 with h", "11 11")) == ["direct-fire", "morale t"]
    game = active("h", charts=always("3X"), **entries)
    game.order("fire 0101 with h", "11")
    assert game.each("status", "t a lt") == ["eliminated"] * 3
    assert game.each("at", "t a lt") == game.each("aboard", "t a lt") == [None] * 3
    assert game["score"]["axis"] == 2


def test_passengers_leave_the_map_with_the_carrier_and_only_combat_units_score():
    rates = {"commonwealth": {"exit_points": {"north": 3}}}
    game = active("t", commonwealth=[*LOADED, "b british INF 2401"], sides=rates)
    game.order("exit t")
    assert game.each("status", "t a lt") == ["exited"] * 3
    assert (game["score"], game["active"]) == ({"commonwealth": 6, "axis": 0}, [])


def test_hitching_most_guns_takes_the_whole_segment_with_leaders_free():
    pieces = ["g british 2-pdr 0505", "t british truck 0505", "u british truck 0505"]
    game = active("g", commonwealth=[*pieces, "lt british lieutenant 0505"])
    game.order("move u 0506 0505")
    assert game.ruling("load u g") == "transport"
    game.order("load t g lt")
    assert game.ruling("move t 0506") == "movement"
    game.next_turn()
    game.play("activate t", "unload t")
    assert (game.piece("g")["spent"], game.ruling("move t 0506")) == (True, "movement")


def test_a_25_pounder_costs_three_points_each_time():
    pieces = ["g british 25-pdr 0505", "t british truck 0505", "lt british lieutenant 0505"]
    game = active("g", commonwealth=pieces)
    game.play("load t g lt", "move t 0508", "unload t")
    assert (game.piece("g")["at"], game["moving"]["used"]) == ("0508", 12)
    assert game.ruling("load t g") == "transport"


def test_an_active_25_pounder_fires_after_unhitching_and_is_hitched_after_firing():
    pieces = ["t british truck 0505", "g british 25-pdr aboard=t", "u british truck 0505"]
    game = active("t", commonwealth=pieces, axis=["x italian INF 0510"])
    game.play("move t 0506", "unload t", "fire 0510 with g @ 11")
    game.play("move u 0506", "load u g", "move u 0505", "unload u")
    assert (game.piece("g")["at"], game.ruling("fire 0510 with g")) == ("0505", "command")


def test_a_25_pounder_that_is_not_active_is_spent_when_unhitched():
    game = active("t without g", commonwealth=["t british truck 0505", "g british 25-pdr aboard=t"])
    game.order("unload t")
    assert game.piece("g")["spent"]


def test_a_gun_that_has_fired_stays_exposed_until_it_is_towed_elsewhere():
    pieces = ["t british truck 0101", "g british 25-pdr 0101"]
    game = active("t", "v", commonwealth=pieces, axis=["x italian INF 0106"])
    game.play("fire 0106 with g @ 11", "load t g", "unload t", "load t g")
    assert game.piece("g")["exposed"]
    game.order("move t 0201")
    assert not game.piece("g")["exposed"]


def test_a_portee_drives_as_a_truck_and_carries_nothing():
    game = active("p", commonwealth=["p british 2-pdr 1002 portee=true", "a british INF 1002"])
    assert game.ruling("unload p") == game.ruling("load p a") == "portee"
    assert game.ruling("dig p") == "positions"
    game.order("move p 1602")
    assert game.ruling("move p 1702") == "movement"


def test_a_portee_scores_and_holds_ground_as_a_combat_unit():
    pieces = ["p british 2-pdr 0505 portee=true", "a british INF 2401"]
    entries = {"axis": ["m italian M13/40 0508"], "objectives": [{"hex": "0505"}]}
    game = active("m", commonwealth=pieces, **entries)
    assert game["control"] == {"0505": "commonwealth"}
    game.order("antitank p with m", "34")
    assert (game.piece("p")["status"], game["score"]["axis"]) == ("eliminated", 1)


@pytest.mark.parametrize(("nation", "type"), [("italian", "BERS"), ("german", "INF")])
def test_motorcycles_dismount_for_good_with_their_steps_and_state(nation, type):
    game = active("m", axis=[f"m {nation} MTC 0505 steps=1 state=disrupted"])
    game.order("dismount m")
    now = game.piece("m")
    assert [now[key] for key in ("type", "steps", "state", "spent")] == [type, 1, "disrupted", True]
    game.next_turn("12")
    game.order("activate m")
    assert (game.ruling("dismount m"), game.ruling("dig m")) == ("dismount", None)


@pytest.mark.parametrize(
    ("gun", "pusher", "rule"),
    [
        ("british 2-pdr", "british INF", None),
        ("australian 6-pdr state=disrupted", "british HMG", None),
        ("italian 47mm", "italian BERS~HMG", None),
        ("italian 47mm", "italian BERS", None),
        ("german 50mm", "german ENG", None),
        ("german 37mm", "german INF", "manhandling"),
        ("british 25-pdr", "british INF", "manhandling"),
        ("british 2-pdr portee=true", "british INF", "manhandling"),
        ("british 2-pdr", "british MG", "manhandling"),
        ("british 2-pdr", "british INF state=disrupted", "manhandling"),
        ("british 2-pdr state=demoralised", "british INF", "command"),
    ],
)
def test_only_the_listed_troops_push_the_listed_guns(gun, pusher, rule):
    side = "commonwealth" if "british" in pusher else "axis"
    game = active("g", rules=PUSHING, **{side: [f"g {gun} 0505", f"p {pusher} 0505"]})
    assert game.ruling("push g 0506 with p") == rule


def test_pushing_is_an_option_and_one_hex_is_all_the_movement_of_both():
    pieces = [
        "g british 2-pdr 0101",
        "p british INF 0101",
        "x british INF 0201",
        "y british MG 0201",
    ]
    assert active("g", commonwealth=pieces).ruling("push g 0102 with p") == "manhandling"
    game = active("g", ". .\n. ~", commonwealth=pieces, rules=PUSHING)
    rulings = [game.ruling(f"push g {hex} with p") for hex in ("0103", "0201", "0202")]
    assert rulings == ["manhandling", "stacking", "terrain"]
    game.order("push g 0102 with p")
    assert game.each("at", "g p") == ["0102"] * 2
    assert (game.ruling("move p 0103"), game.ruling("dig g")) == ("movement", "command")


def test_both_gun_and_pusher_meet_mines_and_opportunity_fire():
    game = active(
        "g",
        commonwealth=["g british 2-pdr 0101", "p british INF 0101", "lt british lieutenant 0101"],
        axis=["h italian HMG 0105"],
        markers={"minefield": {"0102": 1}},
        rules=PUSHING,
        charts=always("M"),
    )
    assert rolls(game.order("push g 0102 with p", "1 1")) == ["mines g", "mines p"]
    assert rolls(game.order("fire 0102 with h", "11 11 11"))[1:] == ["morale g", "morale p"]
