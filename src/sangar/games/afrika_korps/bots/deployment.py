"""Setting up in a zone."""

from collections.abc import Iterator

from sangar.core import Order
from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.bands import conveyance
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import READY, PlaceOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import is_entrenched
from sangar.games.afrika_korps.rules.setup import plan_place
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State


def next_placing(state: State) -> Order[State]:
    for id, hex in _layout(state):
        if is_legal(plan_place, state, state.pieces[id], hex):
            return PlaceOrder(id, hex)
    return READY


def _layout(state: State) -> Iterator[tuple[str, Hex]]:
    """A hex for each piece. It is worked out from the scenario's own placing, not from the present
    one, so that it is the same at every order and each piece is placed at most once."""
    start = state.draft()
    for piece in state.army(state.side):
        start.put(state.scenario.pieces[piece.id])
    view, board = Appraisal(start, state.side), start.draft()
    zone, neighbours = state.scenario.sides[state.side].zone, state.scenario.grid.neighbours
    placed: set[str] = set()
    for band in view.bands:
        members = dict.fromkeys(conveyance(start, p) for p in band.units + band.leaders)
        free = [p for p in members if p.at in zone and p.id not in placed and _is_free(view, p)]
        # A band with a piece that must stay gathers round it.
        centre = next((p.at for p in members if p not in free), None)
        for piece in free:
            near = [hex for hex in (centre, *neighbours[centre]) if hex in zone] if centre else zone
            hex = _best_hex(board, view, piece, near) if piece.type.is_unit else centre
            if hex and hex in zone:
                centre = centre or hex
                for mover in (piece, *_tow(start, piece, placed)):
                    placed.add(mover.id)
                    board.shift(board.pieces[mover.id], hex)
                    yield mover.id, hex


def _is_free(view: Appraisal, piece: Piece) -> bool:
    """Those in entrenchments and on hexes that score are where they should be."""
    return not is_entrenched(view.state, piece) and piece.at not in view.aims.scoring_hexes


def _tow(start: State, piece: Piece, placed: set[str]) -> list[Piece]:
    """An empty truck goes along with the troops that it stood with."""
    trucks = [u for u in start.units(piece.at, piece.side) if u.type.kind == "truck"]
    idle = [truck for truck in trucks if truck.id not in placed and not start.passengers(truck)]
    return idle[:1] if piece.type.is_troops else []


def _best_hex(
    board: State, view: Appraisal, unit: Piece, hexes: tuple[Hex, ...] | list[Hex]
) -> Hex | None:
    """Near its goal, under cover, out of the enemy's fire, and not in a crowd."""
    ground, mission = board.scenario.ground, view.mission(unit)
    way = view.navigator.way(unit, mission.goal)
    step = ground.costs["clear"][unit.type.mobility]

    def demerit(hex: Hex) -> float:
        others = [other for other in board.units(hex, unit.side) if other.id != unit.id]
        cover = 3 * (hex in ground.entrenchments and unit.type.is_troops and mission.kind == "hold")
        cover += hex in ground.wadi or hex in ground.levels
        crowd = 2 * max(len(others) - 1, 0)
        return way.cost(hex) / step + 12 * view.danger.at(unit, hex) + crowd - cover

    fit = [hex for hex in hexes if hex not in way.tolls and not unfit(board, unit, hex)]
    return min(fit, key=demerit, default=None)
