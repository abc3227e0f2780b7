"""Formations that wait off the map, and enter it where their player chooses."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules import fog_of_war, movement, opportunity_fire, victory
from sangar.games.afrika_korps.rules.actions import require_phase, take_action
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.fieldworks import stops_for_mines
from sangar.games.afrika_korps.rules.hex_hazards import arrive
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.routes import Route, reach
from sangar.games.afrika_korps.rules.stacking import barred, nearest_fit, unfit
from sangar.games.afrika_korps.rules.state import Group, Move, State

RULE = "reinforcements"


@dataclass(frozen=True, slots=True)
class Entry(movement.Movement):
    """A move whose first hex is the entry hex. In `before`, the piece has just entered that."""

    opens_segment: bool = False

    def notes(self) -> list[Message]:
        activates = [Message("ak.note.enters-formation", {}, RULE)] if self.opens_segment else []
        return movement.Movement.notes(self) + activates

    def act(self, state: State, context: OrderContext) -> None:
        piece, (hex, *path) = state.pieces[self.piece.id], self.path
        if unfit(state, piece, hex):  # under fog, an unseen enemy is there
            if (free := nearest_fit(state, piece, hex)) is None:
                return
            hex, path = free, []
        known = state.fog.intelligence.get(piece.side)
        party = _step_on(state, piece, hex, tuple(path))
        fog_of_war.observe(state)
        context.emit(RULE, "ak.event.enters", piece=piece.id, pieces=ids(party), hex=name(hex))
        arrive(state, context, [piece.id])
        victory.update_control(state, context)
        if known:
            movement.halt_or_draw_ambush(state, context, known, [], is_watched=True)
        if opportunity_fire.must_ask(state):
            state.phase = "opportunity"
        else:
            movement.walk(state, context)


def due(state: State, side: str) -> list[Piece]:
    """The side's waiting pieces whose formations have arrived. Passengers come with carriers."""
    if not state.happened:
        return []
    arrived = [id for event in state.past_events(side) for id in event.arrive]
    pieces = (state.pieces[id] for id in state.scenario.rosters[side] if arrived)
    return [
        piece
        for piece in pieces
        if piece.status == "waiting" and not piece.aboard and piece.counter.formation in arrived
        if state.scenario.entry_of(piece)
    ]


def entrants(state: State) -> list[Piece]:
    """The pieces that the side to act may bring on now, if there is room."""
    if state.phase not in ("segment", "activation"):
        return []
    own = [piece for piece in due(state, state.side) if piece.id not in state.command.partners]
    return own if state.phase == "segment" else [p for p in own if p.id in state.group.active]


def entry_hexes(state: State, piece: Piece) -> list[Hex]:
    """Its formation's entry hexes or, if the enemy or the ground shuts them all, those nearest."""
    grid, hexes = state.scenario.grid, list(state.scenario.entry_of(piece))
    tried = set(hexes)
    while hexes and all(state.enemies_in(h, piece.side) or barred(state, piece, h) for h in hexes):
        hexes = sorted({near for hex in hexes for near in grid.neighbours[hex]} - tried)
        tried.update(hexes)
    return hexes


def open_entry_hexes(state: State, piece: Piece) -> list[Hex]:
    return [hex for hex in entry_hexes(state, piece) if not unfit(state, piece, hex)]


def plan_entry(state: State, piece: Piece, waypoints: Sequence[Hex]) -> Entry:
    require_entrant(state, piece)
    hex, *onward = waypoints
    if hex not in entry_hexes(state, piece):
        raise Refusal(RULE, "ak.refusal.not-an-entry", piece=piece.id, hex=name(hex))
    if refusal := unfit(state, piece, hex):
        raise refusal
    trial = entered(state, piece, hex)
    mover, move, opens = trial.pieces[piece.id], trial.move, state.phase == "segment"
    cost = _entry_cost(state, piece, hex)
    if onward:
        rest = movement.plan_move(trial, mover, onward)
        path = (hex, *rest.path)
        return Entry(trial, mover, path, cost + rest.cost, rest.left, False, opens_segment=opens)
    left = 0 if move and move.over else max(piece.type.move * POINT - cost, 0)
    return Entry(trial, mover, (hex,), cost, left, False, opens_segment=opens)


def require_entrant(state: State, piece: Piece) -> None:
    require_phase(state, "segment", "activation")
    if piece.side != state.side:
        raise Refusal("turn", "ak.refusal.not-yours", piece=piece.id)
    state.command.require_piece(piece.id)
    if piece.status != "waiting" or not state.scenario.entry_of(piece):
        raise Refusal(RULE, "ak.refusal.not-waiting", piece=piece.id)
    if piece.aboard:
        raise Refusal("transport", "ak.refusal.aboard", piece=piece.id, carrier=piece.aboard)
    if piece not in due(state, piece.side):
        raise Refusal(RULE, "ak.refusal.not-arrived", piece=piece.id)
    if state.phase == "activation" and piece.id not in state.group.active:
        raise Refusal("command", "ak.refusal.inactive", piece=piece.id)


def entered(state: State, piece: Piece, hex: Hex) -> State:
    """The position as it would be with the piece just in its entry hex, and nothing rolled."""
    trial = state.draft()
    _step_on(trial, piece, hex, ())
    return trial


def entry_routes(state: State, piece: Piece, through: Sequence[Hex]) -> dict[Hex, Route]:
    """Every hex that the piece can reach through these open entry hexes, by the best way."""
    found: dict[Hex, Route] = {}
    for hex in through:
        trial, cost = entered(state, piece, hex), _entry_cost(state, piece, hex)
        for way in (Route(0, 0, (), False), *reach(trial, trial.pieces[piece.id]).values()):
            route = Route(cost + way.cost, way.length + 1, (hex, *way.path), False)
            found[route.path[-1]] = min(route, found.get(route.path[-1], route))
    return found


def _step_on(state: State, piece: Piece, hex: Hex, path: tuple[Hex, ...]) -> list[Piece]:
    """Puts the piece in the hex with a move under way. Returns it and its passengers."""
    if state.phase == "segment":
        state.phase, state.group = "activation", _group(state, piece)
    party = [piece, *(other for other in state.pieces.values() if other.aboard == piece.id)]
    for member in party:
        state.put(member._replace(at=hex, status="on-map"))
    take_action(state, piece)
    over = piece.state != "good" or not piece.type.move or stops_for_mines(state, piece, hex)
    state.move = Move((piece.id,), _entry_cost(state, piece, hex), False, over, path)
    return party


def _group(state: State, piece: Piece) -> Group:
    """All of the piece's formation that is still to enter. Any of its leaders leads from afar."""
    own = ids(p for p in due(state, piece.side) if p.counter.formation == piece.counter.formation)
    party = [p for p in state.pieces.values() if p.id in own or p.aboard in own]
    group = [p for p in party if p.id not in state.frozen()]
    leaders = [p for p in group if not p.type.is_unit or p.counter.tank_leader]
    led = [p for p in group if p in leaders or any(may_command(state, by, p) for by in leaders)]
    return Group(tuple(ids(group)), tuple(ids(led)))


def _entry_cost(state: State, piece: Piece, hex: Hex) -> int:
    """Its terrain, or its road or track, and any wire. Slopes cost nothing from off the map."""
    ground, mobility = state.scenario.ground, piece.type.mobility
    ways = {"road": ground.roads, "track": ground.tracks}
    rows = [row for row, found in ways.items() if any(hex in way for way in found)]
    cost = min(ground.costs[row][mobility] for row in (*rows, ground.cover(hex)))
    return cost + ground.costs["wire"][mobility] if hex in state.obstacles.wire else cost
