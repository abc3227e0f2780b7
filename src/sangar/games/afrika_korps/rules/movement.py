"""Moving, hex by hex, and leaving the map."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules import (
    disengage,
    fog_of_war,
    opportunity_fire,
    standing_orders,
    victory,
)
from sangar.games.afrika_korps.rules.actions import Action, take_action
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.fieldworks import stops_for_mines
from sangar.games.afrika_korps.rules.hex_hazards import arrive, hazards, is_eventful
from sangar.games.afrika_korps.rules.hexes import Edge, Hex, name
from sangar.games.afrika_korps.rules.intelligence import Intelligence
from sangar.games.afrika_korps.rules.pieces import Piece, ids, in_order
from sangar.games.afrika_korps.rules.routes import (
    Mover,
    has_track_bonus,
    move_of,
    points,
    step_into,
)
from sangar.games.afrika_korps.rules.state import Move, State


@dataclass(frozen=True, slots=True)
class Movement(Action):
    before: State = field(repr=False, compare=False)
    piece: Piece
    path: tuple[Hex, ...]
    cost: int
    """In sixths of a point, like `left`."""
    left: int
    whole: bool
    """This one hex is its whole move."""
    pushed: Piece | None = None

    @property
    def movers(self) -> tuple[Piece, ...]:
        return (self.piece, self.pushed) if self.pushed else (self.piece,)

    def risks(self) -> list[Message]:
        """The dice and the enemy fire that the move may meet, in the order of its path."""
        trial, names, risks = self.before.draft(), ids(self.movers), []
        if force := disengage.pursuers(trial, self.movers):
            risks.append(Message("ak.risk.disengage", {"column": force.column}, "disengage"))
        trial.move = _carried_on(trial, self.movers)
        for hex in self.path:
            for piece in trial.survivors(names):
                risks += hazards(trial, piece, hex)
                trial.shift(piece, hex)
            shots = opportunity_fire.possible_shots(trial, opportunity_fire.movers(trial))
            firers = list(dict.fromkeys(firer.id for firer, _, _ in shots))
            if firers and not trial.move.unopposed:
                facts = {"hex": name(hex), "pieces": firers}
                risks.append(Message("ak.risk.fire", facts, "opportunity-fire"))
        return risks

    def notes(self) -> list[Message]:
        facts = {
            "path": [*map(name, self.path)],
            "cost": points(self.cost),
            "left": points(self.left),
        }
        return [Message("ak.note.move", facts, "movement"), *self.risks()]

    def act(self, state: State, context: OrderContext) -> None:
        move = _carried_on(state, self.movers)
        take_action(state, *self.movers)
        if self.whole:  # as it is for any piece that leaves the enemy's hex
            disengage.break_away(state, context, state.survivors(move.pieces))
        pieces, used, on_track, _, _, fired, unopposed = move
        state.move = Move(pieces, used, on_track, self.whole, self.path, fired, unopposed)
        walk(state, context)


@dataclass(frozen=True, slots=True)
class Exit(Action):
    piece: Piece
    edge: Edge
    cost: int
    score: int

    def notes(self) -> list[Message]:
        return [Message("ak.note.exit", {"edge": self.edge, "points": self.score}, "exit")]

    def act(self, state: State, context: OrderContext) -> None:
        piece = self.piece
        take_action(state, piece)
        gone = ids([piece, *remove(state, piece, "exited")])
        for id in gone:
            state.put(state.pieces[id]._replace(left_by=self.edge))
        context.emit(
            "exit",
            "ak.event.exits",
            piece=piece.id,
            pieces=gone,
            hex=name(piece.at),
            edge=self.edge,
        )


def plan_move(state: State, piece: Piece, waypoints: Sequence[Hex]) -> Movement:
    mover = Mover(state, piece)
    route = mover.route(waypoints)
    stops = mover.one_hex or stops_for_mines(state, piece, route.path[-1])
    left = 0 if stops else max(mover.left + POINT * route.on_track - route.cost, 0)
    return Movement(state, piece, route.path, route.cost, left, mover.one_hex)


def plan_exit(state: State, piece: Piece) -> Exit:
    move, scenario = move_of(state, piece), state.scenario
    if not scenario.rules.exit:
        raise Refusal("exit", "ak.refusal.no-exit")
    edges = scenario.grid.edges(piece.at)
    if not edges:
        raise Refusal("exit", "ak.refusal.not-at-edge", piece=piece.id)
    if state.is_engaged(piece):
        raise Refusal("disengage", "ak.refusal.engaged", piece=piece.id)
    cost = scenario.ground.costs["clear"][piece.type.mobility]
    if move:  # as its whole move it may always leave, as it may always enter one hex
        require_points(state, piece, cost, "exit")
    rates = scenario.sides[piece.side].exit_points
    wanted = [c.edge for c in scenario.conditions if c.side == piece.side]
    edge = max(edges, key=lambda edge: (edge in wanted, rates.get(edge, 0)))
    steps = sum(p.steps for p in (piece, *state.passengers(piece)) if p.type.is_combat)
    return Exit(piece, edge, cost, steps * rates.get(edge, 0))


def require_points(state: State, piece: Piece, cost: int, rule: str) -> None:
    move = move_of(state, piece)
    left = max(piece.type.move * POINT - (move.used if move else 0), 0)
    if cost > left:
        facts = {"cost": float(points(cost)), "left": float(points(left))}
        raise Refusal(rule, "ak.refusal.too-few-points", piece=piece.id, **facts)


def pay(state: State, piece: Piece, cost: int, *, whole: bool = False) -> None:
    """Spend points on a part of a move that stays in the hex."""
    move = _carried_on(state, [piece])
    take_action(state, piece)
    state.move = move._replace(used=move.used + cost, over=whole or piece.state != "good")


def walk(state: State, context: OrderContext) -> None:
    """Follows the path until it ends or the enemy must be asked about opportunity fire."""
    state.phase = "activation"
    trail: list[Hex] = []
    watched, known = opportunity_fire.watched_hexes(state), state.fog.intelligence.get(state.side)
    while (move := state.move) and move.path and (piece := state.pieces[move.pieces[0]]).at:
        hex = move.path[0]
        trail = trail or [piece.at]
        trail.append(hex)
        state.move = _stepped(state, move, piece, hex)
        for mover in state.survivors(move.pieces):
            state.shift(mover, hex)
        fog_of_war.observe(state)
        if is_eventful(state, piece, hex) or hex in state.scenario.scoring_hexes:
            _emit_trail(state, context, state.move, trail)
            arrive(state, context, ids(in_order(state.survivors(move.pieces))))
            victory.update_control(state, context)
        if known:
            halt_or_draw_ambush(state, context, known, trail, is_watched=hex in watched)
        if hex in watched and opportunity_fire.must_ask(state, watched[hex]):
            state.phase = "opportunity"
            break
    if move := state.move:
        _emit_trail(state, context, move, trail)
        if state.phase != "opportunity":
            shaken = state.pieces[move.pieces[0]].state != "good"
            over = move.over or shaken
            state.move = Move(move.pieces, move.used, move.on_track, over, unopposed=move.unopposed)


def halt_or_draw_ambush(
    state: State, context: OrderContext, known: Intelligence, trail: list[Hex], *, is_watched: bool
) -> None:
    """Under fog, halt for what has been found since `known`, and take any fire from ambush."""
    if (move := state.move) is None:
        return
    piece = state.pieces[move.pieces[0]]
    if move.path and piece.at and fog_of_war.is_halted(state, known):
        _emit_trail(state, context, move, trail)
        state.move = move._replace(path=())
        context.emit("fog-of-war", "ak.event.halts", piece=piece.id, hex=name(piece.at))
    if is_watched and standing_orders.ambush_shot(state):
        _emit_trail(state, context, move, trail)
        standing_orders.fire_from_ambush(state, context)


def _carried_on(state: State, movers: Sequence[Piece]) -> Move:
    move = state.move
    return move if move and move.pieces[0] == movers[0].id else Move(tuple(ids(movers)))


def _stepped(state: State, move: Move, piece: Piece, hex: Hex) -> Move:
    cost, along = step_into(state, piece, piece.at, hex)
    pieces, used, on_track, over, path, _, unopposed = move
    over = over or stops_for_mines(state, piece, hex)
    return Move(pieces, used + cost, on_track and along, over, path[1:], (), unopposed)


def _emit_trail(state: State, context: OrderContext, move: Move, trail: list[Hex]) -> None:
    """Emits the events for the hexes in `trail`, and empties it."""
    if not trail:
        return
    piece, *pushed = (state.pieces[id] for id in move.pieces)
    start, *path = map(name, trail)
    facts = {"piece": piece.id, "start": start, "hex": path[-1], "path": path}
    if pushed and pushed[0].at:
        context.emit("manhandling", "ak.event.pushes", **facts, gun=pushed[0].id)
    elif piece.type.kind == "portee":
        context.emit("portee", "ak.event.portee-moves", **facts)
    else:
        context.emit("movement", "ak.event.moves", **facts)
    crossings = state.scenario.ground.crossings
    rows = [row for a, b in pairwise(trail) for row in crossings(piece.type.mobility, a)[b].terrain]
    if terrain := [row for row in dict.fromkeys(rows) if row != "clear"]:
        context.emit("terrain", "ak.event.terrain", piece=piece.id, terrain=terrain)
    wire = state.obstacles.wire
    if wire and (wired := [name(hex) for hex in trail[1:] if hex in wire]):
        context.emit("wire", "ak.event.slowed-by-wire", piece=piece.id, hexes=wired)
    if move.on_track and has_track_bonus(state, piece) and move.used > piece.type.move * POINT:
        context.emit("track-bonus", "ak.event.track-bonus", piece=piece.id)
    trail.clear()
