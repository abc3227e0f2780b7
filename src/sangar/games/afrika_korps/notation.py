"""Orders as text: reading and writing them."""

import re
from collections.abc import Sequence

from sangar.core import Message, Order, Refusal
from sangar.files.user_text import quoted
from sangar.games.afrika_korps.rules import defences
from sangar.games.afrika_korps.rules.hexes import Hex, name, number
from sangar.games.afrika_korps.rules.orders import (
    BARE,
    HOLD,
    HOLD_ALL,
    TASKS,
    ActivateOrder,
    AirStrikeOrder,
    AmbushOrder,
    AntiTankOrder,
    AttackOrder,
    BareOrder,
    BarrageOrder,
    DefenceOrder,
    DemandOrder,
    EnterOrder,
    MoveOrder,
    PlaceOrder,
    PushOrder,
    SmokeOrder,
    TaskOrder,
    TransportOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State

VERBS = (
    *("place", "lay", "lift", "activate", "barrage", "move", "enter", "load", "unload", "push"),
    *("fire", "bombard", "antitank", "assault", "demand", "hold", "ambush"),
    *("smoke", "airstrike"),
    *TASKS,
    *BARE,
)


def parse(state: State, text: str) -> Order[State]:
    words = text.casefold().split()
    if order := _movement(state, words) or _attack(state, words) or _sequence(state, words):
        return order
    if words and words[0] in VERBS:
        raise Refusal("notation", "ak.refusal.usage", usage=Message(f"ak.usage.{words[0]}"))
    raise Refusal(
        "notation", "ak.refusal.unknown-order", order=quoted(" ".join(words)), known=VERBS
    )


def write(order: Order[State]) -> str:
    return " ".join((order.verb, *_arguments(order)))


def piece_named(state: State, word: str) -> Piece:
    id = state.scenario.piece_ids.get(word.casefold())
    if id is None:
        raise Refusal("notation", "ak.refusal.unknown-piece", name=quoted(word))
    return state.pieces[id]


def hex_named(state: State, word: str) -> Hex:
    hex = number(word)
    if hex is None:
        raise Refusal("notation", "ak.refusal.not-a-hex", word=quoted(word))
    return state.scenario.grid.require(hex)


def _arguments(order: Order[State]) -> Sequence[str]:
    match order:
        case MoveOrder(piece, waypoints) | EnterOrder(piece, waypoints):
            return piece, *map(name, waypoints)
        case ActivateOrder(piece, without) if without:
            return piece, "without", *without
        case AttackOrder(hex=hex) | SmokeOrder(hex, str()):
            return name(hex), "with", *order.named()
        case AntiTankOrder(target, firer):
            return target, "with", firer
        case PlaceOrder(what, hex) | DefenceOrder(_, what, hex):
            return what, name(hex)
        case PushOrder(gun, hex, pusher):
            return gun, name(hex), "with", pusher
        case BarrageOrder(hex, batteries) if batteries is not None:
            return name(hex), str(batteries)
        case BarrageOrder(hex) | DemandOrder(hex) | SmokeOrder(hex) | AirStrikeOrder(hex):
            return (name(hex),)
        case AmbushOrder(threshold, units):
            return "hold" if threshold is None else str(threshold), *units
    return ("all",) if order == HOLD_ALL else order.named()


def _movement(state: State, words: list[str]) -> Order[State] | None:
    match words:
        case ["move" | "enter" as verb, piece, *hexes] if hexes:
            kind = MoveOrder if verb == "move" else EnterOrder
            return kind(_id(state, piece), tuple(hex_named(state, hex) for hex in hexes))
        case [verb, piece] if verb in TASKS:
            return TaskOrder(verb, _id(state, piece))
        case ["load", carrier, *pieces] if pieces:
            return TransportOrder("load", _id(state, carrier), _ids(state, pieces))
        case ["unload", carrier, *pieces]:
            return TransportOrder("unload", _id(state, carrier), _ids(state, pieces))
        case ["push", gun, hex, "with", piece]:
            return PushOrder(_id(state, gun), hex_named(state, hex), _id(state, piece))
        case ["place", piece, hex]:
            return PlaceOrder(_id(state, piece), hex_named(state, hex))
    return None


def _attack(state: State, words: list[str]) -> Order[State] | None:
    match words:
        case ["fire" | "bombard" | "assault" as verb, hex, "with", *pieces] if pieces:
            return AttackOrder(verb, hex_named(state, hex), _ids(state, pieces))
        case ["antitank", target, "with", piece]:
            return AntiTankOrder(_id(state, target), _id(state, piece))
        case ["barrage", hex]:
            return BarrageOrder(hex_named(state, hex))
        case ["barrage", hex, count] if count.isascii() and count.isdigit():
            return BarrageOrder(hex_named(state, hex), int(count))
        case ["smoke", hex]:
            return SmokeOrder(hex_named(state, hex))
        case ["smoke", hex, "with", piece]:
            return SmokeOrder(hex_named(state, hex), _id(state, piece))
        case ["airstrike", hex]:
            return AirStrikeOrder(hex_named(state, hex))
        case ["demand", hex]:
            return DemandOrder(hex_named(state, hex))
    return None


def _sequence(state: State, words: list[str]) -> Order[State] | None:
    match words:
        case [verb] if verb in BARE:
            return BareOrder(verb)
        case ["lay" | "lift" as verb, kind, hex] if kind in defences.KINDS:
            return DefenceOrder(verb, kind, hex_named(state, hex))
        case ["hold"]:
            return HOLD
        case ["hold", "all"]:
            return HOLD_ALL
        case ["activate", piece]:
            return ActivateOrder(_id(state, piece))
        case ["activate", piece, "without", *others] if others:
            return ActivateOrder(_id(state, piece), _ids(state, others))
        case ["ambush", policy, *units] if re.fullmatch("hold|100|[0-9]{1,2}", policy):
            return AmbushOrder(None if policy == "hold" else int(policy), _ids(state, units))
    return None


def _id(state: State, word: str) -> str:
    return piece_named(state, word).id


def _ids(state: State, words: Sequence[str]) -> tuple[str, ...]:
    return tuple(_id(state, word) for word in words)
