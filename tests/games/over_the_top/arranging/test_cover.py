from itertools import pairwise
from math import dist
from random import Random

import pytest

from sangar.games.over_the_top import notation
from sangar.games.over_the_top.arranging import (
    cover_near,
    deploy_into_cover,
    deploy_near,
    move_into_cover,
)
from sangar.games.over_the_top.arranging.reach import Reach, compass
from sangar.games.over_the_top.rules.cover import figure_cover
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.orders import DeployOrder, MoveToOrder
from tests.games.over_the_top.rules.battle import area, battle, box, line, row, setting_up, unit

TRENCH = line("trench", (20, 40), (120, 40))
ZIGZAG = line("trench", *((20 + 8 * n, 37 + 6 * (n % 2)) for n in range(12)))
WAITING = unit("a", type="infantry", leader=True, teams=["machine-gun"])


def platoon(x, y, id="a"):
    """Ten men in two staggered ranks, 18 cm wide, centred on the point."""
    ranks = row(x - 9, y - 1.6, 5) + row(x - 7, y + 1.6, 5)
    return unit(id, *[(x, round(y, 1)) for x, y in ranks], type="infantry")


def moved_into_cover(at, **entries):
    """The move into the first piece, once the referee has accepted it as an order."""
    game = battle(**entries)
    state = game.match.state
    move = move_into_cover(state, state.units["a"], state.scenario.terrain[0], at)
    if move:
        game.order(notation.write(MoveToOrder(move.unit.id, move.figures)))
    return move, state


def covered(state, figures):
    enemy = [figure for foe in state.enemies("north") for figure in foe.figures] or [(900, 1200)]
    return sum(figure_cover(state.scenario.terrain[:1], f, enemy) is not None for f in figures)


def deployed(place, **entries):
    game = setting_up(south=[unit("b")], **{"north": [WAITING]} | entries)
    state = game.match.state
    deploy = place(state, state.units["a"])
    if deploy:
        game.order(notation.write(DeployOrder(deploy.unit.id, deploy.figures)))
    return deploy, state


def into(at, **options):
    return lambda state, unit: deploy_into_cover(
        state, unit, state.scenario.terrain[0], at, **options
    )


def gaps(figures):
    return [dist(a, b) for a, b in pairwise(sorted(figures))]


@pytest.mark.parametrize(
    ("point", "kind"),
    [
        ((500, 400), "trench"),
        ((500, 440), "trench"),
        ((500, 441), None),
        ((500, 600), None),
        ((1050, 400), "pillbox"),
        ((1050, 345), None),
    ],
)
def test_a_drop_means_the_best_cover_under_it_or_a_line_just_missed(point, kind):
    terrain = [TRENCH, line("wire", (20, 60), (120, 60)), area("pillbox", 100, 35, 110, 45)]
    piece = cover_near(battle(terrain=terrain).match.state.scenario, point)
    assert (piece and piece.kind.id) == kind


def test_a_unit_files_evenly_along_the_middle_of_a_trench():
    move, _ = moved_into_cover((600, 400), terrain=[TRENCH], north=[unit("a", *row(50, 33, 6))])
    assert {y for _, y in move.figures} == {400}
    assert len(set(gaps(move.figures))) == 1
    assert dist(centre(move.figures), (600, 400)) < 25


def test_a_unit_follows_a_zigzag():
    move, state = moved_into_cover((600, 400), terrain=[ZIGZAG], north=[platoon(60, 33)])
    assert covered(state, move.figures) == 10
    assert max(gaps(move.figures)) < 45


@pytest.mark.parametrize("trench", [TRENCH, ZIGZAG])
@pytest.mark.parametrize(("x", "least"), [(1100, 60), (200, 60), (650, 25)])
def test_a_unit_slides_along_its_trench_as_far_as_it_can(trench, x, least):
    whole_table = {"north": {"zone": box(0, 0, 180, 60)}}
    deploy, _ = deployed(into((600, 400)), terrain=[trench], sides=whole_table)
    manned = unit("a", *[(x / 10, y / 10) for x, y in deploy.figures], type="infantry")
    move, state = moved_into_cover((x, 400), terrain=[trench], north=[manned])
    assert covered(state, move.figures) == 10
    assert abs(centre(deploy.figures)[0] - x) - abs(centre(move.figures)[0] - x) >= least


@pytest.mark.parametrize("kind", ["wall", "hedge"])
@pytest.mark.parametrize(("enemy", "start", "side"), [(110, 30, -1), (5, 50, 1), (5, 37, 1)])
def test_a_unit_lines_a_wall_on_the_side_away_from_the_enemy(kind, enemy, start, side):
    wall, south = line(kind, (40, 40), (80, 40)), [unit("b", (60, enemy))]
    move, state = moved_into_cover(
        (600, 400), terrain=[wall], north=[platoon(60, start)], south=south
    )
    assert covered(state, move.figures) == 10
    assert all((y - 400) * side > 10 for _, y in move.figures)


def test_a_file_is_staggered_where_the_piece_is_too_short():
    move, state = moved_into_cover(
        (600, 400),
        terrain=[line("wall", (50, 40), (70, 40))],
        north=[platoon(60, 30)],
        south=[unit("b", (60, 110))],
    )
    assert covered(state, move.figures) == 10
    assert len({y for _, y in move.figures}) == 2


def test_a_unit_gathers_in_a_crater():
    crater = area("crater", 53, 35, 67, 45)
    move, state = moved_into_cover((600, 400), terrain=[crater], north=[platoon(60, 30)])
    assert covered(state, move.figures) == 10


def test_men_who_cannot_reach_come_as_close_as_they_can():
    move, state = moved_into_cover((600, 400), terrain=[TRENCH], north=[platoon(60, 27.5)])
    assert covered(state, move.figures) == 5
    assert min(y for _, y in move.figures) >= 345


def test_wire_on_the_way_shortens_the_move():
    terrain = [TRENCH, line("wire", (20, 35), (120, 35))]
    move, state = moved_into_cover((600, 400), terrain=terrain, north=[platoon(60, 31.6)])
    assert (move.limit, covered(state, move.figures)) == (80, 10)


def test_a_unit_files_in_beside_friends_and_short_of_the_enemy():
    north = [platoon(60, 33), unit("friend", *row(36, 40, 4))]
    south = [unit("b", (78, 40))]
    move, state = moved_into_cover((700, 400), terrain=[TRENCH], north=north, south=south)
    assert covered(state, move.figures) == 10


@pytest.mark.parametrize(("piece", "y"), [(TRENCH, 25), (line("wire", (20, 40), (120, 40)), 35)])
def test_there_is_no_move_into_cover_out_of_reach_or_into_wire(piece, y):
    assert moved_into_cover((600, 400), terrain=[piece], north=[platoon(60, y)])[0] is None


def test_only_a_unit_that_may_move_can_file_and_taking_ground_is_short():
    state = battle("combat", terrain=[TRENCH], north=[platoon(60, 36)]).match.state.draft()
    arguments = state, state.units["a"], state.scenario.terrain[0], (900, 400)
    assert move_into_cover(*arguments) is None
    state.may_take_ground = "a"
    move = move_into_cover(*arguments)
    assert (move.takes_ground, move.limit, covered(state, move.figures)) == (True, 50, 10)


@pytest.mark.parametrize(
    "piece", [TRENCH, ZIGZAG, area("pillbox", 56, 36, 64, 44), area("open-wood", 45, 34, 75, 50)]
)
def test_the_search_covers_at_least_as_many_as_any_move_in_formation(piece):
    random = Random(1)
    for _ in range(25):
        north = [platoon(random.randint(42, 78), random.randint(22, 58))]
        at = random.randint(560, 640), random.randint(380, 420)
        move, state = moved_into_cover(at, terrain=[piece], north=north)
        reach = Reach(state, state.units["a"])
        in_formation = [reach.furthest(heading, far) for heading in compass(8) for far in (40, 150)]
        best = max(covered(state, straight.figures) for straight in in_formation if straight)
        assert (covered(state, move.figures) if move else 0) >= best, (north, at)


def test_a_unit_deploys_along_a_trench_with_its_leader_and_crew_in_the_middle():
    deploy, _ = deployed(into((600, 100)), terrain=[line("trench", (20, 10), (120, 10))])
    assert {y for _, y in deploy.figures} == {100}
    assert len(set(gaps(deploy.figures))) == 1
    assert set(deploy.figures[:3]) <= set(sorted(deploy.figures)[3:7])


def test_close_order_takes_up_less_of_a_trench():
    terrain = [line("trench", (20, 10), (120, 10))]
    deploy, state = deployed(into((600, 100), close_order=True), terrain=terrain)
    assert covered(state, deploy.figures) == 10
    assert max(deploy.figures)[0] - min(deploy.figures)[0] < 150


def test_those_that_a_small_piece_cannot_hold_deploy_around_it():
    deploy, state = deployed(into((600, 80)), terrain=[area("crater", 58, 6, 62, 10)])
    assert 3 <= covered(state, deploy.figures) < 10
    assert max(dist(figure, (600, 80)) for figure in deploy.figures) < 70


def test_a_unit_deploys_only_in_the_part_of_a_piece_that_is_in_its_zone():
    deploy, state = deployed(into((600, 300)), terrain=[area("open-wood", 40, 8, 80, 40)])
    assert covered(state, deploy.figures) == 10
    assert deployed(into((600, 400)), terrain=[TRENCH])[0] is None


@pytest.mark.parametrize(("at", "x"), [((600, 80), 600), ((600, 900), 600), ((-5000, -70), 103)])
def test_a_drop_anywhere_gives_two_ranks_nearby(at, x):
    deploy, _ = deployed(lambda state, unit: deploy_near(state, unit, at))
    assert centre(deploy.figures)[0] == x
    assert len({y for _, y in deploy.figures}) == 2


@pytest.mark.parametrize(
    "zone", [box(0, 0, 180, 15), box(50, 0, 56, 9), [(0, 0), (30, 0), (0, 20)]]
)
def test_a_whole_army_can_be_dropped_on_one_point(zone):
    north = [unit(f"a{n}", type="infantry") for n in range(8)]
    game = setting_up(north=north, south=[unit("b")], sides={"north": {"zone": zone}})
    while waiting := (state := game.match.state).waiting("north"):
        deploy = deploy_near(state, state.waiting(state.side)[0], (530, 40))
        game.order(
            notation.write(DeployOrder(deploy.unit.id, deploy.figures)), "61" * (len(waiting) == 1)
        )
    assert len(game.match.state.army("north")) == 8
