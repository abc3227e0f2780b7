"""The position as plain data: what `match.summary()` returns and the board draws."""

from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from sangar.core.patches import Patch, difference, replaced
from sangar.core.victory import Level
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.air_strikes import flights_left
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.opportunity_fire import movers
from sangar.games.afrika_korps.rules.pieces import MoraleState, Piece, Status, ids
from sangar.games.afrika_korps.rules.reinforcements import due
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.smoke import rounds_left
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.turn import initiative
from sangar.interfaces import payloads
from sangar.interfaces.victory import standings


class LastSeen(TypedDict):
    at: str
    turn: int


class PieceSummary(TypedDict):
    side: str
    nation: str
    type: str
    at: str | None
    aboard: str | None
    steps: int
    state: MoraleState
    spent: bool
    dug_in: bool
    digging: bool
    exposed: bool
    status: Status
    last_seen: NotRequired[LastSeen | None]
    """Only under fog of war."""
    draw: NotRequired[int]
    """For a leader drawn at random, his row of the table."""


class MoveUnderWay(TypedDict):
    piece: str
    used: float


class OpportunityQuestion(TypedDict):
    """The movers that may be fired at."""

    pieces: list[str]
    hex: str


class _Turn(TypedDict):
    turn: int
    turns: int
    phase: str
    to_act: str | None
    result: str | None
    level: Level | None
    umpired: NotRequired[bool]
    night: bool
    visibility: int
    sandstorm: NotRequired[bool]
    """Only while one blows."""
    batteries: dict[str, list[int]]
    smoke: NotRequired[dict[str, int]]
    """The last turn of each hex's smoke. Like `smoke_rounds`, only in a game with smoke."""
    smoke_rounds: NotRequired[dict[str, int]]
    air: NotRequired[dict[str, list[int]]]
    """The strengths of the flights still to come, for each side that is known to have had any."""
    frozen: NotRequired[list[str]]
    may_enter: NotRequired[list[str]]
    """These two list pieces, and are left out when there are none."""


class _Score(TypedDict):
    score: dict[str, int]
    losses: dict[str, int]
    initiative: dict[str, int]


class _Conditions(TypedDict):
    conditions: list[payloads.Standing]


class _Control(TypedDict):
    control: dict[str, str | None]


class _Segment(TypedDict):
    active: list[str]
    led: list[str]
    moving: MoveUnderWay | None
    question: OpportunityQuestion | None
    segments: int
    passed: bool
    tally: dict[str, int]


class _Ground(TypedDict):
    wire: list[str]
    ditch: list[str]
    ditch_work: dict[str, int]
    minefields: dict[str, int | None]
    """Strength by hex: 0 for a dummy, None if it is unknown."""
    entrenchments: list[str]
    levels: dict[str, int]


class Summary(payloads.Summary, _Turn, _Score, _Conditions, _Control, _Segment, _Ground):
    pieces: dict[str, PieceSummary]


def summary(state: State) -> Summary:
    return {
        **_turn(state),
        **_score(state),
        **_conditions(state),
        **_control(state),
        **_segment(state),
        **_ground(state),
        "pieces": {piece.id: _piece(state, piece) for piece in state.pieces.values()},
    }


def changes(before: State, after: State) -> Patch:
    """The patch between two summaries. Costly parts are compared only if they may have changed."""
    pieces = list(replaced(before.pieces, after.pieces))
    parts = [_turn, _segment]
    losses = any((old.steps, old.status) != (new.steps, new.status) for old, new in pieces)
    losses = losses or before.happened != after.happened
    if losses or before.victory is not after.victory or "over" in (before.phase, after.phase):
        parts.append(_score)
    if after.scenario.conditions:
        parts.append(_conditions)
    if before.control is not after.control:
        parts.append(_control)
    if before.fog.marks.last_seen != after.fog.marks.last_seen:
        pieces = list(zip(before.pieces.values(), after.pieces.values(), strict=True))
    if before.obstacles is not after.obstacles or before.fog.marks != after.fog.marks:
        parts.append(_ground)
    patch = [step for part in parts for step in difference(part(before), part(after))]
    for old, new in pieces:
        patch += difference(_piece(before, old), _piece(after, new), ("pieces", new.id))
    return patch


def _turn(state: State) -> _Turn:
    scenario = state.scenario
    facts: _Turn = {
        "turn": state.turn,
        "turns": scenario.turns,
        "phase": state.phase,
        "to_act": state.to_act,
        "result": state.result,
        "level": state.victory.level,
        "night": state.night,
        "visibility": state.weather.visibility,
        "batteries": {side: list(batteries_left(state, side)) for side in scenario.sides},
    }
    if state.victory.umpired:
        facts["umpired"] = True
    if state.weather.sandstorm:
        facts["sandstorm"] = True
    if frozen := [id for id in state.frozen() if state.pieces[id].status in ("on-map", "waiting")]:
        facts["frozen"] = frozen
    if state.happened and (waiting := [p for side in scenario.sides for p in due(state, side)]):
        facts["may_enter"] = ids(waiting)
    if scenario.rules.smoke:
        facts["smoke"] = {name(hex): last for hex, last in sorted(state.support.smoke.items())}
        facts["smoke_rounds"] = {side: rounds_left(state, side) for side in scenario.sides}
    for id, side in scenario.sides.items():
        if side.air:
            facts.setdefault("air", {})[id] = [f.strength for f in flights_left(state, id).values()]
    return facts


def _score(state: State) -> _Score:
    """Until the game is over, this depends only on the pieces' steps and status, and the record."""
    sides = state.scenario.sides
    return {
        "score": victory.score(state),
        "losses": {side: victory.loss_points(state, side) for side in sides},
        "initiative": {side: initiative(state, side) for side in sides},
    }


def _conditions(state: State) -> _Conditions:
    terms = partial(victory.terms_of, state)
    return {"conditions": standings(state.scenario.conditions, state.victory, terms, state.turn)}


def _control(state: State) -> _Control:
    return {"control": {name(hex): state.control.get(hex) for hex in state.scenario.scoring_hexes}}


def _segment(state: State) -> _Segment:
    this_turn = state.this_turn
    asked = movers(state) if state.phase == "opportunity" else []
    return {
        "active": ids(state.survivors(state.group.active)),
        "led": ids(state.survivors(state.group.led)),
        "moving": _moving(state),
        "question": {"pieces": ids(asked), "hex": name(asked[0].at)} if asked else None,
        "segments": this_turn.segments,
        "passed": this_turn.passed,
        "tally": {side: this_turn.tally.count(side) for side in state.scenario.sides},
    }


def _moving(state: State) -> MoveUnderWay | None:
    move = state.move
    if move is None or move.over or not state.pieces[move.pieces[0]].at:
        return None
    return {"piece": move.pieces[0], "used": float(points(move.used))}


def _ground(state: State) -> _Ground:
    ground, (wire, ditches, minefields, _) = state.scenario.ground, state.obstacles
    unknown = state.fog.marks.unknown_mines
    return {
        "wire": [name(hex) for hex in sorted(wire)],
        "ditch": [name(hex) for hex in sorted(ditches)],
        "ditch_work": {name(hex): done for hex, done in sorted(ditches.items()) if done},
        "minefields": {
            name(hex): None if hex in unknown else n for hex, n in sorted(minefields.items())
        },
        "entrenchments": [name(hex) for hex in sorted(state.entrenchments - ground.forts)],
        "levels": {name(hex): level for hex, level in ground.levels.items()},
    }


def _piece(state: State, piece: Piece) -> PieceSummary:
    facts: PieceSummary = {
        "side": piece.side,
        "nation": piece.nation.id,
        "type": piece.type.id,
        "at": name(piece.at) if piece.at else None,
        "aboard": piece.aboard,
        "steps": piece.steps,
        "state": piece.state,
        "spent": piece.spent,
        "dug_in": piece.dug_in,
        "digging": bool(piece.digging) and not piece.dug_in,
        "exposed": piece.exposed,
        "status": piece.status,
    }
    if piece.counter.draw:
        facts["draw"] = piece.counter.draw
    if state.scenario.rules.fog_of_war:
        mark = state.fog.marks.last_seen.get(piece.id)
        facts["last_seen"] = {"at": name(mark[0]), "turn": mark[1]} if mark else None
    return facts
