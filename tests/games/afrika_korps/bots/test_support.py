"""When the bots fire smoke, call aircraft and take to buildings."""

import pytest

from sangar import catalog
from tests.games.afrika_korps.desert import active, desert

levels = pytest.mark.parametrize("level", ["regular", "veteran"])
TANKS = [f"t{n} british Matilda 0{n}02" for n in (4, 5)]


def choice(game, level):
    return str(catalog.bot(level, 1).choose(game.match))


@levels
@pytest.mark.parametrize(("enemy", "pays"), [("german 88mm", True), ("italian INF", False)])
def test_smoke_goes_on_a_gun_that_outranges_our_tanks(level, enemy, pays):
    game = active(
        "m",
        commonwealth=["m british 3-inch 0703", *TANKS],
        axis=[f"x {enemy} 0509 dug_in=true"],
        rules={"smoke": True},
    )
    assert (choice(game, level) == "smoke 0509 with m") == pays


@levels
@pytest.mark.parametrize(("until", "strikes"), [(1, True), (9, False)])
def test_a_flight_waits_for_a_good_target_while_it_can(level, until, strikes):
    air = {"commonwealth": {"air": [{"strength": 21, "until_turn": until}]}}
    game = desert(axis=["x italian truck 1010"], sides=air)
    assert (choice(game, level) == "airstrike 1010") == strikes


def test_a_flight_keeps_clear_of_anti_aircraft_guns():
    axis = ["a italian INF 0510", "b italian INF 1510", "g italian 20mm 0511 dug_in=true"]
    air = {"commonwealth": {"air": [{"strength": 21, "until_turn": 1}]}}
    assert choice(desert(axis=axis, sides=air), "regular") == "airstrike 1510"


@pytest.mark.parametrize(("kind", "hex"), [("fort", "0406"), ("fort", "0606"), ("town", "0606")])
def test_troops_under_fire_go_into_a_fort_or_a_town(kind, hex):
    ours = ["i british INF 0505", "c british captain 0505"]
    game = active("c", commonwealth=ours, axis=["x german HMG 0509"], markers={kind: [hex]})
    assert choice(game, "regular").split()[-1] == hex
