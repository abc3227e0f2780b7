"""The `veteran` level: it tests strategies once a turn, and single orders when the end is near.

Both tests are rollouts of `Player` in the real rules. The budget is in work, so games repeat.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import sqrt
from random import Random

import numpy as np

from sangar.bots import Advice
from sangar.bots.search import Search
from sangar.bots.win_chance import logistic
from sangar.core import Match, Refusal
from sangar.games.afrika_korps.bots.alternatives import Alternative, alternatives
from sangar.games.afrika_korps.bots.belief import believed_state
from sangar.games.afrika_korps.bots.deployment import set_up
from sangar.games.afrika_korps.bots.evaluation import Option
from sangar.games.afrika_korps.bots.maps import Values
from sangar.games.afrika_korps.bots.missions import Focus, Strategy
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.rollouts import Rollout
from sangar.games.afrika_korps.bots.stakes import Stakes, lead
from sangar.games.afrika_korps.bots.weights import tuned
from sangar.games.afrika_korps.bots.win_chance import WIN_MODEL
from sangar.games.afrika_korps.rules.orders import PASS
from sangar.games.afrika_korps.rules.state import State

WORK = 10_000
"""For a turn, in orders of a battle with `_USUAL_PIECES`."""
_USUAL_PIECES = 40
_HORIZON = 3
"""The most turns for which a strategy is played out. A large battle allows fewer."""
_ENOUGH_ROLLOUTS = 24
_CARRIED = 0.5
"""The share of its boldness that a piece keeps from one turn to the next."""
_MOST_ROLLOUTS = 120
_LEAST_ROLLOUTS = 16
"""With fewer for one choice, luck would decide it."""
_MOST_OPTIONS = 16
_TEAMS_TESTED, _FOCUSES_TESTED = 5, 4
_BOLDNESS = (0.0, 1.0, -1.0)
_SAME_DICE = 4
"""The rollouts of strategies that share one seed."""
_PRIOR = 6
"""In rollouts: how firmly a change of strategy is at first believed to make no difference."""
_SIGNIFICANT = 0.5
"""In standard errors."""
_DECIDED = 0.02
_SET_UPS = 4
_DOUBT = 0.3
"""Over the root of the rollouts: what an order must gain on the first thought."""


class Veteran:
    def __init__(self, side: str) -> None:
        self.side, self.player = side, Player(side, tuned())
        self._turn, self._work_left = 0, 0.0

    def advise(self, match: Match[State], random: Random) -> Advice:
        state = match.state
        if routine := self.player.routine(state):
            return routine
        if state.phase != "setup" and state.turn != self._turn:
            self._begin_turn(state, random)
        search = self._best_set_up if state.phase == "setup" else self._best_order
        option, missions = search(match, random)
        if missions:
            self.player = self.player.with_missions(missions)
        return self.player.take(option)

    def _begin_turn(self, state: State, random: Random) -> None:
        self._turn, self._work_left = state.turn, WORK
        player, turns_left = self.player, state.scenario.turns - state.turn + 1
        kept = {id: amount * _CARRIED for id, amount in player.strategy.boldness.items()}
        player.strategy = Strategy(player.strategy.focus, kept)
        # A bot that joins in the middle of a turn may be asked afresh for each order.
        has_begun = state.phase != "segment" or any(piece.spent for piece in state.army(self.side))
        if turns_left > 1 and not has_begun:
            world = believed_state(state, self.side)
            if _DECIDED < WIN_MODEL.chance(world, self.side) < 1 - _DECIDED:
                player.strategy = self._best_strategy(state, world, random)
        player.replan(state)

    def _best_strategy(self, state: State, world: State, random: Random) -> Strategy:
        """Every rollout answers all the questions at random, and a regression tells them apart.

        That takes far fewer rollouts than comparing whole strategies would.
        """
        rows: list[Values] = []
        values: list[float] = []
        until = min(state.turn + _HORIZON, state.scenario.turns + 1)
        keep = WORK / 2 * (self._rollouts_for_an_order(world, WORK / 2) >= _LEAST_ROLLOUTS)
        while until > state.turn + 1 and _ENOUGH_ROLLOUTS * _cost(world, until) > WORK - keep:
            until -= 1
        if _LEAST_ROLLOUTS * _cost(world, until) > WORK - keep:
            return self.player.strategy
        questions = self._questions(state)
        while len(values) < _MOST_ROLLOUTS and self._work_left > keep + _SAME_DICE * _cost(
            world, until
        ):
            seed, tried, outcomes = random.getrandbits(60), [], []
            for answers in _balanced(questions, random):
                player = self.player.with_strategy(_combined(questions, answers))
                rollout = self._rollout(world, player, seed)
                outcomes.append(self._finish(rollout, until))
                chosen = [
                    n == given
                    for q, given in zip(questions, answers, strict=True)
                    for n in range(1, len(q))
                ]
                tried.append([*chosen, rollout.luck(self.side)])
            rows += list(np.array(tried) - np.mean(tried, axis=0))
            values += list(np.array(outcomes) - np.mean(outcomes))
        if len(values) < _LEAST_ROLLOUTS:
            return self.player.strategy
        gains = iter(_likely_gains(np.array(rows), np.array(values)))
        best = [int(np.argmax([0, *islice(gains, len(question) - 1)])) for question in questions]
        return _combined(questions, best)

    def _questions(self, state: State) -> list[list[Strategy]]:
        """Each has the present answer first: where to go, and how bold to be."""
        plans = {
            focus: self.player.with_strategy(Strategy(focus)).replan(state)
            for focus in dict.fromkeys(
                [self.player.strategy.focus, None, *_focuses(state, self.side)]
            )
        }
        different: dict[object, Strategy] = {}
        for focus, plan in plans.items():
            different.setdefault(
                tuple(each[:2] for each in plan.missions.values()), Strategy(focus)
            )
        plan = plans[self.player.strategy.focus]
        movers = {p.id for p in state.army(self.side) if p.type.is_combat and p.type.move}
        teams = [team for team in dict.fromkeys(plan.teams.values()) if movers.intersection(team)]
        teams.sort(key=lambda team: -plan.worth_of(team))
        groups = [tuple(plan.missions), *(teams[:_TEAMS_TESTED] if teams[1:] else ())]
        return [
            list(different.values())[: 1 + _FOCUSES_TESTED],
            [Strategy(None, self.player.strategy.boldness)],
            *([Strategy(None, dict.fromkeys(ids, n)) for n in _BOLDNESS] for ids in groups),
        ]

    def _best_set_up(self, match: Match[State], random: Random) -> Alternative:
        """Of several. Once anything has been placed, the rest follows without a search."""
        state, first = match.state, Alternative(set_up(match.state, random))
        placed = any(p.at != state.scenario.pieces[p.id].at for p in state.army(self.side))
        if placed or not first.option.steps[1:] or any(d.side == self.side for d in state.laid):
            return first
        others = (Alternative(set_up(state, random)) for _ in range(_SET_UPS - 1))
        until = min(1 + _HORIZON, state.scenario.turns + 1)
        return self._best(match, first, others, int(WORK / 2 / _cost(state, until)), until, random)

    def _best_order(self, match: Match[State], random: Random) -> Alternative:
        """Each is played out to the end of the game, so this waits until that is affordable."""
        state, first = match.state, Alternative(next(self.player.options(match.state, random)))
        others = alternatives(self.player.look_at(state))
        rollouts = self._rollouts_for_an_order(state, self._work_left)
        return self._best(match, first, others, rollouts, state.scenario.turns + 1, random)

    def _best(
        self,
        match: Match[State],
        first: Alternative,
        others: Iterator[Alternative],
        rollouts: int,
        until: int,
        random: Random,
    ) -> Alternative:
        if rollouts < _LEAST_ROLLOUTS:
            return first
        found = {_orders(first.option): first}
        for other in others:
            found.setdefault(_orders(other.option), other)
            if len(found) >= min(rollouts // 5, _MOST_OPTIONS):
                break
        world, certain = believed_state(match.state, self.side), dict[object, float]()

        def roll_out(_: Match[State], orders: tuple[object, ...], dice: Random) -> float:
            if orders in certain:
                return certain[orders]
            option, missions = found[orders]
            player = self.player.with_missions(missions)
            rollout = self._rollout(world, player, dice.getrandbits(60))
            with suppress(Refusal):  # it may be barred by an enemy who is only assumed
                rollout.give(player.take(option).order)
            if orders == (PASS,):  # the enemy may well pass too, and so end the turn
                player.resting = world.turn
            value = self._finish(rollout, until)
            if not rollout.has_rolled:
                certain[orders] = value
            return value

        rollouts = min(rollouts, _MOST_ROLLOUTS, 30 * len(found))
        search = Search(roll_out, rollouts, margin=_DOUBT / sqrt(rollouts))
        return found[search.best(match, list(found), random)]

    def _rollouts_for_an_order(self, state: State, work: float) -> int:
        """A share of the work for each piece that has yet to act."""
        fresh = sum(p.type.is_unit and not (p.spent or p.aboard) for p in state.army(self.side))
        share = work / (1.5 + fresh / 2) / (3 if state.phase == "opportunity" else 1)
        return min(int(share / _cost(state, state.scenario.turns + 1)), _MOST_ROLLOUTS)

    def _rollout(self, world: State, player: Player, seed: int) -> Rollout:
        """The enemy is now bolder than usual, and now more careful."""
        enemy = Player(world.scenario.enemy_of[self.side], tuned())
        boldness = _BOLDNESS[seed % len(_BOLDNESS)] / 2
        enemy.strategy = Strategy(None, dict.fromkeys(world.scenario.rosters[enemy.side], boldness))
        return Rollout(world, {self.side: player, enemy.side: enemy}, seed)

    def _finish(self, rollout: Rollout, until: int) -> float:
        """The chance of winning, and a little of the margin so that it plays on sensibly."""
        turns = until - rollout.state.turn
        end = rollout.play_until(until)
        self._work_left -= _work(end, rollout.work, turns)
        if end.result:
            return WIN_MODEL.chance(end, self.side) + logistic(lead(end, self.side) / 5) / 5
        log_odds = WIN_MODEL.log_odds(end, self.side)
        return logistic(log_odds) + logistic(log_odds / 4) / 5


def _work(state: State, orders: float, turns: int) -> float:
    """Planning costs as much as several orders, and all of it costs more in a larger battle."""
    pieces = len(state.scenario.pieces)
    return (orders + 8 * turns + 4) * (1 + pieces / _USUAL_PIECES) / 2


def _cost(state: State, until: int) -> float:
    """The work that a rollout is likely to take."""
    pieces = [piece for piece in state.pieces.values() if piece.at]
    turns = until - state.turn
    orders = 1.8 * (len(pieces) * turns - sum(piece.spent for piece in pieces))
    return _work(state, orders, turns)


def _focuses(state: State, side: str) -> list[Focus]:
    hexes = Stakes(state, side).hexes
    exits: list[Focus] = ["exit", "no-exit"] if state.scenario.exit_edges[side] else []
    return [*exits, *sorted(hexes, key=lambda hex: -hexes[hex])[:4], "hunt", "no-hunt"]


def _orders(option: Option) -> tuple[object, ...]:
    return tuple(step.order for step in option.steps)


def _balanced(questions: Sequence[Sequence[Strategy]], random: Random) -> Iterator[tuple[int, ...]]:
    """Answers for the rollouts of one seed. Half of each question's are its present one."""
    columns = []
    for question in questions:
        others = random.sample(range(1, len(question)), min(len(question) - 1, _SAME_DICE // 2))
        column = [*(others * _SAME_DICE)[: _SAME_DICE // 2], *[0] * _SAME_DICE][:_SAME_DICE]
        columns.append(random.sample(column, _SAME_DICE))
    return zip(*columns, strict=True)


def _combined(questions: Sequence[Sequence[Strategy]], answers: Sequence[int]) -> Strategy:
    chosen = [question[n] for question, n in zip(questions, answers, strict=True)]
    boldness: dict[str, float] = {}
    for id, amount in chain.from_iterable(each.boldness.items() for each in chosen):
        boldness[id] = boldness.get(id, 0) + amount
    return Strategy(chosen[0].focus, boldness)


def _likely_gains(rows: Values, values: Values) -> list[float]:
    """Ridge regression's estimate for each column, less a share of its standard error."""
    inverse = np.linalg.inv(rows.T @ rows + _PRIOR * np.eye(rows.shape[1]))
    gains = inverse @ rows.T @ values
    errors = np.sqrt(np.diag(inverse)) * np.std(values - rows @ gains)
    found: list[float] = (gains - _SIGNIFICANT * errors).round(9).tolist()
    return found
