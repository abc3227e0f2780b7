"""Only its owner owns a local Sangar, and one server has a data folder at a time."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx2
import pytest

from sangar.catalog import find_built_in
from sangar.server import startup
from sangar.server.store import FILE_NAME, Store
from tests.server.skirmish import skirmish
from tests.serving import Server

posix = pytest.mark.skipif(sys.platform == "win32", reason="signals and permissions differ")


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.kill()


def browser(**more):
    return httpx2.Client(trust_env=False, follow_redirects=True, timeout=60, **more)


def test_a_client_without_the_token_is_a_visitor_and_is_told_how_to_get_in(client, plant, store):
    game = plant(skirmish(), name="Ypres")
    assert "Ypres" in client.get("/").text
    assert "You are a visitor" not in client.get("/").text
    client.cookies = {client.app.state.services.hosting.owner.cookie: "guess"}
    for path in ("/", "/?token=guess", "/?token=é", "/ui/my-games"):
        assert "Ypres" not in client.get(path).text
    assert "You are a visitor" in client.get("/").text
    assert str(store.folder) not in client.get("/").text
    for path in (game, f"{game}/export", game.removeprefix("/ui")):
        assert client.get(path).status_code == 404
    assert (client.delete(game).status_code, store.games.count()) == (404, 1)


def test_a_program_needs_no_token_to_play_the_owners_scenario(client, store):
    (store.folder / "scenarios").mkdir()
    shutil.copy(find_built_in("girba").folder / "girba.toml", store.folder / "scenarios/mine.toml")
    client.cookies.clear()
    made = client.post("/api/games", json={"scenario": "own-mine"}).json()
    bearer = {"Authorization": f"Bearer {made['tokens']['axis']}"}
    assert client.get(f"/api/games/{made['id']}", headers=bearer).json()["sides"] == ["axis"]


def test_the_browser_stays_the_owner_after_a_kill_and_on_another_port(server):
    server.plant(skirmish(), name="Ypres")
    with browser() as owner, browser() as other:
        page = owner.get(server.link)
        assert ("Ypres" in page.text, str(page.url)) == (True, f"{server.url}/")
        old = urlsplit(server.link).query
        server.kill()
        server.port = 0
        server.start()
        assert "Ypres" in owner.get(server.url).text
        assert "Ypres" not in other.get(f"{server.url}/?{old}").text
        assert "Ypres" in other.get(server.link).text


@posix
def test_a_second_sangar_opens_the_first_with_no_token_on_a_command_line(server, tmp_path):
    script = tmp_path / "browser"
    script.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    script.chmod(0o755)
    os.mkfifo(tmp_path / "opened")
    command = [sys.executable, "-m", "sangar", "serve", "--data", tmp_path / "data", "--port", "0"]
    env = os.environ | {"BROWSER": str(script)}
    second = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=60, check=True
    )
    assert server.link in second.stdout
    opened = (tmp_path / "opened").read_text().strip()
    page = Path(url2pathname(urlsplit(opened).path))
    assert "token" not in urlsplit(opened).query
    assert server.link in page.read_text()
    assert page.stat().st_mode & 0o077 == 0


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_after_a_signal_the_database_file_alone_has_every_game(server, tmp_path, name):
    with browser() as client:
        assert client.post(f"{server.url}/api/games", json={"scenario": "girba"}).is_success
    server.process.send_signal(getattr(signal, name))
    assert server.process.wait(60) == 0
    with closing(sqlite3.connect(shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path))) as copy:
        assert copy.execute("SELECT COUNT(*) FROM games").fetchall() == [(1,)]


@posix
@pytest.mark.parametrize("shared", [False, True])
def test_an_existing_data_folder_becomes_private(tmp_path, shared):
    Store(tmp_path).close()
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "hosting.toml").touch()
    if shared:
        (tmp_path / "letter.txt").touch()
    for path in (tmp_path, *tmp_path.iterdir()):
        path.chmod(0o755)
    with closing(Store(tmp_path)):
        assert (tmp_path / f"{FILE_NAME}-wal").exists()
        readable = {path for path in (tmp_path, *tmp_path.iterdir()) if path.stat().st_mode & 0o077}
    assert readable == ({tmp_path, tmp_path / "letter.txt"} if shared else set())


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this system has no IPv6")
def test_every_ipv6_interface_includes_the_ipv4_address_that_is_printed():
    with startup._listen("::", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()
