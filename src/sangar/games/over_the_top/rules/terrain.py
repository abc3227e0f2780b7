"""Pieces of terrain and their classes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sangar.games.over_the_top.rules.measuring import BoundingBox, Point
from sangar.games.over_the_top.rules.shapes import Shape


class TerrainClass(NamedTuple):
    id: str
    hits_lost: int
    slows: int


LIGHT = TerrainClass("light", hits_lost=1, slows=20)
MEDIUM = TerrainClass("medium", hits_lost=2, slows=50)
HEAVY = TerrainClass("heavy", hits_lost=3, slows=70)
CLASSES = {grade.id: grade for grade in (LIGHT, MEDIUM, HEAVY)}
"""The classes that a scenario may give to a piece."""
OPEN = TerrainClass("open", hits_lost=0, slows=0)
DEEP = TerrainClass("deep", hits_lost=0, slows=120)
ROAD_BONUS = 50


class Kind(NamedTuple):
    id: str
    usual_class: TerrainClass
    strip_width: int = 20
    gives_cover: bool = True
    blocks_sight: bool = False
    shelters: bool = False
    """It also covers a figure that stands close behind it."""
    high: bool = False
    """Sight to and from it passes over whatever is not high."""
    water: bool = False
    spans_water: bool = False
    quickens: bool = False
    can_be_cut: bool = False


KINDS = {
    kind.id: kind
    for kind in (
        Kind("wall", HEAVY, shelters=True),
        Kind("dense-wood", HEAVY, blocks_sight=True),
        Kind("building", HEAVY, blocks_sight=True),
        Kind("pillbox", HEAVY, blocks_sight=True),
        Kind("wire", HEAVY, gives_cover=False, can_be_cut=True),
        Kind("trench", MEDIUM, strip_width=50),
        Kind("open-wood", MEDIUM, blocks_sight=True),
        Kind("hedge", LIGHT, shelters=True),
        Kind("mud", LIGHT),
        Kind("crater", LIGHT),
        Kind("hill", LIGHT, strip_width=200, blocks_sight=True, high=True),
        Kind("river", DEEP, strip_width=80, gives_cover=False, water=True),
        Kind("road", OPEN, strip_width=50, gives_cover=False, quickens=True),
        Kind("bridge", OPEN, strip_width=70, gives_cover=False, spans_water=True),
    )
}


class Piece(NamedTuple):
    kind: Kind
    grade: TerrainClass
    """Its class."""
    shape: Shape

    @property
    def hits_lost(self) -> int:
        return self.grade.hits_lost if self.kind.gives_cover else 0


def pieces_near(terrain: Iterable[Piece], box: BoundingBox) -> list[Piece]:
    """The pieces whose bounds meet the box. The test is inlined, since every order runs it."""
    west, north, east, south = box
    return [
        piece
        for piece in terrain
        if (b := piece.shape.box)[1] <= south and north <= b[3] and b[0] <= east and west <= b[2]
    ]


def worst_crossed(terrain: Iterable[Piece], paths: Sequence[tuple[Point, Point]]) -> Piece | None:
    """The most slowing piece that any of the paths starts in, crosses or ends in.

    Water does not count if one of the paths touches a bridge.
    """
    if not paths:
        return None
    swept = BoundingBox.around(point for path in paths for point in path)
    worst, to_beat, near = None, 0, pieces_near(terrain, swept)
    for piece in near:
        if piece.grade.slows <= to_beat or not _is_touched(piece, paths):
            continue
        if piece.kind.water and any(p.kind.spans_water and _is_touched(p, paths) for p in near):
            continue
        worst, to_beat = piece, piece.grade.slows
    return worst


def _is_touched(piece: Piece, paths: Sequence[tuple[Point, Point]]) -> bool:
    return any(piece.shape.touched_by(start, end) for start, end in paths)


def road_bonus(roads: Sequence[Piece], paths: Sequence[tuple[Point, Point]]) -> int:
    """What a move gains, if one of its paths starts and ends on the same road."""
    for _, _, road in roads:
        if any(road.contains(start) and road.contains(end) for start, end in paths):
            return ROAD_BONUS
    return 0


def slowing(piece: Piece | None) -> int:
    return 0 if piece is None else piece.grade.slows
