"""A file's bytes, and the text that they hold."""

import codecs
from pathlib import Path

from sangar.core import InvalidFile
from sangar.core.atomic import os_reason

MEGABYTE = 1_000_000


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise InvalidFile.because(str(path), "file.unreadable", why=os_reason(error)) from error
    check_size(str(path), content, most)
    return content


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
