"""Plays a position on in the real rules, with no log and with dice that rollouts have in common."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from zlib import crc32

from sangar.core import Dice, Modifier, Order, OrderContext, Plan, total_of
from sangar.core.events import Roll
from sangar.games.afrika_korps.bots.firepower import (
    DEMORALISED,
    DISRUPTED,
    Victim,
    check_cost,
    expected,
    losses,
    profiles,
)
from sangar.games.afrika_korps.bots.player import Player
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.anti_tank import AntiTankFire
from sangar.games.afrika_korps.rules.assault import Assault
from sangar.games.afrika_korps.rules.bombardment import Bombardment
from sangar.games.afrika_korps.rules.direct_fire import DirectFire
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.opportunity_answers import OpportunityFire
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import Demand

_SHAKEN = {"good": 0.0, "disrupted": DISRUPTED, "demoralised": DEMORALISED}
_MIXER = 0x9E3779B97F4A7C15


class Rollout(OrderContext):
    """A roll depends on the seed, the turn and who rolls for what, and not on the rolls before.

    So two rollouts with one seed have the same luck wherever their fights are the same.
    """

    __slots__ = ("_counts", "_excess_losses", "_random", "_seed", "players", "state", "work")

    def __init__(self, state: State, players: Mapping[str, Player], seed: int) -> None:
        super().__init__(Dice(None))
        self.state, self.players, self._seed, self._random = state, players, seed, Random(seed)
        self.work = 0
        """The orders given so far."""
        self._excess_losses = dict.fromkeys(players, 0.0)
        self._counts: dict[str, int] = {}

    def give(self, order: Order[State]) -> None:
        before = self.state
        plan, self.state = order.plan(before), before.draft()
        plan.execute(self.state, self)
        self.work += 1
        for pieces, likely in _likely_losses(before, plan):
            lost = sum(
                _worth(before, p) - _worth(self.state, self.state.pieces[p.id]) for p in pieces
            )
            self._excess_losses[pieces[0].side] += lost - likely

    def step(self) -> None:
        player = self.players[self.state.to_act or self.state.side]
        self.give(player.advise(self.state, self._random).order)

    @property
    def has_rolled(self) -> bool:
        return bool(self._counts)

    def luck(self, side: str) -> float:
        """What the dice have given the side beyond its due, in steps of infantry."""
        return self._excess_losses[self.state.scenario.enemy_of[side]] - self._excess_losses[side]

    def play_until(self, turn: int) -> State:
        """To the start of that turn, or the end of the game."""
        while self.state.turn < turn and self.state.to_act:
            self.step()
        return self.state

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
        key = f"{self.state.turn} {purpose} {pieces[0] if pieces else side}"
        self._counts[key] = times = self._counts.get(key, 0) + 1
        number = (crc32(key.encode(), times) ^ self._seed) * _MIXER % 2**64
        number = (number ^ number >> 32) * _MIXER % 2**64 >> 16
        return Roll(purpose, tuple(number // 6**n % 6 + 1 for n in range(count)), need, modifiers)

    def emit(self, rule: str | None, code: str, /, **params: object) -> None:
        """Nobody reads a rollout's log."""


def _likely_losses(state: State, plan: Plan[State]) -> Iterator[tuple[Sequence[Piece], float]]:
    """The pieces that a plan puts at risk, with the `_worth` that they lose on average."""
    shot = plan.shot if isinstance(plan, OpportunityFire) else plan
    if not isinstance(shot, (AntiTankFire, DirectFire, Bombardment, Assault, Demand)):
        return
    firepower = profiles(state.scenario, state.weather).firepower
    if isinstance(shot, Demand):
        yield shot.pieces, float(shot.effect()) * sum(_worth(state, p) for p in shot.pieces)
    elif isinstance(shot, AntiTankFire):
        target, whole = _victim(state, shot.target), _worth(state, shot.target)
        step, destroyed = firepower.hit_chances(total_of(shot.modifiers))
        left = target._replace(steps=1, state="disrupted")
        hit = whole - (target.steps - 1) * (
            target.step * (1 - DISRUPTED) - check_cost(left, 2, firepower.breaks_by) / 2
        )
        yield [shot.target], step * hit + destroyed * whole
    elif isinstance(shot, Assault):
        for by, to in ((shot.attack, shot.defence), (shot.defence, shot.attack)):
            if by.column is not None:
                victims = [_victim(shot.joined, piece) for piece in to.pieces]
                costs = losses(victims, firepower.breaks_by, by.pierces)
                yield to.pieces, expected(firepower.assault[by.column], costs)
    else:
        odds = firepower.direct if isinstance(shot, DirectFire) else firepower.bombardment
        costs = losses([_victim(state, piece) for piece in shot.victims], firepower.breaks_by)
        yield shot.victims, expected(odds[shot.column], costs)


def _step_worth(state: State, piece: Piece) -> float:
    riders = state.passengers(piece) if piece.type.is_transport else ()
    own = victory.step_value(piece) + 0.5 * (piece.type.kind == "gun") or 0.4
    return own + sum(_worth(state, rider) for rider in riders)


def _worth(state: State, piece: Piece) -> float:
    return bool(piece.at) * _step_worth(state, piece) * piece.steps * (1 - _SHAKEN[piece.state])


def _victim(state: State, piece: Piece) -> Victim:
    step = _step_worth(state, piece)
    shaken = (step * piece.steps * share for share in (DISRUPTED, DEMORALISED))
    return Victim(piece.type, piece.steps, piece.state, morale(state, piece), step, *shaken)
