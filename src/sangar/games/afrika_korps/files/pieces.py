"""Making a scenario's pieces from their entries, and placing them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import inf
from typing import NamedTuple

from sangar.files.faults import Faults
from sangar.files.schema import LONGEST_ID
from sangar.files.user_text import hint, plain, quoted
from sangar.games.afrika_korps.files import nations
from sangar.games.afrika_korps.files.maps import CheckedMap, land_hexes
from sangar.games.afrika_korps.files.schema import MOST_PIECES, PieceEntry, SideEntry, SideId
from sangar.games.afrika_korps.files.unit_list import UnitList
from sangar.games.afrika_korps.rules.charts import Charts
from sangar.games.afrika_korps.rules.hexes import NOWHERE, Hex, name
from sangar.games.afrika_korps.rules.nations import Nation, captors
from sangar.games.afrika_korps.rules.pieces import (
    DUG_IN,
    RANKS,
    Counter,
    Piece,
    UnitType,
    leader_type,
)
from sangar.games.afrika_korps.rules.stacking import barred, overfull, unfit
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import overloaded


class ListedPiece(NamedTuple):
    """One piece in the file, with its own id."""

    id: str
    side: SideId
    place: str
    entry: PieceEntry


def listed_pieces(sides: Mapping[SideId, SideEntry], faults: Faults) -> list[ListedPiece]:
    """Every piece, with each `count` expanded and missing ids generated."""
    for id, side in sides.items():
        if sum(entry.count for entry in side.pieces) > MOST_PIECES:
            faults.add(f"sides.{id}.pieces", "ak.file.too-many-pieces", most=MOST_PIECES)
            faults.raise_any()
    entries = [
        (id, f"sides.{id}.pieces[{n}]", entry)
        for id, side in sides.items()
        for n, entry in enumerate(side.pieces, 1)
    ]
    taken = {entry.id.casefold() for _, _, entry in entries if entry.id}
    found: dict[str, ListedPiece] = {}
    for side_id, place, entry in entries:
        for piece_id in _ids(entry, taken):
            if piece_id.casefold() in found:
                faults.add(f"{place}.id", "ak.file.twice", word=piece_id)
            else:
                found[piece_id.casefold()] = ListedPiece(piece_id, side_id, place, entry)
    return list(found.values())


def _ids(entry: PieceEntry, taken: set[str]) -> Iterator[str]:
    if entry.id and entry.count == 1:
        yield entry.id
        return
    stem = (entry.id or plain(entry.type).replace(" ", "") or "piece")[: LONGEST_ID - 5]
    if stem[-1].isdigit():
        stem += "-"
    free = (id for n in count(1) if (id := f"{stem}{n}").casefold() not in taken)
    for _ in range(entry.count):
        made = next(free)
        taken.add(made.casefold())
        yield made


class PieceFactory(NamedTuple):
    """Makes unplaced pieces from their entries."""

    units: UnitList
    charts: Charts
    faults: Faults

    def piece(self, item: ListedPiece, number: int, side: SideEntry) -> Piece | None:
        id, side_id, place, entry = item
        known = self.units.nations
        if not nations.require(self.faults, f"{place}.nation", entry.nation, known):
            return None
        type = self._type(place, entry)
        if type is None:
            return None
        self._check_keys(place, entry, type)
        owner = known[entry.nation]
        crew = captors(known, side_id, owner) if type.kind in ("gun", "portee") else None
        nation = crew or owner
        leads_tanks = entry.tank_leader or nation.tanks_lead or type.kind == "armoured-car"
        counter = Counter(
            number,
            nation,
            self._morale(item, side, nation),
            entry.fire,
            entry.rally,
            tank_leader=type.is_closed and leads_tanks,
            captured=crew is not None,
            on_foot=self._on_foot(place, entry, type),
            name=entry.name,
            formation=self._formation(item, side),
            fixed=entry.fixed,
            draw=0 if entry.drawn else None,
        )
        steps = entry.steps or type.steps
        type = type.with_steps(steps)
        digging = DUG_IN if entry.dug_in else 0
        return Piece(id, side_id, counter, type, NOWHERE, steps, entry.state, digging=digging)

    def _type(self, place: str, entry: PieceEntry) -> UnitType | None:
        if entry.type.casefold() in RANKS:
            return leader_type(entry.type.casefold(), self.charts.values["leader-move"])
        type = self.units.find(entry.nation, entry.type)
        if type is None:
            known = [*self.units.types_of(entry.nation), *RANKS]
            self.faults.add(
                f"{place}.type",
                "ak.file.unknown-type",
                word=quoted(entry.type),
                hint=hint(entry.type, known),
            )
        elif entry.portee and type.kind == "gun" and "portee" in type.traits:
            truck = self.units.find(entry.nation, "truck")
            return type.mounted_on(truck) if truck else type
        return type

    def _formation(self, item: ListedPiece, side: SideEntry) -> str | None:
        id = item.entry.formation
        if id is None or id in side.formations:
            return id
        facts = {"word": quoted(id), "hint": hint(id, side.formations)}
        self.faults.add(f"{item.place}.formation", "ak.file.unknown-formation", **facts)
        return None

    def _on_foot(self, place: str, entry: PieceEntry, type: UnitType) -> UnitType | None:
        if type.dismounts_to is None:
            return None
        on_foot = self.units.find(entry.nation, type.dismounts_to)
        if on_foot is None or not type.can_dismount_to(on_foot):
            self.faults.add(f"{place}.type", "ak.file.bad-dismount", word=type.dismounts_to)
        return on_foot

    def _check_keys(self, place: str, entry: PieceEntry, type: UnitType) -> None:
        misplaced = {
            "portee": entry.portee and type.kind != "portee",
            "tank_leader": entry.tank_leader and not type.is_closed,
            "dug_in": entry.dug_in and (not type.is_troops or entry.aboard or entry.arrives),
            "fire": entry.fire and type.is_unit,
            "rally": entry.rally and type.is_unit,
            "fixed": entry.fixed and (entry.at is None or entry.aboard or entry.arrives),
            "drawn": entry.drawn and (type.is_unit or entry.morale or entry.fire or entry.rally),
            "steps": entry.steps and entry.steps > type.steps,
        }
        for key, wrong in misplaced.items():
            if wrong:
                self.faults.add(f"{place}.{key}", f"ak.file.only.{key}")

    def _morale(self, item: ListedPiece, side: SideEntry, nation: Nation) -> tuple[int, int]:
        morale = item.entry.morale or side.morale
        if isinstance(morale, int):
            return morale, morale
        if isinstance(morale, tuple):
            return morale
        for id in nation.lineage:
            if id in morale:
                return morale[id]
        self.faults.add(f"sides.{item.side}.morale", "ak.file.no-morale", nation=nation.name)
        return 0, 0


def place_all(state: State, checked_map: CheckedMap, items: Sequence[ListedPiece]) -> None:
    """Put in `state` each piece that is given a hex, then those for the zones, then passengers."""
    sides = state.scenario.sides
    for item in items:
        if sides[item.side].unseen:
            state.put(state.pieces[item.id]._replace(status="unseen"))
    items = [item for item in items if not sides[item.side].unseen]
    entering = [item for item in items if state.scenario.entry_of(state.pieces[item.id])]
    for item in entering:
        _to_enter(state, checked_map, item)
    items = [
        item for item in items if item.entry.aboard or not state.pieces[item.id].counter.arrives
    ]
    for item in items:
        if item.entry.aboard is None and item.entry.at is not None:
            _at_hex(state, checked_map, item, item.entry.at)
    for item in sorted(items, key=lambda item: _room(state, item)):
        if item.entry.aboard is None and item.entry.at is None:
            _in_zone(state, checked_map, item)
    for item in items:
        if item.entry.aboard is not None:
            _aboard(state, checked_map, item, item.entry.aboard)


def _room(state: State, item: ListedPiece) -> float:
    """Formations with small zones go first, lest others fill the hexes that they share."""
    formation = state.scenario.formations.get(item.entry.formation or "")
    return len(formation.zone) if formation and formation.zone else inf


def _to_enter(state: State, checked_map: CheckedMap, item: ListedPiece) -> None:
    """Its `at`, if it has one, is only where the editor shows it."""
    piece, entry = state.pieces[item.id], item.entry
    formation = state.scenario.formations[piece.counter.formation or ""]
    for key in (key for key in ("arrives", "dug_in", "fixed") if getattr(entry, key)):
        checked_map.faults.add(f"{item.place}.{key}", "ak.file.entry-excludes")
    if entry.aboard is None:
        shown = checked_map.hexes(f"{item.place}.at", [entry.at]) if entry.at else []
        hex = shown[0] if shown else formation.entry[len(formation.entry) // 2]
        state.put(_waiting(piece, formation.arrives or 1, hex))


def _at_hex(state: State, checked_map: CheckedMap, item: ListedPiece, at: str | int) -> None:
    piece, place, arrives = state.pieces[item.id], f"{item.place}.at", item.entry.arrives
    if arrives and arrives > state.scenario.turns:
        checked_map.faults.add(f"{item.place}.arrives", "file.at-most", limit=state.scenario.turns)
    for hex in land_hexes(checked_map, state.scenario.ground.ocean, place, [at]):
        if arrives:
            state.put(_waiting(piece, arrives, hex))
        elif refusal := barred(state, piece, hex) or overfull(state, [piece], hex):
            checked_map.faults.report(place, refusal.message)
        else:
            state.put(piece._replace(at=hex))
            formation = state.scenario.formations.get(piece.counter.formation or "")
            if (
                formation
                and formation.zone
                and not piece.counter.fixed
                and hex not in formation.zone
            ):
                facts = {"hex": name(hex), "formation": formation.name}
                checked_map.faults.add(place, "ak.file.outside-formation-zone", **facts)


def _in_zone(state: State, checked_map: CheckedMap, item: ListedPiece) -> None:
    piece = state.pieces[item.id]
    zone = state.scenario.zone_of(piece)
    if piece.counter.fixed:  # already a fault
        return
    if item.entry.arrives or not zone:
        checked_map.faults.add(item.place, "ak.file.nowhere")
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
    shared = zone is state.scenario.sides[item.side].zone
    owner = "" if shared else f".formations.{item.entry.formation}"
    checked_map.faults.add(f"sides.{item.side}{owner}.zone", "ak.file.zone-too-small")


def _aboard(state: State, checked_map: CheckedMap, item: ListedPiece, id: str) -> None:
    piece, entry, place = state.pieces[item.id], item.entry, f"{item.place}.aboard"
    carrier = state.pieces.get(state.scenario.piece_ids.get(id.casefold(), ""))
    if carrier is None or carrier.side != piece.side or not carrier.type.is_transport:
        checked_map.faults.add(place, "ak.file.no-carrier", word=id)
        return
    aboard = [other for other in state.pieces.values() if other.aboard == carrier.id]
    arrives, hex = carrier.counter.arrives, carrier.at or carrier.counter.entry
    if refusal := overloaded(carrier, [*aboard, piece]):
        checked_map.faults.report(place, refusal.message)
    elif hex and (
        int(entry.at or hex) != hex
        or (entry.arrives or arrives) != arrives
        or (state.scenario.entry_of(piece) and piece.counter.formation != carrier.counter.formation)
    ):
        checked_map.faults.add(place, "ak.file.apart-from-carrier")
    else:
        piece = piece._replace(aboard=carrier.id, at=carrier.at)
        state.put(_waiting(piece, arrives, hex) if arrives else piece)


def _waiting(piece: Piece, arrives: int, entry: Hex) -> Piece:
    return piece._replace(
        status="waiting", counter=replace(piece.counter, arrives=arrives, entry=entry)
    )
