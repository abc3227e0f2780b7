"""Moving a unit as terrain lets its type, taking ground after a melee, and leaving the table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, combinations
from math import ceil, sqrt
from typing import TypeAlias

from sangar.core import Message, OrderContext, Plan, Refusal
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.coherency import LINK, holds_together
from sangar.games.over_the_top.rules.conditions import EXITS_WITHIN
from sangar.games.over_the_top.rules.edges import Edge, distance_from
from sangar.games.over_the_top.rules.markers import with_gaps
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    RADIUS,
    BoundingBox,
    Point,
    centre,
    check_standing,
    clearance,
    distance2,
    vector,
)
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import (
    State,
    require_fit,
    require_phase,
    require_released,
)
from sangar.games.over_the_top.rules.terrain import Piece, road_bonus, slowing, worst_crossed
from sangar.games.over_the_top.rules.type_list import UnitType

MOVE = 150
"""The move of every printed type."""
TAKING_GROUND = 50
ENEMY_ZONE = 50

Path: TypeAlias = tuple[Point, Point]
LEAST_MOVE = 30
"""Terrain cuts no move to less than this."""
CRUSHED = 200
"""The side of the square gap that a unit leaves when it crushes wire."""


@dataclass(frozen=True, slots=True)
class Move(Plan[State]):
    unit: Unit
    figures: tuple[Point, ...]
    distance: int
    """The longest figure's, rounded up."""
    limit: int
    slowed_by: Piece | None
    takes_ground: bool
    road_bonus: int = 0
    halted: bool = False
    """Under fog of war, an unseen enemy has cut it short."""

    def execute(self, state: State, context: OrderContext) -> None:
        state.put(self.unit.at(self.figures))
        if self.figures != self.unit.figures:
            state.expose(self.unit)
        self._report(state, context)
        crush_wire(state, context, self.unit, self.figures)
        if self.halted:
            context.emit("fog-of-war", "ott.event.halts", unit=self.unit.id)

    def _report(self, state: State, context: OrderContext) -> None:
        moved = {"unit": self.unit.id, "distance": self.distance}
        if self.takes_ground:
            state.may_take_ground = None
            context.emit("melee", "ott.event.takes-ground", **moved)
            return
        state.acted += (self.unit.id,)
        if self.slowed_by:
            context.emit("movement", "ott.event.moves-slowed", **moved, kind=self.slowed_by.kind.id)
        elif self.road_bonus:
            context.emit("geography", "ott.event.moves-by-road", **moved)
        else:
            context.emit("movement", "ott.event.moves", **moved)

    def notes(self) -> list[Message]:
        params = {"distance": self.distance, "limit": self.limit}
        notes = [Message("ott.note.move", params, "movement")]
        if self.road_bonus:
            notes.append(Message("ott.note.by-road", {"bonus": self.road_bonus}, "geography"))
        return notes + terrain_notes(self.slowed_by)


def terrain_notes(piece: Piece | None) -> list[Message]:
    if piece is None:
        return []
    params = {"kind": piece.kind.id, "class": piece.grade.id, "slows": piece.grade.slows}
    return [Message("ott.note.slowed", params, "terrain")]


def require_mover(state: State, unit: Unit) -> None:
    """Refuse a unit that may not move anywhere now."""
    if state.may_take_ground == unit.id:
        return
    require_phase(state, "movement")
    require_fit(state, unit)
    require_released(state, unit)
    if unit.id in state.acted:
        raise Refusal("turn", "ott.refusal.already-moved", unit=unit.id)


def plan_move(state: State, unit: Unit, figures: Sequence[Point]) -> Move:
    require_mover(state, unit)
    require_one_each(unit, figures)
    paths = [(start, end) for start, end in zip(unit.figures, figures, strict=True) if start != end]
    headings = list(dict.fromkeys(vector(*path) for path in paths))
    for (x, y), (u, v) in combinations(headings, 2):
        along = x * u + y * v
        if along < abs(x * v - y * u):
            raise Refusal("movement", "ott.refusal.headings", unit=unit.id)

    takes_ground = state.may_take_ground == unit.id
    slowed_by = None if takes_ground else worst_crossed(ground_for(state, unit).terrain, paths)
    bonus = 0 if takes_ground else road_bonus(state.scenario.roads, paths)
    limit = TAKING_GROUND if takes_ground else unit.bought.type.move + bonus - slowing(slowed_by)
    distance = ceil(sqrt(max((x * x + y * y for x, y in headings), default=0)))
    move = Move(unit, tuple(figures), distance, limit, slowed_by, takes_ground, bonus)
    if distance > limit:
        raise _too_far(move)

    _check_enemy_zones(state, unit, paths)
    check_standing(state.scenario.table, figures, state.figures_besides(unit))
    in_formation = len(headings) == 1 and len(paths) == len(figures)
    if not in_formation and not holds_together(unit.figures, figures):
        raise Refusal("coherency", "ott.refusal.split", unit=unit.id, link=LINK)
    return move


@dataclass(frozen=True, slots=True)
class Exit(Plan[State]):
    unit: Unit
    edge: Edge

    def execute(self, state: State, context: OrderContext) -> None:
        unit = self.unit
        state.put(unit.at(())._replace(withdrawn=unit.strength, exited=self.edge))
        state.acted += (unit.id,)
        context.emit("conditions", "ott.event.exits", unit=unit.id, edge=self.edge)
        victory.end_if_destroyed(state, context)

    def notes(self) -> list[Message]:
        params = {"count": self.unit.strength, "edge": self.edge}
        return [Message("ott.exit.note", params, "conditions")]


def plan_exit(state: State, unit: Unit) -> Exit:
    """Plans leaving by the nearest edge that the side may use."""
    require_phase(state, "movement")
    require_mover(state, unit)
    table, edges = state.scenario.table, state.scenario.exit_edges[unit.side]
    if not edges:
        raise Refusal("conditions", "ott.exit.barred", side=unit.side)
    far, edge = min((distance_from(table, e, at), e) for e in edges for at in unit.figures)
    if (gap := ceil(far - RADIUS)) > EXITS_WITHIN:
        params = {"unit": unit.id, "edge": edge, "gap": gap, "most": EXITS_WITHIN}
        raise Refusal("conditions", "ott.exit.too-far", **params)
    return Exit(unit, edge)


def ground_for(state: State, unit: Unit) -> Scenario:
    """The scenario with each piece of terrain as it slows this unit now."""
    kind, gaps = unit.bought.type, state.markers.gaps
    return _ground_for(with_gaps(state.scenario, gaps) if gaps else state.scenario, kind)


@lru_cache(maxsize=256)
def _ground_for(ground: Scenario, kind: UnitType) -> Scenario:
    standing = (p for p in ground.terrain if not (p.kind.can_be_cut and kind.crushes_wire))
    terrain = tuple(_as_it_slows(piece, kind) for piece in standing)
    return ground if terrain == ground.terrain else replace(ground, terrain=terrain)


def _as_it_slows(piece: Piece, kind: UnitType) -> Piece:
    return piece._replace(grade=piece.grade._replace(slows=slowing_for(kind, piece.grade.slows)))


def slowing_for(kind: UnitType, slows: int) -> int:
    """What terrain that slows a printed unit by so much takes off this type's move."""
    return min(slows * (2 if kind.mounted else 1), max(kind.move - LEAST_MOVE, 0))


def crushed_gap(state: State, unit: Unit, ends: Sequence[Point]) -> BoundingBox | None:
    """The gap that the unit leaves, if it crushes wire and touches some on its way to `ends`."""
    if not unit.bought.type.crushes_wire:
        return None
    wire = [piece.shape for piece in state.ground.terrain if piece.kind.can_be_cut]
    paths = [path for path in zip(unit.figures, ends, strict=True) if path[0] != path[1]]
    through = [p for path in paths if any(shape.touched_by(*path) for shape in wire) for p in path]
    return BoundingBox.around([centre(through)], CRUSHED // 2) if through else None


def crush_wire(state: State, context: OrderContext, unit: Unit, ends: Sequence[Point]) -> None:
    if gap := crushed_gap(state, unit, ends):
        state.mark(state.markers._replace(gaps=(*state.markers.gaps, gap)))
        context.emit("traits", "ott.event.crushes-wire", unit=unit.id)


def until_the_unseen(state: State, move: Move) -> Move:
    """The longest part of a move, planned on what its side knows, that the true position allows."""
    paths = list(zip(move.unit.figures, move.figures, strict=True))
    for length in range(move.distance, 0, -1):
        ends = [_part_way(start, end, length, move.distance) for start, end in paths]
        with suppress(Refusal):
            return replace(plan_move(state, move.unit, ends), halted=length < move.distance)
    return replace(plan_move(state, move.unit, move.unit.figures), halted=move.distance > 0)


def _part_way(start: Point, end: Point, part: int, whole: int) -> Point:
    x, y = vector(start, end)
    return start[0] + x * part // whole, start[1] + y * part // whole


def require_one_each(unit: Unit, figures: Sequence[Point]) -> None:
    if len(figures) != unit.strength:
        params = {"unit": unit.id, "wanted": unit.strength, "found": len(figures)}
        raise Refusal("notation", "ott.refusal.point-count", **params)


def _too_far(move: Move) -> Refusal:
    params = {"unit": move.unit.id, "distance": move.distance, "limit": move.limit}
    if move.takes_ground:
        return Refusal("melee", "ott.refusal.too-much-ground", **params)
    if move.slowed_by:
        kind = move.slowed_by.kind.id
        return Refusal("movement", "ott.refusal.too-far-slowed", **params, kind=kind)
    return Refusal("movement", "ott.refusal.too-far", **params)


def _check_enemy_zones(state: State, unit: Unit, paths: Sequence[Path]) -> None:
    if not paths:
        return
    swept = BoundingBox.around((point for path in paths for point in path), ENEMY_ZONE + BASE)
    enemies = state.enemies(unit.side)
    for figure in swept.select(chain.from_iterable([enemy.figures for enemy in enemies])):
        if any(_intrudes(start, end, figure) for start, end in paths):
            enemy = next(enemy for enemy in enemies if figure in enemy.figures)
            params = {"unit": unit.id, "enemy": enemy.id, "zone": ENEMY_ZONE}
            raise Refusal("enemy-zone", "ott.refusal.enemy-zone", **params)


def _intrudes(start: Point, end: Point, enemy: Point) -> bool:
    if distance2(start, enemy) >= (ENEMY_ZONE + BASE) ** 2:
        return clearance(enemy, start, end, ENEMY_ZONE + BASE) < 0
    (x, y), (u, v) = vector(start, end), vector(start, enemy)
    return x * u + y * v > 0
