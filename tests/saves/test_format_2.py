"""Real saves of format 2, which adds what each viewer knows under fog of war."""

import json
from pathlib import Path

import pytest

from sangar import catalog
from tests.conformance.playing import play
from tests.saves.facts import differences

FOLDER = Path(__file__).parent / "format-2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("game", EXPECTED)
def test_each_side_knows_what_it_knew_and_the_game_plays_on(game):
    match = catalog.load(FOLDER / f"{game}-fog.json")
    for side, summary in EXPECTED[game]["summaries"].items():
        assert differences(summary, match.summary(side)) == []
        log = match.log.log_seen_by(side).since()
        assert [event.code for entry in log for event in entry.events] == EXPECTED[game]["told"][
            side
        ]
    assert play(match, 0, sample=0).end.summary()["result"]


@pytest.mark.parametrize("game", EXPECTED)
def test_a_seats_export_opens_as_what_that_seat_knew(game):
    known = EXPECTED[game]["summaries"][EXPECTED[game]["to_act"]] | {"dice_rolled": 0}
    assert differences(known, catalog.load(FOLDER / f"{game}-fog-export.json").summary()) == []
