"""Ready reckoners: what one kind of unit does to another at each range, and where it bears.

All that is remembered here follows from the scenario alone, so it never changes a choice.
"""

from functools import lru_cache
from typing import Literal, TypeAlias

from sangar.games.afrika_korps.bots.worth import (
    Victim,
    chance_over,
    losses,
    shot_worth,
    step_worth,
    victim,
)
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.sight import has_sight
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

Duel: TypeAlias = tuple[float, ...]
"""The worth of a turn's fire by range, up to the firer's longest. At 0 it does not bear."""

_TOGETHER = (2, 3)
"""Direct fire is reckoned as a share of a volley by so many."""
_OVERRUN = 1.5
"""What an assault adds to fire from next door, for a closed vehicle that cannot be hurt back."""


class Arc(dict[Hex, int]):
    """The range from one hex to each other, or 0 where that is out of reach or out of sight."""

    def __init__(self, ground: Ground, start: Hex, reach: int) -> None:
        self._ground, self._start, self._reach = ground, start, reach

    def __missing__(self, hex: Hex) -> int:
        apart = self._ground.grid.distance(self._start, hex)
        bears = apart <= self._reach and has_sight(self._ground, self._start, hex)
        self[hex] = found = max(apart, 1) if bears else 0
        return found


class Circle(Arc):
    """1 for each hex within reach, in sight or not."""

    def __missing__(self, hex: Hex) -> int:
        self[hex] = found = int(self._ground.grid.distance(self._start, hex) <= self._reach)
        return found


circle = lru_cache(maxsize=256)(Circle)
arc = lru_cache(maxsize=512)(Arc)  # a large game uses about 400, and each grows while it is kept


class Form(dict["Form", Duel]):
    """All the units of one type in one condition, and their duels with others."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, scenario: Scenario, unit: Piece) -> None:
        self._scenario, self._unit = scenario, unit
        self.reach = max(unit.type.direct.range, unit.type.anti_tank.range)

    def __missing__(self, target: "Form") -> Duel:
        ranges = range(1, self.reach + 1)
        duel = (0.0, *(max(self._direct(target, n), self._anti_tank(target, n)) for n in ranges))
        self[target] = found = duel if any(duel) and not self._unit.demoralised else ()
        return found

    def _direct(self, target: "Form", apart: int) -> float:
        scenario, unit, other = self._scenario, self._unit, target._unit
        if apart > unit.type.direct.range or other.type.is_closed:
            return 0
        step = step_worth(_empty(scenario), other)
        worths = by_column(scenario, "direct_fire", (victim(other, step, own_morale(other)),))
        strength, shift = unit.strength(unit.type.direct), range_shift(scenario, apart)
        column, halves = scenario.charts.direct_fire.column, 2 if unit.state == "good" else 1
        shares = [worths[column(n * strength * halves // 2, shift)] / n for n in _TOGETHER]
        pierces = other.type.anti_tank.range or "engineer" in other.type.traits
        overruns = apart == 1 and unit.type.is_closed and not pierces
        return sum(shares) / len(shares) * (_OVERRUN if overruns else 1)

    def _anti_tank(self, target: "Form", apart: int) -> float:
        scenario, unit, other = self._scenario, self._unit, target._unit
        if apart > unit.type.anti_tank.range or other.type.armour is None:
            return 0
        values, strength = scenario.charts.values, unit.strength(unit.type.anti_tank)
        added = (strength if unit.state == "good" else strength // 2) - other.type.armour
        added += values["anti-tank-adjacent"] * (apart == 1)
        added += values["anti-tank-far"] * (apart > values["anti-tank-far-beyond"])
        twice = unit.type.kind == "tank" and unit.steps == 2
        twice &= unit.nation.counts_as in scenario.rules.efficient
        return (1 + twice) * shot_worth(_empty(scenario), other, *hit_chances(scenario, added))


class Forms:
    """Those met so far in one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._by_piece: dict[tuple[str, str, int, str], Form] = {}
        self._shared: dict[object, Form] = {}

    def of(self, unit: Piece) -> Form:
        key = unit.id, unit.type.kind, unit.steps, unit.state
        form = self._by_piece.get(key)
        if form is None:
            alike = unit.type, unit.steps, unit.state, unit.counter.morale, unit.nation.counts_as
            form = self._by_piece[key] = self._shared.setdefault(alike, Form(self._scenario, unit))
        return form


forms = lru_cache(maxsize=4)(Forms)


@lru_cache(maxsize=1024)
def by_column(
    scenario: Scenario, chart: Literal["direct_fire", "bombardment"], victims: tuple[Victim, ...]
) -> dict[int, float]:
    """What a roll on each column of a chart costs the victims."""
    costs = losses(victims, scenario.charts.values["morale-demoralises-by"], False)
    return {
        column: sum(chance * costs[result] for result, chance in odds)
        for column, odds in _chances(scenario, chart).items()
    }


def range_shift(scenario: Scenario, apart: int) -> int:
    """For direct fire."""
    values = scenario.charts.values
    near, far = apart <= 1, apart >= values["direct-far-from"]
    return values["direct-adjacent"] * near + values["direct-far"] * far


def hit_chances(scenario: Scenario, added: int) -> tuple[float, float]:
    """That anti-tank fire takes a step, and that it destroys."""
    values = scenario.charts.values
    destroyed = chance_over(values["anti-tank-destroys-on"] - added - 1)
    return chance_over(values["anti-tank-step-on"] - added - 1) - destroyed, destroyed


@lru_cache(maxsize=8)
def _chances(scenario: Scenario, chart: str) -> dict[int, list[tuple[str, float]]]:
    return {
        column: [(result, float(chance)) for result, chance in odds.items()]
        for column, odds in getattr(scenario.charts, chart).odds.items()
    }


@lru_cache(maxsize=4)
def _empty(scenario: Scenario) -> State:
    """A position in which no carrier has a load."""
    state = opening_position(scenario)
    state.stacks = {}
    return state
