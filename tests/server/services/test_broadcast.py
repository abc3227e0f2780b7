from types import SimpleNamespace

from sangar.server.services import broadcast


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
