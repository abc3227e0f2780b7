"""Joined boards and a nation of one's own, as a designer and a player meet them."""

from playwright.sync_api import expect

from sangar.games.afrika_korps.drawing.coordinates import centre
from sangar.games.afrika_korps.rules.hexes import Grid
from tests.browser.editor_page import EditorPage
from tests.browser.game_page import ON_SCREEN


def test_a_designer_fields_a_new_nation_on_a_turned_board(visit, server):
    me = EditorPage(visit(f"{server.url}/workshop").page)
    me.page.get_by_role("link", name="New for Afrika Korps").click()
    me.wait()
    me.page.locator(".stepper", has_text="Boards to the east").get_by_role("button").last.click()
    me.field("Turn board 2 round").check()
    me.press("Values")
    me.press("Nations")
    me.type("New nation (Commonwealth)", "Poles")
    me.press("Poles")
    me.type("Colour", "#d9a9a0")
    for name in ("Forces", "Commonwealth", "Poles", "INF"):
        me.press(name)
    at = centre(Grid(32, 12), 1808)  # 1505 of a turned board, east of one of 16 by 12
    me.page.mouse.click(*me.page.evaluate(ON_SCREEN, [at.real, at.imag]))
    expect(me.page.locator("#widgets")).to_contain_text("21505")
    data = me.data()
    assert data["map"]["rotate"] == {"2": 180}
    assert [(n["id"], n["colour"]) for n in data["nations"]] == [("poles", "#d9a9a0")]
    [piece] = data["sides"]["commonwealth"]["pieces"]
    assert (piece["nation"], piece["at"]) == ("poles", "21505")
