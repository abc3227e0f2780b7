"""The third opponent. It tries each of a unit's best moves in a forecast of the rest of the battle.

This is portfolio greedy search (Churchill and Buro, 2013): every unit starts with the script's
timetable, and one unit at a time takes whichever does best with the others held as they are.
"""

from math import dist

from sangar.over_the_top.rules.army import Unit
from sangar.over_the_top.rules.measuring import Point
from sangar.over_the_top.rules.movement import Move
from sangar.over_the_top.rules.state import State
from sangar.over_the_top.tactics.forecast import HORIZON, Forecast
from sangar.over_the_top.tactics.missions import Mission, missions
from sangar.over_the_top.tactics.outlook import Outlook
from sangar.over_the_top.tactics.posts import Post
from sangar.over_the_top.tactics.regular import Regular
from sangar.over_the_top.tactics.timetables import Planner, Timetable
from sangar.over_the_top.tactics.worth import men_in, turns_left

_UNITS_SEARCHED = 10
"""In a phase. In a larger army, those furthest from the enemy move by the script."""
_MOVES_TRIED = 8
_A_WIN = 12
"""In figures, to weigh the forecast against the script's view of the coming turn."""
_THE_MISSION = 0.2
_PROSPECTS = 1.0
_IN_HAND = 2
"""The enemy is expected to reach an objective with this many turns to spare."""


class Veteran(Regular):
    def move(self, unit: Unit) -> Move | None:
        if unit not in self._front_line():
            return super().move(unit)
        manoeuvres = self.manoeuvres(unit)
        search = _Search(self.outlook, unit)

        def worth(move: Move | None) -> float:
            figures = (move or unit).figures
            post = manoeuvres.prospects.post(figures)
            return (
                _A_WIN * search.best_from(post, figures)
                + _PROSPECTS * manoeuvres.prospects.worth(post)
                + _THE_MISSION * manoeuvres.progress(post.at, figures)
                + 0.05 * (move is None)
            )

        return max([None, *manoeuvres.various(_MOVES_TRIED, search.objectives)], key=worth)

    def _front_line(self) -> list[Unit]:
        state, outlook = self.state, self.outlook
        enemies = [outlook.middle(enemy) for enemy in state.enemies(state.side)]
        army = state.army(state.side)
        army.sort(key=lambda unit: min(dist(outlook.middle(unit), enemy) for enemy in enemies))
        return army[:_UNITS_SEARCHED]


class _Search:
    """The timetables of the units around one that is about to move."""

    def __init__(self, outlook: Outlook, unit: Unit) -> None:
        self._state = state = outlook.state
        self._unit = unit
        ours = outlook.nearest(unit, state.army(unit.side))
        theirs = outlook.nearest(unit, state.enemies(unit.side))
        self._forecast = Forecast(state, ours, theirs)
        self._plans: dict[str, Timetable] = {}
        moves = min(turns_left(state), HORIZON)
        objectives = state.scenario.objectives
        self._planner = Planner(outlook.ground, objectives, moves - 1)
        self.objectives = objectives

        their_planner = Planner(outlook.ground, objectives, moves - state.second_sequence)
        their_missions = missions(_for_the_enemy(state))
        for enemy in theirs:
            staying = self._staying(outlook.post(enemy), enemy.figures)
            self._plans[enemy.id] = staying
            if not enemy.broken:
                self._plans[enemy.id] = _scripted(their_planner, staying, their_missions(enemy))
        stays = {u.id: self._staying(outlook.post(u), u.figures) for u in ours}
        our_missions = missions(state)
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
    return staying


def _for_the_enemy(state: State) -> State:
    turned = state.draft()
    turned.side = state.scenario.enemy_of(state.side)
    return turned
