"""The chance of winning after each order, and how much of each change was the dice.

An order's luck is the chance after it, less the mean chance when it is given again with other dice.
So luck averages nothing, however the players play and whatever the model's faults.
"""

from collections.abc import Generator, Sequence
from itertools import count, islice
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Dice
from sangar.review.budget import Budget
from sangar.review.history import Step

_FEWEST_THROWS, _FIRST_THROWS, _MOST_THROWS = 2, 6, 200
_GIVING = 0.5
"""The work of an order that need not be chosen."""


class Chances(NamedTuple):
    """For the first side. Each has one item for the start, and one for each step."""

    chance: list[float]
    luck: list[float]


def chances_through(steps: Sequence[Step], budget: Budget) -> Generator[None, None, Chances]:
    """From the whole truth. An order is thrown again more often where its dice matter more."""
    game = steps[0].before.game
    model, side = catalog.GAMES[game.id].win_model, game.sides[0]
    chance = []
    for moment in (steps[0].before, *(step.after for step in steps)):
        chance.append(model.chance(moment.state, side))
        budget.spend(chances=1)
        yield
    gambles = {n: _Gamble(step, budget) for n, step in enumerate(steps, 1) if step.entry.dice}

    def throws_left() -> float:
        return (budget.total - budget.spent) / (
            _GIVING * budget.prices.order + budget.prices.chance
        )

    first = min(max(int(throws_left() / 2 / max(len(gambles), 1)), _FEWEST_THROWS), _FIRST_THROWS)
    for gamble in gambles.values():
        gamble.throw(first)
        yield
    spreads = {n: pstdev([chance[n], *gamble.chances]) for n, gamble in gambles.items()}
    spread_left = sum(spreads.values())
    for n in sorted(filter(spreads.get, spreads), key=spreads.__getitem__):
        share = spreads[n] / max(spread_left, spreads[n])
        gambles[n].throw(min(max(int(throws_left() * share), 0), _MOST_THROWS))
        spread_left -= spreads[n]
        yield
    luck = [now - fmean(gambles[n].chances) if n in gambles else 0 for n, now in enumerate(chance)]
    return Chances(chance, luck)


class _Gamble:
    """An order that rolled dice, and the chances that other dice would have left."""

    def __init__(self, step: Step, budget: Budget) -> None:
        self.chances: list[float] = []
        self._step, self._budget, self._seeds = step, budget, count()
        self._outcomes: list[tuple[Any, float]] = []

    def throw(self, times: int) -> None:
        entry, before, _ = self._step
        for seed in islice(self._seeds, times):
            again = before.copy()
            again.dice = Dice.seeded(f"{entry.number}/{seed}", "review")
            again.order(entry.order)
            self._budget.spend(orders=_GIVING)
            self.chances.append(self._chance_of(again.state))

    def _chance_of(self, state: Any) -> float:
        """Most throws end in one of a few states."""
        for known, chance in self._outcomes:
            if known == state:
                return chance
        game = self._step.before.game
        chance = catalog.GAMES[game.id].win_model.chance(state, game.sides[0])
        self._budget.spend(chances=1)
        self._outcomes.append((state, chance))
        return chance
