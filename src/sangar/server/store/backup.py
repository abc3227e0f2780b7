"""Copying a data folder while a server may be writing to it."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sangar.core import InvalidFile
from sangar.server.store.database import FILE_NAME, failures_worded
from sangar.server.store.permissions import NOT_COPIED


def back_up(data: Path, copy: Path) -> int:
    """The copy is a data folder itself, and appears whole or not at all. Counts its games."""
    with failures_worded(copy):
        if not (data / FILE_NAME).is_file():
            raise InvalidFile.because(str(data), "backup.no-games")
        if copy.exists():
            raise InvalidFile.because(str(copy), "backup.exists")
        if copy.resolve().is_relative_to(data.resolve()):
            raise InvalidFile.because(str(copy), "backup.inside")
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".sangar-", dir=copy.parent) as scratch:
            draft = Path(scratch) / "copy"
            shutil.copytree(data, draft, ignore=shutil.ignore_patterns(*NOT_COPIED))
            draft.chmod(0o700)
            games = _copy_database(data / FILE_NAME, draft / FILE_NAME)
            draft.rename(copy)
    return games


def _copy_database(source: Path, target: Path) -> int:
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)  # in one step, so it is of one moment and no writer restarts it
        return int(copy.execute("SELECT COUNT(*) FROM games").fetchone()[0])
