"""A scenario's own nations."""

import pytest
import tomlkit

from sangar import catalog
from sangar.core import InvalidFile
from sangar.files.document import Document
from sangar.games.afrika_korps.rules.anti_tank import is_efficient
from sangar.games.afrika_korps.views import briefing, text
from sangar.i18n import Wording
from tests.files.workbooks import workbook
from tests.games.afrika_korps.desert import active, desert, document, scenario

POLES = {"id": "polish", "name": {"en": "Poles", "es": "polacos"}, "counters": "australian"}
FRENCH = {"id": "free-french", "counters": "british", "command": "free-french", "traits": []}


def test_a_nation_follows_the_one_whose_counters_it_uses():
    sides = {"commonwealth": {"morale": {"british": [9, 6]}}}
    pieces = ["p polish INF 0505", "a australian INF 0505", "v polish truck 0505"]
    game = scenario(nations=[POLES], commonwealth=pieces, sides=sides)
    pole, australian, truck = (game.scenario.pieces[id] for id in "pav")
    assert (pole.type, pole.counter.morale) == (australian.type, (9, 6))
    assert (truck.type.kind, pole.nation.colour) == ("truck", australian.nation.colour)
    assert catalog.game_from_text(catalog.text_of(game)).scenario.pieces == game.scenario.pieces


def test_leaders_command_only_the_nations_that_share_them():
    pieces = ["l british captain 0505", "p polish INF 0506", "f free-french INF 0504"]
    assert active("l", nations=[POLES, FRENCH], commonwealth=pieces)["active"] == ["l", "p"]


@pytest.mark.parametrize(("traits", "efficient"), [(None, True), ([], False)])
def test_its_tanks_are_efficient_if_it_has_the_trait(traits, efficient):
    nation = FRENCH | {"traits": traits}
    state = desert(nations=[nation], commonwealth=["t free-french A13 0505"]).match.state
    assert is_efficient(state, state.pieces["t"]) == efficient


def test_a_nation_that_surrenders_keeps_its_own_guns_on_its_own_side():
    nation = FRENCH | {"traits": ["surrenders"]}
    guns = ["own free-french 2-pdr 0505", "taken italian 47mm 0606"]
    pieces = scenario(nations=[nation], commonwealth=guns).scenario.pieces
    assert [pieces[id].nation.id for id in ("own", "taken")] == ["free-french", "australian"]


@pytest.mark.parametrize(("language", "name"), [("en", "Poles"), ("es", "polacos")])
def test_it_goes_by_its_name_in_each_language(language, name):
    match = desert(nations=[POLES], commonwealth=["p polish INF 0505"]).match
    words = catalog.wording_for(match.game, Wording(language))
    assert name in words("ak.event.forces", side="commonwealth", nations=["polish"])
    assert name in repr(text.position(match.game, match.summary(), words)[:3])
    assert name.capitalize() in repr(briefing.rules_in_force(match.game, words))


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"nations": [{"id": "polish"}]}, "nations[1].side"),
        ({"nations": [POLES, POLES]}, "nations[2].id"),
        ({"nations": [POLES | {"id": "Free French"}]}, "nations[1].id"),
        ({"nations": [POLES | {"counters": "czech"}]}, "nations[1].counters"),
        ({"nations": [POLES | {"counters": "polish"}]}, "nations[1].counters"),
        ({"nations": [{"id": "british", "counters": "indian"}]}, "nations[1].counters"),
        ({"nations": [POLES | {"command": "czech"}]}, "nations[1].command"),
        ({"nations": [POLES | {"colour": '"/><script>'}]}, "nations[1].colour"),
        ({"nations": [POLES | {"colour": "#202020"}]}, "nations[1].colour"),
        ({"nations": [POLES | {"traits": ["brave"]}]}, "nations[1].traits[1]"),
        ({"nations": [POLES] * 31}, "nations"),
        ({"axis": ["p polish INF 0505"]}, "sides.axis.pieces[1].nation"),
        ({"rules": {"efficient": ["indian"]}}, "rules.efficient[1]"),
    ],
)
def test_a_nation_that_cannot_work_is_refused_at_its_place(keys, place):
    with pytest.raises(InvalidFile) as refused:
        scenario(**keys)
    assert [where for where, _ in refused.value.faults] == [place]


SHEETS = {
    "en": [
        ["Nation", "English name", "Spanish name", "Uses counters of", "Color", "Traits"],
        ["Polish", "Poles", "polacos", "Australians", "A9C4A0", "tanks-lead, combined arms"],
    ],
    "es": [
        ["Nación", "Inglés", "Nombre", "Usa las fichas de", "Color", "Rasgos"],
        ["polish", "Poles", "polacos", "australianos", "#a9c4a0", "tanques-jefes armas-combinadas"],
    ],
}
UNITS = [["Nation", "Type", "Move"], ["Polacos", "INF", "5"]]


@pytest.mark.parametrize("language", SHEETS)
def test_sheets_of_nations_and_units_make_what_inline_rows_do(tmp_path, language):
    (tmp_path / "n.csv").write_text("\n".join(map(";".join, SHEETS[language])), "utf-8")
    (tmp_path / "box.xlsx").write_bytes(workbook(Nations=SHEETS[language], Units=UNITS))
    pieces = {"commonwealth": ["p polish INF 0505"]}
    nation = POLES | {"colour": "#a9c4a0", "traits": ["tanks-lead", "combined-arms"]}
    row = {"nation": "polish", "type": "INF", "move": 5}
    inline = scenario(nations=[nation], units=[row], **pieces).document
    for file in ("n.csv", "box.xlsx"):
        data = document(nations=file, units="box.xlsx", **pieces)
        assert catalog.read_scenario(Document("t", data, tmp_path)).document == inline
    assert catalog.check_file(tmp_path / "n.csv") == {"kind": "nations"}
    assert catalog.check_file(tmp_path / "box.xlsx") == {"kind": "unit-list", "units": 1}


def test_a_unit_list_is_checked_with_the_nations_of_the_scenario_that_names_it(tmp_path):
    units = tmp_path / "units.csv"
    units.write_text("nation,type,move\npolish,INF,4\n")
    with pytest.raises(InvalidFile):
        catalog.check_file(units)
    data = document(units="units.csv", nations=[{"id": "polish", "counters": "british"}])
    (tmp_path / "broken.toml").write_text("=")
    (tmp_path / "tobruk.toml").write_text(tomlkit.dumps(data))
    assert catalog.check_file(units) == {"kind": "unit-list", "units": 1}
