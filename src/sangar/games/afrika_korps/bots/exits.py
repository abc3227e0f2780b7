"""Where it pays to leave the map, and when."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from sangar.games.afrika_korps.bots.routes import Navigator
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.setup import opening_position

_TO_SPARE = 2
"""The turns allowed for breaking off, and for stepping off the map."""


class WayOut(NamedTuple):
    rate: int
    """The points for each step that leaves."""
    edge: tuple[Hex, ...]


def ways_out(scenario: Scenario, side: str) -> list[WayOut]:
    if not (rates := scenario.sides[side].exit_points if scenario.rules.exit else {}):
        return []
    columns, rows = scenario.grid.columns, scenario.grid.rows
    edges = {
        "north": range(101, 100 * columns + 2, 100),
        "south": range(100 + rows, 100 * columns + rows + 1, 100),
        "west": range(101, 101 + rows),
        "east": range(100 * columns + 1, 100 * columns + rows + 1),
    }
    return [WayOut(rate, tuple(edges[edge])) for edge, rate in rates.items() if rate > 0]


@lru_cache(maxsize=8)
def time_to_withdraw(scenario: Scenario, side: str) -> float | None:
    """The turns left at which a rearguard sets out, or None if the side is no rearguard.

    A rearguard's ground is worth more than its escape, so it stays as long as its slowest can. The
    time hangs on the scenario alone: one that shifted with the enemy would turn the march back.
    """
    if not (ways := ways_out(scenario, side)):
        return None
    rate, edge = max(ways)
    held = [objective for objective in scenario.objectives if objective.held_by == side]
    army = [p for p in scenario.pieces.values() if p.side == side and p.type.is_combat]
    # A hex that changes hands moves the margin by twice its points.
    if 2 * sum(objective.points for objective in held) <= rate * sum(p.steps for p in army):
        return None
    navigator = Navigator(opening_position(scenario))
    marches = (navigator.turns(p._replace(at=goal.hex), edge) for p in army for goal in held)
    return _TO_SPARE + max((turns for turns in marches if turns < inf), default=0)
