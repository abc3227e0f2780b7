"""The home page with many games, and the commands that find a game and give back a seat."""

import json
import re

import pytest

from sangar import cli
from sangar.server.store.records import Records
from tests.server.skirmish import skirmish
from tests.serving import owner_client, planted


def copy_game(store, id, count):
    """Only the row that the lists read."""
    store.database.run(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        " INSERT INTO games (id, name, bots, revision, updated, headline, position)"
        " SELECT 'copy' || i, 'Copy ' || i, bots, revision, i, headline, '{}'"
        " FROM games, n WHERE id = ?",
        *(count, id),
    )


def ids_on(page):
    return re.findall(r'data-game="(\w+)"', page.text)


def test_of_ten_thousand_games_the_start_reads_none_and_the_home_page_twenty(store, monkeypatch):
    id = planted(store, skirmish(), name="Año nuevo").id
    copy_game(store, id, 10_000)
    read, listing = [], Records.listing
    monkeypatch.setattr(Records, "listing", lambda self, id: read.append(id) or listing(self, id))
    with owner_client(store) as client:
        assert read == []
        page = client.get("/")
        assert ids_on(page) == read == [id, *(f"copy{n}" for n in range(10_000, 9981, -1))]
        assert len(page.content) < 150_000
        assert ids_on(client.get("/?going=2"))[0] == "copy9981"
        assert ids_on(client.get("/ui/my-games?going=9999")) == ["copy1"]
        assert ids_on(client.get("/?going=x"))[0] == id
        assert ids_on(client.get("/?search=NUEVO ano")) == [id]
        assert "No game matches" in client.get("/?search=<b>zzz").text


def test_a_visitor_finds_only_their_own_games_and_by_a_players_name(club):
    ana, _ = club.friends()
    assert ids_on(ana.page("/?search=bea")) == [ana.id]
    assert ids_on(club.browser().page("/?search=bea")) == []


def test_a_command_gives_back_a_seat_while_the_server_runs(club, capsys):
    ana, bea = club.friends()
    data = ["--data", str(club.store.folder), "--lang", "en"]
    assert cli.run(["games", "bea", *data]) == 0
    assert re.search(f"(?s){ana.id}.*german  Bea", capsys.readouterr().out)
    assert cli.run(["link", ana.id, "german", *data, "--json"]) == 0
    back = club.browser(json.loads(capsys.readouterr().out)["link"].partition("/join#")[2])
    assert back.view["company"]["seats"]["german"]["yours"]
    assert (bea.get().status_code, ana.get().status_code) == (404, 200)
    assert cli.run(["link", ana.id, "axis", *data]) == cli.run(["link", "x", "german", *data]) == 1
    assert re.search("(?s)seats: british.*german.*no game “x”", capsys.readouterr().err)


@pytest.mark.parametrize("mark", ["\u202e", "\u2067", "\u200f", "\x9b"])
def test_no_name_or_chat_line_can_turn_the_line_that_it_is_in(club, mark):
    ana, bea = club.friends(name=f"A{mark}b")
    ana.send("PUT", "/preferences", json={"player": f"A{mark}na", "notify": ""})
    ana.post("/chat", text=f"Hi {mark}there")
    assert bea.chat()[-1] == "Hi there"
    assert mark not in bea.page("/").text + json.dumps(bea.view, ensure_ascii=False)


def test_a_disk_that_refuses_a_visitors_file_does_not_show_where_it_is(club):
    (club.store.folder / "visitors").write_text("in the way")
    browser = club.browser()
    draft = browser.get("/ui/workshop/copy/girba").json()
    reply = browser.post("/ui/workshop/scenarios", data=draft["data"], source=draft["source"])
    assert "written" in reply.text
    assert str(club.store.folder) not in reply.text
