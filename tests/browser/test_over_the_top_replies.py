"""Over The Top's board when replies are slow, fail or are lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import fail_once, held, lose_reply_once
from tests.games.over_the_top.rules.battle import area, row, setting_up, unit
from tests.server.services.test_typed_dice import typed
from tests.server.skirmish import skirmish

STARTS = {"a": 20, "b": 60, "c": 100, "d": 140}
ALL = "**/ui/games/**"


@pytest.fixture
def sit(visit, server):
    def sit(match, **settings):
        me = visit(server.plant(match), **settings)
        me.wait()
        return me

    return sit


@pytest.fixture
def me(sit):
    return sit(skirmish(north=[unit(id, *row(x, 30, 6)) for id, x in STARTS.items()]))


def advance(me, units, to=40):
    for id in units:
        me.drag(me.spot(STARTS[id], 30), me.spot(STARTS[id], to))


def fronts(me):
    units = me.game()["summary"]["units"]
    return [round(units[id]["figures"][0][1]) for id in STARTS]


def expect_proposal(me, title):
    expect(me.page.locator("#card h2")).to_have_text(title)
    expect(me.page.locator("#confirm")).to_be_enabled()


def test_drags_and_the_end_of_the_phase_all_wait_their_turn(me):
    with held(me.page, ALL):
        advance(me, "abd")
        me.page.keyboard.press("Escape")  # takes back the last
        expect(me.page.locator(".pending .ghost")).to_have_count(2)
        me.tap("c")
        me.page.mouse.click(*me.spot(110, 38))
        me.page.click("#end")
    expect(me.page.locator(".question")).to_contain_text("1 unit has not moved")
    assert fronts(me) == [40, 40, 38, 30]


def test_a_drag_is_kept_while_the_last_order_is_on_its_way_and_through_a_reload(me):
    advance(me, "a")
    with held(me.page, "**/orders"):
        me.page.click("#confirm")
        advance(me, "b")
    expect_proposal(me, "2nd Light infantry")
    me.page.reload()
    expect_proposal(me, "2nd Light infantry")
    with held(me.page, "**/ask/drop"):
        me.drag(me.ghost()[0], me.spot(60, 35))
        expect(me.page.locator("#confirm")).to_be_disabled()
        me.page.keyboard.press("Enter")
    expect(me.page.locator(".unit.ready")).to_have_count(2)
    assert fronts(me) == [40, 35, 30, 30]


def test_failed_questions_and_orders_lose_no_drag_and_double_none(me):
    fail_once(me.page, "**/ask/unit")
    fail_once(me.page, "**/ask/drop", 503)
    lose_reply_once(me.page, "**/orders")
    advance(me, "ab")
    expect_proposal(me, "2nd Light infantry")

    fail_once(me.page, "**/orders")
    with me.page.expect_response("**/receipt"), held(me.page, "**/orders"):
        advance(me, "cd")
    me.wait()
    expect(me.page.locator(".pending .ghost")).to_have_count(2)
    expect_proposal(me, "2nd Light infantry")
    me.page.click("#confirm")
    expect_proposal(me, "4th Light infantry")
    assert fronts(me) == [40, 40, 40, 30]


def test_a_group_is_gathered_and_dragged_before_its_reach_is_known(me):
    me.select("a")
    with held(me.page, ALL):
        me.page.get_by_label("As a group").click()
        me.tap("b")
        advance(me, "b")
    expect_proposal(me, "A group of 2 units")
    me.page.reload()
    expect_proposal(me, "A group of 2 units")
    me.confirm()
    assert fronts(me) == [40, 40, 30, 30]


def test_a_unit_that_is_dropped_in_its_zone_stays_there_until_it_is_confirmed(sit):
    me = sit(
        setting_up(north=[unit("a"), unit("b"), unit("c")], south=[unit("z", (90, 110))]).match
    )
    expect(me.page.locator(".zone")).to_be_visible()
    with held(me.page, ALL):
        for id, x in (("b", 40), ("c", 120)):
            chip = me.page.locator(f'#ready [value="{id}"]').bounding_box()
            me.drag((chip["x"] + 8, chip["y"] + 8), me.spot(x, 10))
    expect_proposal(me, "3rd Light infantry")
    fail_once(me.page, "**/orders")
    with me.page.expect_response("**/receipt"):
        me.page.click("#confirm")
    me.wait()
    me.confirm()
    expect_proposal(me, "2nd Light infantry")
    me.confirm()
    middles = [sum(x for x, _ in me.unit(id)["figures"]) / 6 for id in "bc"]
    assert middles == pytest.approx([40, 120], abs=2)


def test_fire_spends_only_the_weapons_that_are_ticked(sit):
    north = [unit("a", *row(50, 30, 6), type="support", teams=["machine-gun", "sniper"])]
    me = sit(skirmish(north=north))
    me.end()
    me.select("a")
    me.tap("z")
    ticks, fire = me.page.locator("#card .toggles input:checked"), me.page.locator("#confirm")
    expect(ticks).to_have_count(3)
    with held(me.page, "**/ask/aim"):
        for weapon in ("rifles", "snipers", "machine guns"):
            me.page.get_by_label(weapon).click()
            expect(fire).to_be_disabled()
    expect(me.page.locator("#card .why")).to_contain_text("Tick at least one weapon")
    expect(ticks).to_have_count(0)
    expect(fire).to_be_disabled()
    fail_once(me.page, "**/ask/aim")
    me.page.get_by_label("snipers").click()
    me.confirm()
    volley = me.page.locator("#log .line", has_text="fires at")
    expect(volley).to_contain_text("snipers")
    expect(volley).not_to_contain_text("machine guns")


def test_typed_dice_outlive_a_slip_a_failed_reply_and_a_reload(visit, server):
    me = visit(server.plant(typed()))
    me.type("next")
    me.page.fill("#typed-order", "shoot a at z")
    me.page.keyboard.press("Enter")
    tray, field = me.page.locator(".dice-tray"), me.page.locator(".dice-tray input")
    expect(tray).to_contain_text("rifles. North rolls for the 1st Light infantry.")
    field.fill("6 x")
    tray.get_by_role("button", name="3").click()
    expect(field).to_have_value("6 3")
    field.fill("661111")
    fail_once(me.page, "**/dice")
    with me.page.expect_response("**/receipt"):
        field.press("Enter")
    me.page.reload()
    expect(field).to_have_value("661111")
    lose_reply_once(me.page, "**/dice")
    field.press("Enter")
    expect(tray).to_contain_text("Throw 2 dice")
    expect(field).to_have_value("")


def test_the_rulers_reading_stays_on_a_phones_screen(sit):
    phone = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
    me = sit(skirmish(terrain=[area("dense-wood", 0, 45, 20, 60)]), locale="es", **phone)
    me.page.get_by_role("button", name="Medir").tap()
    for y in (35, 70):
        me.page.touchscreen.tap(*me.spot(5, y))
    expect(me.page.locator(".reading")).to_contain_text("lo tapa")
    expect(me.page.locator(".reading rect")).to_be_in_viewport(ratio=1)
