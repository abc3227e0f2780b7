"""Writing data back into the TOML that it came from, so that comments and layout survive."""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from sangar.core import JsonObject
from sangar.files.document import parse_toml
from sangar.files.reading import decode

LARGEST_PATCHED = 200_000
"""In bytes. tomlkit is slow, so a larger file is written from scratch."""
WIDTH = 96

_ORDERED = "sides"
"""The one table whose order has a meaning."""
_TEXTS = ("title", "briefing")
_GONE = "sangar-gone"
_GONE_TABLE = re.compile(
    rf"(?:^[ \t]*#.*\n)*^[ \t]*\[\[.*\n(?:\s*#.*\n)*.*= *\"{_GONE}\".*\n+", re.M
)


def write_toml(source: bytes, data: JsonObject) -> bytes:
    """The data as TOML, in the layout of `source` if there is one. An unchanged file is kept."""
    if source:
        old = parse_toml("scenario", source).data
        if _same_file(old, data):
            return source
        text = decode(source)
        if len(source) <= LARGEST_PATCHED and (patched := _patched(text, old, data)):
            return (patched.replace("\n", "\r\n") if "\r\n" in text else patched).encode()
    return _new_toml(data).lstrip().encode()


def _patched(text: str, old: JsonObject, new: JsonObject) -> str | None:
    """The text changed from `old` to `new`, or None if tomlkit cannot do it correctly."""
    with suppress(TOMLKitError, tomli.TOMLDecodeError, LookupError, ValueError):
        text = re.sub("\r\n?", "\n", text).rstrip("\n") + "\n"
        document = tomlkit.parse(text)
        _patch_table(document, old, new, ())
        patched = _GONE_TABLE.sub("", document.as_string()).rstrip("\n") + "\n"
        # tomlkit adds a blank line with each table that it moves, and they would pile up.
        gap = max(["\n\n", *re.findall("\n+", text)], key=len)
        for tidied in (re.sub(f"{gap}\n+", gap, patched), patched):
            if _same_file(tomli.loads(tidied), new):
                return tidied
    return None


def _patch_table(table: Any, old: JsonObject, new: JsonObject, path: tuple[str, ...]) -> None:
    if path == (_ORDERED,) and list(old) != list(new) and len(old) == len(new):
        old = _rearrange(table, old, list(new))
    for key in [key for key in old if key not in new]:
        del table[key]
    for key, value in new.items():
        if key in old and _canonical(old[key]) == _canonical(value) and key != _ORDERED:
            continue
        if key not in old or not _patch(table[key], old[key], value, (*path, key)):
            headed = not path and key not in old and _has_heading(key, value)
            table[key] = _table(key, value) if headed else _item(value, table)


def _rearrange(table: Any, old: JsonObject, keys: list[str]) -> JsonObject:
    """Put the tables in a new order, or under new names. Returns what `table` then holds."""
    spare = (key for key in old if key not in keys)
    origins = {key: key if key in old else next(spare) for key in keys}
    items = {key: table.pop(key) for key in old}
    for key, origin in origins.items():
        items[origin].invalidate_display_name()
        table[key] = items[origin]
    return {key: old[origin] for key, origin in origins.items()}


def _patch(item: Any, old: Any, new: Any, path: tuple[str, ...]) -> bool:
    """Change the item in place. Returns False if it must be replaced instead."""
    if isinstance(item, InlineTable) and "#" not in item.as_string() and path != (_ORDERED,):
        return False  # tomlkit spaces its new keys badly, and there is no comment to lose
    if isinstance(old, dict) and isinstance(new, dict):
        _patch_table(item, old, new, path)
        return True
    if not (isinstance(old, list) and isinstance(new, list) and new):
        return False
    lined = isinstance(item, Array) and isinstance(new[0], dict) and "\n" in item.as_string()
    if lined or isinstance(item, AoT) or "#" in item.as_string():
        _patch_list(item, old, new, path)
        return True
    return False


def _patch_list(items: Any, old: list[Any], new: list[Any], path: tuple[str, ...]) -> None:
    matcher = SequenceMatcher(None, [*map(_canonical, old)], [*map(_canonical, new)], False)
    for kind, start, end, first, last in reversed(matcher.get_opcodes()):
        if kind == "equal":
            continue
        paired = min(end - start, last - first)
        for n in reversed(range(start + paired, end)):
            _remove(items, n)
        for n, value in enumerate(new[first + paired : last], start + paired):
            items.insert(n, _row(value) if isinstance(items, AoT) else _item(value, items))
        for n, value in enumerate(new[first : first + paired], start):
            if not _patch(items[n], old[n], value, path):
                items[n] = _item(value, items)


def _remove(items: Any, n: int) -> None:
    if not isinstance(items, AoT):
        del items[n]
        return
    # To tomlkit, the comment over a [[heading]] belongs to the table before. So the table is
    # only emptied here, and is cut from the text along with its own comment.
    first, *others = items[n]
    for key in others:
        del items[n][key]
    items[n][first] = _GONE


def _item(value: Any, within: Any) -> Any:
    return tomlkit.value(_written(value, "  " if isinstance(within, Array) else ""))


def _table(key: str, value: JsonObject) -> Any:
    return tomlkit.parse(_new_toml({key: value}).lstrip())[key]


def _row(value: JsonObject) -> Table:
    table = tomlkit.table()
    for key, item in value.items():
        table[key] = _item(item, table)
    return table.add(tomlkit.nl())


def _has_heading(key: str, value: object) -> bool:
    return isinstance(value, dict) and key not in _TEXTS


def _new_toml(table: JsonObject, path: tuple[str, ...] = ()) -> str:
    nests = path in ((), (_ORDERED,))
    headed = [key for key, value in table.items() if nests and _has_heading(key, value)]
    lines = [f"{_key(key)} = {_written(table[key])}\n" for key in table if key not in headed]
    if path and (lines or not headed):
        lines.insert(0, f"\n[{'.'.join(map(_key, path))}]\n")
    return "".join(lines + [_new_toml(table[key], (*path, key)) for key in headed])


def _written(value: Any, indent: str = "") -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_written(item, indent)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    inner = indent + "  "
    items = [_written(item, inner) for item in value]
    tables = any(isinstance(item, dict) for item in value)
    if not tables and len(line := f"[{', '.join(items)}]") <= WIDTH - 30:
        return line
    lines: list[str] = []
    for item in items:
        if lines and not tables and len(lines[-1]) + len(item) + 2 <= WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{inner}{item},")
    return "\n".join(["[", *lines, f"{indent}]"])


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", key) else _written(key)


def _same_file(one: JsonObject, other: JsonObject) -> bool:
    def order(data: JsonObject) -> list[str]:
        # A browser sorts the keys that are numbers.
        return [key for key in data.get(_ORDERED, ()) if not key.isdigit()]

    return _canonical(one) == _canonical(other) and order(one) == order(other)


def _canonical(value: Any) -> str:
    """A text for comparing values, in which 1.0 equals 1 but `true` does not."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key!r}:{_canonical(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_canonical, value)) + "]"
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)
