"""A newcomer who reads only Spanish, on a phone, by touch. `test_lessons.py` takes the lessons."""

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import AfrikaKorpsPage
from tests.games.over_the_top.rules.battle import row, unit
from tests.i18n.english import english_in
from tests.server.services.test_standing_orders import approach
from tests.server.services.test_typed_dice import typed
from tests.server.skirmish import skirmish

pytestmark = pytest.mark.own_server

WIDTH = 390
PHONE = {
    "viewport": {"width": WIDTH, "height": 844},
    "locale": "es-ES",
    "has_touch": True,
    "is_mobile": True,
}
TEXT = """() => [document.body.innerText,
    ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)].join(" ")"""
AWKWARD_BUTTONS = """() => [...document.querySelectorAll("button, .button, summary")]
    .filter((button) => button.checkVisibility())
    .filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 34
        || button.scrollWidth > button.clientWidth || button.scrollHeight > button.clientHeight + 2)
    .map((button) => button.outerHTML)"""


def look_over(page):
    assert english_in(page.evaluate(TEXT)) == []
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
    assert page.evaluate(AWKWARD_BUTTONS) == []


def leaves_the_board_clear(page, selector):
    board, box = (page.locator(each).bounding_box() for each in ("#window", selector))
    return board["height"] > 250 and box["y"] >= board["y"] + board["height"]


def press(page, label):
    page.get_by_role("button", name=label, exact=True).tap()


@pytest.mark.parametrize("game", ["Over The Top", "Afrika Korps"])
def test_a_first_battle_from_the_home_page_to_its_end(server, visit, game):
    me = AfrikaKorpsPage(visit(server.url, **PHONE).page)
    page = me.page
    look_over(page)
    page.get_by_role("link", name="Elegir una batalla").tap()
    page.get_by_role("radio", name=game).tap()
    first = page.locator(":target").get_by_role("link", name="Empieza aquí")
    expect(first).to_be_in_viewport()
    first.tap()
    expect(page.locator("#start")).to_be_enabled()
    look_over(page)
    expect(page.get_by_role("link", name="Rival: Recluta · Tu bando:")).to_be_in_viewport()
    press(page, "Empezar la batalla")

    for _ in range(3):
        me.rest()
        press(page, "Pista")
        expect(page.locator("#confirm")).to_have_text("Hacerlo")
        look_over(page)
        with page.expect_response("**/orders"):
            press(page, "Hacerlo")
    me.rest()
    for tab in ("Fuerzas", "Registro"):
        press(page, tab)
        look_over(page)
    low = page.locator("#log").bounding_box()["height"]
    press(page, "Ampliar el panel")
    assert page.locator("#log").bounding_box()["height"] > 1.5 * low
    page.locator("#log .rule").last.tap()
    expect(page.frame_locator("#rule-panel iframe").locator(":target")).to_be_in_viewport()
    press(page, "Cerrar")

    press(page, "Menú")
    press(page, "Rendirse")
    page.tap("dialog.question .primary")
    expect(page.locator(".ending h2")).to_have_text("Derrota")
    look_over(page)
    press(page, "Nueva partida")
    page.get_by_text("Partidas terminadas").tap()
    expect(page.locator("#finished .games li").first).to_be_in_viewport()


@pytest.mark.journey
def test_a_friend_is_invited_and_joins(server, visit):
    page = visit(f"{server.url}/new/girba", **PHONE).page
    expect(page.locator("#start")).to_be_enabled()
    page.get_by_role("radio", name="Un amigo").tap()
    press(page, "Crear la invitación")
    link = page.locator('.link[data-kind="invitation"] input').input_value()
    friend = visit(link, **PHONE).page
    expect(friend.locator("#start")).to_be_enabled()
    look_over(friend)
    press(friend, "Unirme a la partida")
    page.wait_for_selector("body[data-state]")


def test_dice_leave_the_board_in_sight(server, visit):
    match = typed()
    match.order("next")
    me = visit(server.plant(match), **PHONE)
    page = me.page
    press(page, "Texto")
    page.fill("#typed-order", "shoot a at z")
    press(page, "Enviar")
    press(page, "Órdenes")
    expect(page.locator(".dice-tray")).to_contain_text("Tira 6 dados")
    expect(page.locator(".dice-tray")).to_have_css("opacity", "1")
    assert leaves_the_board_clear(page, ".dice-tray")
    for label in (*"111111", "Listo"):
        press(page, label)
    expect(page.locator("#last-roll")).to_contain_text("0 impactos")
    assert leaves_the_board_clear(page, "#last-roll")
    page.tap("#last-roll")
    expect(page.locator("#last-roll")).to_be_empty()


def test_a_tag_at_the_edge_and_the_dice_of_a_melee_are_whole(server, visit):
    north = [unit("a", *row(1.5, 30, 2)), unit("b", *row(62, 62, 10), type="infantry")]
    south = [unit("z", *row(60, 70, 10), type="infantry"), unit("y", *row(150, 110, 6))]
    me = AfrikaKorpsPage(visit(server.plant(skirmish(north=north, south=south)), **PHONE).page)
    page = me.page
    me.rest()
    expect(page.locator('.unit-label[data-unit="a"]')).to_be_in_viewport(ratio=1)
    me.end()
    me.end()
    page.tap('#ready [value="b"]')
    page.tap("#card .actions button")
    me.confirm_as("Cargar")
    assert page.locator("#last-roll .roll").count() >= 4
    assert page.locator("#last-roll > div").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_a_card_that_comes_by_itself_does_not_take_the_log_away(server, visit):
    me = visit(server.plant(skirmish()), **PHONE)
    me.wait()
    press(me.page, "Registro")
    me.page.locator("#hint").dispatch_event("click")
    expect(me.page.locator("#confirm")).to_have_text("Hacerlo")
    expect(me.page.locator("#log")).to_be_visible()
    press(me.page, "Pista")
    expect(me.page.locator("#card")).to_be_visible()


def test_the_prompt_has_room_at_every_width(server, visit):
    me = visit(server.plant(approach()), locale="es-ES")
    me.wait()
    for width in (WIDTH, 780, 1000, 1250, 1400):
        me.page.set_viewport_size({"width": width, "height": 700})
        line, words = (me.page.locator(s).bounding_box() for s in ("#prompt", "#prompt span"))
        assert line["width"] > 330
        assert words["height"] <= line["height"]
