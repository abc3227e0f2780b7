"""What pieces and blows are worth. The measure is one step of infantry."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sangar.core import Order
from sangar.games.afrika_korps.rules.charts import RESULTS, at_most
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import MoraleState, Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.victory import step_value

_LEAST_STEP = 0.4
"""Trucks and leaders score nothing, but are missed."""
_SHAKEN = {"good": 0.0, "disrupted": 0.2, "demoralised": 0.45}
"""The share of a piece's worth that its state has taken."""
_CHECKS = {"M": 0, "M1": 1, "M2": 2}
_STEPS = {"X": 1, "2X": 2, "3X": 3}
TWO_DICE = tuple(float(at_most(total)) for total in range(13))


class Choice(NamedTuple):
    """An order, and what it is worth for each unit that it spends."""

    worth: float
    order: Order[State]


class Victim(NamedTuple):
    """All about a piece that decides what a chart's result costs it."""

    is_closed: bool
    is_spare: bool
    """It is no combat unit, and so loses steps last."""
    is_unit: bool
    is_shaken: bool
    """By a result that takes no step."""
    steps: int
    step_worth: float
    state: MoraleState
    morale: int


def best(choices: Iterable[Choice | None]) -> Choice | None:
    """The first of the best, if any is worth making."""
    return max((c for c in choices if c and c.worth > 0), key=lambda c: c.worth, default=None)


def chance_over(total: int) -> float:
    """That two dice show more than `total`."""
    return 1 - TWO_DICE[min(max(total, 0), 12)]


def own_worth(piece: Piece) -> float:
    """Of each of its steps."""
    return max(step_value(piece), _LEAST_STEP) + 0.5 * (piece.type.kind == "gun")


def step_worth(state: State, piece: Piece) -> float:
    """A carrier's passengers go with it."""
    own = own_worth(piece)
    if not piece.type.is_transport:
        return own
    return own + sum(piece_worth(state, rider) for rider in state.passengers(piece))


def piece_worth(state: State, piece: Piece) -> float:
    return piece.steps * step_worth(state, piece)


def shot_worth(state: State, target: Piece, step: float, destroyed: float) -> float:
    """Of anti-tank fire, given the chance that it takes a step and that it destroys."""
    whole = piece_worth(state, target)
    return destroyed * whole + step * min(1.3 * step_worth(state, target), whole)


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
    victims = tuple(victim(p, step_worth(state, p), morale(state, p)) for p in pieces)
    costs = losses(victims, state.scenario.charts.values["morale-demoralises-by"], pierces)
    return sum(float(chance) * costs[result] for result, chance in odds.items())


@lru_cache(maxsize=1024)
def losses(victims: tuple[Victim, ...], breaks_by: int, pierces: bool) -> Mapping[str, float]:
    """What each result of a chart costs them."""
    exposed = [v for v in victims if v.is_unit and (pierces or not v.is_closed)]
    exposed.sort(key=lambda v: (v.is_closed, v.is_spare))
    steps = [v.step_worth for v in exposed for _ in range(v.steps)]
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
        return breaks * victim.step_worth
    shaken, already = chance_over(passes_on) - breaks, _SHAKEN[victim.state]
    share = breaks * (_SHAKEN["demoralised"] - already) + shaken * (_SHAKEN["disrupted"] - already)
    return share * victim.step_worth * victim.steps
