"""The odds of every attack on every variant: a sort of unit, with its steps and morale state."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sangar.games.afrika_korps.bots.firepower import (
    DEMORALISED,
    DISRUPTED,
    Firepower,
    chance_over,
)
from sangar.games.afrika_korps.bots.forecast.hexes import RANGES, UNSEEN, Array
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, Fire, MoraleState, UnitType
from sangar.games.afrika_korps.rules.stacking import MOST

GONE = 0
"""The variant of a unit that is not on the map."""
COVERS = 4
HIDDEN = COVERS * RANGES
LINES = 2 * HIDDEN
"""A target adds `RANGES` to a line for each level of its digging, and `HIDDEN` if concealed."""
GOOD_ORDER, IS_DISRUPTED, IS_DEMORALISED = range(3)
MOST_MINES = 3

_OUTCOMES = [(lost, failure) for lost in (0, 1) for failure in range(3)] + [(2, 0)]
"""The steps lost, and whether the check was passed, failed, or failed badly."""
_MOST_MODIFIER = 12
_VOLLEY = 1.3
"""What leaders, and the others in the target's hex, add to a unit's direct fire."""
_ATTACKERS, _DEFENDERS = 2, 1
"""The units in a usual assault."""
_USUAL_RANGES = slice(1, 6)
_OVER = np.array([chance_over(total) for total in range(13)])


class Sort(NamedTuple):
    """Units of one sort fight alike."""

    type: UnitType
    morale: tuple[int, int]
    is_led: bool = False
    is_efficient: bool = False
    demands: bool = False
    yields: tuple[MoraleState, ...] = ()
    """The states in which it may surrender to a tank."""
    load: int = 0
    """For a carrier, the steps that are lost with it."""


def variant_of(sort: int, lost: int, state: int) -> int:
    return 1 + 6 * sort + 3 * lost + state


class Variants:
    """Each attribute is an array by variant."""

    def __init__(self, sorts: Sequence[Sort], demoralised: int) -> None:
        self._rows = [(sorts[0], 0, 0)] + [
            (sort, max(sort.type.steps - lost, 0), state)
            for sort in sorts
            for lost in (0, 1)
            for state in range(3)
        ]
        self.types = types = [sort.type.with_steps(steps) for sort, steps, _ in self._rows]
        each = [sort for sort, _, _ in self._rows]
        self.state = np.array([state for _, _, state in self._rows])
        self.own_steps = np.array([steps for _, steps, _ in self._rows])
        self.steps = np.array([steps and (s.load or steps) for s, steps, _ in self._rows])
        self.health = self.steps * (1 - np.array([0, DISRUPTED, DEMORALISED])[self.state])
        self.is_reduced = self.own_steps < [sort.type.steps for sort in each]
        self.is_riding = np.array([sort.load > 0 for sort in each]) & (self.steps > 0)
        self.is_closed = np.array([kind.is_closed for kind in types])
        self.is_vehicle = np.array([kind.is_vehicle for kind in types])
        self.is_gun = np.array([kind.kind == "gun" for kind in types])
        self.is_led = np.array([sort.is_led for sort in each])
        self.is_fit = (self.steps > 0) & (self.state == GOOD_ORDER)
        self._can_fire = (self.steps > 0) & (self.state != IS_DEMORALISED) & ~self.is_riding
        self.can_hold = self._can_fire & [kind.is_combat for kind in types]
        is_truck = np.array([kind.is_truck for kind in types]) | self.is_riding
        self.can_assault = self.is_fit & self.is_led & ~(self.is_gun | is_truck)
        self.morale = np.where(self.is_reduced, *np.array([s.morale for s in each]).T[::-1])
        self.morale += demoralised * (self.state == IS_DEMORALISED)
        self.shoots_twice = np.array([sort.is_efficient for sort in each]) & (self.own_steps == 2)
        self.demands = np.array([sort.demands for sort in each]) & self.is_fit
        self.yields = np.array([MORALE_STATES[state] in s.yields for s, _, state in self._rows])
        self.direct = self.strength([kind.direct for kind in types])
        self.anti_tank = self.strength([kind.anti_tank for kind in types])
        self.bombard = self.strength([kind.bombard for kind in types])
        self.bombard_range = np.array([kind.bombard_range for kind in types])
        whole = [k.direct[int(n)] or 1 for k, n in zip(types, self.is_reduced, strict=True)]
        self.in_assault = whole * 0.5**self.state * (self.steps > 0) * ~is_truck
        pierces = [bool(kind.anti_tank.full) or "engineer" in kind.traits for kind in types]
        self.pierces = np.array(pierces) & ~is_truck
        self.after = np.array([[self._after(n, *o) for o in _OUTCOMES] for n in range(len(types))])
        """By variant and outcome."""

    def strength(self, fires: Sequence[Fire]) -> Array:
        whole = np.array([fire[int(n)] for fire, n in zip(fires, self.is_reduced, strict=True)])
        return np.asarray((whole >> self.state) * self._can_fire)

    def _after(self, variant: int, lost: int, failure: int) -> int:
        sort, steps, state = self._rows[variant]
        steps -= lost + (failure == state == IS_DEMORALISED)
        if steps <= 0:
            return GONE
        return variant_of((variant - 1) // 6, sort.type.steps - steps, max(state, failure))


class Odds:
    """An attack is a number: the first of its kind, plus its column or its modifier."""

    def __init__(self, firepower: Firepower, sorts: tuple[Sort, ...]) -> None:
        self._firepower, self.charts = firepower, firepower.charts
        self.variants = v = Variants(sorts, self.charts.values["morale-demoralised"])
        self._attacks = [self._plain(0, np.zeros(len(v.steps)))]
        self.direct = self._add(self._on_chart(firepower.direct, 1, pierces=False))
        self.bombardment = self._add(self._on_chart(firepower.bombardment, 1, pierces=False))
        self.assault = len(self._attacks)
        for pierces in (False, True):
            for units in range(1, MOST + 1):
                self._add(self._on_chart(firepower.assault, units, pierces=pierces))
        self.mines = self._add([self._in_mines(n + 1) for n in range(MOST_MINES)])
        self.wreck = self._add([self._plain(2, v.is_vehicle * (n + 1) / 6) for n in range(6)])
        self.demand = self._add([self._plain(2, v.yields * _over(v.morale))])
        modifiers = range(-_MOST_MODIFIER, _MOST_MODIFIER + 1)
        self.anti_tank = self._add([self._anti_tank(added) for added in modifiers])
        chances = np.array(self._attacks).transpose(0, 2, 1)
        self.loss = v.health[:, None] - v.health[v.after]
        """In steps, by variant and outcome."""
        self.harm = (chances * self.loss).sum(2)
        """The mean loss, by attack and variant."""
        self.bounds = chances.cumsum(2)[..., :-1].reshape(-1, len(_OUTCOMES) - 1).astype(np.float32)
        """The chance of each outcome or a lesser one, by attack and variant together."""
        *_, self.is_spotted = self._lines()
        self._aim()

    def assault_on(self, strength: Array, shift: Array, units: Array, pierces: Array) -> Array:
        """The attack that each of so many units suffers."""
        columns = self.charts.assault.columns
        kind = pierces * MOST + np.minimum(units, MOST) - 1
        attack = self.assault + kind * len(columns) + column(columns, strength, shift)
        return np.asarray(attack * (strength > 0))

    def _add(self, attacks: list[Array]) -> int:
        self._attacks += attacks
        return len(self._attacks) - len(attacks)

    def _plain(self, lost: int, chance: Array) -> Array:
        """Steps lost with no check. Like those below, it gives chances by outcome and variant."""
        chances = np.zeros((len(_OUTCOMES), len(chance)))
        chances[0] = 1 - chance
        chances[3 * lost] += chance
        return chances

    def _check(self, lost: int, penalty: Array | int) -> Array:
        morale = self.variants.morale - penalty - lost
        chances = np.zeros((len(_OUTCOMES), len(morale)))
        fails, breaks = _over(morale), _over(morale + self._firepower.breaks_by - 1)
        chances[3 * lost : 3 * lost + 3] = 1 - fails, fails - breaks, breaks
        return chances

    def _on_chart(
        self, chart: Mapping[int, list[float]], units: int, *, pierces: bool
    ) -> list[Array]:
        """For each column. The steps lost are shared among the units."""
        is_closed = self.variants.is_closed
        nothing, destroyed = (self._plain(lost, np.ones(len(is_closed))) for lost in (0, 2))
        results = [nothing, *(np.where(is_closed, nothing, self._check(0, n)) for n in range(3))]
        for steps in (1, 2, 3):
            share = steps / units * (pierces | ~is_closed)
            some, both = np.minimum(share, 1), np.clip(share - 1, 0, 1)
            spared, hit = (self._check(lost, 2 * ~is_closed) for lost in (0, 1))
            results.append((1 - some) * spared + (some - both) * hit + both * destroyed)
        return [np.tensordot(odds, results, 1) for odds in chart.values()]

    def _in_mines(self, dice: int) -> Array:
        unharmed, whole = (4 / 6) ** dice, (5 / 6) ** dice
        chances = (whole - unharmed) * self._check(0, 1) + (1 - whole) * self._check(1, 1)
        chances[0] += unharmed
        return np.asarray(chances)

    def _anti_tank(self, added: int) -> Array:
        step, destroyed = self._firepower.hit_chances(added)
        chances = step * self._check(1, 2)
        chances[4] += chances[3]  # a survivor is disrupted at best
        chances[0], chances[3], chances[-1] = 1 - step - destroyed, 0, destroyed
        return np.asarray(chances)

    def _aim(self) -> None:
        """Each firer's best attack on each target along each line, and what it is worth."""
        v, targets = self.variants, np.arange(len(self.variants.steps))[:, None]
        direct, anti_tank = self._direct_fire(), self._anti_tank_fire()
        harm = self.harm.astype(np.float32)  # these tables are large
        shot, volley = harm[anti_tank, targets], harm[direct, targets]
        shot[v.shoots_twice] *= 2
        self.shots = np.where(shot > volley, anti_tank, direct)
        """By firer, target and line."""
        self.worth = np.maximum(shot, volley, out=shot)
        """The same in steps, with what an assault or a demand would add."""
        better = 1 * (v.morale[:, None] > v.morale)
        shift = 1 + better + (v.state == IS_DEMORALISED)
        strength, pierces = v.in_assault[:, None], v.pierces[:, None]
        given = self.assault_on(_ATTACKERS * strength, shift, np.array(_DEFENDERS), pierces)
        taken = self.assault_on(_DEFENDERS * strength, 1 + better, np.array(_ATTACKERS), pierces)
        self.given = self.harm[given, targets.T] * _DEFENDERS / _ATTACKERS
        """In an assault, by attacker and defender. So is `taken`."""
        self.taken = self.harm[taken, targets.T].T
        overrun = (self.given - self.taken) * v.can_assault[:, None]
        beside = self.worth[:, :, 1::RANGES]
        beside[:] = np.maximum(beside, overrun[..., None])
        beside += np.outer(v.demands, self.harm[self.demand])[..., None]
        usual = self.worth[:, :, _USUAL_RANGES].mean(2)
        self.edge = np.maximum(usual - usual.T / 2, 0)
        """How much it pays a hunter to seek out a target."""

    def _lines(self) -> tuple[Array, Array, Array]:
        """For each line: its range, its cover, and whether the target is spotted."""
        lines, (_, _, visibility) = np.arange(LINES), self._firepower.weather
        apart, close = lines % RANGES, self.charts.values["spotting-concealed"]
        is_spotted = (apart > 0) & (apart < UNSEEN) & (apart <= visibility)
        return apart, lines % HIDDEN // RANGES, is_spotted & ((lines < HIDDEN) | (apart <= close))

    def _direct_fire(self) -> Array:
        v, values, (apart, cover, is_spotted) = self.variants, self.charts.values, self._lines()
        shift = [*map(self._firepower.direct_shift, apart)] + cover * values["direct-dug-in"]
        shift = np.clip(shift, values["direct-least"], values["direct-most"])
        attack = column(self.charts.direct_fire.columns, v.direct[:, None] * _VOLLEY + 0.5, shift)
        reach = np.array([kind.direct.range for kind in v.types]) * (v.direct > 0)
        attack = (self.direct + attack) * (is_spotted & (apart <= reach[:, None]))
        return np.asarray(attack.astype(np.int16)[:, None] * ~v.is_closed[:, None])

    def _anti_tank_fire(self) -> Array:
        v, values, (apart, cover, is_spotted) = self.variants, self.charts.values, self._lines()
        added = (apart == 1) * values["anti-tank-adjacent"] + (cover > 0) * values["anti-tank-wadi"]
        added += (apart > values["anti-tank-far-beyond"]) * values["anti-tank-far"]
        added += self._firepower.weather_shift("anti-tank")
        armour = np.array([kind.armour or 0 for kind in v.types])
        has_armour = np.array([kind.armour is not None for kind in v.types])
        margins = (v.anti_tank[:, None] - armour).astype(np.int16)
        added = margins[..., None] + added.astype(np.int16)
        attack = self.anti_tank + _MOST_MODIFIER + np.clip(added, -_MOST_MODIFIER, _MOST_MODIFIER)
        reach = np.array([kind.anti_tank.range for kind in v.types]) * (v.anti_tank > 0)
        in_range = is_spotted & (apart <= reach[:, None])
        return np.asarray(attack * in_range[:, None] * has_armour[:, None])


odds_of = lru_cache(maxsize=2)(Odds)


def column(columns: Sequence[int], strength: Array, shift: Array) -> Array:
    """`Chart.column`, as a place in the chart."""
    reached = np.maximum(np.searchsorted(columns, strength, "right") - 1, 0)
    return np.asarray(np.clip(reached + shift, 0, len(columns) - 1))


def _over(totals: Array) -> Array:
    return np.asarray(_OVER.take(totals, mode="clip"))
