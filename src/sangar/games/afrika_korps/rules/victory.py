"""Losses, control, the score and the end of the game."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sangar.core import OrderContext, Plan, Text
from sangar.core.fog import Viewer
from sangar.core.victory import (
    DRAW,
    Award,
    Condition,
    Level,
    Term,
    Verdict,
    announce_earned,
    conditions_met,
    judge_turns,
    times_scored,
    verdict,
)
from sangar.games.afrika_korps.rules import conditions
from sangar.games.afrika_korps.rules.hexes import NOWHERE, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Objective, Scenario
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

    @property
    def is_banked(self) -> bool:
        """Whether its points are already the side's, however the game goes on."""
        if isinstance(self.subject, Condition):
            return self.subject.is_timed or self.subject.scored != "once"
        return self.part != "objectives"


@dataclass(frozen=True, slots=True)
class Concede(Plan[State]):
    side: str

    def execute(self, state: State, context: OrderContext) -> None:
        winner = state.scenario.enemy_of[self.side]
        context.emit("victory", "ak.event.concedes", side=self.side, winner=winner)
        declare(state, winner, state.scenario.grading.level("major"))


def loss_kind(piece: Piece) -> str:
    return piece.type.kind if piece.type.kind in LOSS_POINTS else "step"


def step_value(piece: Piece) -> int:
    """The loss points in each of its steps."""
    return LOSS_POINTS[loss_kind(piece)]


def most_loss_points(scenario: Scenario, side: str) -> int:
    return sum(p.steps * step_value(p) for p in scenario.pieces.values() if p.side == side)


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
    for condition, times in zip(scenario.conditions, times_of(state), strict=True):
        if condition.side == side:
            lines.append(ScoreLine("conditions", condition, condition.points, times))
    awards = (given for given in state.victory.awards if given.side == side)
    return lines + [ScoreLine("awards", given, given.points, 1) for given in awards]


def score_parts(state: State, side: str) -> Score:
    parts = dict.fromkeys(Score._fields, 0)
    for part, _, each, times in score_lines(state, side):
        parts[part] += each * times
    return Score(**parts)


def score(state: State) -> dict[str, int]:
    """Each side's points. What is judged at the end counts only once the game is over."""
    over = state.phase == "over"
    return {
        side: sum(line.points for line in score_lines(state, side) if over or line.is_banked)
        for side in state.scenario.sides
    }


def terms_of(state: State, condition: Condition) -> list[Term]:
    """How each thing that the condition asks for stands."""
    side, terms = condition.side, []

    def lost_by(side: str) -> int:
        if condition.kinds:
            return conditions.steps_lost_of(state, side, condition)
        return loss_points(state, side)

    if condition.holds:
        held = sum(state.control.get(hex) == side for hex in condition.holds)
        terms.append(Term("holds", held, condition.places_needed))
    if condition.clear:
        terms.append(Term("clear", len(conditions.intruders(state, condition, condition.clear)), 0))
    if condition.road:
        terms.append(Term("road", conditions.clearest_road(state, condition)[1], 0))
    if condition.inflicts is not None:
        terms.append(Term("inflicts", lost_by(state.scenario.enemy_of[side]), condition.inflicts))
    if condition.suffers_at_most is not None:
        terms.append(Term("suffers", lost_by(side), condition.suffers_at_most))
    if condition.exits:
        terms.append(Term("exits", conditions.steps_exited(state, condition), condition.exits))
    return terms


def times_of(state: State) -> list[int]:
    """How many times each of the scenario's conditions scores."""
    return times_scored(state.scenario.conditions, state.victory, partial(terms_of, state))


def judge_conditions(state: State, context: OrderContext, through: int) -> None:
    """Score the timed conditions for the end of this turn, and of each turn up to `through`."""
    scenario, before = state.scenario, state.victory
    if not any(condition.is_timed for condition in scenario.conditions):
        return
    known = {
        viewer: partial(terms_of, _seen_by(state, viewer)) for viewer in state.fog.intelligence
    }
    turns = range(state.turn, through + 1)
    state.victory = judge_turns(before, scenario.conditions, turns, partial(terms_of, state), known)
    announce_earned(context, scenario.conditions, scenario.grading, before, state.victory)


def _seen_by(state: State, viewer: Viewer) -> State:
    """The pieces and the control that a viewer knows of, which is all that conditions read."""
    known, seen = state.fog.intelligence[viewer], state.draft()
    seen.control = known.control
    for id, start in state.scenario.pieces.items():
        if start.side != viewer and id not in known.spotted:
            last = known.lost[id].piece if id in known.lost else start
            seen.put(last._replace(at=NOWHERE))
    return seen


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
        if conditions.can_hold(piece):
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
    judge_conditions(state, context, through=state.scenario.turns)
    end_game(state, context)


def has_units(state: State, side: str) -> bool:
    if state.scenario.sides[side].unseen:
        return True
    for id in state.scenario.rosters[side]:
        piece = state.pieces[id]
        if piece.type.is_unit and piece.status in ("on-map", "waiting"):
            return True
    return False


def standing_result(state: State) -> tuple[Verdict, dict[str, int], dict[str, int]]:
    """The result if the game ended now, with each side's score and its conditions met."""
    scenario = state.scenario
    scores = {side: sum(score_parts(state, side)) for side in scenario.sides}
    met = conditions_met(scenario.sides, scenario.conditions, times_of(state))
    return verdict(scenario.grading, scores, met, scenario.margin), scores, met


def end_game(state: State, context: OrderContext) -> None:
    found, scores, met = standing_result(state)
    low, high = sorted(scores.values())
    if not found.is_plain:
        found.announce(context, scores, met)
    elif found.result == DRAW:
        context.emit("victory", "ak.event.drawn", high=high, low=low)
    else:
        context.emit("victory", "ak.event.wins", winner=found.result, high=high, low=low)
    declare(state, found.result, found.level)


def award(
    state: State, side: str, points: int, reason: Text | None = None, *, secret: bool = False
) -> None:
    state.victory = state.victory.awarding(Award(side, points, reason, secret))


def declare(state: State, result: str, level: Level | None = None) -> None:
    """End the game with this result, whatever the score."""
    state.victory = state.victory._replace(level=level)
    state.phase, state.result, state.group, state.move = "over", result, NO_GROUP, None
