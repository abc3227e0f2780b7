"""Adding up a batch's games."""

from collections import Counter
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from sangar import catalog
from sangar.simulation import intervals
from sangar.simulation.batch import Batch, Variant
from sangar.simulation.intervals import Estimate
from sangar.simulation.single_game import GameStats, Outcome, Result

DRAW = "draw"


class Measures(NamedTuple):
    """Averages over games, or their changes. The mappings are by side."""

    points: dict[str, Estimate]
    """The share of the points, where a game that nobody won counts half."""
    score: dict[str, Estimate]
    losses: dict[str, Estimate]
    turns: Estimate


class Series:
    """One variant's games."""

    def __init__(self, variant: Variant) -> None:
        self.label, self.game, bots = variant
        self.sides = self.game.sides
        self.bots = dict(zip(self.sides, bots, strict=True))
        self.simulation = catalog.GAMES[self.game.id].simulation
        self.units = self.simulation.units(self.game)
        self.outcomes: list[Outcome] = []
        self.ends: Counter[str | None] = Counter()
        """How many games had each result."""
        self.stats = GameStats()
        self.games_with: Counter[str] = Counter()
        """The number of games in which each rule had an event."""

    @property
    def games(self) -> int:
        return len(self.outcomes)

    def add(self, result: Result) -> None:
        self.outcomes.append(result.outcome)
        self.ends[result.outcome.result] += 1
        self.stats.add(result.stats)
        self.games_with.update({rule for rule, _ in result.stats.events})

    def share(self, result: str | None) -> Estimate:
        return intervals.share(self.ends[result], self.games)

    def major_wins(self, side: str) -> int:
        return sum((end.result, end.level) == (side, "major") for end in self.outcomes)

    def per_game(self, total: float) -> float:
        return total / max(self.games, 1)

    def failures(self, side: str) -> int:
        return sum(outcome.failures[side] for outcome in self.outcomes)

    def rules(self) -> Counter[str]:
        """How many events each rule had."""
        counts: Counter[str] = Counter()
        for (rule, _), count in sorted(self.stats.events.items()):
            counts[rule] += count
        return counts

    def measures(self) -> Measures:
        return self._measures(
            lambda of: [of(outcome) for outcome in self.outcomes],
            lambda points: intervals.share(sum(points), len(points)),
        )

    def changes_from(self, other: "Series") -> Measures:
        """The differences from another series, pairing the games of the same seed."""
        pairs = list(zip(self.outcomes, other.outcomes, strict=True))
        return self._measures(
            lambda of: [of(ours) - of(theirs) for ours, theirs in pairs], intervals.change_of_share
        )

    def _measures(
        self,
        values: Callable[[Callable[[Outcome], float]], list[float]],
        of_points: Callable[[list[float]], Estimate],
    ) -> Measures:
        def of_side(side: str) -> tuple[Estimate, Estimate, Estimate]:
            return (
                of_points(values(lambda outcome: outcome.points(side))),
                intervals.mean(values(lambda outcome: outcome.score[side])),
                intervals.mean(values(lambda outcome: outcome.losses[side])),
            )

        columns = zip(*map(of_side, self.sides), strict=True)
        points, score, losses = (dict(zip(self.sides, each, strict=True)) for each in columns)
        return Measures(points, score, losses, intervals.mean(values(lambda end: end.turns)))


class Totals:
    """A batch's results so far. A seed counts once every variant has played it."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.series = [Series(variant) for variant in batch.variants]
        self.seconds = 0.0
        """The wall-clock time since the start of the first game."""
        self._began: float | None = None
        self._unpaired: list[Result] = []

    @property
    def first(self) -> Series:
        return self.series[0]

    @property
    def complete(self) -> bool:
        return self.first.games == len(self.batch.seeds)

    def add(self, result: Result) -> None:
        """Count a game. Results must come in the order that `results` gives them."""
        if self._began is None:
            self._began = perf_counter() - result.seconds
        self.seconds = perf_counter() - self._began
        self._unpaired.append(result)
        if len(self._unpaired) == len(self.series):
            for each in self._unpaired:
                self.series[each.variant].add(each)
            self._unpaired.clear()
