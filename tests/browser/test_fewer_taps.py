"""On a phone: pinching and dragging, the view's fit, kept destinations and the best volleys."""

import pytest
from playwright.sync_api import expect

from sangar.core import Dice
from tests.browser.game_page import AfrikaKorpsPage
from tests.games.afrika_korps.desert import desert
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.skirmish import skirmish

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
COMPANY = ["cap british captain 0505", "a british INF 0505", "b british HMG 0505"]


@pytest.fixture
def sit(server, visit):
    def sit(match):
        match.dice = match.dice._replace(secret=Dice.seeded(1).secret)
        me = AfrikaKorpsPage(visit(server.plant(match), **PHONE).page)
        me.rest()
        return me

    return sit


def middle_of(me, selector):
    box = me.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def scale(me):
    return (me.spot(10, 0)[0] - me.spot(0, 0)[0]) / 100


def shows(me, point):
    box = me.page.locator("#window").bounding_box()
    return 0 < point[0] - box["x"] < box["width"] and 0 < point[1] - box["y"] < box["height"]


def pinch_and_pan(me):
    before, (x, y) = scale(me), middle_of(me, "#window")
    me.pinch((x, y), 60, 150)
    assert scale(me) == pytest.approx(2.5 * before, rel=0.05)
    corner = me.spot(0, 0)
    me.touch_drag((x + 150, y + 120), (x + 110, y + 120))
    assert me.spot(0, 0)[0] == pytest.approx(corner[0] - 40, abs=2)
    assert not me.page.locator("#ready [aria-pressed=true]").count()
    me.read()  # or Chromium takes the next tap for the end of a fling


def test_in_the_desert_counters_show_more_close_up_and_a_finger_drags_one(sit):
    me = sit(desert(commonwealth=COMPANY).match)
    unit, leader = (me.page.locator(f'.pieces [data-unit="{id}"] .glow') for id in ("a", "cap"))
    expect(me.page.locator(".contents .count")).to_have_text("+1")
    expect(me.page.locator('.pieces [data-unit="a"] .when-near')).to_be_hidden()
    left, right = (each.evaluate("rect => rect.getBoundingClientRect()") for each in (unit, leader))
    assert left["right"] <= right["left"]
    assert me.counter_on_top("0505") == "a"
    pinch_and_pan(me)
    expect(me.page.locator('.pieces [data-unit="a"] .when-near')).to_be_visible()
    expect(me.page.locator(".contents .when-near use")).to_have_count(1)

    me.page.tap('#ready [value="a"]')
    me.rest()
    assert all(shows(me, me.hex(hex)) for hex in ("0502", "0508", "0205", "0805"))
    me.touch_drag(me.hex("0505"), me.hex("0507"))
    me.confirm_as("Move")
    assert me.piece("a")["at"] == "0507"


def test_a_company_keeps_its_destination_through_a_reload_and_tells_nobody(sit):
    me = sit(desert(commonwealth=COMPANY).match)
    page, sent = me.page, []
    page.on("request", lambda request: "/ask/" in request.url or sent.append(request.post_data))
    page.tap('#ready [value="cap"]')
    me.rest()
    page.tap("#zoom-fit")
    page.touchscreen.tap(*me.hex("0511"))
    expect(page.get_by_role("checkbox", name="Keep heading for 0511")).to_be_checked()
    page.get_by_role("button", name="Move and end").tap()
    expect(page.locator("#prompt .side")).to_have_text("Axis")
    me.rest()
    expect(page.locator(".destination")).to_have_count(0)
    assert "0511" not in str(sent)
    assert "0511" not in str(me.game()["entries"])
    while (summary := me.game()["summary"])["turn"] == 1 or summary["to_act"] == "axis":
        me.end()

    page.reload()
    expect(page.locator("#card h2")).to_have_text("On to 0511")
    me.read()
    me.confirm_as("Move")
    assert me.piece("a")["at"] == "0511"


def test_on_the_table_a_long_drag_is_kept_and_all_fire_at_one_tap(sit):
    north = [unit("a", *row(50, 20, 6)), unit("b", *row(80, 20, 6))]
    me = sit(skirmish(north=north, south=[unit("z", *row(60, 75, 10), type="infantry")]))
    page = me.page
    expect(page.locator('.unit-label[data-unit="a"] .name')).to_have_text("1st · 6")
    pinch_and_pan(me)
    expect(page.locator('.unit-label[data-unit="a"] .name')).to_have_text("1st Light infantry · 6")
    page.tap("#zoom-fit")
    me.touch_drag(me.spot(50, 20), me.spot(50, 48))
    expect(page.get_by_role("checkbox", name="Keep going")).to_be_checked()
    me.confirm_as("Move")
    me.end()

    expect(page.locator("#card h2")).to_have_text("Best volleys")
    me.read()
    me.confirm_as("Fire all 2")
    expect(page.locator("#log .line", has_text="fires at")).to_have_count(2)
    expect(page.locator("#log .line .picture")).not_to_have_count(0)
    while (summary := me.game()["summary"])["to_act"] == "south" or summary["phase"] != "movement":
        me.choose("first") if summary["phase"] == "initiative" else me.end()

    expect(page.locator("#card h2")).to_have_text("On to its destination")
    me.read()
    page.get_by_role("button", name="Move and end").tap()
    expect(page.locator("body")).to_have_attribute("data-phase", "shooting")
    assert me.unit("a")["figures"][0][1] == pytest.approx(48, abs=1)


def test_a_second_press_of_a_button_does_not_fire_the_volleys_that_it_brings_up(sit):
    me = sit(skirmish(north=[unit("a", *row(50, 30, 6))]))
    me.touch_drag(me.spot(50, 30), me.spot(50, 40))
    expect(me.page.locator("#confirm")).to_have_text("Move")
    me.page.dblclick("#confirm")
    expect(me.page.locator("#card h2")).to_have_text("Best volleys")
    me.rest()
    assert me.game()["summary"]["phase"] == "shooting"
    me.page.tap("#undo")
    expect(me.page.locator("body")).to_have_attribute("data-phase", "movement")


def test_a_double_tap_activates_a_piece_though_its_first_tap_moves_the_view(sit):
    me = sit(desert(commonwealth=["a british INF 0505"]).match)
    me.page.tap("#zoom-fit")
    at, before = me.hex("0505"), scale(me)
    me.page.evaluate("document.querySelector('#window').onpointerdown = (down) => (first = down)")
    me.page.touchscreen.tap(*at)
    expect(me.page.locator("#confirm")).to_have_text("Activate")
    assert scale(me) > 2 * before
    # Timed by hand, since a busy machine could not tap again soon enough.
    me.page.evaluate("""() => ["pointerdown", "pointerup"].forEach((type, n, _, was = first) => {
        const again = new PointerEvent(type, was);
        Object.defineProperty(again, "timeStamp", { value: was.timeStamp + 200 });
        document.querySelector("#stage").dispatchEvent(again);
    })""")
    expect(me.page.locator("body")).to_have_attribute("data-phase", "activation")
