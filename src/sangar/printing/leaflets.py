"""Setting a leaflet: its blocks become strips, and the strips are dealt onto pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sangar.interfaces.printing import Block, Columns, Leaflet, Listing, Picture, Prose
from sangar.printing.pages import ACCENT, FOOT, INK, MARGIN, SOFT, Pages

TYPE_SIZE, SMALL_TYPE = 3.4, 2.6
LEADING = 1.25
GUTTER = 5
PICTURE_SHARE = 0.62
"""Of a page's height, at most. It shrinks with the type."""
HEADER_TINT, ROW_TINT = "#e6dabd", "#f7f2e4"


class Strip(NamedTuple):
    height: float
    draw: Callable[[float, float], None]
    """It is given its top left corner."""
    sticks: bool = False
    """It stays on the same page as the next."""
    header: "Strip | None" = None
    """Repeated, should it start a page."""


def print_leaflet(pages: Pages, leaflet: Leaflet) -> None:
    width, height = pages.upright[0] - 2 * MARGIN, pages.upright[1] - MARGIN - FOOT
    strips, used = _fitted(_Setter(pages, TYPE_SIZE, width), leaflet, height), 0.0
    pages.add(leaflet.title)
    for n, strip in enumerate(strips):
        last = next((m for m in range(n, len(strips)) if not strips[m].sticks), n)
        if used and used + _height(strips[n : last + 1]) > height:
            pages.add(leaflet.title)
            used = 0
            if strip.header:
                strip.header.draw(MARGIN, MARGIN)
                used = strip.header.height
        strip.draw(MARGIN, MARGIN + used)
        used += strip.height


def _fitted(setter: "_Setter", leaflet: Leaflet, height: float) -> list[Strip]:
    """Smaller type is used only where it brings the leaflet down to one page."""
    strips = usual = list(setter.leaflet(leaflet))
    while _height(strips) > height:
        setter = replace(setter, size=setter.size * 0.98)
        if not leaflet.one_page and (setter.size < SMALL_TYPE or _height(usual) > 2 * height):
            return usual
        strips = list(setter.leaflet(leaflet))
    return strips


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def _space(height: float, *, sticks: bool = False) -> Strip:
    return Strip(height, lambda x, y: None, sticks)


@dataclass(frozen=True)
class _Setter:
    pages: Pages
    size: float
    width: float

    def leaflet(self, leaflet: Leaflet) -> Iterator[Strip]:
        yield from self._lines(leaflet.title, 2 * self.size, bold=True)
        yield from self._lines(leaflet.subtitle, 1.1 * self.size, colour=SOFT)
        yield from self._blocks(leaflet.blocks)

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[Strip]:
        for block in blocks:
            match block:
                case Picture():
                    yield _space(self.size, sticks=True)
                    yield self._picture(block)
                case Columns():
                    yield self._columns(block)
                case Prose() if block.paragraphs:
                    yield from self._heading(block.title)
                    for paragraph in block.paragraphs:
                        yield from self._lines(paragraph, self.size)
                        yield _space(0.3 * self.size)
                case Listing() if block.rows:
                    yield from self._heading(block.title)
                    yield from self._listing(block)

    def _heading(self, title: str) -> Iterator[Strip]:
        yield _space(self.size * (0.9 if title else 0.5), sticks=True)
        for line in self._lines(title, 1.2 * self.size, bold=True, colour=ACCENT):
            yield line._replace(sticks=True)

    def _lines(
        self, text: str, size: float, *, bold: bool = False, colour: str = INK
    ) -> Iterator[Strip]:
        def strip(line: str) -> Strip:
            return Strip(
                size * LEADING,
                lambda x, y: self.pages.write(
                    line, x, y + 0.9 * size, size, bold=bold, colour=colour
                ),
            )

        return map(strip, self._wrapped(text, self.width, size, bold))

    def _wrapped(self, text: str, width: float, size: float, bold: bool) -> list[str]:
        """Broken at spaces, or inside a word that is longer than a line."""
        lines, line, filled = [], "", 0.0
        for letter in self.pages.printable(text).strip():
            line += letter
            filled += self.pages.width_of(letter, size, bold)
            if filled > width + 0.01 and len(line) > 1:
                full, space, rest = line.rpartition(" ")
                full, line = (full, rest) if space else (line[:-1], letter)
                lines.append(full)
                filled = self.pages.width_of(line, size, bold)
        return [*lines, line] if line else lines

    def _picture(self, picture: Picture) -> Strip:
        tallest = PICTURE_SHARE * self.pages.upright[1] * (self.size / TYPE_SIZE) ** 2
        scale = min(self.width / picture.width, tallest / picture.height, 1)
        indent = (self.width - picture.width * scale) / 2
        return Strip(
            picture.height * scale, lambda x, y: self.pages.draw(picture, x + indent, y, scale)
        )

    def _columns(self, columns: Columns) -> Strip:
        half = _Setter(self.pages, self.size, (self.width - GUTTER) / 2)
        sides = [list(half._blocks(blocks)) for blocks in columns]

        def draw(x: float, y: float) -> None:
            for place, strips in enumerate(sides):
                for n, strip in enumerate(strips):
                    strip.draw(x + place * (half.width + GUTTER), y + _height(strips[:n]))

        return Strip(max(map(_height, sides)), draw)

    def _listing(self, listing: Listing) -> Iterator[Strip]:
        widths, header = self._column_widths(listing), None
        if listing.header:
            header = self._row(listing.header, widths, HEADER_TINT, listing.centred, bold=True)
            yield header._replace(sticks=True)
        for n, row in enumerate(listing.rows):
            strip = self._row(row, widths, ROW_TINT if n % 2 else None, listing.centred)
            yield strip._replace(header=header)

    def _column_widths(self, listing: Listing) -> list[float]:
        """Narrow columns get what they need, and the wide ones share the rest."""
        pages, rows = self.pages, [*filter(None, [listing.header]), *listing.rows]
        needs = [
            max(pages.width_of(pages.printable(cell), self.size, True) for cell in column)
            + self.size * 0.7
            for column in zip(*rows, strict=True)
        ]
        if sum(needs) <= self.width:
            return [need * self.width / sum(needs) for need in needs]
        left, fair = self.width, self.width
        for n, need in enumerate(sorted(needs)):
            if need > (fair := left / (len(needs) - n)):
                break
            left -= need
        return [min(need, fair) for need in needs]

    def _row(
        self,
        cells: Sequence[str],
        widths: Sequence[float],
        tint: str | None,
        centred: bool,
        *,
        bold: bool = False,
    ) -> Strip:
        size, inset = self.size, self.size * 0.35
        weights = [bold or (centred and n == 0) for n in range(len(cells))]
        wrapped = [
            self._wrapped(cell, width - 2 * inset, size, heavy)
            for cell, width, heavy in zip(cells, widths, weights, strict=True)
        ]
        height = size * (LEADING * max(1, *map(len, wrapped)) + 0.15)

        def draw(x: float, y: float) -> None:
            if tint:
                self.pages.box(x, y, self.width, height, tint)
            for lines, width, heavy in zip(wrapped, widths, weights, strict=True):
                at, anchor = (x + width / 2, 0.5) if centred else (x + inset, 0)
                for n, line in enumerate(lines):
                    baseline = y + size * (1.05 + LEADING * n)
                    self.pages.write(line, at, baseline, size, bold=heavy, anchor=anchor)
                x += width

        return Strip(height, draw)
