from dataclasses import replace
from pathlib import Path

import pytest

import sangar
from sangar import catalog
from sangar.core import InvalidFile
from sangar.files.document import Document
from sangar.games.over_the_top.files.army_list import read_army, write_army
from sangar.games.over_the_top.files.scenario import types_of, with_types
from sangar.games.over_the_top.files.type_entries import ALL_COLUMNS, MOST_TYPES
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.files.type_sheet import label, read_types, write_types
from sangar.games.over_the_top.rules.army import Purchase
from sangar.games.over_the_top.rules.type_list import TypeList
from sangar.i18n import LANGUAGES, Wording, catalogue
from sangar.simulation.changes import changed
from tests.games.over_the_top.printed import PRINTED

CYCLISTS = Path(__file__).parent.parent / "cyclists.csv"
MANUAL = (Path(__file__).parents[4] / "docs" / "own-units.md").read_text("utf-8")
SIDES = {"game": "over-the-top", "sides": {"north": {}, "south": {}}}


def read(text, base=PRINTED):
    return read_types("list.csv", text.encode(), base)


def test_a_sheet_adds_and_changes_types_and_leaves_the_rest():
    types = read(CYCLISTS.read_text("utf-8"))
    cyclists, carbine = types.units["cyclists"], types.weapons["carbine"]
    assert cyclists.name == {"en": "Cyclists", "es": "Ciclistas"}
    assert (cyclists.points, cyclists.size, cyclists.move, cyclists.veteran) == (55, 8, 240, True)
    assert (cyclists.weapon, carbine.range, carbine.dice, carbine.crew) == (carbine, 400, 2, 0)
    assert types.units["support"] == replace(PRINTED.units["support"], points=70)
    assert types.units["infantry"] == PRINTED.units["infantry"]


def test_a_spanish_sheet_may_use_names_and_leave_out_the_kind():
    rows = "Nombre;Puntos;Figuras;Movimiento (cm);Arma;Veterana\nZapadores;45;6;12,5;fusil;sí\n"
    types = read(rows + "Infantería;50;;;;")
    sappers = types.units["zapadores"]
    assert (sappers.move, sappers.weapon.id, sappers.veteran) == (125, "rifle", True)
    assert types.units["infantry"] == replace(PRINTED.units["infantry"], points=50)


def test_a_cell_of_traits_replaces_them_all_and_an_empty_one_keeps_them():
    assert not read("id,traits\nveterans,-").units["veterans"].veteran
    assert read("id,points,traits\nveterans,90,").units["veterans"].veteran


def test_a_changed_weapon_reaches_the_units_that_carry_it():
    assert read("id,range\nrifle,50").units["light"].weapon.range == 500


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_an_exported_list_reads_back_the_same(language, kind):
    changes = {"tank": {"move": 7.5, "name": "=1+1"}, "infantry": {"team_weapons": []}}
    types = types_of({"list": "1917", "types": changes})
    content = write_types(types, Wording(language), kind)
    assert read_types("list", content, TypeList("1917", {}, {})) == types
    assert read_types("list", content, built_in("1917")) == types


@pytest.mark.parametrize(
    ("rows", "column", "code"),
    [
        ("id,Cost\nlight,cheap", "Cost", "not-a-number"),
        ("id,size\nlight,21", "size", "out-of-range"),
        ("id,points\nlight,0", "points", "out-of-range"),
        ("id,range\nrifle,1.200", "range", "not-a-length"),
        ("id,dice\nlight,2", "dice", "not-its-column"),
        ("id,least range\nrifle,60", "least range", "least-range"),
        ("id,points\ninfantri,50", "id", "misspelt"),
        ("id,kind,points\nlight,weapon,5", "kind", "other-kind"),
        ("id,points,weapon\nlight,30,laser", "weapon", "unknown-weapon"),
        ("id,points,team weapons\nlight,30,rifle", "team weapons", "no-crew"),
        ("id,points,traits\nlight,30,flying", "traits", "unknown-value"),
        ("id,points,traits\nlight,30,indirect", "traits", "not-its-column"),
        ("id,points,size,weapon\nmob,10,,rifle", "size", "needed"),
        ("id,range,hits on,dice\nkill,10,4,1", "id", "taken-id"),
        ("id,range,hits on,dice\n75,10,4,1", "id", "bad-id"),
    ],
)
def test_a_fault_names_its_row_and_column(rows, column, code):
    with pytest.raises(InvalidFile) as caught:
        read(rows)
    [(place, cause)] = caught.value.faults
    assert (place.params["row"].params["row"], place.params["column"]) == (2, column)
    assert cause.code.endswith(f".{code}")


def test_a_type_may_be_listed_once_and_a_list_has_a_limit():
    def weapons(count):
        return "id,range,hits on,dice\n" + "".join(f"w{n},10,4,1\n" for n in range(count))

    assert len(read(weapons(MOST_TYPES - 8)).weapons) == MOST_TYPES - 4
    for rows in (weapons(MOST_TYPES - 7), "id,points\nlight,20\nLight infantry,25"):
        with pytest.raises(InvalidFile):
            read(rows)


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"list": "1918"}, "list"),
        ({"types": {"light": {"size": 0}}}, "types.light.size"),
        ({"types": {"light": {"sise": 5}}}, "types.light.sise"),
        ({"types": {"Light": {"size": 5}}}, "types.Light"),
        ({"types": "elsewhere.csv"}, "types"),
        ({"replace_list": True}, ""),
        ({"sides": {"a": {"units": [{"type": "tank"}]}, "b": {}}}, "sides.a.units[1].type"),
    ],
)
def test_a_fault_in_a_scenario_names_its_key(keys, place):
    with pytest.raises(InvalidFile) as caught:
        catalog.read_scenario(Document("test", SIDES | keys))
    assert [fault.place for fault in caught.value.faults] == [place]


def test_a_save_keeps_its_list_when_the_sheet_has_gone(tmp_path):
    (sheet := tmp_path / "mine.csv").write_bytes(CYCLISTS.read_bytes())
    (scenario := tmp_path / "a.toml").write_text(
        'game = "over-the-top"\nlist = "1917"\ntypes = "mine.csv"\n'
        'sides = { a = { units = [{ type = "cyclists" }] }, b = {} }'
    )
    match = catalog.start(scenario, seed=1)
    match.save(tmp_path / "game.json")
    sheet.unlink()
    assert catalog.load(tmp_path / "game.json").game.scenario.types == match.game.scenario.types
    assert match.game.document["replace_list"]
    assert match.game.document["types"]["tank"]["size"] == built_in("1917").units["tank"].size
    unit = sangar.position(sangar.load(tmp_path / "game.json")).units["a1"]
    assert (unit.size, unit.move, unit.traits, unit.weapons[0].dice) == (8, 24, ("veteran",), 2)


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"list": "1917"},
        {"types": {"veterans": {"name": "Guards"}}},
        {"types": {"rifle": {"log_name": "muskets", "range": 20}}},
    ],
)
def test_a_list_is_written_as_only_its_changes(keys):
    assert with_types({}, types_of(keys)) == keys


def test_a_simulation_varies_a_value_of_a_list_from_a_sheet():
    document = Document("test", SIDES | {"types": CYCLISTS.name}, CYCLISTS.parent)
    varied = catalog.read_scenario(changed(document, "types.cyclists.points=60")).scenario.types
    assert (varied.units["cyclists"].points, varied.units["support"].points) == (60, 70)
    printed = changed(Document("test", SIDES), "types.light.size=4")
    assert catalog.read_scenario(printed).scenario.types.units["light"].size == 4


def test_check_tells_a_list_of_types_from_an_army(tmp_path):
    assert catalog.check_file(CYCLISTS) == {"kind": "type-list", "units": 5, "weapons": 5}
    (path := tmp_path / "a.csv").write_text("id,points\ntank,100")
    assert catalog.check_file(path)["kind"] == "type-list"
    path.write_text("id,unit,leader,weapons,points\na,Tanks,no,,100")
    assert catalog.check_file(path)["points"] == built_in("1917").units["tank"].points


@pytest.mark.parametrize("name", ["18 pounder", "gun and limber", "sniper", "Lewis gun"])
def test_an_army_list_keeps_a_weapon_whatever_it_is_called(name):
    types = types_of({"types": {"new": {"name": name, "range": 50, "hits_on": 4, "dice": 2}}})
    army = [Purchase(types.units["support"], teams=(types.weapons["new"], types.weapons["sniper"]))]
    assert read_army("army", write_army(army, types, Wording("en"), "csv"), types) == army


def test_every_column_has_its_headings_and_is_in_the_manual():
    assert [key for key in ALL_COLUMNS if label(key).code not in catalogue()] == []
    assert [key for key in (*ALL_COLUMNS, *LISTS) if key not in MANUAL] == []
    assert all(row in MANUAL for row in CYCLISTS.read_text("utf-8").splitlines())
