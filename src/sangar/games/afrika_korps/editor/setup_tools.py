"""The tools that change formations and zones. A zone is a list of hexes, or a table."""

from collections.abc import Mapping
from itertools import count

from sangar.core import JsonObject
from sangar.core.scenario_events import FORCE_EFFECTS
from sangar.files.document import Document
from sangar.games.afrika_korps.editor.terrain_tools import (
    add_hexes,
    hexes_of_stroke,
    listed_hexes,
    names,
    numbers,
    remove_hexes,
)
from sangar.games.afrika_korps.files.formations import region_hexes
from sangar.games.afrika_korps.files.scenario import read_leniently
from sangar.games.afrika_korps.files.schema import RegionEntry
from sangar.interfaces.editor.edits import Edit, EditResult, Keys, Tool, get_at, keys_of, set_at

_NEEDS = {"edge": "depth", "of": "within"}
"""A zone's key that means nothing without another, by that other."""


def add_formation(data: JsonObject, edit: Edit) -> EditResult:
    """The edit's value is the word for a formation, with which the new one is named."""
    taken = {id for side in data["sides"].values() for id in side.get("formations", ())}
    n = next(n for n in count(1) if f"f{n}" not in taken)
    set_at(data, (*edit.keys, f"f{n}"), {"name": f"{edit.value} {n}"})
    return EditResult((*edit.keys, f"f{n}"))


def remove_formation(data: JsonObject, edit: Edit) -> EditResult:
    for piece in _members(data, edit.keys):
        del piece["formation"]
    for event in data.get("events", ()):
        for key in FORCE_EFFECTS:
            set_at(event, (key,), [id for id in event.get(key, ()) if id != edit.keys[3]] or None)
    set_at(data, edit.keys, None)
    return EditResult(())


def name_formation(data: JsonObject, edit: Edit) -> None:
    """One with no name takes its id, since an empty table would be dropped."""
    set_at(data, edit.keys, edit.value or edit.keys[-2])


def enlist(data: JsonObject, edit: Edit) -> None:
    """Puts the side's pieces under the stroke into the formation."""
    hexes, reading = set(hexes_of_stroke(data, edit)), read_leniently(Document("draft", data))
    for item in reading.items:
        piece = reading.scenario.pieces.get(item.id)
        if piece and item.side == edit.keys[1] and (piece.at or piece.counter.entry) in hexes:
            set_at(data, (*keys_of(item.place), "formation"), edit.keys[3])


def spread(data: JsonObject, edit: Edit) -> None:
    """Takes away the hexes of the formation's pieces, so that they start in its zone."""
    for piece in _members(data, edit.keys):
        if not piece.get("fixed") and "arrives" not in piece:
            piece.pop("at", None)


def _members(data: JsonObject, keys: Keys) -> list[JsonObject]:
    return [p for p in get_at(data, (*keys[:2], "pieces")) if p.get("formation") == keys[3]]


def paint_zone(data: JsonObject, edit: Edit) -> None:
    add_hexes(data, edit.model_copy(update={"keys": listed_hexes(data, edit.keys)}))


def erase_zone(data: JsonObject, edit: Edit) -> None:
    """A zone that is a table becomes a list, if the stroke takes a hex from it."""
    stroke, zone = set(hexes_of_stroke(data, edit)), get_at(data, edit.keys)
    if isinstance(zone, dict):
        checked_map = read_leniently(Document("draft", data)).checked_map
        hexes = region_hexes(checked_map, "", RegionEntry(**zone))
        if stroke.isdisjoint(hexes):
            return
        set_at(data, edit.keys, names(hexes))
    remove_hexes(data, edit.keys, stroke)


def centre_zone(data: JsonObject, edit: Edit) -> None:
    hex = names(hexes_of_stroke(data, edit))[-1]
    within = get_at(data, (*edit.keys, "within"), 2)
    _change_zone(data, edit.keys, {"of": hex, "within": within})


def set_zone_key(data: JsonObject, edit: Edit) -> None:
    key = str(edit.keys[-1])
    dropped = {_NEEDS[key]: None} if edit.value is None and key in _NEEDS else {}
    _change_zone(data, edit.keys[:-1], {key: edit.value} | dropped)


def _change_zone(data: JsonObject, keys: Keys, changes: JsonObject) -> None:
    zone = get_at(data, keys, [])
    table = zone if isinstance(zone, dict) else {"hexes": names(numbers(zone)) or None}
    table = {key: value for key, value in (table | changes).items() if value is not None}
    set_at(data, keys, table if table.keys() - {"hexes"} else table.get("hexes"))


TOOLS: Mapping[str, Tool] = {
    "add-formation": add_formation,
    "remove-formation": remove_formation,
    "name-formation": name_formation,
    "enlist": enlist,
    "spread": spread,
    "paint-zone": paint_zone,
    "erase-zone": erase_zone,
    "centre-zone": centre_zone,
    "zone-key": set_zone_key,
}
