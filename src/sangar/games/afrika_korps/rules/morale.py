"""Modified morale, and checks against it."""

from fractions import Fraction

from sangar.core import Modifier, OrderContext, total_of
from sangar.games.afrika_korps.rules.casualties import lose_steps
from sangar.games.afrika_korps.rules.charts import at_most
from sangar.games.afrika_korps.rules.command import is_within_call, may_command
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State


def own_morale(piece: Piece) -> int:
    full, reduced = piece.counter.morale
    return reduced if piece.reduced else full


def morale_modifiers(state: State, piece: Piece, *, next_door: bool = True) -> tuple[Modifier, ...]:
    """The modifiers to a piece's morale. `next_door` counts leaders in adjacent hexes."""
    hexes = (piece.at, *state.scenario.grid.neighbours[piece.at]) if next_door else (piece.at,)
    bonuses = [
        leader.counter.rally
        for hex in hexes
        if hex in state.stacks
        for leader in state.stacks[hex]
        if leader.counter.rally
        and leader.side == piece.side
        and not leader.aboard
        and may_command(state, leader, piece)
        and is_within_call(state, leader, piece)
    ]
    charts = state.scenario.charts
    own = charts.modifiers("morale", {"demoralised": True}) if piece.demoralised else ()
    if piece.at in state.scenario.ground.forts and not (piece.type.is_vehicle or piece.aboard):
        own += charts.modifiers("morale", {"fort": True})
    if state.happened and (change := sum(e.morale for e in state.past_events(piece.side))):
        own = (*own, Modifier("ak.modifier.events", change))
    return (*own, Modifier("ak.modifier.rally", max(bonuses))) if bonuses else own


def morale(state: State, piece: Piece, *, next_door: bool = True) -> int:
    return own_morale(piece) + total_of(morale_modifiers(state, piece, next_door=next_door))


def check(state: State, context: OrderContext, piece: Piece, penalty: int) -> None:
    """The roll carries the result's number, and the event the modified morale."""
    level = morale(state, piece)
    added = (Modifier("ak.modifier.result", penalty),) if penalty else ()
    roll = context.roll(2, "ak.roll.morale", modifiers=added, side=piece.side, pieces=[piece.id])
    total = roll.total + penalty
    facts = {"piece": piece.id, "total": total, "morale": level}
    if total <= level:
        context.emit("morale", "ak.event.check-passed", **facts)
    elif total <= level + _slack(state, piece):
        context.emit("morale", "ak.event.no-worse", **facts)
    elif total - level < state.scenario.charts.values["morale-demoralises-by"]:
        state.put(piece._replace(state="disrupted"))
        context.emit("morale", "ak.event.disrupted", **facts)
    elif not piece.demoralised:
        state.put(piece._replace(state="demoralised"))
        context.emit("morale", "ak.event.demoralised", **facts)
    else:
        context.emit("morale", "ak.event.breaks-again", **facts)
        lose_steps(state, context, piece, "morale")


def chance_unharmed(state: State, piece: Piece, penalty: int) -> Fraction:
    """The chance that a check leaves the piece as it is."""
    return at_most(morale(state, piece) + _slack(state, piece) - penalty)


def _slack(state: State, piece: Piece) -> int:
    """By how much the piece can fail a check and be no worse."""
    if piece.state == "good":
        return 0
    return state.scenario.charts.values["morale-demoralises-by"] - 1
