from random import Random

import pytest

from sangar import catalog
from sangar.games.over_the_top import views
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.over_the_top.rules.battle import area, battle, row, unit
from tests.games.over_the_top.views.queries import TRENCH, ask, before_a_trench, notes
from tests.scripted import RAW


def test_reach_is_shorter_where_the_move_touches_terrain():
    reach = ask(before_a_trench(), "unit", unit="a")["reach"]
    east, south, west, north = reach[:: len(reach) // 4]
    assert (east, south, west, north) == (150, 100, 150, 150)


def test_the_drawn_reach_has_no_bites_where_a_friend_stands():
    card = ask(battle(north=[unit("a", (50, 30)), unit("b", (65, 30))]), "unit", unit="a")
    assert (card["reach"][0], set(card["bounds"])) == (125, {150})


def test_a_movers_card_says_what_slows_it():
    game = battle(north=[unit("a", (50, 38)), unit("b", (50, 30))], terrain=[TRENCH])
    assert [notes(ask(game, "unit", unit=id))[1] for id in "ab"] == [
        "Moves up to 10 cm, slowed by the trench",
        "Moves up to 15 cm over open ground",
    ]


def test_a_unit_that_cannot_fire_says_what_blocks_it():
    wood = area("dense-wood", 30, 40, 80, 50)
    game = battle(
        "shooting", north=[unit("a", (50, 30))], south=[unit("z", (50, 70))], terrain=[wood]
    )
    why = ask(game, "unit", unit="a")["why"]
    assert why == {
        "text": "The 1st Light infantry (South) is hidden by the dense wood.",
        "rule": "sight",
    }


def test_the_likeliest_target_is_offered_first():
    south = [unit("y", (50, 38)), unit("z", (50, 60))]
    game = battle("shooting", north=[unit("a", *row(50, 10, 6))], south=south, terrain=[TRENCH])
    assert list(ask(game, "unit", unit="a")["targets"]) == ["z", "y"]


def test_ground_tells_its_cost_and_cover():
    card = ask(before_a_trench(), "ground", at=(500, 380))
    assert card["title"] == "Trench"
    assert notes(card)[0] == "A move that touches it is 10 cm at most (medium terrain)"


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_card_and_prompt_of_a_whole_game_is_worded(language):
    match, bot = catalog.start("table-3", seed=4), catalog.bot("recruit")
    words = catalog.wording_for(match.game, Wording(language))
    random = Random(language)
    while match.to_act:
        card = run_query(
            views.QUERIES["unit"], match, {"unit": random.choice([*match.state.units])}, words
        )
        said = [
            views.decision(match, words)["prompt"],
            *notes(card),
            card.get("why", {}).get("text"),
        ]
        assert not any(map(RAW.search, filter(None, said))), said
        match.order(bot.choose(match))
