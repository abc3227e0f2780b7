"""How every level plays under fog of war."""

from math import dist

import pytest

from sangar import catalog
from sangar.games.over_the_top.bots.belief import believed_state, is_guess
from sangar.games.over_the_top.bots.missions import lead, missions
from sangar.games.over_the_top.rules.measuring import centre
from tests.games.over_the_top.bots.play import FARM, against_a_passer, choice, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle, box, row, unit

FOG = {"fog_of_war": True}
DARK = FOG | {"visibility": 20}
HOUSE = area("building", 75, 25, 105, 38)
every_level = pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])


def believed(game):
    return believed_state(game.match.fork(0).state)


def test_it_remembers_a_unit_that_it_has_lost_from_sight():
    game = battle(north=[rifles("a", 90, 40)], south=[rifles("b", 90, 60)], rules=DARK)
    game.order("move a by 0,-15")
    assert not game.match.fork(0).state.enemies("north")
    [enemy] = believed(game).enemies("north")
    assert (enemy.id, enemy.strength) == ("b", 10)
    assert dist(centre(enemy.figures), (900, 615)) < 50


@pytest.mark.parametrize(("y", "points"), [(105, -1), (55, 0)])
def test_it_guesses_that_the_enemy_holds_an_objective_only_if_it_could_be_there(y, points):
    objectives = [{"outline": box(80, y, 100, y + 10)}]
    state = believed(battle(north=[rifles("a", 90, 10)], objectives=objectives, rules=DARK))
    assert [*map(is_guess, state.enemies("north"))] == [True]
    assert lead(state) == points


def test_the_cheapest_unit_hurries_ahead():
    north = [rifles("a", 80, 10), unit("scout", *row(100, 10, 6), type="light")]
    objectives = [FARM, {"outline": box(110, 55, 130, 65)}]
    state = believed(battle(north=north, objectives=objectives, rules=DARK))
    main_body, scout = map(missions(state), state.army("north"))
    assert scout.spare_turns <= 2 < main_body.spare_turns


@every_level
def test_it_hunts_an_enemy_that_it_has_never_seen(level):
    _, orders = against_a_passer(
        level,
        north=[rifles("a", 60, 8), rifles("c", 90, 8)],
        south=[unit("b", *row(82, 110, 3))],
        terrain=[area("building", 75, 106, 100, 114)],
        rules=FOG,
    )
    assert any(order.startswith(("shoot", "charge")) for order in orders)


@every_level
@pytest.mark.parametrize(
    ("fog", "cover", "fires"), [(False, True, True), (True, True, False), (True, False, True)]
)
def test_a_concealed_unit_holds_its_fire_until_the_enemy_is_in_the_open(level, fog, cover, fires):
    terrain = [HOUSE, *[area("building", 75, 70, 105, 82)] * cover]
    game = battle(
        north=[rifles("a", 90, 30, 6)],
        south=[rifles("b", 90, 74)],
        terrain=terrain,
        rules={"fog_of_war": fog},
    )
    game.end_sequence()
    game.order("move b by 0,1")
    game.end_sequence("61")
    game.order("first")
    game.order("next")
    assert choice(game, level) == ("shoot a at b" if fires else "next")


@every_level
def test_a_concealed_unit_on_its_objective_lies_still(level):
    north, objectives = [rifles("a", 90, 30)], [{"outline": box(75, 25, 105, 38)}]
    south = [unit("b", *row(88, 63, 2))]
    game = battle(north=north, south=south, terrain=[HOUSE], objectives=objectives, rules=FOG)
    before = game.match.state.units["a"].figures
    assert play_phase(game, level).units["a"].figures == before


def test_its_deployment_varies_more_with_the_seed_under_fog():
    def deployment(seed, fog):
        match = catalog.start("raid", seed=0, rules={"fog_of_war": fog})
        bot, side = catalog.bot("regular", seed), match.to_act
        while match.state.waiting(side):
            match.order(bot.choose(match))
        return [centre(unit.figures) for unit in match.state.army(side)]

    def spread(fog):
        places_by_unit = zip(*(deployment(seed, fog) for seed in range(5)), strict=True)
        return sum(dist(at, centre(places)) for places in places_by_unit for at in places)

    assert spread(fog=True) > spread(fog=False)
