"""The report's pictures. They carry no style attribute, which the server's policy would forbid."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import ceil, sqrt

from sangar.drawing.svg import Markup, element, join, number
from sangar.interfaces.simulation import MapPoint
from sangar.simulation.intervals import Estimate

INK, FAINT, PAPER = "#2a2519", "#c9bb97", "#f4ecd8"
MOST_BARS = 24


def shares(parts: Sequence[tuple[float, str]]) -> Markup:
    """One bar, divided into parts, each a share and its colour. The middle is marked."""
    bars, left = [], 0.0
    for share, colour in parts:
        bars.append(element("rect", x=_of(left), y=4, width=_of(share), height=36, fill=colour))
        left += share
    middle = element("line", x1="50%", x2="50%", y2=44, stroke=INK, stroke_width=2)
    return _strip(44, *bars, middle)


def whisker(estimate: Estimate, low: float, high: float, mark: float, colour: str) -> Markup:
    """An estimate with its interval, on a scale from `low` to `high` with a line at `mark`."""

    def at(value: float) -> str:
        return _of(0.02 + 0.96 * (value - low) / (high - low))

    value, *ends = (at(n) for n in estimate if n is not None)
    pen = {"stroke": colour, "stroke_width": "8", "stroke_opacity": ".35"}
    return _strip(
        24,
        element("line", x1=at(low), x2=at(high), y1=12, y2=12, stroke=FAINT),
        element("line", x1=at(mark), x2=at(mark), y2=24, stroke=INK),
        element("line", x1=ends[0], x2=ends[1], y1=12, y2=12, **pen) if ends else "",
        element("circle", cx=value, cy=12, r=6, fill=colour),
    )


def bar(share: float, colour: str) -> Markup:
    return _strip(10, element("rect", width=_of(share), height=10, rx=2, fill=colour))


def histogram(values: Sequence[int], colour: Callable[[float], str], label: str) -> Markup:
    """How often each whole number came up. Many numbers share a bar, but never across zero."""
    width = ceil((max(values) - min(values) + 1) / MOST_BARS)
    counts = Counter(_away_from_zero(value / width) for value in values)
    bins = range(min(counts), max(counts) + 1)
    tallest, pitch = max(counts.values()), min(300 / len(bins), 50)
    left, every = 160 - pitch * len(bins) / 2, ceil(len(bins) / 8)
    parts = []
    for n, bin in enumerate(bins):
        x, height = left + pitch * n, 110 * counts[bin] / tallest
        box = {"x": x + pitch * 0.08, "y": 128 - height, "width": pitch * 0.84, "height": height}
        if counts[bin]:
            parts.append(element("rect", fill=colour(bin * width), **box))
        if counts[bin] == tallest or (counts[bin] and pitch > 24):
            parts.append(element("text", str(counts[bin]), x=x + pitch / 2, y=124 - height))
        if bin % every == 0:
            tick = str(bin * width).replace("-", "−")
            parts.append(element("text", tick, x=x + pitch / 2, y=143, font_weight="600"))
    axis = element("line", x1=5, x2=315, y1=128, y2=128, stroke=INK)
    return element(
        "svg",
        element("g", *parts, axis, fill=INK, font_size=10, text_anchor="middle"),
        viewBox="0 0 320 148",
        role="img",
        aria_label=label,
    )


def battlefield(
    picture: str,
    losses: Mapping[tuple[str, MapPoint], int],
    colours: Mapping[str, str],
    radius: float,
    label: str,
) -> Markup:
    """The ground, and on it a disc for each side's losses in each place, by area."""
    worst = max(losses.values(), default=0)
    discs = [
        element("circle", cx=x, cy=y, r=1.15 * radius * sqrt(lost / worst), fill=colours[side])
        for (side, (x, y)), lost in sorted(losses.items(), key=lambda item: (-item[1], item[0]))
        if lost
    ]
    (box,) = re.findall(r'^<svg [^>]*viewBox="([^"]+)"', picture)
    overlay = element("rect", width="100%", height="100%", fill=PAPER, fill_opacity=0.3)
    marks = element("g", *discs, fill_opacity=0.8, stroke="#fff", stroke_width=radius / 20)
    # The picture takes its size from the page.
    ground = Markup(re.sub(r"^<svg [^>]*>", f'<svg viewBox="{box}">', picture))
    return element("svg", ground, overlay, marks, viewBox=box, role="img", aria_label=label)


def _strip(height: int, *parts: str) -> Markup:
    """An SVG as wide as its container. It is hidden from screen readers, which read the numbers."""
    return element("svg", join(*parts), width="100%", height=height, aria_hidden="true")


def _of(share: float) -> str:
    return f"{number(100 * share, 2)}%"


def _away_from_zero(value: float) -> int:
    return ceil(value) if value > 0 else -ceil(-value)
