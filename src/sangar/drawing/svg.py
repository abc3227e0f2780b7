"""SVG elements in which text always stays text."""

import re
from html import escape

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Markup(str):
    """Finished SVG. Any other string is escaped on its way into an element."""

    __slots__ = ()


def number(value: float, places: int = 1) -> str:
    """The shortest spelling of the value, rounded."""
    digits = f"{value:z.{places}f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def join(*parts: str) -> Markup:
    return Markup("".join(part if isinstance(part, Markup) else _text(part) for part in parts))


def element(tag: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """`stroke_width` is written `stroke-width`, `class_` is `class`, and None is left out."""
    opening = tag + "".join(
        f' {name.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    content = join(*children)
    return Markup(f"<{opening}>{content}</{tag}>" if content else f"<{opening}/>")


def document(width: float, height: float, *children: str) -> Markup:
    """A picture that stands alone, with round corners and ends on its strokes."""
    return element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {number(width)} {number(height)}",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def centred(side: float, *children: str) -> Markup:
    """A square picture of something that is drawn about 0,0."""
    middle = number(side / 2, 2)
    return document(side, side, element("g", *children, transform=f"translate({middle} {middle})"))


def label(text: str, at: complex, size: float, paint: str, room: float | None = None) -> Markup:
    """Bold text, centred on its baseline. In print it is squeezed if wider than `room`."""
    return element(
        "text",
        text,
        x=at.real,
        y=at.imag,
        fill=paint,
        font_family="sans-serif",
        font_size=size,
        font_weight="bold",
        text_anchor="middle",
        textLength=room,
    )


def filled(path: str, paint: str, opacity: float | None = None) -> Markup:
    return element("path", d=path, fill=paint, fill_opacity=opacity) if path else Markup()


def stroked(
    path: str, paint: str, width: float, opacity: float | None = None, **more: str
) -> Markup:
    if not path:
        return Markup()
    pen = {"stroke": paint, "stroke_width": number(width, 2)} | more
    return element("path", d=path, fill="none", stroke_opacity=opacity, **pen)


def gradient(tag: str, id: str, *stops: tuple[float, str, float], **place: float) -> Markup:
    """A `linearGradient` or `radialGradient`. A stop is its offset, colour and opacity."""
    children = [
        element("stop", offset=offset, stop_color=colour, stop_opacity=opacity)
        for offset, colour, opacity in stops
    ]
    return element(tag, *children, id=id, **place)


def pattern(id: str, width: float, height: float, *children: str, turn: float = 0) -> Markup:
    """A tile that repeats across the picture, turned by so many degrees."""
    return element(
        "pattern",
        *children,
        id=id,
        width=width,
        height=height,
        patternUnits="userSpaceOnUse",
        patternTransform=f"rotate({number(turn)})" if turn else None,
    )


def _value(value: str | float) -> str:
    return _text(value) if isinstance(value, str) else number(value, places=3)


def _text(text: str) -> str:
    return escape(NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text))
