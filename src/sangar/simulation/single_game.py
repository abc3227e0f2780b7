"""One game between bots, as a worker plays it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from time import perf_counter, thread_time
from typing import Any, NamedTuple, Protocol, TypeVar

from sangar import catalog
from sangar.bots import Advice, Bot
from sangar.core import Dice, Event, Match, Message, Order, Refusal, SangarError
from sangar.interfaces.simulation import MapPoint

PASSER = "passer"

_Result_co = TypeVar("_Result_co", covariant=True)


class Job(Protocol[_Result_co]):
    """What a worker is sent. It must pickle."""

    @property
    def seed(self) -> int: ...

    def play(self) -> _Result_co: ...


class Task(NamedTuple):
    """All that a worker needs, as plain data."""

    variant: int
    scenario: str
    """The scenario as JSON, with everything inline."""
    bots: tuple[str, str]
    seed: int
    most_orders: int
    release: str

    def play(self) -> "Result":
        return play(self)


@dataclass
class UnitStats:
    """What one unit did, in one game or in many."""

    orders: Counter[str] = field(default_factory=Counter)
    """The number of orders that named the unit, by verb."""
    inflicted: float = 0
    """The enemy's losses. Units that fight together share them."""
    lost: int = 0
    destroyed: int = 0

    def add(self, other: "UnitStats") -> None:
        self.orders += other.orders
        self.inflicted += other.inflicted
        self.lost += other.lost
        self.destroyed += other.destroyed


class Outcome(NamedTuple):
    """How a game ended. The mappings are by side."""

    seed: int
    result: str | None
    """A side, `draw`, or None for a game that was given up."""
    turns: int
    orders: int
    score: dict[str, int]
    losses: dict[str, int]
    failures: dict[str, int]
    level: str | None = None

    def points(self, side: str) -> float:
        """1 for a win, 0 for a loss, and a half if nobody won."""
        return float(self.result == side) if self.result in self.score else 0.5


@dataclass
class GameStats:
    """Counts of orders, events and losses, in one game or in many."""

    orders: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By side and verb."""
    events: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By rule and code."""
    losses_at: Counter[tuple[str, MapPoint]] = field(default_factory=Counter)
    """The strength lost, by side and place."""
    units: defaultdict[str, UnitStats] = field(default_factory=lambda: defaultdict(UnitStats))

    def add(self, other: "GameStats") -> None:
        self.orders.update(other.orders)
        self.events.update(other.events)
        self.losses_at.update(other.losses_at)
        for id, unit_stats in other.units.items():
            self.units[id].add(unit_stats)


@dataclass
class Result:
    """One game's result. Timings are left out of comparisons."""

    variant: int
    outcome: Outcome
    stats: GameStats
    seconds: float = field(compare=False)
    thinking: dict[str, list[float]] = field(compare=False)
    """The processor's seconds that each side took over each of its own phases or segments."""


@cache
def release() -> str:
    return version("sangar")


def player(name: str, seed: str) -> Bot:
    """The bot of that name, or `passer`, which sets up as `recruit` does and then only passes."""
    if name != PASSER:
        return catalog.bot(name, seed)
    recruit = catalog.bot("recruit", seed)

    def passes(match: Match[Any], *_: object) -> Advice:
        for order in catalog.GAMES[match.game.id].simulation.PASSES:
            with suppress(Refusal):
                match.plan(order)
                return Advice(order)
        return recruit.advise(match)

    return Bot(name, passes, seed)


def play(task: Task) -> Result:
    """Play the game that `sangar play` gives for the same seed, bots and armies."""
    with playing(task.release, task.seed):
        return _play(task)


@contextmanager
def playing(sent_by: str, seed: int) -> Iterator[None]:
    """Refuses a job from another release, and names the seed of one that breaks down."""
    if sent_by != release():
        params = {"ours": sent_by, "theirs": release()}
        raise SangarError(Message("sim.error.other-release", params))
    try:
        yield
    except SangarError:
        raise
    except Exception as error:
        params = {"seed": str(seed), "why": repr(error)}
        raise SangarError(Message("sim.error.broke-down", params)) from error


def _play(task: Task) -> Result:
    game, began = catalog.game_from_text(task.scenario), perf_counter()
    match = Match.begin(game, Dice.seeded(task.seed))
    bots = {
        side: player(name, f"{task.seed}/{side}")
        for side, name in zip(game.sides, task.bots, strict=True)
    }
    recorder = _StatsRecorder(match)
    while (side := match.to_act) is not None and match.log.number < task.most_orders:
        before, asked = match.state, thread_time()
        order = bots[side].decide(match)
        recorder.add_thinking_time(side, thread_time() - asked)
        events = match.order(order)
        recorder.record(side, order, before, match.state, events)
        match.undoable, match.log.previous = (), None  # frees the earlier states
    summary = match.summary()
    outcome = Outcome(
        task.seed,
        summary["result"],
        summary["turn"],
        match.log.number,
        summary["score"],
        {side: recorder.lost_by(side) for side in game.sides},
        {side: bot.failures for side, bot in bots.items()},
        summary["level"],
    )
    return Result(task.variant, outcome, recorder.stats, perf_counter() - began, recorder.thinking)


class _StatsRecorder:
    """Gathers the statistics of one game."""

    def __init__(self, match: Match[Any]) -> None:
        self._support = catalog.GAMES[match.game.id].simulation
        self._sides = {id: unit.side for id, unit in self._support.units(match.game).items()}
        self._whose_stage: str | None = None
        self.thinking: dict[str, list[float]] = {side: [] for side in match.game.sides}
        self.stats = GameStats()
        self._count(match.log.events)

    def add_thinking_time(self, side: str, seconds: float) -> None:
        if self._whose_stage is None:
            self._whose_stage = side
            self.thinking[side].append(0)
        if side == self._whose_stage:
            self.thinking[side][-1] += seconds

    def record(
        self, side: str, order: Order[Any], before: Any, after: Any, events: list[Event]
    ) -> None:
        support, stats = self._support, self.stats
        stats.orders[side, order.verb] += 1
        for id in order.named():
            if self._sides[id] == side:
                stats.units[id].orders[order.verb] += 1
        self._count(events)
        for unit, amount, point, destroyed in support.losses(before, after, events):
            loser = self._sides[unit]
            stats.units[unit].lost += amount
            stats.units[unit].destroyed += destroyed
            stats.losses_at[loser, point] += amount
            fighters = dict.fromkeys(support.fighters(before, events))
            enemies = [id for id in fighters if self._sides[id] != loser]
            for id in enemies:
                stats.units[id].inflicted += amount / len(enemies)
        if support.ends_stage(before, after):
            self._whose_stage = None

    def lost_by(self, side: str) -> int:
        return sum(
            unit_stats.lost
            for id, unit_stats in self.stats.units.items()
            if self._sides[id] == side
        )

    def _count(self, events: Sequence[Event]) -> None:
        self.stats.events.update((event.rule or "", event.code) for event in events)
