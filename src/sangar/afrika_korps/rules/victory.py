"""Losses, control, the score and the end of the game."""

from dataclasses import dataclass
from typing import NamedTuple

from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.scenario import Condition
from sangar.afrika_korps.rules.state import NO_GROUP, State
from sangar.core import Plan, Umpire

DRAW = "draw"
_LOSS_POINTS = {"tank": 2, "truck": 0, "leader": 0}


class Score(NamedTuple):
    losses: int
    exits: int
    objectives: int
    conditions: int


@dataclass(frozen=True, slots=True)
class Concede(Plan[State]):
    side: str

    def carry_out(self, state: State, umpire: Umpire) -> None:
        winner = state.scenario.enemy_of[self.side]
        umpire.tell("victory", "ak.event.concedes", side=self.side, winner=winner)
        _close(state, winner)


def step_value(piece: Piece) -> int:
    """The loss points in each of its steps."""
    return _LOSS_POINTS.get(piece.type.kind, 1)


def loss_points(state: State, side: str) -> int:
    """What the side has suffered."""
    scenario, points = state.scenario, 0
    for id in scenario.rosters[side]:
        piece = state.pieces[id]
        taken = piece.status == "surrendered" and scenario.rules.prisoners_count
        if lost := scenario.pieces[id].steps - (0 if taken else piece.steps):
            points += lost * step_value(piece)
    return points


def score_parts(state: State, side: str) -> Score:
    """What the side would score if the game ended now."""
    scenario, terms = state.scenario, state.scenario.sides[side]
    pieces = [state.pieces[id] for id in scenario.rosters[side]]
    exited = [(p.steps, p.left_by) for p in pieces if p.left_by and p.type.is_combat]
    held = [goal for goal in scenario.objectives if state.control.get(goal.hex) == side]
    met = [goal for goal in scenario.conditions if goal.side == side and is_met(state, goal)]
    return Score(
        losses=terms.loss_rate * loss_points(state, scenario.enemy_of[side]),
        exits=sum(steps * terms.exit_points.get(edge, 0) for steps, edge in exited),
        objectives=sum(objective.points for objective in held),
        conditions=sum(condition.points for condition in met),
    )


def score(state: State) -> dict[str, int]:
    """Objectives and conditions count only once the game is over."""
    parts = {side: score_parts(state, side) for side in state.scenario.sides}
    over = state.phase == "over"
    return {side: sum(p) if over else p.losses + p.exits for side, p in parts.items()}


def is_met(state: State, condition: Condition) -> bool:
    side, _, holds, inflicts, suffers = condition
    return (
        all(state.control.get(hex) == side for hex in holds)
        and (inflicts is None or loss_points(state, state.scenario.enemy_of[side]) >= inflicts)
        and (suffers is None or loss_points(state, side) <= suffers)
    )


def update_control(state: State, umpire: Umpire) -> None:
    stacks = state.stacks
    for hex in state.scenario.prizes:
        if hex in stacks and (side := _taker(stacks[hex], state.control.get(hex))):
            state.control = {**state.control, hex: side}
            umpire.tell("victory", "ak.event.takes-hex", side=side, hex=name(hex))


def _taker(stack: tuple[Piece, ...], owner: str | None) -> str | None:
    """The one side with units there that can hold a hex, unless it is the owner."""
    side = None
    for piece in stack:
        if piece.type.is_combat and piece.state != "demoralised" and not piece.aboard:
            if piece.side == owner or (side and piece.side != side):
                return None
            side = piece.side
    return side


def settle(state: State, umpire: Umpire) -> None:
    """Bring control up to date, and end the game if a side has no unit left."""
    if state.phase in ("setup", "over"):
        return
    update_control(state, umpire)
    first, second = state.scenario.sides
    if has_units(state, first) and has_units(state, second):
        return
    beaten = [side for side in state.scenario.sides if not has_units(state, side)]
    for side in beaten:
        umpire.tell("victory", "ak.event.no-units", side=side)
    if len(beaten) == 1:
        state.control = dict.fromkeys(state.scenario.prizes, state.scenario.enemy_of[beaten[0]])
    end_game(state, umpire)


def has_units(state: State, side: str) -> bool:
    for id in state.scenario.rosters[side]:
        piece = state.pieces[id]
        if piece.type.is_unit and piece.status in ("on-map", "waiting"):
            return True
    return False


def end_game(state: State, umpire: Umpire) -> None:
    totals = sorted((sum(score_parts(state, side)), side) for side in state.scenario.sides)
    (low, _), (high, leader) = totals
    if high - low > state.scenario.margin:
        umpire.tell("victory", "ak.event.wins", winner=leader, high=high, low=low)
        _close(state, leader)
    else:
        umpire.tell("victory", "ak.event.drawn", high=high, low=low)
        _close(state, DRAW)


def _close(state: State, result: str) -> None:
    state.phase, state.result, state.group, state.move = "over", result, NO_GROUP, None
