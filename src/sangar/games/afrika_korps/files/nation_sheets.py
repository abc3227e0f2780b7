"""Reading a scenario's nations from a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from typing import get_args

from pydantic import ValidationError

from sangar.core import JsonObject, Message
from sangar.files.faults import Faults, Place
from sangar.files.spreadsheets import Sheet
from sangar.files.tables import find_tables
from sangar.files.user_text import plain
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.files.schema import MOST_NATIONS, NationEntry, SideId
from sangar.games.afrika_korps.files.spreadsheets import (
    NOTHING,
    NationWords,
    Row,
    label,
    layout_of,
    nation_id,
    nation_words,
    sheet_rows,
)
from sangar.games.afrika_korps.rules.nations import NATION_TRAITS

_COLUMN_OF = {"id": "nation", "name": "name_en"}
"""Where a key of an entry is not also the id of its column."""


def read_nation_sheets(name: str, sheets: Sequence[Sheet]) -> list[NationEntry]:
    """The entries that the rows stand for, or `InvalidFile` with all their faults."""
    faults, layout = Faults(name), layout_of("nations")
    headers = find_tables(name, sheets, layout)
    rows = [row for header in headers for row in sheet_rows(header, layout, faults)]
    if len(rows) > MOST_NATIONS:
        faults.add(rows[MOST_NATIONS].place, "ak.nations.too-many", most=MOST_NATIONS)
        faults.raise_any()
    usual = nation_words(nations.built_in())
    ids = [nation_id(usual, row.text("nation")) or _made_id(row) for row in rows]
    own = zip(ids, rows, strict=True)
    known = (*usual, *((id, tuple(_names(row).values())) for id, row in own))
    entries = [_entry(id, row, known) for id, row in zip(ids, rows, strict=True)]
    faults.raise_any()

    def place(n: int, key: str) -> Place:
        column = label("column", _COLUMN_OF.get(key, key))
        return Message("ak.file.cell", {"row": rows[n].place, "column": column})

    found = [entry for entry in entries if entry]
    nations.changed_by(found, faults, place)
    faults.raise_any()
    return found


def _made_id(row: Row) -> str:
    return plain(row.text("nation")).replace(" ", "-")


def _names(row: Row) -> Mapping[str, str]:
    names = {language: row.text(f"name_{language}") for language in ("en", "es")}
    return {language: name for language, name in names.items() if name}


def _entry(id: str, row: Row, known: NationWords) -> NationEntry | None:
    is_new = id not in nations.built_in()
    keys: JsonObject = {"id": id, "name": _names(row) or (row.text("nation") if is_new else None)}
    if row.text("side"):
        keys["side"] = row.choice("side", get_args(SideId))
    for column in ("colour", "mottle"):
        keys[column] = re.sub("^#?(?=.)", "#", row.text(column)) or None
    for column in ("counters", "counts_as", "command"):
        keys[column] = nation_id(known, row.text(column)) or row.text(column) or None
    if row.text("traits") or row.cells.get("traits") in NOTHING:
        keys["traits"] = row.choices("traits", NATION_TRAITS)
    try:
        return NationEntry.model_validate(keys)
    except ValidationError as error:
        for detail in error.errors():
            key = str(detail["loc"][0])
            cause = getattr(
                detail.get("ctx", {}).get("error"), "message", Message("file.bad-value")
            )
            row.fault(_COLUMN_OF.get(key, key), cause.code, **cause.params)
        return None
