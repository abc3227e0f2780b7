"""What a board asks for as it opens, and what it does when Sangar changes under it."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import held
from tests.server.skirmish import skirmish

NOTE_MESSAGE = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", () => (document.documentElement.dataset.heard = ""));
    }
}"""


@pytest.mark.journey
def test_the_view_is_fetched_once(server, visit):
    me = visit(f"{server.url}/join")
    asked = []
    me.page.on("request", lambda request: asked.append(request.url))
    me.page.add_init_script(NOTE_MESSAGE)
    me.page.goto(server.plant(skirmish()))
    me.page.wait_for_selector("html[data-heard]")
    assert len([url for url in asked if "?since=" in url and "/news" not in url]) == 1
    assert len(set(asked) - {f"{server.url}/ui/join"}) <= 8  # the page before may ask late


def test_a_change_between_the_view_and_the_socket_is_not_missed(server, visit):
    me = visit(f"{server.url}/join")
    with held(me.page, "**/bundles/*.js?*"), me.page.expect_response("**/*?since=-1"):
        me.page.goto(server.plant(skirmish()), wait_until="commit")
        me.page.wait_for_function(
            "() => performance.getEntries().some(({ name }) => name.includes('since'))"
        )
        assert me.page.request.patch(me.routes, data={"name": "Renamed"}).ok
    expect(me.page.locator("#game-name")).to_have_text("Renamed")


def test_an_open_page_reloads_after_an_upgrade(server, visit):
    me = visit(server.plant(skirmish()))
    me.wait()

    def from_another_run(route):
        route.fulfill(json=route.fetch().json() | {"run": "restarted"})

    me.page.route("**/orders", from_another_run, times=1)
    me.page.route("**/bundles/version", lambda route: route.fulfill(json="newer"), times=1)
    with me.page.expect_event("load"):
        me.end_quietly()
    assert me.wait() == "shooting"
