"""Lessons of each game, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import LessonPage

pytestmark = pytest.mark.own_server

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def test_a_newcomer_mans_a_trench_in_spanish_after_a_false_start(server, visit):
    tall = PHONE | {"viewport": {"width": 390, "height": 844}}  # its labels have whole names
    learner = LessonPage(visit(server.url, locale="es", **tall).page)
    page = learner.page
    learner.begin("rifles")
    page.tap("#choices .highlighted")
    learner.go_on()

    before = learner.unit("b1")
    learner.drag_unit("b1", (17, 57))
    learner.give("Mover")
    learner.until("astray")
    page.get_by_role("button", name="Repetir este paso").tap()
    learner.until("going")
    assert learner.unit("b1") == before
    learner.touch_unit("b1")
    learner.card_of("b1").locator("h2", has_not_text="…").wait_for()
    learner.read()
    learner.touch(learner.spot(17, 43.5))
    learner.give("Mover")
    learner.go_on()

    page.tap("#end.highlighted")
    page.tap("dialog.question .primary")
    learner.go_on()
    learner.touch_unit("g1")
    learner.give("Disparar")
    expect(page.locator("#coach-text")).to_contain_text("caen 2 hombres")
    learner.go_on()
    learner.touch_unit("g2")
    learner.give("Disparar")
    learner.until("done")
    expect(page.locator("#last-roll")).to_contain_text("anula 2")
    learner.go_on()

    learner.read()
    page.get_by_role("button", name="Lección siguiente").tap()
    expect(page.locator("#game-name")).to_have_text("Al asalto de la trinchera")
    page.goto(server.url)
    expect(page.locator("#lessons .finished strong")).to_have_text(["Mover, disparar y cubrirse"])
    expect(page.locator("#going")).to_be_hidden()


def test_a_newcomer_takes_prisoners_with_a_reset_a_reload_and_some_help(server, visit):
    learner = LessonPage(visit(server.url, **PHONE).page)
    page = learner.page
    learner.begin("morale")
    learner.go_on()
    learner.touch_hex("0202")
    learner.give("Activate")
    learner.press("Recover")
    learner.give("Recover")
    learner.until("done")
    assert learner.piece("b-f1")["state"] == "good"

    page.get_by_role("button", name="Try this step again").tap()
    learner.until("going")
    assert learner.piece("b-f1")["state"] == "disrupted"
    page.get_by_role("button", name="Show me").tap()
    learner.go_on()

    page.reload()
    expect(page.locator("#coach-step")).to_have_text("3 of 6")
    learner.touch_hex("0402")
    learner.give("Fire")
    learner.go_on()
    learner.go_on()
    learner.touch_hex("0205")
    learner.give("Activate")
    learner.touch_hex("0504")
    learner.give("Move")
    learner.go_on()
    learner.touch_hex("0605")
    learner.give("Demand surrender")
    learner.read()
    page.get_by_role("button", name="Play a real battle").tap()
    page.wait_for_url("**/new/girba")


def test_a_newcomer_scouts_under_fog_of_war(server, visit):
    learner = LessonPage(visit(server.url, **PHONE).page)
    page = learner.page
    learner.begin("scouting")
    learner.touch_hex("0103")
    learner.give("Activate")
    learner.touch_hex("0403")
    learner.give("Move")
    learner.until("done")
    expect(page.locator("#log")).to_contain_text("Contact in 0703")

    page.get_by_role("button", name="Try this step again").tap()
    learner.until("going")
    expect(page.locator("#log")).not_to_contain_text("Contact")
    page.get_by_role("button", name="Show me").tap()
    learner.go_on()
    learner.touch_hex("0503")
    learner.give("Move")
    learner.go_on()
    learner.go_on()
    learner.touch_hex("0101")
    learner.give("Activate")
    learner.touch_hex("0603")
    learner.give("Move")
    learner.go_on()
    learner.read()
    page.get_by_role("button", name="Play a real battle").tap()
    page.wait_for_url("**/new/halfaya")

    fog, own_dice = page.get_by_label("Fog of war").first, page.locator("#own-dice input")
    expect(fog).to_be_checked()
    expect(own_dice).to_be_disabled()
    expect(page.locator(".picture")).to_have_attribute("src", re.compile("show=public"))
    fog.uncheck()
    expect(own_dice).to_be_enabled()
    expect(page.locator(".picture")).to_have_attribute("src", re.compile("show=all"))


@pytest.mark.journey
def test_a_newcomer_patrols_under_fog_of_war_in_spanish(server, visit):
    learner = LessonPage(visit(server.url, locale="es", **PHONE).page)
    page = learner.page
    learner.begin("patrol")
    learner.drag_unit("b1", (15, 40))
    learner.give("Mover")
    for _ in range(3):
        learner.go_on()
    page.tap("#end.highlighted")
    page.tap("dialog.question .primary")
    learner.touch_unit("g2")
    learner.give("Disparar")
    expect(page.locator("#coach-text")).to_contain_text("pierde 2 hombres")
