"""The Over The Top rulebook: its two languages against each other, and against the referee."""

import re
from xml.etree import ElementTree

import pytest

from sangar.over_the_top import notation
from sangar.over_the_top.rules import (
    army,
    casualties,
    charge,
    coherency,
    cover,
    fall_back,
    measuring,
    melee,
    morale,
    movement,
    terrain,
    zones,
)
from sangar.wording import LANGUAGES, Wording
from sangar.wording.rulebook import MARK, read_rulebook
from tests.wording.books import FOLDER, example, numbers, sections, tables
from tests.wording.sources import PACKAGE, python_trees, rule_ids

in_each_language = pytest.mark.parametrize("language", LANGUAGES)
DIAGRAMS = sorted((FOLDER / "diagrams").glob("*.svg"))
PREFACE = ("overview", "origins")
FEATURES = {
    "marks": MARK.findall,
    "links and diagrams": re.compile(r"\]\((.+?)\)").findall,
    "numbers": lambda text: sorted(numbers(text)),
    "code": re.compile(r"`([^`\n]+)`").findall,
    "lines": lambda text: len(text.splitlines()),
}


def test_both_languages_have_the_same_sections():
    english, spanish = (read_rulebook(FOLDER, language).contents for language in LANGUAGES)
    assert [(s.id, s.level) for s in english] == [(s.id, s.level) for s in spanish]
    assert [section.id for section in english] == list(sections("en"))


@pytest.mark.parametrize("feature", FEATURES)
def test_each_section_has_the_same_in_both_languages(feature):
    english, spanish = (
        {id: FEATURES[feature](text) for id, text in sections(language).items()}
        for language in LANGUAGES
    )
    assert english == spanish


@in_each_language
def test_every_rule_that_the_referee_names_has_an_anchor(language):
    areas = (PACKAGE / "core", FOLDER.parent)
    named = rule_ids(t for p, t in python_trees().items() if any(map(p.is_relative_to, areas)))
    assert named >= {"undo", "enemy-zone", "cover", "army"}, "the search has stopped finding them"
    html = read_rulebook(FOLDER, language).html
    assert {rule for rule in named if f' id="{rule}"' not in html} == set()


@in_each_language
def test_every_link_leads_to_a_section_and_every_diagram_is_shown(language):
    html = read_rulebook(FOLDER, language).html
    assert set(re.findall(r'href="#?(.*?)"', html)) <= set(sections(language))
    shown = re.findall(r'<img src="diagrams/(.+?)" alt="[^"]', html)
    assert sorted(shown) == [path.name for path in DIAGRAMS]


@in_each_language
def test_every_chapter_opens_with_a_mark_and_has_an_example(language):
    for id, text in sections(language).items():
        if id not in PREFACE:
            assert re.match(r"\s*(- |1\. )?\[[PRO]\]", text), id
            assert example(language, id), id


@in_each_language
def test_every_line_of_fine_print_shows_its_origin(language):
    book = "".join(sections(language).values())
    fine_print = "".join(re.findall(r"</summary>(.*?)</details>", book, re.DOTALL))
    assert {line[:6] for line in fine_print.splitlines() if line} == {"- [P] ", "- [R] ", "- [O] "}


@pytest.mark.parametrize("path", DIAGRAMS, ids=lambda path: path.stem)
def test_a_diagram_has_no_words_and_no_styles(path):
    for label in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"):
        assert re.fullmatch(r"[A-Z]|[−\d½° /]+(cm)?", label.text)
    assert not re.search("style|script", path.read_text("utf-8"))


@in_each_language
def test_the_unit_table_is_the_referees(language):
    words, yes = Wording(language), {"en": "yes", "es": "sí"}[language]
    assert tables(language, "army")[0] == [
        [
            words(f"ott.type.{unit.id}"),
            str(unit.size),
            str(unit.most_teams),
            yes if unit.may_have_leader else "no",
            str(unit.points),
        ]
        for unit in army.UNIT_TYPES.values()
    ]


@in_each_language
def test_the_weapon_table_is_the_referees(language):
    words, or_more = Wording(language), {"en": "or more", "es": "o más"}[language]
    assert tables(language, "army")[1] == [
        [
            words(f"ott.weapon.{arm.id}").capitalize(),
            f"{arm.range // 10} cm" if arm.range else f"{arm.least_range // 10} cm {or_more}",
            f"{arm.hits_on}+",
            str(arm.dice),
            str(arm.points),
        ]
        for arm in army.WEAPONS.values()
    ]


@in_each_language
def test_the_terrain_table_is_the_referees(language):
    words = Wording(language)
    covering = [kind for kind in terrain.KINDS.values() if kind.gives_cover]
    [rows] = tables(language, "terrain")
    assert [[*row[:3], ", ".join(filter(None, row[3:]))] for row in rows] == [
        [
            words(f"ott.class.{grade.id}").capitalize(),
            str(grade.hits_lost),
            f"−{grade.slows // 10} cm",
            ", ".join(words(f"ott.terrain.{k.id}") for k in covering if k.usual_class == grade),
        ]
        for grade in reversed(terrain.CLASSES.values())
    ]


@pytest.mark.parametrize(
    ("section", "phrase"),
    [
        ("measuring", f"base {measuring.BASE / 10:g} cm across"),
        ("army", f"usual limit is {army.USUAL_POINTS}."),
        ("army", f"costs {army.LEADER_POINTS} points"),
        ("terrain", f"is {terrain.KINDS['trench'].strip_width / 10:g} cm wide for a trench"),
        ("deployment", f"strip {zones.STRIP / 10:g} cm deep"),
        ("coherency", f"longer than {coherency.LINK / 10:g} cm"),
        ("movement", f"moves up to {movement.MOVE / 10:g} cm"),
        ("enemy-zone", f"move closer than {movement.ENEMY_ZONE / 10:g} cm"),
        ("shooting", f"Every {casualties.KILLS_ON}+ kills"),
        ("cover", f"within {cover.CLOSE_BEHIND / 10:g} cm of the strip"),
        ("charge", f"up to {charge.CHARGE / 10:g} cm away"),
        ("melee", f"Each {melee.HITS_ON}+ is a hit"),
        ("melee", f"figures falls back {fall_back.FALL_BACK / 10:g} cm"),
        ("melee", f"charger falls back {melee.FALL_BACK_ON_A_TIE / 10:g} cm"),
        ("melee", f"move of up to {movement.TAKING_GROUND / 10:g} cm"),
        ("morale", f"{morale.PASSES_ON}+ passes"),
    ],
)
def test_the_numbers_in_the_rules_are_the_referees(section, phrase):
    assert phrase in sections("en")[section]


@in_each_language
def test_every_order_is_explained(language):
    [rows] = tables(language, "notation")
    assert {verb for row in rows for verb in re.findall(r"`(\w+)", row[0])} == set(notation.VERBS)
