"""Our lead in each copy of a forecast: exact at the end of the game, and estimated before it."""

import numpy as np

from sangar.bots.victory import DECIDING_POINTS
from sangar.core.victory import Condition
from sangar.games.afrika_korps.bots.forecast.battle import Battle
from sangar.games.afrika_korps.bots.forecast.copies import Copies
from sangar.games.afrika_korps.bots.forecast.hexes import Array
from sangar.games.afrika_korps.bots.forecast.roster import OURS, THEIRS
from sangar.games.afrika_korps.bots.stakes import choke_points, lead
from sangar.games.afrika_korps.rules import conditions, victory

_POSSESSION = 1
"""The force that it takes to be as likely as not to take an empty hex."""
_GETS_AWAY = 0.8
_GUN_TURNS = 2
"""A gun counts at a goal that is within so many turns' march."""
_LASTING_USE = 6
"""The most turns for which `Worth.use` is reckoned."""


class OpenTerms:
    """A condition that is still open, with what the forecast needs to judge it."""

    def __init__(self, battle: Battle, condition: Condition, times: int) -> None:
        state, scenario = battle.state, battle.state.scenario
        self.condition, self.times = condition, times
        self.side = OURS if condition.side == battle.sides[OURS].side else THEIRS
        self.turns = condition.turns(scenario.turns)
        self.points: float = condition.points
        if needs := scenario.grading.needs:
            self.points = DECIDING_POINTS * (condition.side in needs) / len(needs)
        self.have = {term.kind: term.have for term in victory.terms_of(state, condition)}
        self.goals = [battle.hexes.index(hex) for hex in condition.holds if hex in battle.hexes]
        others = (hex for hex in condition.holds if hex not in battle.hexes)
        self.to_hold = condition.places_needed
        self.to_hold -= sum(state.control.get(hex) == condition.side for hex in others)
        ground = (*condition.clear, *choke_points(scenario, condition))
        near = conditions.hexes_near(scenario.grid, ground, condition.within)
        self.zone = np.isin(np.arange(battle.size), [battle.map.index[hex] for hex in near])
        counted = np.array([conditions.is_counted(condition, unit) for unit in battle.units])
        loss_points = [victory.step_value(unit) for unit in battle.units]
        is_own, losses = battle.side == self.side, counted if condition.kinds else loss_points
        self.inflicts, self.suffers, self.exits = (
            losses * ~is_own,
            losses * is_own,
            counted * is_own,
        )

    def scored(self, before: Array, met: Array, turns: int) -> Array:
        return (
            before + met * turns
            if self.condition.scored == "each-turn"
            else np.maximum(before, met)
        )


class Score:
    """Follows a forecast, since a condition may score in any turn."""

    def __init__(self, copies: Copies) -> None:
        self._c, self._b = copies, copies.battle
        state = self._b.state
        self._open = [
            OpenTerms(self._b, condition, times)
            for condition, times in zip(
                state.scenario.conditions, victory.times_of(state), strict=True
            )
            if not condition.is_closed(state.turn, times) and condition.turns(state.scenario.turns)
        ]
        self._times = [
            np.full(copies.count, each.times * each.condition.is_timed, float)
            for each in self._open
        ]

    def judge_turn(self) -> None:
        c = self._c
        for n, each in enumerate(self._open):
            if each.condition.is_timed and c.turn in each.turns:
                met = self._met(each, np.array([c.control > 0, c.control < 0]), c.exited, 0)
                self._times[n] = each.scored(self._times[n], met, 1)

    def margin(self) -> Array:
        """In the steps of `Weights`, once `Copies.turn` is the first that was not played."""
        c, b, scenario = self._c, self._b, self._b.state.scenario
        us, left = b.sides[OURS].side, scenario.turns - c.turn + 1
        variant, at = c.with_those_to_come()
        holding, exited = np.array([c.control > 0, c.control < 0], float), c.exited
        if left > 0:
            holding, exited = self._holding(variant, at), exited + self._exiting(variant, at)
        has_units = np.array([variant[army].any(0) for army in b.armies])[:, None]
        holding = np.where(has_units.all(0) | ~has_units.any(0), holding, has_units)
        tie_break = {None: 0, us: 1}.get(scenario.grading.otherwise, -1) * (scenario.margin + 0.5)
        margin = np.full(c.count, lead(b.state, us) + tie_break)
        if not scenario.grading.needs:
            points = {objective.hex: objective.points for objective in scenario.objectives}
            change = holding[OURS] - holding[THEIRS] - b.control[:, None]
            margin += np.array([points.get(hex, 0) for hex in b.hexes]) @ change
            margin += (b.sign * b.exit_points) @ exited
            margin -= (b.sign * b.loss_points) @ (c.steps_lost() - c.prisoners)
        for each, so_far in zip(self._open, self._times, strict=True):
            times, to_come = so_far, sum(turn >= c.turn for turn in each.turns)
            if to_come or not each.condition.is_timed:
                met = self._met(each, holding, exited, max(each.turns.stop - c.turn, 0))
                times = each.scored(so_far, met, to_come)
            most = 1 if scenario.grading.needs else np.inf
            change = np.minimum(times, most) - min(each.times, most)
            margin += (1 - 2 * each.side) * each.points * change
        lasting = min(left, _LASTING_USE) / min(b.forces.turns_left, _LASTING_USE)
        use = lasting * (b.sign * b.use) @ c.variants.health.take(variant)
        return np.asarray(margin / b.forces.scale + use)

    def _met(self, each: OpenTerms, holding: Array, exited: Array, left: int) -> Array:
        """The times that it is met. With turns left, a chance, since any term may yet change."""
        c, condition, settled = self._c, each.condition, (1 + left) ** -0.5
        met, lost = np.ones(c.count), c.steps_lost()
        if each.to_hold > len(each.goals):
            return 0 * met
        if each.to_hold > 0:
            met *= np.sort(holding[each.side, each.goals], 0)[-each.to_hold :].prod(0)
        if each.zone.any():
            enemy = self._b.armies[1 - each.side]
            inside = each.zone.take(c.at[enemy]) & c.variants.can_hold.take(c.variant[enemy])
            met *= settled * ~inside.any(0) + (1 - settled) / 2
        if (most := condition.suffers_at_most) is not None:
            have = each.have["suffers"] + each.suffers @ lost
            met *= (have <= most) * (1 - (1 - settled) * (1 + have) / (2 + most))
        counts = [(condition.inflicts, each.have.get("inflicts", 0) + each.inflicts @ lost)]
        counts.append((condition.exits, each.have.get("exits", 0) + each.exits @ exited))
        if shares := [have / need for need, have in counts if need]:
            share = np.min(shares, 0)
            if condition.scored != "each-multiple":
                share = np.minimum(share, 1)
            met *= share - settled * (share % 1)
        return met

    def _nearness(self, variant: Array, at: Array, ends: Array, last_turn: Array) -> Array:
        """1 for being there, less for each turn's march, and 0 if it cannot arrive in time."""
        c, b = self._c, self._b
        left = np.maximum(last_turn - c.turn + 1, 0)
        turns = b.turns_between(b.pace.take(variant), at, ends)
        turns = turns * np.where(b.can_move.take(variant), 1, (left + 1) / _GUN_TURNS)
        turns += np.maximum(b.first_turn - c.turn, 0)[:, None]
        return np.asarray(np.where(turns <= left, 1 - turns / (left + 2), 0))

    def _exiting(self, variant: Array, at: Array) -> Array:
        """The steps that are likely to leave yet."""
        c, b = self._c, self._b
        near = self._nearness(
            variant, at, b.nearest_exit(np.arange(len(at))[:, None], at), b.exit_turn[:, None]
        )
        return np.asarray(
            _GETS_AWAY * c.variants.health.take(variant) * near**0.5 * (c.goal == b.exit)
        )

    def _holding(self, variant: Array, at: Array) -> Array:
        """By side and goal: the chance of holding it when it counts."""
        c, b = self._c, self._b
        goals = np.arange(len(b.goals))[:, None, None]
        power = b.power[:, None] * c.variants.health.take(variant)
        power *= 1 + c.cover(variant, at, c.digging) / 2
        near = self._nearness(variant, at, b.goals[goals], b.last_turn[goals])
        presence = power * near
        claims = np.array([presence[:, army].sum(1) for army in b.armies])
        holds = np.array([c.control > 0, c.control < 0])
        likely = (claims + _POSSESSION * holds) / (claims.sum(0) + _POSSESSION)
        return np.where((b.last_turn >= c.turn)[:, None], likely, holds)
