from playwright.sync_api import expect

from tests.games.over_the_top.rules.battle import battle, line, row, unit


def test_a_barrage_is_aimed_with_its_odds_and_called_and_a_tank_crushes_the_wire(visit, server):
    game = battle(
        list="1917",
        north=[unit("a", *row(50, 30, 3), type="tank")],
        south=[unit("d", *row(90, 70, 6))],
        terrain=[line("wire", (10, 36), (170, 36))],
        sides={"north": {"bombardments": {"creeping": 1}}},
    )
    me = visit(server.plant(game.match))
    me.wait()
    me.page.locator("#card").get_by_role("button", name="Creeping barrage").click()
    me.page.mouse.click(*me.spot(100, 70))
    expect(me.page.locator("#card")).to_contain_text("6 dice")
    expect(me.page.locator(".template")).to_have_count(4)
    me.confirm()
    expect(me.page.locator(".template")).to_have_count(1)
    me.drag(me.spot(50, 30), me.spot(50, 42))
    me.confirm()
    expect(me.page.locator(".gap")).to_have_count(1)
    assert me.game()["summary"]["bombardments"]["north"] == {"creeping": 0}
