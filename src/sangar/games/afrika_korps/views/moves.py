"""From a tap on a hex to the moves of a piece, a stack or a whole group."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from statistics import median_high
from typing import Literal, TypeAlias

from pydantic import BaseModel

from sangar.core import JsonObject, Match, Message, Refusal
from sangar.games.afrika_korps import notation
from sangar.games.afrika_korps.rules.actions import require_own
from sangar.games.afrika_korps.rules.casualties import remove
from sangar.games.afrika_korps.rules.entering import hazards
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, dot, name
from sangar.games.afrika_korps.rules.movement import Movement, pay, plan_exit, plan_move
from sangar.games.afrika_korps.rules.orders import MoveOrder, PushOrder, TaskOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.positions import stops_for_mines
from sangar.games.afrika_korps.rules.routes import Route, points, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_unload
from sangar.games.afrika_korps.views.cards import proposal
from sangar.games.afrika_korps.views.payloads import AboutHex, AboutPiece
from sangar.games.afrika_korps.views.reaching import pushes
from sangar.i18n import Wording
from sangar.interfaces.payloads import note
from sangar.interfaces.views import About

_Then: TypeAlias = Literal["stop", "exit", "unload"]
_RULE_OF = {"exit": "exit", "unload": "transport"}
MOST_REASONS = 3


class _March(AboutPiece, AboutHex):
    via: tuple[str, ...] = ()
    """Hexes to go through first."""
    pusher: str | None = None
    then: _Then | None = None
    """What each of a stack or a group does where its move ends."""


class _Resumed(BaseModel):
    goals: dict[str, str]
    afterwards: dict[str, Literal["exit", "unload"]] = {}


def march(match: Match[State], about: About, words: Wording) -> JsonObject:
    state, asked = match.state, _March.model_validate(about)
    piece, hex = asked.piece_in(state), asked.hex_in(state)
    require_own(state, piece)
    party = asked.party_in(state)
    if state.phase == "setup":
        return _placing(match, party, hex, words)
    if pushers := pushes(state, piece).get(hex):
        pusher = next((each for each in pushers if each.id == asked.pusher), pushers[0])
        card = _single(
            match, piece, notation.write(PushOrder(piece.id, hex, pusher.id)), [hex], words
        )
        return card | {"pusher": pusher.id, "pushers": ids(pushers)}
    if party[1:]:
        return _in_company(state, _goals(state, party, piece.at, hex), hex, asked.then, words)
    waypoints = [*(notation.hex_named(state, via) for via in asked.via), hex]
    path = plan_move(state, piece, waypoints).path
    return _single(match, piece, notation.write(MoveOrder(piece.id, path)), path, words) | {
        "steerable": True
    }


def resume(match: Match[State], about: About, words: Wording) -> JsonObject:
    """What is left of a march that a question to the enemy cut short."""
    state, asked = match.state, _Resumed.model_validate(about)
    goals = {
        notation.piece_named(state, id): notation.hex_named(state, to)
        for id, to in asked.goals.items()
    }
    left = {piece: to for piece, to in goals.items() if piece.at}
    try:
        return _together(state, left, [*goals.values()], asked.afterwards, words) if left else {}
    except Refusal:
        return {}


def _placing(match: Match[State], party: Sequence[Piece], hex: Hex, words: Wording) -> JsonObject:
    """The first piece, and as many of the others as there is room for."""
    orders = [f"place {piece.id} {name(hex)}" for piece in party]
    card, trial, placed = _single(match, party[0], orders[0], [hex], words), match.copy(), []
    for order in orders:
        try:
            trial.order(order)
            placed.append(order)
        except Refusal as refusal:
            card["why"] = note(refusal.message, words)
    return card | {"orders": placed}


def _single(
    match: Match[State], piece: Piece, order: str, path: Sequence[Hex], words: Wording
) -> JsonObject:
    plan = match.plan(order)
    title = f"{words.names['piece'][piece.id]} → {name(path[-1])}"
    card = proposal(title, piece.side, plan.notes(), [order], words)
    card |= {"paths": {piece.id: _names(piece, path)}, "safe": True}
    if not isinstance(plan, Movement):
        return card
    risks = plan.risks()
    notes = [each for each in plan.notes() if each not in risks]
    left = words("ak.card.points-left", points=points(plan.left))
    return card | _warned(notes, risks, [piece], words) | {"left": left}


def _in_company(
    state: State, goals: Mapping[Piece, Hex], hex: Hex, then: _Then | None, words: Wording
) -> JsonObject:
    """A move ends when the next piece starts, so what should follow each one is chosen now."""
    edges = set(state.scenario.grid.edges(hex))
    concerned: dict[_Then, list[Piece]] = {
        "exit": [p for p, to in goals.items() if edges.intersection(state.scenario.grid.edges(to))],
        "unload": [piece for piece in goals if state.passengers(piece)],
    }
    cards = {"stop": _together(state, goals, [hex], {}, words)}
    for verb, pieces in concerned.items():
        if pieces:
            card = _together(state, goals, [hex], dict.fromkeys(ids(pieces), verb), words)
            if card["afterwards"]:
                cards[verb] = card
    if len(cards) == 1:
        return cards["stop"]
    scores = any(state.scenario.sides[state.side].exit_points.get(edge) for edge in edges)
    then = then or ("exit" if scores else "stop")
    then = then if then in cards else "stop"
    card = cards[then]
    if then == "stop":
        card["notes"].insert(0, note(Message("ak.card.choose-now", {}, "movement"), words))
    return card | {"then": then, "thens": {verb: words(f"ak.then.{verb}") for verb in cards}}


def _together(
    state: State,
    goals: Mapping[Piece, Hex],
    chosen: Sequence[Hex],
    afterwards: Mapping[str, _Then],
    words: Wording,
) -> JsonObject:
    """Each piece as near to its goal as it can get, with those before it already moved."""
    trial, grid = state.draft(), state.scenario.grid
    moves, orders, done, staying, unable = [], [], {}, [], []
    under_way = state.move.pieces if state.move else ()
    for piece in sorted(goals, key=lambda piece: piece.id not in under_way):
        routes, goal = _prudent(trial, piece, chosen), goals[piece]
        end = _nearest(grid, piece.at, routes, grid.centres[goal])
        if end != piece.at:
            moves.append(move := plan_move(trial.draft(), piece, routes[end].path))
            orders.append(notation.write(MoveOrder(piece.id, move.path)))
            pay(trial, piece, move.cost, whole=move.whole or stops_for_mines(trial, piece, end))
            trial.shift(trial.pieces[piece.id], end)
        verb = afterwards.get(piece.id)
        if verb and (verb != "exit" or set(grid.edges(end)) & set(grid.edges(goal))):
            try:
                _follow_up(trial, trial.pieces[piece.id], verb)
                orders.append(notation.write(TaskOrder(verb, piece.id)))
                done[piece.id] = verb
            except Refusal as refusal:
                cause = {"verb": verb, "why": refusal.message}
                unable.append(Message("ak.card.then-unable", cause, refusal.rule))
        if end == piece.at and piece.id not in done:
            staying.append((piece.id, _hindrance(trial, piece, goal, chosen[0])))
    if not orders:
        _, why = min(staying, key=lambda each: ids(goals).index(each[0]))
        raise Refusal(why.rule or "movement", why.code, **why.params)
    risks = _gathered([risk for move in moves for risk in move.risks()])
    notes = [Message("ak.card.marching", {"count": len(moves)}, "movement")] if moves else []
    for verb in dict.fromkeys(done.values()):
        notes.append(Message(f"ak.card.then-{verb}", {"pieces": [*done]}, _RULE_OF[verb]))
    notes += unable
    if staying:
        notes.append(Message("ak.card.staying", {"pieces": [id for id, _ in staying]}))
        notes += [why for _, why in staying[:MOST_REASONS]]
    card = proposal(words("ak.card.march"), state.side, [], orders, words)
    card |= _warned(notes, risks, [move.piece for move in moves], words)
    if "exit" in done.values():
        card |= {"confirm": words("ak.button.exit"), "safe": False}
    paths = {move.piece.id: _names(move.piece, move.path) for move in moves}
    waiting = {id: [name(state.pieces[id].at)] for id in done if id not in paths}
    return card | {"paths": paths | waiting, "afterwards": done}


def _follow_up(trial: State, piece: Piece, verb: _Then) -> None:
    """Carry it out as far as the pieces that follow are concerned, or raise why it cannot be."""
    if verb == "exit":
        plan_exit(trial, piece)
        remove(trial, piece, "exited")
    else:
        for passenger in plan_unload(trial, piece).pieces:
            trial.put(passenger._replace(aboard=None))


def _hindrance(state: State, piece: Piece, goal: Hex, tapped: Hex) -> Message:
    """Why the piece stays where it is."""
    try:
        path = plan_move(state.draft(), piece, [tapped if goal == piece.at else goal]).path
    except Refusal as refusal:
        return refusal.message
    risky = any(hazards(state, piece, hex) for hex in path if hex != tapped)
    code = "ak.card.not-sent-into-danger" if risky else "ak.card.keeps-formation"
    return Message(code, {"piece": piece.id}, "movement")


def _goals(state: State, party: Sequence[Piece], start: Hex, end: Hex) -> dict[Piece, Hex]:
    """Where each piece should go to keep the formation, in the order that they should move.

    The pace is the one that most can keep, so that the quick do not leave their leaders behind.
    """
    grid = state.scenario.grid
    shift = grid.offset(start, end)

    def goal(piece: Piece, share: float) -> tuple[float, float]:
        x, y = grid.centres[piece.at]
        return x + shift[0] * share, y + shift[1] * share

    routes = {piece: found for piece in party if (found := _prudent(state, piece, [end]))}
    strides = [
        grid.distance(piece.at, _nearest(grid, piece.at, found, goal(piece, 1)))
        for piece, found in routes.items()
        if piece.type.is_unit or not any(other.type.is_unit for other in routes)
    ]
    share = min(median_high(strides or [0]) / max(grid.distance(start, end), 1), 1)
    goals = {piece: piece.at for piece in party if piece not in routes}
    front_first = sorted(routes, key=lambda p: (-dot(grid.centres[p.at], shift), p.at))
    for at, pieces in groupby(front_first, key=lambda piece: piece.at):
        stack = list(pieces)
        typical = sorted(stack, key=lambda p: -len(routes[p]))[len(stack) // 2]
        goals |= dict.fromkeys(stack, _nearest(grid, at, routes[typical], goal(typical, share)))
    return goals


def _prudent(state: State, piece: Piece, chosen: Collection[Hex]) -> dict[Hex, Route]:
    """Nobody is sent into mines or marsh, except in a hex that the player chose."""
    return {
        hex: route
        for hex, route in reach(state, piece).items()
        if not any(hazards(state, piece, step) for step in route.path if step not in chosen)
    }


def _gathered(risks: Sequence[Message]) -> list[Message]:
    """The risks of many moves, with all the enemy's fire in one line."""
    fire = [risk for risk in risks if risk.code == "ak.risk.fire"]
    firers = list(dict.fromkeys(firer for risk in fire for firer in risk.params["pieces"]))
    drawn = [Message("ak.card.draws-fire", {"pieces": firers}, "opportunity-fire")] if fire else []
    return drawn + [risk for risk in risks if risk not in fire]


def _nearest(grid: Grid, start: Hex, routes: Mapping[Hex, Route], goal: tuple[float, float]) -> Hex:
    def apart(hex: Hex) -> float:
        x, y = grid.centres[hex]
        return 3 * (x - goal[0]) ** 2 + (y - goal[1]) ** 2  # as `dot` measures

    return min([start, *routes], key=apart)


def _names(piece: Piece, path: Sequence[Hex]) -> list[str]:
    return [name(hex) for hex in (piece.at, *path)]


def _warned(
    notes: Sequence[Message], risks: Sequence[Message], movers: Sequence[Piece], words: Wording
) -> JsonObject:
    """The first warning heads the card, where even a phone shows it."""
    warnings = list(risks)
    if dug := [piece.id for piece in movers if piece.digging]:
        warnings.append(Message("ak.card.leaves-position", {"pieces": dug}, "positions"))
    if risks:
        warnings.append(Message("match.final", {}, "undo"))
    return {
        "why": note(warnings[0], words) if warnings else None,
        "notes": [note(each, words) for each in (*warnings[1:], *notes)],
        "safe": not warnings,
    }
