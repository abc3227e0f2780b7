"""Generates a unit's candidate moves, and ranks them by evaluation and mission."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist, inf
from typing import NamedTuple

from sangar.games.over_the_top.arranging import move_into_cover
from sangar.games.over_the_top.arranging.cover_slots import cover_slots_of
from sangar.games.over_the_top.arranging.reach import Heading, Reach, compass, heading_of
from sangar.games.over_the_top.bots.bombardments import hazard
from sangar.games.over_the_top.bots.evaluation import Evaluation, UnitEvaluation
from sangar.games.over_the_top.bots.missions import Mission, is_strong
from sangar.games.over_the_top.bots.terrain import (
    inner_points,
    routes_for,
    shared_terrain,
    way_to,
)
from sangar.games.over_the_top.bots.values import (
    FIRM_HOLD_FIGURES,
    Footprint,
    figures_in,
    middle_figure,
)
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import along_first, forward
from sangar.games.over_the_top.rules.measuring import (
    BoundingBox,
    Point,
    centre,
    moved,
    nearest,
    vector,
)
from sangar.games.over_the_top.rules.movement import Move
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece

_HEADINGS = compass(12)
MIN_GAIN = 0.05
_FILINGS_TRIED = 2
_MARCHES_TRIED = 4
_SPOTS_PER_PIECE = 3
_MAY_NOT_FIT = 0.15
"""Taken off the estimate of filing into cover, which is slow to plan and often falls short."""
_FILED_HALF_WIDTH = 45
"""About how far to each side of a spot a unit reaches when it has filed in."""
_URGENCY_USUAL, _URGENCY_LATE = 0.3, 8
"""The value of a turn's progress with spare turns, and with none."""
_URGENCY_HUNTING = 1.5
_MIN_SEPARATION = 60
_PER_FIGURE_RISKED = 3
"""More than a figure is worth, since such losses buy nothing and bring tests of morale."""
_LOOKS_AHEAD = 600
_FOLLOWS_WITHIN = 400
_BEHIND = 60
"""Between the two units' centres."""
_PER_MILLIMETRE_AHEAD, _PER_MILLIMETRE_ASIDE = 0.005, 0.0015


class Candidate(NamedTuple):
    """A move with an estimated value. It is planned only if the estimate is high enough."""

    estimate: float
    footprint: Footprint
    files: bool
    plan: Callable[[], Move | None]


class MoveSearch:
    def __init__(
        self, state: State, evaluation: Evaluation, unit: Unit, mission: Mission, *, hasty: bool
    ) -> None:
        self._state = state
        self._routes = routes_for(state, unit)
        self._straying = straying(state, unit)
        self._unit = unit
        self._mission = mission
        self._hasty = hasty
        objective = mission.objective
        self.races = bool(objective and is_strong(evaluation.ground, objective.outline))
        self._urgency = _urgency(mission, evaluation.weights.race if self.races else _URGENCY_USUAL)
        self.unit_evaluation = UnitEvaluation(evaluation, unit)
        # A level that races harder must weigh these risks more, or it would ignore them.
        self._risk_weight = max(_PER_FIGURE_RISKED, 2 * evaluation.weights.race * self.races)

    def best(self) -> Move | None:
        """The best move, or None if staying is better."""
        best, to_beat = None, self.value(self._unit.figures) + MIN_GAIN
        tries = {True: _FILINGS_TRIED, False: _MARCHES_TRIED}
        for estimate, _, files, plan in self.candidates():
            if estimate <= to_beat:
                break
            tries[files] -= 1
            move = plan() if tries[files] >= 0 else None
            if move and (value := self.value(move.figures)) > to_beat:
                best, to_beat = move, value + MIN_GAIN
        return best

    def alternatives(self, count: int) -> list[Move]:
        """The best move, the best moves unlike it, and a march towards each of two objectives."""
        moves = [move] if (move := self.best()) else []
        taken = [self.unit_evaluation.footprint(move.figures) for move in moves]
        for _, footprint, files, plan in self.candidates():
            if len(moves) >= count:
                break
            if files or all(
                p.cover < footprint.cover or dist(p.at, footprint.at) > _MIN_SEPARATION
                for p in taken
            ):
                taken.append(footprint)
                moves += filter(None, [plan()])
        reach, start = Reach(self._state, self._unit), middle_figure(self._unit.figures)
        objectives = self._state.scenario.objectives
        goals = [nearest(start, inner_points(objective.outline)) for objective in objectives]
        for goal in sorted(goals, key=partial(dist, start))[:2]:
            moves += filter(
                None, [reach.furthest(heading_of(vector(start, goal)), dist(start, goal) + 30)]
            )
        return list({move.figures: move for move in moves}.values())

    def candidates(self) -> list[Candidate]:
        """The candidate moves, highest estimate first."""
        return sorted(
            [*self._marches(), *self._filings()], key=lambda candidate: -candidate.estimate
        )

    def value(self, figures: tuple[Point, ...]) -> float:
        footprint = self.unit_evaluation.footprint(figures)
        value = self.unit_evaluation.value(footprint) + self.progress(footprint.at, figures)
        return value - self.needless_risk(figures)

    def needless_risk(self, figures: tuple[Point, ...]) -> float:
        """The cost of standing in the way of a template, or of not following through wire."""
        return self._risk_weight * (
            hazard(self._state, self._unit, figures) + self._straying(figures)
        )

    def progress(self, at: Point, figures: tuple[Point, ...]) -> float:
        goal, _, objective, stop_within, _ = self._mission
        if objective and (holding := figures_in(objective, figures)):
            return self._urgency * (1 + min(holding, FIRM_HOLD_FIGURES) / FIRM_HOLD_FIGURES) / 2
        routes = self._routes
        return -self._urgency * max(routes.turns(at, goal) - stop_within / routes.move, 0)

    def _marches(self) -> Iterator[Candidate]:
        figures, unit_evaluation = self._unit.figures, self.unit_evaluation
        reach, here = Reach(self._state, self._unit), unit_evaluation.footprint(figures)
        for heading, distance in self._steps(reach, here.at):
            by = x, y = round(heading[0] * distance), round(heading[1] * distance)
            there = tuple([(u + x, v + y) for u, v in figures])
            at = moved(here.at, by)
            footprint = Footprint(
                at, moved(here.left, by), moved(here.right, by), unit_evaluation.cover(there)
            )
            estimate = (
                unit_evaluation.value(footprint)
                + self.progress(at, there)
                - self.needless_risk(there)
            )
            yield Candidate(estimate, footprint, False, partial(reach.furthest, heading, distance))

    def _steps(self, reach: Reach, start: Point) -> Iterator[tuple[Heading, float]]:
        goal = self._mission.goal
        if start != goal:
            direct = heading_of(vector(start, goal))
            most = reach.limit(direct)
            yield direct, most
            yield direct, min(dist(start, goal), most * 0.6)
        if (way := way_to(self._routes.ground, start, goal)) not in (start, goal):
            heading = heading_of(vector(start, way))
            yield heading, reach.limit(heading)
        for n, heading in enumerate(_HEADINGS):
            if most := reach.limit(heading):
                yield heading, most
                if n % 2:
                    yield heading, most / 2

    def _filings(self) -> Iterator[Candidate]:
        state, unit = self._state, self._unit
        left, right = (
            along_first(state.edges[unit.side], (n * _FILED_HALF_WIDTH, 0)) for n in (-1, 1)
        )
        for piece, spots in cover_spots(state, unit, self._mission.goal, _SPOTS_PER_PIECE):
            candidates = []
            for at in spots:
                footprint = Footprint(
                    at,
                    moved(at, left),
                    moved(at, right),
                    piece.hits_lost,
                )
                estimate = self.unit_evaluation.value(footprint) + self.progress(
                    at, (at,) * FIRM_HOLD_FIGURES
                )
                plan = partial(move_into_cover, state, unit, piece, at, hasty=self._hasty)
                candidates.append(
                    Candidate(
                        estimate - _MAY_NOT_FIT - self.needless_risk((at,)), footprint, True, plan
                    )
                )
            yield max(candidates, key=lambda candidate: candidate.estimate)


def _urgency(mission: Mission, usual: float) -> float:
    """The value of a turn's progress. It rises as time runs out: objectives score at the end."""
    if mission.spare_turns == inf:
        return _URGENCY_USUAL / 2
    lateness = 1 / max(mission.spare_turns, 1) ** 2
    if mission.objective is None:
        return _URGENCY_USUAL + _URGENCY_HUNTING * lateness
    return usual + _URGENCY_LATE * lateness


def cover_spots(
    state: State, unit: Unit, goal: Point, most: int
) -> Iterator[tuple[Piece, list[Point]]]:
    """Each piece of cover within a move, with a few spots on it. The first is nearest the goal."""
    if not unit.bought.type.takes_cover:
        return
    start, move = middle_figure(unit.figures), unit.bought.type.move
    box = BoundingBox.around([start], move)
    for piece in shared_terrain(state.scenario).terrain:
        if not piece.hits_lost or not piece.shape.box.meets(box):
            continue
        limit = move if piece.kind.shelters else move - piece.grade.slows
        anchors = cover_slots_of(state, unit, piece, start).anchors(box)
        if near := [anchor for anchor in anchors if dist(anchor, start) <= limit + 20]:
            near.sort(key=lambda anchor: dist(anchor, goal))
            yield piece, near[:: len(near) // most + 1]


def straying(state: State, unit: Unit) -> Callable[[Sequence[Point]], float]:
    """What it costs the unit to stand ahead of the one that it follows, or out of its track.

    It follows a friend that will crush the wire ahead. The cost is in figures.
    """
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
