"""The cover that a unit has."""

from collections.abc import Iterable, Sequence

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import RADIUS, BoundingBox, Point, nearest
from sangar.games.over_the_top.rules.terrain import MEDIUM, Piece, pieces_near

CLOSE_BEHIND = 10


def unit_cover(
    terrain: Iterable[Piece], figures: Sequence[Point], firers: Sequence[Point] = ()
) -> Piece | None:
    """A piece of the best class that at least half of the figures have or exceed.

    With no firers, only the pieces that the figures are in count.
    """
    box = BoundingBox.around(figures, RADIUS + CLOSE_BEHIND)
    near = [piece for piece in pieces_near(terrain, box) if piece.hits_lost]
    if not near:
        return None
    covers = [figure_cover(near, figure, firers) for figure in figures]
    return sorted(covers, key=hits_lost, reverse=True)[(len(figures) - 1) // 2]


def cover_for(terrain: Iterable[Piece], unit: Unit, firers: Sequence[Point] = ()) -> Piece | None:
    """The unit's cover, if it is of a type that terrain covers."""
    return unit_cover(terrain, unit.figures, firers) if unit.bought.type.takes_cover else None


def figure_cover(terrain: Iterable[Piece], figure: Point, firers: Sequence[Point]) -> Piece | None:
    best, to_beat = None, 0
    for piece in terrain:
        if piece.hits_lost > to_beat and _covers(piece, figure, firers):
            best, to_beat = piece, piece.hits_lost
    return best


def hits_lost(cover: Piece | None) -> int:
    return 0 if cover is None else cover.hits_lost


def is_solid(cover: Piece | None) -> bool:
    """Medium or heavy: the cover that counts in melee and morale."""
    return hits_lost(cover) >= MEDIUM.hits_lost


def _covers(piece: Piece, figure: Point, firers: Sequence[Point]) -> bool:
    shape = piece.shape
    if shape.contains(figure):
        return True
    return (
        piece.kind.shelters
        and bool(firers)
        and shape.edge_within(figure, RADIUS + CLOSE_BEHIND)
        and shape.touched_by(nearest(figure, firers), figure)
    )
