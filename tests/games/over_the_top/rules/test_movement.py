import pytest

from tests.games.over_the_top.rules.battle import (
    area,
    at_least,
    battle,
    codes,
    line,
    plus,
    row,
    unit,
    up_to,
    written,
)


@pytest.mark.parametrize(
    ("kind", "limit"), [(None, 15), ("mud", 13), ("trench", 10), ("wall", 8), ("wire", 8)]
)
def test_a_unit_moves_15_cm_less_its_terrain(kind, limit):
    terrain = [area(kind, 40, 5, 90, 12)] if kind else []
    game = battle(terrain=terrain, north=[unit("a", *row(50, 10, 6))])
    for offset, legal in up_to(limit):
        assert game.ruling(f"move a by {written(offset)}") == (None if legal else "movement")


def test_a_move_shifts_every_figure_and_can_be_taken_back():
    game = battle(north=[unit("a", *row(50, 10, 10), type="infantry")])
    assert codes(game.order("move a by 9,12")) == ["moves"]
    assert game.figures("a") == row(59, 22, 10)
    game.match.undo()
    assert game.figures("a") == row(50, 10, 10)


def test_each_figure_goes_its_own_distance_and_some_may_stand_still():
    game = battle(north=[unit("a", *row(50, 10, 3))])
    game.order("move a to 50,10 54,13 58,18")
    assert game.figures("a") == [(50, 10), (54, 13), (58, 18)]


def test_no_figure_goes_further_than_the_limit():
    game = battle(north=[unit("a", *row(50, 10, 2))])
    assert game.ruling("move a to 50,20 54,25.1") == "movement"


@pytest.mark.parametrize(
    ("ends", "legal"),
    [
        ("50,12 56,12", True),
        ("50,12 55.9,12", True),
        ("50,12 56.1,12", False),
        ("50,12 56,10", False),
        ("49,10 55,10", False),
        ("52,11 55,13", True),
        ("52,11 55,13.1", False),
    ],
)
def test_no_two_headings_differ_by_more_than_45_degrees(ends, legal):
    game = battle(north=[unit("a", *row(50, 10, 2))])
    assert game.ruling(f"move a to {ends}") == (None if legal else "movement")


def test_headings_are_compared_in_every_pair():
    game = battle(north=[unit("a", *row(50, 10, 3))])
    assert game.ruling("move a to 49,12 54,12 59,12") == "movement"


@pytest.mark.parametrize(
    ("piece", "limit"),
    [
        pytest.param(area("mud", 40, 5, 60, 10), 13, id="starts on its edge"),
        pytest.param(area("mud", 40, 5, 60, 9.9), 15, id="starts 1 mm clear"),
        pytest.param(line("trench", (45, 20), (80, 20)), 10, id="crosses or ends in"),
        pytest.param(line("wall", (45, 15), (80, 15)), 8, id="crosses"),
        pytest.param(area("mud", 50, 12, 60, 14), 13, id="runs along its side"),
        pytest.param(area("mud", 50.1, 12, 60, 14), 15, id="only the base crosses"),
        pytest.param(area("wall", 40, 22, 60, 30), 11.9, id="stops 1 mm short"),
    ],
)
def test_a_move_pays_for_what_a_centre_starts_in_crosses_or_ends_in(piece, limit):
    game = battle(terrain=[piece], north=[unit("a", (50, 10))])
    assert game.ruling(f"move a by 0,{limit}") is None
    assert game.ruling(f"move a by 0,{limit + 0.1:.1f}") == "movement"


@pytest.mark.parametrize("step", [1, -1])
def test_a_unit_pays_once_for_the_worst_piece_and_it_binds_every_figure(step):
    terrain = [
        area("mud", 40, 5, 60, 12),
        area("trench", 49, 13, 51, 14),
        area("mud", 40, 15, 60, 17),
    ]
    game = battle(terrain=terrain[::step], north=[unit("a", *row(50, 10, 2))])
    assert game.ruling("move a to 50,18 54,20.1") == "movement"
    assert codes(game.order("move a to 50,18 54,20")) == ["moves-slowed"]


def test_a_figure_that_stands_still_in_terrain_slows_nobody():
    game = battle(terrain=[area("wire", 45, 25, 55, 35)], north=[unit("a", (50, 30), (58, 15))])
    assert game.ruling("move a to 50,30 58,30") is None


@pytest.mark.parametrize(("offset", "clear"), at_least(5 + 2.5))
def test_a_move_may_end_exactly_5_cm_from_an_enemy(offset, clear):
    start = plus((50, 50), (2 * offset[0], 2 * offset[1]))
    game = battle(north=[unit("a", start)], south=[unit("b", (50, 50))])
    order = f"move a to {written(plus((50, 50), offset))}"
    assert game.ruling(order) == (None if clear else "enemy-zone")


@pytest.mark.parametrize(
    ("enemy", "by", "clear"),
    [
        ((57, 57.5), "14,0", True),
        ((57, 57.4), "14,0", False),
        ((60.5, 51.5), "9,12", True),
        ((60.4, 51.5), "9,12", False),
    ],
)
def test_the_enemy_zone_holds_along_the_whole_path(enemy, by, clear):
    game = battle(north=[unit("a", (50, 50))], south=[unit("b", enemy)])
    assert game.ruling(f"move a by {by}") == (None if clear else "enemy-zone")


@pytest.mark.parametrize(
    ("by", "clear"), [("0,-1", True), ("15,0", True), ("14,0.1", False), ("0,15", False)]
)
def test_a_figure_already_in_a_zone_may_move_if_it_never_gets_closer(by, clear):
    game = battle(north=[unit("a", (50, 50))], south=[unit("b", (50, 54))])
    assert game.ruling(f"move a by {by}") == (None if clear else "enemy-zone")


def test_being_in_one_enemys_zone_does_not_open_anothers():
    game = battle(north=[unit("a", (50, 50))], south=[unit("b", (50, 54), (60, 54))])
    assert game.ruling("move a by 3.6,0") is None
    assert game.ruling("move a by 3.7,0") == "enemy-zone"


def test_figures_pass_through_friends():
    game = battle(north=[unit("a", *row(50, 10, 6)), unit("friend", *row(50, 15, 6))])
    assert game.ruling("move a by 0,10") is None


def test_an_order_to_stand_still_uses_up_the_units_move():
    game = battle(north=[unit("a", (50, 10))])
    game.order("move a by 0,0")
    assert game.ruling("move a by 0,1") == "turn"
