"""Finds and starts the browser, and reports when there is none."""

import gc
import os
import shutil
import signal
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from tests import firefox

NAMES = (
    "chromium-headless-shell",  # the same engine with no window, which takes a third less time
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
)
NO_CHROMIUM = (
    "The browser tests were left out, because no Chromium was found. Install Chromium or Chrome "
    "(`apt install chromium`, or `uv run playwright install chromium`), or set SANGAR_CHROMIUM "
    "to its path."
)


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="use Firefox in place of Chromium")


def pytest_sessionstart():
    """Under nohup, the commands that tests stop by a signal would inherit that it is ignored."""
    for name in ("SIGHUP", "SIGINT"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: None)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests and their imports


def pytest_terminal_summary(terminalreporter):
    if any(NO_CHROMIUM in str(skip.longrepr) for skip in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(NO_CHROMIUM, yellow=True)


_running = ExitStack()


@cache
def _browser(use_firefox):
    from playwright.sync_api import sync_playwright

    playwright = _running.enter_context(sync_playwright())
    if use_firefox:
        return _running.enter_context(firefox.launch(playwright))
    chosen = os.environ.get("SANGAR_CHROMIUM")
    found = [*map(shutil.which, NAMES), *USUAL_PLACES, playwright.chromium.executable_path]
    path = next((p for p in ([chosen] if chosen else found) if p and Path(p).is_file()), None)
    if path is None:
        _running.close()
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    return _running.enter_context(playwright.chromium.launch(executable_path=path))


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """The browser is kept from one browser test to the next, and stopped before any other test.

    Playwright keeps an event loop running, under which those could not start their own.
    """
    if nextitem is None or nextitem.path.parent.name != "browser":
        _browser.cache_clear()
        _running.close()


@pytest.fixture
def browser(pytestconfig):
    return _browser(pytestconfig.getoption("firefox"))
