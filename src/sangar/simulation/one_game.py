"""One game between bots, as a worker plays it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from random import Random
from time import perf_counter, thread_time
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import Bot
from sangar.core import Dice, Event, Match, Message, Order, Refusal, SangarError
from sangar.interfaces.simulation import Spot

PASSER = "passer"


class Task(NamedTuple):
    """All that a worker needs, as plain data."""

    variant: int
    scenario: str
    """As JSON, with everything inline."""
    bots: tuple[str, str]
    seed: int
    most_orders: int
    release: str


@dataclass
class Deeds:
    """What one unit did, in one game or in many."""

    orders: Counter[str] = field(default_factory=Counter)
    """Those that named it, by their first word."""
    inflicted: float = 0
    """Units that fight together share what the enemy loses."""
    lost: int = 0
    destroyed: int = 0

    def add(self, other: "Deeds") -> None:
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

    def points(self, side: str) -> float:
        """A game that nobody won counts half."""
        return float(self.result == side) if self.result in self.score else 0.5


@dataclass
class Course:
    """What happened on the way, in one game or in many."""

    orders: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By side and first word."""
    events: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By rule and code."""
    fallen: Counter[tuple[str, Spot]] = field(default_factory=Counter)
    """The strength lost, by side and place."""
    units: defaultdict[str, Deeds] = field(default_factory=lambda: defaultdict(Deeds))

    def add(self, other: "Course") -> None:
        self.orders.update(other.orders)
        self.events.update(other.events)
        self.fallen.update(other.fallen)
        for id, deeds in other.units.items():
            self.units[id].add(deeds)


@dataclass
class Result:
    """Two results are equal if their games were, however long they took."""

    variant: int
    outcome: Outcome
    course: Course
    seconds: float = field(compare=False)
    thinking: dict[str, list[float]] = field(compare=False)
    """The processor's seconds that each side took over each of its own phases or segments."""


@cache
def release() -> str:
    return version("sangar")


def player(name: str, seed: str) -> Bot:
    """A bot, or the side that sets up as `recruit` does and then only passes."""
    if name != PASSER:
        return catalog.bot(name, seed)
    recruit = catalog.bot("recruit", seed)

    def passes(match: Match[Any], _: Random) -> Order[Any]:
        for order in catalog.GAMES[match.game.id].tally.PASSES:
            with suppress(Refusal):
                match.plan(order)
                return order
        return recruit.decide(match)

    return Bot(name, passes, seed)


def play(task: Task) -> Result:
    """The game that `sangar play` gives for the same seed and bots."""
    if task.release != release():
        params = {"ours": task.release, "theirs": release()}
        raise SangarError(Message("sim.error.other-release", params))
    try:
        return _play(task)
    except SangarError:
        raise
    except Exception as error:
        params = {"seed": str(task.seed), "why": repr(error)}
        raise SangarError(Message("sim.error.broke-down", params)) from error


def _play(task: Task) -> Result:
    game, began = catalog.game_from_text(task.scenario), perf_counter()
    match = Match.begin(game, Dice.seeded(task.seed))
    bots = {
        side: player(name, f"{task.seed}/{side}")
        for side, name in zip(game.sides, task.bots, strict=True)
    }
    clerk = _Clerk(match)
    while (side := match.to_act) is not None and match.log.number < task.most_orders:
        before, asked = match.state, thread_time()
        order = bots[side].decide(match)
        clerk.thought(side, thread_time() - asked)
        events = match.order(order)
        clerk.note(side, order, before, match.state, events)
        match.undoable, match.log.previous = (), None  # or the past would hold every state
    summary = match.summary()
    outcome = Outcome(
        task.seed,
        summary["result"],
        summary["turn"],
        match.log.number,
        summary["score"],
        {side: clerk.lost_by(side) for side in game.sides},
        {side: bot.failures for side, bot in bots.items()},
    )
    return Result(task.variant, outcome, clerk.course, perf_counter() - began, clerk.thinking)


class _Clerk:
    """Keeps the count of one game."""

    def __init__(self, match: Match[Any]) -> None:
        self._tally = catalog.GAMES[match.game.id].tally
        self._sides = {id: unit.side for id, unit in self._tally.muster(match.game).items()}
        self._whose_stage: str | None = None
        self.thinking: dict[str, list[float]] = {side: [] for side in match.game.sides}
        self.course = Course()
        self._count(match.log.events)

    def thought(self, side: str, seconds: float) -> None:
        if self._whose_stage is None:
            self._whose_stage = side
            self.thinking[side].append(0)
        if side == self._whose_stage:
            self.thinking[side][-1] += seconds

    def note(
        self, side: str, order: Order[Any], before: Any, after: Any, events: list[Event]
    ) -> None:
        tally, course = self._tally, self.course
        course.orders[side, order.verb] += 1
        for id in order.named():
            if self._sides[id] == side:
                course.units[id].orders[order.verb] += 1
        self._count(events)
        for unit, amount, spot, destroyed in tally.losses(before, after, events):
            loser = self._sides[unit]
            course.units[unit].lost += amount
            course.units[unit].destroyed += destroyed
            course.fallen[loser, spot] += amount
            fighters = dict.fromkeys(tally.fighters(before, events))
            enemies = [id for id in fighters if self._sides[id] != loser]
            for id in enemies:
                course.units[id].inflicted += amount / len(enemies)
        if tally.ends_stage(before, after):
            self._whose_stage = None

    def lost_by(self, side: str) -> int:
        return sum(deeds.lost for id, deeds in self.course.units.items() if self._sides[id] == side)

    def _count(self, events: Sequence[Event]) -> None:
        self.course.events.update((event.rule or "", event.code) for event in events)
