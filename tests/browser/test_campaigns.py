"""Campaigns: played alone across a restart, against a friend, and written in the Workshop."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import GamePage
from tests.browser.test_accessibility import SCREENS, check
from tests.campaigns.small import FOLDER, LANE

pytestmark = pytest.mark.own_server


@pytest.fixture(scope="module", autouse=True)
def _lane(server):
    (folder := server.folder / "data" / "campaigns").mkdir()
    for file in (LANE, FOLDER / "skirmish.toml"):
        shutil.copy(file, folder)


def concede(page):
    GamePage(page).wait()
    page.click("#open-menu")
    page.click("#concede")
    page.click("dialog.question .primary")


def back_to_the_campaign(page):
    page.click(".ending .primary")
    page.wait_for_selector(".campaign")


def test_a_campaign_cannot_be_begun_before_its_script_has_come(server, visit):
    page = visit(f"{server.url}/campaigns/new/own-lane").page
    expect(page.locator("#begin")).to_be_enabled()
    page.route("**/new-campaign.js*", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    expect(page.locator("#begin")).to_be_disabled()


def test_a_campaign_goes_on_after_a_restart_and_ends_in_the_record(server, visit):
    page = visit(server.url).page
    expect(page.locator(".fault")).to_have_count(0)
    page.click("#campaigns a:has-text('The lane')")
    page.click("#begin")
    expect(page.locator("#muster h2")).to_have_text("Muñoz's <A&B> Company")
    page.check("[data-unit=one] input")
    expect(page.locator("[data-unit=two] input")).not_to_be_checked()  # there is one place
    page.click("#fight")
    GamePage(page).wait()
    page.click("#tabs [data-tab=forces]")
    expect(page.locator("#forces-tab")).to_contain_text('No. 1 "Platoon"')
    concede(page)
    back_to_the_campaign(page)

    server.kill()
    server.start()
    page.goto(server.url)
    page.click("#campaigns-going a")
    expect(page.locator("#next-battle h2")).to_have_text("The ford")
    expect(page.locator("#tally")).to_contain_text("3 replacements")
    expect(page.locator("[data-unit=two] summary")).to_contain_text("Stayed out")
    check(page)
    for _ in range(2):
        page.click("#fight")
        concede(page)
        back_to_the_campaign(page)
    expect(page.locator("#ending h2")).to_have_text("The lane is shut")
    page.goto(server.url)
    expect(page.locator("#campaigns .scenarios a:has-text('The lane')")).to_contain_text("Defeat")


def test_a_battle_begins_when_both_friends_have_chosen(server, visit):
    host = visit(f"{server.url}/campaigns/new/own-lane").page
    host.check("[name=opponent][value='']")
    host.click("#begin")
    link = host.input_value(".link[data-kind=invitation] input")
    host.click("#fight")
    host.wait_for_selector("#change")

    guest = visit(link, owner=False, **SCREENS["es"]).page
    guest.fill("#player input", "Inés")
    guest.tap("#invitation .primary")
    expect(guest.locator("#enemy-ready")).to_be_visible()
    assert guest.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check(guest)
    guest.tap("#fight")
    for page in (guest, host):
        page.wait_for_url("**/games/*")
    assert host.url == guest.url


def test_the_workshop_shows_a_fault_as_it_is_typed_and_plays_the_mended_file(server, visit):
    page = visit(f"{server.url}/workshop/campaign?source=over-the-top").page
    expect(page.locator("#route svg")).to_be_visible()
    sound = page.input_value("#text")
    page.fill("#text", sound.replace('next = "end"', 'next = "nowhere"'))
    expect(page.locator("#verdict.faulty")).to_contain_text("“nowhere”")
    page.fill("#text", sound.replace("My campaign", "<i>Mine</i>"))
    page.click("#save")
    expect(page.locator("#new-game h1")).to_have_text("<i>Mine</i>")
