"""The third opponent. It asks the script for orders in several stances, and plays them out.

Its rollouts go where dice least hide the better order: on armour, and on the last turn.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

from sangar.bots.search import Search
from sangar.core import Match, Order
from sangar.games.afrika_korps.bots.groups import still_to_act
from sangar.games.afrika_korps.bots.regular import choose, segments
from sangar.games.afrika_korps.bots.regular.field import Field
from sangar.games.afrika_korps.bots.regular.manoeuvre import best_move
from sangar.games.afrika_korps.bots.regular.shots import best_shot
from sangar.games.afrika_korps.bots.regular.stance import Stance
from sangar.games.afrika_korps.bots.rollouts import is_in_doubt, skirmish, takes_part, to_the_end
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.orders import TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_unload

SEASONED = Stance(duelling=0.8, cohesion=2.5, spacing=0.08, wariness=0.5, crossfire=1.3)
"""Unlike `regular`, it spreads out, watches for armour's next move and looks for crossfire."""
_SECOND_THOUGHTS = (
    SEASONED._replace(caution=3, haste=0.3, wariness=1, cohesion=0.3),
    SEASONED._replace(daring=2.5, caution=2, haste=0.1, wariness=0.2, cohesion=0, greed=2),
    SEASONED._replace(daring=1.5, caution=0.7, wariness=0, cohesion=1),
)
ROLLOUTS = 16
"""For one decision, in a battle of up to `_PIECES`. A larger one has fewer, and so has each
piece of a large group, so that a segment takes no longer."""
_PIECES = 80
_GROUP = 3
_SEGMENTS_WEIGHED = 3
_NEVER_DOUBTED = ("demand", "unload", "load", "exit", "crush", "recover")
"""What these gain lies beyond the reach of a rollout."""
_SURE_SHOT = 1.2
_CONTACT = 11
"""The hexes within which armour may be fighting by the next turn."""
_FEWEST = 6
"""With fewer rollouts than this, luck would decide."""
_MARGIN = 0.3
_POOREST = -1.0
"""The script's own worth for the poorest move that is worth a try."""


def veteran(match: Match[State], random: Random) -> Order[State]:
    state = match.state
    order = choose(state, random, SEASONED)
    if state.phase not in ("segment", "activation") or order.verb in _NEVER_DOUBTED:
        return order
    if (budget := _budget(state)) < _FEWEST:
        return order
    if state.turn == state.scenario.turns:
        if not is_in_doubt(state):
            return order
        others, roll_out = _closing_orders(state, random, order), partial(to_the_end, SEASONED)
    elif (piece := _actor(state, order)) and _is_in_a_skirmish(state, piece):
        others, roll_out = _second_thoughts(state, piece), partial(skirmish, SEASONED, piece.at)
    else:
        return order
    candidates = list(dict.fromkeys([order, *others]))[: budget // 2]
    return Search[Order[State]](roll_out, budget, _MARGIN).best(match, candidates, random)


def _closing_orders(state: State, random: Random, order: Order[State]) -> Iterator[Order[State]]:
    if state.phase == "segment":
        yield from islice(segments(state, random, SEASONED), _SEGMENTS_WEIGHED)
    elif (piece := _actor(state, order)) and piece.type.is_combat:
        yield from _second_thoughts(state, piece)


def _second_thoughts(state: State, piece: Piece) -> Iterator[Order[State]]:
    """Other orders for a piece: to fire, to put its load down, or to go somewhere else."""
    field = Field(state, state.side, SEASONED)
    if field.view.mission(piece).kind == "exit" or piece.state != "good":
        return
    if shot := best_shot(state, field, piece):
        yield shot.order
        if shot.worth >= _SURE_SHOT and field.turns_left > 1:
            return
    if is_legal(plan_unload, state, piece):
        yield TransportOrder.of("unload", piece)
    for stance in _SECOND_THOUGHTS:
        if move := best_move(state, field, piece, stance, _POOREST):
            yield move.order


def _is_in_a_skirmish(state: State, piece: Piece) -> bool:
    """It is a vehicle, with an enemy near that could knock it out."""
    if not (piece.type.is_vehicle and takes_part(state, piece, piece.at)):
        return False
    enemies = state.army(state.scenario.enemy_of[piece.side])
    distance = state.scenario.grid.distance
    return any(e.type.anti_tank.range and distance(e.at, piece.at) <= _CONTACT for e in enemies)


def _actor(state: State, order: Order[State]) -> Piece | None:
    """The fresh piece that the order is for."""
    fresh = (piece for piece in still_to_act(state) if not piece.spent)
    return next((piece for piece in fresh if piece.id in order.named()), None)


def _budget(state: State) -> int:
    pieces = sum(len(stack) for stack in state.stacks.values())
    active, last = state.survivors(state.group.active), state.turn == state.scenario.turns
    units = sum(piece.type.is_combat if last else piece.type.is_vehicle for piece in active)
    return ROLLOUTS * _PIECES * _GROUP // (max(pieces, _PIECES) * max(units, _GROUP))
