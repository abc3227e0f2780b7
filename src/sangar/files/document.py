"""TOML and JSON files, parsed but not yet checked."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path

from sangar.core import InvalidFile, JsonObject
from sangar.files.content import MEGABYTE, check_size, decode, read_bytes

LARGEST_TOML = 1 * MEGABYTE
LARGEST_JSON = 20 * MEGABYTE


@dataclass(frozen=True)
class Document:
    """`folder` is where its paths start. An upload or a save has none, and may name no path."""

    name: str
    data: JsonObject
    folder: Path | None = None


def read_toml(path: Path) -> Document:
    parsed = parse_toml(str(path), read_bytes(path, LARGEST_TOML))
    return Document(parsed.name, parsed.data, path.parent)


def parse_toml(name: str, content: bytes) -> Document:
    check_size(name, content, LARGEST_TOML)
    try:
        return Document(name, tomllib.loads(decode(content)))
    except tomllib.TOMLDecodeError as error:
        raise InvalidFile.because(name, "file.not-toml", why=str(error)) from error


def read_json(path: Path) -> Document:
    return parse_json(str(path), read_bytes(path, LARGEST_JSON))


def parse_json(name: str, content: bytes) -> Document:
    check_size(name, content, LARGEST_JSON)
    try:
        return Document(name, json.loads(decode(content)))
    except json.JSONDecodeError as error:
        raise InvalidFile.because(name, "file.not-json", why=str(error)) from error
