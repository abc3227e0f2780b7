"""Chooses the orders of set-up, and where reinforcements enter."""

from contextlib import suppress
from random import Random

import numpy as np

from sangar.core import Dice, OrderContext, Refusal
from sangar.games.afrika_korps.bots.defences import next_defence
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option, because
from sangar.games.afrika_korps.bots.free_setup import free_layout
from sangar.games.afrika_korps.bots.hex_values import HexValues, hazard
from sangar.games.afrika_korps.bots.maps import Reach
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import READY, EnterOrder, PlaceOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import entered, entrants, open_entry_hexes
from sangar.games.afrika_korps.rules.state import State

_APART = 0.1
"""The cost of each hex between an entering piece and the first of its formation."""


def set_up(state: State, random: Random) -> Option:
    """The placing of every piece that has yet to be placed; then each defence; then `ready`."""
    trial, steps = state.draft(), []
    for id, hex in free_layout(state, random):
        with suppress(Refusal):
            order = PlaceOrder(id, hex)
            order.plan(trial).execute(trial, OrderContext(Dice(None)))
            reason = "place" if state.pieces[id].type.is_unit else "place-leader"
            steps.append(because(order, reason, piece=id, hex=name(hex)))
    while defence := next_defence(trial, random):
        defence.plan(trial).execute(trial, OrderContext(Dice(None)))
        steps.append(because(defence, "shelter" if defence.kind == "entrenchment" else "barrier"))
    return Option(0, (*steps, because(READY, "ready")))


def next_entry(evaluation: Evaluation) -> Option | None:
    """Units come on from the slowest, and leaders follow. They then move on as usual."""
    state = evaluation.state
    for piece in sorted(entrants(state), key=lambda p: (not p.type.is_unit, p.type.move)):
        if hexes := open_entry_hexes(state, piece):
            with evaluation.supposing(entered(state, piece, hexes[0])):
                hex = _best_entry_hex(evaluation, evaluation.state.pieces[piece.id], hexes)
            return Option.of(
                0, EnterOrder(piece.id, (hex,)), "enter", piece=piece.id, hex=name(hex)
            )
    return None


def _best_entry_hex(evaluation: Evaluation, piece: Piece, hexes: list[Hex]) -> Hex:
    """Near the piece's goal and its formation, and out of mines, marsh and the enemy's fire."""
    state, map = evaluation.state, evaluation.map
    indexes = np.array([map.index[hex] for hex in hexes])
    reach = Reach(hexes, indexes, 0 * indexes, {hex: n for n, hex in enumerate(hexes)}, {})
    values = HexValues(evaluation, piece, reach)
    missions = (evaluation.mission(each) for each in (piece, *state.passengers(piece)))
    if mission := next((mission for mission in missions if mission.goal), None):
        values.mission = mission
        values.weigh_march(values.turns_to_go(piece, mission))
    if piece.type.is_unit:
        values.weigh_fire()
    total = values.total() - [hazard(state, piece, hex) for hex in hexes]
    if comrades := [
        p for p in state.survivors(state.group.active) if piece.id not in (p.id, p.aboard)
    ]:
        total -= _APART * np.maximum(map.distances(comrades[0].at).take(indexes) - 1, 0)
    return hexes[int(total.round(9).argmax())]
