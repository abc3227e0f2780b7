"""Finding files, reading their bytes within a limit, and decoding them."""

import os
import re
from pathlib import Path
from typing import Literal, TypeAlias

from charset_normalizer import from_bytes

from sangar.core import InvalidFile, Message
from sangar.core.atomic import os_reason
from sangar.files.user_text import folded, quoted

MEGABYTE = 1_000_000

FileKind: TypeAlias = Literal["toml", "json", "spreadsheet"]
_BY_SUFFIX: dict[str, FileKind] = {".toml": "toml", ".json": "json"}
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BACKSLASHES = str.maketrans({"\\": "/", "\t": "/t", "\n": "/n", "\r": "/r"})
"""Turns backslashes into slashes, including those that TOML has read as `\\r`, `\\n` or `\\t`."""
_GAME_KEY = re.compile(r"""^[ \t]*["']?game["']?[ \t]*=""", re.MULTILINE)


def kind_of(path: Path) -> FileKind:
    """The kind of a file, from its suffix or else from its first bytes."""
    suffix = path.suffix.lower()
    if suffix in SPREADSHEETS:
        return "spreadsheet"
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    text = decode(start_of(path, MEGABYTE))
    if text.lstrip().startswith("{"):
        return "json"
    return "toml" if _GAME_KEY.search(text) else "spreadsheet"


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """The files with these suffixes in any case, without hidden files and editors' backups."""
    paths = _entries(folder)
    return [path for path in paths if path.suffix.lower() in suffixes and path.name[0] not in ".~"]


def file_named(folder: Path, name: str) -> Path | None:
    """The file with this name in any case, or None. One with `.txt` added is an error."""
    paths = files_in(folder, Path(name).suffix, ".txt")
    found = [path for path in paths if path.name.lower() == name]
    if len(found) > 1:
        raise InvalidFile.because(str(found[0]), "file.same-name", other=found[1].name)
    for path in () if found else paths:
        if path.stem.lower() == name:
            raise InvalidFile.because(str(path), "file.misnamed", name=name)
    return found[0] if found else None


def path_in(folder: Path, written: str) -> Path:
    """Resolve a path that a scenario names as Windows would: with either slash, in any case."""
    if os.path.exists(folder / written):  # noqa: PTH110 (unlike Path.exists, it never raises)
        return folder / written
    path = folder
    for part in Path(written.strip(" ").translate(_BACKSLASHES)).parts:
        found = [entry for entry in _entries(path) if folded(entry.name) == folded(part)]
        if len(found) > 1 and path / part not in found:
            raise InvalidFile.because(str(found[0]), "file.same-name", other=found[1].name)
        path = found[0] if len(found) == 1 else path / part
    return path


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):  # no folder, or a name that the system refuses
        return []


def read_bytes(path: Path, most: int) -> bytes:
    content = start_of(path, most + 1)
    check_size(str(path), content, most)
    return content


def start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InvalidFile.because(str(path), "file.unreadable", why=os_reason(error)) from error
    except ValueError as error:  # a name that the system cannot spell
        why = Message("os.ENOENT")
        raise InvalidFile.because(quoted(path), "file.unreadable", why=why) from error


def check_size(name: str, content: bytes, most: int) -> None:
    if len(content) > most:
        raise InvalidFile.because(name, "file.too-large", megabytes=most / MEGABYTE)


def decode(content: bytes) -> str:
    """The text in the bytes. Bytes that are not text give a NUL, which readers refuse."""
    # Left to judge by looks, the library refuses "Ñ;Á;É" and takes UTF-8 "€5" for cp1252.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100.0)
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252", default="\0"))
