"""Reaching into a draft."""

import re
from typing import Any, TypeAlias

from sangar.core import JsonObject, Message

Keys: TypeAlias = tuple[str | int, ...]


def get_at(data: Any, keys: Keys, otherwise: Any = None) -> Any:
    for key in keys:
        in_list = isinstance(data, list) and isinstance(key, int) and 0 <= key < len(data)
        if not in_list and not (isinstance(data, dict) and key in data):
            return otherwise
        data = data[key]
    return data


def set_at(data: JsonObject, keys: Keys, value: Any) -> None:
    """None takes the key out, and with it a table that is left empty."""
    *path, last = keys
    if value is not None:
        within: Any = data
        for key in path:
            within = within.setdefault(key, {}) if isinstance(key, str) else within[key]
        within[last] = value
    elif get_at(data, keys) is not None:
        within = get_at(data, tuple(path))
        del within[last]
        is_side = len(path) == 2 and path[0] == "sides"
        if within == {} and path and isinstance(path[-1], str) and not is_side:
            set_at(data, tuple(path), None)


def append_at(data: JsonObject, keys: Keys, value: Any) -> Keys:
    """Returns the new item's keys."""
    items = get_at(data, keys, [])
    set_at(data, keys, [*items, value])
    return (*keys, len(items))


def keys_of(place: str | Message) -> Keys:
    """The reverse of `key_path`. For a cell, its row's."""
    path = place.params.get("row", "") if isinstance(place, Message) else place
    parts = re.findall(r"\[(\d+)\]|([^.\[]+)", str(path))
    return tuple(int(number) - 1 if number else key for number, key in parts)
