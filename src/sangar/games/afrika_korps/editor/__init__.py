"""The scenario editor for this game, as `sangar.interfaces.editor` describes it."""

from collections.abc import Mapping
from copy import deepcopy

from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.games.afrika_korps.editor import (
    boards,
    events_panel,
    faults,
    force_tools,
    panel,
    picture,
    setup_tools,
    terrain_tools,
    values,
    victory_panel,
)
from sangar.games.afrika_korps.editor.board_terrain import gather_terrain, is_joined
from sangar.games.afrika_korps.editor.picture import thumbnail
from sangar.games.afrika_korps.files.scenario import (
    PARTS,
    boards_in_files,
    read_leniently,
    read_scenario,
    read_schema,
)
from sangar.games.afrika_korps.game import GAME_ID
from sangar.i18n import Wording
from sangar.interfaces.editor import EditorView, Rendering
from sangar.interfaces.editor.edits import COMMON_TOOLS, Tool
from sangar.interfaces.editor.widgets import open_page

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
    "victory": panel.victory_page,
    "events": events_panel.page,
    "rules": panel.rules_page,
    "values": values.page,
}
PAGES: tuple[str, ...] = tuple(_PAGES)
THUMBNAILS: tuple[str, ...] = ("hill-2", "wadi", "minefield-2")
TOOLS: Mapping[str, Tool] = {
    **COMMON_TOOLS,
    **terrain_tools.TOOLS,
    **boards.TOOLS,
    **force_tools.TOOLS,
    **setup_tools.TOOLS,
    **values.TOOLS,
    **victory_panel.TOOLS,
}


def blank() -> JsonObject:
    return {
        "game": GAME_ID,
        "turns": 8,
        "sides": {"axis": {"pieces": []}, "commonwealth": {"pieces": []}},
        "map": {"columns": 16, "rows": 12},
    }


def inlined(document: Document) -> JsonObject:
    paths = [key for key in PARTS if isinstance(document.data.get(key), str)]
    paths += ["map"] * bool(boards_in_files(read_schema(document)))
    resolved = read_scenario(document).document if paths else {}
    return document.data | {key: resolved[key] for key in paths}


def require_draft(document: Document) -> None:
    read_schema(document)


def render(document: Document, view: EditorView, words: Wording) -> Rendering:
    reading, data = read_leniently(document), document.data
    if is_joined(data):  # areas are selected by their place in the whole map
        gather_terrain(data := data | {"map": deepcopy(data["map"])})
    draft = picture.ParsedDraft(data, reading, words)
    return Rendering(
        picture.background(draft),
        picture.overlay(draft, view.selected),
        faults.located_faults(draft),
        _PAGES[open_page(view.page, 0, PAGES)](draft, view.page),
        panel.selection_card(draft, view.selected),
    )
