from math import cos, sin, tau
from random import Random

import pytest
import shapely

from sangar.games.over_the_top.rules.clipping import cut
from sangar.games.over_the_top.rules.measuring import BoundingBox
from sangar.games.over_the_top.rules.shapes import Outline, Strip


def star(random):
    """Corners on a coarse grid, so that many lie exactly on the box's sides."""
    radii = [random.choice((60, 150, 300)) for _ in range(12)]
    turns = [tau * n / 12 for n in range(12)]
    return [
        (round(r * cos(t) / 20) * 20, round(r * sin(t) / 20) * 20)
        for r, t in zip(radii, turns, strict=True)
    ]


@pytest.mark.parametrize("closed", [True, False])
def test_a_cut_leaves_just_what_is_outside_the_box(closed):
    random = Random(1)
    for _ in range(40):
        points = star(random)
        shape = Outline(points) if closed else Strip(points, 20)
        x, y = (random.randrange(-300, 200, 10) for _ in "xy")
        box = BoundingBox(x, y, x + 200, y + 100)
        parts = cut(shape, box)
        whole = shapely.Polygon(points) if closed else shapely.LineString(points).buffer(10)
        surely = whole.buffer(-2).difference(shapely.box(*box.grown(2 + shape.width)))
        possibly = whole.buffer(2).difference(shapely.box(*box.grown(-1)))
        for _ in range(150):
            at = random.randint(-310, 310), random.randint(-310, 310)
            found = any(part.contains(at) for part in parts)
            assert shapely.contains_xy(surely, *at) <= found <= shapely.contains_xy(possibly, *at)
