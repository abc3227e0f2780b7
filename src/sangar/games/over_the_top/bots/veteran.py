"""The third opponent. It tries each of a unit's best moves in a forecast of the rest of the battle.

This is portfolio greedy search (Churchill and Buro, 2013): every unit starts with the script's
timetable, and one unit at a time takes whichever does best with the others held as they are.
"""

from collections.abc import Callable
from functools import cache
from heapq import nlargest
from math import dist

from sangar.core import Refusal
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.manoeuvres import WORTH_THE_BOTHER
from sangar.games.over_the_top.bots.missions import Mission, missions
from sangar.games.over_the_top.bots.old_hand import OldHand
from sangar.games.over_the_top.bots.outlook import Outlook
from sangar.games.over_the_top.bots.posts import Post
from sangar.games.over_the_top.bots.timetables import HORIZON, Planner, Timetable
from sangar.games.over_the_top.bots.worth import men_in, turns_left
from sangar.games.over_the_top.formations.reach import compass
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point, moved
from sangar.games.over_the_top.rules.movement import Move, plan_move
from sangar.games.over_the_top.rules.state import State

_EFFORT = 90
"""The units searched in a phase, times the army's size. Those at the rear move by the script."""
_MOVES_TRIED = 8
_POLISHED = 3
_NUDGES = [[(round(x * far), round(y * far)) for x, y in compass(8)] for far in (28, 12)]
_COARSE = 0.6
"""A difference in the forecast, in figures, that may mean nothing."""
_A_WIN = 15
"""In figures, to weigh the forecast against the script's view of the coming turn."""
_THE_MISSION = 0.3
"""The forecast judges when to set out, but it is too hopeful to be trusted with a race."""
_IN_HAND = 2
"""The enemy is expected to reach an objective with this many turns to spare."""


class Veteran(OldHand):
    def move(self, unit: Unit) -> Move | None:
        if not self.state.enemies(unit.side) or unit not in self._front_line():
            return super().move(unit)
        manoeuvres = self.manoeuvres(unit)
        prospects, search = manoeuvres.prospects, _Search(self.outlook, unit, self.missions)
        urgency = 1 if manoeuvres.races or self.must_set_out else _THE_MISSION

        @cache
        def now(figures: tuple[Point, ...]) -> float:
            post = prospects.post(figures)
            mission = urgency * manoeuvres.progress(post.at, figures)
            bother = WORTH_THE_BOTHER * (figures != unit.figures)
            return prospects.worth(post, unit.at(figures)) + mission - bother

        @cache
        def in_the_end(figures: tuple[Point, ...]) -> float:
            return now(figures) + _A_WIN * search.best_from(prospects.post(figures), figures)

        places = [unit.figures, *(move.figures for move in manoeuvres.various(_MOVES_TRIED))]
        places = nlargest(_POLISHED, places, key=in_the_end)
        # The forecast is too coarse to tell a place from the one beside it, but it may forbid it.
        judged = []
        for rough in places:
            fine = self._polished(unit, rough, now)
            worth = min(in_the_end(rough) + now(fine) - now(rough), in_the_end(fine) + _COARSE)
            judged += [(in_the_end(rough), rough), (worth, fine)]
        _, best = max(judged, key=lambda found: found[0])
        return None if best == unit.figures else plan_move(self.state, unit, best)

    def _polished(
        self, unit: Unit, figures: tuple[Point, ...], worth: Callable[[tuple[Point, ...]], float]
    ) -> tuple[Point, ...]:
        """Nudge the unit about, to bring more rifles to bear or to show itself to fewer."""
        for nudges in _NUDGES:
            beside = [tuple(moved(figure, by) for figure in figures) for by in nudges]
            figures = max([figures, *(f for f in beside if self._may_stand(unit, f))], key=worth)
        return figures

    def _may_stand(self, unit: Unit, figures: tuple[Point, ...]) -> bool:
        try:
            plan_move(self.state, unit, figures)
        except Refusal:
            return False
        return True

    def _front_line(self) -> list[Unit]:
        state, outlook = self.state, self.outlook
        enemies = [outlook.middle(enemy) for enemy in state.enemies(state.side)]
        army = state.army(state.side)
        army.sort(key=lambda unit: min(dist(outlook.middle(unit), enemy) for enemy in enemies))
        return army[: _EFFORT // len(army)]


class _Search:
    """The timetables of the units around one that is about to move."""

    def __init__(
        self, outlook: Outlook, unit: Unit, our_missions: Callable[[Unit], Mission]
    ) -> None:
        self._state = state = outlook.state
        self._unit = unit
        ours = outlook.nearest(unit, state.army(unit.side))
        theirs = outlook.nearest(unit, state.enemies(unit.side))
        self._forecast = Forecast(state, ours, theirs)
        self._plans: dict[str, Timetable] = {}
        moves = min(turns_left(state), HORIZON)
        objectives = state.scenario.objectives
        self._planner = Planner(outlook.ground, objectives, moves - 1)

        their_planner = Planner(outlook.ground, objectives, moves - state.second_sequence)
        their_missions = missions(_for_the_enemy(state))
        for enemy in theirs:
            staying = self._staying(outlook.post(enemy), enemy.figures)
            self._plans[enemy.id] = staying
            if not enemy.broken:
                self._plans[enemy.id] = _scripted(their_planner, staying, their_missions(enemy))
        stays = {u.id: self._staying(outlook.post(u), u.figures) for u in ours}
        for friend in ours:
            self._plans[friend.id] = stays[friend.id]
            if not friend.broken:
                self._plans[friend.id] = _scripted(
                    self._planner, stays[friend.id], our_missions(friend)
                )
        for friend in ours:
            if friend.id != unit.id and not friend.broken:
                _, self._plans[friend.id] = self._improved(friend, stays[friend.id])

    def best_from(self, post: Post, figures: tuple[Point, ...]) -> float:
        return self._improved(self._unit, self._staying(post, figures))[0]

    def _improved(self, unit: Unit, staying: Timetable) -> tuple[float, Timetable]:
        tried = [
            (self._forecast.roll_out(self._plans | {unit.id: plan}), plan)
            for plan in self._planner.portfolio(staying)
        ]
        return max(tried, key=lambda found: found[0])

    def _staying(self, post: Post, figures: tuple[Point, ...]) -> Timetable:
        held = [o.outline for o in self._state.scenario.objectives if men_in(o, figures)]
        return Timetable((post,), frozenset(held))


def _scripted(planner: Planner, staying: Timetable, mission: Mission) -> Timetable:
    if mission.objective:
        return planner.to_objective(staying, mission.objective.outline, _IN_HAND)
    if mission.in_hand < 0:
        return planner.towards(staying, mission.goal, 550)
    return planner.digging_in(staying)


def _for_the_enemy(state: State) -> State:
    turned = state.draft()
    turned.side = state.scenario.enemy_of(state.side)
    return turned
