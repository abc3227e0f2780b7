"""Previews of several units' moves: the same way, or each towards the destination that it kept."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sangar.core import Match, Message, Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.arranging import (
    cover_near,
)
from sangar.games.over_the_top.arranging.reach import Reach, heading_of
from sangar.games.over_the_top.legal_orders import ready_units
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import (
    BASE,
    BoundingBox,
    Point,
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
from sangar.games.over_the_top.views.bombardments import move_warnings
from sangar.games.over_the_top.views.cards import bounds_of_move, cover_of
from sangar.games.over_the_top.views.moves import (
    FINAL_UNDER_FOG,
    OVERSHOOT,
    fire_notes,
    goals_after,
    in_formation,
    into_cover_at,
    overshoots,
    still_ahead,
    way_to_go,
    why_short,
)
from sangar.games.over_the_top.views.payloads import (
    AboutDestinations,
    AboutGroup,
    AboutGroupDrop,
    GroupBounds,
    MovePreview,
)
from sangar.i18n import Wording
from sangar.interfaces.payloads import note

_ARRIVED_WITHIN = 20
"""In millimetres."""
_GROUP_PASSES = 3


def group_bounds(match: Match[State], about: AboutGroup, words: Wording) -> GroupBounds:
    state = match.state
    return {
        "bounds": {unit.id: bounds_of_move(state, unit) for unit in _movers(state, about.units)}
    }


def group_drop(match: Match[State], about: AboutGroupDrop, words: Wording) -> MovePreview:
    """Moves each unit the same way as far as it may. Dropped on cover, they go into it."""
    state = match.state
    units = _movers(state, about.units)
    goals = goals_after(units, about.by)
    moves, held = _group_moves(state, units, goals, seeking_cover=())
    if not moves:
        raise held[0][1]
    near_cover = any(cover_near(state.scenario, centre(move.figures)) for move in moves)
    meant = bool(cover_near(state.scenario, about.at)) and not overshoots(about.by, moves)
    seeks_cover = near_cover and (meant if about.seek_cover is None else about.seek_cover)
    if seeks_cover:
        moves, held = _group_moves(state, units, goals, seeking_cover=goals)
    short = [] if seeks_cover else _why_short_each(state, moves, goals)
    return {
        **_group_preview(state, units, moves, held, short, words),
        "seeks_cover": seeks_cover if near_cover else None,
        "onward": still_ahead(moves, goals, OVERSHOOT),
    }


def go_on(match: Match[State], about: AboutDestinations, words: Wording) -> MovePreview:
    """Moves each unit towards the destination that it has kept, and into any cover on arriving."""
    state = match.state
    units = _movers(state, about.destinations)
    goals = {notation.unit_named(state, id).id: to for id, to in about.destinations.items()}
    moves, held = _group_moves(state, units, goals, seeking_cover=())
    if not moves:
        raise held[0][1]
    onward = still_ahead(moves, goals, _ARRIVED_WITHIN)
    arriving = [move.unit.id for move in moves if move.unit.id not in onward]
    if any(cover_near(state.scenario, goals[id]) for id in arriving):
        moves, held = _group_moves(state, units, goals, seeking_cover=arriving)
    return {
        **_group_preview(state, units, moves, held, [], words),
        "title": words("ott.card.go-on", count=len(moves)),
        "onward": still_ahead([move for move in moves if move.unit.id in onward], goals, 0),
    }


def _group_preview(
    state: State,
    units: Sequence[Unit],
    moves: Sequence[Move],
    held: Sequence[tuple[Unit, Refusal]],
    short: Sequence[Message],
    words: Wording,
) -> MovePreview:
    placed = [move.unit.at(move.figures) for move in moves]
    notes = [
        *move_warnings(state, placed),
        *(_move_note(state, move) for move in sorted(moves, key=lambda m: units.index(m.unit))),
        *short,
        *(
            Message("ott.card.stays", {"unit": unit.id, "why": why.message}, why.rule)
            for unit, why in held
        ),
        *fire_notes(state, placed),
    ]
    if state.scenario.rules.fog_of_war:
        notes.append(FINAL_UNDER_FOG)
    preview: MovePreview = {
        "title": words("ott.card.group", count=len(units)),
        "side": state.side,
        "notes": [note(message, words) for message in notes],
        "orders": [notation.write(MoveToOrder(move.unit.id, move.figures)) for move in moves],
        "confirm": words("ott.button.move"),
        "ghosts": {move.unit.id: move.figures for move in moves},
        "seeks_cover": None,
    }
    if len(ready_units(state)) > len(moves):
        preview["and_end"] = words("ott.button.move-and-end")
    return preview


def _movers(state: State, ids: Iterable[str]) -> list[Unit]:
    units = {unit.id: unit for unit in (notation.unit_named(state, id) for id in ids)}
    for unit in units.values():
        require_mover(state, unit)
    return [*units.values()]


def _group_moves(
    state: State, units: Sequence[Unit], goals: Mapping[str, Point], seeking_cover: Collection[str]
) -> tuple[list[Move], list[tuple[Unit, Refusal]]]:
    """The moves, foremost unit first, and the units that cannot move. A blocked unit goes later."""
    east, south = map(sum, zip(*(way_to_go(unit, goals) for unit in units), strict=True))

    def progress(unit: Unit) -> int:
        x, y = centre(unit.figures)
        return int(x * east + y * south)

    state, moves, held = state.draft(), [], []
    waiting = sorted(units, key=progress, reverse=True)
    for left in range(_GROUP_PASSES, 0, -1):
        going, waiting = waiting, []
        for unit in going:
            by = way_to_go(unit, goals)
            if left > 1 and _is_blocked_by_friend(state, unit, by):
                waiting.append(unit)
                continue
            try:
                move = in_formation(state, unit, by)
            except Refusal as refusal:
                held.append((unit, refusal))
                continue
            if unit.id in seeking_cover:
                move = into_cover_at(state, unit, centre(move.figures)) or move
            moves.append(move)
            state.put(unit.at(move.figures))
    return moves, held


def _why_short_each(
    state: State, moves: Sequence[Move], goals: Mapping[str, Point]
) -> list[Message]:
    state, reasons = state.draft(), []
    for move in moves:
        if why := why_short(state, move, way_to_go(move.unit, goals)):
            reasons.append(why)
        state.put(move.unit.at(move.figures))
    return reasons


def _is_blocked_by_friend(state: State, unit: Unit, by: Vector) -> bool:
    """Whether a friend stands where the unit's move would end."""
    limit = Reach(state, unit).limit(heading_of(by))
    step = scaled(by, limit) if length(by) > limit else by
    ends = [moved(figure, step) for figure in unit.figures]
    friends = BoundingBox.around(ends, BASE).select(state.figures_besides(unit))
    return any(overlaps(end, friends) for end in ends)


def _move_note(state: State, move: Move) -> Message:
    params = {"unit": move.unit.id, "distance": move.distance, "limit": move.limit}
    if cover := cover_of(state, move.unit.at(move.figures)):
        return Message("ott.card.goes-to-cover", params | {"kind": cover.kind.id}, "movement")
    return Message("ott.card.goes-in-the-open", params, "movement")
