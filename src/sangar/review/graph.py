"""The review's graphs. They stretch to any width, and carry no style attribute."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

from sangar.drawing.paths import polygon, polyline
from sangar.drawing.svg import Markup, element, filled, number, stroked
from sangar.review.analysis import Review, Turn

INK, FAINT, PAPER, DICE = "#2a2519", "#c9bb97", "#fffcf2", "#c98a12"
_HEIGHT, _BARS, _TICKS = 240, 130, 20
"""In pixels."""
_MOST_TICKS = 12
_PIN = 11

_Attributes: TypeAlias = dict[str, str | float]


class Pin(NamedTuple):
    """A link from the graph to a mistake."""

    step: int
    label: str
    colour: str
    target: str
    title: str


def chance_graph(
    review: Review, sides: Sequence[tuple[str, str]], pins: Sequence[Pin], title: str
) -> Markup:
    """`sides` are names and colours. The line is high where the first is likely to win."""
    turns, (first, second) = review.turns(), sides
    across = [0.0] + [
        (n + k / len(turn.steps)) / len(turns)
        for n, turn in enumerate(turns)
        for k in range(1, len(turn.steps) + 1)
    ]
    line = [complex(1000 * x, 1000 * (1 - y)) for x, y in zip(across, review.chances, strict=False)]
    area = polygon([500j, *line, line[-1].real + 500j], 0)

    def stretched(top: float, height: float, *children: str) -> Markup:
        box: _Attributes = {"y": top * _HEIGHT, "width": "100%", "height": height * _HEIGHT}
        view = f"0 {top * 1000:g} 1000 {height * 1000:g}"
        return element("svg", *children, viewBox=view, preserveAspectRatio="none", **box)

    return _panel(
        _HEIGHT,
        turns,
        title,
        *(_rule(share * _HEIGHT, FAINT) for share in (0.25, 0.75)),
        stretched(0, 0.5, filled(area, first[1], 0.4)),
        stretched(0.5, 0.5, filled(area, second[1], 0.4)),
        _rule(_HEIGHT / 2, INK),
        stretched(0, 1, stroked(polyline(line, 0), INK, 1.6, vector_effect="non-scaling-stroke")),
        _corner(f"▲ {first[0]}", 17),
        _corner(f"▼ {second[0]}", _HEIGHT - 8),
        *_pins(pins, across, review.chances),
    )


def turn_bars(turns: Sequence[Turn], title: str) -> Markup:
    """For each turn, the points that the dice and the decisions gave the first side."""
    tallest = max([0.1, *(abs(part) for turn in turns for part in (turn.dice, turn.decisions))])
    middle, bars = _BARS / 2, []
    for n, turn in enumerate(turns):
        for left, part, colour in ((0.12, turn.dice, DICE), (0.52, turn.decisions, INK)):
            height = abs(part) / tallest * (middle - 16)
            x, y = (n + left) / len(turns), middle - height * (part > 0)
            size: _Attributes = {"width": _share(0.36 / len(turns)), "height": height}
            bars.append(element("rect", x=_share(x), y=y, fill=colour, **size))
            if abs(part) >= tallest / 3:
                place: _Attributes = {
                    "x": _share(x + 0.18 / len(turns)),
                    "y": y - 3 if part > 0 else y + height + 12,
                }
                bars.append(element("text", number(abs(100 * part), 0), font_size=11, **place))
    return _panel(_BARS, turns, title, *bars, _rule(middle, INK))


def _panel(height: int, turns: Sequence[Turn], title: str, *children: str) -> Markup:
    count, ticks, lines = len(turns), [], []
    for n, turn in enumerate(turns):
        x = _share(n / count)
        lines.append(element("line", x1=x, x2=x, y2=height, stroke=FAINT, stroke_opacity=0.6))
        if n % ceil(count / _MOST_TICKS) == 0:
            ticks.append(
                element("text", str(turn.number), x=_share((n + 0.5) / count), y=height + 15)
            )
    return element(
        "svg",
        element("rect", width="100%", height=height, fill=PAPER, stroke=FAINT),
        *lines,
        *ticks,
        *children,
        width="100%",
        height=height + _TICKS,
        overflow="visible",
        fill=INK,
        font_size=12,
        text_anchor="middle",
        role="group",
        aria_label=title,
    )


def _pins(
    pins: Sequence[Pin], across: Sequence[float], chances: Sequence[float]
) -> Iterator[Markup]:
    """Each stands clear of the line, and of the pins before it."""
    taken: list[tuple[float, float]] = []
    for pin in sorted(pins):
        x, foot = across[pin.step], (1 - chances[pin.step]) * _HEIGHT
        away = 2.4 * _PIN * (1 if foot < _HEIGHT / 2 else -1)
        y = foot + away
        while any(abs(x - left) < 0.07 and abs(y - top) < 2.2 * _PIN for left, top in taken):
            y += away
        taken.append((x, y))
        yield element("line", x1=_share(x), x2=_share(x), y1=foot, y2=y, stroke=INK)
    for pin, (x, y) in zip(sorted(pins), taken, strict=True):
        yield element(
            "a",
            element("title", pin.title),
            element("circle", cx=_share(x), cy=y, r=_PIN, fill=pin.colour, stroke=PAPER),
            element("text", pin.label, x=_share(x), y=y + 4, fill=PAPER, font_weight="bold"),
            href=f"#{pin.target}",
        )


def _corner(text: str, y: float) -> Markup:
    halo = {"stroke": PAPER, "stroke_width": "3", "paint_order": "stroke"}
    return element("text", text, x=6, y=y, text_anchor="start", font_weight="bold", **halo)


def _rule(y: float, colour: str) -> Markup:
    return element("line", x2="100%", y1=y, y2=y, stroke=colour)


def _share(share: float) -> str:
    return f"{number(100 * share, 2)}%"
