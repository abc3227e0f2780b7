"""Over The Top's tools, judged by what the rules then make of the draft."""

from cmath import rect

from tests.server.editing import DraftClient

GERMANS = ("sides", "german", "units")


def test_an_unsteady_line_keeps_only_its_corners(ott_draft):
    shaky = [(x, 30 + x % 2 * 0.2) for x in range(20, 61)] + [(60, y) for y in range(31, 51)]
    ott_draft.use("line", value="trench", along=shaky)
    assert ott_draft.data["terrain"] == [{"kind": "trench", "line": [[20, 30], [60, 30], [60, 50]]}]


def test_a_ring_that_overshoots_its_start_does_not_cross_itself(ott_draft):
    ring = [60 + 60j + rect(20 + n / 40, n / 10) for n in range(72)]
    shown = ott_draft.use("outline", value="mud", along=[(at.real, at.imag) for at in ring])
    assert shown["faults"] == []
    assert ott_draft.scenario().terrain[0].shape.contains((600, 600))


def test_a_piece_is_moved_reshaped_and_classed(ott_draft):
    ott_draft.use("box", value="building", along=[(30, 30), (10, 10)])
    ott_draft.use("move", ("terrain", 0), along=[(20, 20), (25.5, 20)])
    ott_draft.use("corner", ("terrain", 0, "outline", 1), along=[(25, 5)])
    ott_draft.use("move", ("terrain", 0, "outline", 0), along=[(15, 10), (15, 12)])
    ott_draft.use("remove", ("terrain", 0, "outline", 4))
    ott_draft.use("set", ("terrain", 0, "class"), "light")
    [piece] = ott_draft.scenario().terrain
    assert piece.shape.points == ((155, 120), (250, 50), (355, 100), (355, 300))
    assert piece.grade.id == "light"


def test_a_unit_stood_in_a_corner_is_wholly_on_the_table(ott_draft):
    assert ott_draft.use("add-unit", GERMANS, "infantry", [(0, 0)])["faults"] == []
    ott_draft.use("team", (*GERMANS, 0, "teams", 0), "sniper")
    ott_draft.use("remove", (*GERMANS, 0, "figures", 9))
    unit = ott_draft.scenario().units[0]
    assert (unit.strength, unit.bought.points) == (9, 80)


def test_a_side_with_no_units_left_buys_its_own(ott_draft):
    ott_draft.use("add-unit", GERMANS, "light")
    assert ott_draft.use("remove", (*GERMANS, 0))["faults"] == []
    assert ott_draft.data["sides"]["german"] == {"edge": "north"}


def test_a_strip_on_the_left_moves_terrain_and_units_alike(client):
    draft = DraftClient.opening(client, "copy/crater-field")
    side = next(iter(draft.data["sides"]))
    draft.use("add-unit", ("sides", side, "units"), "light", [(50, 50)])
    draft.use("zone", ("sides", side, "zone"), along=[(0, 0), (60, 20)])

    def points(now):
        shapes = [piece.shape for piece in now.terrain] + [o.outline for o in now.objectives]
        shapes.append(now.sides[side].zone)
        return [*(point for shape in shapes for point in shape.points), *now.units[0].figures]

    before = draft.scenario()
    assert draft.use("resize", ("west",), 10)["shift"] == [100, 0]
    assert points(draft.scenario()) == [(x + 100, y) for x, y in points(before)]
    assert draft.scenario().table.width == before.table.width + 100
