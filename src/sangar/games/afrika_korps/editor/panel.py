"""The pages of the editor's panel, and the card of the selected item."""

from collections.abc import Iterator, Sequence
from typing import get_args

from sangar.files.faults import Faults
from sangar.games.afrika_korps.drawing.colours import SIDES
from sangar.games.afrika_korps.editor import events_panel, setup_panel, support_panel
from sangar.games.afrika_korps.editor.boards import size_widgets
from sangar.games.afrika_korps.editor.picture import MINEFIELDS, ParsedDraft, face_of
from sangar.games.afrika_korps.editor.terrain_tools import (
    AREA_KINDS,
    BRUSHES,
    WAYS,
    WORKS,
    AreaEditor,
)
from sangar.games.afrika_korps.editor.victory_panel import condition_card
from sangar.games.afrika_korps.files.pieces import ListedPiece
from sangar.games.afrika_korps.files.schema import (
    MarkersEntry,
    ObjectiveEntry,
    PieceEntry,
    RulesEntry,
    ScenarioFile,
    SideEntry,
    SideId,
)
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.nations import usually_efficient
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, RANKS, Piece
from sangar.games.afrika_korps.views.conditions import victory_text
from sangar.games.afrika_korps.views.formations import arrival, enters_by_choice
from sangar.games.afrika_korps.views.text import type_name
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import EDGES, Keys, get_at
from sangar.interfaces.editor.overlay import flag, transformed
from sangar.interfaces.editor.victory import condition_list, level_fields

COUNTER_ART = 60


def ground_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words = draft.words

    def tool(id: str, gesture: w.Gesture, sends: w.WidgetEdit) -> w.Widget:
        return w.tool(words(f"workshop.brush.{id}"), gesture, sends, thumbnail=id)

    return [
        *(tool(id, "brush", w.edit("paint", value=id)) for id in BRUSHES),
        *(tool(id, "line", w.edit("way", ("map", id))) for id in WAYS),
        *(tool(id, "brush", w.edit("add-hexes", ("markers", id))) for id in WORKS),
        *(tool(id, "brush", w.edit("mines", value=n)) for id, n in MINEFIELDS.items()),
        w.tool(words("workshop.erase"), "brush", w.edit("erase-terrain"), icon="eraser"),
        *_mine_fields(draft),
        *size_widgets(draft),
    ]


def _mine_fields(draft: ParsedDraft) -> Iterator[w.Widget]:
    markers = draft.reading.file.markers
    if markers.minefield or markers.mines_laid_by:
        form = w.Form(draft.data, ("markers",), MarkersEntry, draft.words)
        sides = {id: draft.side_name(id) for id in draft.scenario.sides}
        yield form("choice", "mines_laid_by", options={None: "—"} | sides)
        yield w.note(draft.words("workshop.ak.about-mines"))


def nation_options(draft: ParsedDraft, side: str | None = None) -> dict[str, str]:
    """The name of each nation, or of each of a side's."""
    return {
        id: w.capitalised(draft.words.text(nation.name))
        for id, nation in draft.scenario.nations.items()
        if side in (None, nation.side)
    }


def sample_pieces(
    draft: ParsedDraft, side: SideId, nation: str, types: Sequence[str]
) -> Iterator[Piece]:
    """A piece of each type, with its default values."""
    factory = draft.reading.factory
    for type in types:
        item = ListedPiece("sample", side, "", PieceEntry(nation=nation, type=type))
        quiet = factory._replace(faults=Faults(""))
        if piece := quiet.piece(item, 0, draft.reading.file.sides[side]):
            yield piece


def forces_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, sides = draft.words, draft.reading.file.sides
    side = next(id for id in sides if id == w.open_page(page, 1, sides))
    keys, entries = ("sides", side), [k for k in draft.entries if k[1] == side]
    own = nation_options(draft, side) or nation_options(draft)
    fielded = list(dict.fromkeys(piece.nation for piece in sides[side].pieces))
    nation = w.open_page(page, 2, [*(id for id in fielded if id in own), *own])
    types = [*draft.reading.factory.units.types_of(nation), *RANKS]
    return [
        w.tabs(["forces"], {id: draft.side_name(id) for id in sides}, side),
        w.tabs(["forces", side], own, nation),
        *(
            w.tool(
                type_name(piece.type, words),
                "tap",
                w.edit("place", (*keys, "pieces"), {"nation": nation, "type": piece.type.id}),
                art=w.art(face_of(piece), COUNTER_ART),
            )
            for piece in sample_pieces(draft, side, nation, types)
        ),
        w.tool(
            words("workshop.zone"),
            "brush",
            w.edit("paint-zone", (*keys, "zone")),
            art=setup_panel.zone_art(side),
        ),
        w.tool(words("workshop.erase"), "brush", w.edit("erase-forces", keys), icon="eraser"),
        w.heading(draft.side_name(side)),
        *_side_fields(draft, side, fielded),
        *setup_panel.side_widgets(draft, side),
        *support_panel.flight_list(draft, side),
        *support_panel.battery_list(draft, side),
        w.heading(words("workshop.ak.pieces", count=sum(len(draft.entries[k]) for k in entries))),
        *(piece_link(draft, entry) for entry in entries),
    ]


def _side_fields(draft: ParsedDraft, side: str, nations: Sequence[str]) -> Iterator[w.Widget]:
    words, keys = draft.words, ("sides", side)
    form, morale = w.Form(draft.data, keys, SideEntry, words), (*keys, "morale")
    by_nation = get_at(draft.data, morale) if isinstance(get_at(draft.data, morale), dict) else {}
    yield form("words", "name")
    yield from form.each("number", "initiative", "initiative_drop")
    yield form("numbers", "offboard", example="16 16")
    shared = form("numbers", "morale")
    yield {**shared, "value": None, "default": None} if by_nation else shared
    if by_nation or len(nations) > 1:
        for nation in dict.fromkeys([*nations, *by_nation]):
            label = words("workshop.ak.morale-of", nation=nation_options(draft).get(nation, nation))
            yield w.field(
                "numbers", label, w.edit("morale", (*morale, nation)), by_nation.get(nation)
            )


def piece_link(draft: ParsedDraft, keys: Keys) -> w.Widget:
    item, *others = draft.entries[keys]
    entry, words = item.entry, draft.words
    where = name(int(entry.at)) if entry.at else words("workshop.zone")
    if entry.aboard:
        where = words("workshop.ak.aboard", carrier=entry.aboard)
    elif (piece := draft.scenario.pieces.get(item.id)) and enters_by_choice(draft.scenario, piece):
        where = words("ak.card.waiting", when=arrival(draft.scenario, piece))
    elif entry.arrives:
        where = words("ak.text.arrives", hex=where, turn=entry.arrives)
    label = draft.piece_name(item) + (f" × {entry.count}" if others else "")
    return w.link(label, f"{item.id} · {where}", keys, w.art(draft.face(item), COUNTER_ART))


def victory_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words, file = draft.words, draft.reading.file

    def flag_art(text: str, side: str | None = None) -> str:
        return w.art(transformed((-11, 15), flag(text, side and SIDES[side])), 40)

    sides = {id: draft.side_name(id) for id in draft.scenario.sides}
    condition = {"side": next(iter(file.sides)), "points": 5, "inflicts": 5}
    found: list[w.Widget] = [
        w.tool(words("workshop.objective"), "tap", w.edit("objective"), art=flag_art("3")),
        *(
            w.link(
                words.text(o.name or words("workshop.objective")),
                str(o.hex),
                ("objectives", n),
                flag_art(str(o.points), o.held_by),
            )
            for n, o in enumerate(file.objectives)
        ),
        *condition_list(victory_text(draft.scenario, words), sides, condition),
        w.Form(draft.data, (), ScenarioFile, words)("number", "margin"),
        *level_fields(draft.data, sides, words),
    ]
    for id, side in file.sides.items():
        keys = ("sides", id)
        found += [
            w.heading(draft.side_name(id)),
            w.Form(draft.data, keys, SideEntry, words)("number", "loss_rate"),
            *(
                w.field(
                    "number",
                    words("workshop.ak.exit", edge=edge),
                    w.edit("set", (*keys, "exit_points", edge)),
                    get_at(side.exit_points, (edge,)),
                )
                for edge in EDGES
            ),
        ]
    return found


def rules_page(draft: ParsedDraft, page: Sequence[str]) -> list[w.Widget]:
    words = draft.words
    top = w.Form(draft.data, (), ScenarioFile, words)
    form = w.Form(draft.data, ("rules",), RulesEntry, words)
    declared = RulesEntry.model_fields
    whom = get_args(declared["surrender_to_tanks"].annotation)
    known, usual = draft.scenario.nations, usually_efficient(draft.scenario.nations)
    distinct = {id: text for id, text in nation_options(draft).items() if known[id].counts_as == id}
    return [
        *top.title_and_briefing(),
        *top.each("number", "turns", "minutes"),
        top.first_side({id: draft.side_name(id) for id in draft.scenario.sides}),
        *w.fog_of_war_fields(top, form),
        w.heading(words("workshop.ak.light")),
        form("number", "visibility"),
        form("switch", "night"),
        *form.each("number", "daybreak", "nightfall", "night_visibility"),
        *form.each("number", "sandstorm_from", "sandstorm_until"),
        w.heading(words("workshop.ak.surrender")),
        *form.each("switch", "surrender", "prisoners_count"),
        form("choice", "surrender_to_tanks", options=w.options_for(words, "workshop.whom", whom)),
        w.heading(words("workshop.ak.going")),
        *form.each("switch", "roads", "tracks", "exit", "marsh_exactly_five"),
        form("number", "marsh_modifier"),
        w.heading(words("workshop.optional")),
        *(
            form("switch", key, label=words(f"ak.switch.{key}"))
            for key in ("manhandling", "limited_intelligence", "track_bonus", "smoke")
        ),
        form("number", "smoke_rounds"),
        form("switch", "mixed_command"),
        form("choices", "efficient", options=distinct, default=usual),
    ]


def selection_card(draft: ParsedDraft, keys: Keys) -> list[w.Widget]:
    if not isinstance(get_at(draft.data, keys), dict):
        return []
    words, sides = draft.words, {id: draft.side_name(id) for id in draft.scenario.sides}
    fields: list[w.Widget]
    match keys:
        case ("sides", _, "pieces", _) if keys in draft.entries:
            return [
                *_piece_fields(draft, keys),
                w.remove_button(keys, words),
                *_neighbours(draft, keys),
            ]
        case ("sides", _, "formations", str(id)):
            members = [k for k, items in draft.entries.items() if items[0].entry.formation == id]
            return [
                *setup_panel.formation_card(draft, keys),
                *(piece_link(draft, member) for member in members),
            ]
        case ("sides", _, "defences"):
            return [*setup_panel.defences_card(draft, keys)]
        case ("events", int(n)):
            fields = events_panel.event_card(draft, n)
        case ("sides", _, "batteries" | "air" as kind, _):
            card = support_panel.flight_card if kind == "air" else support_panel.battery_card
            fields = [*card(draft, keys)]
        case ("objectives", _):
            form = w.Form(draft.data, keys, ObjectiveEntry, words)
            fields = [
                w.heading(words("workshop.objective")),
                form("number", "points"),
                form("choice", "held_by", options={None: "—"} | sides),
                form("text", "hex"),
                form("words", "name"),
            ]
        case ("conditions", _):
            fields = condition_card(draft, keys, sides)
        case ("map", "areas", int(n)):
            area, kinds = (
                AreaEditor(draft.data).areas[n],
                w.options_for(words, "workshop.brush", AREA_KINDS),
            )
            label, marked = (
                words("workshop.ak.markers"),
                [k for k in AREA_KINDS if k in area.kinds],
            )
            fields = [
                w.heading(words("workshop.ak.area", count=len(area.hexes))),
                w.field("choices", label, w.edit("area-kinds", keys), marked, options=kinds),
            ]
        case _:
            return []
    return [*fields, w.remove_button(keys, words)]


def _piece_fields(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    """A key that does not suit the piece is offered only if it is set, so that it can be unset."""
    item, words = draft.entries[keys][0], draft.words
    entry, piece = item.entry, draft.scenario.pieces.get(item.id)
    form, type = w.Form(draft.data, keys, PieceEntry, words), piece and piece.type
    types = {id: id for id in draft.reading.factory.units.types_of(entry.nation)}
    types |= w.options_for(words, "ak.rank", RANKS)
    carriers = {
        other.id: other.id
        for other in draft.scenario.pieces.values()
        if other.side == item.side and other.type.is_transport and other.id != item.id
    }
    leads = type and not type.is_unit
    yield w.heading(draft.piece_name(item), w.art(draft.face(item), COUNTER_ART))
    yield form("text", "at", example=words("workshop.zone"))
    yield from setup_panel.formation_field(draft, form, item.side)
    yield form("number", "arrives")
    if entry.aboard or (carriers and type and not type.is_vehicle):
        yield form("choice", "aboard", "carrier", options={None: "—"} | carriers)
    applies: dict[str, tuple[w.FieldKind, object]] = {
        "fixed": ("switch", entry.at and not entry.arrives),
        "drawn": ("switch", leads),
        "fire": ("number", leads and not entry.drawn),
        "rally": ("number", leads and not entry.drawn),
        "dug_in": ("switch", type and type.is_troops),
        "tank_leader": ("switch", type and type.is_closed),
        "portee": ("switch", type and "portee" in type.traits),
        "steps": ("number", type and type.steps > 1),
    }
    yield from (
        form(kind, key) for key, (kind, fits) in applies.items() if fits or getattr(entry, key)
    )
    usual = " ".join(map(str, piece.counter.morale[: 1 if leads else 2])) if piece else ""
    yield form("numbers", "morale", single=True, example=usual)
    yield form("choice", "state", options=w.options_for(words, "ak.state", MORALE_STATES))
    yield form("number", "count")
    yield form("choice", "nation", options=nation_options(draft))
    yield form("choice", "type", options=types)
    yield form("text", "id", "rename", example=item.id)
    yield form("words", "name")


def _neighbours(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    hex = draft.hex_of(draft.entries[keys][0])
    others = [
        k for k, items in draft.entries.items() if k != keys and draft.hex_of(items[0]) == hex
    ]
    if hex and others:
        yield w.heading(draft.words("workshop.ak.same-hex"))
        yield from (piece_link(draft, other) for other in others)
