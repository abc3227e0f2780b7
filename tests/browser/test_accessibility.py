"""axe-core finds nothing serious on any page, at a desk in English or on a phone in Spanish."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from sangar.i18n import Wording
from sangar.simulation import report
from tests.browser.editor_page import EditorPage
from tests.browser.game_page import AfrikaKorpsPage
from tests.server.services.test_standing_orders import approach
from tests.server.services.test_typed_dice import typed
from tests.server.skirmish import skirmish
from tests.simulation.skirmishes import AFRIKA_KORPS, batch_of, totals_of

pytestmark = pytest.mark.own_server

SCREENS = {
    "en": {},
    "es": {"viewport": {"width": 390, "height": 844}, "locale": "es-ES", "has_touch": True},
}
FAULTS = """async () => {
    // Axe cannot judge text on a gradient, so the site's is flattened to its lightest colour.
    document.querySelector("body.site")?.style.setProperty("background", "#3b3729");
    const { violations } = await axe.run({ resultTypes: ["violations"], iframes: false });
    return violations.flatMap(({ id, nodes }) => nodes
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


def faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(FAULTS)


def check(page, once="main"):
    page.wait_for_selector(once)
    assert faults(page) == []


@pytest.fixture(params=SCREENS)
def language(request):
    return request.param


@pytest.fixture
def page(visit, server, language):
    """Without the pictures of the boards, which are slow to paint and which axe does not read."""
    page = visit(f"{server.url}/nowhere", reduced_motion="reduce", **SCREENS[language]).page
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setBlockedURLs", {"urls": ["*/picture.svg*", "*/ground.svg*"]})
    return page


def test_planted_faults_are_found(server, visit):
    page = visit(f"{server.url}/nowhere").page
    assert faults(page) == []
    page.evaluate("""() => {
        document.querySelector("main img").removeAttribute("alt");
        document.querySelector("h1").style.color = "#ddd";
    }""")
    assert {fault.split()[0] for fault in faults(page)} == {"image-alt", "color-contrast"}


def test_the_site(server, page):
    for path, once in {
        "/": "main",
        "/new/no-mans-land": "#total",
        "/odds": "#verdict .chart",
        "/print/girba": "main",
        "/workshop": "main",
        "/join#wrong": "#go-home",
    }.items():
        page.goto(server.url + path)
        check(page, once)


@pytest.mark.parametrize(("language", "game"), [("en", "afrika-korps"), ("es", "over-the-top")])
def test_a_rulebook(server, page, game):
    page.goto(f"{server.url}/rules/{game}/")
    check(page)


def test_an_invitation(server, visit, page, language):
    page.goto(f"{server.url}/new/girba")
    page.check("[value=':friend']")
    check(page, "#start:enabled")
    page.click("#start")
    check(page, ".link")
    link = page.input_value(".link[data-kind=invitation] input")
    check(visit(link, **SCREENS[language]).page, "#start:enabled")


def test_the_table(server, page):
    me = AfrikaKorpsPage(page)
    page.goto(server.plant(skirmish()))
    me.rest()
    page.keyboard.press("n")
    check(page, "#card .toggles label")
    me.end()
    check(page, "#card .toggles .picture")
    page.click("#ready button")
    page.click("#card .actions button")
    check(page, "#card .chart")
    me.confirm()
    page.click("[data-tab=log]:is(button)")
    check(page, "#log .die")
    page.click("#open-menu")
    check(page, "#concede")
    page.click("#concede")
    page.click("dialog.question .primary")
    check(page, ".ending")


def test_the_desert(server, page):
    me = AfrikaKorpsPage(page)
    page.goto(server.plant(approach()))
    me.rest()
    page.keyboard.press("n")
    check(page, "#card .picker")
    for tab, once in {"forces": "#forces-tab button", "text": "#position-text table"}.items():
        page.click(f"#tabs [data-tab={tab}]")
        check(page, once)
    page.click("#open-menu")
    page.click("#menu-players")
    check(page, "dialog.question")


def test_real_dice_and_a_lesson(server, page):
    match = typed()
    match.order("next")
    page.goto(server.plant(match))
    page.click("#ready button")
    page.click("#card .actions button")
    page.click("#confirm")
    check(page, ".dice-tray")
    page.goto(server.url)
    page.locator("[data-lesson=rifles]").dispatch_event("click")
    check(page, "#choices .highlighted")


@pytest.mark.parametrize(("language", "scenario"), [("en", "crater-field"), ("es", "girba")])
def test_the_editor(server, page, scenario):
    page.goto(f"{server.url}/workshop?from={scenario}")
    me = EditorPage(page)
    me.wait()
    for tab in page.locator("#tabs button").all():
        tab.click()
        me.wait()
        check(page)


def test_the_report_of_a_simulation(page, language, tmp_path):
    totals = totals_of(batch_of(AFRIKA_KORPS, games=3, variants=["turns=2"]))
    file = tmp_path / "report.html"
    file.write_text(report(totals, Wording(language)), "utf-8")
    page.goto(file.as_uri())
    check(page, "h1")
