import pytest

from sangar.games.over_the_top.rules.fall_back import shifted
from tests.games.over_the_top.rules.battle import area, battle, unit


def shift(figures, by, enemies=((175, 115),), **entries):
    game = battle(north=[unit("a", *figures)], south=[unit("b", *enemies)], **entries)
    state = game.match.state
    moved = shifted(state, state.units["a"], (round(10 * by[0]), round(10 * by[1])))
    return [(x / 10, y / 10) for x, y in moved.figures]


def test_a_shift_passes_through_any_terrain_zone_or_base():
    wire = area("wire", 40, 45, 60, 70)
    assert shift([(50, 50)], (0, 15), [(50, 57)], terrain=[wire]) == [(50, 65)]


@pytest.mark.parametrize(("enemy", "y"), [(67.5, 65), (67.4, 64.9), (62.6, 60.1), (62.5, 65)])
def test_a_figure_that_would_end_on_a_base_backs_up_to_the_furthest_free_point(enemy, y):
    assert shift([(50, 50), (54, 50)], (0, 15), [(50, enemy)]) == [(50, y), (54, 65)]


def test_a_figure_backs_up_past_as_many_bases_as_it_must():
    assert shift([(50, 50)], (0, 15), [(50, 65), (50, 61), (50, 57)]) == [(50, 54.5)]


def test_a_figure_backs_up_a_whole_number_of_millimetres_along_its_line():
    # 109 mm along the line is 65.4 east and 87.2 south; 110 mm would be off the table.
    assert shift([(50, 110)], (9, 12)) == [(56.5, 118.7)]


def test_a_figure_with_no_free_point_stays():
    assert shift([(50, 118.7), (50, 116.2)], (0, 15)) == [(50, 118.7), (50, 116.2)]


@pytest.mark.parametrize("step", [1, -1])
def test_figures_furthest_along_the_vector_go_first(step):
    assert shift([(50, 106), (50, 110)][::step], (0, 15)) == [(50, 116.2), (50, 118.7)][::step]
