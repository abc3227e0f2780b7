"""One moment as a side sees it: what each piece is worth, and who can fire on whom."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sangar.bots import Advice
from sangar.core import Message, Order
from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.firepower import Profile, Victim, losses, profiles
from sangar.games.afrika_korps.bots.forces import Worth
from sangar.games.afrika_korps.bots.maps import (
    BLOCKED,
    RANGES,
    SIGHT,
    Indexes,
    Pathfinders,
    hex_map,
)
from sangar.games.afrika_korps.bots.missions import WAIT, Mission, TurnPlan
from sangar.games.afrika_korps.bots.weights import Weights
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.sight import is_concealed
from sangar.games.afrika_korps.rules.state import State

_NEWLY_SEEN = Worth(0.6, 0.4)
_STACKMATE = 0.45
"""What each other soft unit in its hex adds to the value of direct fire on one."""
_MANY_CONTACTS = 40
_CONTESTED = 0.3
_CLOSING = 2
"""The hexes by which an enemy who has yet to move is expected to come nearer."""
_FOLLOW_UP = 5
"""The hexes within which a shaken enemy can be attacked before he recovers."""


class Option(NamedTuple):
    """Something that a piece or a side could do, and what it gains on doing nothing."""

    value: float
    steps: tuple[Advice, ...]
    exposure: float = 0
    """What a move would save by waiting until the enemy is spent."""

    @classmethod
    def of(cls, value: float, order: Order[State], reason: str, **facts: object) -> "Option":
        return cls(value, (because(order, reason, **facts),))


def because(order: Order[State], reason: str, **facts: object) -> Advice:
    return Advice(order, Message(f"ak.reason.{reason}", facts))


class Contact(NamedTuple):
    """An enemy unit on the ground."""

    piece: Piece
    profile: Profile
    hex_index: int
    lines: NDArray[np.uint8]
    confidence: float
    """Under 1 if it is only assumed to be there."""
    threat: float
    """The same, and less if it is in a melee, from which it cannot fire."""
    prize: float
    """What each step in a table of fire at it is worth, after its cover and its neighbours."""
    is_concealed: bool


class Prospects(NamedTuple):
    """Of one of our units, where it stands."""

    offence: float
    """Roughly what its best shot is worth."""
    danger: float
    """Roughly the steps that the enemies who are still fresh could take from it."""
    reserve: float
    """What it is worth to stay fresh, for opportunity fire at enemies who have yet to move."""


@dataclass(slots=True)
class _EnemyHex:
    stack: tuple[Piece, ...]
    contacts: list[Contact]
    losses: list[float] | None = None


class Evaluation:
    """Lasts for a turn. What it knows of a hex is kept until the pieces there change."""

    def __init__(self, state: State, side: str, weights: Weights, plan: TurnPlan) -> None:
        self.side, self.weights, self.plan = side, weights, plan
        self.enemy = state.scenario.enemy_of[side]
        self.turns_left = state.scenario.turns - state.turn + 1
        self.caution = exp(weights.lead * plan.advantage)
        self._setting: object = None
        self._segment = -1
        self._prospects: dict[tuple[str, Hex, int, str], Prospects] = {}
        self._last_contacts: list[Contact] = []
        self.look_at(state)

    def look_at(self, state: State) -> None:
        self.state = state
        self._contacts: list[Contact] | None = None
        self._where: Indexes | None = None
        setting = state.scenario, state.obstacles, state.support.smoke, state.weather_change
        if setting != self._setting:
            self._setting, self._entrenchments = setting, state.entrenchments
            self.map, self.pathfinders = hex_map(state.ground), Pathfinders(state)
            found = profiles(state.scenario, state.weather)
            self.profile, self.firepower = found.of, found.firepower
            self._hexes: dict[Hex, _EnemyHex] = {}
        if self._segment != len(state.this_turn.tally):
            self._segment = len(state.this_turn.tally)
            self._units: list[tuple[Piece, Profile, int]] | None = None
            self._assumed: list[Contact] | None = None
            before, self._last_contacts = self._last_contacts, self.contacts
            if [*map(id, before)] != [*map(id, self.contacts)]:
                self._prospects = {}

    @contextmanager
    def supposing(self, trial: State) -> Iterator[None]:
        """Looks for a while at a position in which only our own pieces differ."""
        state, self.state = self.state, trial
        try:
            yield
        finally:
            self.state = state

    def mission(self, piece: Piece) -> Mission:
        return self.plan.missions.get(piece.id, WAIT)

    def worth(self, piece: Piece) -> Worth:
        return self.plan.worth.get(piece.id, _NEWLY_SEEN)

    def step_worth(self, piece: Piece) -> float:
        """With its passengers."""
        points, use = self.worth(piece)
        if piece.type.is_transport:
            points += sum(sum(self.worth(p)) * p.steps for p in self.state.passengers(piece))
        return points + use

    def victim(self, piece: Piece, factor: float = 1) -> Victim:
        """`factor` multiplies the cost of being shaken."""
        w, step = self.weights, self.step_worth(piece)
        whole, level = step * piece.steps * factor, morale(self.state, piece)
        shaken = whole * w.disruption, whole * w.demoralisation
        return Victim(piece.type, piece.steps, piece.state, level, step, *shaken)

    def losses_of(self, pieces: Sequence[Piece], pierces: bool = False) -> list[float]:
        """What each result of a chart would cost the pieces in a hex."""
        factor = 1.0
        if pieces[0].side == self.enemy:
            apart = self.map.distances(pieces[0].at).item
            if any(apart(index) <= _FOLLOW_UP for _, _, index in self.units):
                factor += self.weights.shaken_in_contact
        return losses([self.victim(p, factor) for p in pieces], self.firepower.breaks_by, pierces)

    def losses_in(self, hex: Hex) -> list[float]:
        """What each result would gain us against the enemy in a hex."""
        known = self._enemy_hex(hex, self.state.stacks[hex])
        if known.losses is None:
            pieces = self.state.enemies_in(hex, self.side)
            weight = self.target_weight(hex, any(not piece.spent for piece in pieces))
            known.losses = [weight * cost for cost in self.losses_of(pieces)]
        return known.losses

    def target_weight(self, hex: Hex, is_fresh: bool) -> float:
        """Harm counts for more on an objective, and to a unit that has yet to act."""
        w, stake = self.weights, self.plan.stakes.get(hex)
        return (1 + w.objective_target * stake.value if stake else 1) + w.fresh_target * is_fresh

    def protection(self, unit: Piece, hex: Hex) -> float:
        """The share of fire that would remain after entrenchments or digging in."""
        if unit.type.is_troops and hex in self._entrenchments:
            return self.weights.protection**2
        return self.weights.protection if hex == unit.at and unit.dug_in else 1

    def is_unspotted(self, hex: Hex) -> bool:
        """Whether our units there are concealed, with no enemy near enough to spot them."""
        if not is_concealed(self.state, hex, self.side):
            return False
        close = self.firepower.charts.values["spotting-concealed"]
        apart = self.map.distances(hex).item
        return all(apart(enemy.hex_index) > close for enemy in self.contacts)

    def is_leaving(self, enemy: Piece) -> bool:
        """Whether it, or its load, scores by leaving the map."""
        party = (enemy, *self.state.passengers(enemy))
        return any(piece.id in self.plan.leavers for piece in party)

    @property
    def contacts(self) -> list[Contact]:
        if self._contacts is None:
            state, enemy = self.state, self.enemy
            self._contacts = found = []
            for hex in sorted(state.stacks):
                stack = state.stacks[hex]
                if stack[0].side == enemy or any(piece.side == enemy for piece in stack[1:]):
                    found += self._enemy_hex(hex, stack).contacts
            if self._assumed is None:
                self._assumed = [self._contact(*each) for each in Belief(state, self.side).assumed]
            found += self._assumed
        return self._contacts

    def near(self, hex: Hex, margin: int = 0) -> list[Contact]:
        """The contacts that may be within sight of a hex, or within `margin` more."""
        contacts = self.contacts
        if len(contacts) < _MANY_CONTACTS:
            return contacts
        if self._where is None:
            self._where = np.array([contact.hex_index for contact in contacts])
        is_near = self.map.distances(hex).take(self._where) <= SIGHT + margin
        return [contacts[n] for n in np.flatnonzero(is_near).tolist()]

    @property
    def units(self) -> list[tuple[Piece, Profile, int]]:
        """Ours on the ground when the segment began, each with its profile and its index."""
        if self._units is None:
            army, index = self.state.army(self.side), self.map.index
            self._units = [
                (p, self.profile(p), index[p.at]) for p in army if p.type.is_unit and not p.aboard
            ]
        return self._units

    def prospects(self, unit: Piece) -> Prospects:
        """They are kept through a segment, and for as long after it as no enemy changes."""
        key = unit.id, unit.at, unit.steps, unit.state
        if (found := self._prospects.get(key)) is None:
            ours, index = self.profile(unit), self.map.index[unit.at]
            offence = danger = reserve = 0.0
            reserves = self.weights.reserve > 0
            for enemy, theirs, _, lines, confidence, threat, prize, is_hidden in self.near(unit.at):
                if (line := lines.item(index)) >= BLOCKED:
                    continue
                apart, is_fresh = line % RANGES, not enemy.spent
                if apart <= theirs.range and is_fresh and (table := theirs[ours]):
                    danger += table.at_hex.item(line) * threat
                stride = theirs.stride * (
                    reserves and is_fresh and not enemy.digging and threat == 1
                )
                if apart <= ours.range + stride and confidence == 1 and (table := ours[theirs]):
                    fire = table.from_close_hex if is_hidden else table.from_hex
                    offence = max(offence, fire.item(line) * prize)
                    if stride and apart > 1:
                        nearer = line - min(stride, apart - 1, _CLOSING)
                        reserve = max(reserve, table.from_hex.item(nearer) * prize)
            w = self.weights
            reserve *= w.reserve_against_armour if unit.type.anti_tank.range else w.reserve
            found = self._prospects[key] = Prospects(offence, danger, reserve)
        return found

    def _enemy_hex(self, hex: Hex, stack: tuple[Piece, ...]) -> _EnemyHex:
        known = self._hexes.get(hex)
        if known is None or known.stack is not stack:
            units = (p for p in stack if p.side == self.enemy and p.type.is_unit and not p.aboard)
            known = self._hexes[hex] = _EnemyHex(stack, [self._contact(p, 1) for p in units])
        return known

    def _contact(self, enemy: Piece, confidence: float) -> Contact:
        state, hex = self.state, enemy.at
        protection, soft, exposed, contested = self.protection(enemy, hex), 0, False, False
        for piece in state.stacks.get(hex, ()):
            soft += piece.type.is_soft and not piece.aboard
            exposed |= piece.exposed
            contested |= piece.side == self.side
        prize = self.step_worth(enemy) * protection * self.target_weight(hex, False)
        if soft > 1 and enemy.type.is_soft:
            prize *= 1 + _STACKMATE * (soft - 1)
        return Contact(
            enemy,
            self.profile(enemy),
            self.map.index[hex],
            self.map.lines(hex),
            confidence,
            confidence * (self.weights.melee_threat if contested else 1),
            prize * confidence * (_CONTESTED if contested else 1),
            not exposed and (protection < 1 or hex in state.scenario.ground.shelter),
        )
