"""What each game provides for the scenario editor.

A draft is a scenario file's data. It always fits the game's schema and names no path, though it
may not be playable yet. The page sends it with one `Edit`, and is sent the new draft and a
`Rendering`, so the page knows neither game.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Protocol, TypeAlias

from pydantic import BaseModel, Field

from sangar.core import Fault, JsonObject
from sangar.files.document import Document
from sangar.i18n import Wording
from sangar.interfaces.editor.keys import Keys

MOST_POINTS = 2000

Point: TypeAlias = tuple[float, float]
"""A point of the picture."""
_Along: TypeAlias = Annotated[float, Field(ge=-20_000, le=20_000)]


class Edit(BaseModel):
    """One use of a tool: on the thing at `keys`, along `points`."""

    tool: str
    keys: Keys = ()
    value: Any = None
    points: list[tuple[_Along, _Along]] = Field([], max_length=MOST_POINTS)


class EditResult(NamedTuple):
    select: Keys | None = None
    """What to select now, if not what was."""
    shift: Point = (0, 0)
    """How far everything has moved across the picture."""


Tool: TypeAlias = Callable[[JsonObject, Edit], EditResult | None]
"""It changes the draft in place."""


class EditorView(BaseModel):
    """What the author is looking at. After an undo, either may name something that is gone."""

    page: tuple[str, ...] = ()
    selected: Keys = ()


class LocatedFault(NamedTuple):
    """A fault, with where to mend it."""

    fault: Fault
    about: str
    spots: Sequence[Point]
    view: EditorView


class Background(NamedTuple):
    """The picture is drawn again only when `key` changes."""

    key: object
    draw: Callable[[], str]
    size: Point
    anchors: Sequence[tuple[str, Point]]
    """Three named points, by which a traced picture is lined up."""
    cells: Callable[[], JsonObject] | None = None
    """The centres and radius of hexes, which light up under a brush."""


class Rendering(NamedTuple):
    ground: Background
    things: str
    """SVG of all that lies on the ground."""
    flaws: Sequence[LocatedFault]
    page: Sequence[JsonObject]
    """The widgets of the page in view."""
    card: Sequence[JsonObject]
    """Those of the selected thing, if it is still there."""


class Editor(Protocol):
    PAGES: tuple[str, ...]
    TOOLS: Mapping[str, Tool]
    SAMPLES: tuple[str, ...]
    """The swatches that stand for the game."""

    def blank(self) -> JsonObject: ...

    def inlined(self, document: Document) -> JsonObject:
        """A file's data, with the contents of the files that it names."""

    def require_draft(self, document: Document) -> None:
        """Raise `InvalidFile` unless it fits the schema and names no path."""

    def sketch(self, document: Document, view: EditorView, words: Wording) -> Rendering: ...

    def swatch(self, id: str) -> str | None:
        """A tool's small picture, as an SVG file."""
