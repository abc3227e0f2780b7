"""A draft's boards, and moving their terrain to the whole map and back.

The terrain tools work on the whole map's roads, tracks and areas. Before boards are moved or
turned, each is given its own again, so that they join anew at the seams.
"""

from collections.abc import Callable
from itertools import groupby

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.files.faults import Faults
from sangar.files.schema import validated
from sangar.games.afrika_korps.files import boards
from sangar.games.afrika_korps.files.maps import whole_map
from sangar.games.afrika_korps.files.schema import JoinedMapEntry, ScenarioFile
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, board_of, name, printed
from sangar.interfaces.editor.edits import append_at, set_at

_TERRAIN = ("roads", "tracks", "areas")


def is_joined(data: JsonObject) -> bool:
    return "boards" in data["map"]


def joined_grid(data: JsonObject) -> Grid:
    shape = {key: value for key, value in data["map"].items() if key not in _TERRAIN}
    return boards.grid_of(validated(JoinedMapEntry, Document("map", shape)), Faults("map"))


def gather_terrain(data: JsonObject) -> None:
    """Gives the whole map the terrain of the boards that are laid."""
    if not is_joined(data):
        return
    laid = [data["map"]["boards"][str(board.number)] for board in joined_grid(data).boards]
    if any(board.get(key) for board in laid for key in _TERRAIN):
        entry = validated(JoinedMapEntry, Document("map", data["map"]))
        whole = whole_map(entry, None, Faults("map")).model_dump(exclude_defaults=True)
        for key in _TERRAIN:
            set_at(data, ("map", key), whole.get(key))
            for board in laid:
                board.pop(key, None)


def share_terrain(data: JsonObject) -> None:
    """Gives each board its part of the whole map's terrain. No area may lie on two."""

    def give(key: str, hexes: list[str], item: object) -> None:
        if (board := str(board_of(int(hexes[0])))) in data["map"]["boards"]:
            append_at(data, ("map", "boards", board, key), item)

    def as_printed(hexes: list[str]) -> list[str]:
        return [name(printed(int(hex))) for hex in hexes]

    for key in ("roads", "tracks"):
        for way in data["map"].pop(key, ()):
            for _, hexes in groupby(way, lambda hex: board_of(int(hex))):
                if len(run := [*hexes]) > 1:
                    give(key, run, as_printed(run))
    for area in data["map"].pop("areas", ()):
        give("areas", area["hexes"], {key: as_printed(hexes) for key, hexes in area.items()})


def rename_hexes(data: JsonObject, renamed: Callable[[Hex], Hex]) -> None:
    """Renames each hex under every key that the schema knows to hold one."""
    file = ScenarioFile.model_validate(data, context=renamed)
    data.update(file.model_dump(mode="json", exclude_unset=True))
