import pytest

from sangar import Refusal
from sangar.games.over_the_top.arranging.reach import Reach, compass
from sangar.games.over_the_top.files.checks import design_faults
from sangar.games.over_the_top.rules.sight import Sight
from tests.games.over_the_top.rules.battle import area, battle, codes, line, row, scenario, unit

RIVER = line("river", (0, 60), (180, 60))
BRIDGE = line("bridge", (50, 53), (50, 67))
ROAD = line("road", (50, 0), (50, 120))


def allows(game, order):
    try:
        game.match.plan(order)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize(
    ("terrain", "at", "limit"),
    [
        ([ROAD], (50, 10), 20),
        ([ROAD], (52.5, 10), 20),
        ([ROAD], (52.6, 10), 15),
        ([line("road", (50, 0), (50, 23))], (50, 10), 15.5),
        ([line("road", (50, 0), (50, 12)), line("road", (50, 24), (50, 40))], (50, 10), 15),
        ([ROAD, line("wire", (0, 15), (180, 15))], (50, 10), 13),
        ([RIVER], (50, 55), 3),
        ([RIVER, BRIDGE], (53.5, 55), 15),
        ([RIVER, BRIDGE], (53.6, 55), 3),
        ([BRIDGE, RIVER, area("mud", 40, 50, 70, 56)], (50, 55), 13),
        ([RIVER, BRIDGE, ROAD], (50, 55), 20),
        ([RIVER | {"class": "light"}], (50, 55), 13),
        ([area("hill", 40, 0, 70, 40)], (50, 10), 13),
    ],
)
def test_how_far_a_unit_goes_with_only_its_first_figure_on_the_way(terrain, at, limit):
    game = battle(terrain=terrain, north=[unit("n", *row(*at, 3))])
    assert allows(game, f"move n by 0,{limit}")
    assert not allows(game, f"move n by 0,{limit + 0.1:.1f}")


def test_a_march_by_road_is_told_as_one():
    game = battle(terrain=[ROAD], north=[unit("n", (50, 10))])
    assert codes(game.order("move n by 0,20")) == ["moves-by-road"]


@pytest.mark.parametrize(
    ("terrain", "gap", "legal"),
    [([RIVER], 12, False), ([RIVER, BRIDGE], 15, True), ([ROAD], 15.1, False)],
)
def test_a_charge_needs_the_bridge_and_gains_nothing_from_a_road(terrain, gap, legal):
    enemy = unit("s", (50, 55.5 + gap))
    game = battle("combat", terrain=terrain, north=[unit("n", (50, 53))], south=[enemy])
    assert allows(game, "charge n at s") == legal


@pytest.mark.parametrize(
    ("a", "b", "sees"),
    [
        ((500, 200), (500, 700), True),  # from the hill, over the wood
        ((500, 350), (500, 700), False),
        ((500, 50), (500, 350), False),  # across the hill
        ((500, 200), (500, 900), True),
        ((500, 200), (500, 1050), False),  # behind a second hill
    ],
)
def test_sight_from_a_hill_passes_over_all_but_hills(a, b, sees):
    kinds = {"hill": (10, 30), "dense-wood": (40, 60)}
    terrain = [area(kind, 30, top, 70, foot) for kind, (top, foot) in kinds.items()]
    table = scenario(terrain=[*terrain, area("hill", 30, 80, 70, 100)]).scenario
    sight = Sight(table, (a, b))
    assert sight.sees(a, b) == sight.sees(b, a) == sees


@pytest.mark.parametrize("at", [(46, 44), (50, 55), (58, 52), (54, 60)])
def test_a_drag_reaches_within_a_centimetre_of_the_longest_legal_move(at):
    game = battle(terrain=[RIVER, BRIDGE, ROAD], north=[unit("n", *row(*at, 3))])
    reach = Reach(game.match.state, game.match.state.units["n"])
    for x, y in compass(8):
        orders = {far: f"move n by {x * far:.1f},{y * far:.1f}" for far in range(1, 22)}
        longest = max(far for far, order in orders.items() if allows(game, order))
        assert reach.furthest((x, y)).distance >= 10 * longest - 11


def test_a_bridge_that_touches_no_river_is_named():
    table = scenario(terrain=[RIVER, BRIDGE, line("bridge", (90, 20), (90, 34))]).scenario
    assert [fault.place for fault in design_faults(table)] == ["terrain[3]"]
