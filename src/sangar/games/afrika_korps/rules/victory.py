"""Losses, control, the score and the end of the game."""

from dataclasses import dataclass
from typing import NamedTuple

from sangar.core import OrderContext, Plan, Text
from sangar.core.victory import DRAW, Award, Level
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Condition, Objective
from sangar.games.afrika_korps.rules.state import NO_GROUP, State

LOSS_POINTS = {"step": 1, "tank": 2, "truck": 0, "prisoner": 0, "burst": 0, "leader": 0}
"""In a step of each kind. Only prisoners that do not count as losses are a kind of their own."""


class Score(NamedTuple):
    losses: int
    exits: int
    objectives: int
    conditions: int
    awards: int


class ScoreLine(NamedTuple):
    """One way to score, and how often a side has done so."""

    part: str
    """A field of `Score`."""
    subject: str | Objective | Condition | Award
    """A kind of loss, an edge, an objective, a condition or an award."""
    each: int
    times: int

    @property
    def points(self) -> int:
        return self.each * self.times


@dataclass(frozen=True, slots=True)
class Concede(Plan[State]):
    side: str

    def execute(self, state: State, context: OrderContext) -> None:
        winner = state.scenario.enemy_of[self.side]
        context.emit("victory", "ak.event.concedes", side=self.side, winner=winner)
        declare(state, winner)


def loss_kind(piece: Piece) -> str:
    return piece.type.kind if piece.type.kind in LOSS_POINTS else "step"


def step_value(piece: Piece) -> int:
    """The loss points in each of its steps."""
    return LOSS_POINTS[loss_kind(piece)]


def steps_lost(state: State, side: str) -> dict[str, int]:
    """All that the side has lost since the start, by kind."""
    scenario, lost = state.scenario, dict.fromkeys(LOSS_POINTS, 0)
    for id in scenario.rosters[side]:
        piece = state.pieces[id]
        if steps := scenario.pieces[id].steps - piece.steps:
            lost[loss_kind(piece)] += steps
        if piece.status == "burst":
            lost["burst"] += piece.steps
        elif piece.status == "surrendered":
            counts = scenario.rules.prisoners_count or not step_value(piece)
            lost[loss_kind(piece) if counts else "prisoner"] += piece.steps
    return lost


def loss_points(state: State, side: str) -> int:
    """The loss points that the side has suffered."""
    return sum(LOSS_POINTS[kind] * steps for kind, steps in steps_lost(state, side).items())


def score_lines(state: State, side: str) -> list[ScoreLine]:
    """Every way that the side can score, as it would stand if the game ended now."""
    scenario, terms = state.scenario, state.scenario.sides[side]
    lines = [
        ScoreLine("losses", kind, terms.loss_rate * LOSS_POINTS[kind], steps)
        for kind, steps in steps_lost(state, scenario.enemy_of[side]).items()
    ]
    for edge, each in terms.exit_points.items() if scenario.rules.exit else ():
        pieces = (state.pieces[id] for id in scenario.rosters[side])
        steps = sum(p.steps for p in pieces if p.left_by == edge and p.type.is_combat)
        lines.append(ScoreLine("exits", edge, each, steps))
    for objective in scenario.objectives:
        held = state.control.get(objective.hex) == side
        lines.append(ScoreLine("objectives", objective, objective.points, int(held)))
    for condition in scenario.conditions:
        if condition.side == side:
            met = is_met(state, condition)
            lines.append(ScoreLine("conditions", condition, condition.points, int(met)))
    awards = (given for given in state.victory.awards if given.side == side)
    return lines + [ScoreLine("awards", given, given.points, 1) for given in awards]


def score_parts(state: State, side: str) -> Score:
    parts = dict.fromkeys(Score._fields, 0)
    for part, _, each, times in score_lines(state, side):
        parts[part] += each * times
    return Score(**parts)


def score(state: State) -> dict[str, int]:
    """Each side's points. Objectives and conditions count only once the game is over."""
    parts = {side: score_parts(state, side) for side in state.scenario.sides}
    over = state.phase == "over"
    return {side: sum(p) if over else p.losses + p.exits + p.awards for side, p in parts.items()}


def is_met(state: State, condition: Condition) -> bool:
    side, _, holds, inflicts, suffers = condition
    return (
        all(state.control.get(hex) == side for hex in holds)
        and (inflicts is None or loss_points(state, state.scenario.enemy_of[side]) >= inflicts)
        and (suffers is None or loss_points(state, side) <= suffers)
    )


def update_control(state: State, context: OrderContext) -> None:
    stacks = state.stacks
    for hex in state.scenario.scoring_hexes:
        if hex in stacks and (side := _taker(stacks[hex], state.control.get(hex))):
            state.control = {**state.control, hex: side}
            context.emit("victory", "ak.event.takes-hex", side=side, hex=name(hex))


def _taker(stack: tuple[Piece, ...], owner: str | None) -> str | None:
    """The one side with units there that can hold a hex, unless it is the owner."""
    side = None
    for piece in stack:
        if piece.type.is_combat and piece.state != "demoralised" and not piece.aboard:
            if piece.side == owner or (side and piece.side != side):
                return None
            side = piece.side
    return side


def update_result(state: State, context: OrderContext) -> None:
    """Bring control up to date, and end the game if a side has no unit left."""
    if state.phase in ("setup", "over"):
        return
    update_control(state, context)
    first, second = state.scenario.sides
    if has_units(state, first) and has_units(state, second):
        return
    beaten = [side for side in state.scenario.sides if not has_units(state, side)]
    for side in beaten:
        context.emit("victory", "ak.event.no-units", side=side)
    if len(beaten) == 1:
        state.control = dict.fromkeys(
            state.scenario.scoring_hexes, state.scenario.enemy_of[beaten[0]]
        )
    end_game(state, context)


def has_units(state: State, side: str) -> bool:
    if state.scenario.sides[side].unseen:
        return True
    for id in state.scenario.rosters[side]:
        piece = state.pieces[id]
        if piece.type.is_unit and piece.status in ("on-map", "waiting"):
            return True
    return False


def end_game(state: State, context: OrderContext) -> None:
    totals = sorted((sum(score_parts(state, side)), side) for side in state.scenario.sides)
    (low, _), (high, leader) = totals
    if high - low > state.scenario.margin:
        context.emit("victory", "ak.event.wins", winner=leader, high=high, low=low)
        declare(state, leader)
    else:
        context.emit("victory", "ak.event.drawn", high=high, low=low)
        declare(state, DRAW)


def award(state: State, side: str, points: int, reason: Text | None = None) -> None:
    state.victory = state.victory.awarding(Award(side, points, reason))


def declare(state: State, result: str, level: Level | None = None) -> None:
    """End the game with this result, whatever the score."""
    state.victory = state.victory._replace(level=level)
    state.phase, state.result, state.group, state.move = "over", result, NO_GROUP, None
