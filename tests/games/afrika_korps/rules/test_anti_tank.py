"""Anti-tank fire and efficiency."""

from fractions import Fraction

import pytest

from tests.games.afrika_korps.desert import active, amounts

TANK = ["m italian M13/40 0508", "far italian INF 2424"]


@pytest.mark.parametrize(
    ("dice", "steps", "state"),
    [("44", 2, "good"), ("45 11", 1, "disrupted"), ("56 34", 1, "demoralised"), ("66", 0, "good")],
)
def test_ten_takes_a_step_and_at_least_disrupts_and_thirteen_destroys(dice, steps, state):
    game = active("g", commonwealth=["g british 2-pdr 0505 portee=true"], axis=TANK)
    odds = {"miss": Fraction(13, 18), "step": Fraction(1, 4), "destroyed": Fraction(1, 36)}
    assert game.preview("antitank m with g").odds == odds
    game.order("antitank m with g", dice)
    assert (game.piece("m")["steps"], game.piece("m")["state"]) == (steps, state)
    assert game["score"]["commonwealth"] == 2 * (2 - steps)


@pytest.mark.parametrize(
    ("picture", "gun", "target", "night", "expected"),
    [
        ("", "", "M13/40 0102", False, {"adjacent": 1}),
        ("", "", "M13/40 0106", False, {}),
        ("", "", "M13/40 0107", True, {"far": -1, "night": -1}),
        (".\n.\nv", "", "M13/40 0103", False, {"wadi": -1}),
        (".\n.\n1", "", "M13/40 0103", False, {"higher": -1}),
        ("", "state=disrupted", "M13/40 0103", False, {"strength": 2}),
        ("", "", "truck 0103", False, {"armour": 1}),
        ("", "", "20mm 0103 portee=true", False, {"armour": 1}),
    ],
)
def test_the_modifiers(picture, gun, target, night, expected):
    pieces = {"commonwealth": [f"g british 6-pdr 0101 {gun}"], "axis": [f"m italian {target}"]}
    plan = active("g", picture, rules={"night": night}, **pieces).plan("antitank m with g")
    assert amounts(plan.modifiers) == {"strength": 5, "armour": -2} | expected


@pytest.mark.parametrize("target", ["italian INF 0507", "italian 47mm 0507", "italian truck 0512"])
def test_the_target_needs_an_armour_value_and_to_be_in_range(target):
    game = active("g", commonwealth=["g british 2-pdr 0505"], axis=[f"m {target}"])
    assert game.ruling("antitank m with g") == "anti-tank"


@pytest.mark.parametrize(
    ("second", "crossfire"),
    [
        ("0511", True),
        ("0709", True),
        ("0309", True),
        ("0810", True),
        ("0809", False),
        ("0708", False),
    ],
)
def test_crossfire_needs_120_degrees_from_a_shot_of_this_turn(second, crossfire):
    guns = ["a british 2-pdr 0505", f"b british 2-pdr {second}"]
    game = active("a", start="41", commonwealth=guns, axis=TANK)
    game.play("antitank m with a @ 11", "end", "activate b")
    assert ("crossfire" in amounts(game.plan("antitank m with b").modifiers)) == crossfire
    game.next_turn()
    game.order("activate b")
    assert "crossfire" not in amounts(game.plan("antitank m with b").modifiers)


@pytest.mark.parametrize(
    ("tank", "efficient", "shots"),
    [
        ("british A13", None, 2),
        ("indian A13", None, 2),
        ("british A13 state=disrupted", None, 2),
        ("british A13 steps=1", None, 1),
        ("australian M13/40", None, 1),
        ("australian Matilda", None, 1),
        ("british Rolls-Royce", None, 1),
        ("british A13", ["german"], 1),
        ("german PzIII", None, 2),
        ("italian M13/40", None, 1),
        ("italian M13/40", ["italian"], 2),
    ],
)
def test_an_efficient_tank_with_both_steps_has_two_full_shots(tank, efficient, shots):
    sides = [f"t {tank} 0506"], ["m italian M13/40 0508"]
    if tank.startswith(("german", "italian")):
        sides = ["m british A13 0508"], sides[0]
    rules = {"efficient": efficient} if efficient else {}
    game = active("t", commonwealth=sides[0], axis=sides[1], rules=rules)
    odds = game.preview("antitank m with t").odds
    for _ in range(shots):
        assert game.preview("antitank m with t").odds == odds
        game.order("antitank m with t", "11")
    assert game.ruling("antitank m with t") == "command"


def test_the_two_shots_are_one_action_at_one_or_two_targets():
    pieces = ["t british A13 0505", "a british INF 0505"]
    game = active("t", commonwealth=pieces, axis=[*TANK, "n italian L3/35 0507"])
    game.order("antitank m with t", "11")
    assert (game.ruling("antitank n with t"), game.ruling("fire 0507 with t")) == (None, "command")
    game.order("dig a")
    assert game.ruling("antitank n with t") == "command"
