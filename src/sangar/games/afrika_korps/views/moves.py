"""Where a piece can go, and the moves to propose for a piece, a stack or a whole group."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from statistics import median_high
from typing import cast

from sangar.core import Match, Message, Order, Refusal
from sangar.games.afrika_korps import legal_orders, notation
from sangar.games.afrika_korps.rules.actions import require_own
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.fieldworks import stops_for_mines
from sangar.games.afrika_korps.rules.hex_hazards import hazards
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, dot, name
from sangar.games.afrika_korps.rules.movement import Movement, pay, plan_exit, plan_move
from sangar.games.afrika_korps.rules.orders import (
    MoveOrder,
    PlaceOrder,
    PushOrder,
    TaskOrder,
    TransportOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.reinforcements import entrants
from sangar.games.afrika_korps.rules.routes import Route, points, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_push, plan_unload
from sangar.games.afrika_korps.views.activation import (
    after_activation,
    pieces_in_scope,
    with_activation,
)
from sangar.games.afrika_korps.views.cards import proposal
from sangar.games.afrika_korps.views.marches import add_march
from sangar.games.afrika_korps.views.payloads import (
    Destination,
    FollowUp,
    MoveCard,
    MoveQuery,
    OnArrival,
    ResumeQuery,
    Resumption,
)
from sangar.games.afrika_korps.views.reinforcements import entry_card, formation_entry
from sangar.games.afrika_korps.views.risks import add_warnings, merge_fire_risks, risky_hexes
from sangar.games.afrika_korps.views.setup import gathered
from sangar.i18n import Wording
from sangar.interfaces.payloads import note

_RULE_OF = {"exit": "exit", "unload": "transport"}
MOST_REASONS = 3


def destinations(state: State, piece: Piece, words: Wording) -> dict[str, Destination]:
    """A hex is risky just when the move there has a risk that its card would name."""
    found: dict[str, Destination] = {
        name(hex): {"cost": "", "risky": bool(plan_push(state, piece, hex, pushers[0]).risks())}
        for hex, pushers in _pushers_by_hex(state, piece).items()
    }
    routes = reach(state, piece)
    risky = risky_hexes(state, piece, routes)
    costs = {cost: words.number(points(cost)) for cost in {route.cost for route in routes.values()}}
    for hex, route in routes.items():
        found[name(hex)] = {"cost": costs[route.cost], "risky": not risky.isdisjoint(route.path)}
    return found


def _pushers_by_hex(state: State, gun: Piece) -> dict[Hex, list[Piece]]:
    """Each hex that a gun can be pushed to, and who can push it there."""
    units = state.units(gun.at, gun.side)
    return {
        hex: pushers
        for hex in state.scenario.grid.neighbours[gun.at]
        if (pushers := [u for u in units if legal_orders.is_legal(plan_push, state, gun, hex, u)])
    }


def move(match: Match[State], about: MoveQuery, words: Wording) -> MoveCard:
    activated = after_activation(match, about)
    return with_activation(_move_card(activated, about, words), activated.state, about, words)


def resume(match: Match[State], about: ResumeQuery, words: Wording) -> Resumption:
    """What is left of a confirmed move that was interrupted."""
    state = match.state
    goals = {
        notation.piece_named(state, id): notation.hex_named(state, to)
        for id, to in about.goals.items()
    }
    if any(piece in goals for piece in entrants(state)):
        able = {p: to for p, to in goals.items() if p.at or p in entrants(state)}
        with suppress(Refusal):
            return {"rest": formation_entry(state, able, words)}
    elif left := {piece: to for piece, to in goals.items() if piece.at}:
        with suppress(Refusal):
            return {"rest": _group_move(state, left, [*goals.values()], about.afterwards, words)}
    return {"rest": None}


def _move_card(match: Match[State], about: MoveQuery, words: Wording) -> MoveCard:
    state = match.state
    piece, hex = notation.piece_named(state, about.piece), notation.hex_named(state, about.hex)
    if piece.status == "waiting":
        return entry_card(state, piece, hex, about.scope, words)
    require_own(state, piece)
    party = pieces_in_scope(state, piece, about.scope)
    if state.phase == "setup":
        place = _formation_placement if about.scope == "group" else _placement
        return place(match, party, hex, words)
    if pushers := ids(_pushers_by_hex(state, piece).get(hex, [])):
        pusher = about.pusher if about.pusher in pushers else pushers[0]
        card = _single_move(match, piece, PushOrder(piece.id, hex, pusher), [hex], words)
        return {**card, "pusher": pusher, "pushers": pushers}
    if about.marching is not None:
        party = [piece, *(other for other in party[1:] if other.id in about.marching)]
    if party[1:] or about.marching is not None:
        return _march(state, party, hex, about, words)
    waypoints = [*(notation.hex_named(state, via) for via in about.via), hex]
    try:
        path = plan_move(state, piece, waypoints).path
    except Refusal as refusal:
        if not about.via and refusal.message.code == "ak.refusal.too-far" and not piece.spent:
            with suppress(Refusal):
                # The tap may only have been a look at the ground, so it is never confirmed unasked.
                return {**_march(state, party, hex, about, words), "safe": False}
        raise
    card = _single_move(match, piece, MoveOrder(piece.id, path), path, words)
    return add_march({**card, "steerable": True}, state, party, hex, words)


def _march(
    state: State, party: Sequence[Piece], hex: Hex, about: MoveQuery, words: Wording
) -> MoveCard:
    """As far towards the hex as they can go in this turn."""
    first = party[0]
    goals = _formation_goals(state, party, first.at, hex) if party[1:] else {first: hex}
    card = _group_move_with_choices(state, goals, hex, about.then, words)
    add_march(card, state, party, hex, words)
    if "onward" in card or about.marching is not None:
        card["title"] = words("ak.card.on-to", hex=name(hex))
    return {**card, "piece": first.id}


def _placement(match: Match[State], party: Sequence[Piece], hex: Hex, words: Wording) -> MoveCard:
    """Places the first piece, and as many of the others as there is room for."""
    orders = [PlaceOrder(piece.id, hex) for piece in party]
    card, trial, placed = _single_move(match, party[0], orders[0], [hex], words), match.copy(), []
    for order in orders:
        try:
            trial.order(order)
            placed.append(notation.write(order))
        except Refusal as refusal:
            card["why"] = note(refusal.message, words)
    return {**card, "orders": placed}


def _formation_placement(
    match: Match[State], party: Sequence[Piece], hex: Hex, words: Wording
) -> MoveCard:
    state, first = match.state, party[0]
    orders = [*gathered(state, party, hex)] if hex in state.scenario.zone_of(first) else []
    if not orders:
        return _placement(match, [first], hex, words)
    formation = state.scenario.formations.get(first.counter.formation or "")
    who = words.text(formation.name) if formation else words.names["piece"][first.id]
    card = proposal(f"{who} → {name(hex)}", first.side, [], orders, words)
    paths = {order.piece: [name(order.hex)] for order in orders}
    return {**cast(MoveCard, card), "paths": paths, "safe": True}


def _single_move(
    match: Match[State], piece: Piece, order: Order[State], path: Sequence[Hex], words: Wording
) -> MoveCard:
    plan = match.plan(order)
    risks = plan.risks() if isinstance(plan, Movement) else []
    notes = [each for each in plan.notes() if each not in risks]
    title = f"{words.names['piece'][piece.id]} → {name(path[-1])}"
    card: MoveCard = {
        **cast(MoveCard, proposal(title, piece.side, notes, [order], words)),
        "piece": piece.id,
        "paths": {piece.id: _path_names(piece, path)},
        "safe": True,
    }
    if isinstance(plan, Movement):
        card["left"] = words("ak.card.points-left", points=points(plan.left))
        add_warnings(card, match.state, risks, [piece], words)
    return card


def _group_move_with_choices(
    state: State, goals: Mapping[Piece, Hex], hex: Hex, then: OnArrival | None, words: Wording
) -> MoveCard:
    """A move ends when the next piece starts, so what should follow each one is chosen now."""
    edges = set(state.scenario.grid.edges(hex))
    concerned: dict[FollowUp, list[Piece]] = {
        "exit": [p for p, to in goals.items() if edges.intersection(state.scenario.grid.edges(to))],
        "unload": [piece for piece in goals if state.passengers(piece)],
    }
    cards: dict[OnArrival, MoveCard] = {"stop": _group_move(state, goals, [hex], {}, words)}
    for verb, pieces in concerned.items():
        if pieces:
            card = _group_move(state, goals, [hex], dict.fromkeys(ids(pieces), verb), words)
            if card["afterwards"]:
                cards[verb] = card
    if len(cards) == 1:
        return cards["stop"]
    rates, wanted = state.scenario.sides[state.side].exit_points, state.scenario.exit_edges
    scores = any(rates.get(edge, edge in wanted[state.side]) for edge in edges)
    then = then or ("exit" if scores else "stop")
    then = then if then in cards else "stop"
    card = cards[then]
    if then == "stop":
        card["notes"].insert(0, note(Message("ak.card.choose-now", {}, "movement"), words))
    return {**card, "then": then, "then_labels": {key: words(f"ak.then.{key}") for key in cards}}


def _group_move(
    state: State,
    goals: Mapping[Piece, Hex],
    chosen: Sequence[Hex],
    afterwards: Mapping[str, FollowUp],
    words: Wording,
) -> MoveCard:
    """Moves each piece as near to its goal as it can get, with those before it already moved."""
    trial, grid = state.draft(), state.scenario.grid
    orders: list[Order[State]] = []
    moves, done, staying, unable = [], {}, [], []
    under_way = state.move.pieces if state.move else ()
    for piece in sorted(goals, key=lambda piece: piece.id not in under_way):
        routes, goal = _safe_routes(trial, piece, chosen), goals[piece]
        end = _nearest(grid, piece.at, routes, grid.centres[goal])
        if end != piece.at:
            moves.append(move := plan_move(trial.draft(), piece, routes[end].path))
            orders.append(MoveOrder(piece.id, move.path))
            pay(trial, piece, move.cost, whole=move.whole or stops_for_mines(trial, piece, end))
            trial.shift(trial.pieces[piece.id], end)
        verb = afterwards.get(piece.id)
        if verb and (verb != "exit" or set(grid.edges(end)) & set(grid.edges(goal))):
            try:
                orders.append(_follow_up(trial, trial.pieces[piece.id], verb))
                done[piece.id] = verb
            except Refusal as refusal:
                cause = {"verb": verb, "why": refusal.message}
                unable.append(Message("ak.card.then-unable", cause, refusal.rule))
        if end == piece.at and piece.id not in done:
            staying.append((piece.id, _reason_to_stay(trial, piece, goal, chosen[0])))
    if not orders:
        _, why = min(staying, key=lambda each: ids(goals).index(each[0]))
        raise Refusal(why.rule or "movement", why.code, **why.params)
    notes = [*_group_notes(len(moves), done), *unable]
    if staying:
        notes.append(Message("ak.card.staying", {"pieces": [id for id, _ in staying]}))
        notes += [why for _, why in staying[:MOST_REASONS]]
    paths = {move.piece.id: _path_names(move.piece, move.path) for move in moves}
    card: MoveCard = {
        **cast(MoveCard, proposal(words("ak.card.march"), state.side, notes, orders, words)),
        "paths": paths | {id: [name(state.pieces[id].at)] for id in done if id not in paths},
        "afterwards": done,
        "safe": "exit" not in done.values(),
    }
    if "exit" in done.values():
        card["confirm"] = words("ak.button.exit")
    risks = merge_fire_risks([risk for move in moves for risk in move.risks()])
    add_warnings(card, state, risks, [move.piece for move in moves], words)
    return card


def _group_notes(movers: int, afterwards: Mapping[str, FollowUp]) -> list[Message]:
    notes = [Message("ak.card.marching", {"count": movers}, "movement")] if movers else []
    for verb in dict.fromkeys(afterwards.values()):
        notes.append(Message(f"ak.card.then-{verb}", {"pieces": [*afterwards]}, _RULE_OF[verb]))
    return notes


def _follow_up(trial: State, piece: Piece, verb: FollowUp) -> Order[State]:
    """The order, applied to `trial` as far as it affects later movers. Raises its refusal."""
    if verb == "exit":
        plan_exit(trial, piece)
        remove(trial, piece, "exited")
        return TaskOrder(verb, piece.id)
    for passenger in plan_unload(trial, piece).pieces:
        trial.put(passenger._replace(aboard=None))
    return TransportOrder(verb, piece.id)


def _reason_to_stay(state: State, piece: Piece, goal: Hex, tapped: Hex) -> Message:
    try:
        path = plan_move(state.draft(), piece, [tapped if goal == piece.at else goal]).path
    except Refusal as refusal:
        return refusal.message
    risky = any(hazards(state, piece, hex) for hex in path if hex != tapped)
    code = "ak.card.not-sent-into-danger" if risky else "ak.card.keeps-formation"
    return Message(code, {"piece": piece.id}, "movement")


def _formation_goals(
    state: State, party: Sequence[Piece], start: Hex, end: Hex
) -> dict[Piece, Hex]:
    """Where each piece should go to keep the formation, in the order that they should move.

    The pace is the one that most can keep, so that the quick do not leave their leaders behind.
    """
    grid = state.scenario.grid
    shift = grid.offset(start, end)

    def goal(piece: Piece, share: float) -> tuple[float, float]:
        x, y = grid.centres[piece.at]
        return x + shift[0] * share, y + shift[1] * share

    routes = {piece: found for piece in party if (found := _safe_routes(state, piece, [end]))}
    distances = [
        grid.distance(piece.at, _nearest(grid, piece.at, found, goal(piece, 1)))
        for piece, found in routes.items()
        if piece.type.is_unit or not any(other.type.is_unit for other in routes)
    ]
    share = min(median_high(distances or [0]) / max(grid.distance(start, end), 1), 1)
    goals = {piece: piece.at for piece in party if piece not in routes}
    front_first = sorted(routes, key=lambda p: (-dot(grid.centres[p.at], shift), p.at))
    for at, pieces in groupby(front_first, key=lambda piece: piece.at):
        stack = list(pieces)
        typical = sorted(stack, key=lambda p: -len(routes[p]))[len(stack) // 2]
        goals |= dict.fromkeys(stack, _nearest(grid, at, routes[typical], goal(typical, share)))
    return goals


def _safe_routes(state: State, piece: Piece, chosen: Collection[Hex]) -> dict[Hex, Route]:
    """The routes that avoid mines and marsh, except in the hexes that the player chose."""
    return {
        hex: route
        for hex, route in reach(state, piece).items()
        if not any(hazards(state, piece, step) for step in route.path if step not in chosen)
    }


def _nearest(grid: Grid, start: Hex, routes: Mapping[Hex, Route], goal: tuple[float, float]) -> Hex:
    def apart(hex: Hex) -> float:
        x, y = grid.centres[hex]
        return 3 * (x - goal[0]) ** 2 + (y - goal[1]) ** 2  # as `dot` measures

    return min([start, *routes], key=apart)


def _path_names(piece: Piece, path: Sequence[Hex]) -> list[str]:
    return [name(hex) for hex in (piece.at, *path)]
