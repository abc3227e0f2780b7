"""The pages of the editor's panel."""

from collections.abc import Iterator, Sequence
from typing import get_args

from sangar.core import JsonObject
from sangar.drawing.svg import element
from sangar.files.faults import Faults
from sangar.games.afrika_korps.drawing.colours import SIDES
from sangar.games.afrika_korps.editor.painting import BRUSHES, WAYS, WORKS
from sangar.games.afrika_korps.editor.scene import Desk, face_of, hexagon
from sangar.games.afrika_korps.editor.swatches import MINEFIELDS
from sangar.games.afrika_korps.files.forces import Listed
from sangar.games.afrika_korps.files.schema import (
    MapEntry,
    PieceEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
    SideId,
)
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import NATIONS, RANKS, Piece
from sangar.games.afrika_korps.views.text import type_name
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.keys import Keys, got
from sangar.interfaces.editor.things import flag, standing
from sangar.interfaces.editor.tools import EDGES

COUNTER_ART = 60


def ground(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, map = desk.words, desk.reading.map

    def tool(id: str, gesture: w.Gesture, does: JsonObject) -> JsonObject:
        return w.tool(words(f"workshop.brush.{id}"), gesture, does, swatch=id)

    low = w.named(words, "workshop.low", ("odd", "even"))
    return [
        *(tool(id, "brush", w.edit("paint", value=id)) for id in BRUSHES),
        *(tool(id, "line", w.edit("way", ("map", id))) for id in WAYS),
        *(tool(id, "brush", w.edit("spread", ("markers", id))) for id in WORKS),
        *(tool(id, "brush", w.edit("mines", value=n)) for id, n in MINEFIELDS.items()),
        w.tool(words("workshop.rub-out"), "brush", w.edit("rub-out-ground"), icon="eraser"),
        w.heading(words("workshop.desert.size", columns=map.columns, rows=map.rows)),
        *w.edges(words, 1),
        w.Form(desk.data, ("map",), MapEntry, words)("choice", "low_columns", options=low),
    ]


def samples(desk: Desk, side: SideId, nation: str, types: Sequence[str]) -> Iterator[Piece]:
    """A counter of each type, as it would come out of the box."""
    stores = desk.reading.stores
    for type in types:
        item = Listed("sample", side, "", PieceEntry(nation=nation, type=type))
        quiet = stores._replace(faults=Faults(""))
        if piece := quiet.piece(item, 0, desk.reading.file.sides[side]):
            yield piece


def forces(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, sides = desk.words, desk.reading.file.sides
    side = next(id for id in sides if id == w.chosen(page, 1, sides))
    keys, entries = ("sides", side), [k for k in desk.entries if k[1] == side]
    own = [id for id, nation in NATIONS.items() if nation.side == side]
    fielded = list(dict.fromkeys(piece.nation for piece in sides[side].pieces))
    nation = w.chosen(page, 2, [*(id for id in fielded if id in own), *own])
    types = [*desk.reading.stores.units.types_of(nation), *RANKS]
    zone = element("path", d=hexagon(0, 0.8), class_="zone", fill=SIDES[side], stroke=SIDES[side])
    return [
        w.pages(["forces"], {id: desk.side_name(id) for id in sides}, side),
        w.pages(["forces", side], w.named(words, "ak.nation", own), nation),
        *(
            w.tool(
                type_name(piece.type, words),
                "tap",
                w.edit("place", (*keys, "pieces"), {"nation": nation, "type": piece.type.id}),
                art=w.art(face_of(piece), COUNTER_ART),
            )
            for piece in samples(desk, side, nation, types)
        ),
        w.tool(
            words("workshop.zone"), "brush", w.edit("spread", (*keys, "zone")), art=w.art(zone, 90)
        ),
        w.tool(words("workshop.rub-out"), "brush", w.edit("rub-out-forces", keys), icon="eraser"),
        w.heading(desk.side_name(side)),
        *_side(desk, side, fielded),
        w.heading(
            words("workshop.desert.pieces", count=sum(len(desk.entries[k]) for k in entries))
        ),
        *(piece_link(desk, entry) for entry in entries),
    ]


def _side(desk: Desk, side: str, nations: Sequence[str]) -> Iterator[JsonObject]:
    words, keys = desk.words, ("sides", side)
    form, morale = w.Form(desk.data, keys, SideEntry, words), (*keys, "morale")
    by_nation = got(desk.data, morale) if isinstance(got(desk.data, morale), dict) else {}
    yield form("words", "name")
    yield from form.each("number", "initiative", "initiative_drop")
    yield form("numbers", "offboard", example="16 16")
    yield form("numbers", "morale") | ({"value": None, "usual": None} if by_nation else {})
    if by_nation or len(nations) > 1:
        for nation in dict.fromkeys([*nations, *by_nation]):
            label = words("workshop.desert.morale-of", nation=nation)
            yield w.field(
                "numbers", label, w.edit("morale", (*morale, nation)), by_nation.get(nation)
            )


def piece_link(desk: Desk, keys: Keys) -> JsonObject:
    item, *others = desk.entries[keys]
    entry, words = item.entry, desk.words
    where = name(int(entry.at)) if entry.at else words("workshop.zone")
    if entry.aboard:
        where = words("workshop.desert.aboard", carrier=entry.aboard)
    elif entry.arrives:
        where = words("ak.text.arrives", hex=where, turn=entry.arrives)
    label = desk.piece_name(item) + (f" × {entry.count}" if others else "")
    return w.link(label, f"{item.id} · {where}", keys, w.art(desk.face(item), COUNTER_ART))


def victory(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words, file = desk.words, desk.reading.file

    def pennant(text: str, side: str | None = None) -> str:
        return w.art(standing((-11, 15), flag(text, side and SIDES[side])), 40)

    condition = {"side": next(iter(file.sides)), "points": 5, "inflicts": 5}
    found = [
        w.tool(words("workshop.objective"), "tap", w.edit("aim"), art=pennant("3")),
        *(
            w.link(
                words.text(o.name or words("workshop.objective")),
                str(o.hex),
                ("objectives", n),
                pennant(str(o.points), o.held_by),
            )
            for n, o in enumerate(file.objectives)
        ),
        w.heading(words("workshop.desert.conditions")),
        w.note(words("workshop.desert.about-conditions")),
        *(
            w.link(
                desk.side_name(c.side),
                words("workshop.points", points=c.points),
                ("conditions", n),
                pennant("★", c.side),
            )
            for n, c in enumerate(file.conditions)
        ),
        w.button(
            words("workshop.desert.add-condition"),
            w.edit("add", ("conditions",), condition),
            "plus",
        ),
        w.Form(desk.data, (), ScenarioFile, words)("number", "margin"),
    ]
    for id, side in file.sides.items():
        keys = ("sides", id)
        found += [
            w.heading(desk.side_name(id)),
            w.Form(desk.data, keys, SideEntry, words)("number", "loss_rate"),
            *(
                w.field(
                    "number",
                    words("workshop.desert.exit", edge=edge),
                    w.edit("set", (*keys, "exit_points", edge)),
                    got(side.exit_points, (edge,)),
                )
                for edge in EDGES
            ),
        ]
    return found


def rules(desk: Desk, page: Sequence[str]) -> list[JsonObject]:
    words = desk.words
    top = w.Form(desk.data, (), ScenarioFile, words)
    form = w.Form(desk.data, ("rules",), RulesEntry, words)
    declared = RulesEntry.model_fields
    whom = get_args(declared["surrender_to_tanks"].annotation)
    efficient = get_args(get_args(declared["efficient"].annotation)[0])
    return [
        *top.story(),
        *top.each("number", "turns", "minutes"),
        top.first_side({id: desk.side_name(id) for id in desk.scenario.sides}),
        w.heading(words("workshop.desert.light")),
        form("number", "visibility"),
        form("switch", "night"),
        form("number", "daybreak"),
        w.heading(words("workshop.desert.surrender")),
        *form.each("switch", "surrender", "prisoners_count"),
        form("choice", "surrender_to_tanks", options=w.named(words, "workshop.whom", whom)),
        w.heading(words("workshop.desert.going")),
        *form.each("switch", "roads", "tracks", "exit", "marsh_exactly_five"),
        form("number", "marsh_modifier"),
        w.heading(words("workshop.optional")),
        *(
            form("switch", key, label=words(f"ak.switch.{key}"))
            for key in ("manhandling", "limited_intelligence", "track_bonus")
        ),
        form("switch", "mixed_command"),
        form("choices", "efficient", options=w.named(words, "ak.nation", efficient)),
    ]
