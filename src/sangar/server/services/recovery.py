"""Checking a whole data folder, and recovering what is readable in a damaged one."""

import secrets
import shutil
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from sangar.i18n import Message, Wording
from sangar.server.errors import StoreFailure
from sangar.server.services.damage import is_damaged, name_of
from sangar.server.services.repair import Outcome, mend
from sangar.server.store import FILE_NAME, Store
from sangar.server.store.database import failures_worded
from sangar.server.store.permissions import DAMAGE_FOUND_FILE, make_private
from sangar.server.store.rebuilding import rebuild, version_if_sound
from sangar.server.store.schema import MIGRATIONS

LARGEST_CHECKED_AT_START = 64 * 2**20
"""In bytes. A larger database is checked at the start only once damage has shown."""


class Damaged(NamedTuple):
    id: str
    name: str
    outcome: Outcome | Literal["damaged", "deleted"] = "damaged"


class Report(NamedTuple):
    games: int
    damaged: list[Damaged]
    file_damaged: bool
    kept: Path | None = None
    """After a recovery, the folder with the database as it was."""

    @property
    def sound(self) -> bool:
        return not (self.damaged or self.file_damaged)


def inspect(data: Path, words: Wording) -> Report:
    """Open every game of a folder that no server has. It changes nothing."""
    version = _version(data)
    if version == len(MIGRATIONS):
        with closing(Store(data)) as store:
            return Report(store.games.count(), _damaged(store, words), file_damaged=False)
    with failures_worded(data), TemporaryDirectory(prefix=".sangar-", dir=data) as scratch:
        if version is None:
            rebuild(data / FILE_NAME, Path(scratch))
        else:  # opening it would migrate it, and then its own release could not
            shutil.copyfile(data / FILE_NAME, Path(scratch) / FILE_NAME)
        with closing(Store(Path(scratch))) as store:
            return Report(store.games.count(), _damaged(store, words), version is None)


def needs_recovery(data: Path) -> bool:
    """At a server's start."""
    path = data / FILE_NAME
    with failures_worded(path):
        if not path.exists():
            return False
        if (data / DAMAGE_FOUND_FILE).exists():
            return True
        small = path.stat().st_size <= LARGEST_CHECKED_AT_START
    version = version_if_sound(path, thorough=small)
    # A migration reads every game's row.
    return version is None or (version < len(MIGRATIONS) and version_if_sound(path) is None)


def recover(data: Path, words: Wording, *, delete_lost: bool = False) -> Report:
    """For the holder of the folder's lock. The damaged database is kept, in a folder beside."""
    file_damaged = _version(data) is None
    # Rebuilding blanks some bad values, and their games would then go unnamed.
    before = [] if file_damaged else inspect(data, words).damaged
    if not (file_damaged or before):
        with closing(Store(data)) as store, failures_worded(data):
            store.damaged.clear()
            (data / DAMAGE_FOUND_FILE).unlink(missing_ok=True)
            return Report(store.games.count(), [], file_damaged=False)
    with failures_worded(data), TemporaryDirectory(prefix=".sangar-", dir=data) as scratch:
        rebuild(data / FILE_NAME, Path(scratch))
        with closing(Store(Path(scratch))) as store:
            store.damaged.clear()
            found = {game.id: game for game in (*before, *_damaged(store, words))}.values()
            damaged = [_recovered(store, game, delete_lost=delete_lost) for game in found]
            report = Report(store.games.count(), damaged, file_damaged)
        kept = _replace_database(data, Path(scratch) / FILE_NAME)
        (data / DAMAGE_FOUND_FILE).unlink(missing_ok=True)
    return report._replace(kept=kept)


def _recovered(store: Store, game: Damaged, *, delete_lost: bool) -> Damaged:
    outcome = mend(store, game.id)
    if outcome == "lost" and delete_lost:
        store.games.delete(game.id)
        return game._replace(outcome="deleted")
    if outcome == "lost":
        store.damaged.add(game.id)
    return game._replace(outcome=outcome)


def _version(data: Path) -> int | None:
    version = version_if_sound(data / FILE_NAME)
    if version and version > len(MIGRATIONS):
        raise StoreFailure(data / FILE_NAME, Message("server.newer-database"))
    return version


def _damaged(store: Store, words: Wording) -> list[Damaged]:
    ids = [id for id in store.listings.every() if is_damaged(store, id)]
    return [Damaged(id, name_of(store, id, words)) for id in ids]


def _replace_database(data: Path, rebuilt: Path) -> Path:
    """At no moment is the folder without a database, or the new one beside the old journal."""
    kept = data / f"damaged-{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}"
    kept.mkdir(0o700)
    shutil.copyfile(data / FILE_NAME, kept / FILE_NAME)
    make_private(kept / FILE_NAME)
    for journal in data.glob(f"{FILE_NAME}-*"):
        journal.replace(kept / journal.name)
    rebuilt.replace(data / FILE_NAME)
    return kept
