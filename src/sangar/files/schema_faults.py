"""Pydantic's errors as faults, in either language and at a place that the file's author knows."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sangar.core import Fault, JsonObject, Message
from sangar.files.document import key_path
from sangar.files.faults import MOST_FAULTS
from sangar.files.spelling import hint, nearest, quoted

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


class Wrong(ValueError):
    """What a validator raises. It carries the sentence."""

    def __init__(self, code: str, /, **params: object) -> None:
        super().__init__(code)
        self.message = Message(code, params)


class Unknown(ValueError):
    """A value that is none of `known`. The nearest is sought only for the faults that are told."""

    def __init__(self, known: Iterable[str]) -> None:
        super().__init__()
        self.known = known


def faults_of(error: ValidationError, schema: type[BaseModel], data: JsonObject) -> list[Fault]:
    details = error.errors(include_url=False)
    found = [(_keys(detail, data), detail) for detail in details[:MOST_FAULTS]]
    outline = schema.model_json_schema()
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
    if isinstance(raised, Wrong):
        return raised.message
    if isinstance(raised, Unknown):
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
