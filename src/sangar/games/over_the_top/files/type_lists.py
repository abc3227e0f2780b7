"""The built-in lists of types, and the list that a scenario's keys make."""

import json
import os
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeVar

from sangar.core import InvalidFile, JsonObject
from sangar.files.document import Document, key_path
from sangar.files.faults import Faults
from sangar.files.reading import kind_of, path_in, read_bytes
from sangar.files.spreadsheets import LARGEST_SPREADSHEET, read_sheets
from sangar.games.over_the_top.files.type_entries import Change, changed
from sangar.games.over_the_top.files.type_sheet import is_type_sheet, read_types
from sangar.games.over_the_top.rules.type_list import TypeList
from sangar.interfaces.definition import FileDescription

DATA = Path(__file__).parent.parent / "data"
PRINTED = "printed"
LISTS = (PRINTED, *sorted(path.stem for path in DATA.glob("*.csv") if path.stem != PRINTED))
"""The ids of the built-in lists, each of which is a whole list in `data/ID.csv`."""

_Result = TypeVar("_Result")


def built_in(id: str = PRINTED) -> TypeList:
    return _read_built_in(id)


@cache
def _read_built_in(id: str) -> TypeList:
    return read_type_file(DATA / f"{id}.csv", TypeList(id, {}, {}))


def read_type_file(path: Path, base: TypeList) -> TypeList:
    return read_types(str(path), read_bytes(path, LARGEST_SPREADSHEET), base)


def with_any_list(read: Callable[[TypeList], _Result]) -> _Result:
    """Reads a file with the first built-in list that it fits, or raises its fewest faults."""
    errors = []
    for id in LISTS:
        try:
            return read(built_in(id))
        except InvalidFile as error:
            errors.append(error)
    raise min(errors, key=lambda error: len(error.faults))


def check_type_file(path: Path) -> FileDescription | None:
    """Validates a sheet of types. None for any other file."""
    if not os.path.isfile(path) or kind_of(path) != "spreadsheet":  # noqa: PTH113 (never raises)
        return None
    content = read_bytes(path, LARGEST_SPREADSHEET)
    if not is_type_sheet(read_sheets(str(path), content)):
        return None
    types = with_any_list(partial(read_types, str(path), content))
    return {"kind": "type-list", "units": len(types.units), "weapons": len(types.weapons)}


def scenario_types(
    document: Document, id: str, types: str | JsonObject | None, *, replaces: bool
) -> TypeList:
    """The list that a scenario's `list`, `types` and `replace_list` make."""
    if not isinstance(types, str):
        return _inline(document.name, id, json.dumps(types or {}), replaces=replaces)
    if document.folder is None:
        raise InvalidFile.because(document.name, "file.no-paths", "types")
    return read_type_file(path_in(document.folder, types), _base(id, replaces=replaces))


def _base(id: str, *, replaces: bool) -> TypeList:
    return TypeList(id, {}, {}) if replaces else built_in(id)


@lru_cache(maxsize=32)
def _inline(name: str, id: str, entries: str, *, replaces: bool) -> TypeList:
    """Cached, so that the bots' caches meet the same objects in each game of a scenario."""
    changes = [
        Change(type, values, partial(_place, type)) for type, values in json.loads(entries).items()
    ]
    base = _base(id, replaces=replaces)
    types = changed(base, changes, Faults(name)) if changes or replaces else base
    usual = built_in(id)
    return usual if types == usual and [*types.units] == [*usual.units] else types


def _place(type: str, key: str) -> str:
    return key_path(["types", type] if key == "id" else ["types", type, key])
