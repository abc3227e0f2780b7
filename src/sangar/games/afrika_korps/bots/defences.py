"""Chooses where to lay defences, once the pieces are set up."""

from collections import Counter
from collections.abc import Callable
from random import Random

from sangar.games.afrika_korps.bots.free_setup import is_artillery
from sangar.games.afrika_korps.bots.front import Front
from sangar.games.afrika_korps.rules.defences import has_room, left_to_lay
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import DefenceOrder
from sangar.games.afrika_korps.rules.scenario import DefenceKind
from sangar.games.afrika_korps.rules.state import State

_CHANCE = 3.5
_SHARING = 0.9
"""Against each hex of a belt that already covers the same objective, so that all get some."""
_STANDING_OFF: dict[DefenceKind, int] = {"wire": 1, "mines": 2, "dummy": 2}
"""The best distance from the nearest defender: wire stops an assault, and mines are under fire."""


def next_defence(state: State, random: Random) -> DefenceOrder | None:
    """Dummies come last, and so extend the real minefields."""
    zone = state.scenario.defence_zones[state.side]
    for kind, left in left_to_lay(state, state.side).items():
        if left and (hexes := [hex for hex in zone if has_room(state, kind, hex)]):
            worth = _as_shelter(state) if kind == "entrenchment" else _as_barrier(state, kind)
            values = {hex: worth(hex) + _CHANCE * random.random() for hex in hexes}
            return DefenceOrder("lay", kind, max(values, key=values.__getitem__))
    return None


def _posts(state: State, front: Front) -> list[Hex]:
    """The hexes to protect: those that score and those of troops, or else any piece's."""
    army = state.army(state.side)
    troops = [p for p in army if p.type.is_troops and not p.aboard and not is_artillery(p)]
    posts = [*front.held, *(unit.at for unit in troops)]
    others = [piece.at for piece in army] or state.scenario.defence_zones[state.side][:1]
    return list(dict.fromkeys(posts or others))


def _as_shelter(state: State) -> Callable[[Hex], float]:
    front = Front(state)
    posts = front.held or _posts(state, front)

    def worth(hex: Hex) -> float:
        troops = [unit for unit in state.units(hex, state.side) if unit.type.is_troops]
        sheltered = sum(1 if unit.dug_in else 2 for unit in troops)
        return 10 * bool(troops) + sheltered + 3 * (hex in front.held) - front.gap(posts, [hex]) / 2

    return worth


def _as_barrier(state: State, kind: DefenceKind) -> Callable[[Hex], float]:
    """The enemy's best ways avoid the mines laid so far, so each new one blocks the next best."""
    front, grid = Front(state), state.scenario.grid
    posts, mines = _posts(state, front), state.obstacles.minefields
    belt = state.obstacles.wire if kind == "wire" else mines
    traffic: dict[Hex, float] = {}
    for post in posts:
        for hex in front.approach(post):
            traffic[hex] = traffic.get(hex, 0) + (2 if post in front.held else 1)

    def covers(hex: Hex) -> Hex:
        return min(front.held or posts[:1], key=lambda goal: grid.distance(hex, goal))

    covered = Counter(map(covers, belt))
    foremost = min(map(front.depth, front.held or posts[:1]))

    def worth(hex: Hex) -> float:
        apart, nearest = min(zip(grid.distances(hex, posts), posts, strict=True))
        if not apart or hex in state.stacks:
            return -100
        if kind == "mines" and mines.get(hex) == 1:
            return 6  # one die stops too little
        forward = (front.depth(nearest) - front.depth(hex)) / apart
        links = [other for other in grid.neighbours[hex] if other in belt]
        thickens = any(other in grid.neighbours[link] for link in links for other in links)
        in_file = links and all(front.gap(posts, [link]) != apart for link in links)
        goal = covers(hex)
        return (
            min(traffic.get(hex, 0), 4) / 2
            - _SHARING * covered[goal]
            - (front.depth(goal) - foremost) / 2
            + 2 * max(min(forward, 1), -1)
            + (-2 if thickens or in_file else 1.5 * bool(links))
            - 2 * abs(apart - _STANDING_OFF[kind])
            - 3 * (hex in belt)
        )

    return worth
