from pathlib import Path

from playwright.sync_api import expect

from sangar import catalog
from sangar.core import Dice, Match
from tests.browser.game_page import AfrikaKorpsPage

BATTLE = Path(__file__).parents[1] / "games" / "afrika_korps" / "fort_under_smoke.toml"


def test_aircraft_strike_and_a_battery_and_a_mortar_fire_smoke(visit, server):
    dice = Dice(Dice.seeded(1).secret, (6, 1, 6), 0)  # four segments, and the flak's die
    match = Match.begin(catalog.start(BATTLE).game, dice)
    match.order("smoke 0605")
    me = AfrikaKorpsPage(visit(server.plant(match)).page)
    me.wait()
    me.tap_hex("1005")
    me.confirm_as("Call an air strike")
    me.tap_hex("0304")
    me.press("Fire smoke")
    expect(me.page.locator("#card h2")).to_have_text("Fire smoke")
    me.tap_hex("0804")
    me.confirm_as("Fire smoke")
    expect(me.page.locator("#stage .smoke")).to_have_count(2)
    summary = me.game()["summary"]
    assert (summary["smoke"], summary["air"]["commonwealth"]) == ({"0605": 2, "0804": 2}, [16])
