"""The editor's widgets for set-up: zones, formations and defences."""

from collections.abc import Iterator

from sangar.drawing.svg import element
from sangar.games.afrika_korps.drawing.colours import SIDES
from sangar.games.afrika_korps.drawing.coordinates import hex_outline
from sangar.games.afrika_korps.editor.events_panel import formation_fields
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.files.schema import DefencesEntry, FormationEntry, RegionEntry
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import EDGES, Keys, get_at


def zone_art(side: str) -> str:
    colour = SIDES[side]
    shape = element("path", d=hex_outline(0, 0.8), class_="zone", fill=colour, stroke=colour)
    return w.art(shape, 90)


def side_widgets(draft: ParsedDraft, side: str) -> Iterator[w.Widget]:
    """The side's own zone, the list of its formations, and the link to its defences."""
    words, keys, scenario = draft.words, ("sides", side), draft.scenario
    yield w.heading(words("workshop.zone"))
    yield from _zone_fields(draft, (*keys, "zone"))
    yield w.heading(words("workshop.ak.formations"))
    for id, formation in scenario.formations.items():
        if formation.side == side:
            detail = words("workshop.ak.pieces", count=len(scenario.members(id)))
            yield w.link(
                words.text(formation.name), detail, (*keys, "formations", id), zone_art(side)
            )
    add = w.edit("add-formation", (*keys, "formations"), words("workshop.key.formation"))
    yield w.button(words("workshop.ak.add-formation"), add, "plus")
    yield w.heading(words("workshop.ak.defences"))
    yield w.note(words("workshop.ak.about-defences"))
    form = w.Form(draft.data, (*keys, "defences"), DefencesEntry, words)
    yield from form.each("number", "wire", "entrenchments", "mine_points", "dummies")
    if get_at(draft.data, form.keys):
        hexes = words("workshop.ak.hexes", count=len(scenario.defence_zones[side]))
        yield w.link(words("workshop.ak.defences-zone"), hexes, form.keys, zone_art(side))


def formation_card(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    words, form = draft.words, w.Form(draft.data, keys, FormationEntry, draft.words)
    members = draft.scenario.members(str(keys[3]))
    yield w.heading(words("workshop.key.formation"))
    yield form("words", "name", "name-formation")
    yield w.heading(words("workshop.ak.pieces", count=len(members)))
    yield w.tool(words("workshop.ak.enlist"), "brush", w.edit("enlist", keys), icon="plus")
    if members and get_at(draft.data, (*keys, "zone")):
        yield w.button(words("workshop.ak.spread"), w.edit("spread", keys))
    yield w.heading(words("workshop.zone"))
    yield w.note(words("workshop.ak.about-formation-zone"))
    yield from zone_widgets(draft, (*keys, "zone"))
    yield from formation_fields(draft, keys)
    remove = w.remove_button(keys, words)
    yield {**remove, "edit": w.edit("remove-formation", keys)}


def defences_card(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    yield w.heading(draft.words("workshop.ak.defences-zone"))
    yield w.note(draft.words("workshop.ak.about-defences-zone"))
    yield from zone_widgets(draft, (*keys, "zone"))


def formation_field(draft: ParsedDraft, form: w.Form, side: str) -> Iterator[w.Widget]:
    """For a piece's card."""
    formations = draft.scenario.formations.values()
    own = {f.id: draft.words.text(f.name) for f in formations if f.side == side}
    if own or get_at(draft.data, (*form.keys, "formation")):
        yield form("choice", "formation", options={None: "—"} | own)


def zone_widgets(draft: ParsedDraft, keys: Keys, side: str | None = None) -> Iterator[w.Widget]:
    words, art = draft.words, zone_art(side or str(keys[1]))
    yield w.tool(words("workshop.ak.paint-zone"), "brush", w.edit("paint-zone", keys), art=art)
    yield w.tool(words("workshop.erase"), "brush", w.edit("erase-zone", keys), icon="eraser")
    yield from _zone_fields(draft, keys)


def _zone_fields(draft: ParsedDraft, keys: Keys) -> Iterator[w.Widget]:
    words, form = draft.words, w.Form(draft.data, keys, RegionEntry, draft.words)

    def field(kind: w.FieldKind, key: str, options: w.Options | None = None) -> w.Field:
        return form(kind, key, "zone-key", label=words(f"workshop.region.{key}"), options=options)

    def has(*some: str) -> bool:
        return any(get_at(draft.data, (*keys, key)) for key in some)

    yield w.tool(words("workshop.ak.centre-zone"), "tap", w.edit("centre-zone", keys), icon="flag")
    if has("of", "within"):
        yield from (field("number", "within"), field("text", "of"))
    yield field("choice", "edge", {None: "—"} | w.options_for(words, "ak.edge", EDGES))
    if has("edge", "depth"):
        yield field("number", "depth")
    if has("between"):
        yield field("list", "between")
