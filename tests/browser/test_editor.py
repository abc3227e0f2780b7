"""The editor, used as docs/making-scenarios.md describes it."""

import io
import re
import tomllib
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from sangar import catalog
from tests.browser.editor_page import EditorPage
from tests.browser.game_page import GamePage

pytestmark = pytest.mark.own_server

MANUAL = Path(__file__).parents[2] / "docs" / "making-scenarios.md"
NAME = 'Muñoz "el Rojo" <A&B> 🐪'


@pytest.fixture
def author(visit, server):
    def author(query="", **settings):
        return EditorPage(visit(f"{server.url}/workshop{query}", **settings).page)

    return author


def draw_the_knoll(me):
    me.page.get_by_role("link", name="New for Afrika Korps").click()
    me.press("Hill")
    me.drag("0805", "0807")
    me.press("Road")
    me.drag("0504", "0508")
    me.press("Wire")
    me.tap("0706")
    me.press("Forces")
    me.press("INF")
    me.tap("0806")
    me.press("Commonwealth")
    me.press("Matilda")
    me.tap("0504")
    me.press("Select and move")
    me.tap("0806")
    me.field("Dug in").check()
    me.press("Victory")
    me.press("Objective")
    me.tap("0806")
    me.choose("Held at the start by", "Axis")
    me.press("Scenario")
    me.type("Title (en)", "The knoll")
    me.type("Turns", "3")
    [example] = re.findall("```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    assert me.download().read_text("utf-8") == example
    return "The knoll"


def draw_the_raid(me):
    me.page.get_by_role("link", name="New for Over The Top").click()
    me.press("Trench")
    me.tap((70, 45), (110, 45))
    me.press("Finish")
    me.press("Crater")
    me.tap((90, 58))
    me.press("Forces")
    me.press("Light infantry")
    me.tap((90, 38))
    me.press("Britain")
    me.press("Light infantry")
    me.tap((90, 75))
    me.press("Victory")
    me.press("Objective")
    me.drag((80, 50), (100, 66))
    me.tap((90, 60))
    me.choose("Class", "Heavy")
    me.press("Scenario")
    me.type("Title (en)", NAME)
    me.type("Turns", "2")
    scenario = catalog.start(me.download()).game.scenario
    assert [(piece.kind.id, piece.grade.id) for piece in scenario.terrain] == [
        ("trench", "medium"),
        ("crater", "heavy"),
    ]
    assert scenario.objectives[0].outline.contains((900, 580))
    assert [(unit.side, len(unit.figures)) for unit in scenario.units] == [
        ("german", 6),
        ("british", 6),
    ]
    return NAME


def play_to_the_end(page):
    """Against the computer, giving up every phase and segment."""
    me = GamePage(page)
    while me.wait() != "over":
        revision = me.game()["revision"]
        summary = me.game()["summary"]
        me.type(
            {"initiative": "first", "segment": "pass", "opportunity": "hold"}.get(
                summary["phase"], "next"
            )
        )
        while me.game()["revision"] == revision:
            page.wait_for_timeout(50)
    return me.game()["summary"]


@pytest.mark.parametrize("draw", [draw_the_knoll, draw_the_raid])
def test_a_scenario_is_drawn_tested_played_downloaded_and_loaded_again(author, server, draw):
    me = author()
    page, title = me.page, draw(me)
    file = me.download()

    me.press("Test balance")
    expect(page.locator(".balance-test")).to_contain_text("of 40 games played")
    report = page.frame_locator(".balance-test iframe")
    expect(report.locator("h1")).to_have_text(title)
    assert sum(map(int, report.locator(".ends b").all_inner_texts())) == 40
    me.press("Back to the map")

    page.get_by_role("button", name="Play it").click()
    page.wait_for_url(re.compile("/games/"))
    expect(page.locator("h1")).to_have_text(title)
    assert play_to_the_end(page)["result"]
    page.goto(server.url)
    expect(page.locator('a[href^="/new/own-"]', has_text=title)).to_be_visible()

    other = author()
    other.page.get_by_label("Open a scenario file or a save").set_input_files(file)
    expect(other.page.locator("#title")).to_have_text(title)
    assert other.download().read_bytes() == file.read_bytes()


@pytest.mark.journey
def test_wire_is_drawn_undone_and_played_over(author):
    me = author("?from=girba")
    me.press("Wire")
    me.tap("0303", "0404")
    me.press("Undo")
    me.page.get_by_role("button", name="Play it").click()
    me.page.wait_for_selector("body.game[data-state]")
    game = me.page.request.get(me.page.url.replace("/games/", "/ui/games/")).json()
    assert game["summary"]["wire"] == ["0303"]


def test_a_game_that_began_in_the_editor_leads_back_to_its_draft(author):
    me = author("?from=girba")
    me.press("Wire")
    me.tap("0303")
    me.page.get_by_role("button", name="Play it").click()
    me.page.wait_for_selector("body.game[data-state]")
    me.page.click("#open-menu")
    me.page.get_by_role("link", name="Back to the workshop").click()
    me.page.wait_for_url(re.compile("draft="))
    me.wait()
    assert me.data()["markers"]["wire"] == ["0303"]


def test_work_outlives_its_tab_and_two_tabs_lose_nothing(author, server):
    first = author("?new=afrika-korps")
    first.press("Wire")
    first.tap("0303")
    context, address = first.page.context, first.page.url
    first.page.close()

    one, other = EditorPage(context.new_page()), EditorPage(context.new_page())
    one.page.goto(f"{server.url}/workshop")
    one.page.locator(f"#drafts a[href$='{address.partition('=')[2]}']").click()
    other.page.goto(address)
    other.wait()
    for me, hex in ((one, "0404"), (other, "0505")):
        me.press("Wire")
        me.tap(hex)
        me.page.wait_for_selector("body[data-draft=saved]")
    expect(other.page.locator("#toast")).to_contain_text("another tab")
    for me, hex in ((one, "0404"), (other, "0505")):
        me.page.reload()
        assert me.data()["markers"] == {"wire": ["0303", hex]}


def test_a_fault_is_found_mended_undone_and_redone(author):
    me = author("?from=girba")
    page, pins = me.page, me.page.locator("#fault-marks .fault")
    me.press("Ocean")
    me.tap("1721")
    expect(pins).to_have_count(1)
    me.press("Play it")
    page.locator("#fault-list button").click()
    expect(page.locator("#widgets .fault")).to_contain_text("1721")
    me.drag("1721", "1010")
    expect(pins).to_have_count(0)
    page.reload()
    me.press("Undo")
    expect(pins).to_have_count(1)
    page.keyboard.press("Control+z")
    me.wait()
    original = catalog.GAMES["afrika-korps"].folder / "scenarios" / "girba.toml"
    assert me.download().read_bytes() == original.read_bytes()
    me.press("Redo")
    expect(pins).to_have_count(1)


def test_typing_is_never_lost_and_a_refused_value_stays_to_be_mended(author):
    me = author("?new=afrika-korps")
    page = me.page
    me.press("Scenario")
    me.field("Title (en)").click()
    for text in ("The well", "El pozo", "Hold it."):
        page.keyboard.type(text, delay=30)
        page.keyboard.press("Tab")
    me.type("Turns", "0")
    expect(page.locator("#widgets .fault")).to_contain_text(re.compile("Turns: .*1 or more"))
    expect(me.field("Turns")).to_have_value("0")
    me.field("Turns").press("Escape")
    expect(me.field("Turns")).to_have_value("8")
    data = me.data()
    assert (data["title"], data["briefing"]) == ({"en": "The well", "es": "El pozo"}, "Hold it.")

    me.menu("Edit as text")
    text = page.get_by_role("textbox", name="The scenario as text")
    written = text.input_value()
    text.fill(written.replace("turns", "trns"))
    me.press("Apply")
    expect(page.locator(".as-text [role=alert]")).to_contain_text("trns")
    text.fill(written.replace("turns = 8", "turns = 5 # short"))
    me.press("Apply")
    expect(me.field("Turns")).to_have_value("5")
    assert "# short" in me.download().read_text("utf-8")


PIXEL_ON_SCREEN = """([x, y]) => {
    const picture = document.querySelector("#traced-picture");
    const point = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
    return [point.x, point.y];
}"""


def test_a_tilted_picture_is_lined_up_and_moves_with_the_map(author):
    me, photograph = author("?new=afrika-korps"), io.BytesIO()
    page = me.page
    Image.new("RGB", (400, 300), "tan").save(photograph, "png")
    me.press("Trace a picture")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": photograph.getvalue()}
    page.get_by_label("Choose a picture").set_input_files(file)
    corners = {"0101": (40, 30), "1601": (370, 50), "0112": (25, 260)}
    for hex, pixel in corners.items():
        expect(page.locator("#prompt")).to_contain_text(hex)
        page.mouse.click(*page.evaluate(PIXEL_ON_SCREEN, pixel))
    me.press("Extend: North edge")
    page.reload()
    me.wait()
    for hex, pixel in corners.items():
        moved = me.spot(f"{int(hex) + 1:04}")
        assert page.evaluate(PIXEL_ON_SCREEN, pixel) == pytest.approx(moved, abs=2)


def test_a_finger_paints_on_a_phone_in_spanish(author):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "locale": "es-ES"}
    me = author("?new=afrika-korps", **phone)
    page = me.page
    page.get_by_role("button", name="Wadi").tap()
    screen = page.context.new_cdp_session(page)
    for kind, hexes in (("Start", ["0303"]), ("Move", ["0305"]), ("Move", ["0306"]), ("End", [])):
        fingers = [dict(zip("xy", me.spot(hex), strict=True)) for hex in hexes]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    page.wait_for_url(re.compile("draft="))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    with page.expect_download() as download:
        me.menu("Descargar")
    areas = tomllib.loads(Path(download.value.path()).read_text("utf-8"))["map"]["areas"]
    assert areas == [{"hexes": ["0303", "0304", "0305", "0306"]}]
