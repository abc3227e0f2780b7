"""Air strikes and anti-aircraft fire."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sangar.core import Dice, OrderContext
from sangar.games.afrika_korps.files.checks import design_faults
from tests.games.afrika_korps.desert import codes, desert, scenario
from tests.i18n.books import AFRIKA_KORPS as BOOK

TARGET = "x italian INF 1010"
GUNS = ["g italian 20mm 1013", "h german 88mm 1011"]


def on_call(*axis, air=({"strength": 21},), **entries):
    return desert(axis=axis or [TARGET], sides={"commonwealth": {"air": air}}, **entries)


def refusal(game, order):
    return game.refusal(order).message.code.removeprefix("ak.refusal.")


def test_the_odds_are_those_of_every_throw_of_the_dice():
    game = on_call(TARGET, *GUNS)
    plan, results = game.plan("airstrike 1010"), Counter()
    for faces in product(range(1, 7), repeat=4):
        context = OrderContext(Dice.scripted([*faces, 1, 1]))
        plan.execute(game.match.state.draft(), context)
        struck = [e.params["result"] for e in context.events if e.code == "ak.event.air-strike"]
        results[struck[0] if struck else "-"] += Fraction(1, 6**4)
    assert plan.odds() == results


@pytest.mark.parametrize(
    ("gun", "fires"),
    [
        ("italian 20mm 1013", True),
        ("italian 20mm 1013 portee=true", True),
        ("italian 20mm 1014", False),
        ("italian 20mm 1013 state=disrupted", False),
        ("italian 47mm 1013", False),
    ],
)
def test_which_guns_fire(gun, fires):
    assert bool(on_call(TARGET, f"g {gun}").plan("airstrike 1010").guns) == fires


def test_a_flight_that_is_driven_off_is_used_and_so_is_the_segment():
    game = on_call(TARGET, GUNS[0])
    assert codes(game.order("airstrike 1010", "6")) == ["aircraft", "anti-aircraft", "driven-off"]
    assert (game["air"], game["to_act"]) == ({"commonwealth": []}, "axis")
    assert (game.piece("g")["exposed"], game.piece("g")["spent"]) == (True, False)


def test_the_flight_whose_turns_end_first_goes_first():
    air = [{"strength": 8}, {"strength": 12, "until_turn": 2}, {"strength": 16, "from_turn": 2}]
    assert on_call(air=air).plan("airstrike 1010").strength == 12


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ({"air": [{"strength": 8, "from_turn": 2}]}, "no-flight"),
        ({"rules": {"night": True}}, "grounded"),
        ({"rules": {"sandstorm_from": 1}}, "grounded"),
        ({"markers": {"town": ["1010"]}}, "hidden-from-the-air"),
    ],
)
def test_refusals(entries, why):
    assert refusal(on_call(**entries), "airstrike 1010") == why


def test_under_fog_an_unseen_gun_fires_but_is_in_neither_the_odds_nor_the_log():
    rules = {"fog_of_war": True, "visibility": 4}
    game = on_call(TARGET, GUNS[0], commonwealth=["i british INF 1006"], rules=rules)
    known = game.match.game.fog.known
    assert not game.match.fork(1).plan("airstrike 1010").guns
    assert not known(game.match.state, "axis")[0].document["sides"]["commonwealth"]["air"]
    game.order("airstrike 1010", "6")
    seen = {viewer: codes(told.events) for viewer, told in game.match.log.seen.items()}
    assert seen["commonwealth"] == ["aircraft", "driven-off"]
    assert "anti-aircraft" in seen["axis"]


def test_check_finds_a_flight_that_cannot_fly_and_weather_that_never_comes():
    air = [{"strength": 8, "from_turn": turn} for turn in (4, 5)]
    rules = {"nightfall": 5, "sandstorm_from": 10}
    faults = design_faults(scenario(sides={"axis": {"air": air}}, rules=rules).scenario)
    assert [fault.place for fault in faults] == ["rules.sandstorm_from", "sides.axis.air[2]"]


def test_the_rulebooks_examples():
    dug_in = on_call(f"{TARGET} dug_in=true", commonwealth=["i british INF 1007"])
    columns = [game.plan("airstrike 1010").column for game in (on_call(), dug_in)]
    BOOK.assert_example_gives("air-strikes", *columns)
    game = on_call(TARGET, *GUNS)
    driven_off = game.plan("airstrike 1010").chance_driven_off() * 36
    *_, strike = game.order("airstrike 1010", "45 11")
    BOOK.assert_example_gives("anti-aircraft", driven_off, strike.params["column"])
