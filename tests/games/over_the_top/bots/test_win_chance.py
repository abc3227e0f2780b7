import pytest

from sangar import catalog
from sangar.core.fog import SPECTATOR
from sangar.games.over_the_top.bots.win_chance import WIN_MODEL
from tests.games.over_the_top.bots.play import FARM, rifles
from tests.games.over_the_top.rules.battle import area, battle


def chance(game):
    return WIN_MODEL.chance(game.match.state, "north")


def even(phase="movement", **entries):
    armies = {
        side: [rifles(f"{side}{x}", x, y) for x in (60, 90, 120)]
        for side, y in (("north", 35), ("south", 82))
    }
    return battle(phase, **{"objectives": [FARM]} | armies | entries)


@pytest.mark.parametrize(("id", "fog"), [("table-1", False), ("raid", True), ("cambrai", True)])
def test_any_viewer_gets_two_chances_that_sum_to_one_in_every_phase(id, fog):
    match, bot = catalog.start(id, seed=1, rules={"fog_of_war": fog}), catalog.bot("regular")
    first, second = match.game.sides
    asked = set()
    while match.to_act and match.state.turn < 3:
        if (moment := (match.state.turn, match.state.phase)) not in asked:
            asked.add(moment)
            for viewer in (first, second, SPECTATOR):
                state = match.fork(0, viewer).state
                assert 0 < WIN_MODEL.chance(state, first) < 1
                assert WIN_MODEL.chance(state, first) + WIN_MODEL.chance(
                    state, second
                ) == pytest.approx(1)
        match.order(bot.decide(match))
    assert {phase for _, phase in asked} >= {"deployment", "initiative", "movement", "combat"}


def test_an_even_battle_is_near_an_even_chance():
    assert 0.4 < chance(even()) < 0.65


def test_a_good_volley_raises_the_chance_and_a_miss_lowers_it():
    def after(dice):
        game = even("shooting")
        game.order("shoot north90 at south90", dice)
        return chance(game)

    assert after("1" * 10) < chance(even("shooting")) < after("6" * 10 + "6" * 4 + "1" * 6)


def test_a_move_into_cover_is_better_than_one_that_stops_short():
    def after(move):
        game = even(terrain=[area("building", 45, 40, 75, 50)])
        game.order(f"move north60 by 0,{move}")
        return chance(game)

    assert after(7) > after(1)


def test_an_objective_counts_for_more_as_time_runs_out():
    north, south = [rifles("a", 90, 58)], [rifles("b", 20, 112)]
    late, early = (chance(even(north=north, south=south, turns=turns)) for turns in (1, 12))
    assert 0.5 < early < late
    assert late > 0.9


def test_a_side_has_a_chance_under_fog_before_the_edges_are_chosen():
    match = catalog.start("no-mans-land", seed=1, rules={"fog_of_war": True})
    assert match.state.phase == "edge"
    assert 0.2 < WIN_MODEL.chance(match.fork(0).state, "british") < 0.8
