"""Counter sheets. Each back is its front's mirror image about the middle of the page."""

from collections.abc import Sequence
from math import ceil

from sangar.interfaces.printing import Backs, Counter, Counters, Layer
from sangar.printing.writer import FOOT, MARGIN, SOFT, PdfWriter

BLEED = 1
TOP = MARGIN + 16
SPINE = 4
"""From the fold to the first counter."""


def pages_of_counters(writer: PdfWriter, counters: Counters, backs: Backs) -> int:
    columns, rows = _grid(writer, counters.size, backs)
    return ceil(len(counters.counters) / (columns * rows)) * (1 if backs == "fold" else 2)


def print_counters(writer: PdfWriter, counters: Counters, backs: Backs) -> None:
    size, width = counters.size, writer.upright[0]
    pitch, (columns, rows) = size + 2 * BLEED, _grid(writer, size, backs)
    block = columns * pitch
    left = width / 2 - SPINE - block if backs == "fold" else (width - block) / 2
    fronts = [left + BLEED + column * pitch for column in range(columns)]
    mirrored = [width - x - size for x in fronts]
    for first in range(0, len(counters.counters), columns * rows):
        batch = counters.counters[first : first + columns * rows]
        _start(writer, counters.reader, writer.words(f"print.counters.{backs}", size=size))
        _lay_out(writer, batch, size, fronts, back=False)
        if backs == "fold":
            with writer.pdf.local_context(dash_pattern={"dash": 2, "gap": 2}):
                writer.line(width / 2, TOP - 4, 0, writer.pdf.h - FOOT - TOP + 3, SOFT)
        else:
            _start(writer, counters.reader, writer.words("print.counters.backs"))
        _lay_out(writer, batch, size, mirrored, back=True)


def _grid(writer: PdfWriter, size: float, backs: Backs) -> tuple[int, int]:
    width, height = writer.upright
    room = width / 2 - SPINE - MARGIN if backs == "fold" else width - 2 * MARGIN
    return int(room // (size + 2 * BLEED)), int((height - TOP - FOOT - 4) // (size + 2 * BLEED))


def _start(writer: PdfWriter, reader: str, advice: str) -> None:
    title = " · ".join(filter(None, (writer.words("print.part.counters"), reader)))
    writer.add(title)
    writer.write(title, MARGIN, MARGIN + 4, 5, bold=True)
    writer.write(advice, MARGIN, MARGIN + 9, 2.8, colour=SOFT)
    writer.ruler()


def _lay_out(
    writer: PdfWriter, batch: Sequence[Counter], size: float, lefts: Sequence[float], *, back: bool
) -> None:
    pitch = size + 2 * BLEED
    tops = [TOP + BLEED + row * pitch for row in range(ceil(len(batch) / len(lefts)))]
    if not back:
        # The counters cover these lines, except for their ends.
        for edge in (0, size):
            for x in lefts:
                writer.line(x + edge, TOP - 3, 0, len(tops) * pitch + 6)
            for y in tops:
                writer.line(lefts[0] - BLEED - 3, y + edge, len(lefts) * pitch + 6, 0)
    for n, counter in enumerate(batch):
        x, y = lefts[n % len(lefts)], tops[n // len(lefts)]
        writer.box(x - BLEED, y - BLEED, pitch, pitch, counter.bleed)
        writer.draw_layer(Layer(counter.back if back else counter.front, size, size, x, y))
