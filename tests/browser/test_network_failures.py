"""The pages around the board, with replies that are late, that fail and that are lost."""

import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from sangar.server.store import Store
from tests.browser.network import fail_once, lose_reply_once
from tests.browser.test_remote_play import (
    link,
    menu,
    seat,  # noqa: F401
)
from tests.server.skirmish import skirmish

# ruff: noqa: F811
NO_ANSWER = "is not answering"


def games_in(hosted_server):
    with closing(Store(hosted_server.folder / "data")) as store:
        return store.games.count()


def test_starting_joining_leaving_and_coming_back(hosted_server, visit):
    ana, before = visit(f"{hosted_server.url}/new/girba"), games_in(hosted_server)
    ana.page.check('[name="opponent"][value=":friend"]')
    lose_reply_once(ana.page, "**/ui/games")
    ana.page.click("#start")
    expect(ana.page.locator("#toast")).to_contain_text(NO_ANSWER)
    ana.page.click("#start")
    invitation = link(ana, "invitation")
    assert games_in(hosted_server) == before + 1

    fail_once(ana.page, "**/preferences")
    ana.page.fill(".preferences input", "Ana")
    ana.page.keyboard.press("Tab")
    ana.page.get_by_role("button", name="Try again").click()
    expect(ana.page.locator(".preferences")).to_contain_text("Saved")

    bea = visit(hosted_server.url)
    page = bea.page
    fail_once(page, "**/ui/join")
    page.fill("#open-link input", invitation.replace(hosted_server.url, "https://old.example"))
    page.keyboard.press("Enter")
    page.click("#try-again")
    page.fill('[name="player"]', "Bea")
    expect(page.locator("#start")).to_be_enabled()
    page.reload()
    expect(page.locator('[name="player"]')).to_have_value("Bea")
    lose_reply_once(page, "**/seat")
    page.click("#start")
    expect(page.locator("#toast")).to_contain_text(NO_ANSWER)
    page.click("#start")
    page.get_by_role("button", name="Show my link").click()
    old = link(bea, "seat")
    lose_reply_once(page, "**/links")
    page.locator('.link[data-kind="seat"]').get_by_role("button", name="Replace").click()
    page.locator("dialog.question").last.locator(".primary").click()
    expect(page.locator("dialog #toast")).to_contain_text(NO_ANSWER)
    expect(page.locator('.link[data-kind="seat"] input')).not_to_have_value(old)

    page.locator("[data-language-cookie]").dispatch_event("click")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    [cookie] = [c for c in page.context.cookies() if c["name"] == "sangar-language"]
    assert cookie["sameSite"] == "Lax"

    game = page.url
    page.goto(hosted_server.url)
    fail_once(page, "**/ui/games/*")
    page.click("[data-rename]")
    page.fill("dialog.question input", "Viernes")
    page.keyboard.press("Enter")
    expect(page.locator("dialog #toast")).to_contain_text("no responde")
    page.click("dialog.question .primary")
    expect(page.locator(".games strong")).to_have_text("Viernes")
    lose_reply_once(page, "**/ui/games/*")
    page.click("[data-delete]")
    page.click("dialog.question .primary")
    expect(page.locator("#going")).to_be_hidden()
    page.goto(game)
    page.click("#left button")
    expect(page.locator("#going strong")).to_have_text("Viernes")


def test_orders_chat_take_backs_conceding_and_branching(hosted_server, seat):
    north, south = seat(skirmish()).values()
    page, held = north.page, []
    menu(south, "#take-back")
    expect(south.page.locator("#toast")).to_contain_text("no order to take back")

    page.click('#tabs [data-tab="text"]')
    page.route("**/orders", lambda route: held.append(route), times=1)
    page.fill("#typed-order", "move a by 0,5")
    page.keyboard.press("Enter")
    expect(page.locator("#waiting")).to_be_visible()
    page.click("#end")  # it waits for the move, and is dropped when that fails
    held.pop().abort()
    expect(page.locator("#toast")).to_contain_text("was not carried out")
    assert north.game()["summary"]["phase"] == "movement"

    page.route("**/orders", lambda route: held.append(route), times=1)
    page.fill("#typed-order", "next")
    page.keyboard.press("Enter")
    expect(page.locator("#waiting")).to_be_visible()
    page.fill("#typed-order", "shoot a at z")
    page.keyboard.press("Enter")
    held.pop().continue_()
    expect(page.locator("#log .die").first).to_be_attached()
    expect(page.locator("#waiting")).to_have_count(0)

    menu(north, "#take-back")
    expect(south.page.locator("#offer")).to_contain_text(re.compile("The order: .*fires at"))
    fail_once(south.page, "**/answer")
    south.page.click("#offer .primary")
    expect(south.page.locator("#toast")).to_contain_text(NO_ANSWER)
    south.page.click("#offer .primary")
    undone = page.locator("#log li", has_text="fires at")
    expect(undone).to_contain_text("Taken back")
    expect(undone.locator(".line").first).to_have_css("text-decoration-line", "line-through")

    page.click('#tabs [data-tab="chat"]')
    lose_reply_once(page, "**/chat")
    for text in ("once", "in turn"):
        page.fill("#chat-input", text)
        page.keyboard.press("Enter")
    page.fill("#chat-input", "half a thou")
    page.reload()
    expect(page.locator("#chat-input")).to_have_value("half a thou")
    expect(south.page.locator("#chat li:not(.from-server)")).to_have_text(
        [re.compile("once"), re.compile("in turn")]
    )
    expect(page.locator("#unsent li")).to_have_count(0)

    south.page.click("#open-players")
    south.page.get_by_role("button", name="Hand to the computer").click()
    expect(south.page.locator("#offer")).to_contain_text("The computer is playing")
    menu(south, "#concede")
    south.page.click("dialog.question .primary")
    page.click('.ending [value="step"]')

    before, game = games_in(hosted_server), page.url
    lose_reply_once(page, "**/branches")
    page.click("#extra")
    expect(page.locator("#toast")).to_contain_text(NO_ANSWER)
    page.click("#extra")
    page.wait_for_url(lambda url: url != game)
    assert games_in(hosted_server) == before + 1


def test_a_lesson_begins_once_and_its_coach_outlasts_a_failure(hosted_server, visit):
    page = visit(hosted_server.url).page
    fail_once(page, "**/steps/0")
    page.locator("[data-lesson]").first.dblclick()
    expect(page.locator("#toast")).to_contain_text(NO_ANSWER)
    expect(page.locator("body")).to_have_attribute("data-lesson", "going")


@pytest.fixture
def backup(hosted_server, tmp_path):
    """Copies the stopped server's data to the backup, or back."""

    def copy(*, restore):
        hosted_server.kill()
        data, kept = hosted_server.folder / "data", tmp_path / "backup"
        if restore:
            shutil.rmtree(data)
        shutil.copytree(*((kept, data) if restore else (data, kept)))
        hosted_server.start()

    return copy


def test_a_page_with_a_dead_socket_follows_the_game_and_a_restored_backup(seat, backup):
    north, south = seat(skirmish()).values()
    page = south.page
    page.route_web_socket("**/news*", lambda socket: None)  # it opens, and never speaks or closes
    fail_once(page, "**/picture.svg")
    page.reload()
    page.wait_for_selector("body[data-state]")

    def play(order, text):
        change = {"revision": north.game()["revision"], "orders": [order]}
        assert north.page.request.post(f"{north.routes}/orders", data=change).ok
        assert north.page.request.post(f"{north.routes}/chat", data={"text": text}).ok

    backup(restore=False)
    play("move a by 0,5", "forgotten")
    expect(page.locator("#chat")).to_contain_text("forgotten", timeout=20_000)
    expect(page.locator("#log")).to_contain_text("moves 5")

    page.wait_for_function("() => document.querySelector('#ground').naturalWidth > 0")

    page.route("**/ui/**", lambda route: route.abort())
    backup(restore=True)
    play("move a by 0,3", "instead")  # the same revision and as many lines, but other ones
    page.unroute("**/ui/**")
    expect(page.locator("#chat li")).to_have_text([re.compile("instead")])
    expect(page.locator("#log")).to_contain_text("moves 3")
    expect(page.locator("#log")).not_to_contain_text("moves 5")
