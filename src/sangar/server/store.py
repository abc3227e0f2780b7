"""Games on disk, in SQLite."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sangar.core import JsonObject, Match
from sangar.core.atomic import os_reason
from sangar.core.log import Entry
from sangar.server.errors import NoSuchGame, StaleRevision, StoreFailure
from sangar.wording import Message, Wording

FILE_NAME = "games.sqlite"

# Number n brings a database from version n to n + 1. A released one is never edited.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            bots TEXT NOT NULL,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            headline TEXT NOT NULL,
            position TEXT NOT NULL
        )""",
        # Apart from `games`, so that an order does not write the scenario again.
        """CREATE TABLE origins (
            game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            format INTEGER NOT NULL,
            rules_revision INTEGER NOT NULL,
            scenario TEXT NOT NULL
        )""",
        """CREATE TABLE entries (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            entry TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE standing_orders (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
            side TEXT NOT NULL,
            orders TEXT NOT NULL,
            PRIMARY KEY (game, side)
        ) WITHOUT ROWID""",
    ),
)


class Listing(NamedTuple):
    """What is known of a game without opening it."""

    id: str
    name: str
    bots: Mapping[str, str]
    revision: int
    updated: float
    headline: JsonObject

    def title(self, words: Wording) -> str:
        return self.name or words.text(self.headline["title"]) or self.id


class Store:
    """A method that returns has reached the disk; one that raises has changed nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / FILE_NAME
        self._lock = threading.Lock()
        with self._failures_worded():
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, check_same_thread=False, isolation_level=None)
            for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {setting}")
        self._migrate()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def listings(self) -> list[Listing]:
        with self._transaction() as db:
            return [*map(_listing, db.execute(f"{_LISTINGS} ORDER BY updated DESC"))]

    def listing(self, id: str) -> Listing:
        with self._transaction() as db:
            return _find(db, id)

    def read(self, id: str) -> tuple[Listing, JsonObject]:
        """The game, in the shape of a save file."""
        with self._transaction() as db:
            listing = _find(db, id)
            format, rules_revision, scenario, position = db.execute(
                "SELECT format, rules_revision, scenario, position"
                " FROM games JOIN origins ON game = id WHERE id = ?",
                [id],
            ).fetchone()
            entries = db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", [id])
            return listing, {
                "format": format,
                "rules_revision": rules_revision,
                "scenario": json.loads(scenario),
                "position": json.loads(position),
                "log": [json.loads(entry) for (entry,) in entries],
            }

    def entries_kept(self, id: str, revision: int) -> int:
        """How much of the log as it stood at `revision` is still there."""
        with self._transaction() as db:
            query = "SELECT COUNT(*) FROM entries WHERE game = ? AND revision <= ?"
            return int(db.execute(query, [id, revision]).fetchone()[0])

    def create(
        self, id: str, name: str, bots: Mapping[str, str], headline: JsonObject, match: Match[Any]
    ) -> Listing:
        save = match.as_json()
        with self._transaction(write=True) as db:
            db.execute(
                "INSERT INTO games VALUES (?, ?, ?, 0, ?, ?, ?)",
                [id, name, _json(bots), time.time(), _json(headline), _json(save["position"])],
            )
            db.execute(
                "INSERT INTO origins VALUES (?, ?, ?, ?)",
                [id, save["format"], save["rules_revision"], _json(save["scenario"])],
            )
            _append(db, id, 0, match.log.since())
            return _find(db, id)

    def advance(
        self, id: str, revision: int, headline: JsonObject, match: Match[Any], kept: int
    ) -> Listing:
        """Replace `revision` with the match, whose first `kept` log entries are already here."""
        position = _json(match.position_json())
        with self._transaction(write=True) as db:
            if _find(db, id).revision != revision:
                raise StaleRevision
            db.execute(
                "UPDATE games SET revision = ?, updated = ?, headline = ?, position = ?"
                " WHERE id = ?",
                [revision + 1, time.time(), _json(headline), position, id],
            )
            db.execute("DELETE FROM entries WHERE game = ? AND number >= ?", [id, kept])
            _append(db, id, revision + 1, match.log.since(kept))
            return _find(db, id)

    def standing_orders(self, id: str) -> dict[str, JsonObject]:
        with self._transaction() as db:
            rows = db.execute("SELECT side, orders FROM standing_orders WHERE game = ?", [id])
            return {side: json.loads(orders) for side, orders in rows}

    def set_standing_orders(self, id: str, side: str, orders: JsonObject) -> None:
        with self._transaction(write=True) as db:
            _find(db, id)
            db.execute("REPLACE INTO standing_orders VALUES (?, ?, ?)", [id, side, _json(orders)])

    def rename(self, id: str, name: str) -> None:
        with self._transaction(write=True) as db:
            _find(db, id)
            db.execute("UPDATE games SET name = ? WHERE id = ?", [name, id])

    def delete(self, id: str) -> None:
        with self._transaction(write=True) as db:
            db.execute("DELETE FROM games WHERE id = ?", [id])

    def _migrate(self) -> None:
        with self._transaction(write=True) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StoreFailure(self._path, Message("server.newer-database"))
            for migration in MIGRATIONS[version:]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        # Leaving the connection's block commits, or rolls back after an error.
        with self._lock, self._failures_worded(), self._db as db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db

    @contextmanager
    def _failures_worded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreFailure(self._path, os_reason(error)) from error
        except sqlite3.Error as error:
            known = _SQLITE_REASONS.get(getattr(error, "sqlite_errorname", ""))
            why = Message(known) if known else Message("os.other", {"why": str(error)})
            raise StoreFailure(self._path, why) from error


_LISTINGS = "SELECT id, name, bots, revision, updated, headline FROM games"
_SQLITE_REASONS = {
    "SQLITE_FULL": "os.ENOSPC",
    "SQLITE_READONLY": "os.EROFS",
    "SQLITE_NOTADB": "server.not-a-database",
}


def _listing(row: Sequence[Any]) -> Listing:
    id, name, bots, revision, updated, headline = row
    return Listing(id, name, json.loads(bots), revision, updated, json.loads(headline))


def _find(db: sqlite3.Connection, id: str) -> Listing:
    row = db.execute(f"{_LISTINGS} WHERE id = ?", [id]).fetchone()
    if row is None:
        raise NoSuchGame
    return _listing(row)


def _append(db: sqlite3.Connection, id: str, revision: int, entries: Sequence[Entry]) -> None:
    rows = [(id, entry.number, revision, _json(entry.as_json())) for entry in entries]
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
