"""SVG for the items that can be selected and dragged on the editor's map."""

import json
from typing import Literal, TypeAlias

from sangar.drawing.svg import Markup, element, number
from sangar.interfaces.editor.edits import Keys
from sangar.interfaces.payloads import Point

Drags: TypeAlias = Literal["always", "selected", "never"]


def selectable(keys: Keys, selected: Keys, *parts: str, drags: Drags) -> Markup:
    """An item. A large one drags only once it is selected, so that the map can still be panned."""
    chosen = selected[: len(keys)] == keys
    movable = drags == "always" or (drags == "selected" and chosen)
    kind = "item" + " selected" * chosen + " movable" * movable
    return element("g", *parts, class_=kind, data_keys=json.dumps(keys))


def transformed(at: Point, *parts: str, size: float = 1, turn: int = 0) -> Markup:
    place = f"translate({number(at[0])} {number(at[1])}) scale({size}) rotate({turn})"
    return element("g", *parts, transform=place)


def fixed_size(at: Point, *parts: str) -> Markup:
    """Parts that keep their size on the screen at any zoom."""
    return transformed(at, element("g", *parts, class_="fixed-size"))


def use(symbol: str) -> Markup:
    return element("use", href=f"#{symbol}")


def flag(text: str, colour: str | None = None) -> Markup:
    return element(
        "g",
        element("path", d="M0 0V-30", class_="pole"),
        element("path", d="M0-30H25L20-21.5L25-13H0Z", fill=colour or "#f4ecd8", class_="cloth"),
        element("text", text, x=10, y=-21, fill="#fff" if colour else "#2a2519"),
        class_="pennant",
    )


def handle(keys: Keys, selected: Keys, at: Point, tool: str) -> Markup:
    """A dot that applies `tool` when dragged. Its invisible grip is large enough for a finger."""
    dot = fixed_size(at, element("circle", r=13, class_="grip"), element("circle", r=5))
    kind = f"item movable handle {tool}" + " selected" * (keys == selected)
    return element("g", dot, class_=kind, data_keys=json.dumps(keys), data_tool=tool)
