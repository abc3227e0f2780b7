"""What a chart's result does to the pieces that it falls on."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod

from sangar.core import Modifier, OrderContext
from sangar.games.afrika_korps.rules import morale
from sangar.games.afrika_korps.rules.casualties import eliminate, lose_steps
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, Piece, ids
from sangar.games.afrika_korps.rules.state import State

_CHECKS = {"M": 0, "M1": 1, "M2": 2}
_STEPS = {"X": 1, "2X": 2, "3X": 3}


def apply_result(
    state: State,
    context: OrderContext,
    result: str,
    victims: Sequence[Piece],
    *,
    pierces: bool = False,
) -> None:
    """`victims` are in order. With `pierces`, closed vehicles can lose steps too."""
    names = ids(victims)
    if result in _STEPS:
        if any(piece.type.is_unit for piece in victims):
            if lost := _take_steps(state, context, names, _STEPS[result], pierces):
                _leader_casualties(state, context, names, lost)
        else:
            for leader in sorted(victims, key=lambda piece: piece.type.rank)[: _STEPS[result]]:
                eliminate(state, context, leader, "results", "ak.event.leader-killed")
    elif result in _CHECKS and (apcs := [p.id for p in victims if p.type.kind == "apc"]):
        context.emit("pieces", "ak.event.apc-unshaken", pieces=apcs)
    for piece in state.survivors(names):
        if (penalty := _penalty(result, piece)) is not None:
            morale.check(state, context, piece, penalty)


def chance_of_harm(
    state: State, odds: Mapping[str, Fraction], victims: Sequence[Piece], *, pierces: bool = False
) -> Fraction:
    """The chance that any of them loses a step or worsens in state."""
    leaders_alone = not any(piece.type.is_unit for piece in victims)
    takes_steps = leaders_alone or any(_can_lose_steps(piece, pierces) for piece in victims)
    harm = Fraction(0)
    for result, chance in odds.items():
        if result in _STEPS and takes_steps:
            harm += chance
        elif result != "-":
            harm += chance * (1 - prod(_chance_unshaken(state, result, piece) for piece in victims))
    return harm


def _chance_unshaken(state: State, result: str, piece: Piece) -> Fraction:
    penalty = _penalty(result, piece)
    return Fraction(1) if penalty is None else morale.chance_unharmed(state, piece, penalty)


def _penalty(result: str, piece: Piece) -> int | None:
    """What the piece adds to its check; None when it makes none."""
    if result in _STEPS:
        return _CHECKS["M" if piece.type.is_closed else "M2"]
    return _CHECKS.get(result) if piece.type.is_soft or not piece.type.is_unit else None


def _can_lose_steps(piece: Piece, pierces: bool) -> bool:
    return piece.type.is_unit and (pierces or not piece.type.is_closed)


def _order_of_losses(piece: Piece) -> tuple[int, ...]:
    kind = piece.type
    carries = kind.is_transport or kind.is_truck
    return (
        kind.is_closed,
        carries,
        MORALE_STATES.index(piece.state),
        -piece.steps,
        piece.counter.number,
    )


def _take_steps(
    state: State, context: OrderContext, names: list[str], steps: int, pierces: bool
) -> int:
    for lost in range(steps):
        units = [piece for piece in state.survivors(names) if _can_lose_steps(piece, pierces)]
        if not units:
            return lost
        lose_steps(state, context, min(units, key=_order_of_losses), "results")
    return steps


def _leader_casualties(state: State, context: OrderContext, names: list[str], lost: int) -> None:
    less = (Modifier("ak.modifier.steps-lost", -lost),)
    for leader in state.survivors(names):
        if not leader.type.is_unit:
            roll = context.roll(
                2, "ak.roll.leader-casualty", modifiers=less, side=leader.side, pieces=[leader.id]
            )
            total = roll.total - lost
            if total <= state.scenario.charts.values["leader-dies-on"]:
                eliminate(state, context, leader, "results", "ak.event.leader-killed")
            else:
                context.emit("results", "ak.event.leader-unhurt", piece=leader.id)
