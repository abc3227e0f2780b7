"""The position as a user's bot reads it, in centimetres. It is public API."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from sangar.games.over_the_top import legal_orders, notation, summary
from sangar.games.over_the_top.arranging.reach import Reach, heading_of
from sangar.games.over_the_top.files.type_sheet import TRAITS
from sangar.games.over_the_top.rules import army, measuring, terrain, type_list, victory
from sangar.games.over_the_top.rules.conditions import holder
from sangar.games.over_the_top.rules.deployment import own_zone, usual_zone
from sangar.games.over_the_top.rules.edges import Edge
from sangar.games.over_the_top.rules.markers import bombardments_left, corners
from sangar.games.over_the_top.rules.orders import MoveByOrder
from sangar.games.over_the_top.rules.state import Phase, State

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Weapon:
    id: str
    range: float | None
    least_range: float
    dice: int
    hits_on: int
    crew: int
    traits: tuple[str, ...]


@dataclass(frozen=True)
class LastSeen:
    at: Point
    turn: int


@dataclass(frozen=True)
class Unit:
    id: str
    side: str
    type: str
    points: int
    count: int
    size: int
    """Its figures at full strength."""
    move: float
    armour: int
    traits: tuple[str, ...]
    figures: tuple[Point, ...]
    centre: Point | None
    leader: bool
    weapons: tuple[Weapon, ...]
    """Its own, and then each team's."""
    broken: bool
    used: tuple[str, ...]
    """The ids of the one-use weapons that it has fired."""
    last_seen: LastSeen | None
    """Under fog of war, for an enemy unit that has been lost from sight."""
    status: str | None
    """`reserve`, `entering`, `frozen`, `withdrawn` or `exited`, if it is any of these."""
    zone: tuple[Point, ...]
    """Where it deploys, if it has yet to and its side has an edge."""


@dataclass(frozen=True)
class Terrain:
    kind: str
    corners: tuple[Point, ...]
    width: float
    """The width of a line through the corners; 0 for an outline round them."""
    cover: int
    slows: float
    blocks_sight: bool


@dataclass(frozen=True)
class Objective:
    corners: tuple[Point, ...]
    centre: Point
    points: int
    held_by: str | None


@dataclass(frozen=True)
class Condition:
    points: int
    holds: tuple[int, ...]
    """Indices into `objectives`, as are those of `clear`."""
    at_least: int | None
    clear: tuple[int, ...]
    within: float
    inflicts: int | None
    suffers_at_most: int | None
    exits: int | None
    edge: str | None
    kinds: tuple[str, ...]
    from_turn: int | None
    by_turn: int | None
    scored: str
    met: bool


@dataclass(frozen=True)
class Template:
    kind: str
    side: str
    corners: tuple[Point, ...]
    turns_left: int


@dataclass(frozen=True)
class Side:
    score: int
    """The score if the game ended now."""
    edge: Edge | None
    zone: tuple[Point, ...]
    bombardments: Mapping[str, int]
    """Those still to be called, by kind."""
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class OverTheTopPosition:
    turn: int
    turns: int
    phase: Phase
    to_act: str | None
    result: str | None
    level: str | None
    table: tuple[float, float]
    sides: Mapping[str, Side]
    objectives: tuple[Objective, ...]
    terrain: tuple[Terrain, ...]
    """With the gaps cut out of the wire."""
    templates: tuple[Template, ...]
    units: Mapping[str, Unit]
    _state: State = field(repr=False, compare=False)

    def move_towards(self, unit: str, point: Point) -> str | None:
        """The order that takes the unit, as it stands, furthest on the straight way to a point."""
        mover = notation.unit_named(self._state, unit)
        if not legal_orders.may_move(self._state, mover):
            return None
        goal = round(point[0] * 10), round(point[1] * 10)
        way = measuring.vector(measuring.centre(mover.figures), goal)
        move = Reach(self._state, mover).furthest(heading_of(way), measuring.length(way))
        if move is None:
            return None
        by = measuring.vector(mover.figures[0], move.figures[0])
        return notation.write(MoveByOrder(mover.id, by))


def position_of(state: State) -> OverTheTopPosition:
    scenario = state.scenario
    return OverTheTopPosition(
        turn=state.turn,
        turns=scenario.turns,
        phase=state.phase,
        to_act=summary.to_act(state),
        result=state.result,
        level=state.victory.level,
        table=_point(scenario.table),
        sides={side: _side(state, side, score) for side, score in victory.score(state).items()},
        objectives=tuple(
            Objective(
                corners=_points(goal.outline.points),
                centre=_point(measuring.centre(goal.outline.points)),
                points=goal.points,
                held_by=holder(state, goal),
            )
            for goal in scenario.objectives
        ),
        terrain=tuple(map(_terrain, state.ground.terrain)),
        templates=tuple(
            Template(laid.kind.id, laid.side, _points(corners(laid.box)), laid.turns_left)
            for laid in state.markers.templates
        ),
        units={id: _unit(state, unit) for id, unit in state.units.items()},
        _state=state,
    )


def _side(state: State, side: str, score: int) -> Side:
    edge = state.edges.get(side)
    return Side(
        score,
        edge,
        _points(usual_zone(state, side).points) if edge else (),
        bombardments_left(state.scenario, state.markers, side),
        conditions=_conditions(state, side),
    )


def _conditions(state: State, side: str) -> tuple[Condition, ...]:
    return tuple(
        Condition(
            points=goal.points,
            holds=goal.holds,
            at_least=goal.at_least,
            clear=goal.clear,
            within=goal.within / 10,
            inflicts=goal.inflicts,
            suffers_at_most=goal.suffers_at_most,
            exits=goal.exits,
            edge=goal.edge,
            kinds=goal.kinds,
            from_turn=goal.from_turn,
            by_turn=goal.by_turn,
            scored=goal.scored,
            met=times > 0,
        )
        for goal, times in zip(state.scenario.conditions, victory.times_of(state), strict=True)
        if goal.side == side
    )


def _terrain(piece: terrain.Piece) -> Terrain:
    return Terrain(
        kind=piece.kind.id,
        corners=_points(piece.shape.points),
        width=piece.shape.width / 10,
        cover=piece.hits_lost,
        slows=piece.grade.slows / 10,
        blocks_sight=piece.kind.blocks_sight,
    )


def _unit(state: State, unit: army.Unit) -> Unit:
    mark = state.fog.last_seen.get(unit.id)
    return Unit(
        id=unit.id,
        side=unit.side,
        type=unit.bought.type.id,
        points=unit.bought.points,
        count=unit.strength,
        size=unit.bought.size,
        move=unit.bought.type.move / 10,
        armour=unit.bought.type.armour,
        traits=_traits(unit.bought.type),
        figures=_points(unit.figures),
        centre=_point(measuring.centre(unit.figures)) if unit.figures else None,
        leader=unit.leader,
        weapons=tuple(map(_weapon, (unit.weapon, *unit.teams))),
        broken=unit.broken,
        used=unit.used,
        status=state.status(unit),
        zone=_points(own_zone(state, unit).points) if unit.waiting and state.edges else (),
        last_seen=LastSeen(_point(mark[0]), mark[1]) if mark else None,
    )


def _weapon(weapon: type_list.Weapon) -> Weapon:
    reach = weapon.range and weapon.range / 10
    return Weapon(
        weapon.id,
        reach,
        weapon.least_range / 10,
        weapon.dice,
        weapon.hits_on,
        weapon.crew,
        _traits(weapon),
    )


def _traits(made: type_list.UnitType | type_list.Weapon) -> tuple[str, ...]:
    return tuple(trait for trait in TRAITS if getattr(made, trait, False))


def _point(millimetres: measuring.Point) -> Point:
    return millimetres[0] / 10, millimetres[1] / 10


def _points(millimetres: Iterable[measuring.Point]) -> tuple[Point, ...]:
    return tuple(map(_point, millimetres))
