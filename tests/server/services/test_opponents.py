import pytest

from sangar import catalog
from tests.games.afrika_korps.desert import desert
from tests.server.skirmish import skirmish
from tests.serving import planted

pytestmark = pytest.mark.usefixtures("installed_bots")


def against(club, bot):
    [north] = club.seat(skirmish(), {"south": bot})
    north.give("next", "next", "next")
    return north


def test_a_bot_that_thinks_for_ever_holds_up_no_request_and_no_other_game(host):
    club = host(limits={"bot_seconds": 3600})
    stuck = against(club, "hangs")
    assert against(club, "recruit").until(lambda view: view["decision"])["summary"]["turn"] == 2
    assert (stuck.view["summary"]["to_act"], stuck.view["decision"]) == ("south", None)
    assert stuck.give("next").json()["rule"] == "turn"


def test_those_who_wait_for_a_slow_bot_are_told_their_place_and_a_quick_one_plays_on(host):
    club = host(limits={"bot_seconds": 3600})
    people = [against(club, "hangs") for _ in range(5)]
    assert [north.view["company"]["queue"] for north in people] == [None, None, 1, 2, 3]
    quick = against(club, "recruit").until(lambda view: view["decision"])
    assert (quick["summary"]["turn"], quick["company"]["queue"]) == (2, None)


@pytest.mark.parametrize(
    ("bot", "logged"),
    [
        ("breaks", "ZeroDivisionError"),
        ("cheats", "Refusal"),
        ("crashes", "its process ended"),
        ("hangs", "overran its 0.2 seconds"),
        ("uninstalled", "no opponent called"),
    ],
)
def test_a_bot_that_fails_or_overruns_plays_a_legal_order_that_is_logged_and_counted(
    host, bot, logged, caplog, capfd
):
    club = host(limits={"bot_seconds": 0.2 if bot == "hangs" else 60})
    north = against(club, bot)
    view = north.until(lambda view: view["company"]["lines"])
    assert any(entry["side"] == "south" for entry in view["entries"])
    assert "a legal order was given in its place" in north.chat()[0]
    assert club.store.games.listing(north.id).bot_failures >= 1
    assert logged in caplog.text + capfd.readouterr().err


def test_a_hint_that_overruns_says_that_it_failed(host, monkeypatch):
    monkeypatch.setattr(catalog, "ADVISER", "hangs")
    north, _ = host(limits={"bot_seconds": 0.2}).seat(skirmish())
    assert north.get("/advice").json()["failed"]


def test_an_installed_bot_is_offered_in_the_browser(club):
    assert 'name="opponent" value="approaches"' in club.browser().page("/new/girba").text
    assert club.browser().post("/ui/games", scenario="girba", bots={"axis": "hangs"}).is_success


def test_new_work_past_the_limit_is_refused_and_people_still_play(host):
    club = host(limits={"bot_work": 1, "bot_seconds": 3600})
    against(club, "hangs")
    reply = club.browser().post("/ui/games", scenario="girba", bots={"axis": "recruit"})
    assert (reply.status_code, "1 position for" in reply.json()["message"]) == (429, True)
    north, _ = club.seat(skirmish())
    assert north.get("/advice").status_code == 429
    assert north.give("next").status_code == 200


def test_the_computer_plays_on_after_a_restart_with_no_one_looking(host, store):
    match = skirmish()
    opened = planted(store, match, {"north": "recruit"})
    club = host()
    south = club.browser(opened.tokens["south"])
    address = f"wss://club.example/ui/games/{opened.id}/news"
    with club.client.websocket_connect(address, headers=south.headers) as news:
        heard = (word for word in iter(news.receive_text, None) if word.isdigit())
        assert store.games.listing(opened.id).revision > 0 or int(next(heard)) > 0


def test_a_hint_follows_up_the_one_before_and_says_why(club):
    game = desert(
        commonwealth=["lorry british truck 0105", "a british INF aboard=lorry"],
        objectives=[{"hex": "0505", "points": 5}],
        turns=1,
    )
    seat = next(seat for seat in club.seat(game.match) if seat.view["decision"])
    hints = []
    for _ in range(3):
        hints.append(seat.get("/advice").json())
        assert seat.get("/advice").json() == hints[-1]
        seat.give(hints[-1]["order"])
    assert [hint["order"].split()[0] for hint in hints] == ["activate", "move", "unload"]
    assert "0505" in hints[2]["reason"]


def test_advice_is_a_legal_order_and_only_for_the_side_to_act(club):
    north, south = club.seat(skirmish())
    assert south.get("/advice").status_code == 403
    assert north.give(north.get("/advice").json()["order"]).status_code == 200


@pytest.mark.parametrize("name", ["tests.server.bots:Breaks", "os:system", "nobody"])
def test_a_request_cannot_name_a_module_to_import(club, name):
    north, _ = club.seat(skirmish())
    replies = [
        north.post("/ui/games", scenario="girba", bots={"axis": name}),
        north.post("/deputy", side="north", bot=name),
        club.client.post("/api/games", json={"scenario": "girba", "bots": {"axis": name}}),
    ]
    assert [reply.status_code for reply in replies] == [422] * 3
    assert all("no opponent called" in reply.json()["message"] for reply in replies)
