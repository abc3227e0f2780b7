import sys
from pathlib import Path
from queue import Queue

import pytest

from sangar.cli import serving
from sangar.core import Message, SangarError
from sangar.server import running

URL = "http://127.0.0.1:1916/"


@pytest.fixture
def served(monkeypatch):
    """What the server was started with. It gets ready without listening, and is interrupted."""
    calls = []

    def serve(host, port, data, ready):
        calls.append((host, port, data))
        ready(URL)
        raise KeyboardInterrupt

    monkeypatch.setattr(running, "serve", serve)
    return calls


@pytest.fixture
def opened(monkeypatch):
    urls = Queue()
    monkeypatch.setattr(serving, "open_browser", urls.put)
    return urls


def test_sangar_alone_serves_on_loopback_and_opens_the_browser(sangar, served, opened):
    run = sangar("")
    assert served == [("127.0.0.1", None, None)]
    assert opened.get(timeout=30) == URL
    assert (run.status, run.err) == (0, "")
    assert URL in run.out
    assert "Ctrl-C" in run.out


def test_serving_beyond_loopback_is_warned_of(sangar, served, opened):
    run = sangar("serve --host 0.0.0.0 --port 81 --data games --no-browser")
    assert served == [("0.0.0.0", 81, Path("games"))]
    assert "Anyone who can reach it" in run.err
    assert opened.empty()


def test_a_server_that_cannot_start_exits_1(sangar, monkeypatch):
    def serve(*_):
        raise SangarError(Message("os.EADDRINUSE"))

    monkeypatch.setattr(running, "serve", serve)
    assert sangar("serve --lang es") == (1, "", "el puerto está ocupado\n")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_browser_is_given_the_address_but_not_the_terminal(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\ntest -t 0 || echo "$1 $TERM" > opened\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("TERM", "xterm")
    serving.open_browser(URL)
    assert Path("opened").read_text().startswith(URL)
    assert "xterm" not in Path("opened").read_text()
