"""TOML and JSON files, parsed but not yet checked against a schema.

tomli reads the same TOML on every Python, as tomllib does not, and is far quicker than tomlkit.
"""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path
from typing import Any

import tomli

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.faults import Faults
from sangar.files.reading import MEGABYTE, check_size, decode, read_bytes
from sangar.files.user_text import quoted

LARGEST_TOML = 1 * MEGABYTE
LARGEST_JSON = 20 * MEGABYTE
DEEPEST = 32
LARGEST_NUMBER = 2**53
MOST_VALUES = 500_000
"""The most values in a scenario, a position or one entry of a log."""
MOST_KEYS = 150_000
"""The most table keys among those values. Each may be a fault, which costs pydantic 1 KB."""

_BYTES_PER_CONTAINER = 8  # a real save spends more than that on each list and table
_CONTAINERS = (dict, list, tuple)
_SURROGATE = re.compile("[\ud800-\udfff]")
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:\.{_KEY}){{{DEEPEST}}}")  # tomli is quadratic in a key's parts
_ODD_SPACES = ("\u00a0", "\u202f", "\u200b", "\ufeff")
_TOML_CAUSES = {
    "Invalid value": "file.toml.value",
    "Invalid statement|Expected '='|Invalid initial": "file.toml.key",
    "Expected newline": "file.toml.line-goes-on",
    "Cannot |Duplicate ": "file.toml.twice",
    "Unclosed array": "file.toml.open-list",
    "Unclosed inline": "file.toml.open-table",
    "Expected ']": "file.toml.open-heading",
    r"""Unterminated|Expected "'|(Illegal|Found invalid) character '\\n'""": "file.toml.open-text",
    "Unescaped|Invalid hex|Escaped": "file.toml.backslash",
}


@dataclass(frozen=True)
class Document:
    """A parsed file. Its paths are relative to `folder`; with none, it may name no path."""

    name: str
    data: JsonObject
    folder: Path | None = None


def read_toml(path: Path) -> Document:
    parsed = parse_toml(str(path), read_bytes(path, LARGEST_TOML))
    return Document(parsed.name, parsed.data, path.parent)


def parse_toml(name: str, content: bytes) -> Document:
    text = re.sub("\r\n?", "\n", _text(name, content, LARGEST_TOML))
    if _DEEP_KEY.search(text):
        raise InvalidFile.because(name, "file.too-deep", most=DEEPEST)
    try:
        document = Document(name, tomli.loads(text))
    except tomli.TOMLDecodeError as error:
        raise InvalidFile(name, [_toml_fault(error)]) from error
    except (RecursionError, ValueError) as error:
        raise _parser_limit_error(name, error) from error
    require_plain_data(document)
    return document


def parse_json(name: str, content: bytes, most: int = LARGEST_JSON) -> Document:
    text, containers = _text(name, content, most).rstrip(), most // _BYTES_PER_CONTAINER
    if text.count("[") + text.count("{") > containers:  # each takes 30 times its bytes
        raise InvalidFile.because(name, "file.too-many-values", most=containers)
    try:
        document = Document(name, json.loads(text))
    except json.JSONDecodeError as error:
        place = Message("file.line-column", {"line": error.lineno, "column": error.colno})
        cut_off = text.lstrip().startswith("{") and _is_at_the_end(error)
        code = "file.cut-off" if cut_off else "file.not-json"
        raise InvalidFile.because(name, code, place) from error
    except (RecursionError, ValueError) as error:
        raise _parser_limit_error(name, error) from error
    require_plain_data(document, 2 * containers, 2 * containers)
    return document


def require_plain_data(
    document: Document, values: int = MOST_VALUES, keys: int = MOST_KEYS
) -> None:
    """Refuse what could not be written as JSON and read back the same by any program."""
    if not isinstance(document.data, dict):
        raise InvalidFile.because(document.name, "file.not-a-document")
    inspection = _PlainDataCheck(document.name, values, keys)
    inspection.enter(document.data, ())
    inspection.faults.raise_any()


def key_path(keys: Iterable[str | int]) -> str:
    """A place in a file, such as `sides.north.units[2].type`. Items count from 1."""
    parts = (f"[{key + 1}]" if isinstance(key, int) else f".{quoted(key)}" for key in keys)
    return "".join(parts).removeprefix(".")


def _text(name: str, content: bytes, most: int) -> str:
    check_size(name, content, most)
    text = decode(content)
    if not text.strip():
        raise InvalidFile.because(name, "file.empty")
    if "\0" in text:
        raise InvalidFile.because(name, "file.not-text")
    return text


def _is_at_the_end(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    return error.msg.startswith("Unterminated") or bool(re.fullmatch(r"[\w.\\-]{0,6}", rest))


def _parser_limit_error(name: str, error: Exception) -> InvalidFile:
    code = "file.too-deep" if isinstance(error, RecursionError) else "file.huge-number"
    return InvalidFile.because(name, code, most=DEEPEST)


def _toml_fault(error: tomli.TOMLDecodeError) -> Fault:
    rest = error.doc[error.pos :]
    if rest:
        place = Message("file.line-column", {"line": error.lineno, "column": error.colno})
    else:
        place = Message("file.line", {"line": error.doc.rstrip().count("\n") + 1})
    codes = (code for start, code in _TOML_CAUSES.items() if re.match(start, error.msg))
    why = "file.toml.odd-space" if rest.startswith(_ODD_SPACES) else next(codes, "file.toml.other")
    return Fault(place, Message("file.not-toml", {"why": Message(why)}))


class _PlainDataCheck:
    def __init__(self, name: str, most_values: int, most_keys: int) -> None:
        self.faults, self._most_values, self._most_keys = Faults(name), most_values, most_keys
        self._values = self._keys = 0

    def enter(self, container: Any, path: tuple[str | int, ...]) -> None:
        is_table = isinstance(container, dict)
        self._values += len(container)
        self._keys += len(container) if is_table else 0
        if self._values > self._most_values or self._keys > self._most_keys:
            most = self._most_keys if self._keys > self._most_keys else self._most_values
            self.faults.add(key_path(path[:3]), "file.too-many-values", most=most)
            self.faults.raise_any()
        for key, item in container.items() if is_table else enumerate(container):
            if is_table and (not isinstance(key, str) or _is_broken(key)):
                self.faults.add(key_path(path), "file.broken-text")
            elif not isinstance(item, _CONTAINERS):
                if code := _value_fault(item):
                    self.faults.add(key_path((*path, key)), code)
            elif len(path) + 1 >= DEEPEST:
                self.faults.add(key_path(path[:3]), "file.too-deep", most=DEEPEST)
            elif item:
                self.enter(item, (*path, key))


def _is_broken(text: str) -> bool:
    return not text.isascii() and bool(_SURROGATE.search(text))


def _value_fault(value: object) -> str | None:
    if isinstance(value, str):
        return "file.broken-text" if _is_broken(value) else None
    if isinstance(value, float) and not math.isfinite(value):
        return "file.not-finite"
    if isinstance(value, (int, float)):
        return "file.huge-number" if abs(value) > LARGEST_NUMBER else None
    if isinstance(value, date | time):
        return "file.date"
    return None if value is None else "file.bad-value"
