"""The scenario and the position as one viewer knows them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from sangar.core import JsonObject, scenario_events
from sangar.core.fog import Viewer
from sangar.files.scenario_events import known_entries
from sangar.games.afrika_korps.rules.drawn_leaders import as_drawn
from sangar.games.afrika_korps.rules.hexes import NOWHERE, name
from sangar.games.afrika_korps.rules.intelligence import UNKNOWN_STRENGTH, Fog, Marks
from sangar.games.afrika_korps.rules.pieces import Piece, number_under_fog
from sangar.games.afrika_korps.rules.scenario import Defences, Scenario
from sangar.games.afrika_korps.rules.state import NO_GROUP, Group, Move, State, TurnRecord, stacked

if TYPE_CHECKING:
    from sangar.games.afrika_korps.game import AfrikaKorps

ASSUMED_STRENGTH = 2
"""Of a minefield that has not been entered, for odds and for bots."""
_ON_THE_COUNTER = (
    "id",
    "name",
    "nation",
    "type",
    "steps",
    "morale",
    "fire",
    "rally",
    "portee",
    "drawn",
)


@lru_cache(maxsize=512)
def known_game(game: "AfrikaKorps", viewer: Viewer, seen: frozenset[str]) -> "AfrikaKorps":
    """With the viewer's own pieces, and of the others only those that it has ever seen."""
    scenario, pieces = game.scenario, dict[str, Piece]()
    for place, (side, roster) in enumerate(scenario.rosters.items()):
        if side == viewer:
            pieces |= {id: scenario.pieces[id] for id in roster}
            continue
        for n, id in enumerate(filter(seen.__contains__, roster)):
            pieces[id] = _unplaced(scenario.pieces[id], number_under_fog(place, n))
    sides = {
        id: side
        if id == viewer
        else side._replace(
            offboard=(),
            air=(),
            batteries=(),
            defences=Defences(),
            zone=scenario.zones[id],
            unseen=True,
        )
        for id, side in scenario.sides.items()
    }
    obstacles = scenario.obstacles._replace(minefields={})
    formations = {id: f for id, f in scenario.formations.items() if f.side == viewer}
    known = replace(
        scenario, formations=formations, sides=sides, pieces=pieces, obstacles=obstacles
    )
    known = replace(known, events=tuple(e for e in scenario.events if e.is_known_to(viewer)))
    events = {"events": known_entries(game.document["events"], viewer)}
    return replace(game, scenario=known, document=_document(game.document, known) | events)


def known_state(state: State, viewer: Viewer, scenario: Scenario) -> State:
    """`scenario` is that of `known_game`."""
    spotted, lost, obstacles, control = state.fog.intelligence[viewer]
    pieces = {}
    for id, start in scenario.pieces.items():
        if start.side == viewer:
            pieces[id] = state.pieces[id]
            continue
        seen = spotted.get(id) or lost[id].piece
        counter = as_drawn(start.counter, seen.counter.draw)
        if id not in spotted and seen.at:
            seen = start._replace(type=seen.type, steps=seen.steps, state=seen.state)
        pieces[id] = seen.with_counter(counter)
    unknown = frozenset(hex for hex, n in obstacles.minefields.items() if n == UNKNOWN_STRENGTH)
    if unknown:
        guessed = {**obstacles.minefields, **dict.fromkeys(unknown, ASSUMED_STRENGTH)}
        obstacles = obstacles._replace(minefields=dict(sorted(guessed.items())))
    last_seen = {id: (lost[id].piece.at, lost[id].turn) for id in pieces if id in lost}
    marks = Marks({id: mark for id, mark in last_seen.items() if mark[0]}, unknown)
    own_orders = {
        side: given for side, given in state.fog.standing_orders.items() if side == viewer
    }
    known = State(
        scenario,
        pieces,
        stacked(pieces.values()),
        obstacles,
        control,
        state.phase,
        state.side,
        state.turn,
        _ledger(state, viewer),
        fog=Fog(standing_orders=own_orders, marks=marks),
        weather_change=state.weather_change,
        support=state.support._replace(
            flown=tuple(f for f in state.support.flown if f[0] == viewer)
        ),
        victory=state.victory.known_to(viewer),
        happened=scenario_events.known_to(state.scenario.all_events, state.happened, viewer),
    )
    known.laid = tuple(defence for defence in state.laid if defence.side == viewer)
    _copy_segment(state, known, viewer)
    return known


def _unplaced(piece: Piece, number: int) -> Piece:
    """The rules say which pieces always lead tanks. Any other tank leader is a secret."""
    always_leads = piece.nation.tanks_lead or piece.type.kind == "armoured-car"
    leads = piece.counter.tank_leader and always_leads
    counter = replace(
        piece.counter,
        number=number,
        tank_leader=leads,
        arrives=0,
        entry=NOWHERE,
        formation=None,
        fixed=False,
    )
    return Piece(piece.id, piece.side, counter, piece.type, NOWHERE, piece.steps, status="unseen")


def _ledger(state: State, viewer: Viewer) -> TurnRecord:
    ledger, spotted = state.this_turn, state.fog.intelligence[viewer].spotted

    def is_own(id: str) -> bool:
        return state.pieces[id].side == viewer

    return ledger._replace(
        batteries=tuple(side for side in ledger.batteries if side == viewer),
        asked=tuple(id for id in ledger.asked if id in spotted or is_own(id)),
        worked=tuple(work for work in ledger.worked if work[0] in spotted or is_own(work[0])),
        reactions=tuple(shot for shot in ledger.reactions if shot[0] in spotted or is_own(shot[0])),
        bearings=tuple(bearing for bearing in ledger.bearings if is_own(bearing[1])),
    )


def _copy_segment(state: State, known: State, viewer: Viewer) -> None:
    """Of another side's segment, a viewer knows only the mover that may be fired at."""
    move = state.move
    if move:
        fired = tuple(id for id in move.fired if id in known.pieces and known.pieces[id].at)
        move = move._replace(path=(), fired=fired)
    if viewer == state.side:
        known.group, known.move = state.group, move
        return
    spotted = state.fog.intelligence[viewer].spotted
    movers = tuple(id for id in move.pieces if id in spotted) if move else ()
    if move and movers and state.phase == "opportunity" and viewer in state.scenario.sides:
        known.group, known.move = Group(movers, acted=True), Move(movers, fired=move.fired)
    elif state.phase != "setup":
        known.phase, known.group = "segment", NO_GROUP


def _document(whole: JsonObject, scenario: Scenario) -> JsonObject:
    sides = {}
    for id, side in whole["sides"].items():
        if scenario.sides[id].unseen:
            pieces = [
                {key: value for key, value in entry.items() if key in _ON_THE_COUNTER}
                for entry in side["pieces"]
                if entry["id"] in scenario.pieces
            ]
            side = side | {
                "pieces": pieces,
                "offboard": [],
                "air": [],
                "batteries": [],
                "unseen": True,
            }
            side |= {
                "formations": {},
                "defences": {},
                "zone": [*map(name, scenario.sides[id].zone)],
            }
        sides[id] = side
    rows = {(row["nation"], row["type"].casefold()): row for row in whole["units"]}
    used = set()
    for nation, type in _types_used(sides, scenario):
        keys = ((id, type) for id in scenario.nations[nation].lineage)
        used.add(next(filter(rows.__contains__, keys), None))
    units = [row for key, row in rows.items() if key in used]
    return whole | {"sides": sides, "units": units, "markers": whole["markers"] | {"minefield": {}}}


def _types_used(sides: JsonObject, scenario: Scenario) -> Iterator[tuple[str, str]]:
    for entry in (entry for side in sides.values() for entry in side["pieces"]):
        kind = scenario.pieces[entry["id"]].type
        for type in (kind.id, kind.dismounts_to, "truck" if kind.kind == "portee" else None):
            if type:
                yield entry["nation"], type.casefold()
