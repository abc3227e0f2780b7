"""Counter sheets. Each back is its front's mirror image about the middle of the page."""

from collections.abc import Sequence
from math import ceil

from sangar.interfaces.printing import Backs, Counter, Counters, Layer
from sangar.printing.pages import FOOT, MARGIN, SOFT, Pages

BLEED = 1
TOP = MARGIN + 16
SPINE = 4
"""From the fold to the first counter."""


def pages_of_counters(pages: Pages, counters: Counters, backs: Backs) -> int:
    columns, rows = _grid(pages, counters.size, backs)
    return ceil(len(counters.counters) / (columns * rows)) * (1 if backs == "fold" else 2)


def print_counters(pages: Pages, counters: Counters, backs: Backs) -> None:
    size, width = counters.size, pages.upright[0]
    pitch, (columns, rows) = size + 2 * BLEED, _grid(pages, size, backs)
    block = columns * pitch
    left = width / 2 - SPINE - block if backs == "fold" else (width - block) / 2
    fronts = [left + BLEED + column * pitch for column in range(columns)]
    mirrored = [width - x - size for x in fronts]
    for first in range(0, len(counters.counters), columns * rows):
        batch = counters.counters[first : first + columns * rows]
        _start(pages, pages.words(f"print.counters.{backs}", size=size))
        _lay_out(pages, batch, size, fronts, back=False)
        if backs == "fold":
            with pages.pdf.local_context(dash_pattern={"dash": 2, "gap": 2}):
                pages.line(width / 2, TOP - 4, 0, pages.pdf.h - FOOT - TOP + 3, SOFT)
        else:
            _start(pages, pages.words("print.counters.backs"))
        _lay_out(pages, batch, size, mirrored, back=True)


def _grid(pages: Pages, size: float, backs: Backs) -> tuple[int, int]:
    width, height = pages.upright
    room = width / 2 - SPINE - MARGIN if backs == "fold" else width - 2 * MARGIN
    return int(room // (size + 2 * BLEED)), int((height - TOP - FOOT - 4) // (size + 2 * BLEED))


def _start(pages: Pages, advice: str) -> None:
    title = pages.words("print.part.counters")
    pages.add(title)
    pages.write(title, MARGIN, MARGIN + 4, 5, bold=True)
    pages.write(advice, MARGIN, MARGIN + 9, 2.8, colour=SOFT)
    pages.ruler()


def _lay_out(
    pages: Pages, batch: Sequence[Counter], size: float, lefts: Sequence[float], *, back: bool
) -> None:
    pitch = size + 2 * BLEED
    tops = [TOP + BLEED + row * pitch for row in range(ceil(len(batch) / len(lefts)))]
    if not back:
        # The counters cover these lines, except for their ends.
        for edge in (0, size):
            for x in lefts:
                pages.line(x + edge, TOP - 3, 0, len(tops) * pitch + 6)
            for y in tops:
                pages.line(lefts[0] - BLEED - 3, y + edge, len(lefts) * pitch + 6, 0)
    for n, counter in enumerate(batch):
        x, y = lefts[n % len(lefts)], tops[n // len(lefts)]
        pages.box(x - BLEED, y - BLEED, pitch, pitch, counter.bleed)
        pages.stamp(Layer(counter.back if back else counter.front, size, size, x, y))
