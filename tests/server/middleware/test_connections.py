"""Deadlines and limits on real sockets, all on loopback."""

import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial

import pytest
import uvicorn

from sangar.server.app import create_app
from sangar.server.hosting import Hosting, Settings
from sangar.server.middleware import connections
from tests.server.club import ADDRESS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only it answers at 127.0.0.2")

GET = b"GET /web/art/mark.svg HTTP/1.1\r\nHost: club.example\r\n"
POST = b"POST /ui/join HTTP/1.1\r\nHost: club.example\r\nContent-Length: 100\r\n"


@pytest.fixture
def send(store):
    """Open a connection from an address, and send it these bytes. An address may have three."""
    settings = Settings.model_validate({"limits": {"connections": 3}})
    server = uvicorn.Server(
        uvicorn.Config(
            create_app(store, Hosting(False, ADDRESS, True, settings)),
            http=partial(connections.Connection, connections.IdleConnections(3, 100)),
            log_config=None,
        )
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        place = listener.getsockname()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        with ExitStack() as stack:

            def send(content, address="127.0.0.2"):
                line = stack.enter_context(socket.create_connection(place, 30, (address, 0)))
                line.sendall(content)
                return line

            yield send
        server.should_exit = True
        thread.join()


def until_closed(line):
    heard = b""
    with suppress(ConnectionError):
        while more := line.recv(65536):
            heard += more
    return heard


def status(line):
    return int(line.recv(65536).split()[1])


@pytest.mark.parametrize(
    ("sent", "first_line"),
    [
        (b"", b""),
        (GET, b""),
        (GET + b"\r\n" + GET, b"HTTP/1.1 200 OK"),
        (POST + b"\r\n{", b"HTTP/1.1 408 Request Timeout"),
    ],
)
def test_a_request_that_is_never_finished_is_cut_off(send, monkeypatch, sent, first_line):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 0.3)
    assert until_closed(send(sent)).split(b"\r\n")[0] == first_line


def test_a_connection_waits_longer_for_its_next_request_but_not_for_the_end_of_it(
    send, monkeypatch
):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 0.3)
    line = send(b"HEAD" + GET[3:] + b"\r\n")
    assert status(line) == 200
    time.sleep(0.6)
    line.sendall(GET + b"\r\n")
    assert status(line) == 200
    line.sendall(GET)
    assert b"HTTP" not in until_closed(line)


def test_a_head_that_trickles_in_gains_no_time(send, monkeypatch):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 0.2)
    line = send(GET + b"Slow: ")

    def trickle():
        for _ in range(1000):
            line.sendall(b"x")
            time.sleep(0.02)

    with pytest.raises(ConnectionError):
        trickle()


def test_endless_heads_and_pipelines_are_cut_off(send, monkeypatch):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 3600)
    with pytest.raises(ConnectionError):
        send(GET + b"Long: " + b"x" * 50_000_000)
    assert status(send(GET + b"A: b\r\n" * 300 + b"\r\n")) == 400
    assert until_closed(send((GET + b"\r\n") * 100)).count(b"200 OK") < 100


@pytest.mark.parametrize(("address", "cut"), [("127.0.0.2", True), ("127.0.0.1", False)])
def test_an_address_loses_its_oldest_idle_connection_unless_it_is_a_proxy(
    send, monkeypatch, address, cut
):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 3600)
    other = send(GET, "127.0.0.3")
    oldest, *_, newest = (send(GET, address) for _ in range(4))
    for line in (newest, other) if cut else (newest, other, oldest):
        line.sendall(b"\r\n")
        assert status(line) == 200
    assert not cut or until_closed(oldest) == b""


def test_behind_a_proxy_half_sent_bodies_count_against_the_visitor_s_own_network(send, monkeypatch):
    monkeypatch.setattr(connections, "TIMEOUT_SECONDS", 3600)

    def through_the_proxy(head, visitor):
        return status(send(head + b"X-Forwarded-For: %s\r\n\r\n" % visitor, "127.0.0.1"))

    for n in range(3):
        assert through_the_proxy(POST + b"Expect: 100-continue\r\n", b"2001:db8::%d" % n) == 100
    assert through_the_proxy(GET, b"2001:db8::9") == 429
    assert through_the_proxy(GET, b"2001:db8:0:1::9") == 200


def test_the_soft_file_limit_is_raised_as_far_as_the_hard_one():
    script = (
        "from resource import *;"
        f"from {connections.__name__} import raise_file_limit;"
        "setrlimit(RLIMIT_NOFILE, (256, 1000));"
        "print(raise_file_limit(), *getrlimit(RLIMIT_NOFILE))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"1000"] * 3
