"""What a board asks for as it opens, and what it does when Sangar changes under it."""

from playwright.sync_api import expect

from tests.browser.network import held
from tests.server.skirmish import skirmish


def test_the_view_is_fetched_once(server, visit):
    me = visit(f"{server.url}/join")
    asked = []
    me.page.on("request", lambda request: asked.append(request.url))
    with me.page.expect_websocket() as opened:
        me.page.goto(server.plant(skirmish()))
    opened.value.wait_for_event("framereceived")
    assert len([url for url in asked if "?since=" in url]) == 1
    assert len(asked) <= 8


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
