"""Two people at one screen under fog of war: the curtain, and the replay once the game is over."""

from contextlib import closing

from playwright.sync_api import expect

from sangar.core import Dice
from sangar.server.store import Store
from tests.games.over_the_top.rules.battle import area, battle, row, unit
from tests.serving import planted


def south_hiding_in_a_wood():
    """North is to move. Each side also has a reserve that the other never sees."""
    match = battle(
        north=[unit("scouts", *row(50, 30, 6)), unit("northreserve", *row(150, 10, 6))],
        south=[unit("picket", *row(50, 57, 6)), unit("southreserve", *row(150, 110, 6))],
        terrain=[
            area("open-wood", 40, 55, 80, 65),
            area("open-wood", 140, 2, 178, 20),
            area("open-wood", 140, 100, 178, 118),
        ],
        rules={"fog_of_war": True},
    ).match
    match.dice = match.dice._replace(secret=Dice.seeded(7).secret)
    return match


def mentioned(page):
    """The units named anywhere in the document, including its data and what is announced."""
    content = page.content().lower()
    return {id for id in ("scouts", "northreserve", "picket", "southreserve") if id in content}


def open_curtain(me, side):
    expect(me.page.locator("#curtain h2")).to_have_text(f"{side} to play")
    me.page.keyboard.press("Escape")
    expect(me.page.locator("#curtain")).to_be_visible()
    assert mentioned(me.page) == set()
    me.page.click("#curtain button")
    me.wait()


def test_each_side_sees_only_its_own_game_until_the_end(server, visit):
    with closing(Store(server.folder / "data")) as store:
        north, south = planted(store, south_hiding_in_a_wood()).tokens.values()
    me = visit(f"{server.url}/join#{north}")
    page = me.page
    me.wait()
    page.goto(f"{server.url}/join#{south}")
    open_curtain(me, "North")
    assert mentioned(page) == {"scouts", "northreserve"}
    expect(page.locator("#fog-label")).to_contain_text("only what you know")
    page.click('#tabs [data-tab="forces"]')
    expect(page.locator("#forces-tab .fog-note")).to_have_count(1)

    me.type("move scouts by 0,14")
    page.click('#tabs [data-tab="log"]')
    expect(page.locator("#log .contact")).to_contain_text("sees Light infantry V (South)")
    page.click("#step-first")
    expect(page.locator("#extra")).to_be_hidden()  # no playing on from the past
    page.reload()
    open_curtain(me, "North")
    me.end()
    me.end()
    me.end_quietly()
    open_curtain(me, "South")
    assert mentioned(page) == {"scouts", "picket", "southreserve"}

    page.click("#open-menu")
    page.click("#concede")
    page.click(".question .primary")
    page.click('.ending [value="step"]')
    reserve = page.locator('.unit[data-unit="southreserve"]')
    expect(page.locator("#replay-of")).to_have_value("truth")
    expect(reserve).to_be_visible()
    page.select_option("#replay-of", "north")
    expect(reserve).to_be_hidden()
    page.click("#log .contact >> nth=0", position={"x": 12, "y": 8})  # clear of its link
    page.select_option("#replay-of", "truth")
    expect(reserve).to_be_visible()
    expect(page.locator("#log [aria-current]")).to_contain_text("1st Light infantry (North)")
    page.select_option("#replay-of", "south")
    expect(page.locator('.unit[data-unit="northreserve"]')).to_be_hidden()
    with page.expect_navigation():
        page.click("#extra")
    open_curtain(me, "North")
    assert mentioned(page) == {"scouts", "northreserve", "picket"}


def test_the_log_says_when_a_side_was_not_seen_to_act_even_if_it_won_the_initiative(server, visit):
    match = south_hiding_in_a_wood()
    match.dice = match.dice._replace(script=(*match.dice.script, 1, 6))  # South wins it
    for order in ["next"] * 6 + ["first"] + ["next"] * 3:
        match.order(order)
    with closing(Store(server.folder / "data")) as store:
        token = planted(store, match).tokens["north"]
    me = visit(f"{server.url}/join#{token}")
    me.wait()
    expect(me.page.locator("#log .fog-note")).to_have_count(2)
