from contextlib import closing

import pytest
from playwright.sync_api import expect

from sangar.core import Dice
from sangar.server.store import Store
from tests.browser.editor_page import EditorPage
from tests.games.over_the_top.rules.battle import battle, row, setting_up, unit
from tests.serving import planted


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


def test_a_game_under_fog_ends_on_screen_though_the_enemy_had_a_wave(visit, server):
    game = battle(
        south=[unit("z", *row(150, 110, 6)), unit("w", formation="f")],
        sides={"south": {"formations": {"f": {"arrives": 5, "entry": {"edge": "west"}}}}},
        rules={"fog_of_war": True},
    )
    game.match.dice = game.match.dice._replace(secret=Dice.seeded(7).secret)
    with closing(Store(server.folder / "data")) as store:
        token = planted(store, game.match, {"south": "recruit"}).tokens["north"]
    me = visit(f"{server.url}/join#{token}")
    me.wait()
    expect(me.page.locator(".wave-entry")).to_have_count(0)
    me.page.click("#open-menu")
    me.page.click("#concede")
    me.page.click("dialog.question .primary")
    expect(me.page.locator(".ending h2")).to_have_text("Defeat")
    expect(me.page.locator(".wave-entry")).to_have_count(1)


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
