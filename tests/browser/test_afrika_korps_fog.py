"""The board of Afrika Korps under fog of war."""

from contextlib import closing

from playwright.sync_api import expect

from sangar.core import Dice
from sangar.server.store import Store
from tests.browser.game_page import AfrikaKorpsPage
from tests.games.afrika_korps.desert import desert
from tests.serving import planted

IS_DIM = "([x, y]) => document.querySelector('.unspotted')?.isPointInFill(new DOMPoint(x, y))"


def test_a_tank_makes_contact_halts_and_loses_sight_of_the_enemy(visit, server):
    match = desert(
        map={"columns": 10, "rows": 12},
        commonwealth=["t british A13 0502", "u british A13 0502"],
        axis=["z italian truck 0508"],
        markers={"minefield": {"0304": 2}},
        rules={"fog_of_war": True, "visibility": 4},
    ).match
    match.dice = Dice(Dice.seeded(1).secret, match.dice.script, match.dice.rolled)
    with closing(Store(server.folder / "data")) as store:
        token = planted(store, match).tokens["commonwealth"]
    me = AfrikaKorpsPage(visit(f"{server.url}/join#{token}").page)
    page, enemy = me.page, me.page.locator('.pieces [data-unit="z"]')
    me.rest()
    assert [page.evaluate(IS_DIM, me.centre(hex)) for hex in ("0506", "0508")] == [False, True]
    expect(enemy).to_have_count(0)
    expect(page.locator('[href="#minefield-unknown"]')).to_have_count(1)
    expect(page.locator("#minefield-unknown")).to_have_count(1)

    me.activate("0502")
    me.pick("t")
    me.tap_hex("0506")
    expect(page.locator("#card")).to_contain_text("This move is final")
    me.confirm_as("Move")
    me.rest()
    assert me.piece("t")["at"] == "0504"
    assert not page.evaluate(IS_DIM, me.centre("0508"))
    expect(enemy).to_be_visible()
    expect(page.locator(".pieces .selected.in-enemy-view")).to_have_attribute("data-unit", "t")
    expect(page.locator(".pieces .in-enemy-view")).to_have_count(1)

    me.tap_hex("0503")
    me.confirm_as("Move")
    expect(enemy).to_have_count(0)
    me.rest()
    page.keyboard.press("Escape")
    page.click('.last-seen[data-unit="z"]')
    expect(page.locator("#card h2")).to_have_text("Truck")
    expect(page.locator("#card")).to_contain_text("Last seen in 0508")
