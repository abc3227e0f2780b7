"""What each game provides for the scenario editor.

A draft is a scenario file's data. It always fits the game's schema and names no other file, though
it may not be playable yet. The page sends the draft with one `Edit`, and gets back the new draft,
drawn and with its panel, so the page needs to know neither game.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from pydantic import BaseModel
from typing_extensions import TypedDict

from sangar.core import Fault, JsonObject
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.interfaces.editor.edits import Keys, Tool
from sangar.interfaces.editor.widgets import Widget
from sangar.interfaces.payloads import Point


class EditorView(BaseModel):
    """The open page of the panel, and the selection. After an undo, either may no longer exist."""

    page: tuple[str, ...] = ()
    selected: Keys = ()


class LocatedFault(NamedTuple):
    """A fault, its places on the map, and the view in which it can be corrected."""

    fault: Fault
    about: str
    points: Sequence[Point]
    view: EditorView


class Anchor(TypedDict):
    """A named point of the map, by which a traced picture is aligned."""

    label: str
    at: Point


class HexGrid(TypedDict):
    """Lets the page highlight the hexes under a brush."""

    radius: float
    centres: dict[str, Point]


class Background(NamedTuple):
    """The picture of the terrain. It is slow to draw, so is drawn only when `key` changes."""

    key: object
    draw: Callable[[], str]
    size: Point
    anchors: list[Anchor]
    hexes: Callable[[], HexGrid] | None = None


class Rendering(NamedTuple):
    """All that the editor shows of a draft."""

    background: Background
    overlay: str
    """SVG of the pieces, zones and objectives that lie on the background."""
    faults: Sequence[LocatedFault]
    page: Sequence[Widget]
    card: Sequence[Widget]
    """The widgets of the selected item. Empty if nothing is selected."""


class Editor(Protocol):
    PAGES: tuple[str, ...]
    TOOLS: Mapping[str, Tool]
    THUMBNAILS: tuple[str, ...]
    """The thumbnails that illustrate the game on the Workshop's first page."""

    def blank(self) -> JsonObject: ...

    def inlined(self, document: Document) -> JsonObject:
        """A file's data, with the contents of the files that it names."""

    def require_draft(self, document: Document) -> None:
        """Raises `InvalidFile` unless the document fits the schema and names no other file."""

    def render(self, document: Document, view: EditorView, words: Wording) -> Rendering: ...

    def thumbnail(self, id: str) -> str | None:
        """The SVG picture on a terrain tool's button."""
