"""The units of a forecast, ours first, each with its team, its carrier and its sort."""

from collections.abc import Sequence

import numpy as np

from sangar.games.afrika_korps.bots.forces import Force, Forces
from sangar.games.afrika_korps.bots.forecast.hexes import Array
from sangar.games.afrika_korps.bots.forecast.odds import Sort, variant_of
from sangar.games.afrika_korps.bots.missions import teams
from sangar.games.afrika_korps.rules.pieces import MORALE_STATES, Piece
from sangar.games.afrika_korps.rules.surrender import DEMANDING_SIDE, YIELD_TO_TANKS

OURS, THEIRS = 0, 1


class Roster:
    """Arrays are by unit."""

    def __init__(self, forces: Forces) -> None:
        self.state, self.sides = forces.state, (forces.ours, forces.theirs)
        ours, theirs = map(self._units_of, (OURS, THEIRS))
        self.units = [*ours, *theirs]
        self.number = {unit.id: n for n, unit in enumerate(self.units)}
        self.armies = slice(0, len(ours)), slice(len(ours), len(self.units))
        self.side = np.array([OURS] * len(ours) + [THEIRS] * len(theirs))
        self.sign = 1 - 2 * self.side
        self._forces = [self.sides[side] for side in self.side]
        self._carriers = [f.carrier_for(u) for f, u in zip(self._forces, self.units, strict=True)]
        self.spotters = [self._spotters(force) for force in self.sides]
        self._set_variants()

    def _units_of(self, side: int) -> list[Piece]:
        """Its combat units, and those of its empty carriers that fight or that score."""
        force, enemy = self.sides[side], self.sides[1 - side]
        loaded = {unit.aboard for unit in force.units}
        return force.units + [
            piece
            for piece in force.pieces.values()
            if piece.type.is_transport and piece.id not in loaded
            if piece.type.kind == "apc" or piece.id in force.exits or enemy.stakes.bounty(piece)
        ]

    def _set_variants(self) -> None:
        leaders: dict[str, list[Piece]] = {}
        every_team = [team for force in self.sides for team in teams(self.state, force)]
        self.team = np.full(len(self.units), len(every_team))
        for n, team in enumerate(every_team):
            for unit in (piece for piece in team if piece.id in self.number):
                self.team[self.number[unit.id]] = n
                leaders[unit.id] = [p for p in team if p.counter.tank_leader or p.type.rank]
        afoot = [self._sort(unit, leaders.get(unit.id, ())) for unit in self.units]
        riding = [
            Sort(carrier.type, carrier.counter.morale, sort.is_led, load=unit.steps)
            if carrier
            else sort
            for unit, carrier, sort in zip(self.units, self._carriers, afoot, strict=True)
        ]
        self.sorts = sorts = tuple(dict.fromkeys([*afoot, *riding]))
        self.afoot = np.array(
            [
                variant_of(sorts.index(sort), unit.reduced, MORALE_STATES.index(unit.state))
                for unit, sort in zip(self.units, afoot, strict=True)
            ]
        )
        mounted = [variant_of(sorts.index(sort), 0, 0) for sort in riding]
        self.riding = np.where([*map(bool, self._carriers)], mounted, self.afoot)
        """Like `afoot`, a variant. For a unit with no carrier they are the same."""
        self.is_aboard = np.array([bool(unit.aboard) for unit in self.units])

    def _sort(self, unit: Piece, leaders: Sequence[Piece]) -> Sort:
        scenario, rules = self.state.scenario, self.state.scenario.rules
        rally = max((leader.counter.rally for leader in leaders), default=0)
        full, reduced = (level + rally for level in unit.counter.morale)
        is_tank, surrenders = unit.type.kind == "tank", rules.surrender and unit.nation.surrenders
        whole = scenario.pieces[unit.id].type
        return Sort(
            whole if whole.kind == unit.type.kind else unit.type,
            (full, reduced),
            is_led=bool(leaders),
            is_efficient=is_tank and unit.nation.counts_as in rules.efficient,
            demands=is_tank and rules.surrender and unit.side == DEMANDING_SIDE,
            yields=tuple(YIELD_TO_TANKS[rules.surrender_to_tanks]) if surrenders else (),
        )

    def _spotters(self, force: Force) -> Array:
        """A leader sees what the unit nearest to him does."""
        distance = self.state.scenario.grid.distance
        nearest = {
            min(force.units, key=lambda u: (u.type.is_vehicle, distance(u.at, leader.at))).id
            for leader in force.pieces.values()
            if not leader.type.is_unit
        }
        return np.array(sorted(self.number[id] for id in nearest), np.intp)
