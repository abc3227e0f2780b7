"""Unit lists and charts in Spanish, and under other names and suffixes."""

import csv
import io
import re
from pathlib import Path

import pytest

from sangar import catalog
from sangar.files.document import Document
from sangar.games.afrika_korps.files import chart_files, nations, unit_list
from sangar.games.afrika_korps.files.spreadsheets import DATA, id_of, label, spellings
from sangar.games.afrika_korps.rules.pieces import KINDS, MOBILITIES, TRAITS
from sangar.i18n import Wording
from tests.files.refusals import refusal
from tests.games.afrika_korps.desert import document

MANUAL = Path(__file__).parents[4] / "docs/afrika-korps-files.md"
CHARTS = chart_files.built_in()
IDS = {
    "column": {*unit_list.COLUMNS, *(id for ids in chart_files.TABLES.values() for id in ids)},
    "chart": chart_files.TABLES,
    "kind": KINDS,
    "mobility": MOBILITIES,
    "traits": TRAITS,
    "terrain": CHARTS.costs,
    "modifier": CHARTS.values,
}


def spanish(topic, id):
    if topic == "nation":
        return nations.built_in()[id].name["es"]
    return Wording("es").say(label(topic, id)) if id in IDS.get(topic, ()) else id


def translated(stem, folder):
    header, *rows = csv.reader(io.StringIO((DATA / f"{stem}.csv").read_text("utf-8")))
    lines = [[spanish("column", column).capitalize() for column in header]] + [
        [
            " ".join(spanish(column, word) for word in cell.split())
            for column, cell in zip(header, row, strict=True)
        ]
        for row in rows
    ]
    path = folder / f"{spanish('chart', stem)}.csv"
    path.write_text("\n".join(map(";".join, lines)), "cp1252")
    return path


@pytest.mark.parametrize("topic", IDS)
def test_each_id_has_a_spanish_word_and_no_word_has_two_meanings(topic):
    for id in IDS[topic]:
        assert spanish(topic, id) in spellings(topic, id)
        assert {id_of(topic, IDS[topic], word) for word in spellings(topic, id)} == {id}


def test_the_built_in_tables_read_the_same_in_spanish(tmp_path):
    paths = [translated(stem, tmp_path) for stem in ("units", *chart_files.TABLES)]
    units, _ = unit_list.read_unit_file(paths[0])
    assert units.inline() == unit_list.read_unit_file(DATA / "units.csv")[0].inline()
    blank = chart_files.Chart(0, (), {})
    others = CHARTS._replace(
        direct_fire=blank,
        bombardment=blank,
        assault=blank,
        costs={terrain: {} for terrain in CHARTS.costs},
        values=dict.fromkeys(CHARTS.values, 39),
    )
    assert chart_files.read_folder(tmp_path, others) == CHARTS
    assert [catalog.check_file(path)["kind"] for path in paths] == ["unit-list", *["charts"] * 5]


def test_the_manuals_two_lists_make_the_same_scenario(tmp_path):
    made = []
    for text in re.findall("```csv\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        (tmp_path / "u.csv").write_text(text, "utf-8")
        made.append(catalog.read_scenario(Document("t", document(units="u.csv"), tmp_path)))
    english, other = (game.document for game in made)
    assert other == english
    assert catalog.read_scenario(Document("t", other)).document == english


def test_a_fault_is_told_in_the_readers_words(tmp_path):
    (tmp_path / "u.csv").write_text("Nación;Tipo;Clase\nalemán;INF;tanqe\nzulú;INF;", "utf-8")
    nation, kind = refusal(unit_list.read_unit_file, tmp_path / "u.csv", language="es")
    assert "columna «nación»: Aquí no se admite «zulú». Las opciones son británicos," in nation
    assert kind.endswith("columna «clase»: Aquí no se admite «tanqe». ¿Querías decir «tanque»?")


def test_an_army_list_is_not_taken_for_a_desert_table(tmp_path):
    rows = "Nación;Tipo;Líder;Armas;Nombre\nFrancia;Veteranos;Sí;;Terreno"
    (tmp_path / "a.csv").write_text(rows, "utf-8")
    assert catalog.check_file(tmp_path / "a.csv")["kind"] == "army"


@pytest.mark.parametrize(
    "name", ["terrain.TSV", "Terrain.txt", "terrain.csv.txt", "terrain.csv.csv"]
)
def test_a_chart_is_read_under_any_suffix_that_it_may_have_been_given(tmp_path, name):
    (tmp_path / name).write_text("terrain\tfoot\nroad\t2")
    assert chart_files.read_folder(tmp_path).costs["road"]["foot"] == 12


def test_a_chart_in_another_format_is_read_unless_its_export_is_beside_it(tmp_path):
    translated("assault", tmp_path)
    (tmp_path / "terrain.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    assert "damaged" in refusal(chart_files.read_folder, tmp_path)[0]
    translated("terrain", tmp_path)
    assert chart_files.read_folder(tmp_path) == CHARTS


def test_a_type_is_found_however_its_accents_are_stored(tmp_path):
    rows = "nation,type,kind,steps\ngerman,Can\u0303o\u0301n,gun,1"
    (tmp_path / "u.csv").write_text(rows, "utf-8")
    assert unit_list.read_unit_file(tmp_path / "u.csv")[0].find("german", "CAÑÓN").kind == "gun"


@pytest.mark.parametrize(
    ("name", "rows", "said"),
    [
        ("asalto.csv", "suerte,1,3\n1,-,M", "The header lacks the column roll."),
        ("u.csv", "tipo,clase,pasos,blindaje\nINF,,,", "The header lacks the column nation."),
    ],
)
def test_a_table_with_a_damaged_header_is_not_checked_as_an_army(tmp_path, name, rows, said):
    (tmp_path / name).write_text(rows, "utf-8")
    assert refusal(catalog.check_file, tmp_path / name)[0].endswith(said)
