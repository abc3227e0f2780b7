"""Keeping behind a unit that will crush the wire ahead. Values are in figures lost."""

from collections.abc import Callable, Sequence
from math import dist

from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import along_first, forward
from sangar.games.over_the_top.rules.measuring import Point, centre, moved
from sangar.games.over_the_top.rules.state import State

_LOOKS_AHEAD = 600
_FOLLOWS_WITHIN = 400
_BEHIND = 60
"""Between the two units' centres."""
_PER_MILLIMETRE_AHEAD, _PER_MILLIMETRE_ASIDE = 0.005, 0.0015


def straying(state: State, unit: Unit) -> Callable[[Sequence[Point]], float]:
    """What it costs the unit to stand ahead of the one that it follows, or out of its track."""
    guide = _guide(state, unit)
    if guide is None:
        return lambda figures: 0
    edge = state.edges[unit.side]
    sign, (track, level) = sum(forward(edge, 1)), along_first(edge, guide)

    def cost(figures: Sequence[Point]) -> float:
        along, depth = along_first(edge, centre(figures))
        ahead = max(sign * (depth - level) + _BEHIND, 0)
        return _PER_MILLIMETRE_AHEAD * ahead + _PER_MILLIMETRE_ASIDE * abs(along - track)

    return cost


def _guide(state: State, unit: Unit) -> Point | None:
    """The nearest friend that crushes wire and is on the move, if both have wire ahead."""
    if unit.bought.type.crushes_wire or state.phase != "movement":
        return None
    movers = (state.units[id] for id in state.acted)
    guides = [centre(mover.figures) for mover in movers if mover.bought.type.crushes_wire]
    if not guides:
        return None
    wire = [piece.shape for piece in state.ground.terrain if piece.kind.can_be_cut]
    at, way = centre(unit.figures), forward(state.edges[unit.side], _LOOKS_AHEAD)

    def faces_wire(point: Point) -> bool:
        return any(shape.touched_by(point, moved(point, way)) for shape in wire)

    near = (guide for guide in guides if dist(guide, at) <= _FOLLOWS_WITHIN and faces_wire(guide))
    return min(near, key=lambda guide: dist(guide, at), default=None) if faces_wire(at) else None
