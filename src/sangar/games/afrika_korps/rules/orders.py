"""Every kind of order as a value, and the chapter that plans it. Pieces are named by their ids."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from sangar.core import Order, Plan, Refusal
from sangar.games.afrika_korps.rules import (
    defences,
    ditch,
    fieldworks,
    movement,
    opportunity_answers,
    reinforcements,
    setup,
    transport,
    turn,
    wire,
)
from sangar.games.afrika_korps.rules.air_strikes import plan_air_strike
from sangar.games.afrika_korps.rules.anti_tank import plan_anti_tank
from sangar.games.afrika_korps.rules.assault import plan_assault
from sangar.games.afrika_korps.rules.bombardment import plan_barrage, plan_bombardment
from sangar.games.afrika_korps.rules.command import plan_activation
from sangar.games.afrika_korps.rules.direct_fire import plan_direct_fire
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.recovery import plan_recovery
from sangar.games.afrika_korps.rules.scenario import DefenceKind
from sangar.games.afrika_korps.rules.smoke import plan_smoke
from sangar.games.afrika_korps.rules.standing_orders import plan_ambush
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import plan_demand
from sangar.games.afrika_korps.rules.victory import Concede

AttackVerb: TypeAlias = Literal["fire", "bombard", "assault"]
TransportVerb: TypeAlias = Literal["load", "unload"]

TASKS: Mapping[str, Callable[[State, Piece], Plan[State]]] = {
    "exit": movement.plan_exit,
    "crush": wire.plan_crush,
    "cut": wire.plan_cut,
    "fill": ditch.plan_fill,
    "dig": fieldworks.plan_dig,
    "sweep": fieldworks.plan_sweep,
    "dismount": transport.plan_dismount,
    "recover": plan_recovery,
}
"""The orders that name one piece and nothing else, by verb."""
BARE: Mapping[str, Callable[[State], Plan[State]]] = {
    "ready": setup.plan_ready,
    "end": turn.plan_end,
    "pass": turn.plan_pass,
    "concede": lambda state: Concede(state.to_act or state.side),
}
"""The orders that name nothing, by verb."""


@dataclass(frozen=True, slots=True)
class BareOrder(Order[State]):
    verb: str

    def plan(self, state: State) -> Plan[State]:
        return BARE[self.verb](state)


@dataclass(frozen=True, slots=True)
class HoldOrder(Order[State]):
    whole_move: bool = False
    verb = "hold"

    def plan(self, state: State) -> Plan[State]:
        return opportunity_answers.plan_hold(state, whole_move=self.whole_move)


@dataclass(frozen=True, slots=True)
class PlaceOrder(Order[State]):
    piece: str
    hex: Hex
    verb = "place"

    def named(self) -> tuple[str, ...]:
        return (self.piece,)

    def plan(self, state: State) -> Plan[State]:
        return setup.plan_place(state, state.pieces[self.piece], self.hex)


@dataclass(frozen=True, slots=True)
class DefenceOrder(Order[State]):
    verb: Literal["lay", "lift"]
    kind: DefenceKind
    hex: Hex

    def plan(self, state: State) -> Plan[State]:
        plan = defences.plan_lay if self.verb == "lay" else defences.plan_lift
        return plan(state, self.kind, self.hex)


@dataclass(frozen=True, slots=True)
class ActivateOrder(Order[State]):
    piece: str
    without: tuple[str, ...] = ()
    verb = "activate"

    def named(self) -> tuple[str, ...]:
        return (self.piece, *self.without)

    def plan(self, state: State) -> Plan[State]:
        return plan_activation(state, state.pieces[self.piece], _pieces(state, self.without))


@dataclass(frozen=True, slots=True)
class MoveOrder(Order[State]):
    piece: str
    waypoints: tuple[Hex, ...]
    verb = "move"

    def named(self) -> tuple[str, ...]:
        return (self.piece,)

    def plan(self, state: State) -> Plan[State]:
        return movement.plan_move(state, state.pieces[self.piece], self.waypoints)


@dataclass(frozen=True, slots=True)
class EnterOrder(Order[State]):
    """The first waypoint is the entry hex."""

    piece: str
    waypoints: tuple[Hex, ...]
    verb = "enter"

    def named(self) -> tuple[str, ...]:
        return (self.piece,)

    def plan(self, state: State) -> Plan[State]:
        return reinforcements.plan_entry(state, state.pieces[self.piece], self.waypoints)


@dataclass(frozen=True, slots=True)
class TransportOrder(Order[State]):
    """To unload with no passengers named is to unload them all."""

    verb: TransportVerb
    carrier: str
    passengers: tuple[str, ...] = ()

    @classmethod
    def of(cls, verb: TransportVerb, carrier: Piece, *passengers: Piece) -> Self:
        return cls(verb, carrier.id, tuple(piece.id for piece in passengers))

    def named(self) -> tuple[str, ...]:
        return (self.carrier, *self.passengers)

    def plan(self, state: State) -> Plan[State]:
        plan = transport.plan_load if self.verb == "load" else transport.plan_unload
        return plan(state, state.pieces[self.carrier], _pieces(state, self.passengers))


@dataclass(frozen=True, slots=True)
class PushOrder(Order[State]):
    gun: str
    hex: Hex
    pusher: str
    verb = "push"

    def named(self) -> tuple[str, ...]:
        return (self.gun, self.pusher)

    def plan(self, state: State) -> Plan[State]:
        gun, pusher = state.pieces[self.gun], state.pieces[self.pusher]
        return transport.plan_push(state, gun, self.hex, pusher)


@dataclass(frozen=True, slots=True)
class TaskOrder(Order[State]):
    verb: str
    piece: str

    def named(self) -> tuple[str, ...]:
        return (self.piece,)

    def plan(self, state: State) -> Plan[State]:
        return TASKS[self.verb](state, state.pieces[self.piece])


@dataclass(frozen=True, slots=True)
class AttackOrder(Order[State]):
    verb: AttackVerb
    hex: Hex
    attackers: tuple[str, ...]

    @classmethod
    def of(cls, verb: AttackVerb, hex: Hex, attackers: Iterable[Piece]) -> Self:
        return cls(verb, hex, tuple(piece.id for piece in attackers))

    def named(self) -> tuple[str, ...]:
        return self.attackers

    def plan(self, state: State) -> Plan[State]:
        attackers = _pieces(state, self.attackers)
        if self.verb == "assault":
            return plan_assault(state, self.hex, attackers)
        if self.verb == "bombard":
            return plan_bombardment(state, self.hex, attackers)
        fire = (
            opportunity_answers.plan_direct_answer
            if state.phase == "opportunity"
            else plan_direct_fire
        )
        return fire(state, self.hex, attackers)


@dataclass(frozen=True, slots=True)
class AntiTankOrder(Order[State]):
    target: str
    firer: str
    verb = "antitank"

    def named(self) -> tuple[str, ...]:
        return (self.target, self.firer)

    def plan(self, state: State) -> Plan[State]:
        fire = (
            opportunity_answers.plan_anti_tank_answer
            if state.phase == "opportunity"
            else plan_anti_tank
        )
        return fire(state, state.pieces[self.target], state.pieces[self.firer])


@dataclass(frozen=True, slots=True)
class BarrageOrder(Order[State]):
    hex: Hex
    batteries: int | None = None
    """None for as many as are allowed."""
    verb = "barrage"

    def plan(self, state: State) -> Plan[State]:
        return plan_barrage(state, self.hex, self.batteries)


@dataclass(frozen=True, slots=True)
class SmokeOrder(Order[State]):
    hex: Hex
    firer: str | None = None
    """None for a battery off the map."""
    verb = "smoke"

    def named(self) -> tuple[str, ...]:
        return (self.firer,) if self.firer else ()

    def plan(self, state: State) -> Plan[State]:
        return plan_smoke(state, self.hex, state.pieces[self.firer] if self.firer else None)


@dataclass(frozen=True, slots=True)
class AirStrikeOrder(Order[State]):
    hex: Hex
    verb = "airstrike"

    def plan(self, state: State) -> Plan[State]:
        return plan_air_strike(state, self.hex)


@dataclass(frozen=True, slots=True)
class DemandOrder(Order[State]):
    hex: Hex
    verb = "demand"

    def plan(self, state: State) -> Plan[State]:
        return plan_demand(state, self.hex)


@dataclass(frozen=True, slots=True)
class AmbushOrder(Order[State]):
    """The standing order of some units while they are unseen; of all, if none is named."""

    threshold: int | None
    """The chance of an effect, in percent, from which to fire. None holds fire."""
    units: tuple[str, ...] = ()
    verb = "ambush"

    def named(self) -> tuple[str, ...]:
        return self.units

    def plan(self, state: State) -> Plan[State]:
        return plan_ambush(state, self.threshold, _pieces(state, self.units))


READY, END, PASS = BareOrder("ready"), BareOrder("end"), BareOrder("pass")
HOLD, HOLD_ALL = HoldOrder(), HoldOrder(whole_move=True)


def _pieces(state: State, ids: Sequence[str]) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for id in ids:
        if id in pieces:
            raise Refusal("notation", "ak.refusal.named-twice", piece=id)
        pieces[id] = state.pieces[id]
    return list(pieces.values())
