"""Finds a side's costliest decisions, by trying each beside an alternative on the same dice.

Short trials narrow the decisions down. They favour whatever had lucky dice, and whatever the model
misjudges. So the finalists are tried again, on new dice and for a turn longer.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from sangar.core import Refusal
from sangar.review.budget import Budget
from sangar.review.decisions import Alternative, Decision, Outcome
from sangar.review.history import Step, is_concession

MOST_MISTAKES = 3
LEAST_COST = 0.015
_CLEAR_SOON, _CLEAR_LATER, _CLEAR_COMBINED = 2.5, 2, 1.3
"""Standard errors. A cost must exceed nothing at the horizon or a turn later, and in the two."""
_LASTS, _DOUBT = 0.6, 0.6
"""The share of a cost at the horizon that is usually left a turn later, and its spread."""

_MOST_FOR_GLANCES, _FIRST_TRIALS, _SECOND_TRIALS = 0.5, 0.2, 0.15
"""Shares of the budget."""
_OVERRUN = 1.4
"""The share at which even a finalist's first trials are given up."""
_NEARLY_DONE = 0.2
"""With only this share of the decisions left, they get their glances whatever it costs."""
_USUAL_DECISIONS = 300
_SUSPECTS = 12
_FEWEST_TRIALS, _MOST_TRIALS = 8, 80
"""For a finalist."""
_FEWEST_RESULTS = 20
"""Of trials that end the game, since a few wins or losses often agree by chance."""


class Estimate(NamedTuple):
    mean: float
    error: float
    """Its standard error."""

    @classmethod
    def of_gaps(cls, more: Iterable[float], less: Iterable[float]) -> "Estimate":
        gaps = [a - b for a, b in zip(more, less, strict=True)]
        return cls(fmean(gaps), stdev(gaps) / sqrt(len(gaps)))

    def combined(self, other: "Estimate") -> "Estimate":
        """Each counts by its precision."""
        share = other.error**2 / (self.error**2 + other.error**2) if self.error else 1
        return Estimate(share * self.mean + (1 - share) * other.mean, self.error * sqrt(share))

    def exceeds(self, least: float, errors: float) -> bool:
        return self.mean >= max(least, errors * self.error)


class Mistake:
    """A decision beside an alternative, with their trials in pairs that have the same dice."""

    def __init__(self, decision: Decision, better: Alternative, *, is_final: bool = False) -> None:
        self.decision, self.better, self._is_final = decision, better, is_final
        self.played_outcomes: list[Outcome] = []
        self.better_outcomes: list[Outcome] = []

    @property
    def trials(self) -> int:
        return len(self.played_outcomes)

    @property
    def cost(self) -> Estimate:
        """In the chance of winning. Where the later chances are noisy, the earlier steady them."""
        soon, later = self._soon, self._later
        if soon == later or not soon.exceeds(0, _CLEAR_SOON):  # the game may have ended
            return later
        return later.combined(Estimate(_LASTS * soon.mean, _DOUBT * soon.mean + soon.error))

    def try_again(self) -> None:
        better, played = (
            self.decision.outcome(line, self.trials, goes_on=self._is_final)
            for line in (self.better.line, self.decision.played)
        )
        self.better_outcomes.append(better)
        self.played_outcomes.append(played)

    @property
    def likely_cost(self) -> float:
        """The first guess counts as two trials."""
        better, played = (sum(o.chance for o in each) for each in self._both)
        return (better - played + 2 * self.decision.drop) / (self.trials + 2)

    @property
    def is_clear(self) -> bool:
        if self.trials < _FEWEST_TRIALS:
            return False
        is_real = self._soon.exceeds(0, _CLEAR_SOON) or self._later.exceeds(0, _CLEAR_LATER)
        return is_real and self.cost.exceeds(LEAST_COST, _CLEAR_COMBINED)

    @property
    def is_settled(self) -> bool:
        """Whether more trials are better spent on another."""
        has_results = any(each.chance in (0, 1) for each in self.played_outcomes)
        if self.trials < (_FEWEST_RESULTS if has_results else _FEWEST_TRIALS):
            return False
        mean, error = self.cost
        is_precise = self.is_clear and error < mean / 6
        return is_precise or mean + error / 2 < LEAST_COST or self.trials >= _MOST_TRIALS

    @property
    def _soon(self) -> Estimate:
        return Estimate.of_gaps(*([o.chance_at_horizon for o in each] for each in self._both))

    @property
    def _later(self) -> Estimate:
        return Estimate.of_gaps(*([o.chance for o in each] for each in self._both))

    @property
    def _both(self) -> tuple[list[Outcome], list[Outcome]]:
        return self.better_outcomes, self.played_outcomes


class Findings(NamedTuple):
    mistakes: list[Mistake]
    """The costliest first."""
    unseen: int
    """The decisions that the budget did not reach."""


def mistakes_of(
    side: str, steps: Sequence[Step], budget: Budget
) -> Generator[None, None, Findings]:
    """It yields after each small piece of work."""
    own = [step for step in steps if step.entry.side == side and not is_concession(step)]
    waiting = list(range(len(own)))
    if len(own) > _USUAL_DECISIONS:  # they may not all be reached
        Random(0).shuffle(waiting)
    glanced: dict[Decision, float] = {}
    while waiting and (
        budget.share_spent < _MOST_FOR_GLANCES or len(waiting) < _NEARLY_DONE * len(own)
    ):
        n = waiting.pop()
        if own[n].before.only_answer() is None:
            with suppress(Refusal):  # an enemy who is only believed in may bar the order
                decision = Decision(own[n], islice(own, n + 1, None), budget)
                glanced[decision] = decision.drop
        yield
    suspects = yield from _suspects(_worst_first(glanced), budget)
    finalists = yield from _final(suspects, budget)
    clear = sorted((each for each in finalists if each.is_clear), key=lambda m: -m.cost.mean)
    return Findings(clear[:MOST_MISTAKES], len(waiting))


def _worst_first(drops: Mapping[Decision, float]) -> list[Decision]:
    """A run of passes is judged from its start, since by its end the harm may be past mending."""
    worst: dict[object, float] = {}
    for decision, drop in drops.items():
        worst[decision.key] = max(worst.get(decision.key, drop), drop)

    def rank(decision: Decision) -> tuple[float, int]:
        drop = worst[decision.key] if decision.played.repeats else drops[decision]
        return -drop, decision.step.entry.number

    return sorted(drops, key=rank)


def _suspects(
    decisions: Sequence[Decision], budget: Budget
) -> Generator[None, None, list[Mistake]]:
    """The likeliest mistakes first."""
    suspects, seen, end = [], set(), budget.share_spent + _FIRST_TRIALS
    for decision in decisions:
        if budget.share_spent > end:
            break
        if decision.key in seen:
            continue
        for suspect in (Mistake(decision, each) for each in decision.alternatives()):
            seen.add(decision.key)
            with suppress(Refusal):
                suspect.try_again()
                suspects.append(suspect)
        yield
    suspects.sort(key=lambda each: -each.likely_cost)
    end = budget.share_spent + _SECOND_TRIALS
    for suspect in suspects[:_SUSPECTS] * _FEWEST_TRIALS:
        if budget.share_spent > end:
            break
        suspect.try_again()
        yield
    return sorted(suspects, key=lambda each: -each.likely_cost)


def _final(suspects: Sequence[Mistake], budget: Budget) -> Generator[None, None, list[Mistake]]:
    """Each decision keeps its best alternative. Trials go where they could show most."""
    best = {each.decision: each for each in reversed(suspects) if each.likely_cost > LEAST_COST / 2}
    guesses = {
        Mistake(decision, suspect.better, is_final=True): suspect.likely_cost
        for decision, suspect in best.items()
    }

    def promise(finalist: Mistake) -> float:
        hope = sum(finalist.cost) if finalist.trials else guesses[finalist]
        return (hope + guesses[finalist]) / max(finalist.trials, _FEWEST_TRIALS)

    while budget.share_spent < 1 and (open_ := [each for each in guesses if not each.is_settled]):
        finalist = max(open_, key=promise)
        for _ in range(1 if finalist.trials else _FEWEST_TRIALS):
            if budget.share_spent > _OVERRUN:
                break
            finalist.try_again()
            yield
    return list(guesses)
