"""The state as a save holds it. These names are part of the save format, and hexes are numbers."""

from collections import Counter
from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_jsonable_python

from sangar.core import JsonObject
from sangar.core.fog import SPECTATOR
from sangar.core.scenario_events import could_have_happened
from sangar.core.victory import DRAW, NO_RECORD, VictoryRecord
from sangar.games.afrika_korps.rules import opportunity_fire, victory
from sangar.games.afrika_korps.rules.defences import left_to_lay, with_defences
from sangar.games.afrika_korps.rules.ditch import FILLED
from sangar.games.afrika_korps.rules.drawn_leaders import as_drawn, possible_draws
from sangar.games.afrika_korps.rules.fog_of_war import observe
from sangar.games.afrika_korps.rules.hexes import Edge, Hex, Offset
from sangar.games.afrika_korps.rules.intelligence import (
    NO_FOG,
    UNKNOWN_STRENGTH,
    Fog,
    Intelligence,
    Marks,
    Sighting,
    StandingOrders,
)
from sangar.games.afrika_korps.rules.pieces import DUG_IN, MoraleState, Piece, Status
from sangar.games.afrika_korps.rules.scenario import (
    NO_CHANGE,
    DefenceKind,
    Obstacles,
    Scenario,
    WeatherChange,
)
from sangar.games.afrika_korps.rules.stacking import barred
from sangar.games.afrika_korps.rules.state import (
    NO_SUPPORT,
    Defence,
    FireKind,
    Group,
    Move,
    Phase,
    State,
    Support,
    TurnRecord,
    stacked,
)
from sangar.games.afrika_korps.rules.transport import overloaded

_Ids = tuple[str, ...]


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Piece(_Saved):
    type: str
    at: Hex
    steps: int = Field(ge=0)
    state: MoraleState
    status: Status
    aboard: str | None
    spent: bool
    digging: int = Field(ge=0, le=DUG_IN)
    exposed: bool
    left_by: Edge | None
    draw: int | None = None


class _Ledger(_Saved):
    segments: int = Field(ge=0)
    passed: bool
    tally: _Ids
    batteries: _Ids
    asked: _Ids
    worked: tuple[tuple[str, Hex], ...]
    reactions: tuple[tuple[str, FireKind], ...]
    bearings: tuple[tuple[str, str, Offset], ...]


class _Group(_Saved):
    active: _Ids
    led: _Ids
    acted: bool
    assaulted: tuple[Hex, ...]
    second_shot: str | None


class _Move(_Saved):
    pieces: _Ids = Field(min_length=1, max_length=2)
    used: int = Field(ge=0)
    on_track: bool
    over: bool
    path: tuple[Hex, ...]
    fired: _Ids
    unopposed: bool


class _Intelligence(_Saved):
    lost: dict[str, tuple[_Piece, int]]
    wire: list[Hex]
    ditches: dict[Hex, int]
    minefields: dict[Hex, Annotated[int, Field(ge=UNKNOWN_STRENGTH, le=3)]]
    control: dict[Hex, str]
    entrenchments: list[Hex] = []


class _Fog(_Saved):
    intelligence: dict[str, _Intelligence]
    standing_orders: dict[str, tuple[int | None, dict[str, int | None]]]
    last_seen: dict[str, tuple[Hex, int]]
    unknown_mines: list[Hex]


class _Support(_Saved):
    smoke: dict[Hex, int]
    smoke_fired: _Ids
    flown: tuple[tuple[str, int], ...]


class _State(_Saved):
    pieces: dict[str, _Piece]
    wire: list[Hex]
    ditches: dict[Hex, Annotated[int, Field(ge=0, lt=FILLED)]]
    minefields: dict[Hex, Annotated[int, Field(ge=0)]]
    control: dict[Hex, str]
    phase: Phase
    side: str
    turn: int
    ledger: _Ledger
    group: _Group
    move: _Move | None
    result: str | None
    fog: _Fog | None = None
    support: _Support | None = None
    happened: tuple[int, ...] = ()
    entrenchments: list[Hex] = []
    laid: list[tuple[str, DefenceKind, Hex]] = []
    weather_change: tuple[Annotated[int, Field(ge=1)] | None, bool | None] | None = None
    victory: VictoryRecord = NO_RECORD


def write_state(state: State) -> JsonObject:
    fields: JsonObject = {
        "wire": sorted(state.obstacles.wire),
        "ditches": state.obstacles.ditches,
        "minefields": state.obstacles.minefields,
        "control": dict(sorted(state.control.items())),
        "phase": state.phase,
        "side": state.side,
        "turn": state.turn,
        "ledger": state.this_turn._asdict(),
        "group": state.group._asdict(),
        "move": state.move and state.move._asdict(),
        "result": state.result,
    }
    if state.support != NO_SUPPORT:
        fields["support"] = state.support._asdict()
    if state.weather_change != NO_CHANGE:
        fields["weather_change"] = state.weather_change
    fields |= _write_entrenchments(state.obstacles) | ({"laid": state.laid} if state.laid else {})
    if state.scenario.rules.fog_of_war:
        fields["fog"] = _write_fog(state.fog)
    if state.victory != NO_RECORD:
        fields["victory"] = state.victory._asdict()
    if state.happened:
        fields["happened"] = state.happened
    pieces = {id: _write_piece(piece) for id, piece in state.pieces.items()}
    return {"pieces": pieces, **to_jsonable_python(fields)}


def read_state(scenario: Scenario, saved: JsonObject) -> State:
    read = _State.model_validate(saved)
    if read.pieces.keys() != scenario.pieces.keys():
        raise ValueError("pieces")
    pieces = {id: _read_piece(piece, read.pieces[id]) for id, piece in scenario.pieces.items()}
    state = State(
        scenario,
        pieces,
        stacked(pieces.values()),
        _read_obstacles(read),
        read.control,
        read.phase,
        read.side,
        read.turn,
        TurnRecord(**dict(read.ledger)),
        Group(**dict(read.group)),
        Move(**dict(read.move)) if read.move else None,
        read.result,
        _read_fog(scenario, read.fog) if read.fog else NO_FOG,
    )
    state.happened = read.happened
    if not could_have_happened(scenario.all_events, state.happened):
        raise ValueError("happened")
    state.victory = read.victory
    if not state.victory.fits(scenario.sides, scenario.conditions):
        raise ValueError("victory")
    if read.support:
        state.support = Support(**dict(read.support))
    if read.weather_change:
        state.weather_change = WeatherChange(*read.weather_change)
    state.laid = tuple(Defence(*defence) for defence in read.laid)
    for is_sound in (
        _support_fits,
        _defences_fit,
        _markers_fit,
        _pieces_fit,
        _sequence_fits,
        _ledger_fits,
        _group_fits,
        _fog_fits,
    ):
        if not is_sound(state):
            raise ValueError(is_sound.__name__)
    observe(state)  # what is spotted now is not saved
    if not _move_fits(state):
        raise ValueError("move")
    return state


def _write_entrenchments(obstacles: Obstacles) -> JsonObject:
    return {"entrenchments": sorted(obstacles.entrenchments)} if obstacles.entrenchments else {}


def _read_obstacles(saved: _State | _Intelligence) -> Obstacles:
    wire, entrenchments = frozenset(saved.wire), frozenset(saved.entrenchments)
    minefields = dict(sorted(saved.minefields.items()))  # an undo's patch adds them at the end
    return Obstacles(wire, saved.ditches, minefields, entrenchments)


def _write_fog(fog: Fog) -> JsonObject:
    intelligence = {
        viewer: {
            "lost": {id: (_write_piece(piece), turn) for id, (piece, turn) in sorted(lost.items())},
            "wire": sorted(works.wire),
            "ditches": dict(sorted(works.ditches.items())),
            "minefields": dict(sorted(works.minefields.items())),
            "control": dict(sorted(control.items())),
            **_write_entrenchments(works),
        }
        for viewer, (_, lost, works, control) in fog.intelligence.items()
    }
    return {
        "intelligence": intelligence,
        "standing_orders": {side: tuple(given) for side, given in fog.standing_orders.items()},
        "last_seen": fog.marks.last_seen,
        "unknown_mines": sorted(fog.marks.unknown_mines),
    }


def _read_fog(scenario: Scenario, saved: _Fog) -> Fog:
    intelligence = {}
    for viewer, known in saved.intelligence.items():
        if not known.lost.keys() <= scenario.pieces.keys():
            raise ValueError("fog")
        lost = {
            id: Sighting(_read_piece(scenario.pieces[id], piece), turn)
            for id, (piece, turn) in known.lost.items()
        }
        works = _read_obstacles(known)
        intelligence[viewer] = Intelligence({}, lost, works, known.control)
    orders = {side: StandingOrders(*given) for side, given in saved.standing_orders.items()}
    return Fog(intelligence, None, orders, Marks(saved.last_seen, frozenset(saved.unknown_mines)))


def _fog_fits(state: State) -> bool:
    scenario, fog = state.scenario, state.fog
    hexes = [hex for hex, _ in fog.marks.last_seen.values()]
    for known in fog.intelligence.values():
        hexes += (
            *known.obstacles.wire,
            *known.obstacles.ditches,
            *known.obstacles.minefields,
            *known.obstacles.entrenchments,
            *known.control,
        )
        hexes += (seen.piece.at for seen in known.lost.values() if seen.piece.at)
    viewers = {*scenario.sides, SPECTATOR} if scenario.keeps_secrets else set()
    return fog.intelligence.keys() == viewers and all(hex in scenario.grid for hex in hexes)


def _write_piece(piece: Piece) -> JsonObject:
    return {
        "type": piece.type.id,
        "at": piece.at,
        "steps": piece.steps,
        "state": piece.state,
        "status": piece.status,
        "aboard": piece.aboard,
        "spent": piece.spent,
        "digging": piece.digging,
        "exposed": piece.exposed,
        "left_by": piece.left_by,
        **({"draw": piece.counter.draw} if piece.counter.draw else {}),
    }


def _read_piece(start: Piece, saved: _Piece) -> Piece:
    types = {type.id: type for type in (start.counter.on_foot, start.type) if type}
    if saved.type not in types or saved.steps > start.steps:
        raise ValueError(start.id)
    fields: JsonObject = dict(saved) | {"type": types[saved.type].with_steps(saved.steps)}
    draw = fields.pop("draw")
    if draw not in ((None,) if start.counter.draw is None else possible_draws(start)):
        raise ValueError(start.id)
    return start._replace(counter=as_drawn(start.counter, draw), **fields)


def _defences_fit(state: State) -> bool:
    scenario = state.scenario
    return all(
        hex in scenario.defence_zones.get(side, ()) and kind in scenario.sides[side].defences.counts
        for side, kind, hex in state.laid
    ) and all(left >= 0 for side in scenario.sides for left in left_to_lay(state, side).values())


def _markers_fit(state: State) -> bool:
    scenario, now = state.scenario, state.obstacles
    start = with_defences(scenario.obstacles, state.laid)
    # A viewer's scenario lacks the enemy's defences, and an umpire may lay any.
    unlisted = state.victory.umpired or any(side.unseen for side in scenario.sides.values())
    most = dict.fromkeys(now.minefields, 3) if unlisted else start.minefields
    return (
        all(hex in scenario.grid for hex in now.wire | now.entrenchments)
        and (unlisted or (now.wire <= start.wire and now.entrenchments == start.entrenchments))
        and now.ditches.keys() <= start.ditches.keys()
        and all(
            hex in scenario.grid and left <= most.get(hex, -1)
            for hex, left in now.minefields.items()
        )
        and all(
            hex in scenario.scoring_hexes and side in scenario.sides
            for hex, side in state.control.items()
        )
    )


def _support_fits(state: State) -> bool:
    scenario, (smoke, fired, flown) = state.scenario, state.support
    flights = {(id, n) for id, side in scenario.sides.items() for n in range(len(side.air))}
    rounds = scenario.rules.smoke_rounds * scenario.rules.smoke
    return (
        all(hex in scenario.grid and 0 <= last - state.turn <= 1 for hex, last in smoke.items())
        and (len(smoke) <= len(fired) or state.victory.umpired)
        and all(side in scenario.sides and n <= rounds for side, n in Counter(fired).items())
        and flights.issuperset(flown)
    )


def _pieces_fit(state: State) -> bool:
    return all(_piece_fits(state, piece) for piece in state.pieces.values())


def _piece_fits(state: State, piece: Piece) -> bool:
    if piece.status == "on-map":
        placed = piece.at in state.scenario.grid and not barred(state, piece, piece.at)
    elif piece.status == "unseen":
        placed = not piece.at and state.scenario.sides[piece.side].unseen
    else:
        placed = not piece.at and (piece.status != "waiting" or bool(piece.counter.arrives))
    if not placed or (piece.steps == 0) != (piece.status == "eliminated"):
        return False
    if piece.aboard is None:
        return True
    carrier = state.pieces.get(piece.aboard)
    return (
        carrier is not None
        and carrier.type.is_transport
        and (carrier.side, carrier.at, carrier.status) == (piece.side, piece.at, piece.status)
        and not overloaded(carrier, state.passengers(carrier) or [piece])
    )


def _sequence_fits(state: State) -> bool:
    sides = state.scenario.sides
    if state.side not in sides or not 1 <= state.turn <= state.scenario.turns:
        return False
    if state.phase == "over":
        return state.result in (*sides, DRAW)
    return state.result is None and all(victory.has_units(state, side) for side in sides)


def _ledger_fits(state: State) -> bool:
    ledger = state.this_turn
    named = [*ledger.asked, *(id for id, _ in (*ledger.worked, *ledger.reactions))]
    named += (firer for _, firer, _ in ledger.bearings)
    return all(id in state.pieces for id in named)


def _group_fits(state: State) -> bool:
    group, own = state.group, state.scenario.rosters[state.side]
    named = list(group.led)
    if state.move:
        named += state.move.pieces
    if group.second_shot:
        named.append(group.second_shot)
    return (
        bool(group.active) == (state.phase in ("activation", "opportunity"))
        and all(id in own for id in group.active)
        and all(id in group.active for id in named)
    )


def _move_fits(state: State) -> bool:
    move = state.move
    if move is None:
        return state.phase != "opportunity"
    if state.phase != "opportunity":
        return not move.path
    mover, neighbours = state.pieces[move.pieces[0]], state.scenario.grid.neighbours
    steps = pairwise((mover.at, *move.path)) if mover.at else ()
    walkable = all(hex in neighbours[last] and not barred(state, mover, hex) for last, hex in steps)
    return walkable and opportunity_fire.must_ask(state)
