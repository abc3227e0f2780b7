"""Edits to a draft: reading and writing its data by keys, and the tools that both games share."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import BaseModel, Field

from sangar.core import JsonObject, Message
from sangar.interfaces.payloads import Point

EDGES = ("north", "south", "west", "east")
MOST_POINTS = 2000

Keys: TypeAlias = tuple[str | int, ...]
"""The path to a value in a draft's data."""
_Coordinate: TypeAlias = Annotated[float, Field(ge=-20_000, le=20_000)]


class Edit(BaseModel):
    """One use of a tool, on the item at `keys` or along `points`."""

    tool: str
    keys: Keys = ()
    value: Any = None
    points: list[tuple[_Coordinate, _Coordinate]] = Field([], max_length=MOST_POINTS)


class EditResult(NamedTuple):
    select: Keys | None = None
    """The new selection. None keeps the old one."""
    shift: Point = (0, 0)
    """How far a resize has moved everything across the picture."""


Tool: TypeAlias = Callable[[JsonObject, Edit], EditResult | None]
"""Applies an edit to a draft's data, in place."""


def get_at(data: Any, keys: Keys, otherwise: Any = None) -> Any:
    for key in keys:
        in_list = isinstance(data, list) and isinstance(key, int) and 0 <= key < len(data)
        if not in_list and not (isinstance(data, dict) and key in data):
            return otherwise
        data = data[key]
    return data


def set_at(data: JsonObject, keys: Keys, value: Any) -> None:
    """Sets a value. None removes the key, and any TOML table that this leaves empty."""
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
    """The keys of a fault's place: the reverse of `key_path`. A cell gives its row's keys."""
    path = place.params.get("row", "") if isinstance(place, Message) else place
    parts = re.findall(r"\[(\d+)\]|([^.\[]+)", str(path))
    return tuple(int(number) - 1 if number else key for number, key in parts)


def set_value(data: JsonObject, edit: Edit) -> None:
    set_at(data, edit.keys, edit.value)


def add(data: JsonObject, edit: Edit) -> EditResult:
    return EditResult(append_at(data, edit.keys, edit.value))


def remove(data: JsonObject, edit: Edit) -> EditResult:
    set_at(data, edit.keys, None)
    return EditResult(())


def put_first(data: JsonObject, edit: Edit) -> None:
    data["sides"] = {edit.value: data["sides"][edit.value]} | data["sides"]


COMMON_TOOLS: Mapping[str, Tool] = {
    "set": set_value,
    "add": add,
    "remove": remove,
    "first": put_first,
}
