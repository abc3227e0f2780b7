"""`check` names a term of victory that cannot be met. The scenario still plays and saves."""

import pytest

import sangar
from sangar import catalog
from sangar.files.document import Document
from sangar.i18n import Wording
from tests.games.afrika_korps.desert import scenario as desert

TANK = {"commonwealth": ["tank british Matilda 0101"], "axis": ["foe italian INF 2424"]}
MOAT = ". . ~\n. . ~\n~ ~ ~"


def unmet(game):
    faults = catalog.GAMES[game.id].design_faults(game)
    for language in ("en", "es"):
        assert all("{" not in Wording(language).say(cause) for _, cause in faults)
    return [place for place, _ in faults]


def condition(**terms):
    return {"conditions": [{"side": "commonwealth", "points": 1} | terms]}


def leaving(edge):
    return {"sides": {"commonwealth": {"exit_points": {edge: 1}}}}


@pytest.mark.parametrize(
    ("entries", "places"),
    [
        (condition(inflicts=2), []),
        (condition(inflicts=3), ["conditions[1].inflicts"]),
        (condition(holds=["0109"]) | {"turns": 2}, []),
        (condition(holds=["0110"]) | {"turns": 2}, ["conditions[1].holds"]),
        (condition(holds=["0505"]) | {"picture": MOAT}, ["conditions[1].holds"]),
        (condition(holds=["0505"]) | {"picture": MOAT.replace("~", "#")}, ["conditions[1].holds"]),
        ({"margin": 1}, []),
        ({"margin": 2}, ["margin"]),
        ({"margin": 2, "objectives": [{"hex": "0202"}]}, []),
        ({"sides": {"axis": {"loss_rate": 0}}}, ["sides.axis"]),
        (condition(suffers_at_most=3, points=9), []),
        (condition(suffers_at_most=4, points=9), ["sides.axis"]),
        (leaving("east"), []),
        (leaving("east") | {"turns": 2}, ["sides.commonwealth.exit_points.east"]),
        (leaving("north") | {"rules": {"exit": False}}, ["sides.commonwealth.exit_points.north"]),
        ({"turns": 1, "objectives": [{"hex": "1212"}]}, ["objectives[1].hex"]),
        ({"turns": 1, "objectives": [{"hex": "1212", "held_by": "axis"}]}, []),
    ],
)
def test_in_the_desert(entries, places):
    assert unmet(desert(**TANK | entries)) == places


def square(x, y, size=10):
    return {"outline": [[x, y], [x + size, y], [x + size, y + size], [x, y + size]]}


@pytest.mark.parametrize(
    ("entries", "score", "places"),
    [
        ({"objectives": [square(50, 50)]}, 1, []),
        ({"objectives": [square(50, 50)]}, 2, ["sides.red.score"]),
        ({}, 2, []),
        ({"objectives": [square(0, 50, 1)]}, 0, ["objectives[1].outline"]),
        ({"objectives": [square(50, 300)], "table": [180, 600]}, 0, []),
        (
            {"objectives": [square(50, 300)], "table": [180, 600], "turns": 3},
            0,
            ["objectives[1].outline"],
        ),
    ],
)
def test_on_the_table(entries, score, places):
    data = {"game": "over-the-top", "sides": {"red": {"score": score}, "blue": {}}} | entries
    assert unmet(catalog.read_scenario(Document("test", data))) == places


def test_every_built_in_scenario_can_be_won():
    for id in [*(listed.id for listed in catalog.scenarios()), "table-1", "table-2"]:
        assert (id, unmet(catalog.read_scenario(catalog.find_scenario(id)))) == (id, [])


def test_check_names_the_term_and_the_scenario_still_plays_and_saves(tmp_path):
    (file := tmp_path / "far.toml").write_text("""
        game = "afrika-korps"
        turns = 2
        margin = 9
        map = { columns = 4, rows = 4 }
        sides.axis.pieces = [{ nation = "italian", type = "INF", at = "0101" }]
        sides.commonwealth.pieces = [{ nation = "british", type = "INF", at = "0404" }]
    """)
    with pytest.raises(sangar.InvalidFile, match=r"margin: .* margin of 9, and can lead by 2"):
        catalog.check_file(file)
    sangar.start(file).save(tmp_path / "game.json")
    assert catalog.check_file(tmp_path / "game.json")["kind"] == "save"
