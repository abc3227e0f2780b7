"""The `veteran` level: it tries `regular`'s choices and their rivals in rollouts.

Once a turn it picks a stance and a goal for each unit, and then a move for each. It also searches
its deployment, the initiative, its volleys and its charges.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from math import dist
from typing import NamedTuple, TypeVar

import numpy as np

from sangar.bots import Advice
from sangar.core import Message, Refusal, odds
from sangar.games.over_the_top.bots import reasons
from sangar.games.over_the_top.bots.aims import aims_from, joined, true_post
from sangar.games.over_the_top.bots.attacks import Fire, Gunnery
from sangar.games.over_the_top.bots.decisions import BARRED, FEATURES
from sangar.games.over_the_top.bots.forecast import NO_GOAL, Forecast, forecast_of, placing
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.moves import (
    dash,
    deploy_at,
    move_into,
    move_to,
    order_for,
    stretch_between,
    way_into,
)
from sangar.games.over_the_top.bots.regular import Choices, Intent, Regular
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
from sangar.games.over_the_top.rules.movement import Move, plan_move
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
_BEST_POSTS, _APART = 4, 70
_GOALS_TRIED = 3
_HOPELESS = 6
"""A move that scores this much less than the best is not tried."""
_GRAZED = 0.25
"""The mean loss to a template that a move may risk."""
_MOVE_AND_CHARGE = 2.7
"""In moves, between the middles of two units."""
_LAST_TURNS = 2
_ATTACKS_TRIED = 3
_WORTH_TRYING = 0.35
"""A volley's share of the value of the best."""
_FIRST_LOSSES, _OTHER_LOSSES = 6, 7
"""The purposes of the dice for an attack that is being tried."""


class Option(NamedTuple):
    """A legal move. With the unit's own figures it stays, and with none it leaves the table."""

    figures: tuple[Point, ...]
    score: float
    reason: Message | None = None
    intent: Intent | None = None
    """For making it again, if a friend has moved into its way."""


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
        tried = _spread_out(battle.ground.x[posts], battle.ground.y[posts], scores, 8, 2 * _APART)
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
            figures, _, reason, intent = plan[unit.figures]
            if not figures and exit_for(state, unit):
                yield Advice(ExitOrder(unit.id), reason)
            elif figures != unit.figures and (move := self._still_legal(unit, figures, intent)):
                yield Advice(order_for(move), reason)

    def _still_legal(self, unit: Unit, to: tuple[Point, ...], intent: Intent | None) -> Move | None:
        with suppress(Refusal):
            return plan_move(self.state, unit, to)
        return self.fitted(unit, intent)

    def _searched_moves(self, units: list[Unit], share: float) -> dict[tuple[Point, ...], Option]:
        """By where each unit stands."""
        planned = self._planned(units, self.budget(0.3 * share, turns=3))
        tactics, expected = (
            Tactics(Situation(planned.take(np.zeros(1, np.intp)), self.side)),
            self.state.draft(),
        )
        options = []
        for unit in units:
            options.append(self._options(expected, tactics, unit))
            # The next unit's options keep clear of where this one is likeliest to go.
            if (
                likeliest := max(options[-1], key=lambda option: option.score).figures
            ) != unit.figures:
                expected.put(unit.at(likeliest))
                post = planned.battle.ground.post_of(centre(likeliest or unit.figures))
                tactics.move(planned.battle.number[unit.id], np.array([post]), np.ones(1, bool))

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

    def _planned(self, units: list[Unit], budget: Budget) -> Forecast:
        """The forecast with the best stance, and with goals for the units that should be sent."""
        battle, stakes = self.forecast.battle, self.forecast.stakes(self.side)
        numbers, moves = [battle.number[unit.id] for unit in units], self.forecast.moves_to_goals()
        goals = [
            np.array([NO_GOAL, *self._goals_in_reach(moves[:, n, 0], stakes.last)]) for n in numbers
        ]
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

    def _goals_in_reach(self, moves: Array, left: Array) -> list[int]:
        """The nearest that can still score."""
        nearest = moves.argsort(kind="stable").tolist()
        return [goal for goal in nearest if left[goal] and moves[goal] <= left[goal] + 0.5][
            :_GOALS_TRIED
        ]

    def _options(self, state: State, tactics: Tactics, unit: Unit) -> list[Option]:
        battle, choices = tactics.forecast.battle, self.choices(tactics, unit)
        found = {unit.figures: Option(unit.figures, 0)}
        for n in self._promising(tactics, unit, choices):
            intent = self.intent(tactics, unit, choices, n)
            if move := move_to(
                state, battle, unit, intent.post, intent.limit, onward=intent.onward
            ):
                option = Option(move.figures, float(choices.scores[n]), intent.reason, intent)
                found.setdefault(move.figures, option)
        best = max(option.score for option in found.values())
        for figures, reason in self._moves_into_goals(state, tactics, unit):
            found.setdefault(figures, Option(figures, best - 0.5, reason))
        for figures, reason in self._dashes(state, tactics, unit):
            found.setdefault(figures, Option(figures, best - 1, reason))
        if exit_for(self.state, unit):
            found[()] = Option((), best, Message("ott.reason.exits", {"unit": unit.id}))
        if choices.shelled[0] > _GRAZED and len(found) > 1 and tactics.forecast.turns_left > 1:
            del found[unit.figures]  # rollouts do not know of templates
        return [*found.values()]

    def _promising(self, tactics: Tactics, unit: Unit, choices: Choices) -> list[int]:
        """The best posts that differ, the best for each single aim, and the ways to goals."""
        battle, number = tactics.forecast.battle, tactics.forecast.battle.number[unit.id]
        posts, gains, safest = choices.posts, choices.changes, choices.shelled.min()
        is_open = (choices.scores > -BARRED / 2) & (choices.shelled <= safest + _GRAZED)
        scores = np.where(is_open, choices.scores, -BARRED)
        scores[0] = -BARRED
        found = _spread_out(
            battle.ground.x[posts], battle.ground.y[posts], scores, _BEST_POSTS, _APART
        )
        for names in (("fire",), ("charge",), ("danger", "exposure", "charged"), ("cover",)):
            found.append(int((scores + 3 * gains[[*map(FEATURES.index, names)]].sum(0)).argmax()))
        moves, stakes = tactics.forecast.moves_to_goals(), tactics.forecast.stakes(self.side)
        for goal in self._goals_in_reach(moves[:, number, 0], stakes.last):
            march = battle.moves_to.take(battle.march_row[goal, number] + posts)
            found.append(int((scores - 10 * march).argmax()))
        least = scores.max() - _HOPELESS if tactics.forecast.turns_left > _LAST_TURNS else -BARRED
        return [n for n in dict.fromkeys(found) if is_open[n] and n and scores[n] > least]

    def _moves_into_goals(
        self, state: State, tactics: Tactics, unit: Unit
    ) -> Iterator[tuple[tuple[Point, ...], Message]]:
        """Moves that posts are too coarse for, into goals that are about to score."""
        battle, stakes = tactics.forecast.battle, tactics.forecast.stakes(self.side)
        moves = tactics.forecast.moves_to_goals()[:, battle.number[unit.id], 0]
        due = self._goals_in_reach(moves, 2 * (stakes.last > 0) * (stakes.due <= _LAST_TURNS))
        goals, names = battle.goals.all, {n: reasons.place_name(battle, n) for n in due}
        for n in due:
            if not goals[n].has(unit.figures) and (move := move_into(state, unit, goals[n])):
                yield (
                    move.figures,
                    Message("ott.reason.enters", {"unit": unit.id, "place": names[n]}),
                )
        for n, m in combinations(due, 2):
            if move := stretch_between(state, unit, goals[n], goals[m]):
                params = {"unit": unit.id, "place": names[n], "other": names[m]}
                yield move.figures, Message("ott.reason.stretches", params)

    def _dashes(
        self, state: State, tactics: Tactics, unit: Unit
    ) -> Iterator[tuple[tuple[Point, ...], Message]]:
        """Moves that lose no ground: to a goal that is only just in time, and to charge."""
        battle, stakes = tactics.forecast.battle, tactics.forecast.stakes(self.side)
        moves = tactics.forecast.moves_to_goals()[:, battle.number[unit.id], 0]
        for goal in self._goals_in_reach(moves, stakes.due * (stakes.last > 0)):
            if moves[goal] > max(stakes.due[goal] - 0.7, 1) and (
                move := dash(state, unit, [way_into(battle.goals.all[goal], unit)])
            ):
                yield move.figures, reasons.for_hurrying(battle, unit, goal)
        middle, reach = centre(unit.figures), _MOVE_AND_CHARGE * unit.bought.type.move
        near = (e for e in state.enemies(unit.side) if dist(centre(e.figures), middle) < reach)
        for enemy in sorted(near, key=lambda e: dist(centre(e.figures), middle))[:2]:
            if closer := dash(state, unit, enemy.figures):
                yield closer.figures, reasons.for_closing(unit, enemy)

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
        state, fires = self.state, gunnery.fires(self.state, unit)[:_ATTACKS_TRIED]
        if not fires or fires[0].weapons:  # a rollout cannot fire the rest of a split volley
            return next(iter(fires), None)
        fires = [f for f in fires if not f.weapons and f.value > _WORTH_TRYING * fires[0].value]
        numbers = self.forecast.battle.number

        def play(forecast: Forecast, fire: Fire) -> None:
            kills = _drawn(fire.volley.odds(), forecast.chances(_FIRST_LOSSES, 1)[0])
            inflict(forecast, numbers[fire.volley.target.id], kills)
            forecast.still[numbers[unit.id]] = False
            self._finish(forecast, "shooting", [unit.id, *(fired.unit for fired in state.fired)])

        return self._best_attack([(_PER_FIGURE * fire.value, fire) for fire in fires], play)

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


def _spread_out(x: Array, y: Array, scores: Array, count: int, apart: float) -> list[int]:
    """The best points that are no nearer to each other than `apart`."""
    found: list[int] = []
    for n in (-scores).argsort(kind="stable").tolist():
        if len(found) < count and all(dist((x[n], y[n]), (x[m], y[m])) >= apart for m in found):
            found.append(n)
    return found


def _drawn(counts: odds.Counts, chances: Array) -> Array:
    """A count for each number between 0 and 1, by the exact odds."""
    outcomes = sorted(counts)
    bounds = np.cumsum([float(counts[outcome]) for outcome in outcomes[:-1]])
    return np.array(outcomes)[bounds.searchsorted(chances)]
