"""Losing steps, and leaving play."""

from sangar.core import OrderContext
from sangar.games.afrika_korps.rules.hexes import NOWHERE, name
from sangar.games.afrika_korps.rules.intelligence import Sighting
from sangar.games.afrika_korps.rules.pieces import Piece, Status, ids
from sangar.games.afrika_korps.rules.state import State


def remove(state: State, piece: Piece, status: Status) -> list[Piece]:
    """Take a piece off the map with its passengers, who are returned."""
    passengers = state.passengers(piece)
    for gone in (*passengers, state.pieces[piece.id]):
        steps = 0 if status == "eliminated" else gone.steps
        state.put(
            gone.with_steps(steps)._replace(
                at=NOWHERE, aboard=None, status=status, digging=0, exposed=False
            )
        )
    _record_loss(state, piece.id, [] if status in ("exited", "withdrawn") else ids(passengers))
    return passengers


def _record_loss(state: State, id: str, passengers: list[str]) -> None:
    """Under fog, whoever spots a piece sees it leave play, and finds out who was lost with it."""
    intelligence = dict(state.fog.intelligence)
    for viewer, known in state.fog.intelligence.items():
        if id in known.spotted:
            gone = {each: Sighting(state.pieces[each], state.turn) for each in (id, *passengers)}
            spotted = {each: piece for each, piece in known.spotted.items() if each != id}
            intelligence[viewer] = known._replace(spotted=spotted, lost={**known.lost, **gone})
    if intelligence:
        state.fog = state.fog._replace(intelligence=intelligence)


def eliminate(
    state: State, context: OrderContext, piece: Piece, rule: str, code: str = "ak.event.eliminated"
) -> None:
    context.emit(rule, code, piece=piece.id, hex=name(piece.at))
    if passengers := remove(state, piece, "eliminated"):
        context.emit("transport", "ak.event.lost-aboard", piece=piece.id, pieces=ids(passengers))


def lose_steps(
    state: State, context: OrderContext, piece: Piece, rule: str, steps: int = 1
) -> None:
    if steps >= piece.steps:
        eliminate(state, context, piece, rule)
    else:
        state.put(piece.with_steps(piece.steps - steps))
        context.emit(rule, "ak.event.loses-step", piece=piece.id, hex=name(piece.at))
