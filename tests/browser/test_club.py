"""Club play: teams, the umpire, clocks and the club page.

With SANGAR_GAMES set, the four commanders play their whole game through the buttons.
"""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sangar import cli
from sangar.core import Dice
from sangar.server.bodies import ClubTerms
from sangar.server.store import Store
from tests.browser.game_page import AfrikaKorpsPage
from tests.browser.test_accessibility import faults
from tests.conformance.playing import SOAK
from tests.games.afrika_korps.desert import desert
from tests.i18n.english import english_in
from tests.nginx import behind_nginx
from tests.server.skirmish import skirmish
from tests.serving import planted

PHONE = {"viewport": {"width": 390, "height": 780}, "locale": "es-ES", "has_touch": True}
TLS = {"ignore_https_errors": True}


@pytest.fixture
def table(hosted_server, visit):
    def table(match, *seats, bots=None, **terms):
        with closing(Store(hosted_server.folder / "data")) as store:
            tokens = planted(store, match, bots, terms=ClubTerms(**terms)).tokens
        players = [visit(f"{hosted_server.url}/join#{tokens[seat]}") for seat in seats]
        for player in players:
            player.page.wait_for_selector("body[data-state]")
        return players

    return table


def act(umpire, verb, **fields):
    umpire.page.select_option("#umpire-act", verb)
    for name, value in fields.items():
        field = umpire.page.locator(f'#umpire-form [name="{name}"]')
        (field.fill if name in ("number", "place") else field.select_option)(value)
    umpire.page.click("#umpire-do")


def follow_the_hint(player):
    player.wait()
    player.page.click("#hint")
    expect(player.page.locator("#confirm")).to_have_text(re.compile("Do it|Hacerlo"))
    with player.page.expect_response("**/orders*"):
        player.page.click("#confirm:enabled")


def end_by_request(player, view):
    order = view["decision"].get("end", {}).get("order")
    order = order or player.page.request.get(f"{player.routes}/advice").json()["order"]
    body = {"orders": [order], "revision": view["revision"]}
    assert player.page.request.post(f"{player.routes}/orders", data=body).ok


def test_four_browsers_and_an_umpire_play_under_fog_on_the_clock_over_tls(visit, tmp_path, capsys):
    with behind_nginx(tmp_path) as proxy:
        umpire = visit(f"{proxy.url}/new/raid", **TLS)
        form = umpire.page
        form.check('[name="opponent"][value=":club"]')
        for team in form.locator("[data-team]").all():
            for number in (0, 1):
                team.locator("select").nth(number).select_option(":invite")
        form.select_option('[name="umpire"]', ":me")
        form.select_option('[name="clock"]', "bank")
        expect(form.locator('[data-switch="fog_of_war"]')).to_be_checked()
        form.click("#start")
        invitations = form.locator('.link[data-kind="invitation"] input')
        expect(invitations).to_have_count(4)
        expect(form.locator(".seating dd").last).to_have_text("You")
        players = []
        for n, link in enumerate([each.input_value() for each in invitations.all()]):
            players.append(player := visit(link, **TLS | (PHONE if n == 3 else {})))
            expect(player.page.locator(".settings")).to_contain_text("30 minut")
            player.page.fill('[name="player"]', f"<P{n}>")
            player.page.click("#start")
        for each in (umpire, *players):
            expect(each.page.locator("#seat-list li")).to_have_count(5)
        expect(umpire.page.locator("#seat-list time")).to_have_count(4)
        expect(players[0].page.locator("#seat-list time")).to_have_count(2)

        umpire.page.click("#pause")
        expect(players[3].page.locator("#seat-list")).to_contain_text("Relojes parados")
        umpire.page.click("#pause")
        expect(players[3].page.locator("#seat-list .paused")).to_have_count(0)

        by_buttons = set()
        while umpire.game()["summary"]["to_act"]:
            for player in players:
                if not (view := player.game())["decision"]:
                    continue
                if SOAK or player not in by_buttons:
                    follow_the_hint(player)
                    by_buttons.add(player)
                else:
                    end_by_request(player, view)
        assert len(by_buttons) == 4
        for each in (umpire, *players):
            each.page.wait_for_selector("dialog.ending")
        seats = umpire.game()["company"]["seats"].values()
        assert not any(
            seat["clock"]["running"] or seat["clock"]["seconds"] == 1800 for seat in seats
        )
        save = tmp_path / "game.json"
        save.write_bytes(players[0].page.request.get(f"{players[0].routes}/export").body())
    assert cli.run(["verify", str(save), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["umpired"]


def test_a_partners_order_does_not_spoil_a_move_that_is_being_made(table):
    first, second = table(skirmish(), "north", "north:2", teams={"north": 2})
    first.wait()
    assert (first.lit(), second.lit()) == (["a"], ["b"])
    first.drag_unit("a", (60, 36))
    expect(first.page.locator("#confirm")).to_be_enabled()
    second.drag_unit("b", (100, 36))
    second.page.click("#confirm:enabled")
    expect(second.page.locator("#undo")).to_be_enabled()
    second.end_quietly()
    expect(second.page.locator("#prompt")).to_contain_text("Waiting for Commander 1")
    second.page.click("#extra")
    expect(second.page.locator("#end")).to_have_text("I am done")
    first.confirm()
    assert [first.unit(id)["figures"][0][1] > 33 for id in "ab"] == [True, True]


def test_a_partners_order_does_not_drop_a_hint_that_is_on_its_way(table):
    first, second = table(skirmish(), "north", "north:2", teams={"north": 2})
    held = []
    second.page.route("**/advice*", lambda route: held.append(route), times=1)
    with second.page.expect_request("**/advice*"):
        second.page.click("#hint")
    body = {"orders": ["move a by 0,1"], "revision": first.game()["revision"]}
    assert first.page.request.post(f"{first.routes}/orders", data=body).ok
    expect(first.page.locator("#undo")).to_be_enabled()
    held[0].continue_()
    expect(second.page.locator("#confirm")).to_have_text("Do it")


def test_partners_talk_mark_the_board_and_divide_the_pieces(table):
    first, second, enemy = table(skirmish(), "north", "north:2", "south", teams={"north": 2})
    first.page.click('#tabs [data-tab="chat"]')
    first.page.fill("#chat-input", "<i>Left</i>")
    first.page.keyboard.press("Enter")
    expect(second.page.locator("#chat")).to_contain_text("North 1 (Team): <i>Left</i>")
    first.page.click("#mark")
    first.drag(first.spot(60, 50), first.spot(90, 60))
    expect(second.page.locator(".team-marks > path")).to_have_count(1)
    first.page.click("#rub-out")
    expect(second.page.locator(".team-marks")).to_have_count(0)
    second.page.click("#divide")
    expect(second.page.locator('[data-piece="a"] select')).to_be_disabled()
    assert faults(second.page) == faults(first.page) == []
    second.page.select_option('[data-piece="b"] select', "north")
    second.page.click("dialog .primary")
    expect(first.page.locator(".unit.ready")).to_have_count(2)
    expect(enemy.page.locator("#chat li, .team-marks")).to_have_count(0)


def test_the_umpire_moves_adds_and_rolls_back_by_tapping_the_board(table):
    match = desert(commonwealth=["a british INF 0505"], axis=["z italian INF 0909"]).match
    match.dice = match.dice._replace(secret=Dice.seeded(1).secret)
    player, umpire = (AfrikaKorpsPage(p.page) for p in table(match, "axis", ":umpire", umpire=True))
    umpire.page.click('#tabs [data-tab="umpire"]')
    umpire.page.wait_for_selector("#umpire-do")
    assert faults(umpire.page) == []
    for hex in ("0505", "0707"):
        umpire.tap_hex(hex)
    umpire.page.click("#umpire-do")
    expect(player.page.locator("#log")).to_contain_text(re.compile("The umpire moves .* to 0707"))
    act(umpire, "add", piece="z", place="1010")
    expect(player.page.locator('.counter[data-unit="axis-1"]')).to_be_visible()
    act(umpire, "back", moment="0")
    expect(player.page.locator("#log .undone")).to_have_count(2)
    player.page.click("#step-back")
    expect(player.page.locator('.counter[data-unit="axis-1"]')).to_have_count(0)
    assert player.piece("a")["at"] == "0505"


def test_two_friends_agree_to_an_edit_from_the_menu(table):
    north, south = table(skirmish(), "north", "south")
    north.page.click("#open-menu")
    north.page.click("#umpire-by-hand")
    act(north, "strength", piece="z", number="4")
    expect(south.page.locator("#offer")).to_contain_text("with 4 figures")
    south.page.click("#offer .primary")
    expect(north.page.locator("#log")).to_contain_text("with 4 figures")


def test_a_clock_counts_down_and_the_game_is_lost_on_time(table):
    [south] = table(skirmish(), "south", clock={"seconds": 3})
    expect(south.page.locator('[data-seat="south"] time')).to_have_text("0:03")
    expect(south.page.locator("dialog.ending")).to_contain_text("North runs out of time")
    expect(south.page.locator('[data-seat="north"] time')).to_have_text("0:00")


def test_a_stranger_takes_up_a_challenge_and_another_watches(hosted_server, visit):
    host = visit(f"{hosted_server.url}/new/girba")
    host.page.check('[name="opponent"][value=":friend"]')
    host.page.select_option('[name="clock"]', "days")
    for box in ("challenge", "spectators"):
        host.page.check(f'[name="{box}"]')
    host.page.click("#start")
    host.page.wait_for_selector(".link")
    stranger = visit(f"{hosted_server.url}/club", **PHONE)
    expect(stranger.page.locator("#club")).to_contain_text("3 días")
    assert faults(stranger.page) == []
    assert english_in(stranger.page.inner_text("main")) == []
    stranger.page.click("#club [data-seat]")
    stranger.page.click("#start")
    expect(host.page.locator("#seat-list time").first).to_contain_text(" d ")
    spectator = visit(f"{hosted_server.url}/club")
    spectator.page.get_by_role("button", name="Watch").click()
    spectator.page.wait_for_selector("body.watching")
