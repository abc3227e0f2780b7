"""Loading, unloading, dismounting and pushing guns."""

from collections.abc import Sequence
from dataclasses import dataclass

from sangar.core import Message, OrderContext, Refusal
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_active,
    require_actor,
    require_good_order,
    take_action,
)
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.movement import Movement, pay, require_points
from sangar.games.afrika_korps.rules.pieces import Piece, UnitType, ids, in_order
from sangar.games.afrika_korps.rules.routes import Mover, move_of, points
from sangar.games.afrika_korps.rules.stacking import overfull
from sangar.games.afrika_korps.rules.state import State

QUICK_HITCH = 3 * POINT


@dataclass(frozen=True, slots=True)
class Loading(Action):
    carrier: Piece
    pieces: tuple[Piece, ...]
    boarding: bool
    """They get on, rather than off."""
    cost: int | None
    """In sixths of a point; None for the carrier's whole segment."""

    def notes(self) -> list[Message]:
        if self.cost is None:
            return [Message("ak.note.whole-segment", {"piece": self.carrier.id}, "transport")]
        return [Message("ak.note.costs", {"cost": points(self.cost)}, "transport")]

    def act(self, state: State, context: OrderContext) -> None:
        carrier = self.carrier
        pay(state, carrier, self.cost or 0, whole=self.cost is None)
        for piece in self.pieces:
            free = _is_quick(piece) and piece.id in state.group.active
            aboard = carrier.id if self.boarding else None
            state.put(piece._replace(aboard=aboard, spent=piece.spent or not free, digging=0))
        code = "ak.event.loads" if self.boarding else "ak.event.unloads"
        context.emit(
            "transport", code, piece=carrier.id, pieces=ids(self.pieces), hex=name(carrier.at)
        )
        for gun in filter(_is_quick, self.pieces):
            context.emit("transport", "ak.event.quick-hitch", piece=gun.id)


@dataclass(frozen=True, slots=True)
class Dismount(Action):
    piece: Piece
    becomes: UnitType

    def act(self, state: State, context: OrderContext) -> None:
        state.put(self.piece._replace(type=self.becomes))
        take_action(state, self.piece)
        context.emit("dismount", "ak.event.dismounts", piece=self.piece.id, type=self.becomes.id)


def plan_load(state: State, carrier: Piece, pieces: Sequence[Piece]) -> Loading:
    _require_carrier(state, carrier)
    for piece in pieces:
        if _is_quick(piece) and not piece.aboard:
            require_active(state, piece)
        else:
            require_actor(state, piece)
        if piece.at != carrier.at:
            raise Refusal("transport", "ak.refusal.not-together", piece=piece.id, other=carrier.id)
    if refusal := overloaded(carrier, [*state.passengers(carrier), *pieces]):
        raise refusal
    return Loading(carrier, in_order(pieces), boarding=True, cost=_cost(state, carrier, pieces))


def plan_unload(state: State, carrier: Piece, named: Sequence[Piece] = ()) -> Loading:
    _require_carrier(state, carrier)
    pieces = named or state.passengers(carrier)
    if not pieces:
        raise Refusal("transport", "ak.refusal.empty", piece=carrier.id)
    for piece in pieces:
        if piece.aboard != carrier.id:
            raise Refusal("transport", "ak.refusal.not-aboard", piece=piece.id, carrier=carrier.id)
    if refusal := overfull(state, pieces, carrier.at):
        raise refusal
    return Loading(carrier, in_order(pieces), boarding=False, cost=_cost(state, carrier, pieces))


def overloaded(carrier: Piece, passengers: Sequence[Piece]) -> Refusal | None:
    """Why a transport cannot carry all these."""
    units = [piece for piece in passengers if piece.type.is_unit]
    for unit in units:
        if not unit.type.is_troops:
            return Refusal("transport", "ak.refusal.cannot-ride", piece=unit.id)
    if len(units) > 1:
        return Refusal("transport", "ak.refusal.one-unit", piece=carrier.id)
    return None


def plan_dismount(state: State, piece: Piece) -> Dismount:
    require_actor(state, piece)
    if piece.type.kind != "motorcycle" or piece.counter.on_foot is None:
        raise Refusal("dismount", "ak.refusal.not-mounted", piece=piece.id)
    return Dismount(piece, piece.counter.on_foot.with_steps(piece.steps))


def plan_push(state: State, gun: Piece, hex: Hex, pusher: Piece) -> Movement:
    require_actor(state, gun)
    require_actor(state, pusher)
    if not state.scenario.rules.manhandling:
        raise Refusal("manhandling", "ak.refusal.no-manhandling")
    if "pushable" not in gun.type.traits or gun.type.kind != "gun":
        raise Refusal("manhandling", "ak.refusal.not-pushable", piece=gun.id)
    if "pusher" not in pusher.type.traits or pusher.type.kind != "foot":
        raise Refusal("manhandling", "ak.refusal.not-a-pusher", piece=pusher.id)
    require_good_order(pusher, "manhandling")
    if pusher.at != gun.at:
        raise Refusal("manhandling", "ak.refusal.not-together", piece=pusher.id, other=gun.id)
    if hex not in state.scenario.grid.neighbours[gun.at]:
        raise Refusal("manhandling", "ak.refusal.not-adjacent", piece=gun.id, hex=name(hex))
    route = Mover(state, pusher).route([hex])
    if refusal := overfull(state, [pusher, gun], hex):
        raise refusal
    return Movement(state, pusher, route.path, route.cost, left=0, whole=True, pushed=gun)


def _require_carrier(state: State, carrier: Piece) -> None:
    move_of(state, carrier)
    if not carrier.type.is_transport:
        rule = "portee" if carrier.type.kind == "portee" else "transport"
        raise Refusal(rule, "ak.refusal.not-a-transport", piece=carrier.id)


def _is_quick(piece: Piece) -> bool:
    return piece.type.kind == "gun" and "quick-hitch" in piece.type.traits


def _cost(state: State, carrier: Piece, pieces: Sequence[Piece]) -> int | None:
    gun = next((piece for piece in pieces if piece.type.kind == "gun"), None)
    if gun and not _is_quick(gun):
        if move_of(state, carrier):
            raise Refusal("transport", "ak.refusal.whole-segment", piece=carrier.id, gun=gun.id)
        return None
    cost = QUICK_HITCH if gun else state.scenario.charts.values["loading-cost"] * POINT
    require_points(state, carrier, cost, "transport")
    return cost
