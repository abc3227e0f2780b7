"""The faces of the counters."""

from collections.abc import Iterator
from typing import NamedTuple

from sangar.afrika_korps.drawing.colours import FONT, INK, NATIONAL, SIDES, printed_as
from sangar.afrika_korps.rules.pieces import Piece, UnitType
from sangar.drawing.svg import Markup, element, join

COUNTER = 56


class Face(NamedTuple):
    side: str
    nation: str
    type: UnitType
    steps: int


def faces_of(piece: Piece) -> Iterator[Face]:
    for type in filter(None, (piece.type, piece.counter.on_foot)):
        for steps in range(piece.type.steps, 0, -1):
            yield Face(piece.side, printed_as(piece), type, steps)


def draw_face(face: Face) -> Markup:
    return join(
        element(
            "rect",
            x=-27,
            y=-27,
            width=54,
            height=54,
            rx=4,
            fill=NATIONAL[face.nation],
            stroke=SIDES[face.side],
            stroke_width=2,
        ),
        element(
            "text", face.type.id, fill=INK, font_family=FONT, font_size=10, text_anchor="middle"
        ),
    )
