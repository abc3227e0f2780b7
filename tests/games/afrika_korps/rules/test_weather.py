"""Nightfall and sandstorms."""

import pytest

from sangar import InvalidFile
from sangar.core import Dice, OrderContext
from sangar.games.afrika_korps.rules import weather
from sangar.games.afrika_korps.rules.sight import spotting_range
from tests.games.afrika_korps.desert import active, amounts, codes, desert, scenario
from tests.i18n.books import AFRIKA_KORPS as BOOK


@pytest.mark.parametrize(
    ("rules", "visibility", "nights"),
    [
        ({"nightfall": 3}, [12, 12, 2, 2], [3, 4]),
        ({"nightfall": 2, "night_visibility": 1, "daybreak": 4}, [12, 1, 1, 12], [2, 3]),
        ({"night": True, "visibility": 4, "daybreak": 2, "nightfall": 4}, [4, 12, 12, 2], [1, 4]),
        ({"sandstorm_from": 2, "sandstorm_until": 3}, [12, 3, 3, 12], []),
        ({"sandstorm_from": 1, "nightfall": 4}, [3, 3, 3, 2], [4]),
    ],
)
def test_the_weather_by_turn(rules, visibility, nights):
    by_turn = scenario(turns=4, rules=rules).scenario.weather
    assert [now.visibility for now in by_turn[1:]] == visibility
    assert [turn for turn in range(1, 5) if by_turn[turn].night] == nights


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        ({"night": True, "nightfall": 3}, "nightfall"),
        ({"daybreak": 3, "nightfall": 3}, "daybreak"),
        ({"sandstorm_until": 3}, "sandstorm_until"),
        ({"sandstorm_from": 4, "sandstorm_until": 3}, "sandstorm_until"),
    ],
)
def test_weather_out_of_order_is_refused(rules, key):
    with pytest.raises(InvalidFile, match=f"rules.{key}"):
        scenario(rules=rules)


def test_a_sandstorm_hides_the_enemy_and_its_end_shows_him_again():
    rules = {"fog_of_war": True, "sandstorm_from": 2, "sandstorm_until": 2}
    game = desert(commonwealth=["a british INF 0101"], axis=["x italian INF 0105"], rules=rules)
    for event, spotted in (("sandstorm", []), ("sandstorm-ends", ["x"])):
        assert event in codes(game.next_turn())
        assert [*game.match.state.fog.intelligence["commonwealth"].spotted] == spotted


def test_a_sandstorm_weakens_direct_and_anti_tank_fire():
    pieces = {"commonwealth": ["t british A13 0101"], "axis": ["x italian truck 0103"]}
    game = active("t", **pieces, rules={"sandstorm_from": 1})
    assert amounts(game.plan("fire 0103 with t").shifts) == {"sandstorm": -1}
    assert amounts(game.plan("antitank x with t").modifiers)["sandstorm"] == -1


def test_an_events_visibility_is_saved_and_lasts_until_the_light_changes():
    game = desert(rules={"nightfall": 3})
    rules = game.match.game
    weather.set_visibility(game.match.state, OrderContext(Dice.scripted([])), 5)
    game.next_turn()
    assert rules.read_state(rules.write_state(game.match.state)).weather.visibility == 5
    assert "nightfall" in codes(game.next_turn())
    assert game["visibility"] == 2


def test_the_rulebooks_examples():
    day, dusk, storm = (
        desert("1", rules=rules).match.state
        for rules in ({}, {"nightfall": 1}, {"sandstorm_from": 1})
    )
    gun = desert(commonwealth=["g british 2-pdr 0101"]).match.state.pieces["g"]
    BOOK.assert_example_gives("nightfall", gun.type.anti_tank.range, spotting_range(dusk, 101, 109))
    BOOK.assert_example_gives("sandstorms", *(spotting_range(s, 101, 109) for s in (day, storm)))
