"""The position as text."""

import pytest

from sangar import catalog
from sangar.games.afrika_korps.views import text
from sangar.i18n import LANGUAGES, Wording
from tests.games.afrika_korps.desert import active, desert
from tests.scripted import RAW

FORCES = {
    "commonwealth": [
        *("t british truck 0101", "g british 25-pdr aboard=t", "lt british major 0101 fire=1"),
        "late british A13 0301 arrives=3",
    ],
    "axis": ["m german MTC 0403 steps=1"],
}


def table(game, language="en"):
    words = catalog.wording_for(game.match.game, Wording(language))
    sheets = text.position(game.match.game, game.match.summary(), words)
    return {row[0]: list(row[1:]) for sheet in sheets for row in sheet.rows}


def test_each_piece_is_listed_with_its_place_and_its_present_values():
    game = active("m", **FORCES)
    game.order("dismount m")
    rows = table(game)
    assert rows["25-pdr gun (g)"][1] == "0101, aboard t"
    assert "bombardment 14-60" in rows["25-pdr gun (g)"][2]
    assert rows["A13 troop (late)"][1] == "arrives at 0301 on turn 3"
    assert rows["Motorcycle platoon (m)"][2:] == [
        "INF, 1 step, morale 6, move 3, direct fire 3-3",
        "in good order, spent, active",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_aims_and_ground_read_with_nothing_unfilled(language):
    game = desert(
        ". 1 v m\n. # x ~\nu",
        start="",
        objectives=[{"hex": "0201", "points": 3, "held_by": "axis", "name": "Point 175"}],
        conditions=[
            {"side": "axis", "points": 5, "holds": ["0301"], "inflicts": 1, "suffers_at_most": 2}
        ],
        sides={"axis": {"zone": ["0403"], "exit_points": {"east": 2}}},
        **FORCES,
    )
    rows = table(game, language)
    assert rows["colina" if language == "es" else "hill"] == ["0201 (1)"]
    assert not RAW.search(" ".join(" ".join([key, *row]) for key, row in rows.items()))


def test_the_status_names_the_mover_that_a_side_is_asked_about():
    pieces = ["a british INF 0101", "lt british lieutenant 0101"]
    game = active("a", commonwealth=pieces, axis=["h italian HMG 0105"], rules={"night": True})
    game.order("move a 0102")
    words = catalog.wording_for(game.match.game, Wording("en"))
    said = "Turn 1 of 9 · night · opportunity fire · The infantry platoon moving in 0102"
    assert text.status(game.match.summary(), words) == said


def test_the_sketch_puts_odd_columns_a_line_lower():
    game = desert(
        ". 1 v\n. # ~", map={"columns": 4, "rows": 3}, objectives=[{"hex": "0201"}], **FORCES
    )
    lines = text.sketch(game.match.game, game.match.summary(), Wording("en"), 80)
    assert ["".join(text for text, _ in line).rstrip() for line in lines[:7]] == [
        "   01 02 03 04",
        "01    .1*   .",
        "   C3    v",
        "02    #     .",
        "   .     ~",
        "03    .     A1",
        "   .     .",
    ]
