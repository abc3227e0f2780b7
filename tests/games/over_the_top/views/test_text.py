import pytest

from sangar import catalog
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.rules.terrain import KINDS
from sangar.games.over_the_top.views import text
from sangar.games.over_the_top.views.text_board import TERRAIN_MARKS
from sangar.i18n import LANGUAGES, Wording

SCENARIO = """
game = "over-the-top"
title = "The farm"
terrain = [
  { kind = "wall", line = [[10, 42], [40, 42]] },
  { kind = "building", outline = [[40, 60], [70, 60], [70, 70], [40, 70]] },
]
objectives = [{ outline = [[40, 55], [70, 55], [55, 80]], points = 2 }]
rules = { visibility = 70, melee_hits_kill = true, cover_removes = "shots", army_breaks = true }

[sides.british]
edge = "south"
units = [
  { id = "b1", type = "infantry", leader = true, teams = ["sniper"], figures = [
    [50, 62.5], [54, 62.5], [58, 62.5],
  ] },
  { id = "b2", type = "light" },
]

[sides.german]
units = [{ id = "g1", type = "light", figures = [[50, 30]] }]
"""


@pytest.fixture
def match(tmp_path):
    (tmp_path / "farm.toml").write_text(SCENARIO)
    return catalog.start(tmp_path / "farm.toml", seed=1)


def sheets(match, language="en"):
    words = catalog.wording_for(match.game, Wording(language))
    found = text.position(match.game, match.summary(), words)
    assert all(len(row) == (len(sheet.header) or 1) for sheet in found for row in sheet.rows)
    return {
        sheet.title: [" | ".join(row).replace("\xa0", " ") for row in sheet.rows] for sheet in found
    }


def drawn(match, columns=80, language="en"):
    words = catalog.wording_for(match.game, Wording(language))
    lines = text.sketch(match.game, match.summary(), words, columns)
    return ["".join(text for text, _ in line) for line in lines]


def test_a_unit_is_told_with_its_strength_place_and_nearest_enemy(match):
    assert sheets(match)["Britain"] == [
        "1st Infantry (B1) | 3 of 10 | yes | sniper | steady | 54,62.5 (building) | G1 at 30 cm",
        "2nd Light infantry (B2) | 6 of 6 | no | no | to deploy |  | ",
    ]


def test_the_ground_the_objectives_and_the_score_are_told(match):
    told = sheets(match)
    assert told["Terrain"] == [
        "wall | move −7 cm, cover 3 | 2 cm wide, along 10,42 40,42",
        "building | move −7 cm, cover 3, blocks sight | X 40 to 70, Y 60 to 70",
    ]
    assert told["Objectives"] == ["1 | 2 | Britain | corners at 40,55 70,55 55,80"]
    assert told["Score"][0].startswith("Britain | south | 2 | 110")
    assert "Sight reaches only 70 cm. [Differs from the printed rules]" in told["Rules in force"]


def test_zones_are_told_only_while_deploying(match):
    assert sheets(match)["Deployment zones"][0] == "Britain | X 0 to 180, Y 105 to 120"
    match.order("deploy b2 at 90,110")
    assert "Deployment zones" not in sheets(match)


def test_points_are_written_as_in_orders_even_in_spanish(match):
    assert sheets(match, "es")["Figuras"][0] == "B1 | 50,62.5 54,62.5 58,62.5"


def test_the_help_covers_every_order():
    rows = text.orders(Wording("es")).rows
    assert {word.strip(",") for order, _ in rows for word in order.split()} >= set(notation.VERBS)


def test_the_map_puts_things_where_they_are(match):
    rows = [line[4:] for line in drawn(match)[1:]]  # cells are 2.5 cm by 5
    assert rows[6][20] == "@"
    assert rows[12][20:24] == "OOHO"
    assert rows[8][4:17] == "#" * 13
    assert "G1" in "".join(rows[5:8])


def test_each_kind_of_terrain_has_its_own_mark():
    assert len({TERRAIN_MARKS[kind] for kind in KINDS}) == len(KINDS)


@pytest.mark.parametrize("columns", [30, 80])
def test_the_map_fits_the_terminal(match, columns):
    assert max(map(len, drawn(match, columns)[:-1])) <= columns


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_moment_of_a_game_is_worded(match, language):
    player = catalog.bot("random")
    while match.to_act:
        match.order(player.choose(match))
        assert "ott." not in str(sheets(match, language))
    assert "ott." not in str(drawn(match, language=language))
