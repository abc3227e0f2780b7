"""What holds for every rulebook: its two languages agree, and it answers the referee's links."""

import re
from importlib import import_module
from xml.etree import ElementTree

import pytest

from sangar.catalog import GAMES
from sangar.i18n import LANGUAGES
from sangar.i18n.rulebook import MARK, read_rulebook
from tests.i18n.books import Book, in_each_language, numbers
from tests.i18n.sources import PACKAGE, python_trees, rule_ids

PREFACE = ("overview", "origins")
MARKS = {"over-the-top": r"\[[PRO]\]", "afrika-korps": r"\[(P \d+[ab]?|R|C)\]"}
SOME_RULES = {
    "over-the-top": {"undo", "enemy-zone", "cover", "army"},
    "afrika-korps": {"undo", "unled-advance", "wire", "bush-artillery"},
}
FEATURES = {
    "marks": MARK.findall,
    "links and diagrams": re.compile(r"\]\((.+?)\)").findall,
    "numbers": lambda text: sorted(numbers(text)),
    "code": re.compile(r"`([^`\n]+)`").findall,
    "lines": lambda text: len(text.splitlines()),
}


@pytest.fixture(params=GAMES)
def book(request):
    return Book(request.param)


def test_both_languages_have_the_same_sections(book):
    english, spanish = (read_rulebook(book.folder, language).contents for language in LANGUAGES)
    assert [(s.id, s.level) for s in english] == [(s.id, s.level) for s in spanish]
    assert [section.id for section in english] == list(book.sections("en"))


@pytest.mark.parametrize("feature", FEATURES)
def test_each_section_has_the_same_in_both_languages(book, feature):
    english, spanish = (
        {id: FEATURES[feature](text) for id, text in book.sections(language).items()}
        for language in LANGUAGES
    )
    assert english == spanish


@in_each_language
def test_every_rule_that_the_referee_names_has_an_anchor(book, language):
    areas = (PACKAGE / "core", book.folder.parent)
    named = rule_ids(t for p, t in python_trees().items() if any(map(p.is_relative_to, areas)))
    assert named >= SOME_RULES[book.game], "the search has stopped finding them"
    html = read_rulebook(book.folder, language).html
    assert {rule for rule in named if f' id="{rule}"' not in html} == set()


@in_each_language
def test_every_link_leads_to_a_section_and_every_diagram_is_shown(book, language):
    html = read_rulebook(book.folder, language).html
    assert set(re.findall(r'href="#?(.*?)"', html)) <= set(book.sections(language))
    shown = re.findall(r'<img src="diagrams/(.+?)" alt="[^"]', html)
    assert sorted(shown) == [path.name for path in book.diagrams]


@in_each_language
def test_every_chapter_opens_with_a_mark_and_has_an_example(book, language):
    for id, text in book.sections(language).items():
        if id not in PREFACE:
            assert re.match(rf"\s*(- |1\. )?{MARKS[book.game]}", text), id
            assert book.example(language, id), id


@in_each_language
def test_every_line_of_fine_print_shows_its_origin(book, language):
    text = "".join(book.sections(language).values())
    lines = "".join(re.findall(r"(?s)</summary>(.*?)</details>", text)).splitlines()
    assert lines
    assert [line for line in lines if line and not re.match(f"- {MARKS[book.game]} ", line)] == []


def test_diagrams_have_no_words_and_no_styles(book):
    for path in book.diagrams:
        assert not re.search("style|script", path.read_text("utf-8")), path.name
        if path.name == "counter.svg":
            continue  # real counters, whose names are the same in every language
        for label in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"):
            assert re.fullmatch(r"[A-Z]|[−+\d½° /]+(cm)?", label.text), path.name


@in_each_language
def test_every_order_is_explained(book, language):
    [rows] = book.tables(language, "notation")
    verbs = import_module(f"sangar.games.{book.folder.parent.name}.notation").VERBS
    assert {verb for row in rows for verb in re.findall(r"`(\w+)", row[0])} == set(verbs)
