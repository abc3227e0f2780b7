"""The moves worth a thought, and the best of them by a unit's prospects and its mission."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist, inf
from typing import NamedTuple

from sangar.games.over_the_top.bots.missions import Mission, inner_points, is_strong
from sangar.games.over_the_top.bots.movement import cover_spots
from sangar.games.over_the_top.bots.outlook import Outlook, Prospects
from sangar.games.over_the_top.bots.posts import Post
from sangar.games.over_the_top.bots.routes import turns_to
from sangar.games.over_the_top.bots.worth import men_in, middle_man
from sangar.games.over_the_top.formations import move_into_cover
from sangar.games.over_the_top.formations.reach import Heading, Reach, compass, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point, moved, nearest, vector
from sangar.games.over_the_top.rules.movement import MOVE, Move

_HEADINGS = compass(12)
WORTH_THE_BOTHER = 0.05
_FILINGS_TRIED = 2
_MARCHES_TRIED = 4
_SPOTS_A_PIECE = 3
_MAY_NOT_FIT = 0.15
"""Filing is slow to work out, and often falls short of its promise."""
_FILED = 45
"""About how far to each side of a spot a unit reaches when it has filed in."""
_DRIFT, _DASH = 0.3, 8
"""What a turn's progress is worth with time in hand, and with none."""
_HUNT = 1.5
_UNLIKE = 60
_FIRM = 4
"""Figures in an objective, so that a few losses do not give it up."""


class Idea(NamedTuple):
    """A move that has been judged roughly, and is worked out only if it promises enough."""

    promise: float
    post: Post
    files: bool
    work_out: Callable[[], Move | None]


class Manoeuvres:
    def __init__(self, outlook: Outlook, unit: Unit, mission: Mission, *, hasty: bool) -> None:
        self._state = outlook.state
        self._ground = outlook.ground
        self._unit = unit
        self._mission = mission
        self._hasty = hasty
        objective = mission.objective
        self.races = bool(objective and is_strong(outlook.ground, objective.outline))
        self._urgency = _urgency(mission, outlook.temper.race if self.races else _DRIFT)
        self.prospects = Prospects(outlook, unit)

    def best(self) -> Move | None:
        """None when the unit does best to stay."""
        best, to_beat = None, self.worth(self._unit.figures) + WORTH_THE_BOTHER
        tries = {True: _FILINGS_TRIED, False: _MARCHES_TRIED}
        for promise, _, files, work_out in self.ideas():
            if promise <= to_beat:
                break
            tries[files] -= 1
            move = work_out() if tries[files] >= 0 else None
            if move and (worth := self.worth(move.figures)) > to_beat:
                best, to_beat = move, worth + WORTH_THE_BOTHER
        return best

    def various(self, count: int) -> list[Move]:
        """The script's own choice, the best moves unlike it, and a march on each objective."""
        moves = [move] if (move := self.best()) else []
        taken = [self.prospects.post(move.figures) for move in moves]
        for _, post, files, work_out in self.ideas():
            if len(moves) >= count:
                break
            if files or all(p.cover < post.cover or dist(p.at, post.at) > _UNLIKE for p in taken):
                taken.append(post)
                moves += filter(None, [work_out()])
        reach, start = Reach(self._state, self._unit), middle_man(self._unit.figures)
        objectives = self._state.scenario.objectives
        goals = [nearest(start, inner_points(objective.outline)) for objective in objectives]
        for goal in sorted(goals, key=partial(dist, start))[:2]:
            moves += filter(
                None, [reach.furthest(heading_of(vector(start, goal)), dist(start, goal) + 30)]
            )
        return list({move.figures: move for move in moves}.values())

    def ideas(self) -> list[Idea]:
        """The most promising first."""
        return sorted([*self._marches(), *self._filings()], key=lambda idea: -idea.promise)

    def worth(self, figures: tuple[Point, ...]) -> float:
        post = self.prospects.post(figures)
        return self.prospects.worth(post) + self.progress(post.at, figures)

    def progress(self, at: Point, figures: tuple[Point, ...]) -> float:
        goal, _, objective, near_enough = self._mission
        if objective and (holding := men_in(objective, figures)):
            return self._urgency * (1 + min(holding, _FIRM) / _FIRM) / 2
        return -self._urgency * max(turns_to(self._ground, at, goal) - near_enough / MOVE, 0)

    def _marches(self) -> Iterator[Idea]:
        figures, prospects = self._unit.figures, self.prospects
        reach, here = Reach(self._state, self._unit), prospects.post(figures)
        for heading, distance in self._steps(reach, here.at):
            by = x, y = round(heading[0] * distance), round(heading[1] * distance)
            there = tuple([(u + x, v + y) for u, v in figures])
            at = moved(here.at, by)
            post = Post(at, moved(here.left, by), moved(here.right, by), prospects.cover(there))
            promise = prospects.worth(post) + self.progress(at, there)
            yield Idea(promise, post, False, partial(reach.furthest, heading, distance))

    def _steps(self, reach: Reach, start: Point) -> Iterator[tuple[Heading, float]]:
        goal = self._mission.goal
        if start != goal:
            direct = heading_of(vector(start, goal))
            most = reach.limit(direct)
            yield direct, most
            yield direct, min(dist(start, goal), most * 0.6)
        for n, heading in enumerate(_HEADINGS):
            if most := reach.limit(heading):
                yield heading, most
                if n % 2:
                    yield heading, most / 2

    def _filings(self) -> Iterator[Idea]:
        state, unit = self._state, self._unit
        for piece, spots in cover_spots(state, unit, self._mission.goal, _SPOTS_A_PIECE):
            ideas = []
            for at in spots:
                post = Post(at, moved(at, (-_FILED, 0)), moved(at, (_FILED, 0)), piece.hits_lost)
                promise = self.prospects.worth(post) + self.progress(at, (at,) * _FIRM)
                work_out = partial(move_into_cover, state, unit, piece, at, hasty=self._hasty)
                ideas.append(Idea(promise - _MAY_NOT_FIT, post, True, work_out))
            yield max(ideas, key=lambda idea: idea.promise)


def _urgency(mission: Mission, at_leisure: float) -> float:
    """Objectives count only at the end, so the fight comes first for as long as time allows."""
    if mission.in_hand == inf:
        return _DRIFT / 2
    lateness = 1 / max(mission.in_hand, 1) ** 2
    if mission.objective is None:
        return _DRIFT + _HUNT * lateness
    return at_leisure + _DASH * lateness
