"""The `veteran` level: it tests each unit's best moves in rollouts of the rest of the battle.

This is portfolio greedy search (Churchill and Buro, 2013): every unit starts with a scripted
schedule, and one unit at a time takes the schedule that does best with the others fixed.
"""

import math
from collections.abc import Callable
from functools import cache, cached_property
from heapq import nlargest
from math import dist
from statistics import median

from sangar.core import Refusal
from sangar.games.over_the_top.arranging.reach import compass
from sangar.games.over_the_top.bots.bombardments import hazard
from sangar.games.over_the_top.bots.evaluation import (
    AGGRESSIVE,
    CAUTIOUS,
    Evaluation,
    FigureEvaluation,
)
from sangar.games.over_the_top.bots.missions import Mission, missions
from sangar.games.over_the_top.bots.movement import MIN_GAIN
from sangar.games.over_the_top.bots.regular import Regular
from sangar.games.over_the_top.bots.rollouts import HORIZON, Forecast
from sangar.games.over_the_top.bots.schedules import Planner, Schedule
from sangar.games.over_the_top.bots.stakes import lead
from sangar.games.over_the_top.bots.terrain import shared_terrain
from sangar.games.over_the_top.bots.values import Footprint, figures_in, mean_kills, turns_left
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.measuring import Point, moved
from sangar.games.over_the_top.rules.movement import Move, ground_for, plan_move
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import State

_LAST_TURNS = 3
_TIME_TO_SPARE = 3.5
"""In turns. A march under fire takes longer than the missions estimate."""
_DECISIVE = 0.75
"""The share of the men that must fall for fire alone to end the battle."""
_PER_KILL = 0.3
"""Added to a figure's value, since armies break by their count of losses."""
_BIG_TARGETS = 0.3
"""An exponent that favours large targets, since only large units can hurt figures in cover."""
_MIN_CHARGE_GAIN = 0.3
_SEARCH_BUDGET = 90
"""The units searched in a phase, times the army's size. The rear units move without search."""
_MOVES_TRIED = 8
_PLACES_REFINED = 3
_NUDGES = [[(round(x * far), round(y * far)) for x, y in compass(8)] for far in (28, 12)]
_FORECAST_ERROR = 0.6
"""A difference in the forecast, in figures, that may mean nothing."""
_WIN_VALUE = 15
"""The value of a win in figures, to add the forecast to the evaluation of the coming turn."""
_MISSION_WEIGHT = 0.3
"""The weight of a mission's progress. The forecast alone is too optimistic about arrival."""
_SPARE_TURNS = 2
"""The enemy is expected to reach an objective with this many turns to spare."""


class _Cautious(Regular):
    """`veteran` without its search. It fights from cover, and lets the enemy cross the open."""

    hasty = False

    @cached_property
    def evaluation(self) -> Evaluation:
        last_chance = turns_left(self.state) <= _LAST_TURNS and lead(self.believed) <= 0
        return FigureEvaluation(
            self.believed, AGGRESSIVE if last_chance or self.must_set_out else CAUTIOUS
        )

    @cached_property
    def must_set_out(self) -> bool:
        """Whether fire alone is too slow to win, and there are few turns to spare."""
        state = self.state
        if lead(self.believed) > 0 or _losses_by_the_end(state) >= _DECISIVE:
            return False
        spare_turns = [
            self.missions(unit).spare_turns for unit in state.army(state.side) if not unit.broken
        ]
        return bool(spare_turns) and median(spare_turns) < _TIME_TO_SPARE

    def volley_value(self, volley: Volley) -> float:
        value = super().volley_value(volley)
        if not value or turns_left(self.state) == 1:  # attrition pays only in later turns
            return value
        value += _PER_KILL * mean_kills(volley.pool, volley.hits_lost)
        return value * math.pow(volley.target.strength, _BIG_TARGETS)

    def charge_value(self, charge: Charge) -> float:
        return super().charge_value(charge) - _MIN_CHARGE_GAIN

    def still_to_act(self, done: tuple[str, ...]) -> list[Unit]:
        """Skipped units come last, since a player who asks for a hint acts in any order."""
        later = super().still_to_act(done)
        waiting = [u for u in super().still_to_act(()) if u.id not in done and u not in later]
        return later + waiting


def _losses_by_the_end(state: State) -> float:
    """The share of all the men that will have fallen, at the rate so far."""
    left = sum(unit.strength for unit in state.units.values())
    full = sum(unit.strength for unit in state.scenario.units)
    return (1 - left / full) * state.scenario.turns / max(state.turn - 1, 1)


class Veteran(_Cautious):
    def move(self, unit: Unit) -> Move | None:
        searches = self.believed.enemies(unit.side) and unit in self._front_line()
        if not searches or self.missions(unit).exits:  # rollouts score only objectives
            return super().move(unit)
        move_search = self.move_search(unit)
        unit_evaluation, search = (
            move_search.unit_evaluation,
            _ScheduleSearch(self.evaluation, unit, self.missions),
        )
        urgency = 1 if move_search.races or self.must_set_out else _MISSION_WEIGHT

        @cache
        def now(figures: tuple[Point, ...]) -> float:
            footprint = unit_evaluation.footprint(figures)
            mission = urgency * move_search.progress(footprint.at, figures)
            min_gain = MIN_GAIN * (figures != unit.figures)
            value = unit_evaluation.value(footprint, unit.at(figures)) + mission - min_gain
            # A rollout places a unit by three points, which can miss the edge of a template.
            unforeseen = _WIN_VALUE * hazard(self.state, unit, figures)
            return (
                value
                - move_search.needless_risk(figures)
                - unforeseen * (turns_left(self.state) > 1)
            )

        @cache
        def in_the_end(figures: tuple[Point, ...]) -> float:
            return now(figures) + _WIN_VALUE * search.best_from(
                unit_evaluation.footprint(figures), figures
            )

        places = [unit.figures, *(move.figures for move in move_search.alternatives(_MOVES_TRIED))]
        places = nlargest(_PLACES_REFINED, places, key=in_the_end)
        # The forecast is too coarse to rank neighbouring places, so it only caps a refined value.
        judged = []
        for rough in places:
            fine = self._refined(unit, rough, now)
            value = min(
                in_the_end(rough) + now(fine) - now(rough), in_the_end(fine) + _FORECAST_ERROR
            )
            judged += [(in_the_end(rough), rough), (value, fine)]
        _, best = max(judged, key=lambda found: found[0])
        return None if best == unit.figures else plan_move(self.state, unit, best)

    def _refined(
        self, unit: Unit, figures: tuple[Point, ...], value: Callable[[tuple[Point, ...]], float]
    ) -> tuple[Point, ...]:
        """The best position within a few small steps of `figures`."""
        for nudges in _NUDGES:
            beside = [tuple(moved(figure, by) for figure in figures) for by in nudges]
            figures = max([figures, *(f for f in beside if self._may_stand(unit, f))], key=value)
        return figures

    def _may_stand(self, unit: Unit, figures: tuple[Point, ...]) -> bool:
        try:
            plan_move(self.state, unit, figures)
        except Refusal:
            return False
        return True

    def _front_line(self) -> list[Unit]:
        state, evaluation = self.believed, self.evaluation
        enemies = [evaluation.middle(enemy) for enemy in state.enemies(state.side)]
        army = state.army(state.side)
        army.sort(key=lambda unit: min(dist(evaluation.middle(unit), enemy) for enemy in enemies))
        return army[: _SEARCH_BUDGET // len(army)]


class _ScheduleSearch:
    """Searches the schedules of the units near one that is about to move."""

    def __init__(
        self, evaluation: Evaluation, unit: Unit, our_missions: Callable[[Unit], Mission]
    ) -> None:
        self._state = state = evaluation.state
        self._unit = unit
        ours = evaluation.nearest(unit, state.army(unit.side))
        theirs = evaluation.nearest(unit, state.enemies(unit.side))
        self._forecast = Forecast(state, ours, theirs)
        self._plans: dict[str, Schedule] = {}
        their_missions = missions(_for_the_enemy(state))
        for enemy in theirs:
            staying = self._staying(evaluation.footprint(enemy), enemy.figures)
            self._plans[enemy.id] = staying
            if not enemy.broken and not state.is_frozen(enemy):
                self._plans[enemy.id] = _scripted(
                    self._planner(enemy), staying, their_missions(enemy)
                )
        stays = {u.id: self._staying(evaluation.footprint(u), u.figures) for u in ours}
        for friend in ours:
            self._plans[friend.id] = stays[friend.id]
            if not friend.broken and not state.is_frozen(friend):
                self._plans[friend.id] = _scripted(
                    self._planner(friend), stays[friend.id], our_missions(friend)
                )
        for friend in ours:
            if friend.id != unit.id and not friend.broken and not state.is_frozen(friend):
                _, self._plans[friend.id] = self._improved(friend, stays[friend.id])

    def best_from(self, footprint: Footprint, figures: tuple[Point, ...]) -> float:
        return self._improved(self._unit, self._staying(footprint, figures))[0]

    def _planner(self, unit: Unit) -> Planner:
        state = self._state
        made = 1 if unit.side == state.side else state.second_sequence
        ground, moves = shared_terrain(ground_for(state, unit)), min(turns_left(state), HORIZON)
        return Planner(ground, state.scenario.objectives, moves - made, unit.bought.type.move)

    def _improved(self, unit: Unit, staying: Schedule) -> tuple[float, Schedule]:
        tried = [
            (self._forecast.roll_out(self._plans | {unit.id: plan}), plan)
            for plan in self._planner(unit).portfolio(staying)
        ]
        return max(tried, key=lambda found: found[0])

    def _staying(self, footprint: Footprint, figures: tuple[Point, ...]) -> Schedule:
        held = [o.outline for o in self._state.scenario.objectives if figures_in(o, figures)]
        return Schedule((footprint,), frozenset(held))


def _scripted(planner: Planner, staying: Schedule, mission: Mission) -> Schedule:
    if mission.objective:
        return planner.to_objective(staying, mission.objective.outline, _SPARE_TURNS)
    if mission.spare_turns < 0:
        return planner.towards(staying, mission.goal, 550)
    return planner.taking_cover(staying)


def _for_the_enemy(state: State) -> State:
    turned = state.draft()
    turned.side = state.scenario.enemy_of(state.side)
    return turned
