from pathlib import Path

import pytest

from tests.printing.reading import pages_of


def test_an_army_list_becomes_a_roster(sangar):
    rows = "Unidad;Líder;Armas;Nombre\nVeteranos;Sí;Artillería;2ª Cía.\nInfantería;No;;\n"
    Path("Compañía.csv").write_bytes(rows.encode("cp1252"))
    assert sangar("print Compañía.csv --out a.pdf --lang es --paper Letter").status == 0
    (page,) = pages_of(Path("a.pdf").read_bytes())
    assert page.size == pytest.approx((215.9, 279.4), abs=0.01)
    assert "Compañía 2 unidades, 190 puntos" in page.text
    assert "2ª Cía. (Veteranos) sí artillería" in page.text


def test_parts_are_chosen_from_a_file_or_a_saved_game(sangar):
    sangar("play skirmish.toml --save game.json")
    for source in ("skirmish.toml", "game.json"):
        assert sangar(f"print {source} --out a.pdf --parts aid,Roster").status == 0
        starts = [page.text.split()[0] for page in pages_of(Path("a.pdf").read_bytes())]
        assert starts == ["Britain", "Germany", "Play"]


@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("skirmish.toml", 2, "--out"),
        ("skirmish.toml --out skirmish.toml", 2, "must end in .pdf"),
        ("skirmish.toml --out a.pdf --parts menu", 2, "card, roster"),
        ("skirmish.toml --out a.pdf --paper a3", 2, "a4"),
        ("girba --out a.pdf --parts tiles", 1, "no part called “tiles”"),
        ("nowhere --out a.pdf", 1, "girba"),
        ("missing.csv --out a.pdf", 1, "missing.csv"),
        ("bad.csv --out a.pdf", 1, "“zeppelin” is not a type of unit"),
        ("bad.csv --out a.pdf --parts map", 1, "only a roster"),
        ("skirmish.toml --parts aid --out no/such.pdf", 1, "such.pdf"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(sangar, line, status, says):
    Path("bad.csv").write_text("unit,leader,weapons\nzeppelin,no,\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = sangar(f"print {line}")
    assert run.status == status
    assert says in " ".join(run.err.split())
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_text_that_cannot_be_printed_is_named(sangar):
    Path("army.csv").write_text("unit,leader,weapons,name\nlight,no,,第一连\n", "utf-8")
    run = sangar("print army.csv --out a.pdf")
    assert (run.status, "could not be printed in full: 第一连" in run.err) == (0, True)


def test_an_earlier_print_out_is_replaced_but_no_other_pdf(sangar):
    Path("thesis.pdf").write_bytes(b"%PDF-1.7 years of work")
    line = "print skirmish.toml --parts roster --out"
    assert "will not be overwritten" in sangar(f"{line} thesis.pdf").err
    assert Path("thesis.pdf").read_bytes() == b"%PDF-1.7 years of work"
    assert [sangar(f"{line} a.pdf").status for _ in range(2)] == [0, 0]


def test_fog_of_war_gives_each_side_and_the_umpire_their_own_pages(sangar):
    assert sangar("print skirmish.toml --out a.pdf --parts roster --fog").status == 0
    readers = [page.text.split(" · ")[0] for page in pages_of(Path("a.pdf").read_bytes())]
    assert [reader.split()[-1] for reader in readers] == ["only", "only", "Britain", "Germany"]


@pytest.mark.parametrize("line", ["check known.toml", "print known.toml --out a.pdf"])
def test_a_scenario_file_with_an_unseen_side_is_refused(sangar, line):
    Path("known.toml").write_text('game = "over-the-top"\nsides = {a = {}, b = {unseen = true}}')
    result = sangar(line)
    assert result.status == 1
    assert "known.toml, sides.b.unseen: This is only what one side knew" in result.err
