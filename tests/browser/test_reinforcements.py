"""Reinforcements and events, as a player and a designer meet them."""

from playwright.sync_api import expect

from sangar.core import Dice
from tests.browser.editor_page import EditorPage
from tests.browser.game_page import AfrikaKorpsPage
from tests.games.afrika_korps.desert import desert


def test_a_formation_enters_by_three_taps_and_sets_off_an_event(visit, server):
    match = desert(
        map={"columns": 10, "rows": 8},
        commonwealth=["lt british lieutenant formation=f", "a british INF formation=f"],
        axis=["far italian truck 1008"],
        sides={"commonwealth": {"formations": {"f": {"entry": {"edge": "west"}, "arrives": 1}}}},
        events=[{"side": "commonwealth", "takes": ["0304"], "tell": "<b>Water</b>"}],
        special_rules=["No tea"],
    ).match
    match.dice = Dice(Dice.seeded(1).secret, match.dice.script, 2)
    me = AfrikaKorpsPage(visit(server.plant(match)).page)
    me.rest()
    me.page.keyboard.press("Escape")
    expect(me.page.locator("#card")).to_contain_text("No tea")
    me.tap_hex("0102")
    me.rest()
    me.tap_hex("0304")
    me.confirm_as("Enter")
    me.end()
    expect(me.page.locator("#toast")).to_contain_text("<b>Water</b>")
    assert [me.piece(id)["at"] for id in ("lt", "a")] == ["0304", "0304"]
    expect(me.page.locator(".entry")).to_have_count(0)


def test_a_designer_has_an_event_bring_a_formation_on(visit, server):
    me = EditorPage(visit(f"{server.url}/workshop").page)
    me.page.get_by_role("link", name="New for Afrika Korps").click()
    me.press("Forces")
    me.press("Add a formation")
    me.choose("Enters by the edge", "West")
    me.press("Events")
    me.press("Add an event")
    me.type("On a die roll of at least", "5")
    me.page.get_by_role("group", name="These arrive").get_by_text("Formation 1").click()
    me.press("Pick hexes for the enemy")
    me.tap("0505")
    data = me.data()
    assert data["sides"]["axis"]["formations"]["f1"]["entry"] == {"edge": "west"}
    assert data["events"] == [
        {"side": "axis", "roll": 5, "arrive": ["f1"], "enemy_takes": ["0505"]}
    ]
