"""Checks on what a server has kept."""

from functools import reduce

from sangar.core import JsonObject
from sangar.core.patches import patched


class Broken(Exception):
    """A promise that the server has not kept."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise Broken(promise)


def require_whole_log(view: JsonObject) -> None:
    told = reduce(patched, (entry["patch"] for entry in view["entries"]), {})
    require(told == view["summary"], "the log leads to the position")
