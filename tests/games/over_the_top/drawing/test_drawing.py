import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sangar.games.over_the_top.drawing import draw_table, figure_symbols, side_colours
from sangar.games.over_the_top.drawing.colours import FIELD_GREY, HORIZON_BLUE, KHAKI, uniforms
from sangar.games.over_the_top.files.schema import MOST_PIECES
from sangar.games.over_the_top.generator import generate_table
from sangar.games.over_the_top.rules.measuring import Table
from sangar.games.over_the_top.rules.scenario import Side
from sangar.games.over_the_top.rules.shapes import Outline, Strip
from sangar.games.over_the_top.rules.terrain import KINDS, Piece
from tests.games.over_the_top.fair_tables import TABLES, built_in, read

ROLES = ["rifleman", "leader", "machine-gun", "sniper", "artillery", "crew"]


def holding(kind, *shapes):
    pieces = tuple(Piece(KINDS[kind], KINDS[kind].usual_class, shape) for shape in shapes)
    return replace(built_in("no-mans-land"), terrain=pieces)


def between(*sides):
    return replace(built_in("no-mans-land"), sides={side: Side(side) for side in sides})


def sound(svg):
    """The picture's elements, once it is known to stand alone under a strict content policy."""
    elements = list(ElementTree.fromstring(svg).iter())
    ids = [element.get("id") for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]*)', svg)) <= set(ids)
    assert not re.search(r"style|filter|<script|<text|nan|inf", svg)
    return elements


@pytest.mark.parametrize("source", [*TABLES, 1, 3, 4, 12])
def test_a_full_table_is_light_and_always_the_same(source):
    scenario = built_in(source) if source in TABLES else read(generate_table(source))
    svg = draw_table(scenario)
    elements = sound(svg)
    assert elements[0].get("viewBox") == "0 0 1800 1200"
    assert len(svg) < 350_000
    assert len(elements) < 3000
    assert draw_table(scenario) == svg


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_painted_on_the_very_outline_that_the_rules_use(kind):
    svg = draw_table(holding(kind, Outline([(100, 100), (400, 120), (250, 300)])))
    elements = sound(svg)
    exact = {f"#{e.get('id')}" for e in elements if e.get("d") == "M100 100 400 120 250 300z"}
    [layer] = [element for element in elements if element.get("class") == kind]
    assert exact & {element.get("href") for element in layer.iter()}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_a_line_or_a_speck(kind):
    width = KINDS[kind].strip_width
    lines = [(100, 100), (400, 100)], [(9, 9), (9, 9)], [(50, 500), (90, 500), (50, 500)]
    speck = Outline([(5, 5), (6, 5), (5, 6)])
    svg = draw_table(holding(kind, speck, *(Strip(line, width) for line in lines)))
    sound(svg)
    assert f"400 {100 - width // 2} " in svg


@pytest.mark.parametrize("kind", KINDS)
def test_decoration_thins_out_on_the_largest_table(kind):
    vast = Outline([(0, 0), (6000, 0), (6000, 6000), (0, 6000)])
    long = Strip([(0, 0), (6000, 6000), (0, 6000)], KINDS[kind].strip_width)
    scenario = holding(kind, *[vast, long] * (MOST_PIECES // 2))
    svg = draw_table(replace(scenario, table=Table(6000, 6000)))
    assert len(svg) < 900_000
    assert len(sound(svg)) < 4000


def test_every_role_of_every_side_has_a_figure_of_its_own():
    symbols = sound(figure_symbols(between("british", "german")))[0]
    names = [f"figure-{place}-{role}" for place in (0, 1) for role in ROLES]
    assert [symbol.get("id") for symbol in symbols] == names
    assert len({b"".join(map(ElementTree.tostring, symbol)) for symbol in symbols}) == len(symbols)


@pytest.mark.parametrize(
    ("sides", "worn"),
    [
        (("german", "french"), [FIELD_GREY, HORIZON_BLUE]),
        (("red", "blue"), [KHAKI, FIELD_GREY]),
        (("raiders", "Australian"), [FIELD_GREY, KHAKI]),
        (("british", "canadian"), [KHAKI, FIELD_GREY]),
    ],
)
def test_a_side_dresses_by_its_id_and_never_like_its_enemy(sides, worn):
    assert uniforms(between(*sides)) == worn


def test_a_nation_keeps_its_colour_in_either_place():
    assert side_colours(between("british", "german")) == side_colours(between("german", "british"))


def luminance(colour):
    channels = [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes.fromhex(colour[1:])]
    return sum(c * weight for c, weight in zip(channels, (0.2126, 0.7152, 0.0722), strict=True))


def test_side_colours_carry_white_text_and_differ_without_their_hue():
    dark, light = sorted(luminance(c) + 0.05 for c in side_colours(between("a", "b")).values())
    assert 1.05 / light >= 4.5
    assert light / dark >= 1.5
