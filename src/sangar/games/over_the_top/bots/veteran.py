"""The `veteran` level: it tries `regular`'s choices and their rivals in rollouts.

Once a turn it picks a stance and a goal for each unit, and then a move for each. It also searches
its deployment, the initiative, its volleys and its charges.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from sangar.bots import Advice
from sangar.core import odds
from sangar.games.over_the_top.bots.aims import aims_from, joined, true_post
from sangar.games.over_the_top.bots.attacks import Fire, Gunnery
from sangar.games.over_the_top.bots.decisions import FEATURES
from sangar.games.over_the_top.bots.forecast import NO_GOAL, Forecast, forecast_of, placing
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.moves import (
    deploy_at,
    order_for,
)
from sangar.games.over_the_top.bots.options import (
    LAST_TURNS,
    Option,
    carried_out,
    goals_in_reach,
    options_for,
    spread_out,
)
from sangar.games.over_the_top.bots.regular import Regular
from sangar.games.over_the_top.bots.rollouts import (
    Aims,
    fight,
    finish_turn,
    inflict,
    leave,
    play_turn,
)
from sangar.games.over_the_top.bots.search import Begin, Budget, Search
from sangar.games.over_the_top.bots.situation import Situation
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.legal_orders import exit_for
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.deployment import Deploy
from sangar.games.over_the_top.rules.measuring import Point, centre
from sangar.games.over_the_top.rules.orders import ExitOrder
from sangar.games.over_the_top.rules.state import Phase, State

_Attack = TypeVar("_Attack")

STANCES: Sequence[Mapping[str, float]] = (
    {},
    {"danger": 0.4, "exposure": 0.4, "fire": 1.3},
    {"danger": 1.8, "exposure": 1.8, "cover": 1.5},
    {"progress": 2.5, "in_time": 1.5, "holds": 1.5},
    {"progress": 0, "cover": 1.5},
)
"""What each multiplies the weights of features by: as tuned, bold, wary, hurried and patient."""

_PER_SCORE, _PER_FIGURE = 0.012, 0.01
"""The chance of winning that a point of an option's score is expected to add, and a figure."""
_CHANGE_OF_PLAN, _PER_MOVE = -0.012, -0.002
"""Of two plans that do as well, it keeps to the usual one, and to standing still."""
_PLACES_TRIED, _PLACES_APART = 8, 140
_ATTACKS_TRIED, _MOST_PRIOR = 4, 0.03
_WORTH_TRYING = 0.35
"""A volley's share of the value of the best."""
_FIRST_LOSSES, _OTHER_LOSSES = 6, 7
"""The purposes of the dice for an attack that is being tried."""


class Veteran(Regular):
    work = 400_000
    """For one turn, in the units of `Budget`."""

    @cached_property
    def forecast(self) -> Forecast:
        forecast = forecast_of(self.state, self.networks())
        for unit in (unit for unit in self.state.units.values() if unit.figures):
            forecast.post[forecast.battle.number[unit.id]] = true_post(self.state, forecast, unit)
        return forecast

    def budget(self, share: float, turns: int) -> Budget:
        return Budget(self.work * share, turns)

    def search(self, forecast: Forecast | None = None) -> Search:
        return Search(self.state, forecast or self.forecast, self.side, self.random)

    def goes_first(self, has_last_word: bool) -> bool:
        def begin(forecast: Forecast, picks: Array) -> None:
            play_turn(forecast, picks[0] == self.side)

        usual = super().goes_first(has_last_word)
        priors = [0, _CHANGE_OF_PLAN] if usual else [_CHANGE_OF_PLAN, 0]
        return self.search().best([priors], begin, self.budget(0.1, turns=2)) == [0]

    def deploy(self, unit: Unit, posts: Array, scores: Array) -> Deploy:
        state, battle = self.state, self.forecast.battle
        tried = spread_out(
            battle.ground.x[posts], battle.ground.y[posts], scores, _PLACES_TRIED, _PLACES_APART
        )
        options = [deploy_at(state, battle, unit, int(posts[n])) for n in tried]
        put = self._placer(unit, [option.figures for option in options])

        def begin(forecast: Forecast, picks: Array) -> None:
            put(forecast, picks[0])
            if not state.is_setting_up:
                finish_turn(forecast, self.side, "movement")

        army = len(battle.units_of(self.side))
        budget = self.budget((1.2 if state.is_setting_up else 0.5) / army, turns=3)
        priors = (_PER_SCORE * scores[tried]).tolist()
        return options[self.search().best([priors], begin, budget)[0]]

    def moves(self, units: list[Unit]) -> Iterator[Advice]:
        state = self.state
        if not self.search().rollouts(self.budget(0.5, turns=1), rounds=8):
            yield from super().moves(units)
            return
        # Under fog each enemy that comes into view calls for a new plan, but a cheaper one.
        searches = self.recall("searches", None, list[None])
        facts = [enemy.figures for enemy in state.enemies(state.side)]
        plan = self.recall("options", facts, dict[tuple[Point, ...], Option])
        if any(unit.figures not in plan for unit in units):
            plan.update(self._searched_moves(units, share=0.5 ** len(searches)))
            searches.append(None)
        for unit in units:
            figures, _, reason, _ = option = plan[unit.figures]
            if not figures and exit_for(state, unit):
                yield Advice(ExitOrder(unit.id), reason)
            elif figures and figures != unit.figures and (move := carried_out(state, unit, option)):
                yield Advice(order_for(move), reason)

    def _searched_moves(self, units: list[Unit], share: float) -> dict[tuple[Point, ...], Option]:
        """By where each unit stands."""
        planned = self._planned(units, self.budget(0.3 * share, turns=3))
        options, expected = self._options(units, planned)
        places = [[option.figures for option in own] for own in options]
        placers = [self._placer(unit, own) for unit, own in zip(units, places, strict=True)]
        aims = [
            aims_from(expected, planned.battle, unit, own)
            for unit, own in zip(units, places, strict=True)
        ]

        def begin(forecast: Forecast, picks: Array) -> None:
            picked = {}
            for n, unit in enumerate(units):
                placers[n](forecast, picks[n])
                picked[unit.id] = aims[n][..., picks[n]]
            all_aims = joined(forecast.battle, self.side, picked, forecast.copies)
            finish_turn(forecast, self.side, "shooting", aims=all_aims)

        priors = [
            [_PER_SCORE * option.score + _PER_MOVE * bool(option.reason) for option in own]
            for own in options
        ]
        search, budget = self.search(planned), self.budget(0.55 * share, turns=2)
        if not search.rollouts(budget, rounds=7):
            budget = budget._replace(turns=1)
        best = search.best(priors, begin, budget)
        return {unit.figures: own[n] for unit, own, n in zip(units, options, best, strict=True)}

    def _options(self, units: list[Unit], planned: Forecast) -> tuple[list[list[Option]], State]:
        """Each keeps clear of the likeliest moves before it. The state has all those moves."""
        tactics = Tactics(Situation(planned.take(np.zeros(1, np.intp)), self.side))
        options, expected, battle = [], self.state.draft(), planned.battle
        for unit in units:
            options.append(options_for(expected, tactics, unit))
            likeliest = max(options[-1], key=lambda option: option.score).figures
            if likeliest != unit.figures:
                expected.put(unit.at(likeliest))
                post = battle.ground.post_of(centre(likeliest or unit.figures))
                tactics.move(battle.number[unit.id], np.array([post]), np.ones(1, bool))
        return options, expected

    def _planned(self, units: list[Unit], budget: Budget) -> Forecast:
        """The forecast with the best stance, and with goals for the units that should be sent."""
        battle, stakes = self.forecast.battle, self.forecast.stakes(self.side)
        numbers, moves = [battle.number[unit.id] for unit in units], self.forecast.moves_to_goals()
        goals = [np.array([NO_GOAL, *goals_in_reach(moves[:, n, 0], stakes.last)]) for n in numbers]
        factors = np.array([[stance.get(name, 1) for stance in STANCES] for name in FEATURES])
        acted = [battle.number[id] for id in self.state.acted]

        def adopt(forecast: Forecast, picks: Array) -> None:
            forecast.stance[self.side] = factors[:, picks[0]]
            for number, own, picked in zip(numbers, goals, picks[1:], strict=True):
                forecast.assigned[number] = own[picked]

        def begin(forecast: Forecast, picks: Array) -> None:
            adopt(forecast, picks)
            finish_turn(forecast, self.side, "movement", acted)

        counts = [len(STANCES), *map(len, goals)]
        priors = [[0.0] + [_CHANGE_OF_PLAN] * (count - 1) for count in counts]
        planned = self.copy_of_forecast()
        adopt(planned, np.array(self.search().best(priors, begin, budget))[:, None])
        return planned

    def _placer(self, unit: Unit, options: Sequence[tuple[Point, ...]]) -> Begin:
        """Gives the unit, in each copy, the true cover and goals of the figures picked there."""
        state, battle = self.state, self.forecast.battle
        number, there = battle.number[unit.id], [unit.at(each or unit.figures) for each in options]
        places = [placing(battle, unit, each.figures, state.edges[unit.side]) for each in there]
        _, covers, inside = map(np.array, zip(*places, strict=True))
        posts = np.array([true_post(state, self.forecast, each) for each in there])
        still = np.array([each == unit.figures or not unit.figures for each in options])
        leaves = np.array([not each for each in options])

        def put(forecast: Forecast, picks: Array) -> None:
            forecast.post[number], forecast.cover[number] = posts[picks], covers[picks]
            forecast.inside[:, number], forecast.still[number] = inside[picks].T, still[picks]
            leave(forecast, number, leaves[picks])

        return put

    def fire(self, gunnery: Gunnery, unit: Unit) -> Fire | None:
        state, fires = self.state, gunnery.fires(self.state, unit)
        if not fires or fires[0].weapons:  # a rollout cannot fire the rest of a split volley
            return next(iter(fires), None)
        least = _WORTH_TRYING * fires[0].value * (self.forecast.turns_left > LAST_TURNS)
        fires = [fire for fire in fires if not fire.weapons and fire.value > least]
        numbers = self.forecast.battle.number

        def play(forecast: Forecast, fire: Fire) -> None:
            kills = _drawn(fire.volley.odds(), forecast.chances(_FIRST_LOSSES, 1)[0])
            inflict(forecast, numbers[fire.volley.target.id], kills)
            forecast.still[numbers[unit.id]] = False
            self._finish(forecast, "shooting", [unit.id, *(fired.unit for fired in state.fired)])

        priors = [min(_PER_FIGURE * (fires[0].value - fire.value), _MOST_PRIOR) for fire in fires]
        ranked = [(-prior, fire) for prior, fire in zip(priors, fires, strict=True)]
        return self._best_attack(ranked[:_ATTACKS_TRIED], play)

    def charge(self, ranked: list[tuple[float, Charge]]) -> Charge | None:
        numbers = self.forecast.battle.number

        def play(forecast: Forecast, charge: Charge | None) -> None:
            if charge is None:
                self._finish(forecast, "combat", [*numbers])
                return
            melee, everywhere = charge.melee, np.ones(forecast.copies, bool)
            kills = _drawn(melee.defender_losses(), forecast.chances(_FIRST_LOSSES, 1)[0])
            losses = _drawn(melee.charger_losses(), forecast.chances(_OTHER_LOSSES, 1)[0])
            target = np.full(forecast.copies, numbers[melee.defender.id])
            fight(forecast, numbers[melee.charger.id], target, kills, losses, everywhere)
            self._finish(forecast, "combat", [melee.charger.id, *self.state.acted])

        tried = [(_PER_SCORE * gain, charge) for gain, charge in ranked[:_ATTACKS_TRIED]]
        return self._best_attack([(0, None), *tried], play)

    def _best_attack(
        self, ranked: Sequence[tuple[float, _Attack]], play: Callable[[Forecast, _Attack], None]
    ) -> _Attack:
        def begin(forecast: Forecast, picks: Array) -> None:
            for n in np.unique(picks[0]).tolist():
                part = forecast.take(copies := (picks[0] == n).nonzero()[0])
                play(part, ranked[n][1])
                forecast.put(copies, part)
            forecast.turn += 1

        share = 0.3 / max(len(self.state.army(self.state.side)), 4)
        [best] = self.search().best([[prior for prior, _ in ranked]], begin, self.budget(share, 1))
        return ranked[best][1]

    @cached_property
    def _aims(self) -> Aims:
        state, battle = self.state, self.forecast.battle
        units = (unit for unit in state.army(state.side) if not unit.broken)
        by_unit = {unit.id: aims_from(state, battle, unit, [unit.figures]) for unit in units}
        return joined(battle, self.side, by_unit, 1)

    def _finish(self, forecast: Forecast, phase: Phase, done: Sequence[str]) -> None:
        numbers = [forecast.battle.number[id] for id in done]
        finish_turn(forecast, self.side, phase, numbers, self._aims)


def _drawn(counts: odds.Counts, chances: Array) -> Array:
    """A count for each number between 0 and 1, by the exact odds."""
    outcomes = sorted(counts)
    bounds = np.cumsum([float(counts[outcome]) for outcome in outcomes[:-1]])
    return np.array(outcomes)[bounds.searchsorted(chances)]
