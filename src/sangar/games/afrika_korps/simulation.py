"""Afrika Korps's implementation of `sangar.interfaces.simulation`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sangar.core import Event, Order
from sangar.games.afrika_korps import drawing
from sangar.games.afrika_korps.drawing.position import draw_position
from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import HOLD_ALL, PASS
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.state import State
from sangar.interfaces.simulation import Loss, UnitInfo

STRENGTH = "steps"
POINT_RADIUS = drawing.HEX_RADIUS
PASSES: tuple[Order[State], ...] = (PASS, HOLD_ALL)

_LOST = ("eliminated", "surrendered", "burst")
_BY_A_GROUP = ("ak.event.fires", "ak.event.bombards", "ak.event.assault-roll")


def units(game: AfrikaKorps) -> dict[str, UnitInfo]:
    return {id: UnitInfo(piece.side, _steps(piece)) for id, piece in game.scenario.pieces.items()}


def colours(game: AfrikaKorps) -> dict[str, str]:
    return drawing.side_colours(game.scenario)


def battlefield(game: AfrikaKorps, ground: str) -> str:
    return draw_position(replace(opening_position(game.scenario), stacks={}), ground)


def losses(before: State, after: State, events: Sequence[Event]) -> Iterator[Loss]:
    for was, now in zip(before.pieces.values(), after.pieces.values(), strict=True):
        if now is was or was.status in _LOST:
            continue
        steps, destroyed = _steps(was) - _steps(now), now.status in _LOST
        if steps > 0 or destroyed:
            x, y = drawing.hex_centre(after.scenario, _hex_of_loss(was, now, events))
            yield Loss(was.id, steps, (round(x), round(y)), destroyed)


def fighters(state: State, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.code in _BY_A_GROUP:
            yield from (id for id in event.params["pieces"] if state.pieces[id].type.is_unit)
        elif event.code == "ak.event.anti-tank":
            yield event.params["piece"]


def ends_stage(before: State, after: State) -> bool:
    return after.phase in ("segment", "over") or after.side != before.side


def _steps(piece: Piece) -> int:
    """The steps that count, as on the end screen: none for prisoners or leaders."""
    return piece.steps if piece.type.is_unit and piece.status not in _LOST else 0


def _hex_of_loss(was: Piece, now: Piece, events: Sequence[Event]) -> Hex:
    """The hex of a loss: that of the last event about the piece, or else where it stands."""
    for event in reversed(events):
        if event.params.get("piece") in (was.id, was.aboard or was.id) and "hex" in event.params:
            return int(event.params["hex"])
    return now.at or was.at or was.counter.entry
