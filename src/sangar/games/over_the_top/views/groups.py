"""Moving several units with one gesture."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from sangar.core import JsonObject, Match, Message, Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.files.limits import MOST_UNITS
from sangar.games.over_the_top.formations import cover_near
from sangar.games.over_the_top.formations.reach import Reach, heading_of
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Vector,
    centre,
    length,
    moved,
    overlaps,
    scaled,
)
from sangar.games.over_the_top.rules.movement import Move, require_mover
from sangar.games.over_the_top.rules.orders import MoveToOrder
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.views.cards import bounds_of_move, cover_of
from sangar.games.over_the_top.views.placing import (
    filed_at,
    fire_notes,
    in_formation,
    stops_short,
    why_short,
)
from sangar.games.over_the_top.views.questions import Place
from sangar.i18n import Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import About

_ROUNDS = 3


class _Group(BaseModel):
    units: list[str] = Field(min_length=1, max_length=MOST_UNITS)

    def movers_in(self, state: State) -> list[Unit]:
        units = {unit.id: unit for unit in (notation.unit_named(state, id) for id in self.units)}
        for unit in units.values():
            require_mover(state, unit)
        return [*units.values()]


class _March(_Group):
    at: Place
    by: Place
    seek_cover: bool | None = None


def bounds(match: Match[State], about: About, words: Wording) -> JsonObject:
    state = match.state
    units = _Group.model_validate(about).movers_in(state)
    return {"bounds": {unit.id: bounds_of_move(state, unit) for unit in units}}


def march(match: Match[State], about: About, words: Wording) -> JsonObject:
    """All go the same way, each as far as it may. On cover, they file into what they reach."""
    state = match.state
    asked = _March.model_validate(about)
    units = asked.movers_in(state)
    moves, held = _in_turn(state, units, asked.by, seek_cover=False)
    if not moves:
        raise held[0][1]
    near_cover = any(cover_near(state.scenario, centre(move.figures)) for move in moves)
    meant = bool(cover_near(state.scenario, asked.at)) and not stops_short(asked.by, moves)
    files = near_cover and (meant if asked.seek_cover is None else asked.seek_cover)
    if files:
        moves, held = _in_turn(state, units, asked.by, seek_cover=True)
    notes = [_move_note(state, move) for move in sorted(moves, key=lambda m: units.index(m.unit))]
    if not files:
        notes += _why_short_each(state, moves, asked.by)
    notes += [
        Message("ott.card.stays", {"unit": unit.id.upper(), "why": why.message}, why.rule)
        for unit, why in held
    ]
    notes += fire_notes(state, [move.unit.at(move.figures) for move in moves])
    return {
        "title": words("ott.card.group", count=len(units)),
        "side": state.side,
        "notes": [note(message, words) for message in notes],
        "orders": [notation.write(MoveToOrder(move.unit.id, move.figures)) for move in moves],
        "confirm": words("ott.button.move"),
        "ghosts": {move.unit.id: move.figures for move in moves},
        "seeks_cover": files if near_cover else None,
    }


def _in_turn(
    state: State, units: Sequence[Unit], by: Vector, *, seek_cover: bool
) -> tuple[list[Move], list[tuple[Unit, Refusal]]]:
    """The foremost go first, and one that a friend would stop short waits for him to leave."""

    def lead(unit: Unit) -> int:
        x, y = centre(unit.figures)
        return x * by[0] + y * by[1]

    state, moves, held = state.draft(), [], []
    waiting = sorted(units, key=lead, reverse=True)
    for left in range(_ROUNDS, 0, -1):
        going, waiting = waiting, []
        for unit in going:
            if left > 1 and _is_hemmed_in(state, unit, by):
                waiting.append(unit)
                continue
            try:
                move = in_formation(state, unit, by)
            except Refusal as refusal:
                held.append((unit, refusal))
                continue
            if seek_cover:
                move = filed_at(state, unit, centre(move.figures)) or move
            moves.append(move)
            state.put(unit.at(move.figures))
    return moves, held


def _why_short_each(state: State, moves: Sequence[Move], by: Vector) -> list[Message]:
    state, reasons = state.draft(), []
    for move in moves:
        if why := why_short(state, move, by):
            reasons.append(why)
        state.put(move.unit.at(move.figures))
    return reasons


def _is_hemmed_in(state: State, unit: Unit, by: Vector) -> bool:
    """Whether a friend stands where it would end."""
    limit = Reach(state, unit).limit(heading_of(by))
    step = scaled(by, limit) if length(by) > limit else by
    ends = [moved(figure, step) for figure in unit.figures]
    friends = BoundingBox.around(ends, BASE).select(state.figures_besides(unit))
    return any(overlaps(end, friends) for end in ends)


def _move_note(state: State, move: Move) -> Message:
    params = {"unit": move.unit.id.upper(), "distance": move.distance, "limit": move.limit}
    if cover := cover_of(state, move.unit.at(move.figures)):
        return Message("ott.card.goes-to-cover", params | {"kind": cover.kind.id}, "movement")
    return Message("ott.card.goes-in-the-open", params, "movement")
