"""Typesets a handout: its blocks become rows, which are then divided among pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sangar.interfaces.printing import Block, Columns, DataTable, Handout, Paragraphs, Picture
from sangar.printing.writer import ACCENT, FOOT, INK, MARGIN, SOFT, PdfWriter

TYPE_SIZE, SMALL_TYPE = 3.4, 2.6
LEADING = 1.25
GUTTER = 5
PICTURE_SHARE = 0.62
"""The largest share of a page's height that a picture takes. It shrinks with the type."""
HEADER_TINT, ROW_TINT = "#e6dabd", "#f7f2e4"


class Row(NamedTuple):
    height: float
    draw: Callable[[float, float], None]
    """Draws the row with its top left corner at x, y."""
    keep_with_next: bool = False
    header: "Row | None" = None
    """The table header to repeat if this row starts a page."""


def print_handout(writer: PdfWriter, handout: Handout) -> None:
    width, height = writer.upright[0] - 2 * MARGIN, writer.upright[1] - MARGIN - FOOT
    rows, used = _fitted(_Typesetter(writer, TYPE_SIZE, width), handout, height), 0.0
    writer.add(handout.title, handout.reader)
    for n, row in enumerate(rows):
        last = next((m for m in range(n, len(rows)) if not rows[m].keep_with_next), n)
        if used and used + _height(rows[n : last + 1]) > height:
            writer.add(handout.title, handout.reader)
            used = 0
            if row.header:
                row.header.draw(MARGIN, MARGIN)
                used = row.header.height
        row.draw(MARGIN, MARGIN + used)
        used += row.height


def _fitted(typesetter: "_Typesetter", handout: Handout, height: float) -> list[Row]:
    """Smaller type is used only where it brings the handout down to one page."""
    rows = usual = list(typesetter.handout(handout))
    while _height(rows) > height:
        typesetter = replace(typesetter, size=typesetter.size * 0.98)
        if not handout.one_page and (typesetter.size < SMALL_TYPE or _height(usual) > 2 * height):
            return usual
        rows = list(typesetter.handout(handout))
    return rows


def _height(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows)


def _space(height: float, *, keep_with_next: bool = False) -> Row:
    return Row(height, lambda x, y: None, keep_with_next)


@dataclass(frozen=True)
class _Typesetter:
    writer: PdfWriter
    size: float
    width: float

    def handout(self, handout: Handout) -> Iterator[Row]:
        yield from self._lines(handout.reader, 1.4 * self.size, bold=True, colour=ACCENT)
        yield from self._lines(handout.title, 2 * self.size, bold=True)
        yield from self._lines(handout.subtitle, 1.1 * self.size, colour=SOFT)
        yield from self._blocks(handout.blocks)

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[Row]:
        for block in blocks:
            match block:
                case Picture():
                    yield _space(self.size, keep_with_next=True)
                    yield self._picture(block)
                case Columns():
                    yield self._columns(block)
                case Paragraphs() if block.paragraphs:
                    yield from self._heading(block.title)
                    for paragraph in block.paragraphs:
                        yield from self._lines(paragraph, self.size)
                        yield _space(0.3 * self.size)
                case DataTable() if block.rows:
                    yield from self._heading(block.title)
                    yield from self._table(block)

    def _heading(self, title: str) -> Iterator[Row]:
        yield _space(self.size * (0.9 if title else 0.5), keep_with_next=True)
        for line in self._lines(title, 1.2 * self.size, bold=True, colour=ACCENT):
            yield line._replace(keep_with_next=True)

    def _lines(
        self, text: str, size: float, *, bold: bool = False, colour: str = INK
    ) -> Iterator[Row]:
        def row(line: str) -> Row:
            return Row(
                size * LEADING,
                lambda x, y: self.writer.write(
                    line, x, y + 0.9 * size, size, bold=bold, colour=colour
                ),
            )

        return map(row, self._wrapped(text, self.width, size, bold))

    def _wrapped(self, text: str, width: float, size: float, bold: bool) -> list[str]:
        """The text in lines, broken at spaces or inside a word that is longer than a line."""
        lines, line, filled = [], "", 0.0
        for letter in self.writer.printable(text).strip():
            line += letter
            filled += self.writer.width_of(letter, size, bold)
            if filled > width + 0.01 and len(line) > 1:
                full, space, rest = line.rpartition(" ")
                full, line = (full, rest) if space else (line[:-1], letter)
                lines.append(full)
                filled = self.writer.width_of(line, size, bold)
        return [*lines, line] if line else lines

    def _picture(self, picture: Picture) -> Row:
        tallest = PICTURE_SHARE * self.writer.upright[1] * (self.size / TYPE_SIZE) ** 2
        scale = min(self.width / picture.width, tallest / picture.height, 1)
        indent = (self.width - picture.width * scale) / 2
        return Row(
            picture.height * scale, lambda x, y: self.writer.draw(picture, x + indent, y, scale)
        )

    def _columns(self, columns: Columns) -> Row:
        half = _Typesetter(self.writer, self.size, (self.width - GUTTER) / 2)
        sides = [list(half._blocks(blocks)) for blocks in columns]

        def draw(x: float, y: float) -> None:
            for place, rows in enumerate(sides):
                for n, row in enumerate(rows):
                    row.draw(x + place * (half.width + GUTTER), y + _height(rows[:n]))

        return Row(max(map(_height, sides)), draw)

    def _table(self, table: DataTable) -> Iterator[Row]:
        widths, header = self._column_widths(table), None
        if table.header:
            header = self._table_row(table.header, widths, HEADER_TINT, table.centred, bold=True)
            yield header._replace(keep_with_next=True)
        for n, cells in enumerate(table.rows):
            row = self._table_row(cells, widths, ROW_TINT if n % 2 else None, table.centred)
            yield row._replace(header=header)

    def _column_widths(self, table: DataTable) -> list[float]:
        """Narrow columns get what they need, and the wide ones share the rest."""
        writer, rows = self.writer, [*filter(None, [table.header]), *table.rows]
        needs = [
            max(writer.width_of(writer.printable(cell), self.size, True) for cell in column)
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

    def _table_row(
        self,
        cells: Sequence[str],
        widths: Sequence[float],
        tint: str | None,
        centred: bool,
        *,
        bold: bool = False,
    ) -> Row:
        size, inset = self.size, self.size * 0.35
        weights = [bold or (centred and n == 0) for n in range(len(cells))]
        wrapped = [
            self._wrapped(cell, width - 2 * inset, size, heavy)
            for cell, width, heavy in zip(cells, widths, weights, strict=True)
        ]
        height = size * (LEADING * max(1, *map(len, wrapped)) + 0.15)

        def draw(x: float, y: float) -> None:
            if tint:
                self.writer.box(x, y, self.width, height, tint)
            for lines, width, heavy in zip(wrapped, widths, weights, strict=True):
                at, anchor = (x + width / 2, 0.5) if centred else (x + inset, 0)
                for n, line in enumerate(lines):
                    baseline = y + size * (1.05 + LEADING * n)
                    self.writer.write(line, at, baseline, size, bold=heavy, anchor=anchor)
                x += width

        return Row(height, draw)
