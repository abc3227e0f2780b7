"""Every order comes with a sentence that says why."""

import pickle
from random import Random

import pytest

from sangar import catalog
from sangar.games.over_the_top.bots import BOTS
from sangar.i18n import LANGUAGES, Wording
from tests.games.over_the_top.bots.play import FARM, NIGHT, rifles
from tests.games.over_the_top.rules.battle import area, battle, unit


def reason(game, level="regular"):
    return str(catalog.bot(level).advise(game.match).reason)


@pytest.mark.parametrize(
    ("id", "fog", "level"),
    [("table-2", False, "regular"), ("cambrai", True, "regular"), ("raid", True, "veteran")],
)
def test_each_order_of_a_game_has_a_reason_that_names_no_unseen_unit(id, fog, level):
    match, bot = catalog.start(id, seed=1, rules={"fog_of_war": fog}), catalog.bot(level)
    while match.to_act:
        order, why = bot.advise(match)
        english, spanish = (Wording(language).say(why) for language in LANGUAGES)
        assert english != spanish
        assert all(text.endswith(".") and not set("{?") & set(text) for text in (english, spanish))
        unknown = match.state.units.keys() - match.fork(0).state.units.keys()
        assert not unknown & set(english.replace(",", " ").rstrip(".").split())
        match.order(order)


@pytest.mark.parametrize("level", ["regular", "veteran"])
def test_a_march_names_its_objective(level):
    farm = FARM | {"name": "the farm"}
    game = battle(north=[rifles("a", 90, 42)], objectives=[farm], rules=NIGHT, turns=1)
    assert reason(game, level) == "This puts a in the farm."


def test_a_retreat_names_the_enemy_that_it_hides_from():
    game = battle(
        north=[unit("a", (68, 32), (71, 32))],
        south=[rifles("b", 90, 85, teams=["machine-gun"])],
        terrain=[area("building", 78, 40, 130, 45)],
        sides={"north": {"score": 1}},
    )
    assert reason(game) == "There a has less to fear from the fire of b."


def test_a_volley_gives_its_true_odds():
    game = battle("shooting", north=[rifles("a", 90, 30)], south=[unit("b", (90, 60))])
    assert reason(game) == "With this volley a has a 84% chance of destroying b."


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("phase", ["movement", "shooting"])
def test_a_plan_pickles_and_is_not_followed_in_another_game(level, phase):
    def start(x):
        north, south = [rifles("a", x, 42), rifles("c", 20, 20)], [rifles("b", 180 - x, 90)]
        return battle(phase, north=north, south=south, objectives=[FARM], turns=1).match

    memory = {}
    BOTS[level](start(105), Random(0), memory)
    assert memory
    stale = pickle.loads(pickle.dumps(memory))
    assert BOTS[level](start(75), Random(0), stale) == BOTS[level](start(75), Random(0), {})
