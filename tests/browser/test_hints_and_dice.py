"""The hint button, and dice that the players throw."""

from playwright.sync_api import expect

from tests.server.services.test_standing_orders import approach
from tests.server.services.test_typed_dice import typed
from tests.server.skirmish import skirmish


def test_a_hint_is_told_and_drawn_and_can_be_taken(visit, server):
    me = visit(server.plant(approach()))
    me.wait()
    advice = me.page.request.get(f"{me.routes}/advice").json()
    overrun = advice | {"failed": True}
    me.page.route("**/advice*", lambda route: route.fulfill(json=overrun), times=1)
    me.page.click("#hint")
    expect(me.page.locator("#card")).to_contain_text("no hint in time")
    expect(me.page.locator("#confirm")).to_be_disabled()

    me.page.click("#hint")
    expect(me.page.locator("#confirm")).to_have_text("Do it")
    expect(me.page.locator("#card")).to_contain_text(advice["text"])
    assert advice["reason"].endswith(".")
    expect(me.page.locator("#card .reason")).to_have_text(advice["reason"])
    me.confirm()
    assert me.game()["revision"] == 1


def test_a_hint_on_the_table_goes_when_the_player_turns_to_something_else(visit, server):
    match = skirmish()
    match.order("next")
    me = visit(server.plant(match))
    me.wait()
    me.page.keyboard.press("?")
    expect(me.page.locator("#card")).to_contain_text("Shoot at the 1st Infantry")
    expect(me.page.locator(".advice > path")).to_have_count(1)
    me.select("b")
    expect(me.page.locator(".advice")).to_have_count(0)


def test_a_game_with_real_dice_asks_for_the_roll_off_and_so_does_its_rematch(visit, server):
    me = visit(f"{server.url}/new/no-mans-land")
    me.page.check('[name="opponent"][value=""]')
    me.page.check('[name="own-dice"]')
    me.page.click("#start")
    expect(me.page.locator(".dice-tray")).to_contain_text("Throw 2 dice")
    me.page.fill(".dice-tray input", "1 7")
    expect(me.page.locator(".dice-tray .primary")).to_be_disabled()
    me.page.fill(".dice-tray input", "16")
    me.page.keyboard.press("Enter")
    assert me.wait() == "edge"
    assert me.game()["summary"]["to_act"] == "german"

    me.page.click("#open-menu")
    me.page.click("#concede")
    me.page.click("dialog.question .primary")
    old = me.page.url
    me.page.click('.ending [value="rematch"]')
    me.page.fill(".dice-tray input", "61")
    me.page.keyboard.press("Enter")
    me.page.wait_for_url(lambda url: url != old)
    assert me.game()["summary"]["to_act"] == "british"


def test_each_roll_of_a_volley_is_asked_for_by_name_even_after_a_reload(visit, server):
    me = visit(server.plant(typed()))
    me.type("next")
    me.page.fill("#typed-order", "shoot a at z")
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".dice-tray")).to_contain_text("Throw 6 dice")
    me.page.fill(".dice-tray input", "6,6,1,1,1,1")
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".dice-tray")).to_contain_text("Throw 2 dice")
    me.page.reload()
    for face in (6, 1):
        me.page.click(f'.dice-tray [aria-label="{face}"]')
    me.page.click(".dice-tray .primary")
    me.wait()
    assert me.unit("z")["count"] == 9
