import os
import sys
from pathlib import Path
from queue import Queue

import ifaddr
import pytest

from sangar.cli import serve
from sangar.core import Message, SangarError
from sangar.server import startup
from sangar.server.data_folder import RunningServer
from sangar.server.hosting import own_address

URL = "http://127.0.0.1:1916/"


@pytest.fixture
def served(monkeypatch):
    """What the server was started with. It gets ready without listening, and is interrupted."""
    calls = []

    def stand_in(host, port, data, url, ready, recover):
        calls.append((host, port, data, url))
        ready(RunningServer(URL.rstrip("/"), url))
        raise KeyboardInterrupt

    monkeypatch.setattr(startup, "serve", stand_in)
    return calls


@pytest.fixture
def opened(monkeypatch):
    urls = Queue()
    monkeypatch.setattr(serve, "open_browser", urls.put)
    return urls


def test_sangar_alone_serves_on_loopback_and_opens_the_browser(sangar, served, opened):
    run = sangar("")
    assert served == [("127.0.0.1", None, startup.default_folder(), None)]
    assert opened.get(timeout=30) == URL
    assert (run.status, run.err) == (0, "")
    assert URL in run.out
    assert "Ctrl-C" in run.out


@pytest.mark.parametrize("url", ["https://club.example", "HTTPS://Club.example:443/"])
def test_serving_others_says_where_they_find_it_as_a_browser_would(sangar, served, opened, url):
    run = sangar(f"serve --port 81 --data games --url {url} --no-browser")
    assert served == [("127.0.0.1", 81, Path("games"), "https://club.example")]
    assert "reach it at https://club.example." in run.out
    assert opened.empty()


@pytest.mark.parametrize(
    ("found", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "192.168.1.20"], "192.168.1.20"),
        (["169.254.3.3", "10.0.0.2"], "10.0.0.2"),
        (["127.0.0.1"], None),
    ],
)
def test_links_on_a_home_network_get_its_likeliest_address(monkeypatch, found, best):
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_address() == best


def test_a_server_that_cannot_start_exits_1(sangar, monkeypatch):
    def stand_in(*_):
        raise SangarError(Message("os.EADDRINUSE"))

    monkeypatch.setattr(startup, "serve", stand_in)
    assert sangar("serve --lang es") == (1, "", "el puerto está ocupado\n")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")
def test_the_browser_is_given_the_address_but_not_the_terminal(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\ntest -t 0 || echo "$1 $TERM" > opened\n')
    os.mkfifo("opened")
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("TERM", "xterm")
    serve.open_browser(URL)
    given = Path("opened").read_text()
    assert given.startswith(URL)
    assert "xterm" not in given
