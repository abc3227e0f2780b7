"""Differences between JSON objects.

A patch is a list of steps: `[path, value]` sets, `[path]` removes. Lists are replaced whole.
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import compress
from operator import is_not
from typing import Any, TypeAlias, TypeVar

from sangar.core.game import JsonObject

Patch: TypeAlias = list[list[Any]]
_Item = TypeVar("_Item")


def difference(
    before: Mapping[str, Any], after: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Patch:
    patch: Patch = [[[*path, key]] for key in before if key not in after]
    for key, new in after.items():
        if key in before and before[key] == new:
            continue
        if isinstance(new, dict) and isinstance(before.get(key), dict):
            patch += difference(before[key], new, (*path, key))
        else:
            patch.append([[*path, key], new])
    return patch


def replaced(
    before: Mapping[str, _Item], after: Mapping[str, _Item]
) -> Iterator[tuple[_Item, _Item]]:
    """The old and new of each item that two states do not share. Their keys are in one order."""
    for key in compress(after, map(is_not, before.values(), after.values())):
        yield before[key], after[key]


def apply(target: JsonObject, patch: Patch) -> None:
    """Change `target` itself. Raises `ValueError` for a step that leads through no table."""
    for (*path, key), *value in patch:
        table: Any = target
        for name in path:
            if not isinstance(table := table.get(name), dict):
                raise ValueError(name)
        if not value:
            table.pop(key, None)
        else:  # later steps may change a table, and must leave the patch's own alone
            table[key] = deepcopy(value[0]) if isinstance(value[0], dict) else value[0]


def patched(before: JsonObject, patch: Patch) -> JsonObject:
    """A new object that shares whatever the patch leaves alone."""
    for path, *value in patch:
        before = _with_step(before, path, value)
    return before


def _with_step(before: JsonObject, path: list[str], value: list[Any]) -> JsonObject:
    key, *deeper = path
    if deeper:
        return {**before, key: _with_step(before[key], deeper, value)}
    if value:
        return {**before, key: value[0]}
    return {name: kept for name, kept in before.items() if name != key}


def agrees(logged: object, now: object) -> bool:
    """Equal in the keys that the log holds, since a later release may add to the summary."""
    if isinstance(logged, dict) and isinstance(now, dict):
        return all(key in now and agrees(value, now[key]) for key, value in logged.items())
    return logged == now
