"""What is asked of every table, whether drawn by hand or generated."""

from collections import Counter

from shapely import LineString, Polygon, box

from sangar import catalog
from sangar.files.document import Document

TABLES = ["no-mans-land", "crater-field", "ruined-village", "shattered-wood"]


def read(data):
    return catalog.read_scenario(Document("table", data)).scenario


def built_in(id):
    return read(catalog.find_scenario(id).data)


def ground(shape):
    if shape.width:
        return LineString(shape.points).buffer(shape.width / 2)
    return Polygon(shape.points)


def assert_the_same_after_a_half_turn(scenario):
    width, depth = scenario.table
    things = [((p.kind, p.grade, p.shape.width), p.shape) for p in scenario.terrain]
    things += [(objective.points, objective.outline) for objective in scenario.objectives]

    def census(place):
        return Counter(
            (what, frozenset(frozenset((place(*a), place(*b))) for a, b in shape.segments))
            for what, shape in things
        )

    assert census(lambda x, y: (x, y)) == census(lambda x, y: (width - x, depth - y))


def assert_playable(scenario):
    """All is on the table, each side starts with cover, and objectives are covered and central."""
    width, depth = scenario.table
    pieces = [(piece.kind.id, ground(piece.shape)) for piece in scenario.terrain]
    assert all(area.is_valid and box(0, 0, width, depth).covers(area) for _, area in pieces)
    strip = box(0, 0, width, 150)
    assert any(
        kind in ("trench", "wall") and strip.contains(area.centroid) for kind, area in pieces
    )
    assert scenario.blockers
    for objective in scenario.objectives:
        prize = ground(objective.outline)
        assert box(0, 400, width, depth - 400).covers(prize)
        assert any(kind != "wire" and area.intersects(prize) for kind, area in pieces)
        assert set(objective.name) == {"en", "es"}
