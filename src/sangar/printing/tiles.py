"""A map at true scale, over several pages that overlap, with a key to them."""

from itertools import product
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from sangar.drawing.svg import document, element, stroked
from sangar.interfaces.printing import Handout, Layer, Paragraphs, Picture, TiledMap
from sangar.printing.handouts import print_handout
from sangar.printing.writer import ACCENT, FAMILY, MARGIN, PdfWriter

OVERLAP = 10
"""Each tile repeats this much of the next, to the right and below."""
BELOW = 19
"""Room for the cut marks, the ruler and the foot."""


class Tiling(NamedTuple):
    sideways: bool
    columns: int
    rows: int
    across: float
    down: float
    """`across` and `down` are the distances from one tile's corner to the next."""

    @property
    def total(self) -> int:
        return self.columns * self.rows

    def places(self) -> list[tuple[int, int]]:
        return [(column, row) for row, column in product(range(self.rows), range(self.columns))]


def tiling_of(writer: PdfWriter, picture: Picture) -> Tiling:
    """The tiling, upright or sideways, that takes the fewest pages."""

    def tiling(sideways: bool) -> Tiling:
        width, height = writer.upright[:: -1 if sideways else 1]
        across, down = width - 2 * MARGIN - OVERLAP, height - MARGIN - BELOW - OVERLAP
        columns = max(1, ceil((picture.width - OVERLAP) / across))
        rows = max(1, ceil((picture.height - OVERLAP) / down))
        return Tiling(sideways, columns, rows, across, down)

    return min(tiling(False), tiling(True), key=lambda tiling: tiling.total)


def print_tiled_map(writer: PdfWriter, tiled_map: TiledMap) -> None:
    picture, words = tiled_map.picture, writer.words
    tiling = tiling_of(writer, picture)
    size = words("print.tiles.size", width=picture.width, height=picture.height, count=tiling.total)
    keyed = picture._replace(layers=[*picture.layers, _key(picture, tiling)])
    advice = Paragraphs("", [words("print.tiles.advice", overlap=OVERLAP)])
    print_handout(writer, Handout(words("print.tiles.key"), size, [advice, keyed]))
    for column, row in tiling.places():
        _print_tile(writer, picture, tiling, column, row)


def _name(column: int, row: int) -> str:
    laps, letter = divmod(row, len(ascii_uppercase))
    return f"{ascii_uppercase[letter] * (laps + 1)}{column + 1}"


def _key(picture: Picture, tiling: Tiling) -> Layer:
    width, height, across, down = picture.width, picture.height, tiling.across, tiling.down
    size = min(across, down) / 4
    seams = [f"M{n * across} 0v{height}" for n in range(1, tiling.columns)]
    seams += [f"M0 {n * down}h{width}" for n in range(1, tiling.rows)]
    names = [
        element(
            "text",
            _name(column, row),
            x=min(column * across + size / 4, width - 2 * size),
            y=min(row * down + size, height - size / 8),
        )
        for column, row in tiling.places()
    ]
    lettered = element(
        "g", *names, fill=ACCENT, font_family=FAMILY, font_size=size, font_weight="bold"
    )
    pen = max(width, height) / 400
    return Layer(
        document(width, height, stroked("".join(seams), ACCENT, pen), lettered), width, height
    )


def _print_tile(writer: PdfWriter, picture: Picture, tiling: Tiling, column: int, row: int) -> None:
    left, top = column * tiling.across, row * tiling.down
    width = min(tiling.across + OVERLAP, picture.width - left)
    height = min(tiling.down + OVERLAP, picture.height - top)
    name = writer.words("print.tiles.tile", name=_name(column, row))
    writer.add(name, sideways=tiling.sideways)
    writer.write(name, MARGIN + 3, MARGIN - 1.5, 3.5, bold=True)
    writer.ruler()
    # The picture covers these lines, except for their ends.
    writer.line(MARGIN, MARGIN - 5, 0, height + 9)
    writer.line(MARGIN - 5, MARGIN, width + 10, 0)
    if column + 1 < tiling.columns:
        writer.line(MARGIN + tiling.across, MARGIN - 5, 0, height + 9, ACCENT)
        beside = _name(column + 1, row)
        writer.write(beside, MARGIN + tiling.across + 1, MARGIN - 1.5, 2.8, colour=ACCENT)
    if row + 1 < tiling.rows:
        writer.line(MARGIN - 5, MARGIN + tiling.down, width + 10, 0, ACCENT)
        below = _name(column, row + 1)
        writer.write(below, MARGIN - 0.7, MARGIN + tiling.down + 3.5, 2.8, colour=ACCENT, anchor=1)
    with writer.pdf.rect_clip(MARGIN, MARGIN, width, height):
        writer.draw(picture, MARGIN - left, MARGIN - top)
