"""A position as arrays by unit and by goal: all that the copies of a forecast have in common."""

from collections.abc import Iterable

import numpy as np

from sangar.games.afrika_korps.bots.firepower import profiles
from sangar.games.afrika_korps.bots.forces import Forces, standing_off
from sangar.games.afrika_korps.bots.forecast.hexes import (
    MOST_HEXES,
    Array,
    Pace,
    ends_of_moves,
    lines_in,
    marches,
    pace_of,
)
from sangar.games.afrika_korps.bots.forecast.odds import MOST_MINES, Odds, odds_of
from sangar.games.afrika_korps.bots.forecast.roster import Roster
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.bombardment import MOST_BATTERIES
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck

_MOST_UNITS, _MOST_SORTS, _MOST_GOALS = 80, 36, 12
_RETREAT = 8
"""The hexes within which a unit looks for its rear."""
_TURNS_TO_FILL = 5
"""For a ditch on which no work has been done, with the march to it."""
_WHOLE_DITCH = 15
_NEVER = 10_000


def can_forecast(forces: Forces) -> bool:
    """Whether there is a fight, and it is small enough for the tables."""
    if not (forces.ours.units and forces.theirs.units) or len(forces.map.hexes) > MOST_HEXES:
        return False
    roster = Roster(forces)
    return len(roster.units) <= _MOST_UNITS and len(roster.sorts) <= _MOST_SORTS


class Battle(Roster):
    """Values are in the steps of `Weights`, and hexes are indexes."""

    def __init__(self, forces: Forces) -> None:
        super().__init__(forces)
        self.forces, self.map = forces, forces.map
        self.size = len(self.map.hexes) + 1
        self.off_map = self.size - 1
        self.variants = self.odds_in(self.state.turn).variants
        self._set_places()
        self._set_paces()
        self._set_worth()
        self._set_goals()
        self._set_ground()

    def odds_in(self, turn: int) -> Odds:
        scenario = self.state.scenario
        weather = scenario.rules.weather(turn, self.state.weather_change)
        return odds_of(profiles(scenario, weather).firepower, self.sorts)

    def barrages(self, side: int, turn: int) -> list[int]:
        """The strength of each that the side can call in a turn."""
        state, id = self.state, self.sides[side].side
        terms = state.scenario.sides[id]
        on_call = (battery.strength for battery in terms.batteries if turn in battery.turns)
        fired = state.this_turn.batteries.count(id) if turn == state.turn else 0
        left = sorted((*terms.offboard, *on_call), reverse=True)[fired:]
        return [sum(left[n : n + MOST_BATTERIES]) for n in range(0, len(left), MOST_BATTERIES)]

    def turns_between(self, paces: Array, starts: Array, ends: Array) -> Array:
        pairs = self.marches.rows.take(paces) + starts * self.size + ends
        return np.asarray(self.marches.costs.take(pairs) * self._slowness.take(paces))

    def end_of_move(self, paces: Array, starts: Array, ends: Array, is_half: Array | int) -> Array:
        pairs = ((2 * paces + is_half) * self.size + starts) * self.size + ends
        return np.asarray(self.marches.ends.take(pairs))

    def nearest_exit(self, units: Array, at: Array) -> Array:
        return np.asarray(self._exits.take(units * self.size + at))

    def step_towards(self, starts: Array, ends: Array) -> Array:
        return np.asarray(self._steps.take(starts * self.size + ends))

    def _indexes(self, hexes: Iterable[Hex]) -> Array:
        return np.array([self.map.index[hex] for hex in hexes], np.intp)

    def _set_places(self) -> None:
        state, units, frozen = self.state, self.units, self.state.frozen()
        self.at = self._indexes(unit.at for unit in units)
        self.is_waiting = np.array([not state.pieces[unit.id].at for unit in units])
        delays = [force.delay[unit.id] for force, unit in zip(self._forces, units, strict=True)]
        is_held = self.is_waiting | [unit.id in frozen for unit in units]
        self.first_turn = state.turn + (delays * is_held).astype(int)
        self.is_spent = np.array([state.pieces[unit.aboard or unit.id].spent for unit in units])
        self.digging = np.array([unit.digging for unit in units])
        self.is_exposed = np.array([unit.exposed for unit in units])
        self.stand_off = np.array([standing_off(unit) for unit in units])
        rears = []
        for army, enemy in zip(self.armies, reversed(self.sides), strict=True):
            danger = np.mean([self.map.distances(unit.at) for unit in enemy.units], 0)
            for unit in units[army]:
                rears.append(
                    np.argmax(np.where(self.map.distances(unit.at) <= _RETREAT, danger, 0))
                )
        self.rear = np.array(rears)

    def _set_paces(self) -> None:
        state = self.state
        kinds = [piece.type for piece in state.scenario.pieces.values() if piece.type.is_unit]
        each = {kind: pace_of(state, kind) for kind in {*kinds, *self.variants.types} if kind.move}
        paces = tuple(sorted(set(each.values()))) or (pace_of(state, kinds[0]),)
        self.marches = marches(self.map, paces)
        self._steps = ends_of_moves(self.map, Pace("foot", (), 0))
        self._slowness = np.array([1 / max(pace.allowance, 1) for pace in paces], np.float32)
        self.pace = np.array([paces.index(each.get(k, paces[0])) for k in self.variants.types])
        """By variant, like `can_move`."""
        self.can_move = np.array([kind.move > 0 for kind in self.variants.types])

    def _set_worth(self) -> None:
        """Each is for one step. Only `loss_points` and `exit_points` are in points."""
        forces, scenario, units = self.forces, self.state.scenario, self.units
        rates = [scenario.sides[scenario.enemy_of[unit.side]].loss_rate for unit in units]
        self.loss_points = np.multiply(rates, [*map(victory.step_value, units)])
        self.use = np.array([forces.worth[unit.id].use for unit in units])
        self.worth = np.array([sum(forces.worth[unit.id]) for unit in units], np.float32)
        powers = {u.id: n for f in self.sides for u, n in zip(f.units, f.power, strict=True)}
        self.power = [powers.get(unit.id, 0) for unit in units] / self.variants.health[self.afoot]
        self.exit_points, self.exit_worth = np.zeros((2, len(units)))
        self.exit_turn, self.corners = 0 * self.at, np.array([self.at, self.at])
        self._exits = np.repeat(self.at[:, None], self.size, 1)
        for n, unit in enumerate(units):
            if way := self._forces[n].exits.get(unit.id):
                edge, starts = self._indexes(way.hexes), np.arange(self.size)[:, None]
                turns = self.turns_between(self.pace[self.riding[n]], starts, edge)
                turns += lines_in(self.state, 0).apart[:, edge] / 1000
                self._exits[n], self.corners[:, n] = edge[turns.argmin(1)], edge[[0, -1]]
                self.exit_turn[n] = self.state.turn + way.turns_left - 1
                self.exit_worth[n] = way.rate / forces.scale
                points = max(scenario.sides[unit.side].exit_points.values(), default=0)
                self.exit_points[n] = points * unit.type.is_combat

    def _set_goals(self) -> None:
        state, stakes = self.state, self.forces.ours.stakes
        self.hexes = sorted(stakes.hexes, key=lambda hex: -stakes.hexes[hex])[:_MOST_GOALS]
        self.goals = self._indexes(self.hexes)
        self.hunt, self.exit, self.wait = range(len(self.hexes), len(self.hexes) + 3)
        self.stake = np.array([stakes.hexes[hex] for hex in self.hexes]) / self.forces.scale
        self.last_turn = np.array([state.turn + stakes.turns_left(h) - 1 for h in self.hexes], int)
        self.control = np.array([self._controller(hex) for hex in self.hexes], int)
        """1 if it is ours, -1 if it is theirs, or else 0."""

    def _controller(self, hex: Hex) -> int:
        state, ours = self.state, self.forces.ours
        if ours.stakes.is_ours(hex):
            return 1
        return -1 if hex in state.control or hex not in state.scenario.scoring_hexes else 0

    def _set_ground(self) -> None:
        """Each is by hex."""
        state, odds = self.state, self.odds_in(self.state.turn)
        _, ditches, mines, _ = state.obstacles
        self.is_sheltered = np.append(self.map.sheltered, False)
        self.is_entrenched = np.isin(np.arange(self.size), self._indexes(state.entrenchments))
        self.hazard = np.zeros(self.size, np.intp)
        for hex in state.scenario.ground.marsh:
            if sixths := round(6 * chance_of_wreck(state, hex)):
                self.hazard[self.map.index[hex]] = odds.wreck + sixths - 1
        for hex, strength in mines.items():
            self.hazard[self.map.index[hex]] = odds.mines + min(max(strength, 1), MOST_MINES) - 1
        self.has_ditches = bool(ditches)
        self.opens = np.zeros((2, self.size))
        """By side: the first turn in which its vehicles can enter."""
        for side, force in enumerate(self.sides):
            can_fill = any(unit.type.fills_ditch for unit in force.units)
            for hex, done in ditches.items():
                turns = _TURNS_TO_FILL * (1 - done / _WHOLE_DITCH) if can_fill else _NEVER
                self.opens[side, self.map.index[hex]] = state.turn + turns
