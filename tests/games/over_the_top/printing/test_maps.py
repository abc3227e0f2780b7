"""A PDF's cost follows the length of the SVG in it, so that is what is held down."""

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.games.over_the_top.drawing.map import PAINTERS
from sangar.games.over_the_top.printing import maps

EACH = 8


def crowded(side):
    kinds = [*PAINTERS]
    terrain = [
        {"kind": kinds[n % len(kinds)], "outline": [[x, y], [x + r, y], [x + r, y + r], [x, y + r]]}
        for n in range(EACH * len(kinds))
        for x, y, r in [(side * (n // 10) / 12, side * (0.2 + n % 10 * 0.06), side / 20)]
    ]
    base = catalog.read_scenario(catalog.find_scenario("no-mans-land")).document
    data = base | {"table": [side, side], "terrain": terrain}
    return catalog.read_scenario(Document("crowded", data)).scenario


@pytest.mark.parametrize("side", [300, 600])
def test_the_card_of_a_large_or_crowded_table_shows_each_piece_of_terrain_in_little_svg(side):
    ground = maps.set_up(crowded(side)).layers[0].svg
    assert len(ground) < 40_000
    assert {ground.count(f'"{maps.FLAT_COLOURS[kind]}"') for kind in PAINTERS} == {EACH}


def test_an_ordinary_table_is_still_painted():
    scenario = catalog.read_scenario(catalog.find_scenario("crater-field")).scenario
    assert 'class="crater"' in maps.set_up(scenario).layers[0].svg
