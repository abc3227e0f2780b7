"""What the side to act is asked, what each of its pieces can do, and the hint for an order."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import cast

from sangar.core import Match, Message, Order, Refusal
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.drawing import hex_centre
from sangar.games.afrika_korps.rules import opportunity_fire
from sangar.games.afrika_korps.rules.actions import require_actor
from sangar.games.afrika_korps.rules.command import group_of, plan_activation
from sangar.games.afrika_korps.rules.defences import unlaid
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    HOLD_ALL,
    PASS,
    READY,
    ActivateOrder,
    AirStrikeOrder,
    AntiTankOrder,
    AttackOrder,
    BarrageOrder,
    DefenceOrder,
    DemandOrder,
    EnterOrder,
    MoveOrder,
    PlaceOrder,
    PushOrder,
    SmokeOrder,
    TransportOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.recovery import Recovery
from sangar.games.afrika_korps.rules.routes import move_of
from sangar.games.afrika_korps.rules.setup import plan_place, require_movable
from sangar.games.afrika_korps.rules.state import FireKind, State
from sangar.games.afrika_korps.rules.surrender import demands
from sangar.games.afrika_korps.views import setup
from sangar.games.afrika_korps.views.activation import (
    activation_order,
    after_activation,
    are_idle_passengers,
    commanders,
    pieces_in_scope,
    with_activation,
)
from sangar.games.afrika_korps.views.attacks import targets
from sangar.games.afrika_korps.views.cards import piece_card, proposal
from sangar.games.afrika_korps.views.moves import destinations
from sangar.games.afrika_korps.views.payloads import (
    ActivationQuery,
    Decision,
    PieceActions,
    PieceCard,
    Scope,
    TaskQuery,
)
from sangar.games.afrika_korps.views.reinforcements import entry_actions, offer_entries
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, OrderButton, bar, note
from sangar.interfaces.views import Hint


def decision(match: Match[State], words: Wording) -> Decision:
    state = match.state
    asked = _BY_PHASE[state.phase](match, legal_orders.ready_pieces(state), words)
    offer_entries(state, asked, words)
    asked["demands"] = [name(demand.hex) for demand in demands(state)]
    if asked["demands"]:
        asked["prompt"] += " " + words("ak.prompt.demand", hexes=asked["demands"])
    return asked


def _setup(match: Match[State], ready: Sequence[Piece], words: Wording) -> Decision:
    state = match.state
    zones, defences = setup.zones(state, words), setup.defences_to_lay(state, words)
    prompts = ["ak.prompt.setup-zones" if zones else "ak.prompt.setup"] if ready else []
    prompts += ["ak.prompt.setup-defences"] if defences else []
    return {
        "prompt": " ".join(map(words, prompts or ["ak.advice.ready"])),
        "review": bool(zones or defences),
        "zones": zones,
        "defences": defences,
        "ready": ids(ready),
        "zone": [*map(name, state.scenario.sides[state.side].zone)],
        "delegate": words("ak.button.set-up-for-me"),
        "end": {
            **_button(READY, words),
            "warning": words.say(lost) if (lost := unlaid(state)) else None,
        },
    }


def _segment(match: Match[State], ready: Sequence[Piece], words: Wording) -> Decision:
    state = match.state
    ready = [piece for piece in ready if not are_idle_passengers(group_of(state, piece))]
    if barrages := legal_orders.barrages(state):
        prompt = words("ak.prompt.barrage")
    else:
        prompt = words("ak.prompt.segment" if ready else "ak.prompt.only-pass")
    if air_targets := legal_orders.air_targets(state):
        prompt = words("ak.prompt.barrage-or-aircraft" if barrages else "ak.prompt.aircraft")
    if more := state.this_turn.segments:
        prompt += " " + words("ak.prompt.more-segments", count=more)
    ends_turn = state.this_turn.passed and ready
    warning = words("ak.unused.turn", count=len(ready)) if ends_turn else None
    first = ids(commanders(state, ready))
    return {
        "prompt": prompt,
        "ready": [*dict.fromkeys([*first, *ids(ready)])],
        "commanders": first,
        "barrages": [*map(name, sorted({*barrages, *air_targets}))],
        "battery_smoke": legal_orders.can_fire_smoke(state, None),
        "end": {**_button(PASS, words), "warning": warning},
    }


def _activation(match: Match[State], ready: Sequence[Piece], words: Wording) -> Decision:
    state = match.state
    unused = [p for p in ready if not p.spent and p.type.is_unit and not p.aboard]
    warning = words("ak.unused.segment", count=len(unused)) if unused else None
    if not state.group.acted:
        warning = words("ak.unused.all")
    shooter = [piece for piece in ready if piece.id == state.group.second_shot]
    first = next(iter([*shooter, *unused, *sorted(ready, key=lambda p: p.spent)]), None)
    if first and first.spent and not shooter:
        prompt = words("ak.prompt.move-left", piece=first.id)
    else:
        prompt = words("ak.prompt.activation" if ready else "ak.prompt.nothing-left")
    return {
        "prompt": prompt,
        "ready": ids(ready),
        "select": first.id if first else None,
        "end": {**_button(END, words), "warning": warning},
    }


def _opportunity(match: Match[State], ready: Sequence[Piece], words: Wording) -> Decision:
    state = match.state
    mover = opportunity_fire.movers(state)[0]
    best = max(legal_orders.shots_at_the_mover(state), key=lambda order: match.plan(order).effect())
    return {
        "prompt": words("ak.prompt.opportunity", piece=mover.id, hex=name(mover.at)),
        "ready": ids(ready),
        "select": best.named()[-1],
        "aim": name(mover.at),
        "extra": _button(HOLD_ALL, words),
        "end": {**_button(HOLD, words), "warning": None},
    }


_BY_PHASE = {
    "setup": _setup,
    "segment": _segment,
    "activation": _activation,
    "opportunity": _opportunity,
}


def _button(order: Order[State], words: Wording) -> OrderButton:
    label = words(f"ak.button.{_catalogue_key(order)}")
    if isinstance(order, TransportOrder) and order.passengers:
        label = words("ak.card.task-with", verb=order.verb, pieces=order.passengers)
    return {"order": notation.write(order), "label": label}


def _catalogue_key(order: Order[State]) -> str:
    return "hold-all" if order == HOLD_ALL else order.verb


def piece_with_actions(match: Match[State], about: ActivationQuery, words: Wording) -> PieceCard:
    """A piece's card, with all that it can do now or the reason why it can do nothing."""
    state = match.state
    piece = notation.piece_named(state, about.piece)
    card = cast(PieceCard, piece_card(state, piece, words))
    enters = piece.status == "waiting" and state.phase in ("segment", "activation")
    enters = enters and bool(state.scenario.entry_of(piece))
    if (
        piece.side != state.to_act
        or not (piece.at or enters)
        or state.scenario.sides[piece.side].unseen
    ):
        return card
    try:
        if enters:
            return {**card, **entry_actions(state, piece, words)}
        if state.phase == "setup":
            return {**card, **_placements(state, piece)}
        if state.phase == "segment":
            return _with_activation_proposed(match, card, activation_order(state, about), words)
        if state.phase == "opportunity":
            _require_shot(state, piece)
            return card
        if not any(legal_orders.orders_for(state, piece)):
            move_of(state, piece)  # for its refusal
            require_actor(state, piece)
        return {**card, **_actions(match, piece, words)}
    except Refusal as refusal:
        return {**card, "why": note(refusal.message, words)}


def _placements(state: State, piece: Piece) -> PieceActions:
    require_movable(state, piece)
    zone = state.scenario.zone_of(piece)
    free = [hex for hex in zone if legal_orders.is_legal(plan_place, state, piece, hex)]
    return {
        "reach": {name(hex): {"cost": "", "risky": False} for hex in free},
        "scopes": _scopes(state, piece, "stack", "group"),
    }


def _with_activation_proposed(
    match: Match[State], card: PieceCard, order: ActivateOrder, words: Wording
) -> PieceCard:
    """The card, with what the piece or its carrier could do once activated."""
    state, piece = match.state, match.state.pieces[order.piece]
    plan = plan_activation(state, piece, [state.pieces[id] for id in order.without])
    group = group_of(state, piece)
    if are_idle_passengers(group):
        raise Refusal("transport", "ak.card.only-rides", piece=piece.id, carrier=piece.aboard)
    activated = match.copy()
    activated.order(order)
    rides = piece.aboard in activated.state.group.active and piece.state == "good"
    actor = activated.state.pieces[piece.aboard if piece.aboard and rides else piece.id]
    notes = [Message("ak.card.commands", {"count": len(plan.active)}, "command"), *plan.notes()[1:]]
    return {
        **card,
        **_actions(activated, actor, words),
        "orders": [notation.write(order)],
        "confirm": words("ak.button.activate"),
        "activation_notes": [note(message, words) for message in notes],
        "command": ids(plan.active),
        # A unit that does nothing stays fresh, so only a leader is ever worth leaving out.
        "optional_leaders": [p.id for p in group if not p.type.is_unit and p != piece],
        "actor": actor.id,
    }


def _require_shot(state: State, piece: Piece) -> None:
    if piece not in legal_orders.ready_pieces(state):
        mover = opportunity_fire.movers(state)[0]
        kind: FireKind = "direct" if mover.type.is_soft else "anti-tank"
        opportunity_fire.require_shot(state, piece, kind, mover)


def _actions(match: Match[State], piece: Piece, words: Wording) -> PieceActions:
    state = match.state
    orders = dict.fromkeys(legal_orders.tasks(state, piece))
    tasks = [_button(order, words) for order in orders if not isinstance(order, PushOrder)]
    effects = targets(match, piece)
    return {
        "reach": destinations(state, piece, words),
        "targets": {name(hex): words.percent(effect) for hex, effect in effects.items()},
        "tasks": tasks,
        "fires_smoke": legal_orders.can_fire_smoke(state, piece),
        "only_task": tasks[0]["order"] if tasks and piece.demoralised else None,
        "scopes": _scopes(state, piece, "stack", "group"),
    }


def _scopes(state: State, piece: Piece, *wider: Scope) -> dict[Scope, list[str]]:
    """Who acts in each scope that takes in more than the one before it."""
    found: dict[Scope, list[str]] = {"piece": [piece.id]}
    for scope in wider:
        if (pieces := ids(pieces_in_scope(state, piece, scope))) not in found.values():
            found[scope] = pieces
    return found


def task(match: Match[State], about: TaskQuery, words: Wording) -> Card:
    """Proposes an order that names no hex, and the like for each other piece in the scope."""
    activated = after_activation(match, about)
    state, order = activated.state, activated.parse(about.order)
    plan, piece = activated.plan(order), notation.piece_named(state, about.piece)
    trial, notes = activated.copy(), list(plan.notes())
    trial.order(order)
    others = _give_alike(trial, order.verb, pieces_in_scope(state, piece, about.scope)[1:])
    if others:
        notes.append(Message("ak.card.likewise", {"pieces": list(others)}))
    if not trial.undoable or (state.scenario.rules.fog_of_war and order.verb == "exit"):
        notes.append(Message("match.final", {}, "undo"))
    title = f"{words.names['piece'][piece.id]}: {_button(order, words)['label']}"
    card = proposal(title, piece.side, notes, [order, *others.values()], words)
    card["piece"] = piece.id
    if isinstance(plan, Recovery):
        odds = plan.odds()
        bars = [bar(words.say(plan.outcome(key)), chance, words) for key, chance in odds.items()]
        better = 1 - odds.get(plan.piece.state, Fraction(0))
        card["lead"] = {"figure": words.percent(better), "text": words("ak.card.recovers")}
        card["charts"] = [{"title": words("ak.chart.result"), "bars": bars}]
    return with_activation(card, state, about, words)


def _give_alike(trial: Match[State], verb: str, pieces: Sequence[Piece]) -> dict[str, Order[State]]:
    """Gives each piece a task with this verb, if it has one. Returns those given, by piece."""
    given = {}
    for id in ids(pieces):
        tasks = legal_orders.tasks(trial.state, trial.state.pieces[id])
        if alike := [order for order in tasks if order.verb == verb]:
            # The longest `load` takes most aboard, and the shortest `unload` puts all down.
            order = (max if verb == "load" else min)(alike, key=lambda each: len(each.named()))
            with suppress(Refusal):
                trial.order(order)
                given[id] = order
    return given


def hint(match: Match[State], order: str, words: Wording) -> Hint:
    state, parsed = match.state, match.parse(order)
    pieces, helpers, hexes = _hint_parts(parsed)
    text = words(
        f"ak.advice.{_catalogue_key(parsed)}",
        piece=pieces[:1],
        others=pieces[1:],
        helpers=helpers,
        kind=parsed.kind if isinstance(parsed, DefenceOrder) else "",
        hex=[*map(name, hexes[-1:])],
    )
    aim = hexes or [state.pieces[id].at for id in pieces[:1] if helpers]
    actors = list(dict.fromkeys(piece.at for piece in state.survivors(helpers or pieces)))
    return Hint(
        text,
        [hex_centre(state.scenario, hex) for hex in actors or hexes],
        [[hex_centre(state.scenario, hex) for hex in (start, *aim)] for start in actors if aim],
    )


def _hint_parts(order: Order[State]) -> tuple[Sequence[str], Sequence[str], Sequence[Hex]]:
    """The pieces that an order is about, the pieces that it is done with, and its hexes."""
    match order:
        case MoveOrder(piece, waypoints) | EnterOrder(piece, waypoints):
            return [piece], [], waypoints
        case PlaceOrder(piece, hex):
            return [piece], [], [hex]
        case PushOrder(gun, hex, pusher):
            return [gun], [pusher], [hex]
        case AttackOrder(_, hex, attackers):
            return [], attackers, [hex]
        case AntiTankOrder(target, firer):
            return [target], [firer], []
        case SmokeOrder(hex):
            return [], order.named(), [hex]
        case BarrageOrder(hex) | DefenceOrder(_, _, hex) | DemandOrder(hex) | AirStrikeOrder(hex):
            return [], [], [hex]
        case ActivateOrder(piece):
            return [piece], [], []
    return order.named(), [], []
