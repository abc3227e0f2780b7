"""The scenario editor for this game, as `sangar.interfaces.editor` describes it."""

from collections.abc import Mapping

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.games.over_the_top.editor import (
    events_panel,
    faults,
    force_tools,
    panel,
    picture,
    terrain_tools,
    type_page,
)
from sangar.games.over_the_top.editor.picture import thumbnail
from sangar.games.over_the_top.files.scenario import read_leniently, with_types
from sangar.games.over_the_top.game import GAME_ID
from sangar.i18n import Wording
from sangar.interfaces.editor import EditorView, Rendering
from sangar.interfaces.editor.edits import COMMON_TOOLS, Keys, Tool, get_at
from sangar.interfaces.editor.widgets import Widget, open_page

__all__ = [
    "PAGES",
    "THUMBNAILS",
    "TOOLS",
    "blank",
    "inlined",
    "render",
    "require_draft",
    "thumbnail",
]

_PAGES = {
    "ground": panel.ground_page,
    "forces": panel.forces_page,
    "events": events_panel.events_page,
    "victory": panel.victory_page,
    "rules": panel.rules_page,
    "values": type_page.values_page,
}
PAGES: tuple[str, ...] = tuple(_PAGES)
THUMBNAILS: tuple[str, ...] = ("trench", "crater", "dense-wood")
TOOLS: Mapping[str, Tool] = {
    **COMMON_TOOLS,
    **terrain_tools.TOOLS,
    **force_tools.TOOLS,
    **events_panel.TOOLS,
    **type_page.TOOLS,
}


def blank() -> JsonObject:
    sides = {"german": {"edge": "north"}, "british": {}}
    return {"game": GAME_ID, "table": [180, 120], "sides": sides}


def inlined(document: Document) -> JsonObject:
    file, scenario = read_leniently(document)
    sides = dict(document.data["sides"])
    for id, side in file.sides.items():
        if "army" in sides[id]:
            units = side.model_dump(mode="json", exclude_defaults=True)["units"]
            sides[id] = {key: sides[id][key] for key in sides[id] if key != "army"} | {
                "units": units
            }
    data = document.data | {"sides": sides}
    is_copy = data.get("replace_list") or isinstance(data.get("types"), str)
    return with_types(data, scenario.types) if is_copy else data


def require_draft(document: Document) -> None:
    read_leniently(document)


def render(document: Document, view: EditorView, words: Wording) -> Rendering:
    draft = picture.ParsedDraft(document.data, *read_leniently(document), words)
    return Rendering(
        picture.background(draft),
        picture.overlay(draft, view.selected),
        faults.located_faults(draft),
        _PAGES[open_page(view.page, 0, PAGES)](draft, view.page),
        _card(draft, view.selected),
    )


def _card(draft: picture.ParsedDraft, selected: Keys) -> list[Widget]:
    match selected:
        case ("types", str(id)):
            return type_page.type_card(draft, id)
        case ("events", int(n)) if get_at(draft.data, selected) is not None:
            return events_panel.event_card(draft, n)
        case ("sides", _, "formations", str(id)) if id in draft.scenario.formations:
            return events_panel.formation_card(draft, selected)
    return panel.selection_card(draft, selected)
