"""The editor loses nothing to a closed tab, a bad line or a slip."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage

pytestmark = pytest.mark.own_server

RELEASED = Path(__file__).parents[1] / "saves" / "format-1" / "browser-drafts.json"
AS_RELEASE_1_STORED_THEM = """async (records) => {
    const blob = (address) => {
        const [, type, text] = address.match(/data:(.*);base64,(.*)/);
        return new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], { type });
    };
    const opening = indexedDB.open("sangar-workshop");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts", { keyPath: "id" });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("drafts", "readwrite");
    for (const { picture, traced, ...rest } of JSON.parse(records)) {
        const pictures = { picture: blob(picture), traced: traced && blob(traced) };
        transaction.objectStore("drafts").put({ ...rest, ...pictures });
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


@pytest.fixture
def author(visit, server):
    return lambda path: EditorPage(visit(f"{server.url}{path}").page)


def saved(me):
    me.wait()
    me.page.wait_for_selector("body[data-draft=saved]")


def reopened(me):
    """In a new tab, once this one is closed."""
    context, address = me.page.context, me.page.url
    me.page.close()
    again = EditorPage(context.new_page())
    again.page.goto(address)
    again.wait()
    return again


class SlowLine:
    """Edits are answered only when the test says."""

    def __init__(self, page):
        self.page, self.held, self.holding = page, [], True
        page.route(
            "**/workshop/edit", lambda r: self.held.append(r) if self.holding else r.fallback()
        )

    def answer_one(self):
        while not self.held:
            self.page.evaluate("new Promise(requestAnimationFrame)")
        with self.page.expect_response("**/workshop/edit"):
            self.held.pop(0).fallback()

    def answer_all(self):
        self.holding = False
        while self.held:
            self.held.pop(0).fallback()


def test_drafts_of_the_first_release_open_whole_and_move_to_the_data_folder(author, server):
    released = json.loads(RELEASED.read_text("utf-8"))
    me = author("/odds")
    me.page.evaluate(AS_RELEASE_1_STORED_THEM, json.dumps(released["records"]))
    me.page.goto(f"{server.url}/workshop")
    expect(me.page.locator("#drafts a", has_text="El cañón")).to_be_visible()

    elsewhere = author("/workshop")
    for record in released["records"]:
        stored = (server.folder / "data" / "drafts" / f"{record['id']}.jsonl").read_text("utf-8")
        work = json.loads(stored.splitlines()[1])
        assert (work["version"], work["saved_as"]) == (record["version"], record["shelved"])
        elsewhere.page.locator(f"#drafts a[href$='{record['id']}']").click()
        assert elsewhere.download().read_text("utf-8") == released["downloads"][record["title"]]
        elsewhere.page.goto(f"{server.url}/workshop")

    me.page.get_by_role("link", name="El cañón").click()
    matrix = me.page.locator("#traced-picture[width='400']").get_attribute("transform")
    assert json.loads(f"[{matrix[7:-1]}]") == released["records"][1]["version"]["trace"]


def test_what_is_being_typed_or_tapped_out_outlives_the_tab(author):
    me = author("/workshop?new=afrika-korps")
    me.press("Road")
    me.tap("0303", "0305")
    me.page.reload()
    me.press("Scenario")
    me.field("Briefing (es)").press_sequentially("Defiende el po")
    me = reopened(me)
    expect(me.field("Briefing (es)")).to_have_value("Defiende el po")

    me.menu("Edit as text")
    text = me.page.get_by_role("textbox", name="The scenario as text")
    typed = text.input_value() + "# half a thou"
    text.fill(typed)
    me.page.keyboard.press("Escape")
    me.menu("Edit as text")
    expect(text).to_have_value(typed)
    saved(me)
    elsewhere = author(f"/workshop?{me.page.url.partition('?')[2]}")
    expect(elsewhere.page.get_by_role("textbox", name="The scenario as text")).to_have_value(typed)
    elsewhere.press("Apply")
    data = elsewhere.data()
    assert data["briefing"] == {"es": "Defiende el po"}
    assert data["map"]["roads"] == [["0303", "0304", "0305"]]


def test_an_outage_drops_no_stroke_and_wipes_no_field(author):
    me = author("/workshop?new=afrika-korps")
    page = me.page
    me.press("Wire")
    page.route("**/ui/workshop/**", lambda route: route.abort())
    for hex in ("0303", "0505", "0707"):
        page.mouse.click(*me.spot(hex))
    expect(page.locator("#unsaved")).to_contain_text("not answering")
    page.get_by_role("button", name="Undo").click()
    me = reopened(me)
    page = me.page

    me.press("Scenario")
    page.route("**/ui/workshop/**", lambda route: (route.fetch(), route.abort()))
    me.field("Title (en)").fill("No reply")
    me.field("Turns").fill("5")
    expect(page.locator("#unsaved")).to_contain_text("not answering")
    expect(me.field("Title (en)")).to_have_value("No reply")
    page.unroute_all(behavior="ignoreErrors")
    data = me.data()
    assert (data["markers"]["wire"], data["title"], data["turns"]) == (
        ["0303", "0505"],
        "No reply",
        5,
    )
    saved(me)
    expect(page.locator("#unsaved")).to_be_empty()
    page.goto(page.url.partition("?")[0])
    expect(page.locator("#drafts a", has_text="No reply")).to_have_count(1)


def test_a_draft_that_sangar_refuses_stays_in_the_browser(author):
    me = author("/workshop?new=over-the-top")
    me.wait()
    refusal = {"status": 507, "json": {"message": "The disk is full."}}
    me.page.context.route("**/drafts/*", lambda route: route.fulfill(**refusal))
    me.page.route("**/edit", lambda route: route.fulfill(status=500), times=2)
    me.press("Crater")
    me.tap((90, 58))
    assert len(me.data()["terrain"]) == 1
    me.press("Scenario")
    me.type("Title (en)", "No room")
    expect(me.page.locator("#unsaved")).to_contain_text("The disk is full.")
    me.page.goto(me.page.url.partition("?")[0])
    me.page.get_by_role("link", name=re.compile("No room.*The disk is full")).click()
    expect(me.field("Title (en)")).to_have_value("No room")
    me.page.context.unroute_all()
    saved(me)
    expect(author("/workshop").page.locator("#drafts a", has_text="No room")).to_have_count(1)


def test_the_old_sides_units_cannot_be_chosen_while_the_other_sides_are_on_their_way(author):
    me = author("/workshop?new=afrika-korps")
    me.press("Forces")
    line = SlowLine(me.page)
    me.page.get_by_role("button", name="Commonwealth").click()
    tool = me.page.locator("#widgets [data-edit]").first
    expect(tool).to_be_disabled()
    line.answer_all()
    expect(tool).to_be_enabled()


def test_slow_replies_and_double_clicks_change_only_what_was_meant(author):
    me = author("/workshop?new=afrika-korps")
    page = me.page
    me.press("Forces")
    me.press("INF")
    me.tap("0202", "0404", "0606")
    me.tap("0112")
    me.press("Ground")
    me.press("Cut off: South edge")
    expect(page.locator("#toast")).to_contain_text("hex 0112")
    me.press("Undo")
    me.tap("0202")
    line = SlowLine(page)
    page.get_by_role("button", name="Remove").dblclick()
    page.keyboard.press("Delete")
    page.mouse.move(*me.spot("0404"))
    page.mouse.down()
    page.mouse.move(*me.spot("0804"), steps=3)
    page.mouse.up()
    line.answer_all()
    me.press("Values")
    me.press("INF")
    me.type("Steps", "7")
    expect(page.locator(".row:has([aria-label=Steps]) + .fault")).to_contain_text("INF · Steps: ")
    me.press("Victory")
    page.get_by_role("button", name="Add a condition").dblclick()

    me.press("Scenario")
    line.holding = True
    me.field("Title (en)").fill("The well")
    me.field("Title (es)").press_sequentially("El pzo")
    for _ in "zo":
        page.keyboard.press("ArrowLeft")
    line.answer_one()
    expect(page.locator("#title")).to_have_text("The well")
    page.keyboard.type("o")
    line.answer_all()
    data = me.data()
    assert [piece["at"] for piece in data["sides"]["axis"]["pieces"]] == ["0804", "0606"]
    assert (len(data["conditions"]), data["title"]) == (1, {"en": "The well", "es": "El pozo"})


def test_a_double_click_tests_once_and_a_copy_offers_to_replace_its_original(author, server):
    me = author("/workshop?new=over-the-top")
    page, asked = me.page, []
    me.press("Scenario")
    me.type("Title (en)", "Twice")
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    page.get_by_role("button", name="Test balance").dblclick()
    expect(page.locator(".balance-test")).to_contain_text("of 40 games played")
    me.press("Cancel")
    assert asked.count("balance-tests") == 1

    me.menu("Save to your scenarios")
    for answer, listed in (("Replace it", ["Twice"]), ("Keep both", ["Twice", "Twice (2)"])):
        page.goto(f"{server.url}/workshop")
        page.locator("#own a").click()
        me.press("Scenario")
        me.type("Briefing (en)", answer)
        me.menu("Save to your scenarios")
        me.press(answer)
        expect(page.locator("#toast")).to_contain_text(f"as “{listed[-1]}”")
        page.goto(server.url)
        assert sorted(page.locator('a[href^="/new/own-"] h3').all_inner_texts()) == listed
