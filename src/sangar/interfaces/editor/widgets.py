"""The widgets of the editor's panel, which `web/editor/panel.js` displays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypeAlias, Unpack

from pydantic import BaseModel
from typing_extensions import TypedDict

from sangar.core import JsonObject
from sangar.drawing.svg import element
from sangar.i18n import Wording
from sangar.interfaces.editor.edits import EDGES, Keys, get_at

Gesture: TypeAlias = Literal["tap", "brush", "line", "outline", "box"]
FieldKind: TypeAlias = Literal[
    "text", "list", "number", "numbers", "switch", "choice", "choices", "words", "colour"
]
"""`words` is a text in each language, and `list` is several words in one input."""
Options: TypeAlias = Mapping[Any, str]
"""Labels by value."""


class WidgetEdit(TypedDict):
    """The `Edit` that a widget sends. The page adds the points, or a field's new value."""

    tool: str
    keys: Keys
    value: Any


class Illustrated(TypedDict, total=False):
    """A widget's picture: inline SVG, the id of a thumbnail, or the name of an icon."""

    art: str | None
    thumbnail: str
    icon: str | None


class Heading(Illustrated):
    kind: Literal["heading"]
    label: str


class Note(TypedDict):
    kind: Literal["note"]
    label: str


class Button(Illustrated):
    kind: Literal["button", "remove", "import"]
    """The Delete key presses `remove`. `import` asks for a file, and sends its name and content."""
    accept: NotRequired[str]
    """The suffixes of the files to import, if not those of spreadsheets."""
    label: str
    edit: WidgetEdit


class Download(TypedDict):
    kind: Literal["download"]
    label: str
    name: str
    text: str


class ToolButton(Illustrated):
    """Chooses what a gesture on the map does."""

    kind: Literal["tool"]
    label: str
    gesture: Gesture
    edit: WidgetEdit


class Tile(Illustrated):
    """Opens a page of the panel."""

    kind: Literal["tile"]
    label: str
    page: list[str]


class Link(Illustrated):
    """Selects an item."""

    kind: Literal["link"]
    label: str
    detail: str
    select: Keys


class Tab(TypedDict):
    label: str
    page: list[str]
    current: bool


class Tabs(TypedDict):
    kind: Literal["tabs"]
    tabs: list[Tab]


class Stepper(TypedDict):
    kind: Literal["stepper"]
    label: str
    less: WidgetEdit
    more: WidgetEdit


class FieldSettings(TypedDict, total=False):
    default: Any
    """This value is sent as None, which removes the key from the draft."""
    example: str
    long: bool
    single: bool
    """One number alone is sent as a number, and not as a list."""


class Field(FieldSettings):
    kind: FieldKind
    label: str
    edit: WidgetEdit
    value: Any
    options: list[tuple[Any, str]]
    """The value and label of each choice."""


class Grid(TypedDict):
    kind: Literal["grid"]
    rows: list[list[Field | str]]


Widget: TypeAlias = (
    Heading | Note | Button | Download | ToolButton | Tile | Link | Tabs | Stepper | Field | Grid
)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def options_for(words: Wording, prefix: str, ids: Iterable[str]) -> dict[str, str]:
    """Each id's label, from the catalogue codes under `prefix`."""
    return {id: capitalised(words(f"{prefix}.{id}")) for id in ids}


def open_page(page: Sequence[str], depth: int, known: Iterable[str]) -> str:
    """The page that is open at that depth, or else the first of those known."""
    ids = list(known)
    return page[depth] if len(page) > depth and page[depth] in ids else ids[0]


def art(markup: str, size: float) -> str:
    """A square picture of something that is drawn around 0,0."""
    box = f"{-size / 2} {-size / 2} {size} {size}"
    return element("svg", markup, viewBox=box, stroke_linecap="round", stroke_linejoin="round")


def edit(tool: str, keys: Keys = (), value: object = None) -> WidgetEdit:
    return {"tool": tool, "keys": keys, "value": value}


def heading(text: str, picture: str | None = None) -> Heading:
    return {"kind": "heading", "label": text, "art": picture}


def note(text: str) -> Note:
    return {"kind": "note", "label": text}


def button(label: str, sends: WidgetEdit, icon: str | None = None) -> Button:
    return {"kind": "button", "label": label, "edit": sends, "icon": icon}


def import_button(label: str, sends: WidgetEdit) -> Button:
    return {"kind": "import", "label": label, "edit": sends, "icon": "upload"}


def download(label: str, name: str, text: str) -> Download:
    return {"kind": "download", "label": label, "name": name, "text": text}


def remove_button(keys: Keys, words: Wording) -> Button:
    label = words("workshop.remove")
    return {"kind": "remove", "label": label, "edit": edit("remove", keys), "icon": "bin"}


def tool(
    label: str, gesture: Gesture, sends: WidgetEdit, **picture: Unpack[Illustrated]
) -> ToolButton:
    return {"kind": "tool", "label": label, "gesture": gesture, "edit": sends, **picture}


def tile(label: str, page: list[str], picture: str) -> Tile:
    return {"kind": "tile", "label": label, "page": page, "art": picture}


def link(label: str, detail: str, keys: Keys, picture: str | None = None) -> Link:
    return {"kind": "link", "label": label, "detail": detail, "select": keys, "art": picture}


def tabs(parent: Sequence[str], labels: Options, current: str) -> Tabs:
    pages = [
        Tab(label=text, page=[*parent, id], current=id == current) for id, text in labels.items()
    ]
    return {"kind": "tabs", "tabs": pages}


def field(
    kind: FieldKind,
    label: str,
    sends: WidgetEdit,
    value: object,
    options: Options | None = None,
    **settings: Unpack[FieldSettings],
) -> Field:
    pairs = list(options.items()) if options else []
    return {
        "kind": kind,
        "label": label,
        "edit": sends,
        "value": value,
        "options": pairs,
        **settings,
    }


def grid(rows: list[list[Field | str]]) -> Grid:
    return {"kind": "grid", "rows": rows}


def resize_steppers(words: Wording, step: int) -> list[Stepper]:
    """A stepper for each edge of the map, which adds ground there or cuts it off."""
    return [
        {
            "kind": "stepper",
            "label": words(f"workshop.edge.{edge}"),
            "less": edit("resize", (edge,), -step),
            "more": edit("resize", (edge,), step),
        }
        for edge in EDGES
    ]


@dataclass(frozen=True)
class Form:
    """Makes fields for the TOML table at `keys`, with the defaults of its schema `model`."""

    data: JsonObject
    keys: Keys
    model: type[BaseModel]
    words: Wording

    def __call__(
        self,
        kind: FieldKind,
        key: str,
        tool: str = "set",
        *,
        label: str = "",
        options: Options | None = None,
        **settings: Unpack[FieldSettings],
    ) -> Field:
        keys, declared = (*self.keys, key), self.model.model_fields.get(key)
        if declared is not None and not declared.is_required():
            settings.setdefault("default", declared.get_default(call_default_factory=True))
        value = get_at(self.data, keys, settings.setdefault("default", None))
        label = label or self.words(f"workshop.key.{key}")
        return field(kind, label, edit(tool, keys), value, options, **settings)

    def each(self, kind: FieldKind, *keys: str) -> list[Field]:
        return [self(kind, key) for key in keys]

    def title_and_briefing(self) -> list[Field]:
        return [self("words", "title"), self("words", "briefing", long=True)]

    def first_side(self, names: Options) -> Field:
        label, first = self.words("workshop.first-side"), next(iter(names))
        return field("choice", label, edit("first"), first, names)


def fog_of_war_fields(scenario: Form, rules: Form) -> list[Widget]:
    words = scenario.words
    return [
        heading(words("workshop.fog")),
        scenario("switch", "fog_of_war_advised"),
        rules("switch", "fog_of_war"),
        note(words("workshop.about-fog")),
    ]
