from playwright.sync_api import expect

from tests.games.over_the_top.rules.battle import battle, box, row, unit


def test_a_unit_leaves_by_its_card_and_a_numbered_objective_shows_its_number(visit, server):
    game = battle(
        north=[unit("a", *row(4, 50, 6)), unit("rear", (90, 5))],
        objectives=[{"outline": box(x, 60, x + 20, 75)} for x in (10, 40)],
        conditions=[{"side": "north", "exits": 6, "edge": "west"}, {"side": "south", "holds": [2]}],
    )
    me = visit(server.plant(game.match))
    me.wait()
    expect(me.page.locator(".objective .number")).to_have_text("No. 2")
    me.page.mouse.click(*me.spot(12, 50))
    me.page.get_by_role("button", name="Leave the table").click()
    me.confirm()
    assert me.unit("a")["status"] == "exited"
