"""The parts of a battle that a forecast never changes, as tables that it can look up in bulk.

Units are numbered with all of side 0 first. A table by unit has a second axis of length 1, so that
it broadcasts over forecasts.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from statistics import fmean

import numpy as np

from sangar.core.victory import VictoryRecord
from sangar.games.over_the_top.bots.belief import missing_units
from sangar.games.over_the_top.bots.firepower import COVERS, firepower_of, morale_chance
from sangar.games.over_the_top.bots.goals import Stakes, goals_of
from sangar.games.over_the_top.bots.ground import UNIT_RADIUS, Array, ground_of, lines_of
from sangar.games.over_the_top.bots.routes import NEVER, routes_for
from sangar.games.over_the_top.rules.army import Purchase, Unit, crewmen
from sangar.games.over_the_top.rules.conditions import is_counted
from sangar.games.over_the_top.rules.fog_of_war import CLOSE_BY
from sangar.games.over_the_top.rules.markers import Markers, ground_with
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State

_RIFLE, _LONG = 600, 1000
"""Ranges."""


class Battle:
    def __init__(self, scenario: Scenario, markers: Markers, units: tuple[Unit, ...]) -> None:
        self.scenario, self.markers, self.units = scenario, markers, units
        self.sides, self.rules = list(scenario.sides), scenario.rules
        self.number = {unit.id: n for n, unit in enumerate(units)}
        split = sum(unit.side == self.sides[0] for unit in units)
        self.armies = slice(0, split), slice(split, len(units))
        self.ground = ground = ground_of(scenario)
        self.goals = goals_of(scenario)
        marked = ground_with(scenario, markers)
        self.lines = lines_of(ground, marked)
        self.close_by = ground.line_at(CLOSE_BY + BASE + 2 * UNIT_RADIUS)
        """On a line below this one, a concealed unit is seen."""
        self._stakes: dict[object, Stakes] = {}

        self.size = self._by_unit(lambda unit: unit.strength or unit.bought.size, np.intp)
        """When the game began."""
        self.shaken_at = self._by_unit(lambda unit: unit.bought.type.size // 2, np.intp)
        self.move = self._by_unit(lambda unit: unit.bought.type.move, np.intp)
        self.takes_cover = self._by_unit(lambda unit: unit.bought.type.takes_cover, np.intp)
        self.toughness = self._by_unit(lambda unit: 1 + unit.bought.type.armour / 2, np.float32)
        self.morale = self._by_unit(lambda unit: morale_chance(unit.bought), np.float32)
        self.morale_in_cover = self._by_unit(
            lambda unit: morale_chance(unit.bought, in_cover=True), np.float32
        )
        self.short_range = self._by_unit(lambda unit: _short_range(unit.bought), np.float32)
        self.counted = np.array(
            [
                [[u.side == side and is_counted(c, u) for u in units] for side in self.sides]
                for c in scenario.conditions
            ]
        )
        """By condition, side and unit: whether its losses and exits count."""
        self.bounty = self._by_unit(self._bounty, np.float32)
        self._add_firepower()
        self._add_routes()

    def units_of(self, side: int) -> range:
        return range(len(self.units))[self.armies[side]]

    def stakes(self, side: int, record: VictoryRecord, turn: int) -> Stakes:
        if (key := (side, turn, *record.earned)) not in self._stakes:
            self._stakes[key] = self.goals.stakes(side, record, turn)
        return self._stakes[key]

    def _by_unit(self, value: Callable[[Unit], float], kind: type) -> Array:
        return np.array([value(unit) for unit in self.units], kind)[:, None]

    def _bounty(self, unit: Unit) -> float:
        """How much its losses count for conditions: most where they count only its type."""
        return sum(
            1 if condition.kinds else 0.2
            for condition in self.scenario.conditions
            if is_counted(condition, unit)
            and (condition.suffers_at_most if condition.side == unit.side else condition.inflicts)
            is not None
        )

    def _add_firepower(self) -> None:
        """Joins the units' tables, so that a unit's row is `first_row` plus its strength."""
        armours = tuple(sorted({unit.bought.type.armour for unit in self.units} - {0}))
        self.defences = COVERS + len(armours)
        self.armour = self._by_unit(
            lambda u: COVERS + armours.index(u.bought.type.armour) if u.bought.type.armour else 0,
            np.intp,
        )
        """Its defence, if it takes no cover."""
        kinds = list(dict.fromkeys((unit.bought, unit.used) for unit in self.units))
        rules, step = self.scenario.rules, self.ground.step
        tables = [firepower_of(*kind, rules, armours, step) for kind in kinds]
        starts = np.cumsum([0, *(len(table.usual) for table in tables)])
        first_rows = dict(zip(kinds, starts, strict=False))
        self.first_row = self._by_unit(lambda unit: first_rows[unit.bought, unit.used], np.intp)
        self.volley, self.after_a_move, self.charging, self.charged, self.usual_kills = (
            np.concatenate(parts) for parts in zip(*tables, strict=True)
        )

    def _add_routes(self) -> None:
        goals, gaps = self.goals, self.markers.gaps
        kinds = dict.fromkeys(unit.bought.type for unit in self.units)
        by_kind = {kind: routes_for(self.ground, kind, gaps) for kind in kinds}
        self.routes = [by_kind[unit.bought.type] for unit in self.units]
        distinct = list(dict.fromkeys(self.routes))
        marches = [[*map(routes.into_a_goal, goals.posts, goals.distance)] for routes in distinct]
        self.moves_to = np.array([[march.moves for march in row] for row in marches])
        """By routes, goal and post."""
        self.next_post = np.array([[march.next_post for march in row] for row in marches])
        first = np.array([distinct.index(routes) for routes in self.routes]) * len(goals.all)
        self.march_row = (first + np.arange(len(goals.all))[:, None]) * self.ground.size
        """By goal and unit: where its posts start in `moves_to` and `next_post`, taken flat."""
        self.delay = np.array([[*self._delays(unit)] for unit in self.units], np.float32).T
        """By goal and unit: the moves that it needs besides the march."""

    def _delays(self, unit: Unit) -> Iterable[int]:
        for goal in self.goals.all:
            may_exit = goal.exit and goal.exit.side == unit.side and is_counted(goal.exit, unit)
            yield 0 if not goal.exit else 1 if may_exit else NEVER


def _short_range(bought: Purchase) -> float:
    """Near 1 for a unit that fights at close quarters, 0 for riflemen, and below for a battery."""
    ranges = [bought.type.weapon.range or _LONG] * (bought.size - crewmen(bought.teams))
    ranges += [min(arm.range or _LONG, _LONG) for arm in bought.teams for _ in range(arm.crew)]
    return 1 if bought.type.mounted else 1.5 * (1 - min(fmean(ranges), _LONG) / _RIFLE)


def battle_of(state: State) -> Battle:
    """For a state as some viewer knows it, with stand-ins for the units that it has never seen."""
    used = tuple([unit.used for unit in state.units.values()])
    return _battle(state.scenario, state.markers, used, missing_units(state))


@lru_cache(maxsize=6)
def _battle(
    scenario: Scenario,
    markers: Markers,
    used: tuple[tuple[str, ...], ...],
    guesses: tuple[Unit, ...],
) -> Battle:
    known = [unit._replace(used=ids) for unit, ids in zip(scenario.units, used, strict=True)]
    first = next(iter(scenario.sides))
    return Battle(
        scenario, markers, tuple(sorted([*known, *guesses], key=lambda u: u.side != first))
    )
