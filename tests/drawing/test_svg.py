from xml.etree import ElementTree

import pytest

from sangar.drawing import paths
from sangar.drawing.svg import document, element, number

HOSTILE = "\"'><script>&amp;"


def test_text_stays_text_in_content_and_attributes():
    [text] = ElementTree.fromstring(document(10, 10, element("text", HOSTILE, id=HOSTILE)))
    assert (text.text, text.get("id"), len(text)) == (HOSTILE, HOSTILE, 0)


def test_characters_that_xml_forbids_are_replaced():
    assert ElementTree.fromstring(element("text", "a\x00\ud800b")).text == "a\ufffd\ufffdb"


def test_attributes_take_their_svg_names_and_none_is_left_out():
    drawn = element("g", element("path", stroke_width=1.50, class_="a", fill=None))
    assert drawn == '<g><path stroke-width="1.5" class="a"/></g>'


@pytest.mark.parametrize(
    ("value", "places", "spelt"),
    [(100, 0, "100"), (100, 1, "100"), (-0.01, 1, "0"), (2.26, 1, "2.3")],
)
def test_numbers_are_short(value, places, spelt):
    assert number(value, places) == spelt


def test_a_curve_keeps_its_ends_and_bends_at_its_corners():
    assert paths.curve([0, 10, 10 + 10j, 20 + 10j]) == "M0 0Q10 0 10 5 10 10 20 10"
    assert paths.curve([0, 10]) == "M0 0 10 0"


def test_a_loop_passes_through_the_middle_of_every_side():
    assert paths.loop([0, 10, 10j]) == "M0 5Q0 0 5 0 10 0 5 5 0 10 0 5z"


def test_a_dash_is_centred_on_its_point():
    assert paths.dash(10 + 10j, 4 - 2j) == "M8 11l4 -2"
