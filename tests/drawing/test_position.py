"""Still pictures of what a side knows under fog of war."""

from xml.etree import ElementTree

import pytest

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document

GUN = {"id": "gun", "nation": "italian", "type": "47mm", "at": "0105", "dug_in": True}
TANK = {"id": "tank", "nation": "british", "type": "Matilda", "at": "0103", "tank_leader": True}
AFRIKA_KORPS = {
    "game": "afrika-korps",
    "turns": 2,
    "rules": {"fog_of_war": True},
    "map": {"columns": 8, "rows": 6},
    "markers": {"minefield": {"0302": 3, "0304": 0}, "mines_laid_by": "axis"},
    "sides": {"commonwealth": {"pieces": [TANK]}, "axis": {"pieces": [GUN]}},
}
OVER_THE_TOP = {
    "game": "over-the-top",
    "table": [60, 60],
    "rules": {"fog_of_war": True, "visibility": 20},
    "sides": {
        "a": {"edge": "south", "units": [{"id": "a1", "type": "light", "figures": [[30, 30]]}]},
        "b": {"units": [{"id": "b1", "type": "light", "figures": [[30, 12]]}]},
    },
}


def begun(data):
    return Match.begin(catalog.read_scenario(Document("fog", data)), Dice.scripted([2, 1]))


def picture(match, viewer):
    known = match.snapshot(viewer)
    return ElementTree.fromstring(known.game.picture(known.state))


@pytest.mark.parametrize(
    ("viewer", "shown"), [("axis", ["3", "0"]), ("commonwealth", ["unknown", "unknown"])]
)
def test_only_the_side_that_laid_the_mines_can_tell_a_dummy(viewer, shown):
    root = picture(begun(AFRIKA_KORPS), viewer)
    used = [node.get("href") for node in root.iter() if "#minefield" in node.get("href", "")]
    assert used == [f"#minefield-{strength}" for strength in shown]
    assert {href[1:] for href in used} <= {node.get("id") for node in root.iter()}


@pytest.mark.parametrize(
    ("data", "viewer", "orders"),
    [
        (AFRIKA_KORPS, "commonwealth", ["activate tank", "move tank 0101", "hold all"]),
        (OVER_THE_TOP, "a", ["first", "move a1 by 0,10"]),
    ],
)
def test_a_piece_lost_from_sight_leaves_a_mark_with_the_turn(data, viewer, orders):
    def marks():
        return [
            "".join(g.itertext())
            for g in picture(match, viewer).iterfind(".//*[@class='last-seen']")
        ]

    match = begun(data)
    assert marks() == []
    for order in orders:
        match.order(order)
    (mark,) = marks()
    assert mark.endswith("T1?")
