"""What a player hears, and where dice and messages are put."""

import pytest
from playwright.sync_api import expect

from sangar.core import Dice
from tests.browser.game_page import AfrikaKorpsPage, LessonPage
from tests.games.afrika_korps.desert import desert
from tests.server.skirmish import skirmish

COUNT_SOURCES = """() => {
    window.heard = { noise: 0, tones: 0 };
    for (const [source, kind] of [[AudioBufferSourceNode, "noise"], [OscillatorNode, "tones"]]) {
        const start = source.prototype.start;
        source.prototype.start = function (...times) {
            heard[kind]++;
            start.apply(this, times);
        };
    }
}"""
A_LONG_WAIT = "() => { let now = performance.now(); performance.now = () => (now += 2000); }"
COVERED = """(selector) => {
    const box = document.querySelector(selector).getBoundingClientRect();
    const inside = (at) => !at.closest(selector) && at.checkVisibility();
    return [...document.querySelectorAll("button, .objective")].filter(inside).filter((each) => {
        const own = each.getBoundingClientRect();
        const frame = (each.closest("#window, #card, #log") ?? each).getBoundingClientRect();
        const [left, top] = ["left", "top"].map((e) => Math.max(box[e], own[e], frame[e]));
        const [right, bottom] = ["right", "bottom"].map((e) => Math.min(box[e], own[e], frame[e]));
        return left + 1 < right && top + 1 < bottom;
    }).map((each) => each.outerHTML.slice(0, 80));
}"""


def test_dice_fire_and_my_turn_are_heard_until_the_switch_is_off(server, visit):
    match = skirmish()
    match.order("next")
    me = visit(server.plant(match, bots={"south": "recruit"}), sound=True)
    page = me.page
    me.wait()
    page.evaluate(COUNT_SOURCES)
    me.type("shoot a at z")
    page.wait_for_function("() => heard.noise > 7")  # more than the dice alone make
    assert page.evaluate("heard.tones") == 0
    page.evaluate(A_LONG_WAIT)
    while me.game()["summary"]["turn"] == 1:
        me.end() if page.is_enabled("#end") else page.click("#choices button")
    page.wait_for_function("() => heard.tones >= 2")

    page.get_by_role("switch", name="Sound").click()
    page.goto(server.plant(match))
    me.wait()
    expect(page.get_by_role("switch", name="Sound")).not_to_be_checked()
    page.evaluate(COUNT_SOURCES)
    me.type("shoot a at z")
    expect(page.locator("#last-roll .die").first).to_be_attached()
    assert page.evaluate("heard") == {"noise": 0, "tones": 0}
    page.set_viewport_size({"width": 390, "height": 800})
    page.click("#open-menu")
    page.get_by_role("switch", name="Sound").check()
    page.wait_for_function("() => heard.tones == 2")


@pytest.mark.parametrize(
    ("width", "objectives", "floats"),
    [
        (1280, ["0901", "1002", "0508", "0101"], True),
        (1280, [f"{x:02}{y:02}" for x in range(1, 11) for y in (2, 4, 6, 8)], False),
        (390, ["0505"], False),
    ],
)
def test_dice_and_toasts_cover_no_objective_or_control(server, visit, width, objectives, floats):
    game = desert(
        map={"columns": 10, "rows": 8},
        commonwealth=["cap british captain 0404", "u british INF 0404", "v british INF 0403"],
        axis=["x italian INF 0405"],
        objectives=[{"hex": hex, "points": 1} for hex in objectives],
    )
    game.play("activate cap")
    game.match.dice = game.match.dice._replace(secret=Dice.seeded(1).secret)
    me = AfrikaKorpsPage(
        visit(server.plant(game.match), viewport={"width": width, "height": 800}).page
    )
    page = me.page
    me.rest()
    page.keyboard.press("0")
    me.type("fire 0405 with u")
    expect(page.locator("#last-roll .die").first).to_be_attached()
    page.locator("#tabs [data-tab=card]").dispatch_event("click")
    page.evaluate("document.querySelector('#toast').append('A sandstorm blows up.')")
    for overlay in ("#last-roll", "#toast"):
        assert page.locator(overlay).bounding_box()["height"] > 20
        assert page.evaluate(COVERED, overlay) == []
    assert page.locator("#last-roll.floating").count() == floats


def test_an_offer_makes_way_for_a_set_up_zone_that_is_drawn_under_it(server, visit):
    page = visit(server.plant(skirmish())).page
    page.wait_for_selector("body[data-state]")
    page.evaluate("document.querySelector('#offer').append('Keep your own link.')")
    page.wait_for_selector("#offer.floating")
    page.evaluate("""() => document.querySelector("#stage").insertAdjacentHTML(
        "beforeend", '<path class="zone" d="M0,0H9000V200H0Z"/>')""")
    offer, zone = (page.locator(each).bounding_box() for each in ("#offer", "#stage > .zone"))
    assert offer["y"] >= zone["y"] + zone["height"]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 667)])
def test_a_lesson_s_board_fills_a_small_phone(server, visit, width, height):
    phone = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    learner = LessonPage(visit(server.url, **phone).page)
    learner.page.locator("[data-lesson=morale]").dispatch_event("click")
    learner.go_on()
    assert learner.page.locator("#ground").bounding_box()["width"] > 0.88 * width
    for part in ("#ground", "#coach", "#confirm"):
        expect(learner.page.locator(part)).to_be_in_viewport(ratio=0.99)
    learner.touch_hex("0202")
    learner.give("Activate")
    expect(learner.page.locator("#card").get_by_role("button", name="Recover")).to_be_in_viewport()
