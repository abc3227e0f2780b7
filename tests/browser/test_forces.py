from playwright.sync_api import expect

from tests.games.over_the_top.rules.battle import battle, row, unit


def test_forces_and_the_end_screen_agree_on_men_who_fled(visit, server):
    game = battle(south=[unit("z", *row(50, 115, 3)), unit("far", (175, 115))])
    game.match.state.put(game.match.state.units["z"]._replace(broken=True))
    game.end_sequence()
    game.end_sequence("1 61")
    game.match.order("concede")
    page = visit(server.plant(game.match)).page
    expect(page.locator(".ending tr", has_text="– fled").locator("td")).to_have_text(["0", "3"])
    expect(page.locator(".ending tr", has_text="Figures lost")).to_contain_text("3 of 4")
    page.keyboard.press("Escape")
    page.click('#tabs [data-tab="forces"]')
    expect(page.locator("#forces-tab h3").last).to_contain_text("Figures lost: 3 of 4")
    expect(page.locator("#forces-tab .gone em")).to_have_text("fled")
