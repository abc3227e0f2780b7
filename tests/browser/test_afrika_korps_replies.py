"""The board of Afrika Korps answers every tap in order, however slow the network."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from sangar import catalog
from sangar.core import Dice
from tests.browser.game_page import AfrikaKorpsPage
from tests.browser.network import held, lose_reply_once
from tests.games.afrika_korps.desert import always, desert
from tests.scripted import faces

SMALL = {"columns": 10, "rows": 8}
FAR = ["far italian INF 1008"]
COMPANY = ["cap british captain 0303", *(f"u{n} british INF 0{n}03" for n in (2, 3, 4))]
PHONE = {"width": 390, "height": 800}


@pytest.fixture
def sit(visit, server):
    def sit(*orders, dice="", settings=None, **entries):
        game = desert(map=SMALL, **{"axis": FAR} | entries)
        game.play(*orders)
        match = game.match
        match.dice = Dice(Dice.seeded(1).secret, (*match.dice.script, *faces(dice)), 2)
        me = AfrikaKorpsPage(visit(server.plant(match), **settings or {}).page)
        me.rest()
        return me

    return sit


@contextmanager
def slow_line(me):
    """No question or order is answered until the block ends."""
    with held(me.page, re.compile("/ask/|/orders")):
        yield
    me.rest()


def places(me, *ids):
    return [me.piece(id)["at"] for id in ids]


def test_taps_and_drags_made_before_any_reply_all_count(sit):
    me = sit("activate cap", commonwealth=COMPANY)
    with slow_line(me):
        for hex in ("0403", "0405", "0405"):
            me.tap_hex(hex)
        me.drag(me.hex("0203"), me.hex("0205"))
        me.page.click('#ready [value="u3"]')
        me.tap_hex("0301")
    assert places(me, "u4", "u2", "u3") == ["0405", "0205", "0303"]

    with slow_line(me):
        me.tap_hex("0302")  # a change of mind, confirmed before its card has come
        me.page.click("#confirm")
    assert me.piece("u3")["at"] == "0302"


def test_taps_made_while_an_order_is_on_its_way_count(sit):
    me = sit(commonwealth=COMPANY)
    me.pick("cap")
    with slow_line(me):
        me.page.click("#confirm")
        for hex in ("0403", "0405", "0405"):
            me.tap_hex(hex)
    assert places(me, "u2", "u4") == ["0203", "0405"]


def test_quick_taps_neither_confirm_unread_odds_nor_tick_a_box_again(sit):
    stack = [f"{id} british INF 0303" for id in "abc"]
    me = sit("activate a", commonwealth=stack, axis=["z italian INF 0305"])
    me.tap_hex("0301")
    expect(me.page.locator("#confirm")).to_have_text("Move")
    with slow_line(me):
        me.tap_hex("0305")
        me.tap_hex("0305")
        me.page.click("#confirm")
    assert not me.piece("a")["spent"]
    expect(me.page.locator("#card")).to_contain_text("Taking part: 3 of 3")
    with slow_line(me):
        for ordinal in ("2nd", "3rd"):
            me.page.get_by_role("checkbox", name=f"{ordinal} infantry").click()
    expect(me.page.locator("#card")).to_contain_text("Taking part: 1 of 3")


def test_after_a_lost_reply_the_taps_that_relied_on_it_do_nothing(sit):
    me = sit("activate cap", commonwealth=COMPANY)
    toast = me.page.locator("#toast")
    lose_reply_once(me.page, "**/ask/task")
    me.press("Dig in")
    toast.click()

    me.tap_hex("0205")
    expect(me.page.locator("#confirm")).to_have_text("Move")
    lose_reply_once(me.page, "**/ask/move")
    with slow_line(me):
        me.tap_hex("0201")
        me.page.click("#confirm")
    expect(toast).not_to_be_empty()
    assert me.piece("u2")["at"] == "0203"

    lose_reply_once(me.page, "**/orders")
    with slow_line(me):
        for hex in ("0205", "0403", "0405", "0405"):
            me.tap_hex(hex)
    expect(me.page.locator("#log .line", has_text="1st infantry platoon moves")).to_have_count(1)
    assert places(me, "u2", "u3", "u4") == ["0205", "0303", "0403"]


def test_a_tap_on_a_friend_selects_it_whether_or_not_it_can_act(sit):
    me = sit("activate cap", "dig u2", commonwealth=COMPANY)
    for hex, friend in (("0203", "u2"), ("0403", "u4")):
        me.pick("u3")
        me.tap_hex(hex)
        expect(me.card_of(friend)).to_be_visible()
        expect(me.page.get_by_role("button", name="2nd infantry platoon here")).to_be_visible()


def test_a_hex_with_a_white_flag_offers_the_attacks_and_the_friends_there(sit):
    own = ["t british A13 0504", "a british INF 0505"]
    axis = ["z italian INF 0505", *FAR]
    me = sit(commonwealth=own, axis=axis, rules={"surrender": True})
    me.tap_hex("0505")
    me.press("Attack with the British infantry platoon")
    expect(me.page.locator("#confirm")).to_have_text("Assault")
    me.press("Demand surrender")
    expect(me.page.locator("#confirm")).to_have_text("Demand surrender")
    me.press("Select the British infantry platoon")
    expect(me.page.locator("#confirm")).to_have_text("Activate")


def test_a_stack_leaves_the_map_past_an_enemy_that_holds_its_fire(sit):
    own = ["lt british lieutenant 0502", *(f"{id} british INF 0502" for id in "abc")]
    sides = {"commonwealth": {"exit_points": {"north": 2}}}
    me = sit(commonwealth=[*own, "rest british INF 0108"], axis=["z italian INF 0701"], sides=sides)
    me.pick("lt")
    me.tap_hex("0501")
    me.confirm_as("Leave the map")
    expect(me.page.locator("#score")).to_contain_text("12")
    expect(me.page.locator("#log")).to_contain_text("holds fire")


def test_the_dice_of_a_large_assault_stay_on_the_board(sit):
    own = ["cap british captain 0504", *(f"{id} british INF 0504" for id in "abc")]
    axis = ["lt italian lieutenant 0505", *(f"{id} italian INF 0505" for id in "xyz")]
    low = {"viewport": {"width": 1280, "height": 600}}
    me = sit(
        "activate cap",
        commonwealth=[*own, "spare british INF 0503"],
        axis=axis,
        charts=always("M"),
        settings=low,
    )
    me.type("assault 0505 with cap a b c")
    expect(me.page.locator("#last-roll .roll").nth(8)).to_be_attached()
    dice, board = (me.page.locator(part).bounding_box() for part in ("#last-roll > div", "#window"))
    assert board["y"] <= dice["y"] < dice["y"] + dice["height"] <= board["y"] + board["height"]


@pytest.mark.parametrize("settings", [{}, {"viewport": PHONE}])
def test_girba_shows_its_objective_its_rules_and_the_same_losses_twice(visit, server, settings):
    page = visit(f"{server.url}/new/girba", **settings).page
    expect(page.locator(".in-force li").first).to_contain_text("Not as printed Tanks may demand")
    page.goto(server.plant(catalog.start("girba", seed=1), {"commonwealth": "recruit"}))
    me = AfrikaKorpsPage(page)
    me.rest()
    window, (x, y) = page.locator("#window").bounding_box(), me.hex("0909")
    assert 0 < x - window["x"] < window["width"]
    assert 0 < y - window["y"] < window["height"]
    ready = me.game()["decision"]["ready"]
    expect(page.locator("#ready button")).to_have_count(len(ready))
    expect(page.locator(".changed-rules")).to_contain_text("only of demoralised Italians")
    page.click("#open-menu")
    page.click("#rules-in-force")
    expect(page.locator("dialog.briefing")).to_contain_text("Visibility is 12 hexes")
    page.keyboard.press("Escape")
    page.click('#tabs [data-tab="forces"]')
    forces = page.locator("#forces-tab h3 span", has_text="Steps lost").all_text_contents()
    me.type("concede")
    ending = page.locator(".ending tr", has_text="Steps lost").locator("td")
    expect(ending).to_have_text([text.removeprefix("Steps lost: ") for text in forces])
    expect(page.locator(".ending .total")).to_contain_text("Total score")
