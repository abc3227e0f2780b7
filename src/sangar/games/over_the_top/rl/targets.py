"""Whom a unit can shoot at, remembered: sight is slow, and a volley changes few of the answers."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from sangar.games.over_the_top.legal_orders import volleys
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import Fired, State

Figures: TypeAlias = tuple[Point, ...]


def can_shoot(state: State, unit: Unit, target: Unit) -> bool:
    """For an unbroken unit in its shooting phase."""
    scenario, concerned = state.scenario, [unit, target]
    fired = tuple(volley for volley in state.fired if volley.unit == unit.id)
    spent = {figure for volley in fired for figure in volley.figures}
    if any(weapon.indirect and spent.isdisjoint(crew) for weapon, crew in unit.crews()):
        army = state.army(unit.side)
        if spotter := next((u for u in army if _sees(scenario, u.figures, target.figures)), None):
            concerned.insert(0, spotter)
        else:
            return False  # nobody sees it, the unit itself included
    return _has_volley(scenario, tuple((u.id, u.figures) for u in concerned), unit.id, fired)


@lru_cache(maxsize=1024)
def _has_volley(
    scenario: Scenario, placed: tuple[tuple[str, Figures], ...], id: str, fired: tuple[Fired, ...]
) -> bool:
    """What the rules say on a table that holds only the units concerned."""
    listed = {unit.id: unit for unit in scenario.units}
    units = {name: listed[name].at(figures) for name, figures in placed}
    state = State(scenario, units, {}, "shooting", units[id].side, fired=fired)
    return any(volleys(state, units[id]))


@lru_cache(maxsize=1024)
def _sees(scenario: Scenario, figures: Figures, targets: Figures) -> bool:
    """The piece that blocks one line nearly always blocks the next, so it is tried alone first."""
    sight = screen = Sight(scenario, figures + targets)
    for line in product(figures, targets):
        if screen is not sight and screen.blocker(*line):
            continue
        if piece := sight.blocker(*line):
            screen = Sight(replace(scenario, terrain=(piece,)), figures + targets)
        elif sight.sees(*line):
            return True
    return False
