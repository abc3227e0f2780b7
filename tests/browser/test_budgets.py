from playwright.sync_api import expect

from sangar import catalog


def test_each_side_gets_the_points_typed_for_it_and_a_weak_unit_costs_less(visit, server):
    me = visit(f"{server.url}/new/trench-1")
    page = me.page
    page.fill("#limit", "85")
    page.fill("#limit-1", "7")
    expect(page.locator("#start-problem")).to_contain_text("30")
    page.fill("#limit-1", "64")
    expect(page.locator(".in-force")).to_contain_text("64")
    page.click("#clear")
    page.click("#add-support")
    expect(page.locator("#start")).to_be_disabled()
    page.select_option("#strength-0", "5")
    expect(page.locator("#total")).to_have_text("84 of 85 points")
    page.click("#start")
    me.wait()
    defender, attacker = catalog.find_built_in("trench-1").data["sides"]
    assert me.game()["summary"]["points"] == {defender: 84, attacker: 60}
