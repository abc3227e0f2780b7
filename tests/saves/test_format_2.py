"""Files as the second release wrote them: with fog of war, events, own types and an umpire."""

import json

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.files.saves import read_save_file
from sangar.files.verification import verify
from sangar.i18n import catalogue
from tests.conformance.playing import play
from tests.saves.facts import CLUB, differences, facts_under_fog
from tests.saves.facts import FOLDER_2 as FOLDER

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


@pytest.mark.parametrize("name", CLUB["saves"])
def test_an_umpired_save_opens_whole_replays_and_plays_on(name):
    match, written = catalog.load(FOLDER / name), CLUB["saves"][name]
    assert differences(written, facts_under_fog(match)) == []
    assert set(written["events"].split()) <= catalogue().keys()
    found = verify(read_save_file(FOLDER / name), catalog.read_scenario)
    assert (found.umpired, found.orders) == (True, len(written["orders"]))
    assert play(match, 0, sample=0).end.summary()["result"]


@pytest.mark.parametrize("name", CLUB["scenarios"])
def test_a_scenario_starts_as_it_did_and_is_read_as_its_save_has_it(name):
    match = catalog.start(FOLDER / "data/scenarios" / name, seed=1)
    assert differences(CLUB["scenarios"][name], facts_under_fog(match)) == []
    saved = read_save_file(FOLDER / name.replace(".toml", "-umpired.json")).data["scenario"]
    read = json.loads(json.dumps(match.game.document))
    for document in (saved, read):
        document.pop("charts", None)  # rows may be added
    assert differences(saved, read) == []


def test_a_sheet_of_types_is_read():
    sides = {"british": {"units": [{"id": "b1", "type": "cyclists"}]}, "german": {}}
    data = {"game": "over-the-top", "turns": 1, "types": "types.csv", "sides": sides}
    types = catalog.read_scenario(Document("f", data, FOLDER)).document["types"]
    assert types["cyclists"].items() >= {"points": 55, "size": 8, "weapon": "carbine"}.items()
    assert (types["carbine"]["range"], types["support"]["points"]) == (40, 70)
