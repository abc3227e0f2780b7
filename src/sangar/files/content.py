"""A file's bytes, and the text that they hold."""

import codecs
import re
from pathlib import Path
from typing import Literal, TypeAlias

from sangar.core import InvalidFile, Message
from sangar.core.atomic import os_reason
from sangar.files.spelling import quoted

MEGABYTE = 1_000_000

FileKind: TypeAlias = Literal["toml", "json", "spreadsheet"]
_BY_SUFFIX: dict[str, FileKind] = {".toml": "toml", ".json": "json"}
SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_GAME_KEY = re.compile(r"""^[ \t]*["']?game["']?[ \t]*=""", re.MULTILINE)


def kind_of(path: Path) -> FileKind:
    """By its suffix, or by how it starts where the suffix does not say."""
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
    """Whatever the suffix's case, and without what macOS and editors leave beside a file."""
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError):  # no folder, or a name that the system refuses
        return []
    return [path for path in paths if path.suffix.lower() in suffixes and path.name[0] not in ".~"]


def file_named(folder: Path, name: str) -> Path | None:
    """In any case. One that Notepad has put `.txt` after is refused, and never passed over."""
    paths = files_in(folder, Path(name).suffix, ".txt")
    found = [path for path in paths if path.name.lower() == name]
    if len(found) > 1:
        raise InvalidFile.because(str(found[0]), "file.same-name", other=found[1].name)
    for path in () if found else paths:
        if path.stem.lower() == name:
            raise InvalidFile.because(str(path), "file.misnamed", name=name)
    return found[0] if found else None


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
    """By BOM, else UTF-8, else cp1252. Guessing libraries turn "Cañón" into "Cańón"."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
