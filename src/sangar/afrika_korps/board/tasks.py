"""All that a selected piece can do, and the orders that need no hex."""

from contextlib import suppress

from sangar.afrika_korps import notation, options
from sangar.afrika_korps.board.cards import piece_card, proposal
from sangar.afrika_korps.board.marching import pushes
from sangar.afrika_korps.board.questions import AboutPiece, party
from sangar.afrika_korps.rules import anti_tank, opportunity_fire
from sangar.afrika_korps.rules.actions import require_actor
from sangar.afrika_korps.rules.command import group_of, plan_activation
from sangar.afrika_korps.rules.entering import hazards
from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.pieces import Piece, ids
from sangar.afrika_korps.rules.routes import move_of, points, reach
from sangar.afrika_korps.rules.setup import plan_place
from sangar.afrika_korps.rules.sight import threats
from sangar.afrika_korps.rules.state import FireKind, State
from sangar.core import JsonObject, Match, Message, Refusal
from sangar.protocols.presentation import About, note
from sangar.wording import Wording


class _Selection(AboutPiece):
    without: tuple[str, ...] = ()


class _Task(AboutPiece):
    order: str


def piece_with_orders(match: Match[State], about: About, words: Wording) -> JsonObject:
    state, asked = match.state, _Selection.model_validate(about)
    piece = asked.piece_in(state)
    card = piece_card(state, piece, words)
    if piece.side != state.to_act or not piece.at:
        return card
    try:
        if state.phase == "setup":
            return card | _places(state, piece)
        if state.phase == "segment":
            return card | _activation(state, piece, asked.without, words)
        if state.phase == "opportunity":
            _require_shot(state, piece)
            return card
        return card | _actions(match, piece, asked, words)
    except Refusal as refusal:
        return card | {"why": note(refusal.message, words)}


def _places(state: State, piece: Piece) -> JsonObject:
    zone = state.scenario.sides[piece.side].zone
    free = [hex for hex in zone if options.is_legal(plan_place, state, piece, hex)]
    return {
        "reach": {name(hex): {"cost": "", "risky": False} for hex in free},
        "scopes": {"piece": 1, "stack": len(party(state, piece, "stack")), "group": 1},
    }


def _activation(state: State, piece: Piece, without: tuple[str, ...], words: Wording) -> JsonObject:
    plan = plan_activation(state, piece, [notation.piece_named(state, id) for id in without])
    order = notation.about("activate", piece) + (f" without {' '.join(without)}" if without else "")
    notes = [Message("ak.card.commands", {"count": len(plan.active)}, "command"), *plan.notes()[1:]]
    return {
        "orders": [order],
        "confirm": words("ak.button.activate"),
        "lead_notes": [note(message, words) for message in notes],
        "command": ids(plan.active),
        "members": [id for id in ids(group_of(state, piece)) if id != piece.id],
    }


def _require_shot(state: State, piece: Piece) -> None:
    if piece not in options.ready_pieces(state):
        mover = opportunity_fire.movers(state)[0]
        kind: FireKind = "direct" if mover.type.is_soft else "anti-tank"
        opportunity_fire.require_shot(state, piece, kind, mover)


def _actions(match: Match[State], piece: Piece, asked: _Selection, words: Wording) -> JsonObject:
    state = match.state
    if not any(options.orders_for(state, piece)):
        move_of(state, piece)
        require_actor(state, piece)
    targets: dict[str, float] = {}
    for order in options.attacks(state, piece):
        plan = match.plan(order)
        hex = name(plan.target.at) if isinstance(plan, anti_tank.AntiTankFire) else order.split()[1]
        targets[hex] = max(targets.get(hex, 0), float(plan.effect()))
    tasks = [order for order in options.tasks(state, piece) if not order.startswith("push")]
    sizes = {scope: len(party(state, piece, scope)) for scope in ("piece", "stack", "group")}
    return {
        "reach": _reach(state, piece, words),
        "targets": {hex: words.percent(effect) for hex, effect in targets.items()},
        "tasks": [
            {"order": order, "label": _label(order, words)} for order in dict.fromkeys(tasks)
        ],
        "scopes": sizes,
    }


def _reach(state: State, piece: Piece, words: Wording) -> JsonObject:
    found = {name(hex): {"cost": "", "risky": False} for hex in pushes(state, piece)}
    for hex, route in reach(state, piece).items():
        risky = hazards(state, piece, hex) or (piece.type.is_unit and threats(state, piece, hex))
        found[name(hex)] = {"cost": words.number(points(route.cost)), "risky": bool(risky)}
    return found


def _label(order: str, words: Wording) -> str:
    verb, _, *passengers = order.split()
    if passengers:
        return words("ak.card.task-with", verb=verb, pieces=passengers)
    return words(f"ak.button.{verb}")


def task(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The order, and the same kind of order for each other piece in the scope that can give it."""
    state, asked = match.state, _Task.model_validate(about)
    notes = list(match.plan(asked.order).notes())
    orders, (piece, *others) = [asked.order], asked.party_in(state)
    trial, verb = match.copy(), asked.order.split()[0]
    trial.order(asked.order)
    for other in others:
        alike = [
            o
            for o in options.tasks(trial.state, trial.state.pieces[other.id])
            if o.split()[0] == verb
        ]
        if alike:
            # The longest `load` takes most aboard, and the shortest `unload` puts all down.
            order = (max if verb == "load" else min)(alike, key=lambda o: len(o.split()))
            with suppress(Refusal):
                trial.order(order)
                orders.append(order)
    if orders[1:]:
        alike = [order.split()[1] for order in orders[1:]]
        notes.append(Message("ak.card.likewise", {"pieces": alike}))
    if not trial.undoable:
        notes.append(Message("match.final", {}, "undo"))
    title = f"{words.names['piece'][piece.id]}: {_label(asked.order, words)}"
    return proposal(title, piece.side, notes, orders, words)
