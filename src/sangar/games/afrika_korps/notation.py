"""Reading and writing orders."""

from collections.abc import Callable, Iterable, Sequence

from sangar.core import Message, Plan, Refusal
from sangar.files.spelling import quoted
from sangar.games.afrika_korps.rules import (
    answers,
    ditch,
    movement,
    positions,
    setup,
    transport,
    turn,
    wire,
)
from sangar.games.afrika_korps.rules.anti_tank import plan_anti_tank
from sangar.games.afrika_korps.rules.assault import plan_assault
from sangar.games.afrika_korps.rules.bombardment import plan_barrage, plan_bombardment
from sangar.games.afrika_korps.rules.command import plan_activation
from sangar.games.afrika_korps.rules.direct_fire import plan_direct_fire
from sangar.games.afrika_korps.rules.hexes import Hex, name, number
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.recovery import plan_recovery
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import plan_demand
from sangar.games.afrika_korps.rules.victory import Concede

_ONE_WORD: dict[str, Callable[[State], Plan[State]]] = {
    "ready": setup.plan_ready,
    "end": turn.plan_end,
    "pass": turn.plan_pass,
    "hold": lambda state: answers.plan_hold(state, whole_move=False),
    "concede": lambda state: Concede(state.to_act or state.side),
}
ONE_PIECE: dict[str, Callable[[State, Piece], Plan[State]]] = {
    "exit": movement.plan_exit,
    "crush": wire.plan_crush,
    "cut": wire.plan_cut,
    "fill": ditch.plan_fill,
    "dig": positions.plan_dig,
    "sweep": positions.plan_sweep,
    "dismount": transport.plan_dismount,
    "recover": plan_recovery,
}
"""The orders that name one piece and nothing else."""
VERBS = (
    "place",
    "activate",
    "barrage",
    "move",
    "load",
    "unload",
    "push",
    "fire",
    "bombard",
    "antitank",
    "assault",
    "demand",
    *ONE_PIECE,
    *_ONE_WORD,
)


def plan(state: State, order: str) -> Plan[State]:
    words = order.casefold().split()
    found = _READERS.get(words[0], _manoeuvre)(state, words) if words else None
    if found is not None:
        return found
    if words and words[0] in VERBS:
        raise Refusal("notation", "ak.refusal.usage", usage=Message(f"ak.usage.{words[0]}"))
    raise Refusal(
        "notation", "ak.refusal.unknown-order", order=quoted(" ".join(words)), known=VERBS
    )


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


def move(piece: Piece, path: Iterable[Hex]) -> str:
    return f"move {piece.id} {' '.join(map(name, path))}"


def attack(verb: str, hex: Hex, pieces: Iterable[Piece]) -> str:
    """For `fire`, `bombard` and `assault`."""
    return f"{verb} {name(hex)} with {' '.join(piece.id for piece in pieces)}"


def anti_tank(target: Piece, firer: Piece) -> str:
    return f"antitank {target.id} with {firer.id}"


def about(verb: str, *pieces: Piece) -> str:
    """For `activate`, `load`, `unload` and the orders of `ONE_PIECE`."""
    return " ".join((verb, *(piece.id for piece in pieces)))


def push(gun: Piece, hex: Hex, pusher: Piece) -> str:
    return f"push {gun.id} {name(hex)} with {pusher.id}"


def _manoeuvre(state: State, words: list[str]) -> Plan[State] | None:
    match words:
        case ["move", piece, *hexes] if hexes:
            return movement.plan_move(
                state, piece_named(state, piece), [hex_named(state, hex) for hex in hexes]
            )
        case [verb, piece] if verb in ONE_PIECE:
            return ONE_PIECE[verb](state, piece_named(state, piece))
        case ["load", carrier, *pieces] if pieces:
            return transport.plan_load(state, piece_named(state, carrier), _pieces(state, pieces))
        case ["unload", carrier, *pieces]:
            return transport.plan_unload(state, piece_named(state, carrier), _pieces(state, pieces))
        case ["push", gun, hex, "with", piece]:
            return transport.plan_push(
                state, piece_named(state, gun), hex_named(state, hex), piece_named(state, piece)
            )
        case ["place", piece, hex]:
            return setup.plan_place(state, piece_named(state, piece), hex_named(state, hex))
    return None


def _attack(state: State, words: list[str]) -> Plan[State] | None:
    asked = state.phase == "opportunity"
    match words:
        case ["fire", hex, "with", *pieces] if pieces:
            fire = answers.plan_direct_answer if asked else plan_direct_fire
            return fire(state, hex_named(state, hex), _pieces(state, pieces))
        case ["antitank", target, "with", piece]:
            shoot = answers.plan_anti_tank_answer if asked else plan_anti_tank
            return shoot(state, piece_named(state, target), piece_named(state, piece))
        case ["bombard", hex, "with", *pieces] if pieces:
            return plan_bombardment(state, hex_named(state, hex), _pieces(state, pieces))
        case ["assault", hex, "with", *pieces] if pieces:
            return plan_assault(state, hex_named(state, hex), _pieces(state, pieces))
        case ["barrage", hex]:
            return plan_barrage(state, hex_named(state, hex))
        case ["barrage", hex, count] if count.isascii() and count.isdigit():
            return plan_barrage(state, hex_named(state, hex), int(count))
        case ["demand", hex]:
            return plan_demand(state, hex_named(state, hex))
    return None


def _sequence(state: State, words: list[str]) -> Plan[State] | None:
    match words:
        case [word] if word in _ONE_WORD:
            return _ONE_WORD[word](state)
        case ["hold", "all"]:
            return answers.plan_hold(state, whole_move=True)
        case ["activate", piece]:
            return plan_activation(state, piece_named(state, piece))
        case ["activate", piece, "without", *others] if others:
            return plan_activation(state, piece_named(state, piece), _pieces(state, others))
    return None


_READERS = {
    **dict.fromkeys(("fire", "antitank", "bombard", "assault", "barrage", "demand"), _attack),
    **dict.fromkeys(("activate", *_ONE_WORD), _sequence),
}


def _pieces(state: State, words: Sequence[str]) -> list[Piece]:
    pieces: dict[str, Piece] = {}
    for word in words:
        piece = piece_named(state, word)
        if piece.id in pieces:
            raise Refusal("notation", "ak.refusal.named-twice", piece=piece.id)
        pieces[piece.id] = piece
    return list(pieces.values())
