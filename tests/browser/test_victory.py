from playwright.sync_api import expect

from tests.browser.game_page import GamePage
from tests.games.afrika_korps.desert import desert


def test_the_score_shows_how_each_condition_stands_and_the_end_screen_the_level(visit, server):
    game = desert(
        turns=1,
        commonwealth=["a british INF 0505", "b british INF 0605"],
        conditions=[
            {"side": "commonwealth", "holds": ["0505", "0606", "0707"], "at_least": 2},
            {"side": "commonwealth", "clear": ["0909"], "within": 2, "name": "<b>The well</b>"},
        ],
        victory={"needs": {"commonwealth": {"major": 2}}, "otherwise": "axis"},
    )
    me = GamePage(visit(server.plant(game.match)).page)
    page = me.page
    expect(page.locator("#score b")).to_have_text("1/2")
    expect(page.locator("#card .standing li").first).to_contain_text("1 of 2 held")
    for order in ("activate b", "move b 0606", "end"):
        me.type(order)
    page.click("#score button")
    expect(page.locator("dialog .standing li").first).to_contain_text("2 of 2 held")
    expect(page.locator("dialog .standing li").last).to_contain_text("<b>The well</b>")
    page.keyboard.press("Escape")
    me.type("pass")
    page.fill("#typed-order", "pass")
    page.keyboard.press("Enter")
    expect(page.locator(".ending h2")).to_contain_text("Major victory")
