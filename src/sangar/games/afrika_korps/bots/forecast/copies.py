"""Many copies of a battle in play: where each unit is, and what befalls it."""

from typing import NamedTuple

import numpy as np

from sangar.games.afrika_korps.bots.forecast.battle import Battle
from sangar.games.afrika_korps.bots.forecast.hexes import RANGES, Array, lines_in
from sangar.games.afrika_korps.bots.forecast.odds import GONE, HIDDEN, LINES
from sangar.games.afrika_korps.rules.pieces import DUG_IN

SAME_DICE = 8
"""So many copies in a row share their dice, and are compared only with each other."""
NO_POST = -1
SHOT, SECOND_SHOT, RECOVERY, HAZARD, CHOICE, DEMAND, MELEE, SECOND_MELEE = _PURPOSES = range(8)
"""What each unit has a die for in a turn."""

_WORTH_RIDING = 2
"""In turns on foot."""
_SAFE_TO_BOARD = 7


class Plans(NamedTuple):
    """By unit and copy."""

    goal: Array
    """A place in `Battle.hexes`, or `Battle.hunt`, `exit` or `wait`."""
    boldness: Array
    """Each 1 doubles its haste and halves its caution."""
    post: Array
    """The hex in which to end the present turn, or `NO_POST`."""
    stays_aboard: Array


class Enemies(NamedTuple):
    """The other side, by unit and copy."""

    at: Array
    variant: Array
    as_target: Array
    """What each adds to an index of `Odds.shots`. One that is in a melee counts as gone."""
    as_firer: Array
    worth: Array


class Copies:
    """Arrays are by unit and copy. An `actor` is an index into one of them, made flat."""

    def __init__(self, battle: Battle, plans: Plans, random: np.random.Generator) -> None:
        self.battle, self.plans, self._random = battle, plans, random
        self.count = count = plans.goal.shape[1]
        self.each = np.arange(count)
        self.variants, self.turn = battle.variants, battle.state.turn
        self.goal = plans.goal.copy()
        self.at = self._copied(np.where(battle.is_waiting, battle.off_map, battle.at))
        self._at_first = np.where(self._rides(), battle.riding[:, None], battle.afoot[:, None])
        self.variant = self._at_first * ~battle.is_waiting[:, None]
        self.digging, self.is_exposed = map(self._copied, (battle.digging, battle.is_exposed))
        self.is_spent = self._copied(battle.is_spent)
        self.control = self._copied(battle.control)
        owner = np.append(battle.control, [0, 0, 0]).take(self.goal) * battle.sign[:, None]
        self.is_taking = (self.goal < battle.hunt) & (owner <= 0)
        self.exited, self.prisoners = np.zeros((2, *self.at.shape), np.intp)
        """In steps. Only prisoners who do not count as losses are kept."""
        self._is_in_a_turn = False
        self.luck = np.zeros(count)
        """What the dice have given us beyond our due."""

    def _copied(self, values: Array) -> Array:
        return np.repeat(values[:, None], self.count, 1)

    def _rides(self) -> Array:
        """Those aboard, and those beside a carrier with far to go and no enemy near."""
        b, units = self.battle, np.arange(len(self.battle.units))[:, None]
        apart = lines_in(b.state, self.turn).apart
        is_threat = (apart[b.at][:, b.at] <= _SAFE_TO_BOARD) & (b.side[:, None] != b.side)
        ends, starts = self.hex_of(self.goal, units, b.at[:, None]), b.at[:, None]
        on_foot = b.turns_between(b.pace[b.afoot, None], starts, ends)
        is_far = (on_foot > _WORTH_RIDING) & (apart[starts, ends] > b.stand_off[:, None])
        is_free = (self.plans.post == NO_POST) & ~is_threat.any(1, keepdims=True)
        return np.asarray(b.is_aboard[:, None] | (is_far & is_free))

    def hex_of(self, goals: Array, units: Array, at: Array) -> Array:
        """For a unit that hunts or waits, where it began."""
        b = self.battle
        own = np.where(goals == b.exit, b.nearest_exit(units, at), b.at.take(units))
        return np.where(goals < b.hunt, np.append(b.goals, 0).take(goals, mode="clip"), own)

    def begin_turn(self) -> None:
        b, self._is_in_a_turn = self.battle, True
        self.odds, self.lines = b.odds_in(self.turn), lines_in(b.state, self.turn)
        shape = len(_PURPOSES), self.at.size // SAME_DICE
        self._dice = self._random.random(shape, np.float32)
        self.has_moved, self.is_assaulting = np.zeros((2, *self.at.shape), bool)
        arriving = b.is_waiting & (b.first_turn == self.turn)
        self.variant[arriving], self.at[arriving] = self._at_first[arriving], b.at[arriving, None]
        self.is_spent[b.first_turn > self.turn] = True

    def end_turn(self) -> None:
        self.turn, self._is_in_a_turn, self.is_spent[:] = self.turn + 1, False, False

    def dice(self, purpose: int, actors: Array) -> Array:
        return np.asarray(self._dice[purpose].take(actors // SAME_DICE))

    def shared_dice(self, rows: int) -> Array:
        return self._random.random((rows, self.count // SAME_DICE)).repeat(SAME_DICE, 1)

    def occupants(self, side: int) -> Array:
        """At `copy * size + hex`: 1 more than the number of one of the side's units there, or 0."""
        b, army = self.battle, self.battle.armies[side]
        grid = np.zeros((self.count, b.size), np.uint8)
        numbers = np.arange(army.start, army.stop)[:, None] + 1
        grid.ravel()[self.at[army] + self.each * b.size] = numbers
        grid[:, b.off_map] = 0
        return grid.ravel()

    def cover(self, variant: Array, at: Array, digging: Array) -> Array:
        """1 for being dug in, and 2 for an entrenchment."""
        cover = np.maximum(2 * self.battle.is_entrenched.take(at), digging >= DUG_IN)
        return np.asarray(cover * ~self.variants.is_vehicle.take(variant))

    def as_target(self, variant: Array, at: Array, digging: Array, is_exposed: Array) -> Array:
        cover = self.cover(variant, at, digging)
        is_hidden = ((cover > 0) | self.battle.is_sheltered.take(at)) & ~is_exposed
        return np.asarray(variant * LINES + cover * RANGES + is_hidden * HIDDEN)

    def as_firer(self, variant: Array) -> Array:
        return variant * (len(self.variants.steps) * LINES)

    def enemies(self, side: int, friends: Array) -> Enemies:
        """`friends` are the side's `occupants`."""
        b, army = self.battle, self.battle.armies[1 - side]
        at = self.at[army]
        free = self.variant[army] * (friends.take(at + self.each * b.size) == 0)
        as_target = self.as_target(free, at, self.digging[army], self.is_exposed[army])
        return Enemies(at, self.variant[army], as_target, self.as_firer(free), b.worth[army, None])

    def strike(self, targets: Array, attacks: Array, dice: Array) -> None:
        """Attacks fall together, and a unit may be the target of several."""
        if not len(targets):
            return
        b, v, odds = self.battle, self.variants, self.odds
        variant = self.variant.take(targets)
        cases = attacks * len(v.steps) + variant
        hits = np.flatnonzero(dice > odds.bounds[:, 0].take(cases))
        outcomes = (dice[hits, None] > odds.bounds[cases[hits]]).sum(1)
        excess = -odds.harm.take(cases)
        excess[hits] += odds.loss[variant[hits], outcomes]
        units, copies = np.divmod(targets, self.count)
        self.luck -= np.bincount(copies, excess * (b.worth * b.sign).take(units), self.count)
        targets, flat, last = targets[hits], self.variant.ravel(), np.empty(self.at.size, np.intp)
        while len(targets):
            last[targets] = order = np.arange(len(targets))
            now = last[targets] == order
            flat[targets[now]] = after = v.after[flat[targets[now]], outcomes[now]]
            self.remove(targets[now][after == GONE])
            targets, outcomes = targets[~now], outcomes[~now]

    def remove(self, actors: Array) -> None:
        self.variant.put(actors, GONE)
        self.at.put(actors, self.battle.off_map)

    def move(self, actors: Array, ends: Array) -> None:
        self.at.put(actors, ends)
        self.digging.put(actors, 0)
        for flags, value in (
            (self.is_exposed, False),
            (self.has_moved, True),
            (self.is_spent, True),
        ):
            flags.put(actors, value)
        if len(risky := np.flatnonzero(hazards := self.battle.hazard.take(ends))):
            self.strike(actors[risky], hazards[risky], self.dice(HAZARD, actors[risky]))

    def update_control(self) -> None:
        b = self.battle
        holders = np.where(self.variants.can_hold.take(self.variant), self.at, b.off_map)
        ours, theirs = ((holders[army] == b.goals[:, None, None]).any(1) for army in b.armies)
        self.control = np.where(ours != theirs, np.where(ours, 1, -1), self.control)

    def steps_lost(self) -> Array:
        steps = self.variants.steps
        now = steps.take(self.with_those_to_come()[0])
        return np.asarray(steps[self.battle.afoot, None] - now - self.exited)

    def with_those_to_come(self) -> tuple[Array, Array]:
        """`variant` and `at`, with reinforcements where they will enter."""
        b = self.battle
        is_to_come = (b.is_waiting & (b.first_turn >= self.turn + self._is_in_a_turn))[:, None]
        return (
            np.where(is_to_come, self._at_first, self.variant),
            np.where(is_to_come, b.at[:, None], self.at),
        )
