"""A user's unit list and charts."""

import shutil
from dataclasses import replace

import pytest

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.games.afrika_korps.files import chart_files, unit_list
from sangar.games.afrika_korps.files.spreadsheets import DATA
from sangar.games.afrika_korps.rules.pieces import Fire
from tests.files.refusals import refusal
from tests.files.workbooks import workbook
from tests.games.afrika_korps.desert import Desert, document
from tests.scripted import RAW

BUILT_IN = unit_list.changed_by([])
ASSAULT = "roll,1,10+\n" + "".join(f"{roll},m1,3x\n" for roll in range(1, 7))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def start(folder, **entries):
    game = catalog.read_scenario(Document("test", document(**entries), folder=folder))
    return Match.begin(game, Dice.scripted([2, 1]))


def fault(read, path):
    assert not RAW.search(" ".join(refusal(read, path, language="es")).replace(str(path), ""))
    return " | ".join(line.removeprefix(str(path)) for line in refusal(read, path))


def test_a_missing_column_or_an_empty_cell_keeps_a_value_and_a_dash_clears_it(write):
    path = write("u.csv", "Type;Nation;Direct;Anti-tank;Move\n25-PDR;British;9;-;\n")
    before = BUILT_IN.find("british", "25-pdr")
    after = unit_list.read_unit_file(path)[0].find("british", "25-pdr")
    assert after == replace(before, direct=Fire(9, 0, 6), anti_tank=Fire())
    assert after.bombard_range == 60


def test_a_nation_uses_its_parents_rows_and_its_own_start_from_them(write):
    rows = "nation,type,move,direct\nindian,INF,,6\nbritish,INF,4,\n"
    units, _ = unit_list.read_unit_file(write("u.csv", rows))
    found = [
        units.find(nation, "INF") for nation in ("british", "new-zealand", "indian", "australian")
    ]
    assert [(type.move, type.direct.full) for type in found] == [(4, 4), (4, 4), (4, 6), (3, 5)]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("nation,type,move\nfrench,INF,3", "row 2, column “nation”: “french” is not allowed"),
        ("nation,type,move\nbritish,INF,fast", "row 2, column “move”: It must be a whole number"),
        ("nation,type,direct\nbritish,INF,05-mar", "not “05-mar”"),
        ("nation,type,direct\nbritish,3-inch,4", "column “direct_range”: It is missing"),
        ("nation,type,move\nbritish,Lancer,3", "column “kind”: It is missing"),
        ("nation,type,move\nbritish,captain,3", "not a leader's rank"),
        ("nation,type,move\nbritish,INF,3\nbritish,inf,4", "row 3, column “type”: “inf” is given"),
        ("nation,type,traits\nbritish,INF,pushr", "Did you mean “pusher”?"),
        ("nation,type,dismounts_to\ngerman,MTC,PzI", "must be a foot unit"),
        ("nation,type,armuor\nbritish,A9,3", "looks like “armor”"),
        ("nation,type,notes\nbritish,A9,3", "It would change nothing"),
    ],
)
def test_a_bad_unit_list(write, rows, said):
    assert said in fault(unit_list.read_unit_file, write("u.csv", rows))


def test_the_longest_unit_list_still_saves_and_one_row_more_is_refused(write, tmp_path):
    rows = "nation,type,kind,steps\n" + "".join(f"british,gun {n},gun,1\n" for n in range(1000))
    write("u.csv", rows)
    start(tmp_path, units="u.csv").save(tmp_path / "game.json")
    assert catalog.load(tmp_path / "game.json").to_act == "commonwealth"
    longer = write("u.csv", rows + "british,last,gun,1\n")
    assert "row 1002: A unit list can have 1000" in fault(unit_list.read_unit_file, longer)


def test_a_combat_chart_is_replaced_whole_and_costs_and_modifiers_cell_by_cell(write):
    write("c/assault.csv", ASSAULT)
    write("c/terrain.csv", "terrain,foot,wheeled\nSalt marsh,3,\n")
    folder = write("c/modifiers.csv", "modifier,value\ndirect-adjacent,+1\ndirect-far,\n").parent
    before, after = chart_files.built_in(), chart_files.read_folder(folder)
    assert (after.assault.columns, after.assault.rows[6]) == ((1, 10), ("M1", "3X"))
    assert after.direct_fire == before.direct_fire
    assert after.costs == before.costs | {"salt-marsh": {"foot": 18, "wheeled": 24, "tracked": 18}}
    assert after.values == before.values | {"direct-adjacent": 1}


@pytest.mark.parametrize(
    ("cell", "sixths"), [("2/3", 4), ("0,67", 4), (2 / 3, 4), ("3/2", 9), (1.5, 9), (2, 12)]
)
def test_a_cost_reads_as_a_spreadsheet_holds_it(write, cell, sixths):
    path = write("c/terrain.xlsx", workbook(Costs=[["terrain", "foot"], ["road", cell]]))
    assert chart_files.read_folder(path.parent).costs["road"]["foot"] == sixths


@pytest.mark.parametrize(
    ("name", "rows", "said"),
    [
        ("assault", ASSAULT.replace("6,m1,3x\n", ""), "These rolls have no row: 6."),
        ("assault", ASSAULT + "6,M,M\n", "row 8, column “roll”: “6” is given twice."),
        ("assault", ASSAULT + "seven,M,X\n", "from 1 to 6, not “seven”."),
        ("assault", ASSAULT.replace("10+", "1"), "1 and 1. Rename or remove the others."),
        ("assault", ASSAULT.replace("10+", "ten"), "add “note” to its heading."),
        ("assault", ASSAULT.replace("2,m1", "2,M9"), "“M9” is not allowed here. Did you mean “M”?"),
        ("terrain", "terrain,foot\nroad,0.7", "Only slope and wire can be 0."),
        ("terrain", "terrain,foot\nroad,0", "Only slope and wire can be 0."),
        ("terrain", "terrain,foot\nroad,02-mar", "Only slope and wire can be 0."),
        ("modifiers", "modifier,notes\ndirect-far,2", "none of the columns value."),
        ("modifiers", "modifier,value\ndirect-fra,2", "Did you mean “direct-far”?"),
        ("modifiers", "modifier,value\nanti-tank-step-on,14", "It can be 13 at most."),
    ],
)
def test_a_bad_chart_has_its_one_fault_told(write, name, rows, said):
    def read(path):
        chart_files.read_chart_file(path, name, chart_files.built_in())

    found = fault(read, write("chart.csv", rows))
    assert found.endswith(said)
    assert " | " not in found


def test_a_charts_file_is_found_however_its_name_is_typed(write):
    write("c/~$assault.xlsx", "Excel's lock")
    write("c/my-counters.csv", "nation,type")
    folder = write("c/Direct_Fire.CSV", (DATA / "bombardment.csv").read_bytes()).parent
    assert chart_files.read_folder(folder).direct_fire == chart_files.built_in().bombardment


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["assault.csv", "terain.csv"], "terain.csv: Did you mean “terrain.csv”?"),
        (["assault.csv", "assault.xlsx"], "assault.xlsx: “assault” is given twice."),
        (["notes.txt"], "It must be a folder with at least one of"),
    ],
)
def test_no_chart_in_a_folder_goes_unread_in_silence(write, tmp_path, names, said):
    for name in names:
        write(f"c/{name}", ASSAULT)
    assert said in fault(chart_files.read_folder, tmp_path / "c")


@pytest.mark.parametrize("path", sorted(DATA.glob("*.csv")), ids=lambda path: path.name)
def test_each_built_in_table_is_checked_on_its_own(path):
    assert catalog.check_file(path, None)["kind"] == (
        "unit-list" if path.stem == "units" else "charts"
    )


def test_a_save_keeps_its_values_after_the_files_change(write, tmp_path):
    write("u.csv", "nation,type,direct\nbritish,INF,12\n")
    write("c/assault.csv", ASSAULT)
    write("c/terrain.csv", "terrain,foot\nclear,1/2\n")
    pieces = {
        "commonwealth": ["a british INF 0101", "lt british major 0101"],
        "axis": ["x italian INF 0102"],
    }
    start(tmp_path, units="u.csv", charts="c", **pieces).save(tmp_path / "game.json")
    write("u.csv", "nation,type,direct\nbritish,INF,1\n")
    shutil.rmtree(tmp_path / "c")
    game = Desert(catalog.load(tmp_path / "game.json"))
    game.order("activate a")
    assert game.preview("assault 0102 with a").odds == {("3X", "M1"): 1}
    assert game.plan("move a 0201").cost == 3


def test_a_save_owes_nothing_to_the_built_in_unit_list(tmp_path, monkeypatch):
    match = start(
        tmp_path, commonwealth=["p indian 2-pdr 0101 portee=true"], axis=["m german MTC 0909"]
    )
    match.save(tmp_path / "game.json")
    changed = {
        key: entry._replace(cells={**entry.cells, "move": "1", "armour": "9"})
        for key, entry in unit_list.built_in().items()
    }
    monkeypatch.setattr(unit_list, "built_in", lambda: changed)
    assert catalog.load(tmp_path / "game.json").state.pieces == match.state.pieces
