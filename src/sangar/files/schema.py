"""Validating a document with a pydantic model, and turning pydantic's errors into faults."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from sangar.core import Fault, InvalidFile, JsonObject, Message
from sangar.files.document import Document, key_path, require_plain_data
from sangar.files.faults import MOST_FAULTS
from sangar.files.user_text import hint, nearest, quoted

Keys: TypeAlias = tuple[str | int, ...]

_WANTED = {
    "string_type": "file.wanted.text",
    "int_type": "file.wanted.whole-number",
    "float_type": "file.wanted.number",
    "bool_type": "file.wanted.true-or-false",
    "list_type": "file.wanted.list",
    "tuple_type": "file.wanted.list",
    "dict_type": "file.wanted.table",
    "model_type": "file.wanted.table",
}
_LIMITS = {
    "greater_than_equal": ("file.at-least", "ge"),
    "greater_than": ("file.more-than", "gt"),
    "less_than_equal": ("file.at-most", "le"),
    "less_than": ("file.less-than", "lt"),
    "too_short": ("file.too-few", "min_length"),
    "too_long": ("file.too-many", "max_length"),
    "string_too_long": ("file.long-text", "max_length"),
}


class InvalidValue(ValueError):
    """Raised by a validator, with the catalogue code of its sentence."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.message = Message(code, params)


class _UnknownValue(ValueError):
    """A value that is not in `known`. The nearest match is computed only if it is reported."""

    def __init__(self, known: Iterable[str]) -> None:
        super().__init__()
        self.known = known


@cache
def _outline(schema: type[BaseModel]) -> JsonObject:
    return schema.model_json_schema()


def _faults_of(error: ValidationError, schema: type[BaseModel], data: JsonObject) -> list[Fault]:
    details = error.errors(include_url=False)
    found = [(_keys(detail, data), detail) for detail in details[:MOST_FAULTS]]
    outline = _outline(schema)
    # Of a union's branches, the one that took the value's type has the fault worth telling.
    entered = {keys[:n] for keys, _ in found for n in range(len(keys))}
    entered |= {keys for keys, detail in found if detail["type"] not in _WANTED}
    misspelt = {
        (*keys[:-1], nearest(str(keys[-1]), _known_keys(outline, keys[:-1])))
        for keys, detail in found
        if detail["type"] == "extra_forbidden"
    }
    causes: dict[Keys, Message] = {}
    for keys, detail in found:
        kind = detail["type"]
        if not (keys in entered and kind in _WANTED) and not (
            keys in misspelt and kind == "missing"
        ):
            causes.setdefault(keys, _cause(detail, keys, outline))
    faults = [Fault(key_path(keys), cause) for keys, cause in causes.items()]
    if len(details) > MOST_FAULTS:
        faults.append(Fault("", Message("file.more-faults")))
    return faults


def _keys(detail: ErrorDetails, data: Any) -> Keys:
    """The error's place, without the labels that pydantic adds for a union's branches."""
    keys = []
    for n, key in enumerate(detail["loc"], 1):
        in_list = isinstance(data, list | tuple) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, dict) and key in data):
            keys.append(key)
            data = data[key]
        elif detail["type"] == "missing" and n == len(detail["loc"]):
            keys.append(key)
    return tuple(keys)


def _cause(detail: ErrorDetails, keys: Keys, outline: JsonObject) -> Message:
    kind, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    raised = context.get("error")
    if isinstance(raised, InvalidValue):
        return raised.message
    if isinstance(raised, _UnknownValue):
        return _unknown_value(value, raised.known)
    if kind == "extra_forbidden":
        known = _known_keys(outline, keys[:-1])
        return Message("file.unknown-key", {"hint": hint(str(keys[-1]), known)})
    if kind == "literal_error":
        choices = re.split(", | or ", context["expected"])
        return _unknown_value(value, [choice.strip("'") for choice in choices])
    if kind in _WANTED:
        return Message("file.wrong-type", {"wanted": Message(_WANTED[kind]), "found": _what(value)})
    if kind in _LIMITS:
        code, limit = _LIMITS[kind]
        return Message(code, {"most" if kind == "string_too_long" else "limit": context[limit]})
    return Message("file.missing" if kind == "missing" else "file.bad-value")


def _unknown_value(value: object, known: Iterable[str]) -> Message:
    return Message("file.unknown-value", {"word": quoted(value), "hint": hint(str(value), known)})


def _what(value: object) -> Message:
    if isinstance(value, dict | list):
        return Message("file.wanted.table" if isinstance(value, dict) else "file.wanted.list")
    if isinstance(value, str):
        return Message("file.found-text", {"word": quoted(value)})
    return Message("file.found", {"word": "null" if value is None else str(value).lower()})


def _known_keys(outline: JsonObject, keys: Keys) -> list[str]:
    """The keys that a JSON schema allows in the table at that place."""
    nodes = [*_branches(outline, outline)]
    for key in keys:
        nodes = [branch for node in nodes for branch in _branches(outline, _child(node, key))]
    return [*dict.fromkeys(name for node in nodes for name in node.get("properties", ()))]


def _child(node: JsonObject, key: str | int) -> object:
    if isinstance(key, int):
        return (node.get("prefixItems", [])[key:] or [node.get("items")])[0]
    return node.get("properties", {}).get(key, node.get("additionalProperties"))


def _branches(outline: JsonObject, node: object) -> Iterator[JsonObject]:
    if isinstance(node, dict):
        yield node
        if "$ref" in node:
            yield from _branches(outline, outline["$defs"][node["$ref"].rpartition("/")[2]])
        for branch in (*node.get("anyOf", ()), *node.get("oneOf", ())):
            yield from _branches(outline, branch)


LONGEST_NAME = 100
LONGEST_PARAGRAPH = 1000
LONGEST_TEXT = 5000
LONGEST_ID = 24
LONGEST_PATH = 1000
SCENARIO_FORMAT = 1

_ID = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_ID - 1}}}")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")

_Text: TypeAlias = str | dict[Literal["en", "es"], str]


class Schema(BaseModel):
    """The base of every file's model. Its validators report a fault by raising `InvalidValue`."""

    # A validator is built when first used, since a command needs few of them.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def one_of(known: Collection[str]) -> AfterValidator:
    """A validator that accepts only these words, as in `Annotated[str, one_of(KINDS)]`."""

    def check(word: str) -> str:
        if word.strip() not in known:
            raise _UnknownValue(known)
        return word.strip()

    return AfterValidator(check)


def _text_up_to(most: int) -> AfterValidator:
    def check(text: _Text) -> _Text:
        versions = [text] if isinstance(text, str) else text.values()
        for version in versions:
            if len(version) > most:
                raise InvalidValue("file.long-text", most=most)
            if _CONTROL.search(version):
                raise InvalidValue("file.broken-text")
        return text

    return AfterValidator(check)


def _typable(id: str) -> str:
    if not _ID.fullmatch(id):
        raise InvalidValue("file.bad-id", most=LONGEST_ID)
    return id


TextField: TypeAlias = Annotated[_Text, _text_up_to(LONGEST_TEXT)]
ParagraphField: TypeAlias = Annotated[_Text, _text_up_to(LONGEST_PARAGRAPH)]
NameField: TypeAlias = Annotated[_Text, _text_up_to(LONGEST_NAME)]
PathField: TypeAlias = Annotated[str, _text_up_to(LONGEST_PATH)]
IdField: TypeAlias = Annotated[str, AfterValidator(_typable)]

_Schema = TypeVar("_Schema", bound=Schema)


def validated(schema: type[_Schema], document: Document) -> _Schema:
    """The document as a model, or `InvalidFile` with all its faults."""
    require_plain_data(document)
    try:
        # Strict JSON takes a list for a tuple and 1 for 1.0, but never true or "1" for 1.
        return schema.model_validate_json(json.dumps(document.data), strict=True)
    except ValidationError as error:
        raise InvalidFile(document.name, _faults_of(error, schema, document.data)) from error


@contextmanager
def within(*keys: str | int) -> Iterator[None]:
    """Prefix these keys to the place of each fault raised inside the block."""
    try:
        yield
    except InvalidFile as error:
        faults = [
            Fault(f"{key_path(keys)}.{at}".rstrip(".") if isinstance(at, str) else at, cause)
            for at, cause in error.faults
        ]
        raise InvalidFile(error.file, faults) from error


def require_format(document: Document, newest: int) -> None:
    """Refuse a newer format. Call this first, since a newer format may differ in any way."""
    found = document.data.get("format")
    if type(found) is int and newest < found < 1000:
        raise InvalidFile.because(document.name, "file.newer", "format", found=found, newest=newest)
