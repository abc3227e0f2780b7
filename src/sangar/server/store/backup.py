"""Copying a data folder while a server may be writing to it."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from sangar.core import InvalidFile
from sangar.server.store.database import FILE_NAME, failures_worded, is_damage
from sangar.server.store.permissions import NOT_COPIED, make_private


def back_up(data: Path, copy: Path) -> None:
    """The copy is a data folder itself, and appears whole or not at all."""
    with failures_worded(copy):
        if copy.exists():
            raise InvalidFile.because(str(copy), "backup.exists")
        if copy.resolve().is_relative_to(data.resolve()):
            raise InvalidFile.because(str(copy), "backup.inside")
        copy.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".sangar-", dir=copy.parent) as scratch:
            draft = Path(scratch) / "copy"
            ignore = shutil.ignore_patterns(*NOT_COPIED)
            shutil.copytree(data, draft, ignore=ignore, copy_function=_copy_file)
            _copy_database(data / FILE_NAME, draft / FILE_NAME)
            for path in (draft, *draft.rglob("*")):
                make_private(path)
            draft.rename(copy)


def _copy_file(source: str, target: str) -> None:
    with suppress(FileNotFoundError):  # a draft may be deleted meanwhile
        shutil.copy2(source, target)


def _copy_database(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)  # in one step, so it is of one moment and no writer restarts it
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        # SQLite will not open it, but its bytes can still be recovered from.
        for suffix in ("", "-wal"):
            _copy_file(f"{source}{suffix}", f"{target}{suffix}")
