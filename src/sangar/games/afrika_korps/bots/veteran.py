"""The `veteran` level: `Player`, with its moves tested in the forecast.

Near the end it also tests single orders, by rollouts in the real rules. Both budgets are in work,
so games repeat.
"""

from contextlib import suppress
from math import sqrt
from random import Random

from sangar.bots import Advice
from sangar.bots.search import Search
from sangar.bots.win_chance import logistic
from sangar.core import Match, Refusal
from sangar.games.afrika_korps.bots.alternatives import Alternative, alternatives
from sangar.games.afrika_korps.bots.belief import is_under_fog
from sangar.games.afrika_korps.bots.evaluation import Option
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.bots.posts import best_posts
from sangar.games.afrika_korps.bots.rollouts import Rollout
from sangar.games.afrika_korps.bots.stakes import lead
from sangar.games.afrika_korps.bots.weights import tuned
from sangar.games.afrika_korps.bots.win_chance import WIN_MODEL
from sangar.games.afrika_korps.rules.orders import PASS
from sangar.games.afrika_korps.rules.state import State

FORECASTS = 4
"""The most in a turn. It makes another whenever an enemy has moved or been hurt."""
WORK = 8_000
"""For a turn's rollouts, in orders of a battle with `_USUAL_PIECES`."""
_USUAL_PIECES = 40
_MOST_ROLLOUTS = 120
_LEAST_ROLLOUTS = 16
"""With fewer for one choice, luck would decide it."""
_MOST_OPTIONS = 16
_DOUBT = 0.3
"""Over the root of the rollouts: what an order must gain on the first thought."""
_WON = 0.99
"""With a better chance of winning than this, it makes no rollouts."""


class Veteran:
    def __init__(self, side: str) -> None:
        self.side, self.player = side, Player(side, tuned())
        self._turn, self._work_left = 0, 0.0
        self._forecasts: list[object] = []
        """How the enemy stood for each of this turn's."""

    def advise(self, match: Match[State], random: Random) -> Advice:
        state = match.state
        # Searching among guessed enemies played worse than not searching at all.
        if state.phase == "setup" or is_under_fog(state, self.side):
            return self.player.advise(state, random)
        if routine := self.player.routine(state):
            return routine
        if state.turn != self._turn:
            self._turn, self._work_left, self._forecasts = state.turn, WORK, []
        if state.phase == "segment":
            self._find_posts(state, random)
        option, missions = self._best_order(match, random)
        if missions:
            self.player = self.player.with_missions(missions)
        return self.player.take(option)

    def _find_posts(self, state: State, random: Random) -> None:
        enemies = state.army(state.scenario.enemy_of[self.side])
        seen = [(p.at, p.steps, p.state) for p in enemies if p.type.is_unit]
        if len(self._forecasts) < FORECASTS and seen not in self._forecasts:
            self._forecasts.append(seen)
            self.player.take_posts(state, {})
            self.player.take_posts(state, best_posts(self.player.look_at(state), random))

    def _best_order(self, match: Match[State], random: Random) -> Alternative:
        """Each is played out to the end of the game, so this waits until that is affordable."""
        state, first = match.state, Alternative(next(self.player.options(match.state, random)))
        rollouts = self._rollouts_for_an_order(state)
        if rollouts < _LEAST_ROLLOUTS or WIN_MODEL.chance(state, self.side) > _WON:
            return first
        found = {_orders(first.option): first}
        for other in alternatives(self.player.look_at(state)):
            found.setdefault(_orders(other.option), other)
            if len(found) >= min(rollouts // 5, _MOST_OPTIONS):
                break
        certain: dict[object, float] = {}

        def roll_out(_: Match[State], orders: tuple[object, ...], dice: Random) -> float:
            if orders in certain:
                return certain[orders]
            option, missions = found[orders]
            player = self.player.with_missions(missions)
            enemy = Player(state.scenario.enemy_of[self.side], tuned())
            rollout = Rollout(state, {self.side: player, enemy.side: enemy}, dice.getrandbits(60))
            with suppress(Refusal):
                rollout.give(player.take(option).order)
            if orders == (PASS,):  # the enemy may well pass too, and so end the turn
                player.resting = state.turn
            value = self._finish(rollout)
            if not rollout.has_rolled:
                certain[orders] = value
            return value

        rollouts = min(rollouts, _MOST_ROLLOUTS, 30 * len(found))
        search = Search(roll_out, rollouts, margin=_DOUBT / sqrt(rollouts))
        return found[search.best(match, list(found), random)]

    def _rollouts_for_an_order(self, state: State) -> int:
        """A share of the work that is left, for each piece that has yet to act."""
        fresh = sum(p.type.is_unit and not (p.spent or p.aboard) for p in state.army(self.side))
        share = self._work_left / (1.5 + fresh / 2) / (3 if state.phase == "opportunity" else 1)
        return min(int(share / _cost(state)), _MOST_ROLLOUTS)

    def _finish(self, rollout: Rollout) -> float:
        """The result, and a little of the margin so that it plays on sensibly."""
        until = rollout.state.scenario.turns + 1
        turns = until - rollout.state.turn
        end = rollout.play_until(until)
        self._work_left -= _work(end, rollout.work, turns)
        return WIN_MODEL.chance(end, self.side) + logistic(lead(end, self.side) / 5) / 5


def _work(state: State, orders: float, turns: int) -> float:
    """Planning costs as much as several orders, and all of it costs more in a larger battle."""
    pieces = len(state.scenario.pieces)
    return (orders + 8 * turns + 4) * (1 + pieces / _USUAL_PIECES) / 2


def _cost(state: State) -> float:
    """The work that a rollout is likely to take."""
    pieces = [piece for piece in state.pieces.values() if piece.at]
    turns = state.scenario.turns + 1 - state.turn
    orders = 1.8 * (len(pieces) * turns - sum(piece.spent for piece in pieces))
    return _work(state, orders, turns)


def _orders(option: Option) -> tuple[object, ...]:
    return tuple(step.order for step in option.steps)
