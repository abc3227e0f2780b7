"""Direct fire: strengths, leaders and shifts."""

from fractions import Fraction

import pytest

from tests.games.afrika_korps.desert import active, amounts

TARGET = ["x italian INF 0507"]
THREE = [f"{id} italian INF 0102" for id in "xyz"]


def shot(*pieces, firers="a b", **entries):
    game = active("a", commonwealth=pieces, axis=TARGET, **entries)
    return game.plan(f"fire 0507 with {firers}")


def test_strengths_and_the_leaders_bonus_add_up():
    pieces = ["lt british lieutenant 0505 fire=1", "i british INF 0505", "m british MG 0505"]
    game = active("lt", commonwealth=pieces, axis=TARGET)
    odds = game.preview("fire 0507 with i m").odds
    assert (odds["-"], odds["X"]) == (Fraction(5, 12), Fraction(1, 12))
    game.order("fire 0507 with i m", "56 22")
    assert (game.piece("x")["steps"], game.piece("x")["state"]) == (1, "good")
    assert (game.each("spent", "i m"), game.ruling("move lt 0504")) == ([True] * 2, None)


@pytest.mark.parametrize(
    ("a", "b", "strength", "column"),
    [
        ("INF", "INF steps=1", 6, 4),
        ("INF", "ENG", 7, 7),
        ("ENG state=disrupted", "ENG state=disrupted", 3, 2),
        ("ENG state=disrupted", "HMG", 9, 7),
    ],
)
def test_disrupted_firers_count_half_and_the_sum_is_rounded_down(a, b, strength, column):
    plan = shot(f"a british {a} 0505", f"b british {b} 0505")
    assert (plan.strength, plan.column) == (strength, column)


def test_no_strength_at_all_uses_the_lowest_column_and_shifts_stop_at_the_ends():
    gun = ["a british 2-pdr 0101 state=disrupted"]
    for hex, column in (("0102", 4), ("0104", 1)):
        game = active("a", commonwealth=gun, axis=[f"x italian INF {hex}"])
        assert game.plan(f"fire {hex} with a").column == column
    guns = ["lt british lieutenant 0101 fire=6", *(f"{id} british HMG 0101" for id in "abc")]
    assert active("a", commonwealth=guns, axis=THREE).plan("fire 0102 with a b c").column == 45


@pytest.mark.parametrize(
    ("leaders", "unit", "bonus"),
    [
        (["0505 fire=1", "0505 fire=2"], "INF", 2),
        (["0505 fire=2 state=disrupted"], "INF", 2),
        (["0505 fire=2 state=demoralised"], "INF", 0),
        (["0505", "0504 fire=2"], "INF", 0),
        (["0505 fire=2"], "A10", 0),
    ],
)
def test_the_best_leader_with_the_firers_who_commands_them_all_helps(leaders, unit, bonus):
    ranks = zip(("major", "sergeant"), leaders, strict=False)
    staff = [f"{rank} british {rank} {rest}" for rank, rest in ranks]
    assert shot("a british INF 0505", f"b british {unit} 0505", *staff).strength == 8 + bonus


def test_a_leader_left_out_or_of_another_army_does_not_help():
    pieces = ["a italian INF 0505", "de german captain 0505 fire=2", "it italian major 0505 fire=1"]
    entries = {"axis": pieces, "commonwealth": ["x british INF 0507"]}
    assert active("a", **entries).plan("fire 0507 with a").strength == 4
    assert active("a without it", **entries).plan("fire 0507 with a").strength == 3


@pytest.mark.parametrize(("bonus", "legal"), [(0, []), (1, ["a b"]), (2, ["a b", "a b c"])])
def test_each_point_of_fire_bonus_brings_in_one_more_hex(bonus, legal):
    pieces = ["a british INF 0505", "b british INF 0406", "c british INF 0606"]
    game = active("a", commonwealth=[*pieces, f"l british major 0505 fire={bonus}"], axis=TARGET)
    assert [f for f in ("a b", "a b c", "b c") if not game.ruling(f"fire 0507 with {f}")] == legal


@pytest.mark.parametrize(
    ("picture", "axis", "night", "shifts", "column"),
    [
        ("", ["x italian INF 0102"], False, {"adjacent": 2}, 16),
        ("", ["x italian INF 0103"], False, {}, 7),
        ("", ["x italian INF 0104"], False, {"far": -1}, 4),
        ("", THREE, False, {"adjacent": 2, "stacked": 1}, 22),
        ("", [*THREE[:2], "t italian truck 0102"], False, {"adjacent": 2}, 16),
        (".\n.\nv", ["x italian INF 0103"], False, {"wadi": -1}, 4),
        (".\n.\n1", ["x italian INF 0103"], False, {"higher": -1}, 4),
        (".\n.\n1v", ["x italian INF 0103"], False, {"wadi": -1}, 4),
        ("1\n.\n1", ["x italian INF 0103"], False, {}, 7),
        (".\n.\nu", ["x italian INF 0103 dug_in=true"], False, {"entrenched": -2}, 2),
        (".\n.\nu", ["x italian INF 0103"], True, {"entrenched": -2, "night": -1, "limit": 1}, 2),
    ],
)
def test_the_shifts(picture, axis, night, shifts, column):
    pieces = ["h british HMG 0101"]
    game = active("h", picture, commonwealth=pieces, axis=axis, rules={"night": night})
    plan = game.plan(f"fire {axis[0].split()[3]} with h")
    assert (amounts(plan.shifts), plan.column) == (shifts, column)


def test_only_units_next_to_the_leader_join_in():
    pieces = ["a british INF 0505", "l british major 0505 fire=2", "s british sergeant 0506"]
    pieces += ["c british BREN 0506", "b british INF 0607"]
    game = active("a", commonwealth=pieces, axis=["x italian INF 0508"])
    assert "b" in game["active"]
    assert [game.ruling(f"fire 0508 with a {id}") for id in "cb"] == [None, "direct-fire"]


def test_the_furthest_firer_decides_the_range_shift():
    lieutenant = "lt british lieutenant 0505 fire=1"
    assert shot("a british INF 0505", "b british INF 0506", lieutenant).shifts == ()
    assert amounts(shot("a british INF 0505", "b british INF 0504", lieutenant).shifts) == {
        "far": -1
    }


def test_each_firer_needs_the_range_and_an_enemy_to_fire_at():
    pieces = ["a british INF 0504", "b british ENG 0504", "m british 3-inch 0504"]
    game = active("a", commonwealth=pieces, axis=TARGET)
    assert game.ruling("fire 0507 with a") is None
    for order in ("fire 0507 with a b", "fire 0507 with m", "fire 0506 with a"):
        assert game.ruling(order) == "direct-fire"


@pytest.mark.parametrize("hex", ["0505", "0507"])
def test_no_fire_goes_into_or_out_of_a_hex_with_units_of_both_sides(hex):
    game = active(
        "g",
        commonwealth=["g british 25-pdr 0505", f"t british truck {hex}"],
        axis=["x italian truck 0507", f"y italian truck {hex}"],
    )
    orders = "fire 0507 with g", "bombard 0507 with g", "antitank x with g"
    assert {game.refusal(order).message.code for order in orders} == {"ak.refusal.contested"}
