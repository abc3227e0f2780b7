"""The tools that work alike in every game."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.interfaces.editor import Done, Edit, Tool
from sangar.interfaces.editor.keys import append, put

EDGES = ("north", "south", "west", "east")


def set_value(data: JsonObject, edit: Edit) -> None:
    put(data, edit.keys, edit.value)


def add(data: JsonObject, edit: Edit) -> Done:
    return Done(append(data, edit.keys, edit.value))


def remove(data: JsonObject, edit: Edit) -> Done:
    put(data, edit.keys, None)
    return Done(())


def put_first(data: JsonObject, edit: Edit) -> None:
    data["sides"] = {edit.value: data["sides"][edit.value]} | data["sides"]


COMMON: Mapping[str, Tool] = {"set": set_value, "add": add, "remove": remove, "first": put_first}
