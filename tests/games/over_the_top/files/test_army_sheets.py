"""Army lists as their owners write them: read in full, or refused by name."""

import pytest

from sangar import catalog
from sangar.files.faults import collect_ignored
from sangar.i18n import Wording
from tests.files.refusals import refusal
from tests.files.workbooks import FORMATS, old_workbook, open_document, with_sheet_edited, workbook
from tests.games.over_the_top.printed import read_army

HEAD = "Unit;Leader;Weapons\n"
COLUMNS = ["Unit", "Leader", "Weapons", "Name", "Count"]
LIGHT = [COLUMNS, ["Light"]]


def read(content):
    """As "infantry* sniper", with a star for a leader."""
    army = read_army("list", content.encode() if isinstance(content, str) else content)
    return [" ".join([u.type.id + "*" * u.leader, *(w.id for w in u.teams)]) for u in army]


def passed(content, language="en"):
    with collect_ignored() as notes:
        read(content)
    return notes.worded(Wording(language))


@pytest.mark.parametrize(
    "text",
    [
        "Unit;No. of units;Leader;Weapons\nLight;2;;\nVeterans;1;yes;gun",
        "Unit;# of Units;Leader (Y/N);Weapon(s)\nLight;2;N;n/a\nVeterans;1;Y;Field gun",
        "Tipo;Unidades;Líder;Armas\nLigera;2;no;\nVeteranos;1;sí;cañón",
        "Tropas;N° de uds.;¿Líder?;Armamento\nInf. ligera;2;;\nVeteranos;;S;1 pieza de artillería",
        "Qty (units);Troops;NCO;Equipment\nx2;Lt Inf;;Rifles only\none;Vets;✔️;Artillery team",
        "Squads;Type;Officer;No. of guns;Snipers\n2;Light;;;\n1;Veterans;x;1;0",
        "Type;Leader;Guns\nLight;;\nLight;;\nVeterans;yes;field gun",
        "Squad;Leader;1st weapon;2nd weapon\nLight\nLight\nInfantry (veteran);yes;;gun",
        "Name;Leader;Weapons;Weapons\nLight\nLight\nVeterans;yes;;gun",
        "Unit;Men;Leader;Weapons;Weapons (pts);Qty\nLight;12;;;0;2\nVeterans;10;yes;gun;20;",
        "Unit;Leader;Weapons;Total units;Total cost\nLight;;;2;60\nVeterans;yes;gun;1;130",
        ";Unit;Leader;Weapons\n0;Light\n1;Light\n2;Veterans;yes;gun",
        "Unit;Leader;Teams;;\n;;MG;Sniper;Gun\nLight\nLight\nVeterans;yes;;;1",
        HEAD + "2 x Light infantry squads\nGerman veterans;yes;gun",
        HEAD + "Infantería ligera de asalto\nEscuadra de infantería ligera\nVeteranos;sí;un cañón",
        HEAD + "Infantry:\nTwo light units\nSECOND WAVE\nVeterans;;Leader with gun",
        HEAD + "Light x2\nVeterans;yes;gun\nTotal infantry;3\nPoints left;310",
        HEAD + "Light x2\nVeterans;yes;gun\n\nThe infantry go in first.\n* Still to paint",
        "Unit #;Type;Leader;Weapons;Units (total)\n---;---\n1;Light;;;2\n2;Veterans;yes;gun",
        "Player;Ann\nLimit;500\n\n" + HEAD + "Light x2\nVeterans;yes;gun",
    ],
)
def test_ordinary_words_are_read(text):
    assert read(text) == ["light", "light", "veterans* artillery"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Unit;Leader;Weapons;Times taken\nLight;;;3", "The column “Times taken” seems to matter"),
        ("Unit;Leader;Weapons;Veces\nLight;;;x3", "“Veces” seems to matter"),
        ("Unit;Leader;Weapons;Quantity wanted\nLight;;;two", "Did you mean “quantity”?"),
        ("Unit;Leader;Weapons;Attached\nInfantry;;;a Lewis gun", "“Attached” seems to matter"),
        ("Unit;Leader;Weapons;Mortars\nSupport;;;1", "“Mortars”"),
        ("Unit;Leader;Weapons;In use\nLight;;;yes\nLight;;;no", "“In use”"),
        ("Unit;Leader;Weapons;Quality\nInfantry;;;Elite", "“Quality”"),
        ("Unit;Leader;Weapons;Count (figures)\nInfantry;;;10", "“Count (figures)”"),
        ("Unit;Leader;MG;Weapons and points\nInfantry;;;sniper 10", "“Weapons and points”"),
        ("Unit;Leader;Weapons;Figures\nInfantry;;;4", "5 to 10 figures, not “4”"),
        ("Unit;Leader;Weapons;Bajas\nInfantry;;;4", "“Bajas”"),
        ("Unit;Leader;Weapons;Platoon\nInfantry;;;3", "“Platoon” could count the units"),
        ("Unit;Leader;Weapons;No.\nInfantry;;;x3", "“No.” could count the units"),
        ("Unit;Leader;Weapons;No.\nInfantry;;;three", "“No.” could count the units"),
        (";Unit;Leader;Weapons\n3;Light", "row 2: “3” is in a column with no heading"),
        ("Unit;Type;Leader;Weapons\nVeterans;Infantry", "two types"),
        ("Name;Type;Leader;Weapons\nA;Light\n2 x Light infantry", "row 3: The row does not say"),
        ("Infantry;yes;sniper\n" + HEAD + "Light", "row 1: The row “Infantry” is above"),
        (HEAD + "Light\nRoyal Engineers tunnelling company", "row 3: “Royal Engineers"),
        (HEAD + "Light\nTwo more sections of light infantry", "row 3"),
        (HEAD + "Light\nTotal\n3 heavy assault infantry squads", "row 4"),
        (HEAD + "Light\nTotal\nInfantrry", "Did you mean “Infantry”?"),
        (HEAD + "Light\nInfantry,yes,sniper", "row 3"),
        (HEAD + "Veterans;yes;MG\n;;sniper", "row 3: The row does not say"),
        ("Unit;Leader;Weapons;Total\nInfantry;;;3", "“Total” could count the units"),
        ("Unit;Leader;Weapons;Bando\nLight;;;Alemán\nLight;;;Francés", "more than one side"),
        ("Name;Type;Leader;Weapons\nA Coy;Light\nB Coy", "row 3: The row does not say"),
        (HEAD + "Light\nLeft flank light infantry section", "row 3"),
        (HEAD + "Light\n\nReserve: light infantry", "row 4"),
        (HEAD + "Light\nTake 3 of these", "row 3"),
        (HEAD + "Light\n#Light", "row 3"),
        (HEAD + "Veterans;;2 officers", "only one leader"),
    ],
)
def test_what_seems_to_matter_and_is_not_understood_is_refused(text, said):
    [line] = refusal(read, text)
    assert said in line


def test_remarks_costs_and_totals_are_passed_over_and_named():
    text = (
        "My army\nUnit;Leader;Weapons;Pts;Notes;Mood\nLight;;;30;2 snipers later;grim\nTotal;;;30"
    )
    assert passed(text) == [
        "list, row 1: Passed over the row “My army”.",
        "list, row 4: Passed over the row “Total”.",
        "list, row 2: Passed over the column “Pts”.",
        "list, row 2: Passed over the column “Notes”.",
        "list, row 2: Passed over the column “Mood”.",
    ]
    assert passed(text, "es")[1] == "list, fila 4: Se ha omitido la fila «Total»."
    assert passed(HEAD + "Light") == []


@pytest.mark.parametrize("suffix", FORMATS)
def test_merged_cells_hold_their_value_in_every_format(suffix):
    rows = [
        ["Pals"],
        ["Unit", "Leader", "Weapons", None, "Name"],
        ["Infantry", "yes", "sniper", None, "Able"],
        ["Veterans", None, None, None, "Baker"],
    ]
    merged = ["A1:E1", "C2:D2", "B3:B4", "C3:D4"]
    content = FORMATS[suffix](Pals=rows, Spare=LIGHT, hidden=["Spare"], merged=merged)
    with collect_ignored() as notes:
        assert read(content) == ["infantry* sniper", "veterans* sniper"]
    assert "“Spare”: Passed over this sheet, which is hidden" in notes.worded(Wording("en"))[0]


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([["Veterans", "yes", "MG"], [None, None, "sniper"]], ["A2:A3", "B2:B3"]),
        ([["Infantry"], ["Light"]], ["A2:E2"]),
        ([["Light", None, None, "A", 2], ["Light", None, None, "B"]], ["E2:E3"]),
    ],
)
def test_merged_cells_that_could_mean_more_or_fewer_units_are_refused(rows, merged):
    [line] = refusal(read, workbook(List=[COLUMNS, *rows], merged=merged))
    assert "merged cells" in line


@pytest.mark.parametrize("make", [workbook, open_document])
def test_a_formula_with_no_saved_value_is_refused_only_where_it_is_read(make):
    [line] = refusal(read, make(List=[COLUMNS, ["Light", None, None, None, "=1+2"]]))
    assert "row 2: The formula under “Count” has no saved value" in line
    rows = [[*COLUMNS, "Cost"], ["Light", *[None] * 4, "=30"], ["Total", *[None] * 3, "=SUM(E2)"]]
    assert read(make(List=rows)) == ["light"]


def test_a_saved_value_may_be_empty_text_but_not_the_zero_of_a_program_that_cannot_calculate():
    content = workbook(List=[*LIGHT, ["Light", None, None, None, "=1+2"]])
    cell = b'<c r="E3"><f>1+2</f><v /></c>'
    assert len(read(with_sheet_edited(content, cell, cell.replace(b'3"', b'3" t="str"')))) == 2
    zero = with_sheet_edited(content, b"<v />", b"<v>0</v>")
    assert "no saved value" in refusal(read, zero)[0]


def test_a_second_sheet_is_passed_over_only_if_it_is_plainly_no_part_of_the_army():
    prices = [["Unit", "Points"], ["Infantry", 60]]
    assert passed(workbook(British=LIGHT, German=LIGHT, Sheet3=prices)) == [
        "list, sheet “Sheet3”: Passed over this sheet.",
        "list, sheet “German”: Passed over as another army. The list on “British” was read.",
    ]
    assert "“Reserves”: It holds a list" in refusal(read, workbook(A=LIGHT, Reserves=LIGHT))[0]
    assert "It holds a list" in refusal(read, old_workbook(British=LIGHT, German=LIGHT))[0]
    more = [["Infantry", "yes", "sniper"]]
    assert "“More”: It seems to hold a table" in refusal(read, workbook(A=LIGHT, More=more))[0]


def test_a_small_workbook_that_spans_a_vast_sheet_is_refused():
    far = old_workbook(List=[["Unit"], *[[]] * 65_534, [None] * 255 + [1]])
    merged = with_sheet_edited(
        workbook(List=LIGHT, merged=["A2:A3"]), b'"A2:A3"', b'"A2:XFD1048576"'
    )
    for content in (far, merged):
        assert "holds too much" in refusal(read, content)[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("asalto.csv", "Tropa;Mando;Equipos\nApoyo;no;cañón"),
        ("a.csv", "Terrain;Wood\nRoll;4\n\n" + HEAD + "Light"),
        ("a.csv", "Roll (A Company)\n" + HEAD + "Light"),
        ("terrain.csv", "Nation;Type;Class;Upgrades\nBritish;Light;Core;Leader"),
    ],
)
def test_check_knows_an_army_whatever_its_name_and_title(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert catalog.check_file(tmp_path / name)["kind"] == "army"
    (tmp_path / name).write_text(text.replace("Light", "Lihgt").replace("Apoyo", "Apollo"), "utf-8")
    assert "is not a type of unit" in refusal(catalog.check_file, tmp_path / name)[0]
