"""The parts of the editor's panel, as `web/editor/panel.js` shows them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from sangar.core import JsonObject
from sangar.drawing.svg import element
from sangar.i18n import Wording
from sangar.interfaces.editor.keys import Keys, get_at
from sangar.interfaces.editor.tools import EDGES

Gesture: TypeAlias = Literal["tap", "brush", "line", "outline", "box"]
Options: TypeAlias = Mapping[Any, str]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def options_for(words: Wording, family: str, ids: Iterable[str]) -> dict[str, str]:
    return {id: capitalised(words(f"{family}.{id}")) for id in ids}


def art(markup: str, width: float, height: float | None = None) -> str:
    """A small picture of something that is drawn around 0,0."""
    height = height or width
    box = f"{-width / 2} {-height / 2} {width} {height}"
    return element("svg", markup, viewBox=box, stroke_linecap="round", stroke_linejoin="round")


def edit(tool: str, keys: Keys = (), value: object = None) -> JsonObject:
    return {"tool": tool, "keys": keys, "value": value}


def heading(text: str, picture: str | None = None) -> JsonObject:
    return {"is": "heading", "label": text, "art": picture}


def note(text: str) -> JsonObject:
    return {"is": "note", "label": text}


def button(label: str, does: JsonObject, icon: str | None = None) -> JsonObject:
    return {"is": "button", "label": label, "edit": does, "icon": icon}


def import_button(label: str, does: JsonObject) -> JsonObject:
    """Asks for a spreadsheet. The edit's value is its `name`, and its `content` in base 64."""
    return {"is": "file", "label": label, "edit": does, "icon": "upload"}


def remove_button(keys: Keys, words: Wording) -> JsonObject:
    return button(words("workshop.remove"), edit("remove", keys), "bin") | {"removes": True}


def tool(label: str, gesture: Gesture, does: JsonObject, **look: str) -> JsonObject:
    """It looks like its `swatch`, `art` or `icon`."""
    return {"is": "tool", "label": label, "gesture": gesture, "edit": does, **look}


def tile(label: str, page: Sequence[str], picture: str) -> JsonObject:
    return {"is": "tile", "label": label, "page": page, "art": picture}


def link(label: str, detail: str, keys: Keys, picture: str | None = None) -> JsonObject:
    return {"is": "link", "label": label, "detail": detail, "select": keys, "art": picture}


def tabs(under: Sequence[str], options: Options, current: str) -> JsonObject:
    choices = [
        {"label": label, "page": [*under, id], "current": id == current}
        for id, label in options.items()
    ]
    return {"is": "pages", "choices": choices}


def open_page(page: Sequence[str], depth: int, known: Iterable[str]) -> str:
    """Which of its pages is open at that depth: the first, unless another is named."""
    ids = list(known)
    return page[depth] if len(page) > depth and page[depth] in ids else ids[0]


def field(kind: str, label: str, does: JsonObject, value: object, **more: Any) -> JsonObject:
    """Its new value goes into the edit. Nothing, or the `usual` value, goes as None."""
    if "options" in more:
        more["options"] = list(more["options"].items())
    return {"is": kind, "label": label, "edit": does, "value": value, **more}


def grid(rows: Sequence[Sequence[JsonObject | str]]) -> JsonObject:
    return {"is": "grid", "rows": rows}


def resize_steppers(words: Wording, step: int) -> list[JsonObject]:
    """For adding ground along each edge, or cutting it off."""
    return [
        {
            "is": "stepper",
            "label": words(f"workshop.edge.{edge}"),
            "less": edit("resize", (edge,), -step),
            "more": edit("resize", (edge,), step),
        }
        for edge in EDGES
    ]


@dataclass(frozen=True)
class Form:
    """Fields for the table at `keys`, whose usual values are those of `model`."""

    data: JsonObject
    keys: Keys
    model: type[BaseModel]
    words: Wording

    def __call__(self, kind: str, key: str, tool: str = "set", **more: Any) -> JsonObject:
        keys, declared = (*self.keys, key), self.model.model_fields.get(key)
        usual = None if declared is None or declared.is_required() else declared.default
        if declared is not None and declared.default_factory:
            usual = []
        more = {"usual": usual} | more
        label = more.pop("label", None) or self.words(f"workshop.key.{key}")
        value = more.pop("value", get_at(self.data, keys, more["usual"]))
        return field(kind, label, edit(tool, keys), value, **more)

    def each(self, kind: str, *keys: str) -> list[JsonObject]:
        return [self(kind, key) for key in keys]

    def title_and_briefing(self) -> list[JsonObject]:
        return [self("words", "title"), self("words", "briefing", long=True)]

    def first_side(self, names: Options) -> JsonObject:
        label, first = self.words("workshop.first-side"), next(iter(names))
        return field("choice", label, edit("first"), first, options=names)
