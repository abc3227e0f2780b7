"""The card of a victory condition, and the tool that picks the ends of its road."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.games.afrika_korps.editor.picture import ParsedDraft
from sangar.games.afrika_korps.editor.setup_panel import zone_widgets
from sangar.games.afrika_korps.editor.terrain_tools import hexes_of_stroke
from sangar.games.afrika_korps.files.schema import ConditionEntry
from sangar.games.afrika_korps.rules.conditions import COUNTED_KINDS
from sangar.games.afrika_korps.rules.hexes import name
from sangar.interfaces.editor import victory
from sangar.interfaces.editor import widgets as w
from sangar.interfaces.editor.edits import EDGES, Edit, Keys, Tool, get_at, set_at


def condition_card(draft: ParsedDraft, keys: Keys, sides: w.Options) -> list[w.Widget]:
    words = draft.words
    form = w.Form(draft.data, keys, ConditionEntry, words)

    def own(kind: w.FieldKind, key: str, options: w.Options | None = None) -> w.Field:
        return form(kind, key, label=words(f"workshop.ak.victory.{key}"), options=options)

    def picker(label: str, gesture: w.Gesture, tool: str, key: str) -> w.ToolButton:
        return w.tool(label, gesture, w.edit(tool, (*keys, key)), icon="flag")

    clear: list[w.Widget] = [
        own("list", "clear"),
        picker(words("workshop.ak.victory.pick-clear"), "brush", "add-hexes", "clear"),
    ]
    if isinstance(get_at(draft.data, (*keys, "clear")), dict):
        about = w.note(words("workshop.ak.victory.clear"))
        clear = [about, *zone_widgets(draft, (*keys, "clear"), next(iter(draft.scenario.sides)))]
    return victory.condition_card(
        form,
        sides,
        holds=[
            form("list", "holds", example="0505 0606"),
            picker(words("workshop.ak.pick"), "brush", "add-hexes", "holds"),
        ],
        clear=[
            *clear,
            own("list", "road"),
            picker(words("workshop.ak.victory.pick-road"), "tap", "road-end", "road"),
            own("number", "within"),
        ],
        losses=[
            own("number", "exits"),
            own("choice", "edge", {None: "—"} | w.options_for(words, "ak.edge", EDGES)),
            form(
                "choices", "kinds", options=w.options_for(words, "ak.victory.kind", COUNTED_KINDS)
            ),
            w.note(words("workshop.ak.victory.about-losses")),
        ],
    )


def pick_road_end(data: JsonObject, edit: Edit) -> None:
    """The last two hexes tapped are the ends."""
    ends = [*get_at(data, edit.keys, []), *map(name, hexes_of_stroke(data, edit))]
    set_at(data, edit.keys, ends[-2:])


TOOLS: Mapping[str, Tool] = {"road-end": pick_road_end}
