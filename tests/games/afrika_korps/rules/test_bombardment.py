"""Bombardment, barrages, friendly fire and captured guns."""

from fractions import Fraction

import pytest

from tests.games.afrika_korps.desert import active, always, amounts, desert, rolls

TARGET = ["x italian INF 0110"]


@pytest.mark.parametrize(
    ("gun", "reach"),
    [
        ("british 25-pdr", 60),
        ("british 18-pdr", 40),
        ("italian 75mm", 40),
        ("italian 105mm", 56),
        ("italian 65mm", 24),
        ("german 105mm", 52),
        ("german 75mm~IG", 17),
    ],
)
def test_four_guns_bombard_at_twice_their_listed_range(gun, reach):
    """The Italian guns here are captured ones, which keep their range."""
    nation = "german" if "german" in gun else "british"
    ours = [f"g {gun} 0105", f"lt {nation} lieutenant {reach - 2}05"]
    enemy = "british" if nation == "german" else "german"
    theirs = [f"{id} {enemy} INF {reach + n}05" for n, id in ((1, "near"), (2, "far"))]
    axis, commonwealth = (ours, theirs) if nation == "german" else (theirs, ours)
    game = active("g", axis=axis, commonwealth=commonwealth, map={"columns": 70})
    rulings = [game.ruling(f"bombard {reach + n}05 with g") for n in (1, 2)]
    assert rulings == [None, "bombardment"]


def test_only_the_bombardment_range_is_doubled():
    game = active("g", commonwealth=["g british 25-pdr 0101"], axis=["x italian truck 0108"])
    assert game.ruling("fire 0108 with g") == "direct-fire"
    assert game.ruling("antitank x with g") == "anti-tank"


@pytest.mark.parametrize(
    ("leader", "spots"),
    [
        ("0112", True),
        ("0112 state=disrupted", True),
        ("aboard=t", True),
        ("0112 state=demoralised", False),
    ],
)
def test_any_undemoralised_leader_may_spot_for_guns_that_cannot(leader, spots):
    pieces = ["g british 25-pdr 2424", "t british truck 0112", f"lt british lieutenant {leader}"]
    game = active("g", commonwealth=pieces, axis=TARGET)
    assert game.ruling("bombard 0110 with g") == (None if spots else "bombardment")
    if spots:
        odds = game.preview("bombard 0110 with g").odds
        assert (odds["-"], odds["M2"]) == (Fraction(7, 12), Fraction(1, 6))


def test_guns_in_one_hex_add_up():
    guns = [
        "a british 25-pdr 0101",
        "b british 18-pdr 0101 state=disrupted",
        "c british 18-pdr 0102",
    ]
    game = active("a", commonwealth=[*guns, "lt british lieutenant 0101 fire=2"], axis=TARGET)
    plan = game.plan("bombard 0110 with a b")
    assert (plan.strength, plan.column, game.ruling("bombard 0110 with a c")) == (
        19,
        21,
        "bombardment",
    )


@pytest.mark.parametrize(
    ("ground", "axis", "shifts"),
    [
        ("v", ["x italian INF 0103"], {}),
        ("u", ["x italian INF 0103"], {"entrenched": -1}),
        (".", ["x italian INF 0103 dug_in=true"], {"dug-in": -1}),
        ("1", [f"{id} italian INF 0103" for id in "xyz"], {"stacked": 1}),
    ],
)
def test_the_shifts(ground, axis, shifts):
    pieces = ["g british 25-pdr 0101"]
    game = active("g", f".\n.\n{ground}", commonwealth=pieces, axis=axis, rules={"night": True})
    assert amounts(game.plan("bombard 0103 with g").shifts) == {"spotted": 1} | shifts


def test_a_barrage_is_up_to_three_batteries_strongest_first_and_each_once_a_turn():
    game = desert(
        start="61",
        commonwealth=["lt british lieutenant 0101", "a british INF 0101"],
        axis=TARGET,
        sides={"commonwealth": {"offboard": [5, 16, 8, 12]}},
    )
    assert (game.plan("barrage 0110").strength, game.plan("barrage 0110").shifts) == (36, ())
    assert game.ruling("barrage 0110 4") == game.ruling("barrage 0110 0") == "bombardment"
    assert game.order("barrage 0110 1", "11")[0].params["strength"] == 16
    assert game.order("barrage 0110", "11")[0].params["strength"] == 25
    assert game.ruling("barrage 0110") == "bombardment"
    game.next_turn()
    assert game["batteries"]["commonwealth"] == [16, 12, 8, 5]
    game.order("activate a")
    assert game.ruling("barrage 0110") == "turn"


def test_only_a_leader_calls_a_barrage():
    guns = {"commonwealth": {"offboard": [8]}}
    game = desert(commonwealth=["a british INF 0108"], axis=TARGET, sides=guns)
    assert game.ruling("barrage 0110") == "bombardment"


def test_friends_next_to_the_target_are_hit_on_a_one_on_the_8_column():
    friends = ["m british 3-inch 0504", "a british INF 0405 dug_in=true", "b british INF 0606"]
    spared = ["mixed british INF 0506", "lt british lieutenant 0605"]
    axis = ["x italian INF 0505", "y italian INF 0506"]
    game = active("m", commonwealth=friends + spared, axis=axis)
    events = game.order("bombard 0505 with m", "11 1 55 44 2")
    assert rolls(events) == [
        "bombardment",
        "friendly-fire",
        "bombardment",
        "morale a",
        "friendly-fire",
    ]
    assert (events[1].params["result"], game.piece("a")["state"]) == ("M1", "disrupted")


def test_fire_rolls_then_leaders_then_checks_then_strays_then_captured_guns():
    game = active(
        "g",
        commonwealth=["g italian 75mm 0101", "a british INF 0109"],
        axis=[*TARGET, "sgt italian sergeant 0110", "maj italian major 0110"],
        charts=always("X"),
    )
    assert rolls(game.order("bombard 0110 with g", "11 66 66 11 11 11 6 66")) == [
        "bombardment",
        *("leader-casualty maj", "leader-casualty sgt"),
        *("morale maj", "morale sgt", "morale x"),
        *("friendly-fire", "burst g"),
    ]


@pytest.mark.parametrize("order", ["fire 0103 with g", "bombard 0103 with g", "antitank x with g"])
@pytest.mark.parametrize(("dice", "status"), [("11", "burst"), ("12", "on-map")])
def test_a_captured_gun_bursts_on_double_one_after_its_shot_and_is_no_loss(order, dice, status):
    pieces = ["g italian 75mm 0101", "a australian INF 2401"]
    axis = ["x italian truck 0103", "far italian INF 2424"]
    game = active("g", commonwealth=pieces, axis=axis, charts=always("X"))
    game.order(order, "66" + dice)
    assert game.each("status", "g x") == [status, "eliminated"]
    assert (game.piece("g")["nation"], game["score"]["axis"]) == ("australian", 0)


def test_a_captured_gun_risks_a_burst_in_opportunity_fire_and_not_in_an_assault():
    axis = ["x italian INF 0203", "y italian INF 0201", "lt italian lieutenant 0202"]
    game = active("lt", commonwealth=["g italian 75mm 0101"], axis=axis, charts=always("-"))
    game.order("move x 0204")
    assert rolls(game.order("fire 0204 with g", "11 66")) == ["direct-fire", "burst g"]
    assert rolls(game.order("assault 0101 with y", "1 1")) == ["assault"] * 2
