"""A trial: orders are given in a position as one side knew it, and the computer plays on."""

from collections import Counter
from collections.abc import Sequence
from hashlib import shake_128
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import Advice
from sangar.core import Dice, Match, Modifier, Order, OrderContext, Refusal
from sangar.core.events import Roll
from sangar.review.budget import Budget

PLAYER = "regular"
"""Plays both sides of a trial."""
_FIRST_PLAN = 4
"""What a new bot's first plan takes, in orders."""
_MOST_ORDERS = 5000
"""In one trial, which is judged where it stands if a broken bot never ends the turn."""


class Line(NamedTuple):
    """What a side does at a decision. Later orders are dropped once one cannot be given."""

    orders: tuple[Order[Any], ...]
    ends_move: bool = False
    """The computer may not take the piece any further, which would mend a bad move."""
    repeats: int = 0
    """How many times more the side passes, after an order to pass."""


class Trial(OrderContext):
    """A roll depends on the seed, the turn and who rolls for what, and not on the rolls before.

    So two trials with one seed have the same luck wherever their fights are the same.
    """

    __slots__ = ("_bot", "_budget", "_counts", "_definition", "_known", "_seed", "_side", "state")

    def __init__(self, known: Match[Any], state: Any, seed: str, budget: Budget) -> None:
        """`state` is `known`'s, or one that its side to act believes."""
        super().__init__(Dice(None))
        self.state, self._known, self._seed, self._budget = state, known, seed, budget
        self._side, self._definition = known.to_act or "", catalog.GAMES[known.game.id]
        self._bot, self._counts = catalog.bot(PLAYER, seed), Counter[str]()

    @property
    def to_act(self) -> str | None:
        return self._known.game.to_act(self.state)

    @property
    def has_rolled(self) -> bool:
        return bool(self._counts)

    def chance(self) -> float:
        self._budget.spend(chances=1)
        return self._definition.win_model.chance(self.state, self._side)

    def advice(self) -> Advice:
        self._budget.spend(orders=0 if self.to_act in self._bot.memories else _FIRST_PLAN)
        known = self._known
        return self._bot.advise(Match(known.game, self.state, known.dice, known.log))

    def give(self, order: Order[Any]) -> None:
        plan, after = order.plan(self.state), self._known.game.draft(self.state)
        plan.execute(after, self)
        self.state = after
        self._budget.spend(orders=1)

    def follow(self, line: Line, until: int) -> None:
        """Gives the line and lets the enemy answer. Raises a `Refusal` only for its first order."""
        for n, order in enumerate(line.orders):
            try:
                self.give(order)
            except Refusal:
                if not n:
                    raise
                return
            self.play_on(until, stop_for=self._side)
            if not self._goes_on(until):
                return
        self._repeat(line.orders[0], line.repeats, until)
        if line.ends_move:
            self.state = self._definition.review.with_move_ended(self.state)

    def _repeat(self, order: Order[Any], times: int, until: int) -> None:
        while times and self._goes_on(self._definition.review.turn(self._known.state) + 1):
            try:
                self.give(order)
                times -= 1
            except Refusal:  # the side is being asked something else
                self.give(self.advice().order)
            self.play_on(until, stop_for=self._side)

    def play_on(self, until: int, stop_for: str | None = None) -> None:
        """To the start of turn `until`, the end of the game, or that side's next decision."""
        for _ in range(_MOST_ORDERS):
            if not self._goes_on(until) or self.to_act == stop_for:
                return
            self.give(self.advice().order)

    def _goes_on(self, until: int) -> bool:
        return bool(self.to_act) and self._definition.review.turn(self.state) < until

    def roll(
        self,
        count: int,
        purpose: str,
        need: int | None = None,
        modifiers: tuple[Modifier, ...] = (),
        *,
        side: str | tuple[str, str] | None = None,
        pieces: Sequence[str] = (),
    ) -> Roll:
        turn = self._definition.review.turn(self.state)
        key = f"{self._seed} {turn} {purpose} {pieces[0] if pieces else side}"
        self._counts[key] += 1
        noise = shake_128(f"{key} {self._counts[key]}".encode()).digest(4 * count)
        faces = (int.from_bytes(noise[4 * n : 4 * n + 4]) % 6 + 1 for n in range(count))
        return Roll(purpose, tuple(faces), need, modifiers)

    def emit(self, rule: str | None, code: str, /, **params: object) -> None:
        """Nobody reads a trial's log."""
