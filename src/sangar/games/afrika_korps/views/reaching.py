"""Where a piece can go, at what cost, and whether the way there is safe."""

from collections.abc import Iterable

from sangar.core import JsonObject
from sangar.games.afrika_korps import legal_orders
from sangar.games.afrika_korps.rules import disengage
from sangar.games.afrika_korps.rules.entering import hazards
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.opportunity_fire import possible_shots
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.routes import points, reach
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.transport import plan_push
from sangar.i18n import Wording


def reach_of(state: State, piece: Piece, words: Wording) -> JsonObject:
    """A hex is risky just when the card of the move there would warn of something."""
    found = {
        name(hex): {"cost": "", "risky": bool(plan_push(state, piece, hex, pushers[0]).risks())}
        for hex, pushers in pushes(state, piece).items()
    }
    routes = reach(state, piece)
    perils = _perils(state, piece, routes)
    costs = {cost: words.number(points(cost)) for cost in {route.cost for route in routes.values()}}
    for hex, route in routes.items():
        found[name(hex)] = {"cost": costs[route.cost], "risky": not perils.isdisjoint(route.path)}
    return found


def pushes(state: State, gun: Piece) -> dict[Hex, list[Piece]]:
    """Each hex that a gun can be pushed to, and who can push it there."""
    units = state.units(gun.at, gun.side)
    return {
        hex: pushers
        for hex in state.scenario.grid.neighbours[gun.at]
        if (pushers := [u for u in units if legal_orders.is_legal(plan_push, state, gun, hex, u)])
    }


def _perils(state: State, piece: Piece, hexes: Iterable[Hex]) -> set[Hex]:
    """Each hex is tried once, which is far quicker than planning every move."""
    if disengage.pursuers(state, [piece]):
        return set(hexes)
    let_be = state.move and piece.id in state.move.pieces and state.move.unopposed
    trial = state.draft()
    trial.move = None

    def draws_fire(hex: Hex) -> bool:
        trial.shift(trial.pieces[piece.id], hex)
        return any(possible_shots(trial, [trial.pieces[piece.id]]))

    watched = piece.type.is_unit and not let_be
    return {hex for hex in hexes if hazards(state, piece, hex) or (watched and draws_fire(hex))}
