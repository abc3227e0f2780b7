"""A whole review: how its work is shared out, and what it finds."""

from collections.abc import Callable, Generator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from sangar import catalog
from sangar.core import Match, Message, SangarError
from sangar.review.budget import Budget
from sangar.review.chances import chances_through
from sangar.review.history import Step, cuts_short, steps_of
from sangar.review.mistakes import Mistake, mistakes_of

WORK_FOR_THE_GRAPH, WORK_FOR_MISTAKES = 3_000, 18_000
LOSERS_SHARE = 2 / 3
"""Of the work for mistakes. The loser has more to find, and more wish to know."""
MOST_WORK_FOR_CHANCES = 30_000
"""Each order needs its chance of winning, so a longer game is refused."""

_Result = TypeVar("_Result")


class Turn(NamedTuple):
    """What one turn did to the first side's chance. A concession counts as neither part."""

    number: int
    steps: range
    """Indices into the review's steps."""
    before: float
    dice: float
    decisions: float

    @property
    def after(self) -> float:
        return self.before + self.dice + self.decisions


class Review(NamedTuple):
    steps: Sequence[Step]
    chances: Sequence[float]
    """The first side's: at the start, and after each step."""
    luck: Sequence[float]
    """The part of each change in `chances` that was the dice."""
    mistakes: Sequence[Mistake]
    """Of both sides, the costliest first."""
    unseen: int
    """The decisions of a huge game that were not looked at."""

    @property
    def match(self) -> Match[Any]:
        return self.steps[-1].after

    def turns(self) -> list[Turn]:
        turn_of, turns = catalog.GAMES[self.match.game.id].review.turn, []
        played = range(len(self.steps) - cuts_short(self.steps[-1]))
        for number, group in groupby(played, lambda n: turn_of(self.steps[n].before.state)):
            first, *others = group
            end = first + len(others) + 1
            before, dice = self.chances[first], sum(self.luck[first + 1 : end + 1])
            decisions = self.chances[end] - before - dice
            turns.append(Turn(number, range(first, end), before, dice, decisions))
        return turns


def analyse(match: Match[Any], effort: float = 1) -> Generator[float, None, Review]:
    """Yields the share that is done, after each small piece of work. `effort` scales the work."""
    game = match.game
    if game.fog and match.to_act:
        raise SangarError(Message("review.fog-not-over", rule="fog-of-war"))
    prices = catalog.GAMES[game.id].review.work(game)
    first, second = game.sides
    shares = {first: 1 - LOSERS_SHARE, second: LOSERS_SHARE}
    share = shares.get(match.snapshot().summary["result"], 0.5)
    works = WORK_FOR_THE_GRAPH, share * WORK_FOR_MISTAKES, (1 - share) * WORK_FOR_MISTAKES
    budgets = [Budget(effort * work, prices) for work in works]
    if match.log.number > (most := int(MOST_WORK_FOR_CHANCES / prices.chance)):
        raise SangarError(Message("review.too-long", {"orders": match.log.number, "most": most}))
    if not (steps := steps_of(match)):
        raise SangarError(Message("review.no-orders"))

    def with_progress(
        work: Generator[None, None, _Result], n: int
    ) -> Generator[float, None, _Result]:
        totals = [budget.total for budget in budgets]
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            yield (sum(totals[:n]) + min(budgets[n].spent, totals[n])) / sum(totals)

    chances, luck = yield from with_progress(chances_through(steps, budgets[0]), 0)
    mistakes, unseen = list[Mistake](), 0
    for n, side in enumerate(game.sides, 1):
        found = yield from with_progress(mistakes_of(side, steps, budgets[n]), n)
        mistakes, unseen = mistakes + found.mistakes, unseen + found.unseen
    return Review(steps, chances, luck, sorted(mistakes, key=lambda m: -m.cost.mean), unseen)


def finished(
    analysis: Generator[float, None, Review], on_progress: Callable[[float], object] = float
) -> Review:
    """Runs an analysis to its end."""
    while True:
        try:
            on_progress(next(analysis))
        except StopIteration as end:
            review: Review = end.value
            return review
