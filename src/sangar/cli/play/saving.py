"""Saving a terminal game without overwriting other files, and rescuing an interrupted one."""

import os
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from time import monotonic
from typing import Any

from platformdirs import user_data_path

from sangar.cli.terminal import Terminal
from sangar.core import InvalidFile, Match
from sangar.files.reading import kind_of, start_of

QUICK_SECONDS = 0.05
"""A save that takes longer is not repeated after each order of a bot or a script."""
_UNREPORTED = ".untold"
"""The suffix of a file that holds a rescued game's resume command until it has been shown."""
_STOPS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_Version = tuple[int, int, int]


def is_save(path: Path) -> bool:
    return os.path.isfile(path) and kind_of(path) == "json"  # noqa: PTH113 (it never raises)


class Saver:
    """Saves a game. It overwrites only a file that it read or wrote and that has not changed."""

    def __init__(self, match: Match[Any], opened_from: Path | None) -> None:
        self._match = match
        self._begin(opened_from)

    def _begin(self, opened_from: Path | None) -> None:
        self.file: Path | None = None
        self._saved = self._moment()
        self._own = {_version(opened_from)} if opened_from else set()
        self._due = 0.0

    @property
    def game_id(self) -> str:
        return self._match.game.id

    @property
    def is_over(self) -> bool:
        return self._match.to_act is None

    def write(self, file: Path) -> None:
        self._match.save(file)

    def _moment(self) -> object:
        """An object that is replaced by each change."""
        return self._match.log

    @property
    def unsaved(self) -> bool:
        return self._saved is not self._moment()

    def save_to(self, file: Path) -> None:
        """Save there now, and after every order from now on."""
        if (found := _version(file)) and found not in self._own:
            if re.search(b'"(rules_revision|campaign_format)"', start_of(file, 200)):
                command = resume_command(file, {})
                raise InvalidFile.because(str(file), "keeping.another-game", command=command)
            raise InvalidFile.because(str(file), "cli.play.not-a-save")
        began = monotonic()
        try:
            self.write(file)
        finally:  # Ctrl-C may come just after the file was replaced
            self._own = self._own - {found} | {_version(file)}
        self.file, self._saved = file, self._moment()
        took = monotonic() - began
        self._due = began + 10 * took if took > QUICK_SECONDS else 0

    def save(self) -> None:
        if self.file is not None and self.unsaved:
            self.save_to(self.file)

    def save_if_due(self) -> None:
        """Save, but for a tenth of the time at most, since each save writes the whole log."""
        if monotonic() >= self._due:
            self.save()


def _version(file: Path) -> _Version | None:
    """What identifies a file's contents. None for a missing, empty or unreadable file."""
    with suppress(OSError, ValueError):
        if file.is_file() and (found := file.stat()).st_size:
            return found.st_ino, found.st_size, found.st_mtime_ns
    return None


def resume_command(file: Path, bots: Mapping[str, str]) -> str:
    options = [word for side, name in bots.items() for word in ("--bot", f"{side}={name}")]
    return command_line("play", str(file), "--save", str(file), *options)


def command_line(*arguments: str) -> str:
    """Quoted, so that it can be pasted into this system's shell."""
    words = ["sangar", *arguments]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def rescue_game(terminal: Terminal, saver: Saver, bots: Mapping[str, str]) -> None:
    """Save a game that has no file of its own, and say how to resume it."""
    name = f"{saver.game_id}-{datetime.now().astimezone():%Y-%m-%d-%H%M}-{token_hex(2)}.json"
    try:
        _rescue_folder().parent.mkdir(0o700, parents=True, exist_ok=True)
        _rescue_folder().mkdir(0o700, exist_ok=True)
        saver.write(file := _rescue_folder() / name)
    except (OSError, InvalidFile):
        saver.write(file := Path(name).absolute())
    command, note = resume_command(file, bots), file.with_suffix(_UNREPORTED)
    with suppress(OSError):
        note.write_text(command, "utf-8", "replace")
    terminal.error(terminal.words("keeping.kept"), "yellow")
    terminal.error_unwrapped(command)
    note.unlink(missing_ok=True)  # not reached if the terminal has gone


def report_rescued_games(terminal: Terminal) -> None:
    """Show how to resume the rescued games whose terminal closed before it could say so."""
    for note in sorted(_rescue_folder().glob(f"*{_UNREPORTED}")):
        with suppress(OSError):
            command = note.read_text("utf-8", "replace")
            terminal.error(terminal.words("keeping.kept-earlier"), "yellow")
            terminal.error_unwrapped(command)
            note.unlink()


def _rescue_folder() -> Path:
    return user_data_path("sangar", appauthor=False) / "terminal"


class StopSignals:
    """Raises on the first stop signal only, so that a second one cannot interrupt the save."""

    armed = True

    def __call__(self, number: int, _: object) -> None:
        if self.armed:
            self.armed = False
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    @contextmanager
    def installed(self) -> Iterator["StopSignals"]:
        # One that is ignored, as under nohup, stays so.
        wanted = [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]
        usual = {number: signal.signal(number, self) for number in wanted}
        try:
            yield self
        finally:
            for number, handler in usual.items():
                signal.signal(number, handler)
