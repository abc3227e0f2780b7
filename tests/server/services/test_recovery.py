"""Real files, spoilt in seeded places: damage stays local, is named, and is recovered from."""

import json
import random
import shutil
import sqlite3
import time
from contextlib import closing

import httpx2
import pytest

from sangar import cli
from sangar.i18n import Wording
from sangar.server.services import recovery
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.store import FILE_NAME, Store
from sangar.server.store.tokens import Grant
from tests.saves.facts import FOLDER
from tests.server.skirmish import skirmish
from tests.serving import Server, owner_client, planted

GAMES = 12
PAGE = 4096
WORDS = Wording("en")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A data folder, and the summary of each of its games."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(Store(folder)) as store:
        for number in range(GAMES):
            match = skirmish()
            for order in (f"move a by 0,{number % 5 + 1}", "next", "shoot a at z", "next", "next"):
                match.order(order)
            id = planted(store, match, name=f"Game {number}").id
            store.chat.add(id, "north", text="Good luck")
            store.tokens.give(Grant(id, "seat", "north"), "a browser")
        deleted = planted(store, skirmish(), name="Deleted").id
        store.games.delete(deleted)
    return folder, summaries(folder)


@pytest.fixture
def data(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "data")


def summaries(folder):
    """Of the games that are not known to be damaged."""
    with closing(Store(folder)) as store:
        games = GameService(store, Broadcast())
        ids = [id for id in store.listings.every() if not store.damaged.has(id)]
        started = [id for id in ids if store.games.listing(id).started]
        # A game that has lost its log counts its dice anew.
        return {id: games.open_whole(id).match.summary() | {"dice_rolled": 0} for id in started}


def overwrite(data, at, content):
    with (data / FILE_NAME).open("r+b") as file:
        file.seek(at)
        file.write(content)


def run_sql(data, sql, *values):
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        return db.execute(sql, values).fetchall()


def start(data):
    """What a server does before it opens the folder."""
    return recovery.recover(data, WORDS) if recovery.needs_recovery(data) else None


ROWS = [
    "UPDATE games SET headline = '{\"tit' WHERE id = ?",
    "UPDATE games SET headline = replace(headline, 'sides', 'sidfs') WHERE id = ?",
    "UPDATE games SET headline = CAST(x'7bff7d' AS TEXT) WHERE id = ?",
    "UPDATE games SET name = CAST(x'41ff' AS TEXT) WHERE id = ?",
    "UPDATE games SET position = CAST(x'7bff7d' AS TEXT) WHERE id = ?",
    "UPDATE games SET bots = '[' WHERE id = ?",
    "UPDATE games SET position = replace(position, '\"turn\":1', '\"turn\":2') WHERE id = ?",
    "UPDATE games SET position = '{}', checksum = NULL WHERE id = ?",
    "UPDATE seats SET standing_orders = '{' WHERE game = ?",
    "UPDATE entries SET entry = 'x' WHERE game = ? AND number = 2",
    "DELETE FROM entries WHERE game = ? AND number = 1",
    "UPDATE origins SET scenario = '{}', checksum = NULL WHERE game = ?",
    "DELETE FROM origins WHERE game = ?",
]
UNKNOWN_EVENTS = """UPDATE entries SET entry = replace(entry, '"code":"', '"code":"x'),
    checksum = NULL WHERE game = ?"""


@pytest.mark.parametrize("spoil", ROWS)
def test_a_bad_row_costs_one_game_which_is_named_and_can_be_deleted(original, data, spoil, caplog):
    bad, good, *_ = original[1]
    run_sql(data, spoil, bad)
    with closing(Store(data)) as store, owner_client(store) as client:
        reply = client.get(f"/ui/games/{bad}")
        assert (reply.status_code, bad in reply.json()["message"]) == (507, True)
        assert f"Game {bad} is damaged" in caplog.text
        damaged, rest = client.get("/").text.split('id="going"')
        assert (bad in damaged, bad in rest, good in rest) == (True, False, True)
        assert client.get(f"/ui/games/{good}").json()["revision"] == 0
        assert client.delete(f"/ui/games/{bad}").status_code == 204
        assert bad not in client.get("/").text


@pytest.mark.parametrize("spoil", [*ROWS, UNKNOWN_EVENTS])
def test_a_backup_names_a_bad_row_and_recovery_mends_it(original, data, spoil, capsys):
    bad = next(iter(original[1]))
    run_sql(data, spoil, bad)
    assert cli.run(["backup", str(data.parent / "copy"), "--data", str(data), "--lang", "en"]) == 1
    out, err = capsys.readouterr()
    assert (out, bad in err) == ("", True)
    lost = "origins" in spoil  # nothing can stand in for the scenario
    assert cli.run(["recover", "--data", str(data), "--json"]) == lost
    assert [game["id"] for game in json.loads(capsys.readouterr().out)["damaged"]] == [bad]
    assert summaries(data) == {id: s for id, s in original[1].items() if not (lost and id == bad)}
    assert cli.run(["recover", "--data", str(data), "--delete-lost"]) == 0
    assert recovery.inspect(data, WORDS).sound


def test_the_first_page_of_any_table_or_index_can_be_lost(original, tmp_path):
    roots = run_sql(original[0], "SELECT name, rootpage FROM sqlite_master")
    for name, root in [("the header", 1), *roots]:
        data = shutil.copytree(original[0], tmp_path / name)
        overwrite(data, (root - 1) * PAGE, bytes(PAGE))
        assert (start(data).kept / FILE_NAME).exists()
        assert summaries(data) == original[1], name
        assert run_sql(data, "SELECT COUNT(*) FROM holders") == [(GAMES,)], name


@pytest.mark.parametrize("seed", range(30))
def test_damage_anywhere_changes_no_game_without_naming_it(original, data, seed):
    chance, size = random.Random(seed), (data / FILE_NAME).stat().st_size
    length = chance.choice([1, 8, 512, PAGE])
    overwrite(data, chance.randrange(size // length) * length, chance.randbytes(length))
    reports = [start(data), recovery.recover(data, WORDS)]
    named = {game.id for report in reports if report for game in report.damaged}
    found = summaries(data)
    changed = {id for id, summary in original[1].items() if found.get(id) != summary}
    assert changed <= named
    assert len(changed) <= 4  # the small scenarios that share a page
    with closing(Store(data)) as store, owner_client(store) as client:
        assert client.get("/").status_code == 200


def test_a_first_release_database_is_checked_unchanged_and_recovered(tmp_path):
    data = shutil.copytree(FOLDER / "data", tmp_path / "data")
    assert cli.run(["backup", str(tmp_path / "copy"), "--data", str(data)]) == 0
    assert run_sql(tmp_path / "copy", "PRAGMA user_version") == [(1,)]
    assert [p for p in (tmp_path / "copy").rglob("*") if p.stat().st_mode & 0o077] == []
    overwrite(data, PAGE, bytes(PAGE))
    assert cli.run(["backup", str(tmp_path / "second"), "--data", str(data)]) == 1
    assert start(data).damaged == []
    assert summaries(data) == summaries(tmp_path / "copy")


def test_a_server_starts_on_a_file_cut_short_and_recovery_waits_for_it(original, data, capfd):
    with (data / FILE_NAME).open("r+b") as file:
        file.truncate(file.seek(0, 2) - PAGE - 100)
    server = Server(data.parent)
    try:
        page = httpx2.get(server.url, cookies=server.cookies, trust_env=False, timeout=60).text
        assert cli.run(["recover", "--data", str(data), "--lang", "en"]) == 1
    finally:
        server.kill()
    assert all(id in page for id in original[1])
    assert "Stop it first" in capfd.readouterr().err


def test_a_large_database_is_recovered_at_the_start_after_damage_shows(original, data, monkeypatch):
    monkeypatch.setattr(recovery, "LARGEST_CHECKED_AT_START", 0)
    [(root,)] = run_sql(data, "SELECT rootpage FROM sqlite_master WHERE name = 'games_by_update'")
    overwrite(data, (root - 1) * PAGE, bytes(PAGE))
    assert start(data) is None
    with closing(Store(data)) as store, owner_client(store) as client:
        assert "recover it when it is next started" in client.get("/").text
    assert start(data).file_damaged
    assert (start(data), summaries(data)) == (None, original[1])


@pytest.mark.parametrize("at", [0, 16, 18, 19, 20, 28, 35, 47, 52, 59, 60, 63, 100, 108])
def test_a_bad_byte_in_the_header_costs_no_game(original, data, at):
    overwrite(data, at, b"\x6b")
    start(data)
    with closing(Store(data)) as store:
        store.games.delete(planted(store, skirmish()).id)
    assert summaries(data) == original[1]


def test_the_computer_gives_up_on_a_damaged_game_and_names_it(store):
    id = planted(store, skirmish(), {"north": "recruit"}).id
    store.database.run("UPDATE games SET position = 'x'")
    with owner_client(store):
        end = time.monotonic() + 60
        while not store.damaged.has(id):
            assert time.monotonic() < end
            time.sleep(0.01)
