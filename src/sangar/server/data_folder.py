"""Locking a data folder for one server, publishing that server's address, and backing it up."""

import html
import json
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from sangar.core import InvalidFile, SangarError
from sangar.core.atomic import write_atomically
from sangar.i18n import Message
from sangar.server.store.database import FILE_NAME, as_store_failure, is_damage
from sangar.server.store.folder_files import (
    ADDRESS_FILE,
    LOCK_FILE,
    NOT_COPIED,
    OPENING_PAGE,
    make_folder_private,
    make_private,
)
from sangar.server.store.tokens import digest

WAIT_SECONDS = 15
"""How long to wait for the lock, which a server may hold while it starts or stops."""
POLL_SECONDS = 0.1


class RunningServer(NamedTuple):
    local_url: str
    """Its address on this computer, with no slash at the end."""
    address: str | None = None
    """Where other people find it."""
    token: str | None = None
    """The owner's token, if the server is local."""
    page: str | None = None
    """A private file that redirects to the link, which must stay off any command line."""

    @property
    def link(self) -> str:
        return f"{self.local_url}/?token={self.token}" if self.token else f"{self.local_url}/"

    @property
    def for_browser(self) -> str:
        return Path(self.page).as_uri() if self.page else self.link


class FolderInUse(SangarError):
    def __init__(self, data: Path, running: RunningServer | None) -> None:
        super().__init__(Message("server.folder-in-use", {"folder": str(data)}))
        self.running = running


@contextmanager
def locked(data: Path) -> Iterator[None]:
    """Holds the folder's lock. The system frees it when the process ends, however it ends."""
    lock, end = FileLock(data / LOCK_FILE, mode=0o600), time.monotonic() + WAIT_SECONDS
    with as_store_failure(data):
        make_folder_private(data)
        while not lock.is_locked:
            try:
                lock.acquire(POLL_SECONDS)
            except Timeout:
                if (running := last_running(data)) or time.monotonic() > end:
                    raise FolderInUse(data, running) from None
        (data / ADDRESS_FILE).unlink(missing_ok=True)  # a killed server's
    try:
        yield
    finally:
        lock.release()


@contextmanager
def address_published(data: Path, running: RunningServer) -> Iterator[RunningServer]:
    """Keeps the server's address in the folder while it runs. Needs the folder's lock."""
    page = _opening_page(data)
    try:
        if running.token:
            running = running._replace(page=str(page))
            refresh = f'<meta http-equiv="refresh" content="0;url={html.escape(running.link)}">'
            write_atomically(page, f"<!doctype html>{refresh}<title>Sangar</title>".encode())
        write_atomically(data / ADDRESS_FILE, json.dumps(running._asdict()).encode())
        yield running
    finally:
        for path in (data / ADDRESS_FILE, page):
            with suppress(OSError):
                path.unlink()


def last_running(data: Path) -> RunningServer | None:
    """The server that has the folder, or the last one if that was killed."""
    try:
        return RunningServer(**json.loads((data / ADDRESS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _opening_page(data: Path) -> Path:
    """Ubuntu's browsers are snaps, which can read neither hidden folders nor `/tmp`."""
    with suppress(RuntimeError):  # an account with no home
        if (Path.home() / "snap").is_dir():
            return Path.home() / f"{digest(str(data.resolve()))[:8]}-{OPENING_PAGE}"
    return data.resolve() / OPENING_PAGE


def back_up(data: Path, copy: Path) -> None:
    """Copies a data folder, even one in use. The copy appears whole or not at all."""
    with as_store_failure(copy):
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
