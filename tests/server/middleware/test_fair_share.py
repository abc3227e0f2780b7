"""What one address does never refuses another, and never stands in its way."""

import secrets
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from sangar import catalog
from sangar.server.app import create_app
from sangar.server.hosting import Hosting, Settings
from sangar.server.middleware import fair_share, offloading
from sangar.server.services import game_view, questions
from sangar.server.services.rate_limiter import network_of
from sangar.server.services.scheduler import FairQueue
from sangar.server.store import Store
from sangar.server.store.records import MatchRows
from tests.server.club import ADDRESS, Browser, client_at
from tests.server.skirmish import skirmish
from tests.serving import planted

HANGING = {"scenario": "girba", "bots": {"axis": "hangs", "commonwealth": "hangs"}}


def browser_at(client, address, token=None):
    browser = Browser(client_at(client, address))
    if token:
        browser.id = browser.post("/ui/join", token=token).json()["id"]
    return browser


def news_of(browser):
    address = f"wss://club.example/ui/games/{browser.id}/news"
    return browser.client.websocket_connect(address, headers=dict(browser.headers))


def test_a_free_slot_goes_to_each_address_in_rotation():
    queue, served = FairQueue(slots=1, each=1), ""
    waiting = [queue.join(address) for address in "aaaabbc"]
    while waiting:
        [running] = [turn for turn in waiting if turn.done()]
        served += running.address
        waiting.remove(running)
        queue.leave(running)
    assert served == "aabcaba"


def test_a_place_in_a_queue_is_the_order_in_which_the_tickets_then_start():
    queue = FairQueue(slots=1, each=1)
    running = queue.join("first")
    waiting = [queue.join(address) for address in "aaabcb"]
    places = [*map(queue.place_of, waiting)]
    assert (queue.place_of(running), places) == (None, [1, 4, 6, 2, 3, 5])
    for place in range(1, 7):
        queue.leave(running)
        running = waiting[places.index(place)]
        assert running.done()


def test_an_address_has_only_its_share_and_one_turn_of_each_kind():
    queue = FairQueue(slots=4, each=2)
    joined = [queue.join(*asked) for asked in ("ax", "ax", "ay", "az", "bx")]
    assert [turn.done() for turn in joined] == [True, False, True, False, True]
    queue.leave(joined[1])
    queue.leave(joined[0])
    queue.leave(joined[0])
    assert [turn.done() for turn in joined[1:]] == [False, True, True, True]
    assert [queue.join("c").done() for _ in range(2)] == [True, False]


def test_an_ipv6_network_is_one_address_and_a_mapped_ipv4_address_is_itself():
    assert network_of("2001:db8:0:1::1") == network_of("2001:db8:0:1:ffff::2")
    assert network_of("2001:db8:0:1::1") != network_of("2001:db8:0:2::1")
    assert network_of("::ffff:192.0.2.7") == network_of("192.0.2.7") == "192.0.2.7"


@pytest.mark.usefixtures("installed_bots")
def test_games_between_bots_cost_no_one_an_opponent_or_a_hint_even_after_a_restart(store):
    settings = Settings.model_validate({"limits": {"bot_work": 5, "bot_seconds": 3600}})
    for restarted in (False, True):
        with TestClient(create_app(store, Hosting(False, ADDRESS, True, settings))) as client:
            greedy = browser_at(client, "127.0.0.2")
            if not restarted:
                replies = [greedy.post("/ui/games", **HANGING).status_code for _ in range(6)]
                assert replies == [201] * 5 + [429]
            for address in ("127.0.0.2", "127.0.0.3"):
                token = planted(store, skirmish(), {"south": "recruit"}).tokens["north"]
                north = browser_at(client, address, token)
                assert north.post(
                    "/ui/games", scenario="raid", bots={"german": "recruit"}
                ).is_success
                assert north.get("/advice").status_code == 200
                north.give("next", "next", "next")
                assert north.until(lambda view: view["decision"])["summary"]["turn"] == 2


@pytest.mark.usefixtures("installed_bots")
def test_a_game_between_bots_goes_ahead_of_the_unwatched_once_someone_watches(host):
    visitor = browser_at(host(limits={"bot_seconds": 3600}).client, "127.0.0.2")
    visitor.post("/ui/games", **HANGING)
    bots = dict.fromkeys(HANGING["bots"], "recruit")
    visitor.id = visitor.post("/ui/games", scenario="girba", bots=bots).json()["id"]
    assert visitor.view["revision"] == 0
    assert visitor.until(lambda view: view["revision"] > 2)


@pytest.mark.usefixtures("installed_bots")
def test_bots_that_hang_for_one_address_leave_workers_for_another(host, store):
    client = host(limits={"bot_seconds": 3600}).client
    for address, bot in [("127.0.0.2", "hangs")] * 5 + [("127.0.0.3", "recruit")]:
        token = planted(store, skirmish(), {"south": bot}).tokens["north"]
        north = browser_at(client, address, token)
        north.give("next", "next", "next")
    assert north.until(lambda view: view["decision"])["summary"]["turn"] == 2


def test_slow_requests_of_one_address_take_two_threads_and_its_own_limit(host, store, monkeypatch):
    client, tokens = host(limits={"connections": 45}).client, planted(store, skirmish()).tokens
    north = browser_at(client, "127.0.0.3", tokens["north"])
    greedy = browser_at(client, "127.0.0.2", tokens["north"])
    begun, finish, refused = [], threading.Event(), threading.Event()

    def slow_notes(*_):
        begun.append(1)
        finish.wait(120)
        return []

    def ask():
        status = greedy.post("/preview", order="next").status_code
        refused.set()
        return status

    monkeypatch.setattr(questions, "_notes", slow_notes)
    with ThreadPoolExecutor(46) as pool:  # more than the server has threads
        asked = [pool.submit(ask) for _ in range(46)]
        try:
            assert refused.wait(60)
            assert north.give("next").status_code == 200
            assert len(begun) <= 2
        finally:
            finish.set()
    assert sorted(reply.result() for reply in asked) == [200] * 45 + [429]


@pytest.mark.parametrize(("connections", "a_game"), [(2, 20), (20, 2)])
def test_sockets_are_limited_for_each_address(host, store, monkeypatch, connections, a_game):
    monkeypatch.setattr(fair_share, "MOST_SOCKETS_A_GAME", a_game)
    client = host(limits={"connections": connections}).client
    token = planted(store, skirmish()).tokens["north"]
    greedy, other = (browser_at(client, f"127.0.0.{n}", token) for n in (2, 3))
    with ExitStack() as stack:
        for browser in (greedy, greedy, other):
            stack.enter_context(news_of(browser))
        with pytest.raises(WebSocketDisconnect):
            stack.enter_context(news_of(greedy))
        assert greedy.give("next").status_code == 200
    with news_of(greedy) as news:
        greedy.give("next")
        assert news.receive_text() == "2"


def test_large_bodies_that_this_process_must_parse_are_rationed(club):
    def send(address):
        return browser_at(club.client, address).post("/ui/join", token="x" * 4_000_000).status_code

    assert [send(f"127.0.0.{n}") == 429 for n in (2, 2, 3)] == [False, True, False]


def test_json_of_very_many_values_is_refused_before_it_is_parsed(club):
    assert club.browser().post("/ui/join", token="", more=[[]] * 15_000).status_code == 413


def test_no_order_waits_while_the_rows_of_a_new_game_are_made(club, monkeypatch):
    [north] = club.seat(skirmish(), {"south": "recruit"})
    north.change("/concede")
    save, real, writable = north.get("/export").content, MatchRows.of, []

    def written(match, kept):
        with closing(sqlite3.connect(club.store.folder / "games.sqlite", timeout=5)) as other:
            with suppress(sqlite3.OperationalError):
                other.execute("BEGIN IMMEDIATE")
            writable.append(other.in_transaction)
        return real(match, kept)

    club.client.app.state.services.opponents.stop()
    monkeypatch.setattr(MatchRows, "of", written)
    north.send("POST", "/ui/imports?name=game.json", content=save)
    north.post("/branches", moment=0)
    north.post("/rematch", randomness="")
    north.post("/ui/games", scenario="girba")
    club.client.post("/api/games", json={"scenario": "girba"})
    club.friends()
    assert writable == [True] * 6


@pytest.fixture(scope="module")
def with_workers(tmp_path_factory):
    settings = Settings.model_validate({"limits": {"new_games_a_day": 3}})
    with closing(Store(tmp_path_factory.mktemp("data"))) as store:
        app = create_app(store, Hosting(False, ADDRESS, True, settings), use_workers=True)
        with TestClient(app) as client:
            yield client


def test_a_worker_answers_costly_requests_as_this_process_would(with_workers, club, monkeypatch):
    name = f"sangar-visitor={secrets.token_urlsafe(24)}"
    headers = {"Cookie": name, "Accept-Language": "es"}
    asked = [
        ("GET", "/", None),
        ("GET", "/new/girba", None),
        ("GET", "/new/nowhere", None),
        ("GET", "/ui/scenarios/girba/picture.svg", None),
        ("POST", "/ui/workshop/edit", {"data": catalog.start("girba").game.document}),
        ("POST", "/ui/print/girba", {"parts": ["tiles"]}),
    ]

    def replies(client):
        got = (
            client.request(m, ADDRESS + path, json=body, headers=headers) for m, path, body in asked
        )
        return [(reply.status_code, dict(reply.headers), reply.text) for reply in got]

    expected = replies(club.client)
    assert [status for status, *_ in expected] == [200, 200, 404, 200, 200, 422]
    monkeypatch.setattr(catalog, "GAMES", {})  # so that this process could answer none of them
    assert replies(with_workers) == expected


def test_a_long_log_comes_from_a_worker_and_the_latest_order_from_here(with_workers, monkeypatch):
    token = planted(with_workers.app.state.services.store, skirmish()).tokens["north"]
    north = browser_at(with_workers, "127.0.0.5", token)
    north.give("next")
    expected, told_here = north.view, []
    monkeypatch.setattr(offloading, "LONG_LOG", 1)
    monkeypatch.setattr(game_view, "view", lambda viewer, game, since: told_here.append(since))
    assert north.view == expected
    north.get("?since=0")
    assert told_here == [0]


def test_pdfs_asked_for_at_once_are_all_made(with_workers):
    def printed(n):
        reply = browser_at(with_workers, f"127.0.0.{n}").post("/ui/print/girba", parts=["aid"])
        return reply.content[:4]

    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(printed, (2, 2, 2, 3))] == [b"%PDF"] * 4


def test_a_game_made_in_a_worker_is_counted_and_its_bot_plays(with_workers):
    store = with_workers.app.state.services.store
    token = planted(store, skirmish(), {"north": "recruit"}).tokens["south"]
    south = browser_at(with_workers, "127.0.0.4", token)
    replies = [south.post("/branches", moment=0) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [201, 201, 201, 429]
    south.id = replies[0].json()["id"]
    with news_of(south) as news:  # a view would wake the bot by itself
        for _ in range(8):
            if store.games.listing(south.id).revision == 0:
                news.receive_text()
    assert store.games.listing(south.id).revision > 0
