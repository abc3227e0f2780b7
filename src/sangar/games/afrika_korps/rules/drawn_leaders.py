"""Leaders whose values are drawn at random, by rank."""

from dataclasses import replace

from sangar.core import Modifier, OrderContext
from sangar.games.afrika_korps.rules.pieces import Counter, Piece
from sangar.games.afrika_korps.rules.state import State

TABLE = {
    1: (-1, 0, 0),
    2: (0, 0, 0),
    3: (0, 0, 1),
    4: (0, 1, 0),
    5: (0, 1, 1),
    6: (1, 1, 0),
    7: (1, 1, 1),
    8: (2, 1, 2),
}
"""By modified roll: what is added to the side's morale, the fire bonus and the rally bonus."""
RANK_BONUS = {"sergeant": 0, "lieutenant": 0, "captain": 1, "major": 1, "colonel": 2}


def possible_draws(leader: Piece) -> range:
    bonus = RANK_BONUS[leader.type.id]
    return range(1 + bonus, 7 + bonus)


def as_drawn(undrawn: Counter, draw: int | None) -> Counter:
    """The scenario's counter with a row of the table, if there is one."""
    if not draw:
        return undrawn
    more, fire, rally = TABLE[draw]
    morale = min(max(undrawn.morale[0] + more, 2), 12)
    return replace(undrawn, morale=(morale, morale), fire=fire, rally=rally, draw=draw)


def draw_leaders(state: State, context: OrderContext) -> None:
    for piece in state.scenario.pieces.values():
        if piece.counter.draw is None or piece.status == "unseen":
            continue
        bonus = RANK_BONUS[piece.type.id]
        modifiers = (Modifier("ak.modifier.rank", bonus),) if bonus else ()
        roll = context.roll(1, "ak.roll.draw", None, modifiers, side=piece.side, pieces=[piece.id])
        counter = as_drawn(piece.counter, roll.faces[0] + bonus)
        state.put(piece.with_counter(counter))
        values = {"morale": counter.morale[0], "fire": counter.fire, "rally": counter.rally}
        context.emit("drawn-leaders", "ak.event.leader-drawn", piece=piece.id, **values)
