"""The built-in lists of types, and the list that a scenario's keys make."""

import json
from functools import cache, lru_cache, partial
from pathlib import Path

from sangar.core import InvalidFile, JsonObject
from sangar.files.content import path_in, read_bytes
from sangar.files.document import Document, key_path
from sangar.files.faults import Faults
from sangar.files.spreadsheets import LARGEST_SPREADSHEET
from sangar.games.over_the_top.files.type_entries import Change, changed
from sangar.games.over_the_top.files.type_sheet import read_types
from sangar.games.over_the_top.rules.type_list import TypeList

DATA = Path(__file__).parent.parent / "data"
PRINTED = "printed"
LISTS = (PRINTED, *sorted(path.stem for path in DATA.glob("*.csv") if path.stem != PRINTED))
"""The ids of the built-in lists, each of which is a whole list in `data/ID.csv`."""


@cache
def built_in(id: str = PRINTED) -> TypeList:
    return read_type_file(DATA / f"{id}.csv", TypeList(id, {}, {}))


def read_type_file(path: Path, base: TypeList) -> TypeList:
    return read_types(str(path), read_bytes(path, LARGEST_SPREADSHEET), base)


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
    return changed(base, changes, Faults(name)) if changes or replaces else base


def _place(type: str, key: str) -> str:
    return key_path(["types", type] if key == "id" else ["types", type, key])
