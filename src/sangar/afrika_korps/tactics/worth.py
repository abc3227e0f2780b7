"""What pieces and blows are worth. The measure is one step of infantry."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from sangar.afrika_korps.rules.charts import at_most
from sangar.afrika_korps.rules.morale import morale
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.state import State
from sangar.afrika_korps.rules.victory import step_value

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
    order: str


def best(choices: Iterable[Choice | None]) -> Choice | None:
    """The first of the best, if any is worth making."""
    return max((c for c in choices if c and c.worth > 0), key=lambda c: c.worth, default=None)


def chance_over(total: int) -> float:
    """That two dice show more than `total`."""
    return 1 - TWO_DICE[min(max(total, 0), 12)]


def step_worth(state: State, piece: Piece) -> float:
    """A carrier's passengers go with it."""
    own = max(step_value(piece), _LEAST_STEP) + 0.5 * (piece.type.kind == "gun")
    if not piece.type.is_transport:
        return own
    return own + sum(piece_worth(state, rider) for rider in state.passengers(piece))


def piece_worth(state: State, piece: Piece) -> float:
    return piece.steps * step_worth(state, piece)


def shot_worth(state: State, target: Piece, step: float, destroyed: float) -> float:
    """Of anti-tank fire, given the chance that it takes a step and that it destroys."""
    whole = piece_worth(state, target)
    return destroyed * whole + step * min(1.3 * step_worth(state, target), whole)


def expected_loss(
    state: State, odds: Mapping[str, Fraction], victims: Sequence[Piece], *, pierces: bool = False
) -> float:
    """What a roll on a chart costs the pieces that it falls on."""
    exposed = [p for p in victims if p.type.is_unit and (pierces or not p.type.is_closed)]
    exposed.sort(key=lambda p: (p.type.is_closed, not p.type.is_combat))
    steps = [step_worth(state, piece) for piece in exposed for _ in range(piece.steps)]
    nerves = [(piece, morale(state, piece), step_worth(state, piece)) for piece in victims]
    loss = 0.0
    for result, chance in odds.items():
        checks = sum(
            _failing(state, piece, level - penalty, step)
            for piece, level, step in nerves
            if (penalty := _penalty(result, piece)) is not None
        )
        loss += float(chance) * (sum(steps[: _STEPS.get(result, 0)]) + checks)
    return loss


def _penalty(result: str, piece: Piece) -> int | None:
    if result in _STEPS:
        return _CHECKS["M" if piece.type.is_closed else "M2"]
    return _CHECKS.get(result) if piece.type.is_soft or not piece.type.is_unit else None


def _failing(state: State, piece: Piece, passes_on: int, step: float) -> float:
    """What one morale check is likely to cost."""
    breaks = chance_over(passes_on + state.scenario.charts.values["morale-demoralises-by"] - 1)
    if piece.demoralised:
        return breaks * step
    shaken, already = chance_over(passes_on) - breaks, _SHAKEN[piece.state]
    share = breaks * (_SHAKEN["demoralised"] - already) + shaken * (_SHAKEN["disrupted"] - already)
    return share * step * piece.steps
