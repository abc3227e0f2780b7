"""What is printed, read back and measured."""

from functools import cache

import pytest
from PIL import ImageChops, ImageStat

from sangar import catalog, printing
from sangar.files.document import Document
from sangar.games.afrika_korps.drawing import COUNTER
from sangar.games.over_the_top.rules.terrain import KINDS
from sangar.i18n import Wording
from sangar.printing.writer import left_to_right
from tests.printing.reading import pages_of

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
NAMES = ['Muñoz "el Rojo"', "2ª Cía. <A&B>", "=1+1 {nb} (a\\b)", "3 × Łódź −1"]
TRENCHES = {
    "game": "over-the-top",
    "title": "La cañada 🙂",
    "table": [60, 45],
    "terrain": [{"kind": "mud", "class": "heavy", "line": [[5, 20], [12.5, 20]]}],
    "objectives": [{"outline": [[20, 20], [30, 20], [30, 30]], "points": 7, "name": "Molino"}],
    "rules": {"melee_hits_kill": True, "visibility": 40},
    "sides": {
        "german": {
            "edge": "north",
            "units": [{"type": "light", "name": name} for name in [*NAMES, "Tigres 🐯"]],
        },
        "british": {
            "units": [{"id": "zulu", "type": "veterans", "figures": [[10, 40], [14, 40]]}],
        },
    },
}


@cache
def built_in(id):
    return catalog.read_scenario(catalog.find_scenario(id))


def own(data):
    return catalog.read_scenario(Document("own", data))


def printed(game, parts, paper="a4", backs="fold", language="en", **more):
    words = Wording(language)
    return pages_of(printing.print_scenario(game, parts.split(), paper, backs, words, **more)[0])


@cache
def tiles(paper):
    return printed(built_in("derna-road"), "map", paper)[1:]


@pytest.mark.parametrize("paper", SIZES)
def test_hexes_are_25_mm_and_the_ruler_100(paper):
    page = tiles(paper)[0]
    assert sorted(page.size) == pytest.approx(SIZES[paper], abs=0.01)
    (first,), (below,), (beside,) = map(page.places, ("0202", "0206", "0602"))
    assert below - first == pytest.approx(4 * 25j, abs=0.3)  # numbers sit on a whole unit
    assert beside - first == pytest.approx(4 * 25 * 3**0.5 / 2, abs=0.05)
    at_the_foot = [box for box in page.lines() if box[1] > page.size[1] - 12]
    assert max(right - left for left, _, right, _ in at_the_foot) == pytest.approx(100, abs=0.4)


@pytest.mark.parametrize("paper", SIZES)
def test_tiles_overlap_by_10_mm_and_show_every_hex(paper):
    first, second = tiles(paper)[:2]
    step = (first.places("0101")[0] - second.places("0101")[0]).real
    assert step == pytest.approx(first.size[0] - 2 * 11 - 10, abs=0.01)

    images = {page: page.image(5) for page in (first, second)}

    def flap(page, left):
        return images[page].crop((round(5 * left) + 3, 60, round(5 * left) + 47, 800))

    def unlikeness(a, b):
        return sum(ImageStat.Stat(ImageChops.difference(a, b)).mean)

    joined = flap(second, 11)
    shifts = [n / 5 for n in range(-10, 11)]
    best = min(shifts, key=lambda shift: unlikeness(flap(first, 11 + step + shift), joined))
    assert abs(best) <= 0.2

    def on_show(hex, page):
        (at,), (width, height) = page.places(hex), page.size
        return 11 < at.real < width - 15 and 13 < at.imag < height - 19

    for hex in built_in("derna-road").scenario.grid.centres:
        assert any(on_show(f"{hex:04}", page) for page in tiles(paper))


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("backs", ["fold", "duplex"])
def test_each_back_lies_behind_its_front(paper, backs):
    pages = printed(built_in("derna-road"), "aid counters", paper, backs)
    if backs == "fold":
        front = back = pages[1]
        stamps = front.stamps()
        fronts, behind = stamps[: len(stamps) // 2], stamps[len(stamps) // 2 :]
    else:
        front, back = pages[:2]
        fronts, behind = front.stamps(), back.stamps()
    width = front.size[0]
    for (at, scale), (other, _) in zip(fronts, behind, strict=True):
        assert scale * COUNTER == pytest.approx(16, abs=0.01)
        assert other == pytest.approx(complex(width - at.real - 16, at.imag), abs=0.01)
    # The two German machine guns are 9-5, and 5-5 when reduced.
    assert len(front.places("9-5")) == 2
    for at in front.places("9-5"):
        corner = next(c for c, _ in fronts if 0 < (at - c).real < 16 and 0 < (at - c).imag < 16)
        expected = at + width - 2 * corner.real - 16
        assert min(abs(found - expected) for found in back.places("5-5")) < 0.3


def test_a_counter_fits_its_hex():
    (_, scale), *_ = printed(built_in("derna-road"), "counters")[0].stamps()
    (first,), (below,) = map(tiles("a4")[0].places, ("0202", "0203"))
    assert scale * COUNTER * 2**0.5 < abs(below - first)


def test_the_trench_table_is_a_plan_unless_tiles_are_asked_for():
    game = own(TRENCHES)
    usual = " ".join(page.text for page in printed(game, ""))
    assert "1 mud heavy 2 cm wide, along (5, 20) (12.5, 20)" in usual
    assert "Map A1" not in usual
    key, *pages = printed(game, "tiles")
    assert "60 cm × 45 cm, on 8 pages" in key.text
    assert [scale for page in pages for _, scale in page.stamps()] == pytest.approx([1] * 16, 1e-4)


@pytest.mark.parametrize(
    "shape", [{"line": [[5, 5], [5.5, 5]]}, {"outline": [[5, 5], [6, 5], [6, 6]]}]
)
def test_terrain_too_small_for_its_details_still_prints(shape):
    game = own(TRENCHES | {"terrain": [{"kind": kind} | shape for kind in KINDS]})
    (plan,) = printed(game, "map")
    assert "10 crater light" in plan.text


def test_paper_figures_have_bases_of_25_mm():
    pages = printed(own(TRENCHES), "counters")
    assert {round(scale, 3) for page in pages for _, scale in page.stamps()} == {1}
    assert sum(page.text.count("ZULU") for page in pages) == 2


def test_names_stay_text_and_a_missing_character_is_a_question_mark():
    germans, british = printed(own(TRENCHES), "roster")
    for name in [*NAMES, "Tigres ?", "La cañada ?"]:
        assert name in germans.text
    assert "■ ■ ■ ■ ■ | ■ ■ ■ □ □ 3+ 100" in british.text


def test_hebrew_runs_from_right_to_left_and_its_numbers_and_brackets_do_not():
    page = printed(own(TRENCHES | {"title": "גבת (12)"}), "card")[0]
    letters = [min(page.places(letter), key=lambda at: at.imag).real for letter in "12בג"]
    assert letters == sorted(letters)
    assert left_to_right("Unit אב (גד) 12 men") == "Unit 12 (דג) בא men"


def test_the_notice_names_the_words_that_cannot_be_printed_and_no_others():
    def notice(game):
        return printing.print_scenario(game, ["roster"], "a4", "fold", Wording("en")).notice

    assert ": 第一连, فوج, 🐯. " in notice(own(TRENCHES | {"title": "¿Qué? 第一连 فوج גדוד"}))
    assert notice(built_in("girba")) == ""


def test_a_trench_card_and_aid_follow_the_scenario():
    card, aid = printed(own(TRENCHES), "card aid")
    for fact in ("1. Molino 7", "Sight reaches only 40 cm", "the north edge", "(12, 40)"):
        assert fact in card.text
    assert "Every hit kills" in aid.text
    assert "mud heavy −7 cm −3" in aid.text


def test_a_desert_card_has_the_set_up_aims_and_rules():
    text = " ".join(page.text for page in printed(built_in("derna-road"), "card", language="es"))
    for fact in (
        "La carretera de Derna, 10 de abril de 1941",
        "El puente 0807 4 Australia",
        "0306 Teniente 9-1-0, 2 × MTC",
        "1508, turno 4 BREN, Marmon-Herrington",
        "Ninguna ficha puede salir del mapa",
        "puede empujar un cañón",
    ):
        assert fact in text
    assert "Inteligencia limitada" not in text


def test_the_desert_aid_has_the_scenario_s_own_charts():
    charts = {
        "assault": [{"roll": n, "2": "-", "77": "3X"} for n in range(1, 7)],
        "modifiers": [{"modifier": "direct-night", "value": -3}],
    }
    (aid,) = printed(own(built_in("derna-road").document | {"charts": charts}), "aid")
    assert "1d6 2 77 1 – 3X" in aid.text
    assert "−3 night" in aid.text
    assert "12 M1 M2 M2 X X X 2X 2X 3X" in aid.text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("id", ["bardia", "no-mans-land"])
def test_a_play_aid_is_one_page_with_nothing_left_unworded(id, paper, language):
    (page,) = printed(built_in(id), "aid", paper, language=language)
    assert not {"{", "?"} & set(page.text)
    assert "print." not in page.text
    (last,) = page.places("Turnos" if language == "es" else "Turns")
    assert last.imag < page.size[1] - 15


def test_a_long_roster_runs_on_under_its_header():
    army = {"units": [{"type": "light", "name": f"Escuadra {n}."} for n in range(120)]}
    big = TRENCHES | {"points": 5000, "table": [600, 600]}
    pages = printed(own(big | {"sides": TRENCHES["sides"] | {"german": army}}), "roster")[:-1]
    assert len(pages) > 1
    assert all("Unit Leader Teams" in page.text for page in pages if "Escuadra" in page.text)
    assert sum(page.text.count("Escuadra") for page in pages) == 120


def test_a_bounded_job_refuses_too_many_pages_or_too_much_detail():
    with pytest.raises(printing.TooMuch):
        printed(own(TRENCHES | {"table": [600, 600]}), "tiles", bounded=True)
    desert = built_in("derna-road").document
    vast = own(desert | {"map": desert["map"] | {"columns": 99, "rows": 99}})
    with pytest.raises(printing.TooMuch):
        printed(vast, "card", bounded=True)
