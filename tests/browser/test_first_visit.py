"""Also run against the installed wheel, to show that it holds every file that a page needs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.own_server


@pytest.mark.journey
def test_a_game_starts_in_two_clicks(visit, server):
    me = visit(server.url, painted=True)
    page, missing = me.page, []
    page.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    page.get_by_role("link", name="A quick battle").click()
    page.get_by_role("button", name="Start the battle").click()
    assert me.wait() == "deployment"
    page.wait_for_function("() => document.querySelector('#ground').naturalWidth > 0")

    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.frame_locator("iframe").locator("#movement")).to_be_attached()
    assert missing == []


def test_the_browsers_language_is_used_until_another_is_chosen(visit, server):
    page = visit(server.url, locale="es-ES").page
    expect(page.locator("h1")).to_have_text("El árbitro de tus juegos de guerra")
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_have_text("The referee for your wargames")
