"""Bringing reinforcements on: what the decision offers, where they can get to, and the proposal."""

from collections.abc import Mapping, Sequence
from typing import cast

from sangar.core import Message, Order, Refusal
from sangar.games.afrika_korps.rules.hex_hazards import hazards
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.movement import Movement, plan_move
from sangar.games.afrika_korps.rules.orders import EnterOrder, MoveOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.reinforcements import (
    RULE,
    entered,
    entrants,
    entry_routes,
    open_entry_hexes,
    plan_entry,
    require_entrant,
)
from sangar.games.afrika_korps.rules.routes import Route, points, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.cards import proposal
from sangar.games.afrika_korps.views.payloads import Decision, MoveCard, PieceActions, Scope
from sangar.games.afrika_korps.views.risks import add_warnings, merge_fire_risks, risky_hexes
from sangar.i18n import Wording

_ENTRIES_TRIED = 5
"""For each piece of a formation, of the entry hexes nearest to its goal."""


def offer_entries(state: State, asked: Decision, words: Wording) -> None:
    """Adds to a decision the pieces that may enter now, and the piece that each hex selects."""
    hexes = {piece: found for piece in entrants(state) if (found := open_entry_hexes(state, piece))}
    if not hexes:
        return
    waiting = ids(hexes)
    asked["entries"] = {name(hex): piece.id for piece in reversed(hexes) for hex in hexes[piece]}
    formations = dict.fromkeys(piece.counter.formation or "" for piece in hexes)
    names = [state.scenario.formations[id].name for id in formations]
    prompt = words("ak.prompt.enter", formations=names)
    goes_on = state.phase == "segment" and asked["ready"]
    asked["prompt"] = f"{prompt} {asked['prompt']}" if goes_on else prompt
    if state.phase == "activation" or not asked["ready"]:
        asked["select"] = waiting[0]
    if state.phase == "activation" or state.this_turn.passed:
        asked["end"]["warning"] = words("ak.unused.waiting", count=len(waiting))
    asked["ready"] = waiting + asked["ready"]


def entry_actions(state: State, piece: Piece, words: Wording) -> PieceActions:
    require_entrant(state, piece)
    routes = entry_routes(state, piece, through := open_entry_hexes(state, piece))
    if not routes:
        raise Refusal(RULE, "ak.refusal.no-room-to-enter", piece=piece.id)
    trial = entered(state, piece, through[0])
    risky = risky_hexes(trial, trial.pieces[piece.id], routes)
    scopes: dict[Scope, list[str]] = {"piece": [piece.id]}
    if (party := _party(state, piece))[1:]:
        scopes["group"] = ids(party)
    return {
        "enters": True,
        "reach": {
            name(hex): {"cost": words.number(points(cost)), "risky": not risky.isdisjoint(path)}
            for hex, (cost, _, path, _) in routes.items()
        },
        "scopes": scopes,
    }


def entry_card(state: State, piece: Piece, hex: Hex, scope: Scope, words: Wording) -> MoveCard:
    require_entrant(state, piece)
    if scope != "piece" and (party := _party(state, piece))[1:]:
        return formation_entry(state, dict.fromkeys(party, hex), words)
    through = open_entry_hexes(state, piece)
    route = entry_routes(state, piece, [hex] if hex in through else through).get(hex)
    plan = plan_entry(state, piece, route.path if route else [hex])
    risks = plan.risks()
    notes = [note for note in plan.notes() if note not in risks]
    title = f"{words.names['piece'][piece.id]} → {name(hex)}"
    card = _card(state, title, notes, {EnterOrder(piece.id, plan.path): plan}, risks, words)
    left = words("ak.card.points-left", points=points(plan.left))
    return {**card, "piece": piece.id, "left": left}


def formation_entry(state: State, goals: Mapping[Piece, Hex], words: Wording) -> MoveCard:
    """Takes each piece as near to its goal as it can get. One may be on the map, and moving."""
    trial, distance = state.draft(), state.scenario.grid.distance
    plans: dict[Order[State], Movement] = {}
    for piece in sorted(goals, key=lambda piece: not piece.at):
        goal = goals[piece]
        routes = _safe_routes(trial, piece, goal)
        end = min(routes, key=lambda hex: (distance(hex, goal), routes[hex]), default=None)
        if end is None or piece.at == goal:
            continue
        path = routes[end].path
        if piece.at:
            plans[MoveOrder(piece.id, path)] = plan_move(trial.draft(), piece, path)
        else:
            plans[EnterOrder(piece.id, path)] = plan_entry(trial, piece, path)
            trial = entered(trial, piece, path[0])
        trial.shift(trial.pieces[piece.id], end)
    if not plans:
        raise Refusal(RULE, "ak.refusal.no-room-to-enter", piece=next(iter(goals)).id)
    notes = [Message("ak.card.entering", {"count": len(plans)}, RULE)]
    moving = ids(plan.piece for plan in plans.values())
    if staying := [piece.id for piece in goals if not piece.at and piece.id not in moving]:
        notes.append(Message("ak.card.staying", {"pieces": staying}))
    risks = merge_fire_risks([risk for plan in plans.values() for risk in plan.risks()])
    return _card(state, words("ak.card.formation-enters"), notes, plans, risks, words)


def _party(state: State, piece: Piece) -> list[Piece]:
    formation = piece.counter.formation
    return [piece, *(p for p in entrants(state) if p != piece and p.counter.formation == formation)]


def _safe_routes(state: State, piece: Piece, goal: Hex) -> dict[Hex, Route]:
    """Those that avoid mines and marsh outside the goal, unless there is no such way on."""
    distance = state.scenario.grid.distance

    def is_safe(hex: Hex) -> bool:
        return hex == goal or not hazards(state, piece, hex)

    if piece.at:
        routes = reach(state, piece)
    else:
        near = sorted(open_entry_hexes(state, piece), key=lambda hex: distance(hex, goal))
        routes = entry_routes(state, piece, ([*filter(is_safe, near)] or near)[:_ENTRIES_TRIED])
    safe = {hex: route for hex, route in routes.items() if all(map(is_safe, route.path))}
    return safe if safe or piece.at else routes


def _card(
    state: State,
    title: str,
    notes: Sequence[Message],
    plans: Mapping[Order[State], Movement],
    risks: Sequence[Message],
    words: Wording,
) -> MoveCard:
    card: MoveCard = {
        **cast(MoveCard, proposal(title, state.side, notes, list(plans), words)),
        "paths": {plan.piece.id: [*map(name, plan.path)] for plan in plans.values()},
        "safe": False,
    }
    add_warnings(card, state, risks, [plan.piece for plan in plans.values()], words)
    return card
