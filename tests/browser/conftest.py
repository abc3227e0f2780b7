import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.serving import Server

PATIENCE = 60_000


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("elsewhere"))
    yield server
    server.kill()


@pytest.fixture
def visit(browser):
    """Open a page in a fresh profile. A script error or a blocked resource fails the test."""
    contexts, faults = [], []
    expect.set_options(timeout=PATIENCE)

    def visit(address, *, speed="instant", owner=True, **settings):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | settings)
        contexts.append(context)
        if owner:  # of every local server; a hosted one has none
            context.add_cookies(Server.owners)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"""localStorage.setItem("sangar.speed", '"{speed}"')""")
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(address)
        return Player(page)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
