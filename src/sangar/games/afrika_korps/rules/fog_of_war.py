"""Fog of war: what each side spots, and what it learns from that."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import groupby

from sangar.core import OrderContext
from sangar.core.fog import SPECTATOR, Spotting, Viewer, spotting
from sangar.games.afrika_korps.rules.defences import known_at_start
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.intelligence import (
    UNKNOWN_STRENGTH,
    Intelligence,
    Observation,
    Post,
    Sighting,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids, precedence
from sangar.games.afrika_korps.rules.scenario import Obstacles, Weather
from sangar.games.afrika_korps.rules.sight import MOST_REMEMBERED, is_concealed, spots_from
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.terrain import Ground


def opening_intelligence(state: State) -> dict[Viewer, Intelligence]:
    return {
        viewer: Intelligence({}, {}, known_at_start(state.scenario, viewer), state.control)
        for viewer in (*state.scenario.sides, SPECTATOR)
    }


def notices(state: State, start: Hex, hex: Hex, *, concealed: bool = False) -> bool:
    """Whether a piece at `start` spots the hex, or is in it or next to it."""
    return _spots(state, state.weather, state.ground, (start, False), (hex, concealed))


def lookouts(state: State, viewer: Viewer) -> list[Collection[Hex]]:
    """The viewer sees a hex that is noticed from some hex in each of these groups."""
    if (observation := state.fog.observation) is None:
        return [()]
    found = observation.spotting
    return list(found.public.values()) if viewer == SPECTATOR else [found.posts[viewer].keys()]


def observe(state: State) -> None:
    fog, last = state.fog, state.fog.observation
    if not fog.intelligence or state.phase == "setup":
        return
    weather, ground = state.weather, state.ground
    if last and (last.turn, last.weather, last.ground) != (state.turn, weather, ground):
        last = None
    same_ground = (
        last is not None and last.obstacles is state.obstacles and last.control is state.control
    )
    if last and same_ground and last.stacks == state.stacks:
        return
    before = {viewer: lookouts(state, viewer) for viewer in fog.intelligence}
    found = spotting(
        _posts(state, last), partial(_spots, state, weather, ground), last and last.spotting
    )
    observation = Observation(
        state.turn, weather, ground, state.stacks.copy(), state.obstacles, state.control, found
    )
    state.fog = fog._replace(observation=observation)
    intelligence = {}
    for viewer, known in fog.intelligence.items():
        known = _with_pieces(state, known, found, viewer)
        intelligence[viewer] = _with_ground(state, known, viewer, before[viewer] * same_ground)
    state.fog = state.fog._replace(intelligence=intelligence)


def is_halted(state: State, before: Intelligence) -> bool:
    """Whether the moving side has found an enemy since `before`, or obstacles on its path."""
    now, path = state.fog.intelligence[state.side], state.move.path if state.move else ()
    mines = now.obstacles.minefields.keys() - before.obstacles.minefields.keys()
    wire = now.obstacles.wire - before.obstacles.wire
    blocked = not (mines.isdisjoint(path[:-1]) and wire.isdisjoint(path))
    return blocked or bool(now.spotted.keys() - before.spotted.keys())


def announce(before: State, after: State, context: OrderContext) -> None:
    for side in after.scenario.sides:
        old, new = before.fog.intelligence[side], after.fog.intelligence[side]
        if new is old:
            continue
        glimpsed = [seen.piece for id, seen in new.lost.items() if seen is not old.lost.get(id)]
        found = [p for p in (*new.spotted.values(), *glimpsed) if p.at and p.id not in old.spotted]
        found.sort(key=lambda piece: (piece.at, precedence(piece)))
        for hex, stack in groupby(found, key=lambda piece: piece.at):
            context.emit(
                "fog-of-war", "ak.event.spots", side=side, hex=name(hex), pieces=ids(stack)
            )
        if after.phase != "setup":  # when a side learns only of what it lays itself
            _announce_obstacles(side, old.obstacles, new.obstacles, context)


def _announce_obstacles(side: str, old: Obstacles, new: Obstacles, context: OrderContext) -> None:
    found = {
        "ak.event.finds-mines": new.minefields.keys() - old.minefields.keys(),
        "ak.event.finds-wire": new.wire - old.wire,
        "ak.event.finds-entrenchments": new.entrenchments - old.entrenchments,
    }
    for code, hexes in found.items():
        if hexes:
            context.emit("fog-of-war", code, side=side, hexes=[*map(name, sorted(hexes))])


def _spots(state: State, weather: Weather, ground: Ground, watcher: Post, target: Post) -> bool:
    start, (hex, concealed), cache = watcher[0], target, state.scenario.spotting_cache
    found = cache.get(key := (weather, ground, start, hex, concealed))
    if found is None:
        if len(cache) >= MOST_REMEMBERED:
            cache.clear()
        near = hex == start or hex in state.scenario.grid.neighbours[start]
        found = cache[key] = near or spots_from(state, start, hex, concealed=concealed)
    return found


def _posts(state: State, last: Observation | None) -> dict[str, dict[Hex, Post]]:
    old = last.stacks if last else {}
    posts = {side: dict(last.spotting.posts[side] if last else {}) for side in state.scenario.sides}
    changed = [hex for hex, stack in state.stacks.items() if stack is not old.get(hex)]
    for hex in (*changed, *(old.keys() - state.stacks.keys())):
        for side, held in posts.items():
            if state.standing(hex, side):
                held[hex] = hex, is_concealed(state, hex, side)
            else:
                held.pop(hex, None)
    return posts


def _with_pieces(
    state: State, known: Intelligence, found: Spotting[Hex, Post], viewer: Viewer
) -> Intelligence:
    spotted = {
        piece.id: piece
        for side, hex in found.seen_by(viewer)
        for piece in state.stacks[hex]
        if piece.side == side and not piece.aboard
    }
    if spotted == known.spotted:
        return known
    lost = known.lost
    if spotted.keys() != known.spotted.keys():
        gone = {id: Sighting(p, state.turn) for id, p in known.spotted.items() if id not in spotted}
        lost = {id: seen for id, seen in lost.items() if id not in spotted} | gone
    return Intelligence(spotted, lost, known.obstacles, known.control)


def _with_ground(
    state: State, known: Intelligence, viewer: Viewer, checked: Sequence[Collection[Hex]]
) -> Intelligence:
    """`checked` are the lookouts that have already looked at the ground as it is now."""
    groups, (wire, ditches, mines, entrenchments) = lookouts(state, viewer), known.obstacles
    old = checked or [()] * len(groups)
    new = [h for group, seen in zip(groups, old, strict=True) for h in group if h not in seen]
    in_sight = {
        hex
        for hex in (_out_of_date(state, known) if new else ())
        if any(notices(state, start, hex) for start in new)
        and all(any(notices(state, start, hex) for start in group) for group in groups)
    }
    entered = {
        hex: strength
        for hex, strength in state.obstacles.minefields.items()
        if hex in state.stacks and mines.get(hex) != strength
        if any(_is_known_unit(piece, known, viewer) for piece in state.stacks[hex])
    }
    if not in_sight and not entered:
        return known
    true = state.obstacles
    mined = (mines.keys() - in_sight) | (true.minefields.keys() & in_sight)
    obstacles = Obstacles(
        (wire - in_sight) | (true.wire & in_sight),
        {hex: done for hex, done in ditches.items() if hex not in in_sight}
        | {hex: done for hex, done in true.ditches.items() if hex in in_sight},
        {hex: mines.get(hex, UNKNOWN_STRENGTH) for hex in sorted(mined)} | entered,
        entrenchments | (true.entrenchments & in_sight),
    )
    held: Mapping[Hex, str] = {hex: side for hex, side in state.control.items() if hex in in_sight}
    return known._replace(obstacles=obstacles, control={**known.control, **held})


def _is_known_unit(piece: Piece, known: Intelligence, viewer: Viewer) -> bool:
    return piece.type.is_unit and (piece.side == viewer or piece.id in known.spotted)


def _out_of_date(state: State, known: Intelligence) -> set[Hex]:
    """The hexes in which a look would show something new."""
    true, believed = state.obstacles, known.obstacles
    return {
        *(believed.wire ^ true.wire),
        *(true.entrenchments - believed.entrenchments),
        *(hex for hex, done in believed.ditches.items() if true.ditches.get(hex) != done),
        *(believed.minefields.keys() ^ true.minefields.keys()),
        *(hex for hex, side in state.control.items() if known.control.get(hex) != side),
    }
