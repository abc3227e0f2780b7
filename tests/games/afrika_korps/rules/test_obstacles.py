"""Salt marsh, ditches, wire, positions and mines."""

from fractions import Fraction

import pytest

from tests.games.afrika_korps.desert import active, desert, rolls

LORRY = ["t british truck 0101", "a british INF 0101"]


@pytest.mark.parametrize(
    ("partial", "rules", "wrecks"),
    [
        ([], {}, "56"),
        (["0102"], {}, ""),
        ([], {"marsh_modifier": 1}, "456"),
        (["0102"], {"marsh_modifier": 1}, "6"),
        ([], {"marsh_exactly_five": True}, "5"),
        ([], {"marsh_exactly_five": True, "marsh_modifier": 2}, "3"),
        (["0102"], {"marsh_exactly_five": True}, ""),
    ],
)
def test_the_faces_that_wreck_a_vehicle_in_marsh(partial, rules, wrecks):
    shaded = {"areas": [{"hexes": ["0102"], "partial": partial}]}
    for face in "123456":
        game = active("t", ".\nm", commonwealth=LORRY, map=shaded, rules=rules)
        assert game.preview("move t 0102").notes[1].params["chance"] == Fraction(len(wrecks), 6)
        game.order("move t 0102", face)
        assert (game.piece("t")["status"] == "eliminated") == (face in wrecks)


def test_vehicles_roll_in_every_marsh_hex_even_on_a_road_and_foot_never():
    road = {"roads": [["0101", "0102", "0103", "0104", "0105"]]}
    game = active("t", ".\nm\nm\nm", commonwealth=LORRY, map=road)
    game.order("move a 0102 0103")
    wreck = game.order("move t 0105", "4 5")[-1]
    assert (wreck.code, wreck.params["hex"]) == ("ak.event.marsh-wreck", "0103")


def test_a_wreck_puts_its_passengers_down_disrupted_and_spent_even_in_a_full_hex():
    riders = ["a british INF aboard=t", "lt british lieutenant aboard=t state=demoralised"]
    crowd = [f"{id} british INF 0102" for id in "xyz"]
    game = active("t", ".\nm", commonwealth=["t british truck 0101", *riders, *crowd])
    game.order("move t 0102", "5")
    assert game.each("state", "a lt") == ["disrupted", "demoralised"]
    assert [game.piece("a")[key] for key in ("at", "aboard", "spent")] == ["0102", None, True]
    assert game["score"]["axis"] == 0


def test_a_towed_gun_is_lost_in_the_marsh():
    game = active("t", ".\nm", commonwealth=[*LORRY, "g british 25-pdr aboard=t"])
    game.order("move t 0102", "6")
    assert (game.piece("g")["status"], game["score"]["axis"]) == ("eliminated", 1)


@pytest.mark.parametrize(
    "vehicle", ["Matilda", "truck", "BREN", "Rolls-Royce", "2-pdr portee=true"]
)
def test_a_ditch_bars_vehicles_and_not_foot(vehicle):
    game = active("a", ".\n#", commonwealth=["a british INF 0101", f"v british {vehicle} 0101"])
    assert (game.ruling("move v 0102"), game.ruling("move a 0102")) == ("ditch", None)


@pytest.mark.parametrize("workers", ["eee", "iiiii", "iiee", "eiiii"])
def test_a_ditch_takes_three_turns_of_engineers_or_five_of_infantry(workers):
    pieces = ["e british ENG 0101", "i british INF 0101", "t british Matilda 0102"]
    game = desert("#", commonwealth=pieces)
    for id in workers:
        assert game["ditch"] == ["0101"]
        game.play(f"activate {id}", f"fill {id}")
        game.next_turn()
    game.play("activate t", "move t 0101")
    assert game["ditch"] == []


@pytest.mark.parametrize(
    ("worker", "rule"),
    [("BERS", None), ("HMG", "ditch"), ("captain", "ditch"), ("ENG state=disrupted", "ditch")],
)
def test_who_can_fill_a_ditch(worker, rule):
    game = active("w", "#", axis=[f"w italian {worker} 0101", "far italian INF 2424"])
    assert game.ruling("fill w") == rule


def test_one_unit_works_on_a_ditch_each_turn_and_does_nothing_else():
    pieces = ["e british ENG 0101", "i british INF 0101"]
    game = active("e", "#", commonwealth=pieces, axis=["x italian INF 0103"])
    game.order("fill e")
    assert (game.ruling("fill i"), game.ruling("fire 0103 with e")) == ("ditch", "command")
    assert game["ditch_work"] == {"0101": 5}


def test_no_work_is_done_with_the_enemy_in_the_hex():
    game = active("e", "#x", commonwealth=["e british ENG 0101"], axis=["x italian INF 0101"])
    assert (game.ruling("fill e"), game.ruling("cut e")) == ("ditch", "wire")


def test_a_unit_that_has_worked_adds_nothing_when_assaulted():
    game = active(
        "e",
        "#",
        commonwealth=["e british ENG 0101", "i british INF 0101"],
        axis=["lt italian lieutenant 0102", "x italian INF 0102"],
    )
    game.play("fill e", "end", "activate lt")
    defence = game.plan("assault 0101 with x").defence
    assert (defence.strength, defence.pierces) == (4, False)


def test_cutting_wire_is_the_whole_action_of_foot_that_starts_there():
    pieces = [
        "lt british lieutenant 0101",
        "a british INF 0101",
        "b british INF 0201 state=disrupted",
    ]
    game = active("lt", ". x\nx .", commonwealth=pieces)
    game.order("move a 0102")
    assert game.ruling("cut a") == "command"
    game.order("move a 0103")
    assert game.ruling("move a 0104") == "movement"
    game.order("cut b")
    assert (game["wire"], game.ruling("move b 0301")) == (["0102"], "command")


@pytest.mark.parametrize("type", ["BREN", "Rolls-Royce", "truck", "2-pdr", "lieutenant"])
def test_only_foot_cuts_wire_and_only_tanks_crush_it(type):
    game = active("v", "x", commonwealth=[f"v british {type} 0101", "a british INF 0101"])
    assert (game.ruling("cut v"), game.ruling("crush a")) == ("wire", "wire")
    assert game.ruling("crush v") in ("wire", "movement")


def test_a_tank_crushes_wire_for_three_points_on_top_of_entering():
    game = active("t", ".\nx", commonwealth=["t british A13 0101", "m british Matilda 0101"])
    game.order("move m 0102")
    assert game.ruling("crush m") == "wire"
    game.play("move t 0102", "crush t", "move t 0105")
    assert (game["wire"], game.ruling("move t 0106")) == ([], "movement")


def test_a_disrupted_tank_moves_a_hex_or_else_crushes():
    entries = {"picture": "x\nx", "commonwealth": ["t british A13 0101 state=disrupted"]}
    for first, second in (("crush t", "move t 0102"), ("move t 0102", "crush t")):
        game = active("t", **entries)
        game.order(first)
        assert game.ruling(second) == "movement"


def test_digging_in_takes_two_actions_in_one_hex_and_is_lost_by_moving():
    game, seen = desert(commonwealth=["a british INF 0505"]), []
    for order in ("dig a", "move a 0506", "dig a", "dig a", "move a 0505"):
        game.play("activate a", order)
        game.next_turn()
        seen.append(game.piece("a")["dug_in"])
    assert seen == [False, False, False, True, False]


@pytest.mark.parametrize(
    ("ground", "others", "shift"),
    [
        (".", [], -1),
        (".", ["b italian INF 0103"], 0),
        (".", ["b italian truck 0103", "c italian captain 0103"], -1),
        (".", ["b italian 47mm 0103 portee=true"], -1),
        ("u", ["b italian 47mm 0103"], -2),
        ("u", ["b italian L3/35 0103"], 0),
    ],
)
def test_a_hex_is_a_position_when_all_its_combat_units_are_in_one(ground, others, shift):
    axis = ["a italian INF 0103 dug_in=true", *others]
    game = active("h", f".\n.\n{ground}", commonwealth=["h british HMG 0101"], axis=axis)
    assert sum(amount for _, amount in game.plan("fire 0103 with h").shifts) == shift


def mined(*pieces, strength=2):
    return active("a", commonwealth=pieces, markers={"minefield": {"0102": strength}})


@pytest.mark.parametrize(
    ("dice", "steps", "state"),
    [
        ("44", 2, "good"),
        ("55 34", 2, "good"),
        ("51 44", 2, "disrupted"),
        ("61 33", 1, "good"),
        ("65 45", 1, "demoralised"),
        ("66", 0, "good"),
    ],
)
@pytest.mark.parametrize("type", ["INF", "Matilda"])
def test_each_six_takes_a_step_and_any_five_or_six_forces_one_check(type, dice, steps, state):
    game = mined(f"a british {type} 0101")
    game.order("move a 0102", dice)
    assert (game.piece("a")["steps"], game.piece("a")["state"]) == (steps, state)


def test_a_unit_stops_in_mines_and_a_leader_ignores_them():
    game = mined("a british INF 0101", "lt british lieutenant 0101")
    assert game.ruling("move a 0102 0103") == "positions"
    assert game.plan("move a 0103").path == (202, 203, 103)
    game.order("move a 0102", "11")
    assert game.ruling("move a 0103") == "movement"
    game.order("move lt 0102 0103")


def test_engineers_in_good_order_stop_unharmed_and_lift_a_point_a_turn():
    game = mined("a british ENG 0101", "b british ENG 0101 state=disrupted")
    game.play("move a 0102")
    assert game.ruling("move a 0103") == "movement"
    game.order("move b 0102", "11")
    for left in ({"0102": 1}, {}):
        game.next_turn()
        game.order("activate a")
        assert game.ruling("sweep b") == "positions"
        game.order("sweep a")
        assert game["minefields"] == left


def test_entering_rolls_for_marsh_then_mines_then_lone_leaders():
    game = active(
        "t",
        ".\nm",
        commonwealth=["t british A13 0101 tank_leader=true"],
        axis=["lt italian lieutenant 0102", "g italian 47mm 0105"],
        markers={"minefield": {"0102": 1}},
    )
    events = game.order("move t 0102", "1 5 11 45")
    assert rolls(events) == ["marsh t", "mines t", "morale t", "capture lt"]
    assert game["phase"] == "opportunity"
