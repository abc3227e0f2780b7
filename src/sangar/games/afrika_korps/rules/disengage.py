"""Leaving a hex that holds enemy units."""

from collections.abc import Sequence

from sangar.core import OrderContext
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.melee import Force, force_of, units_among
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.results import apply_result
from sangar.games.afrika_korps.rules.state import State


def pursuers(state: State, leaving: Sequence[Piece]) -> Force | None:
    """The enemies that would roll against these pieces, if they are their side's last units."""
    hex, side = leaving[0].at, leaving[0].side
    if not state.is_engaged(leaving[0]) or not units_among(leaving):
        return None
    if any(unit.id not in ids(leaving) for unit in state.units(hex, side)):
        return None
    force = force_of(state, state.enemies_in(hex, side), leaving, {})
    return None if force.column is None else force


def break_away(state: State, context: OrderContext, leaving: Sequence[Piece]) -> None:
    if force := pursuers(state, leaving):
        context.emit(
            "disengage", "ak.event.disengages", pieces=ids(leaving), hex=name(leaving[0].at)
        )
        result = force.roll(state, context, "disengage")
        apply_result(state, context, result, in_order(leaving), pierces=force.pierces)
