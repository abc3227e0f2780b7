from contextlib import ExitStack
from types import SimpleNamespace

from sangar.server.routes import play
from sangar.server.services import broadcast
from tests.server.skirmish import skirmish


def test_a_late_listener_learns_whether_it_missed_news_meant_for_it(monkeypatch):
    clock = SimpleNamespace(now=100, time=lambda: clock.now)
    monkeypatch.setattr(broadcast, "time", clock)
    news = broadcast.Broadcast()
    assert news.may_have_missed("game", "north", 99)  # from before the server started
    clock.now = 102
    news.announce("other")
    news.announce("game", 1, only="south")
    assert not news.may_have_missed("game", "north", 101)
    assert news.may_have_missed("game", "south", 101)
    assert not news.may_have_missed("game", "south", 103)
    news.announce("game")
    assert news.may_have_missed("game", "north", 101)
    clock.now += broadcast.REMEMBERED_SECONDS + 5
    assert news.may_have_missed("game", "north", 103)  # too long ago to tell


def test_with_more_pages_each_is_told_to_expect_fewer_heartbeats(club, monkeypatch):
    monkeypatch.setattr(play, "HEARTBEAT_SECONDS", 0)
    monkeypatch.setattr(broadcast, "HEARTBEATS_A_SECOND", 1)
    north, _ = club.seat(skirmish())
    address = f"wss://club.example/ui/games/{north.id}/news"
    with ExitStack() as pages:
        heard = [
            pages.enter_context(
                club.client.websocket_connect(address, headers=north.headers)
            ).receive_text()
            for _ in range(4)
        ]
    assert heard == ["alive 2", "alive 2", "alive 3", "alive 4"]
    assert club.client.app.state.services.broadcast.heartbeat_seconds == 2
