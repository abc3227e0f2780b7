"""What fire is likely to cost its target: exactly for one shot, and as tables by line of fire."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from sangar.games.afrika_korps.bots.maps import (
    BLOCKED,
    FIRER_COVERED,
    LINES,
    RANGES,
    SHELTERED,
    SIGHT,
    Values,
)
from sangar.games.afrika_korps.rules.charts import POINT, RESULTS, Chart, Charts, at_most
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import MoraleState, Piece, UnitType
from sangar.games.afrika_korps.rules.scenario import Scenario, Weather
from sangar.games.afrika_korps.rules.surrender import DEMANDING_SIDE, YIELD_TO_TANKS

Surrender: TypeAlias = Literal["demands", "yields"] | None

_OVER = tuple(1 - float(at_most(total)) for total in range(13))
_VOLLEY = (2, 3)
"""A table has one unit's share of a volley by this many."""
DISRUPTED, DEMORALISED = 0.2, 0.45
"""In a table: the share of a unit that each state takes away."""
_HIT = 1.4
"""In a table: a step of armour, with the disruption that comes with it."""
_OVERRUN = 1.5
"""What an assault adds to fire from next door, for a closed vehicle that cannot be hurt back."""
_CONCEALED = 0.5
"""The share of long-range fire that finds a unit in a wadi or a town."""
_USUAL_RANGES = 5


def chance_over(total: int) -> float:
    """The chance that two dice show more than `total`."""
    return _OVER[total] if 0 <= total <= 12 else float(total < 0)


class Victim(NamedTuple):
    """A piece under fire, and what its side would lose by each thing that could befall it."""

    kind: UnitType
    steps: int
    state: MoraleState
    morale: int
    step: float
    disruption: float
    demoralisation: float


def losses(victims: Sequence[Victim], breaks_by: int, pierces: bool = False) -> list[float]:
    """What each of a chart's `RESULTS` costs the victims."""
    checks, after_steps = [0.0, 0.0, 0.0], 0.0
    for victim in victims:
        if victim.kind.is_closed:
            after_steps += check_cost(victim, 0, breaks_by)
            continue
        costs = [check_cost(victim, penalty, breaks_by) for penalty in range(3)]
        after_steps += costs[2]
        if victim.kind.kind != "apc":
            checks = [before + cost for before, cost in zip(checks, costs, strict=True)]
    units = [victim for victim in victims if victim.kind.is_unit]
    exposed = [v for v in units if pierces or not v.kind.is_closed] if units else list(victims)
    exposed.sort(key=lambda victim: (victim.kind.is_closed, not victim.kind.is_combat))
    steps = [victim.step for victim in exposed for _ in range(victim.steps)]
    all_steps = sum(victim.steps for victim in victims)
    taken = (steps[:n] for n in (1, 2, 3))
    return [0.0, *checks, *(sum(t) + after_steps * (1 - len(t) / all_steps) for t in taken)]


def check_cost(victim: Victim, penalty: int, breaks_by: int) -> float:
    """What one morale check is likely to cost."""
    breaks = chance_over(victim.morale - penalty + breaks_by - 1)
    if victim.state == "demoralised":
        return breaks * victim.step
    if victim.state == "disrupted":
        return breaks * (victim.demoralisation - victim.disruption)
    fails = chance_over(victim.morale - penalty)
    return breaks * victim.demoralisation + (fails - breaks) * victim.disruption


def expected(odds: Iterable[float], costs: Iterable[float]) -> float:
    return sum(map(float.__mul__, odds, costs))


class FireTable(NamedTuple):
    """The steps that one unit's fire takes from another in a turn, by line of fire."""

    at_hex: Values
    """Along the firer's lines, at a target in each hex."""
    from_hex: Values
    """Along the target's lines, from a firer in each hex."""
    from_close_hex: Values
    """The same, at a target that is concealed."""
    after_move: Values
    """By distance alone, for a firer that must first move into range."""
    range: int
    usual: float
    """The mean over the usual ranges of a fight."""


class Profile(dict["Profile", FireTable | None]):
    """A type of unit in one condition. Maps a target's profile to the fire at it, if any."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(
        self, firepower: "Firepower", unit: Piece, shots: int, stride: int, surrender: Surrender
    ) -> None:
        self.surrender = surrender
        self._firepower, self._unit, self._shots = firepower, unit, shots
        self.stride = stride
        """The hexes of clear ground in its move."""
        self.range = min(max(unit.type.direct.range, unit.type.anti_tank.range), SIGHT)

    def __missing__(self, target: "Profile") -> FireTable | None:
        self[target] = table = None if self._unit.demoralised else self._table(target)
        return table

    def _table(self, other: "Profile") -> FireTable | None:
        firepower, fire, target = self._firepower, np.zeros((2, RANGES)), other._unit
        costs = firepower.plain_losses(target)
        for covered in (0, 1):
            for hexes in range(min(self.range, firepower.weather.visibility) + 1):
                fire[covered, hexes] = max(
                    self._direct(target, costs, max(hexes, 1), covered),
                    self._anti_tank(target, max(hexes, 1), covered),
                )
        if (self.surrender, other.surrender) == ("demands", "yields"):
            fire[:, :2] += chance_over(own_morale(target) + 1) * target.steps
        if not fire.any():
            return None
        lines = np.arange(LINES)
        apart, in_sight = lines % RANGES, lines < BLOCKED
        close = apart <= firepower.charts.values["spotting-concealed"]
        at_hex = fire[np.sign(lines % FIRER_COVERED // RANGES), apart] * in_sight
        at_hex[(lines % FIRER_COVERED >= SHELTERED) & ~close] *= _CONCEALED
        from_hex = fire[1 * (lines >= FIRER_COVERED), apart] * in_sight
        after_move = fire[0, np.maximum(apart - self.stride, 2)] * (apart < RANGES - 1)
        longest, usual = np.flatnonzero(fire[0])[-1], fire[0, 1 : _USUAL_RANGES + 1].mean()
        return FireTable(at_hex, from_hex, from_hex * close, after_move, int(longest), float(usual))

    def _direct(self, target: Piece, costs: list[float], apart: int, covered: int) -> float:
        firepower, unit = self._firepower, self._unit
        if apart > unit.type.direct.range or target.type.is_closed:
            return 0
        shift = firepower.direct_shift(apart) - covered
        strength = unit.strength(unit.type.direct) * (2 if unit.state == "good" else 1)
        chart = firepower.charts.direct_fire
        shares = (
            expected(firepower.direct[chart.column(n * strength // 2, shift)], costs) / n
            for n in _VOLLEY
        )
        pierces = target.type.anti_tank.range or "engineer" in target.type.traits
        overruns = apart == 1 and unit.type.is_closed and not pierces
        return bool(strength) * sum(shares) / len(_VOLLEY) * (_OVERRUN if overruns else 1)

    def _anti_tank(self, target: Piece, apart: int, covered: int) -> float:
        firepower, unit = self._firepower, self._unit
        values, strength = firepower.charts.values, unit.strength(unit.type.anti_tank)
        if apart > unit.type.anti_tank.range or target.type.armour is None or not strength:
            return 0
        added = (strength if unit.state == "good" else strength // 2) - target.type.armour - covered
        added += values["anti-tank-adjacent"] * (apart == 1) + firepower.weather_shift("anti-tank")
        added += values["anti-tank-far"] * (apart > values["anti-tank-far-beyond"])
        step, destroyed = firepower.hit_chances(added)
        return self._shots * (destroyed * target.steps + step * min(_HIT, target.steps))


class Firepower:
    """The profiles under one set of charts, in one weather. Most scenarios share them."""

    def __init__(self, charts: Charts, weather: Weather) -> None:
        self.charts, self.weather = charts, weather
        self.breaks_by = charts.values["morale-demoralises-by"]
        self.direct, self.bombardment, self.assault = map(_odds, charts[:3])
        self.profiles: dict[object, Profile] = {}

    def direct_shift(self, apart: int) -> int:
        """For the range and the weather."""
        values = self.charts.values
        shift = values["direct-adjacent"] * (apart <= 1) + self.weather_shift("direct")
        return shift + values["direct-far"] * (apart >= values["direct-far-from"])

    def weather_shift(self, fire: str) -> int:
        values, (night, sandstorm, _) = self.charts.values, self.weather
        return values[f"{fire}-night"] * night + values[f"{fire}-sandstorm"] * sandstorm

    def hit_chances(self, added: int) -> tuple[float, float]:
        """The chances that anti-tank fire takes a step, and that it destroys."""
        values = self.charts.values
        destroyed = chance_over(values["anti-tank-destroys-on"] - added - 1)
        return chance_over(values["anti-tank-step-on"] - added - 1) - destroyed, destroyed

    def plain_losses(self, unit: Piece) -> list[float]:
        """`losses` in steps, for a unit by itself."""
        shaken = DISRUPTED * unit.steps, DEMORALISED * unit.steps
        victim = Victim(unit.type, unit.steps, unit.state, own_morale(unit), 1.0, *shaken)
        return losses([victim], self.breaks_by)


def _odds(chart: Chart) -> Mapping[int, list[float]]:
    """By column, the chance of each of `RESULTS`."""
    return {
        column: [float(odds.get(result, 0)) for result in RESULTS]
        for column, odds in chart.odds.items()
    }


class Profiles:
    """Finds the profile of each of a scenario's units."""

    def __init__(self, scenario: Scenario, weather: Weather) -> None:
        charts, shared = scenario.charts, _shared_firepower(repr(scenario.charts), weather)
        self.firepower = shared[0] if shared else Firepower(charts, weather)
        shared[:] = [self.firepower]
        self._scenario = scenario
        self._by_piece: dict[tuple[str, str, int, str], Profile] = {}

    def of(self, unit: Piece) -> Profile:
        key = unit.id, unit.type.kind, unit.steps, unit.state
        if (profile := self._by_piece.get(key)) is None:
            profile = self._by_piece[key] = self._shared(unit)
        return profile

    def _shared(self, unit: Piece) -> Profile:
        kind, scenario, known = unit.type, self._scenario, self.firepower.profiles
        efficient = unit.nation.counts_as in scenario.rules.efficient
        shots = 1 + (efficient and kind.kind == "tank" and unit.steps == 2)
        stride = kind.move * POINT // scenario.ground.costs["clear"][kind.mobility]
        stride = stride if unit.state == "good" else min(stride, 1)
        surrender = _part_in_surrender(scenario, unit)
        key = kind, unit.steps, unit.state, own_morale(unit), shots, stride, surrender
        if key not in known:
            if len(known) >= _MOST_PROFILES:
                _shared_firepower.cache_clear()
            known[key] = Profile(self.firepower, unit, shots, stride, surrender)
        return known[key]


def _part_in_surrender(scenario: Scenario, unit: Piece) -> Surrender:
    rules = scenario.rules
    if not rules.surrender:
        return None
    if unit.side == DEMANDING_SIDE:
        return "demands" if unit.type.kind == "tank" and unit.state == "good" else None
    yields = unit.nation.surrenders and unit.state in YIELD_TO_TANKS[rules.surrender_to_tanks]
    return "yields" if yields else None


_MOST_PROFILES = 250
"""Beyond this, later scenarios start afresh, since the tables grow with its square."""
profiles = lru_cache(maxsize=8)(Profiles)


@lru_cache(maxsize=4)
def _shared_firepower(charts: str, weather: Weather) -> list[Firepower]:
    return []
