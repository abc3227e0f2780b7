"""Assault, and leaving an enemy's hex."""

import pytest

from tests.games.afrika_korps.desert import active, always, amounts, rolls

PLATOON = ["lt british lieutenant 0101", "a british INF 0101"]
ENEMY = ["x italian INF 0102"]
FAR = "far italian INF 2424"
LOCKED = {
    "commonwealth": ["a british INF 0102", "b british INF 0102", "lt british lieutenant 0102"]
}


def test_both_sides_roll_and_the_results_apply_together():
    pieces = ["lt australian lieutenant 0505 morale=9 fire=1", "a australian INF 0505"]
    game = active(
        "lt", commonwealth=[*pieces, "b australian INF 0505"], axis=["x italian INF 0506"]
    )
    events = game.order("assault 0506 with lt a b", "3 4 11 33 33 54")
    assert rolls(events) == ["assault", "assault", "morale x", "morale lt", "morale a", "morale b"]
    assert [event.params.get("column") for event in events[1:3]] == [18, 3]
    assert (game.piece("x")["steps"], game.piece("b")["state"]) == (1, "disrupted")
    assert game.each("at", "lt a b") == ["0506"] * 3


def test_a_side_that_is_wiped_out_still_strikes():
    game = active("a", commonwealth=PLATOON, axis=ENEMY, charts=always("2X"))
    game.order("assault 0102 with a", "1 1")
    assert (game.each("steps", "a x"), game["result"]) == ([0, 0], "draw")


@pytest.mark.parametrize(
    ("piece", "rule"),
    [
        ("HMG", None),
        ("BREN", None),
        ("Rolls-Royce", None),
        ("A13 tank_leader=true", None),
        ("A13", "assault"),
        ("truck", "assault"),
        ("2-pdr", "assault"),
        ("2-pdr portee=true", "assault"),
        ("sergeant", "assault"),
        ("INF state=disrupted", "assault"),
        ("INF state=demoralised", "command"),
    ],
)
def test_who_may_go_in(piece, rule):
    game = active("lt", commonwealth=[*PLATOON, f"p british {piece} 0101"], axis=ENEMY)
    assert game.ruling("assault 0102 with p") == rule


def test_attackers_need_an_empty_carrier_an_open_hex_and_room():
    pieces = ["c british BREN 0101", "r british sergeant aboard=c", "k british BREN 0101"]
    pieces += [f"{id} british INF 0202" for id in "def"]
    game = active("lt", ".\n#", commonwealth=PLATOON + pieces, axis=ENEMY)
    rulings = [game.ruling(f"assault 0102 with {ids}") for ids in ("c", "k", "a d e f", "a d e")]
    assert rulings == ["assault", "ditch", "stacking", None]


def test_those_already_there_assault_unled_or_disrupted_but_once_a_segment():
    pieces = ["a british INF 0102 state=disrupted", "b british INF 0102"]
    game = active("a", commonwealth=pieces, axis=ENEMY, charts=always("M"))
    assert rolls(game.order("assault 0102 with a", "1 1 11 11"))[2:] == ["morale x", "morale a"]
    assert game.ruling("assault 0102 with b") == "assault"


@pytest.mark.parametrize(
    ("defenders", "strength"),
    [
        (["HMG state=disrupted", "INF state=disrupted", "INF state=demoralised"], 5),
        (["81mm", "47mm", "truck"], 3),
        (["INF steps=1", "20mm portee=true"], 2),
        (["INF", "captain fire=1", "sergeant fire=2", "major fire=3 state=demoralised"], 5),
        (["L3/35", "captain fire=1"], 4),
    ],
)
def test_the_defenders_strength(defenders, strength):
    axis = [f"x{n} italian {piece} 0102" for n, piece in enumerate(defenders)]
    game = active("a", commonwealth=PLATOON, axis=axis)
    assert game.plan("assault 0102 with a").defence.strength == strength


def test_trucks_and_portees_alone_roll_no_die():
    axis = ["p italian 47mm 0102 portee=true", "t italian truck 0102", FAR]
    game = active("a", commonwealth=PLATOON, axis=axis, charts=always("2X"))
    game.order("assault 0102 with a", "6")
    assert (game.each("steps", "p t a"), game["score"]["commonwealth"]) == ([0, 0, 2], 1)


@pytest.mark.parametrize(
    ("ground", "party", "enemy", "attack", "defence"),
    [
        (".", "a", "INF", {}, {}),
        (".", "a lt", "INF", {"leader": 1}, {}),
        (".", "a", "INF morale=9", {}, {"morale": 1}),
        (".", "a", "INF state=demoralised", {"morale": 1, "enemy-demoralised": 1}, {}),
        ("u", "a", "INF", {"entrenched": -2}, {}),
        ("u", "e", "INF", {"entrenched": -2, "engineers": 1}, {}),
        (".", "e", "INF dug_in=true", {}, {}),
        ("v", "a", "INF", {"wadi": -1}, {}),
        ("1", "a", "INF", {}, {"uphill": 1}),
    ],
)
def test_the_shifts(ground, party, enemy, attack, defence):
    game = active(
        "a",
        f".\n{ground}",
        commonwealth=[*PLATOON, "e british ENG 0101"],
        axis=[f"x italian {enemy} 0102"],
        sides={"axis": {"morale": [8, 7]}},
    )
    plan = game.plan(f"assault 0102 with {party}")
    assert (amounts(plan.attack.shifts), amounts(plan.defence.shifts)) == (attack, defence)


@pytest.mark.parametrize(
    ("tank", "shifted"),
    [("german PzII", True), ("german SdKfz~222", False), ("italian L3/35", False)],
)
def test_german_tanks_with_german_foot_gain_a_column(tank, shifted):
    game = active("a", commonwealth=PLATOON, axis=["x german INF 0102", f"t {tank} 0102"])
    assert ("combined-arms" in amounts(game.plan("assault 0102 with a").defence.shifts)) == shifted


def test_positions_and_height_help_only_against_attackers_who_enter():
    plan = active("a", ".\n1u", axis=ENEMY, **LOCKED).plan("assault 0102 with a")
    assert (plan.first_fire, amounts(plan.attack.shifts), plan.defence.shifts) == (
        False,
        {"morale": 1},
        (),
    )


def test_dug_in_defenders_fire_first_and_survivors_fight_as_they_then_are():
    game = active("a", commonwealth=PLATOON, axis=["x italian HMG 0102 dug_in=true"])
    events = game.order("assault 0102 with a", "6 33 1")
    assert rolls(events) == ["assault", "morale a", "assault"]
    assert (game.piece("a")["state"], events[-1].params["strength"]) == ("disrupted", 1)


def test_attackers_roll_for_marsh_and_mines_first_and_if_none_is_left_nobody_fights():
    pieces = ["t british A13 0101 tank_leader=true", *PLATOON]
    mines = {"minefield": {"0102": 2}}
    game = active(
        "a", ".\nm", commonwealth=[*pieces, "b british INF 2401"], axis=ENEMY, markers=mines
    )
    assert rolls(game.order("assault 0102 with t a lt", "5 66")) == ["marsh t", "mines a"]
    assert game.piece("lt")["at"] == "0102"


@pytest.mark.parametrize(
    ("attacker", "steps"), [("INF", [2, 0]), ("ENG", [1, 0]), ("Rolls-Royce", [1, 0])]
)
def test_closed_vehicles_lose_steps_last_and_only_to_engineers_or_anti_tank(attacker, steps):
    axis = ["t italian L3/35 0102", "l italian truck 0102"]
    pieces = [PLATOON[0], f"a british {attacker} 0101", "b british INF 2401"]
    game = active("a", commonwealth=pieces, axis=axis, charts=always("2X"))
    game.order("assault 0102 with a", "1 1 11" + " 11" * (attacker == "Rolls-Royce"))
    assert game.each("steps", "t l") == steps


def test_defending_does_not_spend_a_unit_and_an_assault_draws_no_opportunity_fire():
    game = active(
        "a", commonwealth=PLATOON, axis=[*ENEMY, "h italian HMG 0104"], charts=always("-")
    )
    game.order("assault 0102 with a", "1 1")
    assert (game["to_act"], game.each("spent", "a x")) == ("commonwealth", [True, False])


def test_leaving_is_one_hex_to_a_free_hex_and_never_an_assault_or_an_exit():
    axis = [*ENEMY, "y italian truck 0103", "c italian captain 0101"]
    game = active("a", axis=axis, **LOCKED)
    for order in (
        "move a 0202 0302",
        "move a 0302",
        "move a 0101",
        "assault 0103 with a",
        "exit a",
    ):
        assert game.ruling(order) == "disengage"


@pytest.mark.parametrize(("result", "dice", "at"), [("X", "1 66", "0101"), ("2X", "1", None)])
def test_only_the_last_unit_to_leave_is_rolled_against_and_alone(result, dice, at):
    game = active("a", axis=["x italian 81mm 0102"], charts=always(result), **LOCKED)
    game.play("move a 0101", f"move b 0101 @ {dice}", "move lt 0101")
    assert (game.each("at", "b lt"), game.piece("x")["spent"]) == ([at, "0101"], False)


def test_the_roll_against_a_leaving_unit_has_only_the_shifts_for_either_side():
    axis = [*ENEMY, "c italian captain 0102 fire=2"]
    game = active("a", ".\n1v", commonwealth=["a british INF 0102"], axis=axis)
    assert game.preview("move a 0101").notes[1].params == {"column": 9}
