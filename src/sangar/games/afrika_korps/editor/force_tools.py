"""The tools that change pieces and objectives. Passengers follow what is done to their carrier."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.files.document import Document, key_path
from sangar.games.afrika_korps.editor.setup_tools import erase_zone
from sangar.games.afrika_korps.editor.terrain_tools import (
    grid_of,
    hex_at,
    hexes_of_stroke,
    remove_area,
)
from sangar.games.afrika_korps.files.scenario import read_leniently
from sangar.games.afrika_korps.files.schema import SideEntry
from sangar.games.afrika_korps.rules.hexes import name
from sangar.interfaces.editor.edits import Edit, EditResult, Keys, Tool, append_at, get_at, set_at


def _dropped_at(data: JsonObject, edit: Edit) -> str:
    return name(hex_at(grid_of(data), edit.points[-1]))


def _passengers(data: JsonObject, keys: Keys) -> list[JsonObject]:
    id = get_at(data, (*keys, "id"), "").casefold()
    pieces = get_at(data, keys[:3]) if id else []
    return [piece for piece in pieces if piece.get("aboard", "").casefold() == id]


def place(data: JsonObject, edit: Edit) -> None:
    append_at(data, edit.keys, edit.value | {"at": _dropped_at(data, edit)})


def add_objective(data: JsonObject, edit: Edit) -> EditResult:
    hex = _dropped_at(data, edit)
    for n, objective in enumerate(data.get("objectives", ())):
        if int(objective["hex"]) == int(hex):
            return EditResult(("objectives", n))
    return EditResult(append_at(data, ("objectives",), {"hex": hex, "points": 3}))


def move(data: JsonObject, edit: Edit) -> EditResult:
    moved = get_at(data, edit.keys)
    moved["hex" if edit.keys[0] == "objectives" else "at"] = _dropped_at(data, edit)
    moved.pop("aboard", None)
    for passenger in _passengers(data, edit.keys):
        passenger.pop("at", None)
    return EditResult(edit.keys)


def _unload(passenger: JsonObject, carrier: JsonObject) -> None:
    del passenger["aboard"]
    passenger |= {key: carrier[key] for key in ("at", "arrives") if key in carrier}


def remove(data: JsonObject, edit: Edit) -> EditResult:
    if edit.keys[0] == "map":
        return remove_area(data, edit)
    for passenger in _passengers(data, edit.keys):
        _unload(passenger, get_at(data, edit.keys))
    set_at(data, edit.keys, None)
    return EditResult(())


def rename(data: JsonObject, edit: Edit) -> None:
    keys = edit.keys[:-1]
    for passenger in _passengers(data, keys):
        if edit.value:
            passenger["aboard"] = edit.value
        else:
            _unload(passenger, get_at(data, keys))
    set_at(data, edit.keys, edit.value)


def set_carrier(data: JsonObject, edit: Edit) -> None:
    piece, pieces = get_at(data, edit.keys[:-1]), get_at(data, edit.keys[:3])
    items = read_leniently(Document("draft", data)).items
    places = {item.id.casefold(): item.place for item in items}
    place = places.get((edit.value or piece.get("aboard", "")).casefold())
    carriers = (p for n, p in enumerate(pieces) if key_path((*edit.keys[:3], n)) == place)
    carrier: JsonObject = next(carriers, {})
    if edit.value:
        if carrier.get("count", 1) == 1:
            carrier["id"] = edit.value  # a generated id would change when the list does
        for key in ("at", "arrives", "dug_in"):
            piece.pop(key, None)
        piece["aboard"] = edit.value
    elif "aboard" in piece:
        _unload(piece, carrier)


def erase_forces(data: JsonObject, edit: Edit) -> None:
    """Erases the pieces under the stroke or, if there are none, that part of the side's zone."""
    hexes = set(hexes_of_stroke(data, edit))
    found = [
        ("sides", id, "pieces", n)
        for id, side in data["sides"].items()
        for n, piece in enumerate(side["pieces"])
        if int(piece.get("at", 0)) in hexes
    ]
    for keys in reversed(found):
        remove(data, Edit(tool="remove", keys=keys))
    if not found:
        erase_zone(data, edit.model_copy(update={"keys": (*edit.keys, "zone")}))


def set_morale(data: JsonObject, edit: Edit) -> None:
    """Sets one nation's morale. A side's shared pair first becomes a pair for each nation."""
    keys, side = edit.keys[:3], get_at(data, edit.keys[:2])
    if not isinstance(side.get("morale"), dict):
        pair = side.get("morale", SideEntry.model_fields["morale"].default)
        side["morale"] = {piece["nation"]: list(pair) for piece in side["pieces"]}
    set_at(data, (*keys, edit.keys[3]), edit.value)


TOOLS: Mapping[str, Tool] = {
    "place": place,
    "objective": add_objective,
    "move": move,
    "remove": remove,
    "rename": rename,
    "carrier": set_carrier,
    "erase-forces": erase_forces,
    "morale": set_morale,
}
