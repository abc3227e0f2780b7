"""The position as a user's bot reads it. It is public API, so it holds no type of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.notation import hex_named, piece_named
from sangar.games.afrika_korps.rules import pieces, reinforcements, routes, sight, victory
from sangar.games.afrika_korps.rules.air_strikes import flights_ready
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.defences import left_to_lay
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.orders import EnterOrder, MoveOrder
from sangar.games.afrika_korps.rules.pieces import Mobility, MoraleState, Status
from sangar.games.afrika_korps.rules.smoke import rounds_left
from sangar.games.afrika_korps.rules.state import Phase, State


@dataclass(frozen=True)
class Fire:
    strength: int
    """The strength with the steps that the piece has now."""
    range: int


@dataclass(frozen=True)
class LastSeen:
    at: str
    turn: int


@dataclass(frozen=True)
class Piece:
    id: str
    side: str
    nation: str
    type: str
    kind: str
    status: Status
    at: str | None
    aboard: str | None
    steps: int
    state: MoraleState
    spent: bool
    dug_in: bool
    mobility: Mobility
    move: int
    armour: int | None
    direct: Fire
    bombard: Fire
    anti_tank: Fire
    morale: int
    fire_bonus: int
    rally_bonus: int
    tank_leader: bool
    step_points: int
    """The loss points in each of its steps."""
    last_seen: LastSeen | None
    """Under fog of war, for an enemy piece that has been lost from sight."""
    formation: str | None
    zone: tuple[str, ...]
    """Where it may be placed. Empty once set-up is over."""
    frozen: bool
    may_enter: bool
    """It waits off the map, and its formation has arrived."""


@dataclass(frozen=True)
class Hex:
    neighbours: tuple[str, ...]
    level: int
    terrain: frozenset[str]
    minefield: int | None
    """Its strength: 0 for none, and None for one whose strength is hidden by fog of war."""


@dataclass(frozen=True)
class Objective:
    hex: str
    points: int
    held_by: str | None


@dataclass(frozen=True)
class Condition:
    points: int
    holds: tuple[str, ...]
    inflicts: int | None
    suffers_at_most: int | None
    met: bool
    at_least: int | None = None
    clear: tuple[str, ...] = ()
    road: tuple[str, ...] = ()
    within: int = 0
    exits: int | None = None
    edge: str | None = None
    kinds: tuple[str, ...] = ()
    from_turn: int | None = None
    by_turn: int | None = None
    scored: str = "once"


@dataclass(frozen=True)
class Side:
    score: int
    """The score if the game ended now."""
    losses: int
    loss_rate: int
    exit_points: Mapping[str, int]
    conditions: tuple[Condition, ...]
    batteries: tuple[int, ...]
    smoke_rounds: int
    flights: tuple[int, ...]
    """The strengths of those that are on call this turn."""
    zone: tuple[str, ...]
    defences: Mapping[str, int]
    """What it has yet to lay, by kind."""
    defence_zone: tuple[str, ...]


@dataclass(frozen=True)
class AfrikaKorpsPosition:
    turn: int
    turns: int
    phase: Phase
    to_act: str | None
    result: str | None
    level: str | None
    margin: int
    sides: Mapping[str, Side]
    objectives: tuple[Objective, ...]
    pieces: Mapping[str, Piece]
    active: tuple[str, ...]
    _state: State = field(repr=False, compare=False)

    @cached_property
    def hexes(self) -> Mapping[str, Hex]:
        ground, obstacles = self._state.scenario.ground, self._state.obstacles
        unknown = self._state.fog.marks.unknown_mines
        terrain = {
            "wadi": ground.wadi,
            "ocean": ground.ocean,
            "town": ground.towns,
            "smoke": self._state.support.smoke,
            "fort": ground.forts,
            "salt-marsh": ground.marsh,
            "road": {hex for road in ground.roads for hex in road},
            "track": {hex for track in ground.tracks for hex in track},
            "entrenchment": self._state.entrenchments,
            "wire": obstacles.wire,
            "ditch": obstacles.ditches,
        }
        return {
            name(hex): Hex(
                neighbours=tuple(map(name, neighbours)),
                level=ground.level(hex),
                terrain=frozenset(kind for kind, hexes in terrain.items() if hex in hexes),
                minefield=None if hex in unknown else obstacles.minefields.get(hex, 0),
            )
            for hex, neighbours in ground.grid.neighbours.items()
        }

    def distance(self, start: str, end: str) -> int:
        state = self._state
        return state.scenario.grid.distance(hex_named(state, start), hex_named(state, end))

    def has_sight(self, start: str, end: str) -> bool:
        """Whether the ground and any smoke let one hex see the other, at any range."""
        state = self._state
        return sight.has_sight(state.ground, hex_named(state, start), hex_named(state, end))

    def moves(self, piece: str) -> dict[str, str]:
        """Every hex that the piece can move to now, with the order that takes the best way."""
        mover = piece_named(self._state, piece)
        if mover in reinforcements.entrants(self._state):
            through = reinforcements.open_entry_hexes(self._state, mover)
            return {
                name(hex): notation.write(EnterOrder(mover.id, route.path))
                for hex, route in reinforcements.entry_routes(self._state, mover, through).items()
            }
        return {
            name(hex): notation.write(MoveOrder(mover.id, route.path))
            for hex, route in routes.reach(self._state, mover).items()
        }


def position_of(state: State) -> AfrikaKorpsPosition:
    scenario = state.scenario
    return AfrikaKorpsPosition(
        turn=state.turn,
        turns=scenario.turns,
        phase=state.phase,
        to_act=state.to_act,
        result=state.result,
        level=state.victory.level,
        margin=scenario.margin,
        sides={side: _side(state, side) for side in scenario.sides},
        objectives=tuple(
            Objective(name(goal.hex), goal.points, state.control.get(goal.hex))
            for goal in scenario.objectives
        ),
        pieces={id: _piece(state, piece) for id, piece in state.pieces.items()},
        active=tuple(piece.id for piece in state.survivors(state.group.active)),
        _state=state,
    )


def _side(state: State, side: str) -> Side:
    terms = state.scenario.sides[side]
    return Side(
        score=sum(victory.score_parts(state, side)),
        losses=victory.loss_points(state, side),
        loss_rate=terms.loss_rate,
        exit_points={str(edge): points for edge, points in terms.exit_points.items()},
        conditions=tuple(
            Condition(
                points=goal.points,
                holds=tuple(map(name, goal.holds)),
                inflicts=goal.inflicts,
                suffers_at_most=goal.suffers_at_most,
                met=times > 0,
                at_least=goal.at_least,
                clear=tuple(map(name, goal.clear)),
                road=tuple(map(name, goal.road)),
                within=goal.within,
                exits=goal.exits,
                edge=goal.edge,
                kinds=goal.kinds,
                from_turn=goal.from_turn,
                by_turn=goal.by_turn,
                scored=goal.scored,
            )
            for goal, times in zip(state.scenario.conditions, victory.times_of(state), strict=True)
            if goal.side == side
        ),
        batteries=batteries_left(state, side),
        smoke_rounds=rounds_left(state, side),
        flights=tuple(flight.strength for flight in flights_ready(state, side).values()),
        zone=tuple(map(name, terms.zone)),
        defences={str(kind): left for kind, left in left_to_lay(state, side).items()},
        defence_zone=tuple(map(name, state.scenario.defence_zones[side])),
    )


def _piece(state: State, piece: pieces.Piece) -> Piece:
    mark = state.fog.marks.last_seen.get(piece.id)
    kind, counter = piece.type, piece.counter
    is_placeable = state.phase == "setup" and piece.at and not piece.aboard
    return Piece(
        id=piece.id,
        side=piece.side,
        nation=piece.nation.id,
        type=kind.id,
        kind=kind.kind,
        status=piece.status,
        at=name(piece.at) if piece.at else None,
        aboard=piece.aboard,
        steps=piece.steps,
        state=piece.state,
        spent=piece.spent,
        dug_in=piece.dug_in,
        mobility=kind.mobility,
        move=kind.move,
        armour=kind.armour,
        direct=Fire(piece.strength(kind.direct), kind.direct.range),
        bombard=Fire(piece.strength(kind.bombard), kind.bombard_range),
        anti_tank=Fire(piece.strength(kind.anti_tank), kind.anti_tank.range),
        morale=own_morale(piece),
        fire_bonus=counter.fire,
        rally_bonus=counter.rally,
        tank_leader=counter.tank_leader,
        formation=counter.formation,
        zone=tuple(map(name, state.scenario.zone_of(piece) if is_placeable else ())),
        step_points=victory.step_value(piece),
        last_seen=LastSeen(name(mark[0]), mark[1]) if mark else None,
        frozen=piece.id in state.frozen(),
        may_enter=piece.status == "waiting" and piece in reinforcements.due(state, piece.side),
    )
