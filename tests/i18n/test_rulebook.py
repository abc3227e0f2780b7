"""Rendering any game's rulebook."""

import pytest

from sangar.i18n.rulebook import read_rulebook


@pytest.fixture
def book(tmp_path):
    def read(body, language="en"):
        (tmp_path / "diagrams").mkdir()
        (tmp_path / "diagrams" / "hex.svg").write_text('<svg width="40" height="30"/>')
        (tmp_path / f"{language}.md").write_text(f"# A game\n\n{body}\n", "utf-8")
        return read_rulebook(tmp_path, language)

    return read


def test_the_title_is_left_to_the_page(book):
    read = book("Words.")
    assert (read.title, read.html) == ("A game", "<p>Words.</p>\n")


def test_a_rule_id_anchors_its_heading_and_other_headings_get_one(book):
    read = book('## The *map* [P 4] <a id="terrain"></a>\n\n### Salt marsh')
    assert read.contents == [("terrain", "The map", 2), ("salt-marsh", "Salt marsh", 3)]
    assert read.html.startswith('<h2 id="terrain">The <em>map</em>')
    assert read.html.count("terrain") == 1


@pytest.mark.parametrize(
    ("mark", "language", "origin", "label"),
    [
        ("[P]", "en", "printed", "printed"),
        ("[P 8a]", "en", "printed", "printed 8a"),
        ("[P 14]", "es", "printed", "regla impresa 14"),
        ("[R]", "en", "reading", "our reading"),
        ("[O]", "es", "ours", "regla nuestra"),
        ("[C]", "en", "core", "our core"),
    ],
)
def test_a_mark_becomes_a_badge_that_names_its_origin(book, mark, language, origin, label):
    badge = f'<span class="origin origin-{origin}">{label}</span>'
    assert book(f"{mark} A rule.", language).html == f"<p>{badge} A rule.</p>\n"


def test_code_and_other_brackets_are_not_marks(book):
    assert book("`[P]` [X] [Paris]").html == "<p><code>[P]</code> [X] [Paris]</p>\n"


def test_a_figure_keeps_its_relative_source_and_has_a_size_and_a_caption(book):
    assert book("![A hex](diagrams/hex.svg)\\\nSix sides.").html == (
        '<figure><img src="diagrams/hex.svg" alt="A hex" width="40" height="30" />'
        "<figcaption>Six sides.</figcaption></figure>\n"
    )


def test_a_table_can_scroll_and_is_aligned_without_inline_styles(book):
    html = book("| Cost |\n|--:|\n| 2 |").html
    assert html.startswith('<div class="table" tabindex="0"><table>')
    assert '<td class="align-right">2</td>' in html
    assert "style=" not in html


def test_fine_print_folds_away_and_holds_markdown(book):
    html = book("<details>\n<summary>Fine print</summary>\n\n*Ties.*\n\n</details>").html
    assert html == "<details>\n<summary>Fine print</summary>\n<p><em>Ties.</em></p>\n</details>\n"


@pytest.mark.parametrize("markup", ["<script>go()</script>", 'A <b style="color:red">b</b>'])
def test_any_other_html_stays_text(book, markup):
    assert "<" not in book(markup).html.removeprefix("<p>").removesuffix("</p>\n")


def test_a_number_stays_with_its_unit(book):
    assert book("5 cm").html == "<p>5\u00a0cm</p>\n"


def test_a_book_is_read_once(book, tmp_path):
    assert book("Words.") is read_rulebook(tmp_path, "en")
