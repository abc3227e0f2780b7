"""What lies on the editor's map, and can be picked up."""

import json
from typing import Literal, TypeAlias

from sangar.drawing.svg import Markup, element, number
from sangar.interfaces.editor import Point
from sangar.interfaces.editor.keys import Keys

Drags: TypeAlias = Literal["always", "selected", "never"]


def selectable(keys: Keys, selected: Keys, *parts: str, drags: Drags) -> Markup:
    """A large thing drags only once it is selected, so that the map can still be slid about."""
    chosen = selected[: len(keys)] == keys
    movable = drags == "always" or (drags == "selected" and chosen)
    kind = "thing" + " selected" * chosen + " movable" * movable
    return element("g", *parts, class_=kind, data_keys=json.dumps(keys))


def transformed(at: Point, *parts: str, size: float = 1, turn: int = 0) -> Markup:
    place = f"translate({number(at[0])} {number(at[1])}) scale({size}) rotate({turn})"
    return element("g", *parts, transform=place)


def fixed_size(at: Point, *parts: str) -> Markup:
    """It keeps its size on the screen."""
    return transformed(at, element("g", *parts, class_="steady"))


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
    """Dragging it uses the tool. It is smaller than the finger that it catches."""
    dot = fixed_size(at, element("circle", r=13, class_="grip"), element("circle", r=5))
    kind = f"thing movable handle {tool}" + " selected" * (keys == selected)
    return element("g", dot, class_=kind, data_keys=json.dumps(keys), data_tool=tool)
