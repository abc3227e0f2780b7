import json
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.game_page import GamePage
from tests.serving import Server

TIMEOUT_MS = 60_000
# With no GPU, painting the maps takes longer than all else that a page does.
UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.insertRule("img { opacity: 0 !important }");
    sheet.insertRule("img[loading=lazy] { display: none !important }");
    document.adoptedStyleSheets = [sheet];
}"""


def pytest_configure(config):
    config.addinivalue_line("markers", "own_server: the module needs an empty data folder")
    config.addinivalue_line("markers", "journey: one of the few that CI also runs in Firefox")


def storing(key, value):
    """A script that sets a preference. Firefox also runs it in blank pages, with no storage."""
    stored = json.dumps(json.dumps(value))
    return f"if (location.host) localStorage.setItem('sangar.{key}', {stored})"


@contextmanager
def serving(tmp_path_factory, **options):
    server = Server(tmp_path_factory.mktemp("server"), **options)
    yield server
    server.kill()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory) as server:
        yield server


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    if request.node.get_closest_marker("own_server"):
        with serving(tmp_path_factory) as server:
            yield server
    else:
        yield request.getfixturevalue("shared_server")


@pytest.fixture(scope="module")
def hosted_server(tmp_path_factory):
    with serving(tmp_path_factory, hosted=True) as server:
        yield server


@pytest.fixture(autouse=True)
def clicks_for_taps(pytestconfig, monkeypatch):
    """In Firefox, Playwright's taps do nothing."""
    if pytestconfig.getoption("firefox"):
        monkeypatch.setattr(Page, "tap", Page.click)
        monkeypatch.setattr(Locator, "tap", Locator.click)
        mouse = property(lambda page: SimpleNamespace(tap=page.mouse.click))
        monkeypatch.setattr(Page, "touchscreen", mouse)


@pytest.fixture
def visit(browser):
    """Open a page in a fresh profile. A script error or a blocked resource fails the test."""
    contexts, faults = [], []
    expect.set_options(timeout=TIMEOUT_MS)

    def visit(address, *, speed="instant", owner=True, painted=False, sound=False, **settings):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | settings)
        contexts.append(context)
        if owner:  # of every local server; a hosted one has none
            context.add_cookies(Server.owners)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(storing("speed", speed))
        if not sound:  # opening the audio device takes time
            context.add_init_script(storing("sound", False))
        if not painted:
            context.add_init_script(UNPAINTED)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(address)
        return GamePage(page)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
