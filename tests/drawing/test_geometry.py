import pytest
from shapely import LineString, Polygon

from sangar.drawing.geometry import clockwise, grown, rows, stations, thickened
from sangar.drawing.randomness import SeededRandom

ELL = [0, 100, 100 + 40j, 40 + 40j, 40 + 100j, 100j]


def xy(points):
    return [(point.real, point.imag) for point in points]


@pytest.mark.parametrize(
    "line", [[0, 70 + 30j], [0, 100, 140 + 60j, 240 + 50j], [0, 0, 90, 90j + 90]]
)
def test_a_thickened_line_is_the_ground_within_half_its_width(line):
    exact = LineString(xy(line)).buffer(25)
    assert Polygon(xy(thickened(line, 50))).hausdorff_distance(exact) < 1


@pytest.mark.parametrize("by", [8, -8])
@pytest.mark.parametrize("ring", [ELL, ELL[::-1]])
def test_a_ring_grows_and_shrinks_evenly(ring, by):
    exact = Polygon(xy(ring)).buffer(by)
    assert Polygon(xy(grown(clockwise(ring), by))).hausdorff_distance(exact) < 0.5


def test_stations_keep_their_step_round_a_corner():
    found = [(place.at, place.left) for place in stations([0, 20, 20, 20 + 10j], 10)]
    assert found == [(5, -1j), (15, -1j), (20 + 5j, 1)]


def test_rows_stay_inside_their_ring():
    assert list(rows(ELL, 50)) == [(25j, 100 + 25j), (75j, 40 + 75j)]


def test_a_whole_number_can_be_either_end_and_nothing_beyond():
    chance = SeededRandom("any")
    assert {chance.whole(-1, 2) for _ in range(200)} == {-1, 0, 1, 2}
