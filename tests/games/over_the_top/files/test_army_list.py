import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sangar.catalog import check_file
from sangar.files import spreadsheets
from sangar.files.faults import MOST_FAULTS
from sangar.files.user_text import one_line
from sangar.games.over_the_top.armies import ready_made
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.rules.army import Purchase
from sangar.i18n import LANGUAGES, Wording
from tests.files.refusals import refusal
from tests.files.workbooks import workbook
from tests.games.over_the_top.printed import (
    ARTILLERY,
    MACHINE_GUN,
    PRINTED,
    SNIPER,
    UNIT_TYPES,
    read_army,
    write_army,
)

HEADER = "unit;leader;weapons;name;count\n"
LIGHT = Purchase(UNIT_TYPES["light"])
ARMY = [Purchase(UNIT_TYPES["veterans"], True, (MACHINE_GUN, ARTILLERY)), LIGHT, LIGHT]


def read(text):
    return read_army("list", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "unit,leader,weapons\nveterans,yes,machine-gun + artillery\nlight,no,\nlight",
        "Unidad;Líder;Armas;Cantidad\nVeteranos;Sí;Ametralladora + Artillería;\nI. Ligeras;No;-;2",
        "UDS.;TIPO;LIDER;AP\n1;VETERANOS;VERDADERO;AMETRALLADORA Y ARTILLERIA\n2,0;I.LIGERAS;FALSO",
        'Unit,Leader?,Weapons,Qty\nVeterans,x,"Machine gun, artillery",1\nLight infantry,,none,2.0',
        "type;leader;teams;count;points;notes\nvets;1;MG/arty;;130;a\nlight;0;;2;60\nTotal;1;;3;190",
        "#;unit;leader;weapons\n1;veterans;y;mg+artillery\n2;light\n3;light\n4;;FALSE\n;;;Total",
        "Type;Leader;Weapon 1;Weapon 2\nVeteran infantry;Officer;Lewis gun;Field gun\n2 x Light",
        "Tropa;Mejoras\nVeteranos;Líder, ametralladora y cañón\nLigera (x2)",
        "Unit;Type;Leader;MG;Artillery\nVeterans;Elite;1;x;1\nLight;Core;;0;-\nLight;Core",
        "unit;leader;weapons\nFirst wave:\nvets;y;mg+arty\nNotes;all painted\nlight\nlight",
        "unit;leader;weapons;pts\nvets;y;mg+arty\nlight\nlight\nTotal;;;190\nLeft;;;310",
        "unit;leader;weapons\nvets;y;mg+arty\nlight\nlight\nTotal;190\nLeft;0\nSpare;FALSE;-",
        HEADER + "veterans;TRUE;mg & artillery\nsupport;;;;0\nlight;;;;2\n;;;;3",
    ],
)
def test_a_list_is_read_in_its_players_own_words(text):
    assert read(text) == ARMY


def described(army):
    return [(u.name, u.type.id, u.leader, *(weapon.id for weapon in u.teams)) for u in army]


def test_a_club_players_workbook_counts_each_weapon_in_a_column_of_its_own():
    rows = [
        ["11th East Lancs - 500 pts"],
        [],
        ["Unit name", "Troop type", "Men", "Officer?", "MGs", "Snipers", "Field guns", "Notes"],
        ["First wave"],
        ["Trench raiders", "Veterans", 10, "Yes", 1, 1, None, "go in first!"],
        [],
        ["Brigade MG Coy", "Support", 6, "No", 2, "-", 1],
        ["TOTAL", None, "=SUM(C5:C7)", 1, 3, 1, 1],
        ["Notes: more infantry if the table is large"],
    ]
    assert described(read_army("list", workbook(Pals=rows, Painting=[["To paint"]]))) == [
        ("Trench raiders", "veterans", True, "machine-gun", "sniper"),
        ("Brigade MG Coy", "support", False, "machine-gun", "machine-gun", "artillery"),
    ]


def test_beside_a_column_of_types_the_unit_column_holds_names():
    rows = [
        "Regimiento nº 119;;;;;",
        "Unidad;Tipo de tropa;Nº figuras;Líder;Armas de apoyo;Coste",
        "1ª Sección;Infantería;10;Sí;1 ametralladora;70",
        "Batería;Apoyo;6;No;1 francotirador + 1 cañón;130",
        "Total;;16;;;200",
        "Me sobran 300 puntos;;;;;",
    ]
    assert described(read_army("list", "\r\n".join(rows).encode("cp1252"))) == [
        ("1ª Sección", "infantry", True, "machine-gun"),
        ("Batería", "support", False, "sniper", "artillery"),
    ]


def test_a_workbook_may_hold_ticks_and_numbers_on_a_later_sheet():
    rows = [["Mi ejército"], [], ["Unidad", "Líder", "Armas", "Cantidad"]]
    rows += [["Veteranos", True, "Ametralladora\n+ Artillería"], ["I. Ligeras", False, None, 2.0]]
    assert read_army("list", workbook(Portada=[["1916"]], Lista=rows)) == ARMY


@pytest.mark.parametrize(
    "weapons",
    ["2 x machine gun + sniper", "2 Ametralladoras, 1 francotirador", "MG (x2) and sniper"],
)
def test_a_weapon_may_be_counted(weapons):
    [unit] = read(f"{HEADER}Apoyo;no;{weapons}")
    assert unit.teams == (MACHINE_GUN, MACHINE_GUN, SNIPER)


def test_every_faulty_row_is_told_with_its_cause():
    rows = [
        "veterns;maybe;snipr",
        "infantry;yes;mg",
        "support;yes",
        "infantry;;2 x mg",
        "light;;;;1.5",
        ";yes;mg",
        "tank",
        f"light;;;{'x' * 101}",
    ]
    assert refusal(read, HEADER + "\n".join(rows)) == [
        "list, row 2: “veterns” is not a type of unit. Did you mean “Veterans”?",
        "list, row 2: The leader column takes yes or no, not “maybe”.",
        "list, row 2: “snipr” is not a team's weapon. Did you mean “sniper”?",
        "list, row 4: Support may not have a leader.",
        "list, row 5: Infantry may have 1 weapon team at most, not 2.",
        "list, row 6: The count must be a whole number from 0 to 200, not “1.5”.",
        "list, row 7: The row does not say which type of unit it is.",
        "list, row 8: “tank” is not a type of unit. "
        "The choices are Infantry, Support, Light infantry and Veterans.",
        "list, row 9: A name can be 100 characters long at most.",
    ]


def test_a_spanish_reader_is_told_in_spanish():
    assert refusal(read, "Unidad;Armas\n", language="es") == [
        "list, fila 1: En la cabecera falta la columna Líder."
    ]
    assert refusal(read, HEADER + "Apollo", language="es") == [
        "list, fila 2: «Apollo» no es un tipo de unidad. ¿Querías decir «Apoyo»?"
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER, "no units"),
        (HEADER + "light;;;;0", "no units"),
        (HEADER + "light;;;;200\nlight", "200 units at most"),
        (HEADER + "light\n" * 201, "200 units at most"),
        ("unit,leader,weapons\nveterans,yes,mg,artillery", "beyond the last column"),
        ("unit,leader,weapons,\nveterans,yes,mg,artillery", "a column with no heading"),
        ("unit,leader,weapons,cuont\nlight,,,2", "looks like “Count”"),
        ("Nº;Unidad;Líder;Armas\n3;Infantería\n2;Apoyo", "could count the units"),
        ("unit;weapons;boss\nlight;;yes", "lacks the column Leader"),
        ("type;leader;MGs\nsupport;;two", "takes a number of teams"),
        ("type;leader;MGs\ninfantry;;2", "1 weapon team at most"),
        ("name;type;leader;MGs\nA;light\nTotal\nB;;;2", "which type"),
        ("name;type;leader;MGs;pts\nA;light\nB;;;;30", "which type"),
        (HEADER + "light\nSubtotal\ncavalry\nlight", "not a type"),
        (HEADER + "light\nTotal\nvetrans;yes", "not a type"),
        (HEADER + "light\nSubtotal\nvetrans;no", "not a type"),
        (HEADER + "light\nSubtotal\ncavalry;no;;;2\nTotal", "not a type"),
        (HEADER + "2 x light;;;;3", "counts its units twice"),
    ],
    ids=range(18),
)
def test_nothing_in_a_list_goes_unread(text, cause):
    [line] = refusal(read, text)
    assert cause in line


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_reads_back_the_same(language, kind):
    names = ["=1+1", 'Muñoz "el Rojo"', "2ª Cía. <A&B>", "'=a", "@b", "-", "a;b,c", "🙂", "Total"]
    army = [
        unit for style in ready_made_for(PRINTED).styles for unit in ready_made(PRINTED, 500, style)
    ]
    army += [Purchase(LIGHT.type, name=name) for name in names]
    assert read_army("list", write_army(army, Wording(language), kind)) == army


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=20).map(one_line), st.sampled_from(["csv", "xlsx"]))
def test_any_name_survives_an_export(name, kind):
    army = [Purchase(LIGHT.type, name=name or None)]
    assert read_army("list", write_army(army, Wording("es"), kind)) == army


def test_an_export_groups_like_units_and_prices_them():
    assert write_army(ARMY, Wording("es"), "csv").decode("utf-8-sig").splitlines() == [
        "Unidad;Líder;Armas;Nombre;Cantidad;Puntos",
        "Veteranos;sí;ametralladora + artillería;;1;130",
        "Infantería ligera;no;;;2;60",
    ]


def test_checking_a_list_holds_it_to_a_limit_only_when_given_one(tmp_path):
    path = tmp_path / "list.csv"
    path.write_bytes(write_army(ARMY, Wording("en"), "csv"))
    found = {"kind": "army", "points": 190, "units": 3}
    assert check_file(path, None) == check_file(path, 190) == found
    assert refusal(check_file, path, 189) == [
        f"{path}: The army costs 190 points, and the limit is 189."
    ]


def test_a_list_full_of_faults_tells_only_the_first_hundred():
    told = refusal(read, HEADER + "support;yes\n" * 150)
    assert len(told) == MOST_FAULTS + 1
    assert "row" not in told[-1]


def test_a_workbook_is_unpacked_once(monkeypatch):
    unpacked, unpack = [], spreadsheets.read_workbook
    monkeypatch.setattr(
        spreadsheets, "read_workbook", lambda *file: unpacked.append(1) or unpack(*file)
    )
    assert read_army("list", write_army(ARMY, Wording("en"), "xlsx")) == ARMY
    assert len(unpacked) == 1
