"""Two people, each in a browser of their own, on a server for strangers."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sangar import cli
from sangar.core import Dice
from sangar.server.store import Store
from tests.browser.game_page import AfrikaKorpsPage, GamePage
from tests.games.afrika_korps.desert import desert
from tests.server.skirmish import skirmish
from tests.serving import planted

PHONE = {"viewport": {"width": 390, "height": 780}, "locale": "es-ES", "has_touch": True}


@pytest.fixture
def seat(hosted_server, visit):
    def seat(match):
        with closing(Store(hosted_server.folder / "data")) as store:
            tokens = planted(store, match).tokens
        players = {
            side: visit(f"{hosted_server.url}/join#{token}") for side, token in tokens.items()
        }
        for player in players.values():
            player.page.wait_for_selector("body[data-state]")
        return players

    return seat


def menu(player, item):
    player.page.click("#open-menu")
    player.page.click(item)


def link(player, kind):
    return player.page.locator(f'.link[data-kind="{kind}"] input').input_value()


def acting(*players):
    """Whichever of them is asked to decide. None once the game is over."""
    side = players[0].game()["summary"]["to_act"]
    for player in players:
        if side and player.game()["company"]["seats"][side]["yours"]:
            player.wait()
            return player
    return None


def test_a_trench_battle_from_invitation_to_rematch(hosted_server, visit, tmp_path):
    ana = visit(f"{hosted_server.url}/new/no-mans-land")
    ana.page.check('[name="opponent"][value=":friend"]')
    ana.page.fill('[name="player"]', 'Muñoz "el Rojo" <A&B>')
    ana.page.fill("#limit", "250")
    expect(ana.page.locator("#total")).to_contain_text("of 250")
    ana.page.click("#start")
    bea = visit(link(ana, "invitation"), **PHONE)
    expect(bea.page.locator(".settings")).to_contain_text('Contra ti: Muñoz "el Rojo" <A&B>')
    expect(bea.page.locator("#total")).to_contain_text("de 250")
    assert "#" not in bea.page.url
    seal = bea.page.locator(".seal > code").text_content()
    bea.page.fill('[name="player"]', "Bea")
    bea.page.click("#start")
    for player in (ana, bea):
        player.page.wait_for_selector("body[data-state]")

    ana.page.click('#tabs [data-tab="chat"]')
    ana.page.fill("#chat-input", "<b>Suerte</b> 🎖")
    ana.page.keyboard.press("Enter")
    expect(bea.page.locator("#toast")).to_contain_text("<b>Suerte</b> 🎖")

    acting(ana, bea).choose_quietly("north")
    while (me := acting(ana, bea)).game()["summary"]["phase"] == "deployment":
        with me.page.expect_response("**/orders"):
            me.page.click("#hint")
            me.page.click("#confirm")
    acting(ana, bea).choose_quietly("first")
    me = acting(ana, bea)
    other = bea if me is ana else ana
    expect(me.page).to_have_title(re.compile("^● "))
    expect(other.page).not_to_have_title(re.compile("^● "))

    other.page.context.set_offline(True)
    while acting(me) is me:
        me.end_quietly()
    other.page.context.set_offline(False)
    assert other.wait() == "movement"

    menu(me, "#concede")
    me.page.click("dialog.question .primary")
    expect(other.page.locator(".ending h2")).to_have_text(re.compile("^Victor"))
    me.page.click('.ending [value=""]')
    with me.page.expect_download() as download:
        menu(me, "#export")
    download.value.save_as(tmp_path / "game.json")
    assert cli.run(["verify", str(tmp_path / "game.json"), "--commitment", seal]) == 0

    old = ana.page.url
    other.page.click('.ending [value="rematch"]')
    me.page.click("#offer .primary")
    for player in (ana, bea):
        player.page.wait_for_url(lambda url: url != old)
        player.page.wait_for_selector("body[data-state]")
    assert ana.game()["company"]["seats"]["german"]["yours"]


def test_a_desert_battle_through_a_dropped_line_and_a_restart_in_opportunity_fire(
    hosted_server, seat
):
    match = desert(
        map={"columns": 10, "rows": 8},
        turns=1,
        commonwealth=["lt british lieutenant 0501", "inf british INF 0501"],
        axis=["mg italian HMG 0505"],
    ).match
    match.dice = match.dice._replace(secret=Dice.seeded(1).secret)
    players = {side: AfrikaKorpsPage(player.page) for side, player in seat(match).items()}
    mover, gunner = players["commonwealth"], players["axis"]
    gunner.page.click('#tools [value="standing"]')
    with gunner.page.expect_response("**/standing-orders"):
        gunner.page.locator(".picker").first.get_by_role("button", name="Ask").click()
    gunner.page.click('#tools [value="standing"]')

    gunner.page.context.set_offline(True)
    mover.type("activate lt")
    mover.page.fill("#typed-order", "move inf 0502 0503")
    mover.page.keyboard.press("Enter")
    expect(mover.page.locator("#prompt")).to_contain_text("is deciding")
    expect(gunner.page.locator("#prompt")).to_contain_text("not answering")
    gunner.page.context.set_offline(False)
    assert gunner.rest() == "opportunity"

    hosted_server.kill()
    for player in players.values():
        expect(player.page.locator("#prompt")).to_contain_text("not answering")
    hosted_server.start()
    expect(gunner.page.locator("#prompt")).to_contain_text("0502")
    gunner.rest()
    gunner.page.click("#confirm")
    expect(mover.page.locator("#log .die").nth(2)).to_be_attached()
    while me := acting(mover, gunner):
        me.end_quietly()
    for player in players.values():
        expect(player.page.locator(".ending")).to_be_visible()
    assert mover.page.locator("#log").text_content() == gunner.page.locator("#log").text_content()


def test_an_order_whose_reply_is_lost_happened_once_or_not_at_all_and_the_page_says_which(seat):
    north = seat(skirmish())["north"]

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for fate, said, y in [
        (lambda route: route.abort(), "was not carried out", 30),
        (lose_the_reply, "was carried out", 35),
    ]:
        north.page.route("**/orders", fate, times=1)
        north.type("move a by 0,5")
        expect(north.page.locator("#toast")).to_contain_text(said)
        assert north.unit("a")["figures"][0] == [50, y]
    expect(north.page.locator("#log")).to_contain_text("moves 5")


def test_tabs_devices_and_spectators_agree_and_a_leaked_link_can_be_replaced(seat, visit):
    north = seat(skirmish())["north"]
    north.page.click("#open-players")
    north.page.click('.link[data-kind="spectator"] button')
    watcher, phone = visit(link(north, "spectator")), visit(link(north, "seat"))
    north.page.keyboard.press("Escape")
    tab = GamePage(north.page.context.new_page())
    tab.page.goto(north.page.url)
    tab.wait()
    tab.type("move a by 0,5")
    for player in (north, watcher, phone):
        expect(player.page.locator("#log")).to_contain_text("moves 5")
    expect(watcher.page.locator("#end")).to_be_disabled()

    north.page.click("#open-players")
    north.page.locator('.link[data-kind="seat"]').get_by_role("button", name="Replace").click()
    north.page.locator("dialog.question").last.locator(".primary").click()
    expect(phone.page.locator("h1")).to_contain_text("no such game")
    tab.type("next")
    expect(north.page.locator("body")).to_have_attribute("data-phase", "shooting")


def test_an_order_is_taken_back_by_consent_and_my_games_shows_whose_move_it_is(hosted_server, seat):
    north, south = seat(skirmish()).values()
    north.type("next")
    north.type("shoot a at z")
    menu(north, "#take-back")
    south.page.click("#offer .primary")
    expect(north.page.locator("#log")).to_contain_text("By consent")
    assert north.unit("z")["count"] == 10
    for player, title in ((north, "● Your move in 1 game · Sangar"), (south, "Sangar")):
        player.page.goto(hosted_server.url)
        expect(player.page.locator(".games li")).to_have_count(1)
        expect(player.page).to_have_title(title)


def test_a_seat_is_lent_to_the_computer_while_a_spectator_with_no_orders_to_give_watches(
    seat, visit
):
    pieces = {"commonwealth": ["inf british INF 0101"], "axis": ["mg italian HMG 1008"]}
    player = seat(desert(map={"columns": 10, "rows": 8}, **pieces).match)["commonwealth"]
    player.page.click("#open-players")
    player.page.click('.link[data-kind="spectator"] button')
    watcher = visit(link(player, "spectator"))
    watcher.page.wait_for_selector("body[data-state]")
    expect(watcher.page.get_by_role("button", name="Reaction")).to_have_count(0)
    player.page.get_by_role("button", name="Hand to the computer").click()
    expect(watcher.page.locator("#prompt")).to_contain_text("Axis")
    player.page.click("#offer .primary")
    expect(player.page.locator("#offer")).to_be_empty()
    expect(player.page.get_by_role("button", name="Reaction")).to_be_visible()
    assert player.game()["company"]["seats"]["commonwealth"]["bot"] is None


def test_an_export_opens_as_a_branch_whose_seats_can_be_given_links(hosted_server, seat, visit):
    with (page := seat(skirmish())["north"].page).expect_download() as download:
        menu(GamePage(page), "#export")
    page.goto(hosted_server.url)
    page.set_input_files("#import input", download.value.path())
    expect(page.locator("#game-name")).to_contain_text("a branch")
    page.click("#open-players")
    assert (
        visit(page.locator('.link[data-kind="seat"] input').first.input_value()).wait()
        == "movement"
    )
