"""Chooses where reinforcements enter. The rest of each move is then chosen like any other."""

from sangar.games.afrika_korps.bots.evaluation import Situation
from sangar.games.afrika_korps.bots.missions import points_at_stake
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import EnterOrder
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.reinforcements import entered, entrants, open_entry_hexes
from sangar.games.afrika_korps.rules.state import State

# In hexes of marching.
_DANGER = 12
_APART = 1.5
"""For each hex between a piece and the first of its formation, beyond the next."""


def next_entry(state: State) -> EnterOrder | None:
    """Units come on from the slowest, which sets the place, and leaders follow them."""
    for piece in sorted(entrants(state), key=lambda p: (not p.type.is_unit, p.type.move)):
        if hexes := open_entry_hexes(state, piece):
            return EnterOrder(piece.id, (_best_hex(state, piece, hexes),))
    return None


def _best_hex(state: State, piece: Piece, hexes: list[Hex]) -> Hex:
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
