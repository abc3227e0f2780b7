"""Which volley to fire and which charge to make, on the true figures."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.core import Refusal
from sangar.games.over_the_top.bots.belief import is_in_ambush
from sangar.games.over_the_top.bots.charging import Charges
from sangar.games.over_the_top.bots.evaluation import values_of
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import CLEAR, LINES, PARTLY, SIGHTS
from sangar.games.over_the_top.bots.rollouts import AMBUSH_KILLS
from sangar.games.over_the_top.legal_orders import volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.shooting import (
    Pool,
    Shot,
    Volley,
    kill_odds,
    plan_volley,
    volley_of,
)
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import Weapon

_GOOD_ENOUGH = 0.9
"""A quick choice stops at a volley that is worth this share of the next one's estimate."""
_OVERKILL = 0.1
"""The chance of destroying the target, above which a volley may be worth splitting."""


class Fire(NamedTuple):
    value: float
    volley: Volley
    weapons: tuple[Weapon, ...] = ()
    """Empty when every weapon that can fire does."""


class Target(NamedTuple):
    """As `Values`, for one unit."""

    figure: float
    morale_test: float
    to_a_test: float
    stake: float


class Gunnery:
    """Values volleys by their exact odds. It serves for a whole shooting phase, and pickles."""

    def __init__(self, forecast: Forecast, side: int) -> None:
        battle = forecast.battle
        values = values_of(forecast, side)
        ids, columns = battle.number, (column[:, 0].tolist() for column in values)
        self._targets = dict(zip(ids, map(Target, *columns), strict=True))
        self._strengths = dict(zip(ids, forecast.strength[:, 0].tolist(), strict=True))
        ours, theirs = battle.armies[side], battle.armies[1 - side]
        lines = battle.lines[forecast.post[ours], forecast.post[theirs].T]
        rows = (battle.first_row + forecast.strength)[ours] * battle.defences
        rows = (rows + forecast.defence()[theirs].T) * LINES
        # A unit that is not in close order may see and reach more than its post does.
        hopeful = (lines - SIGHTS * (lines >= SIGHTS)) | CLEAR * (lines % SIGHTS >= PARTLY)
        estimates = battle.volley.take(rows + hopeful) + 0.05 * battle.after_a_move.take(
            rows + lines
        )
        enemies = [*ids][theirs]
        self._estimates = {
            id: dict(zip(enemies, row, strict=True))
            for id, row in zip([*ids][ours], estimates.tolist(), strict=True)
        }
        """By friend and enemy: about the most kills that a volley could make."""

    def target(self, unit: Unit) -> Target:
        """With its losses since the phase began."""
        target, lost = self._targets[unit.id], self._strengths[unit.id] - unit.strength
        if lost >= target.to_a_test:
            return target._replace(morale_test=0)
        return target._replace(to_a_test=target.to_a_test - lost) if lost else target

    def value(self, volley: Volley) -> float:
        figure, test, to_a_test, _ = self.target(volley.target)
        mean, at_least = kills_of(volley.pool, volley.hits_lost, volley.target.strength)
        # Losses that bring no test yet bring it nearer for the next volley.
        tests = sum(at_least[1 : int(to_a_test) + 1]) / to_a_test**2
        return figure * mean + test * (tests + sum(at_least[int(to_a_test) :][:1])) / 2

    def quick_fire(self, state: State, unit: Unit) -> Fire | None:
        """Plans volleys in the order of their estimates, until the rest cannot be much better."""
        hopes = []
        for id, kills in self._estimates[unit.id].items():
            if kills and (enemy := state.units.get(id)) and enemy.figures:
                figure, test, to_a_test, _ = self.target(enemy)
                hopes.append((min(kills, enemy.strength) * (figure + test / to_a_test**2), id))
        found, best = list[Volley](), 0.0
        for hope, id in sorted(hopes, reverse=True):
            if best >= _GOOD_ENOUGH * hope and not _may_waste(found[0]):
                break
            with suppress(Refusal):
                found.append(plan_volley(state, unit, state.units[id]))
                best = max(best, self.value(found[-1]))
        return next(iter(self._ranked(state, unit, found)), None)

    def fires(self, state: State, unit: Unit) -> list[Fire]:
        """Every way for the unit to fire, best first."""
        return self._ranked(state, unit, [*volleys(state, unit)])

    def _ranked(self, state: State, unit: Unit, possible: Sequence[Volley]) -> list[Fire]:
        if state.turn < state.scenario.turns and is_in_ambush(state, unit):
            possible = [volley for volley in possible if self._is_worth_showing(volley)]
        found = [Fire(self.value(volley), volley) for volley in possible]
        if unit.teams and any(map(_may_waste, possible)):
            found += self._splits(state, possible)
        return sorted((fire for fire in found if fire.value > 0), key=lambda fire: -fire.value)

    def _is_worth_showing(self, volley: Volley) -> bool:
        mean, _ = kills_of(volley.pool, volley.hits_lost, volley.unit.strength)
        return mean >= AMBUSH_KILLS * volley.unit.strength or self.target(volley.target).stake > 0

    def _splits(self, state: State, possible: Sequence[Volley]) -> Iterator[Fire]:
        """A team's weapon alone, valued with the best that the other figures can then do."""

        def part(volley: Volley, shots: Sequence[Shot]) -> Volley:
            return volley_of(state, volley.unit, volley.target, shots, volley.cover)

        for volley in possible:
            for weapon in dict.fromkeys(volley.unit.teams):
                shots = [shot for shot in volley.shots if shot.weapon == weapon]
                if 0 < len(shots) < len(volley.shots) and (
                    first := self.value(part(volley, shots))
                ):
                    spent = {n for shot in shots for n in shot.figures}
                    rests = (
                        part(other, [s for s in other.shots if spent.isdisjoint(s.figures)])
                        for other in possible
                        if other is not volley
                    )
                    value = first + max(map(self.value, rests), default=0)
                    yield Fire(value, part(volley, shots), (weapon,))


def _may_waste(volley: Volley) -> bool:
    """Whether some of its weapons might do more against another target."""
    if not volley.unit.teams:
        return False
    destroys = kills_of(volley.pool, volley.hits_lost, volley.target.strength)[1][-1]
    return destroys > _OVERKILL or any(weapon.ignores_cover for weapon, _ in volley.pool)


@lru_cache(maxsize=4096)
def kills_of(pool: Pool, hits_lost: int, strength: int) -> tuple[float, list[float]]:
    """A volley's mean kills, and its chance of at least each number from 0 to the target's all."""
    odds = {kills: float(chance) for kills, chance in kill_odds(pool, hits_lost, strength).items()}
    at_least = [sum(p for kills, p in odds.items() if kills >= n) for n in range(strength + 1)]
    return sum(at_least[1:]), at_least


def ranked_charges(
    forecast: Forecast, side: int, charges: Sequence[Charge]
) -> list[tuple[float, Charge]]:
    """With the gain of each, best first."""
    battle, choices, found = forecast.battle, Charges(forecast, side), []
    enemies = battle.units_of(1 - side)
    for charge in charges:
        unit, target = (battle.number[each.id] for each in charge.melee[:2])
        gains = choices.decision(unit, np.ones((len(enemies), 1), bool)).scores()
        found.append((gains[1 + enemies.index(target)].item(), charge))
    return sorted(found, key=lambda each: -each[0])
