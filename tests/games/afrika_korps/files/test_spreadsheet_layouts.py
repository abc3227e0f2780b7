"""Unit lists and charts as their owners write them: read in full, or refused by name."""

from dataclasses import replace

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.files.faults import collect_ignored
from sangar.games.afrika_korps.files import chart_files, unit_list
from sangar.games.afrika_korps.rules.pieces import Fire
from sangar.i18n import Wording
from tests.files.refusals import refusal
from tests.files.workbooks import FORMATS, workbook
from tests.games.afrika_korps.desert import document

MATILDA = unit_list.changed_by([]).find("british", "Matilda")
CHARTS = chart_files.built_in()
RESULTS = "".join(f"{roll};M;X;2X\n" for roll in range(1, 7))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "Nation;Type;Armor;Direct fire;Direct fire range;AT;AT range\nUK;Matilda;7;9;6;8;5",
        "Nation;Type;Armour;Direct;Direct (range);Antitank;Anti-tank (range)\nUK;Matilda;7;9;6;8;5",
        "País;Tipo;Blindaje;Fuego directo;Alcance de fuego directo;Contracarro;Alcance C/C\n"
        "Reino Unido;Matilda;7;9;6;8;5",
        "Country;Unit;Arm.;DF strength;Range (hexes);A/T;Range;Cost\nBritain;Matilda;7;9;6;8;5;30",
        "Nation;Unit;Type;Armor;FP;Rng;AT;Rng\nBritish;Matilda;Tank;7;9;6;8;5",
        "Nation;Type;Armour;Direct fire;;Anti-tank;\n;;;Strength;Range;Strength;Range\n"
        "British;Matilda;7;9;6;8;5",
        ";;;Direct fire;;Anti-tank;\nNation;Type;Armour;Full;Range;Full;Range\n"
        "British;Matilda;7;9;6;8;5",
        "My counters\nNation;Type;Armour;Direct;Direct range;AT;AT range;Weapons\nTanks\n"
        "british;Matilda;7;9;6;8;5;2-pdr gun\nTotal;1;;9\n\nCopied from my 2 counter sheets",
    ],
)
def test_a_unit_list_is_read_in_ordinary_words(write, text):
    path = write("u.csv", text)
    assert unit_list.read_unit_file(path)[0].find("british", "Matilda") == replace(
        MATILDA,
        armour=7,
        direct=Fire(9, MATILDA.direct.reduced, 6),
        anti_tank=Fire(8, MATILDA.anti_tank.reduced, 5),
    )
    assert catalog.check_file(path) == {"kind": "unit-list", "units": 1}


@pytest.mark.parametrize(
    ("columns", "cells", "said"),
    [
        ("Move;Penetration", "4;7", "not understood. The headings include nation, type,"),
        ("Move;Direct fire radius", "4;7", "Did you mean “direct"),
        ("Move;Armour (rear)", "4;2", "“Armour (rear)”"),
        ("Move;Armour (side)", "4;2", "“Armour (side)”"),
        ("Move;AT (hexes)", "4;2", "“AT (hexes)”"),
        ("Steps;Move (road)", "2;8", "“Move (road)”"),
        ("Move;Attack points", "4;8", "“Attack points”"),
        ("Direct;AT;Range", "4;5;6", "“Range”"),
        ("Move;move_reduced", "4;1", "no value for the column “move_reduced”"),
        ("Move;Perks", "4;portee", "“Perks”"),
        ("Bombard range", "9", "no strength under “bombard”"),
        ("Move", "4\n;Valentine;5", "row 3, column “nation”: It is missing"),
        ("Move", "4\nbritish,A9,5", "row 3"),
        ("Move", "4\nbritish;Matilda II;5", "Did you mean “Matilda”?"),
    ],
)
def test_a_value_that_would_go_unread_is_refused(write, columns, cells, said):
    path = write("u.csv", f"Nation;Type;{columns}\nbritish;Matilda;{cells}")
    assert said in refusal(catalog.check_file, path)[0]


def test_traits_may_be_written_as_words(write):
    path = write("u.csv", "Nation;Type;Special\nbritish;2-pdr;Quick hitch, takes surrender")
    traits = unit_list.read_unit_file(path)[0].find("british", "2-pdr").traits
    assert traits == ("quick-hitch", "takes-surrender")


@pytest.mark.parametrize(
    "text",
    [
        "Terrain;Foot;Wheels;Tracks\nclear;1 1/2;4;4",
        "Terreno;Pie;Ruedas;Cadenas\nTerreno despejado;1,5;4;4\n\nNota: de la carta",
        "Terrain type;Infantry (MP);Wheeled cost;Tracked movement cost;Notes\nOpen;1½;4;4;x2",
        "Terrain;Foot;Wheeled;Tracked\n;(MP);(MP);-\n;-;-;-\nclear;1.5E+00;4;4",
        "Terrain;Movement cost;;\n;Foot;Wheeled;Tracked\nClear;3/2;4;4",
    ],
)
def test_terrain_costs_are_read_in_ordinary_words(write, text):
    costs = chart_files.read_folder(write("c/Terrain effects chart.csv", text).parent).costs
    assert costs["clear"] == {"foot": 9, "wheeled": 24, "tracked": 24}


@pytest.mark.parametrize(
    "text",
    [
        "Die roll;1;5;10\n" + RESULTS + "\nNote: X is one step lost\nM;a morale check",
        "Dado;1-4;5–9;10+\n" + RESULTS,
        "Tirada (1d6);Hasta 4;5 a 9;10 o más\n" + RESULTS,
        "Roll \\ Strength;<5;Strength 5;>9\n" + RESULTS,
        "D6;Strength;;\n;1;5;10\n" + RESULTS,
        "Roll;1;5;≥10\n2 or less;M;X;2X\n3-4;M;X;2X\n5+;M;X;2X",
    ],
)
def test_a_chart_is_read_in_ordinary_words(write, text):
    chart = chart_files.read_folder(write("c/Tabla de asalto.csv", text).parent).assault
    assert (chart.columns, chart.rows) == ((1, 5, 10), dict.fromkeys(range(1, 7), ("M", "X", "2X")))


def test_modifiers_are_read_in_ordinary_words(write):
    text = "Situation;Modifier\nDirect fire: night;–3\nMorale, demoralized;+ 2\nAntitank far;-4"
    values = chart_files.read_folder(write("c/modifiers.csv", text).parent).values
    changed = {"direct-night": -3, "morale-demoralised": 2, "anti-tank-far": -4}
    assert values == CHARTS.values | changed


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("assault", "Roll;1-3;5-9;10+\n" + RESULTS, "“1-3” and “5-9” overlap or leave a gap"),
        ("assault", "Roll;04-ene;5;10\n" + RESULTS, "“04-ene” is a date"),
        ("assault", "Roll;1:2;5;10\n" + RESULTS, "“1:2” seems to matter"),
        ("assault", "Roll;1;;10\n" + RESULTS, "“X” is in a column with no heading"),
        ("assault", "Roll;1;5;10\n" + RESULTS + "7;X;X;X", "from 1 to 6, not “7”"),
        ("terrain", "Terrain;Foot;Motorised\nclear;2;4", "“Motorised” seems to matter"),
        ("terrain", "Terrain;Foot;Cost\nclear;;4", "“Cost” seems to matter"),
        ("terrain", "Terrain;Foot\nclear;2\n\nDunes;3", "“Dunes” is not allowed"),
        ("modifiers", "Modifier;Value;House rule\ndirect-far;-1;-2", "“House rule”"),
        ("modifiers", "Modifier;Value\ndirect-far;-1\nassault leader: 2", "row 3"),
        ("CRT", "Roll;1;5;10\n" + RESULTS, "CRT.csv: It holds a chart, but would not be read"),
    ],
)
def test_a_part_of_a_chart_that_would_go_unread_is_refused(write, name, text, said):
    assert said in refusal(chart_files.read_folder, write(f"c/{name}.csv", text).parent)[0]


@pytest.mark.parametrize("suffix", FORMATS)
def test_one_workbook_may_hold_every_table_and_merge_its_cells(write, tmp_path, suffix):
    header = ["Nation", "Type", "Move"]
    content = FORMATS[suffix](
        Assault=[["Roll", 1, 5], [1, "M"], *([roll, None, "X"] for roll in range(2, 7))],
        Terreno=[["Terreno", "Pie"], ["despejado", 3]],
        British=[header, ["british", "INF", 7]],
        Italian=[header, ["italian", "INF", 8]],
        merged=["B2:C2", "B3:B7"],
    )
    name = write(f"tables.{suffix}", content).name
    game = catalog.read_scenario(Document("t", document(units=name, charts=name), tmp_path))
    charts = game.scenario.charts
    assert (charts.assault.rows[1], charts.assault.rows[6]) == (("M", "M"), ("-", "X"))
    assert charts.costs["clear"]["foot"] == 18
    assert {row["move"] for row in game.document["units"] if row["type"] == "INF"} == {7, 8}


def test_a_sheet_that_is_no_known_chart_is_refused_and_an_old_copy_is_named(write):
    chart = [["Roll", 1], *([roll, "M"] for roll in range(1, 7))]
    path = write("a/assault.xlsx", workbook(Sheet1=chart, Sheet2=chart))
    assert "“Sheet2”: It seems to hold" in refusal(chart_files.read_folder, path.parent)[0]
    write("b/assault.xlsx", workbook(Sheet1=chart, Old=chart))
    path = write("b/assault backup.csv", "Roll;1;5;10\n" + RESULTS)
    with collect_ignored() as notes:
        assert chart_files.read_folder(path.parent).assault.columns == (1,)
    sheet, file = notes.worded(Wording("en"))
    assert "“Old”: Passed over" in sheet
    assert "assault backup.csv: Passed over" in file


@pytest.mark.parametrize("written", ["Lists\\Ranks.csv", "lists/ranks.CSV", "lists\ranks.csv"])
def test_a_path_is_found_as_windows_would_find_it(write, tmp_path, written):
    write("Lists/Ranks.csv", "nation,type,move\nbritish,INF,9")
    game = catalog.read_scenario(Document("t", document(units=written), tmp_path))
    assert 9 in [row["move"] for row in game.document["units"]]


def test_a_space_beside_a_type_or_a_nation_is_ignored():
    data = document(commonwealth=["a british INF 0101"])
    data["sides"]["commonwealth"]["pieces"][0] |= {"type": "Matilda ", "nation": " british"}
    assert catalog.read_scenario(Document("t", data)).scenario.pieces["a"].type == MATILDA
