"""What happens to pieces that enter a hex: marsh, mines and lone enemy leaders."""

from collections.abc import Sequence

from sangar.core import Message, OrderContext
from sangar.games.afrika_korps.rules import salt_marsh
from sangar.games.afrika_korps.rules.casualties import eliminate
from sangar.games.afrika_korps.rules.fieldworks import mine_dice, stops_for_mines, strike_mines
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State


def is_eventful(state: State, piece: Piece, hex: Hex) -> bool:
    """Whether the piece, having just entered the hex, meets marsh, mines or a lone leader."""
    return (
        salt_marsh.must_test(state, piece, hex)
        or stops_for_mines(state, piece, hex)
        or (len(state.stacks[hex]) > 1 and bool(_lone_leaders(state, piece, hex)))
    )


def hazards(state: State, piece: Piece, hex: Hex) -> list[Message]:
    """Warnings of what the piece would meet in the hex."""
    where, found = {"piece": piece.id, "hex": name(hex)}, []
    if salt_marsh.must_test(state, piece, hex):
        chance = {"chance": salt_marsh.chance_of_wreck(state, hex)}
        found.append(Message("ak.risk.marsh", where | chance, "salt-marsh"))
    if stops_for_mines(state, piece, hex):
        dice = mine_dice(state, piece, hex)
        code = "ak.risk.mines" if dice else "ak.risk.stops"
        if dice and hex in state.fog.marks.unknown_mines:
            found.append(Message("ak.risk.unknown-mines", where, "fog-of-war"))
        else:
            found.append(Message(code, where | {"dice": dice}, "positions"))
    if _lone_leaders(state, piece, hex):
        found.append(Message("ak.risk.lone-leaders", where, "movement"))
    return found


def arrive(state: State, context: OrderContext, names: Sequence[str]) -> None:
    """Roll for pieces, given in order, that have just been put in a new hex."""
    for piece in state.survivors(names):
        if salt_marsh.must_test(state, piece, piece.at):
            salt_marsh.take_test(state, context, piece)
    for piece in state.survivors(names):
        if stops_for_mines(state, piece, piece.at):
            strike_mines(state, context, piece)
    for piece in state.survivors(names):
        for leader in _lone_leaders(state, piece, piece.at):
            _overrun(state, context, leader)


def _lone_leaders(state: State, piece: Piece, hex: Hex) -> list[Piece]:
    enemies = state.enemies_in(hex, piece.side) if piece.type.is_unit else []
    return [] if enemies and any(enemy.type.is_unit for enemy in enemies) else enemies


def _overrun(state: State, context: OrderContext, leader: Piece) -> None:
    scenario = state.scenario
    roll = context.roll(2, "ak.roll.capture", side=leader.side, pieces=[leader.id])
    caught = roll.total >= scenario.charts.values["leader-captured-on"]
    ways = [hex for hex in scenario.grid.neighbours[leader.at] if not unfit(state, leader, hex)]
    if caught or not ways:
        eliminate(state, context, leader, "movement", "ak.event.leader-captured")
    else:
        state.shift(leader, ways[0])
        context.emit("movement", "ak.event.leader-escapes", piece=leader.id, hex=name(ways[0]))
