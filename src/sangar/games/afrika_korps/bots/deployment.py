"""Chooses the orders of set-up, and where reinforcements enter.

An army with only one zone is rearranged from where it stands. The rest of a reinforcement's move is
chosen like any other.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from sangar.core import Order
from sangar.games.afrika_korps.bots.belief import is_under_fog
from sangar.games.afrika_korps.bots.defences import next_defence
from sangar.games.afrika_korps.bots.evaluation import Situation
from sangar.games.afrika_korps.bots.free_setup import free_layout
from sangar.games.afrika_korps.bots.missions import mover_of, points_at_stake
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import READY, EnterOrder, PlaceOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import entered, entrants, open_entry_hexes
from sangar.games.afrika_korps.rules.setup import plan_place
from sangar.games.afrika_korps.rules.stacking import unfit
from sangar.games.afrika_korps.rules.state import State

_NOISE_UNDER_FOG = 4
"""In hexes of marching: the most that chance adds to a hex's cost, so that set-ups differ."""
_DANGER = 12
"""In hexes of marching: the weight of the enemy's fire in an entry hex's cost."""
_APART = 1.5
"""Likewise, for each hex between a piece and the first of its formation, beyond the next."""


def next_placement(state: State, random: Random) -> Order[State]:
    scenario, side = state.scenario, state.side
    is_free = scenario.sides[side].defences.counts or any(
        formation.zone for formation in scenario.formations.values() if formation.side == side
    )
    for id, hex in (free_layout if is_free else _layout)(state, random):
        if is_legal(plan_place, state, state.pieces[id], hex):
            return PlaceOrder(id, hex)
    return next_defence(state, random) or READY


def _layout(state: State, random: Random) -> Iterator[tuple[str, Hex]]:
    """A hex for each piece.

    It is computed from the scenario's placing and not the present one, so that it is the same at
    every order and each piece is placed at most once. Under fog it has an element of chance, so
    a piece that has been placed keeps its hex.
    """
    start = state.draft()
    for piece in state.army(state.side):
        start.put(piece._replace(at=state.scenario.pieces[piece.id].at))
    situation, board = Situation(start, state.side), start.draft()
    zone, neighbours = state.scenario.sides[state.side].zone, state.scenario.grid.neighbours
    placed: set[str] = set()
    noise = {}
    if is_under_fog(state, state.side):
        noise = {hex: _NOISE_UNDER_FOG * random.random() for hex in zone}
    for team in situation.teams:
        members = dict.fromkeys(mover_of(start, p) for p in team.units + team.leaders)
        free = [
            p for p in members if p.at in zone and p.id not in placed and _is_free(situation, p)
        ]
        # A team with a piece that must stay gathers round it.
        centre = next((p.at for p in members if p not in free), None)
        for piece in free:
            near = [hex for hex in (centre, *neighbours[centre]) if hex in zone] if centre else zone
            hex = _best_hex(board, situation, piece, near, noise) if piece.type.is_unit else centre
            if noise and state.pieces[piece.id].at != piece.at:
                hex = state.pieces[piece.id].at
            if hex and hex in zone:
                centre = centre or hex
                for mover in (piece, *_tow(start, piece, placed)):
                    placed.add(mover.id)
                    board.shift(board.pieces[mover.id], hex)
                    yield mover.id, hex


def _is_free(situation: Situation, piece: Piece) -> bool:
    """Whether the piece may be moved: not if it is fixed, entrenched or on a scoring hex."""
    return (
        not piece.counter.fixed
        and not is_entrenched(situation.state, piece)
        and piece.at not in situation.planner.scoring_hexes
    )


def _tow(start: State, piece: Piece, placed: set[str]) -> list[Piece]:
    """The empty truck, if any, that stood with these troops and is placed with them."""
    trucks = [u for u in start.units(piece.at, piece.side) if u.type.kind == "truck"]
    idle = [truck for truck in trucks if truck.id not in placed and not start.passengers(truck)]
    return idle[:1] if piece.type.is_troops else []


def _best_hex(
    board: State,
    situation: Situation,
    unit: Piece,
    hexes: Sequence[Hex],
    noise: Mapping[Hex, float],
) -> Hex | None:
    """A hex near the unit's goal, in cover, out of the enemy's fire and not crowded."""
    ground, mission = board.scenario.ground, situation.mission(unit)
    paths_to = situation.pathfinder.paths_to(unit, mission.goal)
    step = ground.costs["clear"][unit.type.mobility]

    def cost(hex: Hex) -> float:
        others = [other for other in board.units(hex, unit.side) if other.id != unit.id]
        cover = 3 * (hex in board.entrenchments and unit.type.is_troops and mission.kind == "hold")
        cover += hex in ground.shelter or hex in ground.levels
        crowd = 2 * max(len(others) - 1, 0)
        return paths_to.cost(hex) / step + 12 * situation.danger.at(unit, hex) + crowd - cover

    fit = [hex for hex in hexes if hex not in paths_to.penalties and not unfit(board, unit, hex)]
    return min(fit, key=lambda hex: cost(hex) + noise.get(hex, 0), default=None)


def next_entry(state: State) -> EnterOrder | None:
    """Units come on from the slowest, which sets the place, and leaders follow them."""
    for piece in sorted(entrants(state), key=lambda p: (not p.type.is_unit, p.type.move)):
        if hexes := open_entry_hexes(state, piece):
            return EnterOrder(piece.id, (_best_entry_hex(state, piece, hexes),))
    return None


def _best_entry_hex(state: State, piece: Piece, hexes: list[Hex]) -> Hex:
    """Near the piece's goal and its formation, and out of mines, marsh and the enemy's fire."""
    scenario, distance = state.scenario, state.scenario.grid.distance
    comrades = [unit.at for unit in state.survivors(state.group.active) if unit.type.is_unit]
    stakes = points_at_stake(scenario)
    wanted = [hex for hex in stakes if state.control.get(hex) != piece.side] or list(stakes)
    anchor = comrades[0] if comrades else max(wanted, key=stakes.__getitem__, default=None)
    start = min(hexes, key=lambda hex: distance(hex, anchor)) if anchor else hexes[len(hexes) // 2]
    trial = entered(state, piece, start)
    mover, situation = trial.pieces[piece.id], Situation(trial, piece.side)
    paths = situation.pathfinder.paths_to(mover, situation.mission(mover).goal)
    step = scenario.ground.costs["clear"][piece.type.mobility]

    def cost(hex: Hex) -> float:
        apart = max(distance(hex, start) - 1, 0) if comrades else 0
        march = (paths.cost(hex) + paths.penalties.get(hex, 0)) / step
        danger = situation.danger.at(mover._replace(at=hex), hex) if piece.type.is_unit else 0
        return march + _APART * apart + _DANGER * danger

    return min(hexes, key=cost)
