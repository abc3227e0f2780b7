"""Free set-up on the board of Afrika Korps."""

from contextlib import closing

from playwright.sync_api import expect

from sangar import catalog
from sangar.server.store import Store
from tests.browser.game_page import AfrikaKorpsPage
from tests.games.afrika_korps.bots.test_free_setup import SCENARIO
from tests.serving import planted


def test_a_defender_places_a_formation_and_lays_defences(visit, server):
    match = catalog.start(SCENARIO, seed=1, rules={"fog_of_war": True})
    with closing(Store(server.folder / "data")) as store:
        token = planted(store, match).tokens["axis"]
    me = AfrikaKorpsPage(visit(f"{server.url}/join#{token}").page)
    me.rest()
    expect(me.page.locator(".zone-name")).to_have_text(["Garrison", "Reserve"])

    me.press("Reserve (3)")
    me.rest()
    me.tap_hex("0207")
    me.confirm_as("Place")
    me.rest()
    assert [me.piece(id)["at"] for id in ("l3", "l1", "l2")] == ["0207", "0207", "0106"]

    me.press("Mine points (7)")
    for hex in ("0707", "0707", "0708"):
        me.tap_hex(hex)
    me.press("Wire (5)")
    for hex in ("0606", "0607", "0606"):
        me.tap_hex(hex)
    me.rest()
    summary = me.game()["summary"]
    assert (summary["minefields"], summary["wire"]) == ({"0707": 2, "0708": 1}, ["0607"])

    me.page.click("#end")
    expect(me.page.locator("dialog[open]")).to_contain_text("4 mine points")
    me.page.keyboard.press("Escape")
    me.page.get_by_role("button", name="Set up for me").click()
    expect(me.page.locator("#card")).to_contain_text("Dummies (0)")
    assert me.rest() == "setup"
    assert me.game()["summary"]["to_act"] == "axis"
