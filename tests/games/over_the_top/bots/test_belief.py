"""How every level plays under fog of war."""

from math import dist

import pytest

from sangar import catalog
from sangar.games.over_the_top.bots.belief import GUESS
from sangar.games.over_the_top.bots.forecast import forecast_of
from sangar.games.over_the_top.bots.networks import trained
from sangar.games.over_the_top.rules.measuring import centre
from tests.games.over_the_top.bots.play import FARM, against_a_passer, choice, play_phase, rifles
from tests.games.over_the_top.rules.battle import area, battle, box, row, unit

FOG = {"fog_of_war": True}
DARK = FOG | {"visibility": 20}
HOUSE = area("building", 75, 25, 105, 38)
every_level = pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])


def believed(game):
    """By id: where north supposes each enemy to be."""
    forecast = forecast_of(game.match.fork(0).state, trained())
    units, ground = forecast.battle.units, forecast.battle.ground
    return {units[n].id: ground.point(forecast.post[n, 0]) for n in forecast.battle.units_of(1)}


def test_it_remembers_a_unit_that_it_has_lost_from_sight():
    game = battle(north=[rifles("a", 90, 40)], south=[rifles("b", 90, 60)], rules=DARK)
    game.order("move a by 0,-15")
    assert not game.match.fork(0).state.enemies("north")
    assert dist(believed(game)["b"], (900, 615)) < 80


def test_it_supposes_an_unseen_army_as_large_as_its_own_and_still_in_its_zone():
    north = [rifles(f"a{x}", x, 10, teams=["machine-gun"], leader=True) for x in (40, 90, 140)]
    places = believed(battle(north=north, objectives=[FARM], rules=DARK))
    assert len(places) == 3
    assert all(id.startswith(GUESS) and y > 950 for id, (_, y) in places.items())


@every_level
def test_it_hunts_an_enemy_that_it_has_never_seen(level):
    _, orders = against_a_passer(
        level,
        north=[rifles(f"a{x}", x, 8) for x in (60, 90, 120)],
        south=[unit("b", *row(82, 110, 3))],
        terrain=[area("building", 75, 106, 100, 114)],
        sides={"south": {"points": 300}},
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
