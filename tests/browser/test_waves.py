import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage
from tests.games.over_the_top.rules.battle import row, setting_up, unit


def test_a_wave_is_brought_on_by_the_flank(visit, server):
    wave = {"arrives": 1, "entry": {"edge": "west"}}
    game = setting_up(
        "61",
        north=[unit("a", *row(50, 30, 6)), unit("w", formation="f")],
        sides={"north": {"formations": {"f": wave}}},
    )
    me = visit(server.plant(game.match))
    me.wait()
    expect(me.page.locator(".wave-entry")).to_be_visible()
    assert me.choose("first") == "deployment"
    me.page.locator(".zone").wait_for()
    me.page.mouse.click(*me.spot(8, 60))
    assert me.confirm() == "movement"
    assert max(x for x, _ in me.unit("w")["figures"]) < 15
    expect(me.page.locator(".wave-entry")).to_be_hidden()


@pytest.mark.own_server
def test_a_wave_and_an_event_are_made_in_the_editor(visit, server):
    me = EditorPage(visit(f"{server.url}/workshop").page)
    me.page.get_by_role("link", name="New for Over The Top").click()
    me.press("Events")
    me.press("Add a formation: Germany")
    me.type("A share of the army's points, in %", "30")
    me.press("Draw a zone for it")
    me.drag((20, 20), (60, 50))
    me.page.keyboard.press("Escape")
    me.press("Select and move")
    me.tap((120, 60))
    me.press("Add an event")
    me.type("Figures that its side has lost", "10")
    me.page.get_by_role("group", name="These withdraw").get_by_label("Formation 1").check()
    me.wait()
    data = me.data()
    wave = data["sides"]["german"]["formations"]["f1"]
    assert (wave["share"], len(wave["entry"]["zone"])) == (30, 4)
    assert data["events"] == [{"side": "german", "suffers": 10, "withdraw": ["f1"]}]
