"""Parts of a still picture of a position, for both games. They need no style sheet."""

from sangar.drawing.paths import pair
from sangar.drawing.svg import Markup, element, filled, join, stroked

FONT = "Arial,Helvetica,Liberation Sans,DejaVu Sans,sans-serif"
INK, PAPER, NEUTRAL = "#211a12", "#fffdf5", "#6b6353"
LAST_SEEN_OPACITY = 0.5
LONGEST_SIDE = 960
"""In pixels."""


def framed(width: float, height: float, *layers: str) -> Markup:
    """Finished SVG documents of one size, laid on each other and sized for a page."""
    scale = LONGEST_SIDE / max(width, height)
    return element(
        "svg",
        *map(Markup, layers),
        xmlns="http://www.w3.org/2000/svg",
        width=round(width * scale),
        height=round(height * scale),
        viewBox=f"0 0 {width:g} {height:g}",
    )


def placed(*symbols: str, at: complex, turn: float = 0, size: float = 1) -> Markup:
    uses = (element("use", href=f"#{symbol}") for symbol in symbols)
    return element("g", *uses, transform=f"translate({pair(at)})rotate({turn:.0f})scale({size:g})")


def objective(outline: str, colour: str | None) -> Markup:
    """An objective's outline, in the colour of the side that holds it."""
    return join(
        filled(outline, colour or PAPER, 0.16),
        stroked(outline, PAPER, 6, 0.7),
        stroked(outline, colour or NEUTRAL, 3, stroke_dasharray="12 8"),
    )


def last_seen_tag(turn: int, at: complex, size: float) -> Markup:
    """The turn on which a piece was last seen. "T" is for turn, or turno."""
    return tag(f"T{turn}?", at, size, None)


def tag(text: str, at: complex, size: float, colour: str | None) -> Markup:
    """Light letters on a plate, centred on `at`."""
    width, height = size * (0.62 * len(text) + 0.7), size * 1.35
    plate = element(
        "rect",
        x=at.real - width / 2,
        y=at.imag - height / 2,
        width=width,
        height=height,
        rx=size * 0.3,
        fill=colour or NEUTRAL,
        stroke=PAPER,
        stroke_width=size / 14,
    )
    letters = element(
        "text",
        text,
        x=at.real,
        y=at.imag + size * 0.35,
        fill=PAPER,
        font_family=FONT,
        font_size=size,
        font_weight="bold",
        text_anchor="middle",
    )
    return join(plate, letters)
