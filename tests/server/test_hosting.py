import json
import queue
import re
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from starlette.websockets import WebSocketDisconnect

from sangar import InvalidFile, cli
from sangar.server.bodies import DAY
from sangar.server.hosting import Hosting, Settings, read_settings
from sangar.server.services import notices
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.store import Store, clocks
from tests.server.skirmish import skirmish
from tests.serving import planted


@pytest.mark.parametrize(
    ("limit", "words"), [("games", "keeps 2 games"), ("new_games_a_day", "2 new games a day")]
)
def test_games_past_a_limit_are_refused(host, limit, words):
    browser = host(limits={limit: 2}).browser()
    replies = [browser.post("/ui/games", scenario="no-mans-land") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [201, 201, 429]
    assert words in replies[-1].json()["message"]


def test_a_flood_is_refused_until_it_eases(host, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("sangar.server.services.rate_limiter.monotonic", lambda: now[0])
    browser = host(limits={"requests_a_second": 2}).browser()
    assert [browser.page("/join").status_code for _ in range(7)] == [200] * 6 + [429]
    assert browser.page("/web/shell/dom.js").status_code == 200
    now[0] += 1
    assert [browser.page("/join").status_code for _ in range(3)] == [200, 200, 429]


def test_a_visitor_is_not_told_where_the_server_keeps_its_files(club):
    north, _ = club.seat(skirmish())
    club.store.database.run("PRAGMA query_only = ON")
    assert north.give("next").status_code == 507
    north.page("/")
    assert not any(str(club.store.folder) in text for text in north.received)


def test_the_operators_file_may_be_missing_and_its_mistakes_are_named(tmp_path):
    assert read_settings(tmp_path) == Settings()
    (tmp_path / "hosting.toml").write_bytes(b"\xef\xbb\xbf[limits]\r\ngames = 5\r\n")
    assert read_settings(tmp_path).limits.games == 5
    (tmp_path / "hosting.toml").write_text("[limits]\ngame = 5\n")
    with pytest.raises(InvalidFile, match=r"hosting\.toml, limits\.game: .*games"):
        read_settings(tmp_path)


@pytest.fixture
def mailbox():
    """A stand-in for a messaging service: its Apprise address, and what it has been sent."""
    sent = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"json://127.0.0.1:{server.server_port}", sent
        server.shutdown()


def test_each_wait_gets_one_notice_and_only_where_the_operator_allows(host, mailbox, monkeypatch):
    url, sent = mailbox
    monkeypatch.setattr(notices, "LOOK_SECONDS", 0.01)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    north, south = host(notices={"club": url}, notice_after_seconds=0).seat(skirmish())
    assert south.send("PUT", "/preferences", json={"player": "", "notify": url}).status_code == 403
    assert (
        south.send("PUT", "/preferences", json={"player": "", "notify": "club"}).status_code == 403
    )
    assert south.post("/sharing", tokens=[]).json()["notices"] == []
    assert south.page("/notices/guess").status_code == 404
    for browser in (north, south):
        opened = browser.page(
            f"/notices/{notices.notice_tokens(Settings(notices={'club': url}))['club']}"
        )
        browser.headers["Cookie"] += "".join(f"; {k}={v}" for k, v in opened.cookies.items())
    assert south.post("/sharing", tokens=[]).json()["notices"] == ["club"]
    north.send("PATCH", "", json={"name": "[Open](https://example.org/x) <!here> *a* www.a.org"})
    south.headers["Accept-Language"] = "es"
    south.send("PUT", "/preferences", json={"player": "@everyone", "notify": "club"})
    north.send("PUT", "/preferences", json={"player": "Ana", "notify": "club"})

    north.give("next", "next", "next")
    first = sent.get(timeout=60)["message"]
    assert first.startswith("@\u200beveryone, te toca")
    assert not re.search(r"[][<>*/]|\w[.:]\S", first.splitlines()[0])
    assert "Open" in first
    assert first.endswith(f"https://club.example/games/{north.id}")
    south.give("move z by 0,1")
    south.post("/chat", text="Thinking")
    north.post("/take-back")
    south.change("/take-back/answer", agreed=True)
    assert sent.get(timeout=60)["message"].startswith("Ana, it is your move")
    south.change("/concede")
    rematch = south.post("/rematch", randomness="").json()["id"]
    offer = sent.get(timeout=60)["message"]
    assert offer.startswith("Ana, you are offered a rematch")
    assert offer.endswith(f"/games/{rematch}")
    assert sent.empty()


def test_a_player_who_is_short_of_time_gets_a_notice(host, mailbox, monkeypatch):
    url, sent = mailbox
    monkeypatch.setattr(notices, "LOOK_SECONDS", 0.01)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    uptime = SimpleNamespace(now=time.monotonic(), monotonic=lambda: uptime.now)
    monkeypatch.setattr(clocks, "time", uptime)
    club = host(notices={"club": url})
    north, _ = club.table(skirmish(), clock={"days": 4}).values()
    seat = club.store.seats.of(north.id)["north"]
    club.store.seats.put(north.id, seat._replace(notify="club", player="Ana"))
    uptime.now += 3.5 * DAY
    assert sent.get(timeout=60)["message"].startswith("Ana, your time is running out")


def test_the_operator_is_shown_the_link_for_each_notice_address(store, capsys):
    (store.folder / "hosting.toml").write_text('[notices]\nClub = "json://127.0.0.1"\n')
    assert cli.run(["notices", "--data", str(store.folder)]) == 0
    token = notices.notice_tokens(read_settings(store.folder))["Club"]
    assert f"Club: http://127.0.0.1:1916/notices/{token}" in capsys.readouterr().out


def test_a_notice_address_that_apprise_cannot_read_stops_the_start(store):
    hosting = Hosting(settings=Settings(notices={"club": "pigeon:coo"}))
    with pytest.raises(InvalidFile, match=r"notices\.club"):
        notices.check_notices(hosting, store)


def test_a_backup_taken_during_play_is_a_whole_data_folder(store, tmp_path_factory, capsys):
    games, id, stop = (
        GameService(store, Broadcast()),
        planted(store, skirmish()).id,
        threading.Event(),
    )
    (store.folder / "scenarios").mkdir()
    (store.folder / "scenarios" / "año.toml").write_text("# mine")

    def play():
        while not stop.is_set():
            games.change(games.open(id), lambda match: match.order("move a by 0,5"))
            games.change(games.open(id), lambda match: match.undo())

    copy = tmp_path_factory.mktemp("backups") / "copy"
    command = ["backup", str(copy), "--data", str(store.folder), "--lang", "en"]
    player = threading.Thread(target=play)
    player.start()
    try:
        assert cli.run(command) == 0
    finally:
        stop.set()
        player.join()
    assert (copy / "scenarios" / "año.toml").read_text() == "# mine"
    with closing(Store(copy)) as restored:
        listing, match = GameService(restored, Broadcast()).open_whole(id)
    moved = match.summary()["units"]["a"]["figures"][0] == [50, 35]
    assert moved == (listing.revision % 2 == 1) == (match.log.order == "move a by 0,5")
    assert cli.run(command) == 1
    assert "exists already" in capsys.readouterr().err


def test_a_backup_of_the_wrong_folder_makes_nothing(tmp_path):
    assert cli.run(["backup", str(tmp_path / "copy"), "--data", str(tmp_path / "typo")]) == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["club.example", "ftp://club.example", "https://club.example/war"])
def test_a_public_address_must_be_a_sites_root(url, tmp_path):
    assert cli.run(["serve", "--url", url, "--data", str(tmp_path), "--no-browser"]) == 2


def test_only_so_many_pages_are_told_of_a_games_changes(club, monkeypatch):
    monkeypatch.setattr("sangar.server.services.broadcast.MOST_LISTENERS", 1)
    north, south = club.seat(skirmish())
    with pytest.raises(WebSocketDisconnect):
        north.until(lambda _: south.until(lambda view: True))
    assert south.until(lambda view: True)
