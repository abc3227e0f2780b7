import csv
import io
import re
from html.parser import HTMLParser

import pytest

from sangar.i18n import LANGUAGES, Wording
from sangar.simulation import as_csv, as_json, charts, report
from tests.simulation.skirmishes import AFRIKA_KORPS, OVER_THE_TOP, batch_of, totals_of


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text


@pytest.fixture(scope="module")
def over_the_top():
    return totals_of(batch_of(OVER_THE_TOP, variants=["title=<b>=1+1</b>"]))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("games", [0, 1, 3])
def test_the_page_is_whole_and_needs_nothing_else(language, games):
    batch = batch_of(AFRIKA_KORPS, games=max(games, 1), variants=["turns=2"])
    page = Page(report(totals_of(batch, None if games else []), Wording(language)))
    assert page.tags[0] == ("html", {"lang": language})
    assert not re.search(r"\bsim\.\w|\{\w+[:}]|None", page.text)
    for tag, attributes in page.tags:
        assert tag not in ("script", "link", "img")
        assert attributes.get("href", "#").startswith("#")


def test_users_text_stays_text(over_the_top):
    page = Page(report(over_the_top, Wording("en")))
    for text in ('Muñoz "el Rojo" <A&B>', "2ª Cía. <A&B>", "=1+1 🎲", "title=<b>=1+1</b>"):
        assert text in page.text
    assert "a&b" not in [tag for tag, _ in page.tags]


@pytest.mark.parametrize("text", [OVER_THE_TOP, AFRIKA_KORPS], ids=["trench", "desert"])
def test_with_a_stylesheet_the_page_has_no_style_of_its_own(text):
    page = Page(report(totals_of(batch_of(text, games=1)), Wording("en"), "/web/styles/report.css"))
    assert ("link", {"rel": "stylesheet", "href": "/web/styles/report.css"}) in page.tags
    assert not [tag for tag, attributes in page.tags if "style" in (tag, *attributes)]


def test_a_phone_shows_it_without_scrolling_sideways(over_the_top, browser):
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.set_content(report(over_the_top, Wording("es")))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert (
            page.locator(".map > svg > g > circle").count()
            == len(over_the_top.first.stats.losses_at)
            > 0
        )


def test_the_map_shows_the_works_and_no_counter():
    totals = totals_of(batch_of(AFRIKA_KORPS, games=1, changes=['markers.wire=["0404"]']))
    page = Page(report(totals, Wording("en")))
    used = {attributes["href"] for tag, attributes in page.tags if tag == "use"}
    assert "#wire-hub" in used
    assert not [id for id in used if id.startswith("#face-")]


def test_a_disc_s_area_is_its_losses():
    fallen = {("a", (1, 1)): 8, ("a", (5, 5)): 2}
    page = Page(charts.battlefield('<svg viewBox="0 0 9 9"></svg>', fallen, {"a": "red"}, 10, ""))
    large, small = (float(attributes["r"]) for tag, attributes in page.tags if tag == "circle")
    assert large == 2 * small


def test_a_histogram_never_puts_a_lead_in_the_bar_of_a_tie():
    page = Page(charts.histogram([-50, -1, 0, 1, 50], lambda n: str((n > 0) - (n < 0)), ""))
    fills = [attributes["fill"] for tag, attributes in page.tags if tag == "rect"]
    assert fills == ["-1", "-1", "0", "1", "1"]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("es", ";")])
def test_the_csv_has_a_row_for_each_game(over_the_top, language, separator):
    text = as_csv(over_the_top, Wording(language)).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert [row["seed"] for row in rows] == list("01230123")
    assert (
        sum(int(row["orders"]) for row in rows if not row["changes"])
        == as_json(over_the_top)["orders"]
    )


def test_no_cell_of_the_csv_is_a_formula():
    totals = totals_of(batch_of(OVER_THE_TOP, games=1))
    totals.first.label = "=1+1"
    assert as_csv(totals, Wording("en")).splitlines()[1].startswith(b"'=1+1,")
