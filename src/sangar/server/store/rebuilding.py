"""Whether a database is sound, and making a sound one from what a damaged one still holds."""

import mmap
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sangar.i18n import Message
from sangar.server.errors import StoreFailure
from sangar.server.store.database import FILE_NAME, Database, as_store_failure, is_damage
from sangar.server.store.salvage import DamagedFile, Record
from sangar.server.store.schema import MIGRATIONS

_TYPES: dict[str, tuple[type, ...]] = {"TEXT": (str,), "INTEGER": (int,), "REAL": (float, int)}
_ENTRY_STARTS = ('{"side":', '{"start":')
_OBJECTS = "SELECT name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_stat*'"


class _Column(NamedTuple):
    name: str
    type: str
    required: bool
    is_key: bool

    def fits(self, value: object) -> bool:
        return isinstance(value, _TYPES[self.type]) or (value is None and not self.required)

    def sanitised(self, value: object) -> object:
        """The value if it fits; otherwise a blank, or None for a key."""
        if self.fits(value) or self.is_key:
            return value if self.fits(value) else None
        return _TYPES[self.type][0]() if self.required else None


class _Tree(NamedTuple):
    """A table, or an index that holds whole rows of one. Its columns are in stored order."""

    name: str
    table: str
    has_rowids: bool
    columns: list[_Column]

    def fits(self, record: Record) -> bool:
        """Whether the record could be a row. One older than a migration lacks its columns."""
        padded = [*record, *[None] * (len(self.columns) - len(record))]
        if self.table == "origins" and any(
            str(value).startswith(_ENTRY_STARTS) for value in record
        ):
            return False  # a log entry has columns of the same types
        return len(padded) == len(self.columns) and all(map(_Column.fits, self.columns, padded))


def version_if_sound(path: Path, *, thorough: bool = True) -> int | None:
    """The database's version, or None if it is damaged. `thorough` reads every page."""
    with as_store_failure(path):
        with path.open("rb") as file:  # before connecting, since closing it drops SQLite's locks
            header = file.read(100)
        # SQLite takes a damaged format number for a later format, and refuses to read or write.
        if header and (
            header[18:20] not in (b"\1\1", b"\2\2") or int.from_bytes(header[44:48]) > 4
        ):
            return None
    with as_store_failure(path), closing(sqlite3.connect(path)) as db:
        try:
            [(version,)] = db.execute("PRAGMA user_version")
            objects = dict(db.execute(_OBJECTS))
            if version > len(MIGRATIONS):
                # Many migrations that changed nothing are a damaged number, not a newer Sangar.
                known = objects in map(_objects_at, range(1, len(MIGRATIONS) + 1))
                return None if known and version > len(MIGRATIONS) + 5 else int(version)
            expected = _objects_at(version)
            added_later = objects.keys() & (_objects_at(len(MIGRATIONS)).keys() - expected.keys())
            if added_later or not expected.items() <= objects.items():
                return None
            if thorough and db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return None
            if thorough and db.execute("PRAGMA foreign_key_check").fetchone():
                return None
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if is_damage(error):
                return None
            raise
    return int(version)


def _objects_at(version: int) -> dict[str, str | None]:
    with closing(sqlite3.connect(":memory:")) as db:
        for statement in (sql for migration in MIGRATIONS[:version] for sql in migration):
            db.execute(statement)
        return dict(db.execute(_OBJECTS))


def rebuild(source: Path, folder: Path) -> None:
    """A new database in an empty folder, with every row that can be read in `source`."""
    Database(folder).close()
    with as_store_failure(source), TemporaryDirectory(dir=folder) as scratch:
        copy = _with_its_journal(source, Path(scratch))
        with (
            copy.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
            closing(sqlite3.connect(folder / FILE_NAME)) as db,
            db,
        ):
            _copy_rows(DamagedFile(content), db)
            _restore_references(db)
            is_ours = content[:6] == b"SQLite" or db.execute("SELECT 1 FROM games").fetchone()
    if not is_ours:
        raise StoreFailure(source, Message("server.not-a-database"))


def _with_its_journal(source: Path, scratch: Path) -> Path:
    copy = scratch / FILE_NAME
    shutil.copyfile(source, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{source}-wal", f"{copy}-wal")
    with closing(sqlite3.connect(copy)) as db, suppress(sqlite3.Error, UnicodeDecodeError):
        db.execute("PRAGMA writable_schema = ON")  # a bad schema need not stop it
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return copy


def _copy_rows(file: DamagedFile, db: sqlite3.Connection) -> None:
    roots, trees = file.roots(), list(_trees(db))
    walked = {name: file.tree(root) for name, root in roots.items()}
    broken = [tree for tree in trees if not walked.get(tree.name, ([], False))[1]]
    for tree in trees:  # an index comes after its table, and so adds only what that has lost
        for page in walked.get(tree.name, ([], False))[0]:
            for record in file.records(page):
                _insert(db, tree, record)
    for page in file.orphans():
        for record in file.records(page):
            for tree in broken:
                if tree.has_rowids == file.has_rowids(page) and tree.fits(record):
                    _insert(db, tree, record)
                    break


def _trees(db: sqlite3.Connection) -> Iterator[_Tree]:
    query = "SELECT name, tbl_name FROM sqlite_master ORDER BY type = 'index', rowid"
    for name, table in db.execute(query).fetchall():
        columns = {
            column: _Column(column, kind, bool(required or key), bool(key))
            for _, column, kind, required, _, key in db.execute(f"PRAGMA table_info({table})")
        }
        stored = [row[2] for row in db.execute(f"PRAGMA index_xinfo({name})")]
        if not stored:
            yield _Tree(name, table, has_rowids=True, columns=list(columns.values()))
        elif {c.name for c in columns.values() if c.required} <= set(stored) <= set(columns):
            yield _Tree(name, table, has_rowids=False, columns=[columns[c] for c in stored])


def _insert(db: sqlite3.Connection, tree: _Tree, record: Record) -> None:
    padded = [*record, *[None] * len(tree.columns)]
    values = [*map(_Column.sanitised, tree.columns, padded)]
    if all(value is not None for c, value in zip(tree.columns, values, strict=True) if c.is_key):
        names, marks = ", ".join(c.name for c in tree.columns), ", ".join("?" * len(values))
        db.execute(f"INSERT OR IGNORE INTO {tree.table} ({names}) VALUES ({marks})", values)


def _restore_references(db: sqlite3.Connection) -> None:
    """A game or campaign that has lost its own row gets a blank one. Other orphans are dropped."""
    db.execute(
        "INSERT OR IGNORE INTO games (id, name, bots, revision, updated, headline)"
        " SELECT game, '', '', -1, strftime('%s', 'now'), '' FROM origins"
    )
    db.execute(
        "INSERT OR IGNORE INTO campaigns"
        " SELECT campaign, 0, strftime('%s', 'now'), '', '', -1 FROM campaign_origins"
    )
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for reference in db.execute(f"PRAGMA foreign_key_list({table})").fetchall():
            _, _, parent, column, _, _, on_delete, _ = reference
            [(key,)] = db.execute("SELECT name FROM pragma_table_info(?) WHERE pk", [parent])
            drop = f"DELETE FROM {table}"
            action = drop if on_delete == "CASCADE" else f"UPDATE {table} SET {column} = NULL"
            db.execute(f"{action} WHERE {column} NOT IN (SELECT {key} FROM {parent})")
