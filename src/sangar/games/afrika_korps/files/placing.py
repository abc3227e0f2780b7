"""A scenario's pieces: where each one starts. The rules of play say what fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sangar.games.afrika_korps.files.forces import Listed
from sangar.games.afrika_korps.files.map_file import Survey, land
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.stacking import barred, overfull, unfit
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import overloaded


def place_all(state: State, survey: Survey, items: Sequence[Listed]) -> None:
    """Put in `state` each piece that is given a hex, then those for the zones, then passengers."""
    sides = state.scenario.sides
    for item in items:
        if sides[item.side].unseen:
            state.put(state.pieces[item.id]._replace(status="unseen"))
    items = [item for item in items if not sides[item.side].unseen]
    for item in items:
        if item.entry.aboard is None and item.entry.at is not None:
            _at_hex(state, survey, item, item.entry.at)
    for item in items:
        if item.entry.aboard is None and item.entry.at is None:
            _in_zone(state, survey, item)
    for item in items:
        if item.entry.aboard is not None:
            _aboard(state, survey, item, item.entry.aboard)


def _at_hex(state: State, survey: Survey, item: Listed, at: str | int) -> None:
    piece, place, arrives = state.pieces[item.id], f"{item.place}.at", item.entry.arrives
    if arrives and arrives > state.scenario.turns:
        survey.faults.add(f"{item.place}.arrives", "file.at-most", limit=state.scenario.turns)
    for hex in land(survey, state.scenario.ground.ocean, place, [at]):
        if arrives:
            state.put(_waiting(piece, arrives, hex))
        elif refusal := barred(state, piece, hex) or overfull(state, [piece], hex):
            survey.faults.report(place, refusal.message)
        else:
            state.put(piece._replace(at=hex))


def _in_zone(state: State, survey: Survey, item: Listed) -> None:
    piece, zone = state.pieces[item.id], state.scenario.sides[item.side].zone
    if item.entry.arrives or not zone:
        survey.faults.add(item.place, "ak.file.nowhere")
        return

    def crowding(hex: Hex) -> int:
        return sum(other.type.is_unit == piece.type.is_unit for other in state.stacks.get(hex, ()))

    # The least crowded first. A zone may be the whole map, so it is sorted only when it must be.
    def candidates() -> Iterator[Hex]:
        yield from (hex for hex in zone if hex not in state.stacks or not crowding(hex))
        yield from sorted(filter(crowding, zone), key=crowding)

    for hex in candidates():
        if not unfit(state, piece, hex):
            state.put(piece._replace(at=hex))
            return
    survey.faults.add(f"sides.{item.side}.zone", "ak.file.zone-too-small")


def _aboard(state: State, survey: Survey, item: Listed, name: str) -> None:
    piece, entry, place = state.pieces[item.id], item.entry, f"{item.place}.aboard"
    carrier = state.pieces.get(state.scenario.piece_ids.get(name.casefold(), ""))
    if carrier is None or carrier.side != piece.side or not carrier.type.is_transport:
        survey.faults.add(place, "ak.file.no-carrier", word=name)
        return
    aboard = [other for other in state.pieces.values() if other.aboard == carrier.id]
    arrives, hex = carrier.counter.arrives, carrier.at or carrier.counter.entry
    if refusal := overloaded(carrier, [*aboard, piece]):
        survey.faults.report(place, refusal.message)
    elif hex and (int(entry.at or hex) != hex or (entry.arrives or arrives) != arrives):
        survey.faults.add(place, "ak.file.apart-from-carrier")
    else:
        piece = piece._replace(aboard=carrier.id, at=carrier.at)
        state.put(_waiting(piece, arrives, hex) if arrives else piece)


def _waiting(piece: Piece, arrives: int, entry: Hex) -> Piece:
    return piece._replace(
        status="waiting", counter=replace(piece.counter, arrives=arrives, entry=entry)
    )
