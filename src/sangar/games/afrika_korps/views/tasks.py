"""All that a selected piece can do, and the orders that need no hex."""

from contextlib import suppress
from fractions import Fraction

from sangar.core import JsonObject, Match, Message, Refusal
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.rules import opportunity_fire
from sangar.games.afrika_korps.rules.actions import require_actor
from sangar.games.afrika_korps.rules.command import group_of
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.recovery import Recovery
from sangar.games.afrika_korps.rules.routes import move_of
from sangar.games.afrika_korps.rules.setup import plan_place
from sangar.games.afrika_korps.rules.state import FireKind, State
from sangar.games.afrika_korps.views.activating import Activating, activation_card, only_rides
from sangar.games.afrika_korps.views.attacks import targets
from sangar.games.afrika_korps.views.cards import piece_card, proposal
from sangar.games.afrika_korps.views.payloads import AboutPiece, Scope, party
from sangar.games.afrika_korps.views.reaching import reach_of
from sangar.i18n import Wording
from sangar.interfaces.payloads import bar, note
from sangar.interfaces.views import About


class _Task(AboutPiece):
    order: str


def piece_with_orders(match: Match[State], about: About, words: Wording) -> JsonObject:
    state, asked = match.state, Activating.model_validate(about)
    piece = notation.piece_named(state, asked.piece)
    card = piece_card(state, piece, words)
    if piece.side != state.to_act or not piece.at:
        return card
    try:
        if state.phase == "setup":
            return card | _places(state, piece)
        if state.phase == "segment":
            return card | _activation(match, piece, asked, words)
        if state.phase == "opportunity":
            _require_shot(state, piece)
            return card
        if not any(legal_orders.orders_for(state, piece)):
            move_of(state, piece)
            require_actor(state, piece)
        return card | _actions(match, piece, words)
    except Refusal as refusal:
        return card | {"why": note(refusal.message, words)}


def _places(state: State, piece: Piece) -> JsonObject:
    zone = state.scenario.sides[piece.side].zone
    free = [hex for hex in zone if legal_orders.is_legal(plan_place, state, piece, hex)]
    return {
        "reach": {name(hex): {"cost": "", "risky": False} for hex in free},
        "scopes": _scopes(state, piece, "stack"),
    }


def _activation(match: Match[State], piece: Piece, asked: Activating, words: Wording) -> JsonObject:
    """With what the piece could then do, or its carrier."""
    card = activation_card(match.state, asked, words)
    if only_rides(group_of(match.state, piece)):
        raise Refusal("transport", "ak.card.only-rides", piece=piece.id, carrier=piece.aboard)
    match.order(asked.order)
    rides = piece.aboard in match.state.group.active and piece.state == "good"
    actor = match.state.pieces[piece.aboard if piece.aboard and rides else piece.id]
    return card | _actions(match, actor, words) | {"actor": actor.id}


def _require_shot(state: State, piece: Piece) -> None:
    if piece not in legal_orders.ready_pieces(state):
        mover = opportunity_fire.movers(state)[0]
        kind: FireKind = "direct" if mover.type.is_soft else "anti-tank"
        opportunity_fire.require_shot(state, piece, kind, mover)


def _actions(match: Match[State], piece: Piece, words: Wording) -> JsonObject:
    state = match.state
    tasks = [notation.write(o) for o in legal_orders.tasks(state, piece) if o.verb != "push"]
    return {
        "reach": reach_of(state, piece, words),
        "targets": {hex: words.percent(effect) for hex, effect in targets(match, piece).items()},
        "tasks": [
            {"order": order, "label": _label(order, words)} for order in dict.fromkeys(tasks)
        ],
        "only_task": tasks[0] if tasks and piece.demoralised else None,
        "scopes": _scopes(state, piece, "stack", "group"),
    }


def _scopes(state: State, piece: Piece, *wider: Scope) -> dict[str, list[str]]:
    """Who acts in each scope that takes in more than the one before it."""
    found = {"piece": [piece.id]}
    for scope in wider:
        if (pieces := ids(party(state, piece, scope))) not in found.values():
            found[scope] = pieces
    return found


def _label(order: str, words: Wording) -> str:
    verb, _, *passengers = order.split()
    if passengers:
        return words("ak.card.task-with", verb=verb, pieces=passengers)
    return words(f"ak.button.{verb}")


def task(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The order, and the same kind of order for each other piece in the scope that can give it."""
    state, asked = match.state, _Task.model_validate(about)
    plan = match.plan(asked.order)
    notes = list(plan.notes())
    orders, (piece, *others) = [asked.order], asked.party_in(state)
    trial, verb = match.copy(), asked.order.split()[0]
    trial.order(asked.order)
    for other in others:
        alike = [
            notation.write(o)
            for o in legal_orders.tasks(trial.state, trial.state.pieces[other.id])
            if o.verb == verb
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
    card = proposal(title, piece.side, notes, orders, words)
    return card | _chances(plan, words) if isinstance(plan, Recovery) else card


def _chances(recovery: Recovery, words: Wording) -> JsonObject:
    odds = recovery.odds()
    bars = [bar(words.say(recovery.outcome(key)), chance, words) for key, chance in odds.items()]
    better = 1 - odds.get(recovery.piece.state, Fraction(0))
    return {
        "lead": {"figure": words.percent(better), "text": words("ak.card.recovers")},
        "charts": [{"title": words("ak.chart.result"), "bars": bars}],
    }
