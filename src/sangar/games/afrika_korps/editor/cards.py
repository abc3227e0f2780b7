"""The card of whatever is selected."""

from collections.abc import Iterator

from sangar.core import JsonObject
from sangar.games.afrika_korps.editor.pages import COUNTER_ART, piece_link
from sangar.games.afrika_korps.editor.scene import Desk
from sangar.games.afrika_korps.editor.shading import KINDS, Shading
from sangar.games.afrika_korps.files.schema import ConditionEntry, ObjectiveEntry, PieceEntry
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, NATIONS, RANKS
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.keys import Keys, got


def card(desk: Desk, keys: Keys) -> list[JsonObject]:
    if not isinstance(got(desk.data, keys), dict):
        return []
    words, sides = desk.words, {id: desk.side_name(id) for id in desk.scenario.sides}
    match keys:
        case ("sides", _, "pieces", _) if keys in desk.entries:
            return [*_piece(desk, keys), w.remover(keys, words), *_neighbours(desk, keys)]
        case ("objectives", _):
            form = w.Form(desk.data, keys, ObjectiveEntry, words)
            fields = [
                w.heading(words("workshop.objective")),
                form("number", "points"),
                form("choice", "held_by", options={None: "—"} | sides),
                form("text", "hex"),
                form("words", "name"),
            ]
        case ("conditions", _):
            form = w.Form(desk.data, keys, ConditionEntry, words)
            pick = w.edit("spread", (*keys, "holds"))
            fields = [
                w.heading(words("workshop.desert.condition")),
                form("choice", "side", options=sides),
                *form.each("number", "points", "inflicts", "suffers_at_most"),
                form("list", "holds", example="0505 0606"),
                w.tool(words("workshop.desert.pick"), "brush", pick, icon="flag"),
            ]
        case ("map", "areas", int(n)):
            patch, kinds = Shading(desk.data).patches[n], w.named(words, "workshop.brush", KINDS)
            label, marked = words("workshop.desert.markers"), [k for k in KINDS if k in patch.kinds]
            fields = [
                w.heading(words("workshop.desert.area", count=len(patch.hexes))),
                w.field("choices", label, w.edit("mark", keys), marked, options=kinds),
            ]
        case _:
            return []
    return [*fields, w.remover(keys, words)]


def _piece(desk: Desk, keys: Keys) -> Iterator[JsonObject]:
    """A key that does not suit the piece is offered only if it is set, so that it can be unset."""
    item, words = desk.entries[keys][0], desk.words
    entry, piece = item.entry, desk.scenario.pieces.get(item.id)
    form, type = w.Form(desk.data, keys, PieceEntry, words), piece and piece.type
    types = {id: id for id in desk.reading.stores.units.types_of(entry.nation)}
    types |= w.named(words, "ak.rank", RANKS)
    carriers = {
        other.id: other.id
        for other in desk.scenario.pieces.values()
        if other.side == item.side and other.type.is_transport and other.id != item.id
    }
    leads = type and not type.is_unit
    yield w.heading(desk.piece_name(item), w.art(desk.face(item), COUNTER_ART))
    yield form("text", "at", example=words("workshop.zone"))
    yield form("number", "arrives")
    if entry.aboard or (carriers and type and not type.is_vehicle):
        yield form("choice", "aboard", "board", options={None: "—"} | carriers)
    suits = {
        "fire": ("number", leads),
        "rally": ("number", leads),
        "dug_in": ("switch", type and type.is_troops),
        "tank_leader": ("switch", type and type.is_closed),
        "portee": ("switch", type and "portee" in type.traits),
        "steps": ("number", type and type.steps > 1),
    }
    yield from (
        form(kind, key) for key, (kind, fits) in suits.items() if fits or getattr(entry, key)
    )
    usual = " ".join(map(str, piece.counter.morale[: 1 if leads else 2])) if piece else ""
    yield form("numbers", "morale", single=True, example=usual)
    yield form("choice", "state", options=w.named(words, "ak.state", MORALE_STATES))
    yield form("number", "count")
    yield form("choice", "nation", options=w.named(words, "ak.nation", NATIONS))
    yield form("choice", "type", options=types)
    yield form("text", "id", "rename", example=item.id)
    yield form("words", "name")


def _neighbours(desk: Desk, keys: Keys) -> Iterator[JsonObject]:
    hex = desk.where(desk.entries[keys][0])
    others = [k for k, items in desk.entries.items() if k != keys and desk.where(items[0]) == hex]
    if hex and others:
        yield w.heading(desk.words("workshop.desert.same-hex"))
        yield from (piece_link(desk, other) for other in others)
