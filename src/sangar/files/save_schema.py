"""The keys of a save, and what each may hold."""

from typing import Annotated, Any, TypeAlias

from pydantic import Field

from sangar.core import InvalidFile, JsonObject
from sangar.core.dice import RANDOMNESS
from sangar.core.match import LONGEST_ORDER, SAVE_FORMAT
from sangar.files.document import DEEPEST, Document, key_path
from sangar.files.schema import Schema, require_format, validated, within

_Faces: TypeAlias = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(fail_fast=True)]
_Digest: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
_Path: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=DEEPEST)]
_Patch: TypeAlias = Annotated[list[tuple[_Path, Any] | tuple[_Path]], Field(fail_fast=True)]


class _Roll(Schema):
    purpose: str
    faces: _Faces
    need: int | None
    modifiers: list[tuple[str, int]] = Field(fail_fast=True)


class _Event(Schema):
    code: str
    rule: str | None
    params: JsonObject
    rolls: list[_Roll] = Field(fail_fast=True)


class _Seen(Schema):
    events: list[_Event] = Field(fail_fast=True)
    rolled: int = Field(ge=0)
    patch: _Patch


class _Entry(Schema):
    side: str | None
    order: str = Field(max_length=20 * LONGEST_ORDER)
    """Standing orders may name every piece of a side."""
    dice: _Faces
    events: list[_Event] = Field(fail_fast=True)
    follows: bool
    patch: _Patch
    start: JsonObject | None = None
    seen: dict[str, _Seen] = {}
    """By viewer, under fog of war."""


class _Dice(Schema):
    secret: _Digest | None
    script: _Faces
    rolled: int = Field(ge=0)


class _Position(Schema):
    state: JsonObject
    undoable: list[_Patch]
    dice: _Dice


class _Pledge(Schema):
    commitment: _Digest
    secret: _Digest
    randomness: dict[str, Annotated[str, Field(pattern=RANDOMNESS)]]


class _Save(Schema):
    format: int = Field(ge=1, le=SAVE_FORMAT)
    rules_revision: int = Field(ge=1)
    scenario: JsonObject
    sides: tuple[str, str]
    """The scenario's, in their order. A JSON tool may put a table's keys in any."""
    position: _Position
    log: list[_Entry] = Field(min_length=1)
    pledge: _Pledge | None = None
    new_dice: bool = False
    """An unfinished game's export holds no dice, and is given new ones each time it is opened."""
    name: str = ""
    players: dict[str, str] = Field({})
    """By side. An export has these two, if they were given."""


class _Undo(Schema):
    patch: _Patch


def require_shape(document: Document) -> None:
    """Its long lists are checked an item at a time, so that a long game needs no more memory."""
    name, data = document.name, document.data
    if "format" not in data or len(data.keys() & _Save.model_fields) < 3:
        if "rules_revision" in data:
            require_format(document, SAVE_FORMAT)
        raise InvalidFile.because(name, "file.save.foreign")
    require_format(document, SAVE_FORMAT)
    head = _cut_short(data, "log")
    if isinstance(position := data.get("position"), dict):
        head = head | {"position": _cut_short(position, "undoable")}
    validated(_Save, Document(name, head))
    for n, entry in enumerate(data["log"]):
        if not isinstance(entry, dict):
            raise InvalidFile.because(name, "file.save.patch", key_path(["log", n]))
        with within("log", n):
            validated(_Entry, Document(name, entry))
    if len(data["position"]["undoable"]) >= len(data["log"]):
        raise InvalidFile.because(name, "file.save.undo", "position.undoable")
    for n, patch in enumerate(data["position"]["undoable"]):
        with within("position", "undoable", n):
            validated(_Undo, Document(name, {"patch": patch}))


def _cut_short(table: JsonObject, key: str) -> JsonObject:
    return table | {key: table[key][:1]} if isinstance(table.get(key), list) else table
