"""The value of pieces and of fire, in steps of infantry, with tables of fire by range.

The caches depend only on the scenario, so they never change a choice.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Order
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.charts import RESULTS, at_most
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import morale, own_morale
from sangar.games.afrika_korps.rules.pieces import MoraleState, Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.sight import has_sight
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground

_MIN_STEP_VALUE = 0.4
"""Trucks and leaders score no points, but still have a use."""
_SHAKEN = {"good": 0.0, "disrupted": 0.2, "demoralised": 0.45}
"""The share of a piece's value that each morale state takes away."""
_CHECKS = {"M": 0, "M1": 1, "M2": 2}
_STEPS = {"X": 1, "2X": 2, "3X": 3}
TWO_DICE = tuple(float(at_most(total)) for total in range(13))
_TOGETHER = (2, 3)
"""Direct fire is valued as one unit's share of a volley by this many units."""
_OVERRUN = 1.5
"""What an assault adds to fire from next door, for a closed vehicle that cannot be hurt back."""


class Choice(NamedTuple):
    """An order, and its value for each unit that it spends."""

    value: float
    order: Order[State]


class Victim(NamedTuple):
    """All about a piece that decides what a chart's result costs it."""

    is_closed: bool
    is_spare: bool
    """Not a combat unit, and so the last to lose steps."""
    is_unit: bool
    is_shaken: bool
    """Whether a result that takes no step makes it check morale."""
    steps: int
    step_value: float
    state: MoraleState
    morale: int


def best(choices: Iterable[Choice | None]) -> Choice | None:
    """The first of the best, if any is worth making."""
    return max((c for c in choices if c and c.value > 0), key=lambda c: c.value, default=None)


def chance_over(total: int) -> float:
    """The chance that two dice show more than `total`."""
    return 1 - TWO_DICE[min(max(total, 0), 12)]


def own_step_value(piece: Piece) -> float:
    """The value of one step of the piece, without passengers."""
    return max(victory.step_value(piece), _MIN_STEP_VALUE) + 0.5 * (piece.type.kind == "gun")


def step_value(state: State, piece: Piece) -> float:
    """The value of one step of the piece, with its passengers."""
    own = own_step_value(piece)
    if not piece.type.is_transport:
        return own
    return own + sum(piece_value(state, rider) for rider in state.passengers(piece))


def piece_value(state: State, piece: Piece) -> float:
    return piece.steps * step_value(state, piece)


def shot_value(state: State, target: Piece, step: float, destroyed: float) -> float:
    """The value of anti-tank fire, given its chances of taking a step and of destroying."""
    whole = piece_value(state, target)
    return destroyed * whole + step * min(1.3 * step_value(state, target), whole)


def victim(piece: Piece, step: float, level: int) -> Victim:
    kind = piece.type
    shaken = kind.is_soft or not kind.is_unit
    return Victim(
        kind.is_closed,
        not kind.is_combat,
        kind.is_unit,
        shaken,
        piece.steps,
        step,
        piece.state,
        level,
    )


def expected_loss(
    state: State, odds: Mapping[str, Fraction], pieces: Sequence[Piece], *, pierces: bool = False
) -> float:
    """What a roll on a chart costs the pieces that it falls on."""
    victims = tuple(victim(p, step_value(state, p), morale(state, p)) for p in pieces)
    costs = losses(victims, state.scenario.charts.values["morale-demoralises-by"], pierces)
    return sum(float(chance) * costs[result] for result, chance in odds.items())


@lru_cache(maxsize=1024)
def losses(victims: tuple[Victim, ...], breaks_by: int, pierces: bool) -> Mapping[str, float]:
    """What each result of a chart costs the victims."""
    exposed = [v for v in victims if v.is_unit and (pierces or not v.is_closed)]
    exposed.sort(key=lambda v: (v.is_closed, v.is_spare))
    steps = [v.step_value for v in exposed for _ in range(v.steps)]
    return {
        result: sum(steps[: _STEPS.get(result, 0)])
        + sum(
            _failing(v, v.morale - penalty, breaks_by)
            for v in victims
            if (penalty := _penalty(result, v)) is not None
        )
        for result in RESULTS
    }


def _penalty(result: str, victim: Victim) -> int | None:
    if result in _STEPS:
        return _CHECKS["M" if victim.is_closed else "M2"]
    return _CHECKS.get(result) if victim.is_shaken else None


def _failing(victim: Victim, passes_on: int, breaks_by: int) -> float:
    """What one morale check is likely to cost."""
    breaks = chance_over(passes_on + breaks_by - 1)
    if victim.state == "demoralised":
        return breaks * victim.step_value
    shaken, already = chance_over(passes_on) - breaks, _SHAKEN[victim.state]
    share = breaks * (_SHAKEN["demoralised"] - already) + shaken * (_SHAKEN["disrupted"] - already)
    return share * victim.step_value * victim.steps


FireByRange: TypeAlias = tuple[float, ...]
"""The value of a turn's fire by range, up to the firer's longest. Index 0 means no shot."""


class Ranges(dict[Hex, int]):
    """The range from one hex to each other, or 0 where that is out of reach or out of sight."""

    def __init__(self, ground: Ground, start: Hex, reach: int) -> None:
        self._ground, self._start, self._reach = ground, start, reach

    def __missing__(self, hex: Hex) -> int:
        apart = self._ground.grid.distance(self._start, hex)
        ranges = apart <= self._reach and has_sight(self._ground, self._start, hex)
        self[hex] = found = max(apart, 1) if ranges else 0
        return found


class WithinReach(Ranges):
    """1 for each hex within reach, in sight or not."""

    def __missing__(self, hex: Hex) -> int:
        self[hex] = found = int(self._ground.grid.distance(self._start, hex) <= self._reach)
        return found


within_reach = lru_cache(maxsize=256)(WithinReach)
ranges_from = lru_cache(maxsize=512)(
    Ranges
)  # a large game uses about 400, and each grows while it is kept


class Profile(dict["Profile", FireByRange]):
    """A unit type in one condition. Maps each target's profile to the fire at it, by range."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, scenario: Scenario, unit: Piece) -> None:
        self._scenario, self._unit = scenario, unit
        self.reach = max(unit.type.direct.range, unit.type.anti_tank.range)

    def __missing__(self, target: "Profile") -> FireByRange:
        distances = range(1, self.reach + 1)
        by_range = (
            0.0,
            *(max(self._direct(target, n), self._anti_tank(target, n)) for n in distances),
        )
        self[target] = found = by_range if any(by_range) and not self._unit.demoralised else ()
        return found

    def _direct(self, target: "Profile", apart: int) -> float:
        scenario, unit, other = self._scenario, self._unit, target._unit
        if apart > unit.type.direct.range or other.type.is_closed:
            return 0
        step = step_value(_empty(scenario), other)
        hex_values = by_column(scenario, "direct_fire", (victim(other, step, own_morale(other)),))
        strength, shift = unit.strength(unit.type.direct), range_shift(scenario, apart)
        column, halves = scenario.charts.direct_fire.column, 2 if unit.state == "good" else 1
        shares = [hex_values[column(n * strength * halves // 2, shift)] / n for n in _TOGETHER]
        pierces = other.type.anti_tank.range or "engineer" in other.type.traits
        overruns = apart == 1 and unit.type.is_closed and not pierces
        return sum(shares) / len(shares) * (_OVERRUN if overruns else 1)

    def _anti_tank(self, target: "Profile", apart: int) -> float:
        scenario, unit, other = self._scenario, self._unit, target._unit
        if apart > unit.type.anti_tank.range or other.type.armour is None:
            return 0
        values, strength = scenario.charts.values, unit.strength(unit.type.anti_tank)
        added = (strength if unit.state == "good" else strength // 2) - other.type.armour
        added += values["anti-tank-adjacent"] * (apart == 1)
        added += values["anti-tank-far"] * (apart > values["anti-tank-far-beyond"])
        twice = unit.type.kind == "tank" and unit.steps == 2
        twice &= unit.nation.counts_as in scenario.rules.efficient
        return (1 + twice) * shot_value(_empty(scenario), other, *hit_chances(scenario, added))


class Profiles:
    """The profiles made so far for one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._by_piece: dict[tuple[str, str, int, str], Profile] = {}
        self._shared: dict[object, Profile] = {}

    def of(self, unit: Piece) -> Profile:
        key = unit.id, unit.type.kind, unit.steps, unit.state
        profile = self._by_piece.get(key)
        if profile is None:
            alike = unit.type, unit.steps, unit.state, unit.counter.morale, unit.nation.counts_as
            profile = self._by_piece[key] = self._shared.setdefault(
                alike, Profile(self._scenario, unit)
            )
        return profile


profiles = lru_cache(maxsize=4)(Profiles)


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
    """The column shift of direct fire at a range."""
    values = scenario.charts.values
    near, far = apart <= 1, apart >= values["direct-far-from"]
    return values["direct-adjacent"] * near + values["direct-far"] * far


def hit_chances(scenario: Scenario, added: int) -> tuple[float, float]:
    """The chances that anti-tank fire takes a step, and that it destroys."""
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
