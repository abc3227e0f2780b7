"""One decision as its player saw it: what was played, what else could have been, and trials."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import Advice
from sangar.core import Message, Order, Refusal
from sangar.review.budget import Budget
from sangar.review.history import Step
from sangar.review.trials import Line, Trial

TO_THE_END = 1000
"""The repeats of a side that passes for the rest of the turn."""
_GLANCES = 3
"""The short trials of a line that rolls dice."""
_LONGEST_ADVICE = 30
_MOST_TRIED, _LEAST_PROMISE = 8, 0.01
"""Of the other legal orders for the same pieces: how many get a glance, and what one must gain."""


class Alternative(NamedTuple):
    line: Line
    reason: Message | None = None
    """The computer's own."""
    spares: tuple[str, ...] = ()
    """The pieces that the player used, and that the computer would have left alone."""


class Outcome(NamedTuple):
    """Where one trial ended."""

    chance: float
    state: Any
    chance_at_horizon: float


class Decision:
    """Nothing here reads the truth, or what came of the order."""

    def __init__(self, step: Step, later: Iterable[Step], budget: Budget) -> None:
        """`later` are the side's own next orders, which show how far this one was meant to go."""
        self.step, self._budget = step, budget
        self.side = step.entry.side or ""
        self.known = step.before.fork(0)
        self._definition = catalog.GAMES[self.known.game.id]
        self.believed = self._definition.review.believed(self.known.state, self.side)
        self.turn = self._definition.review.turn(self.believed)
        self.horizon = self._definition.review.horizon(self.believed, self.side)
        self._outcomes: dict[tuple[Line, str], Outcome] = {}
        turn_of = self._definition.review.turn
        self.played = self._as_played(
            list(takewhile(lambda s: turn_of(s.before.state) == self.turn, later))
        )

    def _as_played(self, later: Sequence[Step]) -> Line:
        """A run of passes is one decision, since the computer would make up for any one of them."""
        order = _order_of(self.step)
        if order != self._definition.simulation.PASSES[0]:
            goes_on = later and self._own(order) & self._own(_order_of(later[0]))
            return Line((order,), ends_move=not goes_on)
        alike = [step for step in later if _phase_of(step) == _phase_of(self.step)]
        passes = len(list(takewhile(lambda step: _order_of(step) == order, alike)))
        return Line((order,), repeats=TO_THE_END if 0 < passes == len(alike) else passes)

    @property
    def key(self) -> object:
        """An order that is given again in a turn, such as to pass, counts only once."""
        return self.turn, self.played.orders

    @cached_property
    def drop(self) -> float:
        """A first guess at its cost: how far the chance falls before the side decides again."""
        return self._trial("before").chance() - self._glance(self.played)

    def outcome(self, line: Line, number: int, *, goes_on: bool) -> Outcome:
        """Of a trial to the horizon, or a turn more. Those with one number have the same dice."""
        seed = f"{number} {goes_on}"
        if (line, seed) not in self._outcomes:
            trial = self._trial(seed)
            trial.follow(line, self.horizon)
            trial.play_on(self.horizon)
            chance = at_horizon = trial.chance()
            if goes_on:
                trial.play_on(self.horizon + 1)
                chance = trial.chance()
            self._outcomes[line, seed] = Outcome(chance, trial.state, at_horizon)
        return self._outcomes[line, seed]

    def alternatives(self) -> Iterator[Alternative]:
        """What the computer would have done, and any other use of the pieces that looks better."""
        taken = [self.played.orders[0]]
        advised = self._advised()
        if self._differs(advised.line, taken):
            yield advised
        taken.append(advised.line.orders[0])
        if self.drop > _LEAST_PROMISE and (other := self._best_other(taken)):
            yield Alternative(other)

    def _advised(self) -> Alternative:
        """Its orders for the same pieces, since the order in which pieces act seldom matters."""
        advice, pieces = self._advice_for_the_stage(), self._own(self.played.orders[0])
        first = next(
            (
                n
                for n, each in enumerate(advice)
                if pieces & self._own(each.order) and self._is_legal(each.order)
            ),
            None,
        )
        chosen, *later = advice[first or 0 :]
        actors = self._own(chosen.order)
        if self._is_preliminary(chosen.order):
            skipped = list(takewhile(lambda each: self._is_preliminary(each.order), later))
            rest = later[: len(skipped) + 1]
        else:
            rest = list(takewhile(lambda each: actors & self._own(each.order), later))
        is_used = any(pieces & self._own(each.order) for each in advice)
        is_spared = not (is_used or self._is_preliminary(self.played.orders[0]))
        return Alternative(
            Line(tuple(each.order for each in (chosen, *rest))),
            rest[-1].reason if rest and self._is_preliminary(chosen.order) else chosen.reason,
            tuple(sorted(pieces)) if is_spared else (),
        )

    def _advice_for_the_stage(self) -> Sequence[Advice]:
        """The computer's orders until the phase or the segment ends, or the enemy is asked."""
        trial, advice = self._trial("advice", self.known.state), list[Advice]()
        while trial.to_act == self.side and len(advice) < _LONGEST_ADVICE:
            advice.append(trial.advice())
            before = trial.state
            trial.give(advice[-1].order)
            has_ended = self._definition.simulation.ends_stage(before, trial.state)
            if has_ended and not self._is_preliminary(advice[-1].order):
                break
        return advice

    def _best_other(self, taken: Sequence[Order[Any]]) -> Line | None:
        pieces = self._own(self.played.orders[0])
        orders = [
            order
            for order in self.known.legal_orders()
            if (pieces & self._own(order) or not pieces) and not self._is_preliminary(order)
        ]
        tried = Random(self.turn).sample(orders, min(len(orders), _MOST_TRIED))
        best, to_beat = None, self._glance(self.played) + _LEAST_PROMISE
        for line in (Line((order,), ends_move=True) for order in tried):
            with suppress(Refusal):
                if self._differs(line, taken) and (chance := self._glance(line)) > to_beat:
                    best, to_beat = line, chance
        return best

    def _differs(self, line: Line, taken: Sequence[Order[Any]]) -> bool:
        """One move can be written in several ways, so their plans are compared too."""
        order, plan = line.orders[0], self.known.plan
        return all(order != other and plan(order) != plan(other) for other in taken)

    def _glance(self, line: Line) -> float:
        chances = []
        for n in range(_GLANCES):
            trial = self._trial(f"glance {n}")
            trial.follow(line, self.turn + 1)
            chances.append(trial.chance())
            if not trial.has_rolled:
                break
        return fmean(chances)

    def _trial(self, seed: str, state: Any = None) -> Trial:
        seed = f"{self.turn} {self.step.entry.order} {seed}"
        return Trial(self.known, state or self.believed, seed, self._budget)

    def _own(self, order: Order[Any]) -> set[str]:
        """The side's pieces that an order names."""
        units = self._definition.simulation.units(self.known.game)
        return {id for id in order.named() if id in units and units[id].side == self.side}

    def _is_preliminary(self, order: Order[Any]) -> bool:
        return order.verb in self._definition.review.PRELIMINARY

    def _is_legal(self, order: Order[Any]) -> bool:
        with suppress(Refusal):
            return bool(self.known.plan(order))
        return False


def _order_of(step: Step) -> Order[Any]:
    return step.before.parse(step.entry.order)


def _phase_of(step: Step) -> object:
    return step.before.snapshot().summary["phase"]
