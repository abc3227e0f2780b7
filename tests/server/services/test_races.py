"""What one visitor must not be able to do to the others, by asking often or at the right moment."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.websockets import WebSocketDisconnect

from sangar.server.services import chat, games, seats
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.scheduler import current_address
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.club import client_at
from tests.server.skirmish import skirmish


def first(monkeypatch, owner, name, interruption):
    """Let something else happen just before the next call."""
    real = getattr(owner, name)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, real)
        interruption()
        return real(*arguments)

    monkeypatch.setattr(owner, name, interrupted)


def move_from_elsewhere(browser):
    """One address's requests take turns, so only another's can come in the middle of one."""
    browser.client = client_at(browser.client, "127.0.0.2")
    browser.give("move a by 0,1")


def test_a_seat_is_not_taken_from_a_player_who_has_just_come_back(host, monkeypatch):
    north, south = host(abandoned_after_days=0).seat(skirmish())
    first(monkeypatch, seats, "require_opponent", lambda: move_from_elsewhere(north))
    assert south.post("/deputy", side="north", bot="recruit").status_code == 409
    assert north.view["company"]["seats"]["north"]["bot"] is None


def test_a_seat_cannot_spoil_the_others_orders_or_fill_the_chat_by_handing_over(club, monkeypatch):
    north, south = club.seat(skirmish())
    assert south.post("/deputy", side="south", bot=None).is_success
    assert (north.view["revision"], north.chat()) == (0, [])
    monkeypatch.setattr(chat, "MOST_LINES", 1)
    bots = ("recruit", None, "recruit")
    replies = [south.post("/deputy", side="south", bot=bot) for bot in bots]
    assert [reply.status_code for reply in replies] == [204, 204, 429]


def test_conceding_lands_though_an_order_gets_in_first_and_its_receipt_says_so(club, monkeypatch):
    north, south = club.seat(skirmish())
    first(monkeypatch, games.GameService, "play_out", lambda: move_from_elsewhere(north))
    view = south.post("/concede", revision=0, receipt="mine").json()
    assert (view["revision"], view["summary"]["result"]) == (2, "north")
    assert south.post("/receipt", revision=0, receipt="mine").json() == {"landed": True}
    assert south.post("/receipt", revision=0, receipt="other").json() == {"landed": False}


def test_a_token_that_watches_cannot_delete_a_game_that_waits_for_its_players(club):
    asked = {"scenario": "no-mans-land", "invite": ["british", "german"]}
    made = club.client.post("/api/games", json=asked).json()
    club.browser(made["spectator"]).send("DELETE", "")
    assert club.store.games.count() == 1


def test_a_replaced_link_hears_no_more_news(club):
    north, _ = club.seat(skirmish())
    watcher = club.browser(north.link("spectator", "north"))
    address = f"wss://club.example/ui/games/{north.id}/news"
    with club.client.websocket_connect(address, headers=watcher.headers) as news:
        north.link("spectator", "north")
        north.give("next")
        with pytest.raises(WebSocketDisconnect):
            [news.receive_text() for _ in range(2)]


@pytest.mark.usefixtures("installed_bots")
def test_the_limit_on_bot_work_holds_for_branches_and_rematches_and_advice_counts_once(host):
    club = host(limits={"bot_work": 1, "bot_seconds": 3600})
    [north] = club.seat(skirmish(), {"south": "hangs"})
    parts = club.client.app.state.services
    game = parts.games.open(north.id)
    token = current_address.set("testclient")
    assert parts.opponents.advise(game, "north", "hangs") is parts.opponents.advise(
        game, "north", "hangs"
    )
    current_address.reset(token)
    north.change("/concede")
    assert north.post("/branches", moment=0).status_code == 429
    assert north.post("/rematch", randomness="").status_code == 429


def test_a_write_on_its_way_to_the_disk_is_not_seen_and_holds_up_no_reader(club):
    north, _ = club.seat(skirmish())
    name = north.view["name"]
    with ThreadPoolExecutor(1) as pool, club.store.transaction():
        club.store.games.set(north.id, "name", "Unfinished")
        assert pool.submit(lambda: north.view["name"]).result(timeout=60) == name
    assert north.view["name"] == "Unfinished"


def test_only_so_many_orders_can_be_undone_and_a_restart_keeps_those(club, monkeypatch):
    monkeypatch.setattr(games, "MOST_UNDOABLE", 2)
    north, _ = club.seat(skirmish(north=[unit(f"u{n}", *row(50, 4 * n, 6)) for n in range(1, 5)]))
    seen = [north.give(f"move u{n} by 1,0").json()["summary"] for n in (1, 2, 3)]
    match = games.GameService(club.store, Broadcast()).open(north.id).match
    assert len(match.undoable) == 2
    for summary in seen[1::-1]:
        match.undo()
        assert match.summary() == summary


def test_each_seat_reads_the_same_moment_in_its_own_language(club):
    north, _ = club.seat(skirmish())
    english = north.view["decision"]["prompt"]
    north.headers["Accept-Language"] = "es"
    assert north.view["decision"]["prompt"] != english
