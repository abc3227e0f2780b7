"""Shapes against shapely, on a grid so coarse that touching, grazing and coinciding are common."""

from random import Random

import pytest
from shapely import LineString, Point, Polygon

from sangar.games.over_the_top.rules.shapes import Outline, Strip

HAIR = 1e-7


def points(random, count, step=5):
    return [(step * random.randrange(12), step * random.randrange(12)) for _ in range(count)]


def outlines(random, count, step=5):
    while count:
        corners = points(random, random.randint(3, 7), step)
        if len(set(corners)) == len(corners) and Polygon(corners).is_valid:
            count -= 1
            yield Outline(corners), Polygon(corners)


def geometry(start, end):
    return Point(start) if start == end else LineString([start, end])


def test_an_outline_contains_touches_and_is_pierced_as_shapely_says():
    random, seen = Random(1), set()
    for outline, polygon in outlines(random, 120):
        for start, end in (points(random, 2) for _ in range(40)):
            path = geometry(start, end)
            case = (outline.points, start, end)
            assert outline.contains(start) == polygon.covers(Point(start)), case
            assert outline.touched_by(start, end) == polygon.intersects(path), case
            if not outline.contains(start) and not outline.contains(end):
                pierced = path.relate_pattern(polygon, "T********")
                assert outline.pierced_by(start, end) == pierced, case
                seen.add((polygon.intersects(path), pierced))
    assert seen == {(False, False), (True, False), (True, True)}


def test_an_outline_holds_a_base_that_is_half_its_width_from_every_side():
    random, held = Random(2), 0
    for outline, polygon in outlines(random, 60, step=12):
        for figure in points(random, 40, step=11):
            middle = Point(figure)
            holds = polygon.covers(middle) and polygon.exterior.distance(middle) > 12.5 - HAIR
            assert outline.holds_base(figure) == holds, (outline.points, figure)
            held += holds
    assert held > 20


@pytest.mark.parametrize("width", [20, 50])
def test_a_strip_is_everything_within_half_its_width_of_its_line(width):
    random, grazes = Random(width), 0
    for _ in range(80):
        course = points(random, random.randint(2, 4), step=width // 4 // 5 * 5 + 5)
        strip, spine = Strip(course, width), LineString(course)
        for start, end in (points(random, 2, step=width // 2) for _ in range(30)):
            case, beyond = (course, start, end), spine.distance(geometry(start, end)) - width / 2
            assert strip.contains(start) == (spine.distance(Point(start)) < width / 2 + HAIR), case
            assert strip.touched_by(start, end) == (beyond < HAIR), case
            assert strip.pierced_by(start, end) == (beyond < -HAIR), case
            grazes += abs(beyond) < HAIR
    assert grazes


def test_an_outline_is_simple_when_shapely_finds_it_valid():
    random, seen = Random(3), set()
    for _ in range(1500):
        corners = points(random, random.randint(3, 6))
        if len(set(corners)) == len(corners):
            valid = Polygon(corners).is_valid
            assert Outline(corners).is_simple() == valid, corners
            seen.add(valid)
    assert seen == {True, False}


@pytest.mark.parametrize("corners", [[(0, 0)], [(0, 0), (9, 9)], [(0, 0), (5, 5), (9, 9)]])
def test_an_outline_that_encloses_no_ground_is_not_simple(corners):
    assert not Outline(corners).is_simple()
