"""Smoke."""

import pytest

from sangar.games.afrika_korps.rules.sight import has_sight, spots, threats
from tests.games.afrika_korps.desert import active, codes, desert
from tests.games.afrika_korps.rules.test_air_strikes import refusal
from tests.i18n.books import AFRIKA_KORPS as BOOK

OURS = ["m british 3-inch 0101", "t british A13 0101"]
GUN = ["x german 88mm 0106"]


def mortar(picture="", rules=(), **entries):
    entries = {"commonwealth": OURS, "axis": GUN} | entries
    return active("m", picture, rules={"smoke": True, **dict(rules)}, **entries)


@pytest.mark.parametrize(
    ("start", "end", "clear"),
    [(101, 106, False), (101, 104, False), (104, 106, False), (103, 104, True), (101, 103, True)],
)
def test_smoke_blocks_sight_from_any_height_except_between_neighbours(start, end, clear):
    game = mortar("1")
    assert has_sight(game.match.state.ground, start, end)  # and so it is remembered
    game.order("smoke 0104 with m")
    assert has_sight(game.match.state.ground, start, end) == clear
    assert has_sight(game.match.state.scenario.ground, start, end)


def test_it_stops_fire_and_threat_both_ways_until_the_next_turn_ends():
    game = mortar()
    game.order("smoke 0106 with m")
    state = game.match.state
    assert not spots(state, state.pieces["t"], 106)
    assert not threats(state, state.pieces["t"], 102)
    assert game.piece("m")["spent"]
    game.next_turn()
    assert game["smoke"] == {"0106": 2}
    assert "smoke-clears" in codes(game.next_turn())
    state = game.match.state
    assert threats(state, state.pieces["t"], 102)


@pytest.mark.parametrize(
    ("entries", "order", "why"),
    [
        ({"rules": {"smoke": False}}, "smoke 0104 with m", "no-smoke"),
        ({"rules": {"sandstorm_from": 1}}, "smoke 0102 with m", "smoke-in-sandstorm"),
        ({"rules": {"visibility": 3}}, "smoke 0105 with m", "no-spotter"),
        ({"picture": ".\n1"}, "smoke 0104 with m", "no-spotter"),
        ({"picture": ".\n~"}, "smoke 0102 with m", "ocean"),
        ({}, "smoke 0109 with m", "out-of-range"),
        ({}, "smoke 0104 with t", "cannot-fire-smoke"),
        ({}, "smoke 0104", "wrong-phase"),
    ],
)
def test_refusals(entries, order, why):
    assert refusal(mortar(**entries), order) == why


def test_a_battery_uses_its_segment_and_the_rounds_run_out():
    game = desert(
        start="61",
        commonwealth=[*OURS, "c british captain 0101"],
        rules={"smoke": True, "smoke_rounds": 2},
        sides={"commonwealth": {"offboard": [16, 8, 8]}},
    )
    game.order("smoke 0104")
    assert (game["batteries"]["commonwealth"], game["segments"]) == ([8, 8], 1)
    assert refusal(game, "smoke 0104") == "smoke-there"
    game.order("smoke 0105")
    assert refusal(game, "smoke 0106") == "smoke-used-up"
    assert game["smoke_rounds"] == {"commonwealth": 0, "axis": 2}


def test_under_fog_it_hides_at_once_and_a_sandstorm_clears_it():
    def spotted():
        return [*game.match.state.fog.intelligence["commonwealth"].spotted]

    game = mortar(axis=["x german 88mm 0104"], rules={"fog_of_war": True, "sandstorm_from": 2})
    assert spotted() == ["x"]
    game.order("smoke 0103 with m")
    assert spotted() == []
    game.next_turn()
    assert (game["smoke"], spotted()) == ({}, ["x"])


def test_the_rulebooks_example():
    game = mortar()
    game.match.state.turn = 3
    game.order("smoke 0106 with m")
    state = game.match.state
    gun = state.pieces["x"]
    seen = max(n for n in range(1, 11) if spots(state, gun, 106 + n))
    BOOK.assert_example_gives("smoke", game["smoke"]["0106"], seen, gun.type.anti_tank.range)
