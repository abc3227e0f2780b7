"""How terrain slows each type of unit, and the gaps that some leave in wire."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from sangar.core import OrderContext
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.markers import with_gaps
from sangar.games.over_the_top.rules.measuring import BoundingBox, Point, centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.rules.type_list import UnitType

LEAST_MOVE = 30
"""Terrain cuts no move to less than this."""
CRUSHED = 200
"""The side of the square gap that a unit leaves when it crushes wire."""


def going_for(state: State, unit: Unit) -> Scenario:
    """The scenario with each piece of terrain as it slows this unit now."""
    kind, gaps = unit.bought.type, state.markers.gaps
    return _going(with_gaps(state.scenario, gaps) if gaps else state.scenario, kind)


@lru_cache(maxsize=256)
def _going(ground: Scenario, kind: UnitType) -> Scenario:
    standing = (p for p in ground.terrain if not (p.kind.can_be_cut and kind.crushes_wire))
    terrain = tuple(_as_it_slows(piece, kind) for piece in standing)
    return ground if terrain == ground.terrain else replace(ground, terrain=terrain)


def _as_it_slows(piece: Piece, kind: UnitType) -> Piece:
    return piece._replace(grade=piece.grade._replace(slows=slowing_for(kind, piece.grade.slows)))


def slowing_for(kind: UnitType, slows: int) -> int:
    """What terrain that slows a printed unit by so much takes off this type's move."""
    return min(slows * (2 if kind.mounted else 1), max(kind.move - LEAST_MOVE, 0))


def crush_wire(state: State, context: OrderContext, unit: Unit, ends: Sequence[Point]) -> None:
    """Leaves a gap, if the unit crushes wire and touches some on its way to these points."""
    if not unit.bought.type.crushes_wire:
        return
    wire = [piece.shape for piece in state.ground.terrain if piece.kind.can_be_cut]
    paths = [path for path in zip(unit.figures, ends, strict=True) if path[0] != path[1]]
    through = [p for path in paths if any(shape.touched_by(*path) for shape in wire) for p in path]
    if through:
        gap = BoundingBox.around([centre(through)], CRUSHED // 2)
        state.mark(state.markers._replace(gaps=(*state.markers.gaps, gap)))
        context.emit("traits", "ott.event.crushes-wire", unit=unit.id)
