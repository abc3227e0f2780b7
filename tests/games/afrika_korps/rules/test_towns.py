"""Towns and forts."""

import pytest

from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.sight import has_sight
from tests.games.afrika_korps.desert import active, amounts, desert, scenario
from tests.i18n.books import AFRIKA_KORPS as BOOK

TOWN, FORT = {"town": ["0105"]}, {"fort": ["0105"]}
ITALIANS = ["x italian INF 0105"]


@pytest.mark.parametrize(
    ("start", "end", "clear"), [(101, 105, True), (101, 106, False), (105, 109, False)]
)
def test_a_town_blocks_like_a_hill_and_gives_no_height(start, end, clear):
    ground = scenario(".\n" * 7 + "1", markers=TOWN).scenario.ground
    assert has_sight(ground, start, end) == clear
    assert not has_sight(ground, 108, 101)


@pytest.mark.parametrize(("at", "seen"), [("0102", True), ("0101", False)])
def test_a_town_conceals_even_vehicles(at, seen):
    game = active(
        "g", commonwealth=[f"g british 2-pdr {at}"], axis=["x italian L3/35 0105"], markers=TOWN
    )
    assert (not game.ruling("antitank x with g")) == seen


@pytest.mark.parametrize(
    ("markers", "held"), [(TOWN, {}), (FORT, {"entrenched": -2})], ids=["town", "fort"]
)
def test_fire_and_assaults_are_weakened_once_for_the_ground(markers, held):
    ours = ["i british INF 0104", "c british captain 0104"]
    game = active("c", ".\n.\n.\n.\nv", commonwealth=ours, axis=ITALIANS, markers=markers)
    assert amounts(game.plan("fire 0105 with i").shifts) == {"adjacent": 2, "town": -1} | held
    shifts = amounts(game.plan("assault 0105 with i").attack.shifts)
    assert shifts == {"morale": 1, "town": -1} | held


def test_a_fort_steadies_troops_and_not_vehicles():
    axis = [*ITALIANS, "t italian L3/35 0105", "c italian captain 0105"]
    state = desert(axis=axis, markers=FORT).match.state
    assert [morale(state, state.pieces[id]) for id in "xtc"] == [8, 7, 8]


def test_tanks_are_slow_in_streets_except_along_a_road():
    def left(**entries):
        game = active("t", commonwealth=["t british A13 0104"], markers=TOWN, **entries)
        return game.plan("move t 0105").left / 6

    assert (left(), left(map={"roads": [["0104", "0105"]]})) == (6, 7.5)


def test_the_rulebooks_example():
    batteries = {"commonwealth": {"offboard": [16, 16]}}
    ours = ["i british INF 2401", "c british captain 0103"]
    games = [
        desert(commonwealth=ours, axis=ITALIANS, markers=markers, sides=batteries)
        for markers in ({}, TOWN, FORT)
    ]
    columns, state = [game.plan("barrage 0105").column for game in games], games[-1].match.state
    BOOK.assert_example_gives("towns", *columns, morale(state, state.pieces["x"]))
