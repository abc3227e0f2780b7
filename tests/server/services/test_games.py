import sqlite3
from contextlib import closing

import pytest

from sangar import SangarError
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.open_games import RECENT_ENTRIES
from sangar.server.store import FILE_NAME, Store
from sangar.server.store.records import Records
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.services.test_play import give, undo
from tests.server.skirmish import skirmish
from tests.serving import planted


def test_a_game_read_from_disk_is_the_game_that_was_played(store):
    games, control = GameService(store, Broadcast()), skirmish()
    id = planted(store, skirmish()).id
    for order in ("move a by 0,5", "undo", "move b by 1,1", "next", "shoot a at z", "next"):

        def act(match, order=order):
            match.undo() if order == "undo" else match.order(order)

        act(control)
        games.change(GameService(store, Broadcast()).open(id), act)
        assert games.open_whole(id).match.as_json() == control.as_json()


def test_an_open_game_keeps_only_the_end_of_its_log_and_can_still_undo_all_of_a_long_step(
    client, plant
):
    army = [unit(f"u{n}", *row(10 + 30 * (n % 5), 4 + 4 * (n // 5), 6)) for n in range(45)]
    game = plant(skirmish(north=army, points=2000))
    moves = [f"move {entry['id']} by 1,0" for entry in army[:-1]]
    before = client.get(game).json()
    give(client, game, *moves)
    assert undo(client, game).json()["summary"] == before["summary"]
    give(client, game, *moves, "next", "next", "next")
    kept = client.app.state.services.games.open(game.split("/")[-1]).match.log
    assert len(kept.since()) <= RECENT_ENTRIES * 1.5 < kept.number
    assert len(client.get(game).json()["entries"]) == kept.number + 1


@pytest.mark.parametrize(
    ("trouble", "cure", "cause"),
    [
        ("query_only = ON", "query_only = OFF", "the disk is read-only"),
        ("max_page_count = 1", "max_page_count = 100000", "the disk is full"),
    ],
)
def test_a_disk_that_refuses_leaves_the_game_as_it_was(client, store, plant, trouble, cure, cause):
    army = [unit(f"u{n}", *row(10, 4 * n, 6)) for n in range(1, 20)]  # more than a page of log
    game = plant(skirmish(north=army))
    before = client.get(game).json()
    body = {"revision": 0, "orders": [f"move {entry['id']} by 1,0" for entry in army]}
    store.database.run(f"PRAGMA {trouble}")
    reply = client.post(f"{game}/orders", json=body)
    assert reply.status_code == 507
    assert cause in reply.json()["message"]
    assert client.get(game).json() == before
    store.database.run(f"PRAGMA {cure}")
    assert client.post(f"{game}/orders", json=body).status_code == 200


def test_the_data_folder_is_made_on_first_run(tmp_path):
    with closing(Store(tmp_path / "año" / "nuevo")) as store:
        assert store.games.listings() == []


def test_a_newer_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
        with pytest.raises(SangarError, match="a newer Sangar"):
            Store(tmp_path)
        assert db.execute("PRAGMA user_version").fetchone() == (99,)


def test_a_foreign_file_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("my shopping list " * 100)
    with pytest.raises(SangarError, match=f"{FILE_NAME}.*not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("my shopping")


def test_a_page_that_is_some_way_behind_is_answered_without_reading_the_whole_log(
    client, plant, monkeypatch
):
    game, games = plant(skirmish()), client.app.state.services.games
    for _ in range(3 * RECENT_ENTRIES):
        offered = games.open(game.split("/")[-1]).match.suggestions()
        give(client, game, "next" if "next" in offered else offered[0])
    whole = client.get(game).json()
    read, asked = Records.read, []
    monkeypatch.setattr(Records, "read", lambda *given: asked.append(given[2]) or read(*given))
    view = client.get(game, params={"since": 2}).json()
    assert view["entries"] == whole["entries"][view["known"] :]
    assert len(asked) == 1
    assert asked[0] is not None
