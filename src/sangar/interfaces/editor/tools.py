"""The tools that work alike in every game."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.interfaces.editor import Edit, EditResult, Tool
from sangar.interfaces.editor.keys import append_at, set_at

EDGES = ("north", "south", "west", "east")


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
