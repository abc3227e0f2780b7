"""The SQLite file: opening it, transactions, and errors that a user can read."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sangar.core.atomic import os_reason
from sangar.i18n import Message
from sangar.server.errors import DamagedStore, StoreFailure
from sangar.server.store.folder_files import DAMAGE_FOUND_FILE, DATABASE_FILE, make_folder_private
from sangar.server.store.schema import MIGRATIONS

FILE_NAME = DATABASE_FILE

_REASONS = {
    "SQLITE_FULL": "os.ENOSPC",
    "SQLITE_READONLY": "os.EROFS",
    "SQLITE_NOTADB": "server.not-a-database",
}
_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",  # or a recovery could bring back deleted games and replaced links
)


class _Transaction(threading.local):
    db: sqlite3.Connection | None = None
    """The connection on which this thread has a transaction."""


class Database:
    """One connection writes. Others read, so that no reader waits for a write to reach the disk."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._lock = threading.Lock()
        self._transaction = _Transaction()
        self._idle_readers: list[sqlite3.Connection] = []
        self._closed = False
        with as_store_failure(self._path):
            make_folder_private(folder)
            if not self._path.exists():
                self._path.touch(0o600)  # SQLite gives its journals the same permissions
            self._writer = self._connect()
        for setting in _SETTINGS:
            self.run(f"PRAGMA {setting}")
        self._migrate()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            with suppress(IndexError):
                while True:
                    self._idle_readers.pop().close()
            # Closing does this only if no other connection is open.
            with suppress(sqlite3.Error):
                self._writer.execute("PRAGMA busy_timeout = 500")
                self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._writer.close()

    def run(self, sql: str, *values: object) -> list[Any]:
        """The rows of one statement. Outside `transaction` it is a transaction of its own."""
        try:
            with as_store_failure(self._path):
                if db := self._transaction.db:
                    return db.execute(sql, values).fetchall()
                with self._connection(write=not sql.startswith("SELECT")) as db:
                    return db.execute(sql, values).fetchall()
        except DamagedStore:
            with suppress(OSError):
                self._path.with_name(DAMAGE_FOUND_FILE).touch(0o600)
            raise

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """One transaction, or a part of the one that this thread has begun."""
        if self._transaction.db:
            yield
            return
        # Leaving the connection's own block commits, or rolls back after an error.
        with as_store_failure(self._path), self._connection(write=write) as db, db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._transaction.db = db
            try:
                yield
            finally:
                self._transaction.db = None

    @contextmanager
    def _connection(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        if write or self._closed:
            with self._lock:
                yield self._writer
            return
        try:
            reader = self._idle_readers.pop()
        except IndexError:
            reader = self._connect()
            reader.execute("PRAGMA query_only = ON")
        try:
            yield reader
        finally:
            self._idle_readers.append(reader)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path, check_same_thread=False, isolation_level=None)

    def _migrate(self) -> None:
        with self.transaction():
            [(version,)] = self.run("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise StoreFailure(self._path, Message("server.newer-database"))
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                for statement in (*migration, f"PRAGMA user_version = {number}"):
                    self.run(statement)


@contextmanager
def as_store_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreFailure(path, os_reason(error)) from error
    except sqlite3.Error as error:
        if is_damage(error) and getattr(error, "sqlite_errorname", "") not in _REASONS:
            raise DamagedStore(path) from error
        known = _REASONS.get(getattr(error, "sqlite_errorname", ""))
        why = Message(known) if known else Message("os.other", {"why": str(error)})
        raise StoreFailure(path, why) from error


def is_damage(error: Exception) -> bool:
    name = getattr(error, "sqlite_errorname", None)
    if name is None:  # raised by Python itself, for text that is not UTF-8
        return isinstance(error, sqlite3.OperationalError | UnicodeDecodeError)
    return bool(name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")))


def checksum_of(text: str | None) -> int | None:
    return None if text is None else zlib.crc32(text.encode())


def require_checksum(text: str, checksum: int | None) -> str:
    if checksum is not None and checksum != checksum_of(text):
        raise ValueError("the text is not what was stored")
    return text


def dump_json(value: object) -> str | None:
    return None if value is None else json.dumps(value, separators=(",", ":"))


def load_json(text: str | None) -> Any:
    return None if text is None else json.loads(text)
