"""The table's tools, judged by what the rules then make of the draft."""

from cmath import rect

from tests.workshop.bench import Bench

GERMANS = ("sides", "german", "units")


def test_an_unsteady_line_keeps_only_its_corners(table):
    shaky = [(x, 30 + x % 2 * 0.2) for x in range(20, 61)] + [(60, y) for y in range(31, 51)]
    table.use("line", value="trench", along=shaky)
    assert table.data["terrain"] == [{"kind": "trench", "line": [[20, 30], [60, 30], [60, 50]]}]


def test_a_ring_that_overshoots_its_start_does_not_cross_itself(table):
    ring = [60 + 60j + rect(20 + n / 40, n / 10) for n in range(72)]
    sketch = table.use("outline", value="mud", along=[(at.real, at.imag) for at in ring])
    assert sketch["flaws"] == []
    assert table.scenario().terrain[0].shape.contains((600, 600))


def test_a_piece_is_moved_reshaped_and_classed(table):
    table.use("box", value="building", along=[(30, 30), (10, 10)])
    table.use("move", ("terrain", 0), along=[(20, 20), (25.5, 20)])
    table.use("corner", ("terrain", 0, "outline", 1), along=[(25, 5)])
    table.use("move", ("terrain", 0, "outline", 0), along=[(15, 10), (15, 12)])
    table.use("remove", ("terrain", 0, "outline", 4))
    table.use("set", ("terrain", 0, "class"), "light")
    [piece] = table.scenario().terrain
    assert piece.shape.points == ((155, 120), (250, 50), (355, 100), (355, 300))
    assert piece.grade.id == "light"


def test_a_unit_stood_in_a_corner_is_wholly_on_the_table(table):
    assert table.use("enlist", GERMANS, "infantry", [(0, 0)])["flaws"] == []
    table.use("arm", (*GERMANS, 0, "teams", 0), "sniper")
    table.use("remove", (*GERMANS, 0, "figures", 9))
    unit = table.scenario().units[0]
    assert (unit.strength, unit.bought.points) == (9, 80)


def test_a_side_with_no_units_left_buys_its_own(table):
    table.use("enlist", GERMANS, "light")
    assert table.use("remove", (*GERMANS, 0))["flaws"] == []
    assert table.data["sides"]["german"] == {"edge": "north"}


def test_a_strip_on_the_left_moves_terrain_and_units_alike(client):
    bench = Bench.opening(client, "copy/crater-field")
    side = next(iter(bench.data["sides"]))
    bench.use("enlist", ("sides", side, "units"), "light", [(50, 50)])
    bench.use("zone", ("sides", side, "zone"), along=[(0, 0), (60, 20)])

    def points(now):
        shapes = [piece.shape for piece in now.terrain] + [o.outline for o in now.objectives]
        shapes.append(now.sides[side].zone)
        return [*(point for shape in shapes for point in shape.points), *now.units[0].figures]

    before = bench.scenario()
    assert bench.use("resize", ("west",), 10)["shift"] == [100, 0]
    assert points(bench.scenario()) == [(x + 100, y) for x, y in points(before)]
    assert bench.scenario().table.width == before.table.width + 100
