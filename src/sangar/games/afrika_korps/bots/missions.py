"""Reading the victory terms, and giving each band something to do about them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf
from operator import le
from typing import Literal, NamedTuple

from sangar.games.afrika_korps.bots.bands import Band, conveyance
from sangar.games.afrika_korps.bots.exits import time_to_withdraw, ways_out
from sangar.games.afrika_korps.bots.routes import Navigator
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import is_entrenched
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.sight import threat_range
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.victory import score_parts

_ALARM = 3
"""A hex needs a guard when the enemy is within so many turns of it."""
_COMPANY = 6
"""So many steps sent to a defended goal halve its worth to the next band."""


class Mission(NamedTuple):
    kind: Literal["take", "hold", "hunt", "exit", "work", "escort"]
    goal: tuple[Hex, ...]
    """Any one of these will do."""


class _Goal(NamedTuple):
    """A hex that scores, as every band sees it."""

    mission: Mission
    points: float
    share: float
    """Of its points, what is there to be won or lost."""
    defenders: int
    """The enemy's steps near it."""


def stay(piece: Piece) -> Mission:
    return Mission("hold", (piece.at,))


class Aims:
    """What one side stands to gain and to lose."""

    def __init__(self, state: State, side: str, navigator: Navigator) -> None:
        scenario = state.scenario
        self.state, self.side, self._navigator = state, side, navigator
        enemy = scenario.enemy_of[side]
        self.enemies = [p for p in state.army(enemy) if p.type.is_unit and not p.aboard]
        self.turns_left = scenario.turns - state.turn + 1
        self.scoring_hexes = points_at_stake(scenario)
        lead = sum(score_parts(state, side)) - sum(score_parts(state, enemy))
        self.ahead = lead > scenario.margin
        self.escapes = ways_out(scenario, enemy)
        notice = time_to_withdraw(scenario, side)
        self._withdrawing = notice is not None and self.turns_left <= notice
        self._exits = ways_out(scenario, side) if notice is None or self._withdrawing else []
        self._enemy_hexes = [e.at for e in self.enemies]
        apart = {hex: scenario.grid.distances(hex, self._enemy_hexes) for hex in self.scoring_hexes}
        strides = [*map(self._stride, self.enemies)]
        self.beset = {hex for hex in self.scoring_hexes if any(map(le, apart[hex], strides))}
        self._goals = [self._goal(hex, apart[hex]) for hex in self.scoring_hexes]

    def guards(self) -> list[Piece]:
        """One unit on each hex of ours that the enemy could soon take, troops for choice.

        A side that withdraws will not be back, so it leaves one on every hex.
        """
        found = []
        for hex in sorted(self.scoring_hexes if self._withdrawing else self.beset):
            able = [u for u in self.state.units(hex, self.side) if u.type.is_combat]
            if able:
                found.append(min(able, key=lambda u: (u.demoralised, u.type.kind != "foot")))
        return found

    def share_out(self, bands: list[Band]) -> list[Mission]:
        """The best offer is taken first, and a goal is worth less for the bands already sent."""
        offers = {n: list(self._offers(band)) for n, band in enumerate(bands)}
        sent: dict[Mission, float] = defaultdict(float)
        given: dict[int, Mission] = {}
        for n in sorted(offers, key=lambda n: -max(offer[0] for offer in offers[n])):
            _, mission = max(offers[n], key=lambda offer: offer[0] / (1 + sent[offer[1]]))
            given[n] = mission
            if mission.kind != "exit":
                opposed = mission.kind == "hunt" or mission.goal[0] in self.beset
                sent[mission] += _steps(bands[n].units) / (_COMPANY if opposed else 1)
        return [given[n] for n in offers]

    def _offers(self, band: Band) -> Iterator[tuple[float, Mission]]:
        """Each mission that the band has time for, with its points over the turns it takes."""
        yield 0.001, stay((band.units or band.leaders)[0])
        if not band.units:
            return
        movers = [conveyance(self.state, unit) for unit in band.units]
        scouts, steps = [m for m in movers if m.type.move] or movers[:1], _steps(band.units)
        exits = [
            (rate * steps / 2, Mission("exit", edge))
            for rate, edge in self._exits
            if self._turns(scouts, edge) < self.turns_left and self._may_leave(band, rate)
        ]
        if exits and self._withdrawing:
            yield from exits
            return
        for goal, turns in zip(self._goals, self._marches(scouts), strict=True) if steps else ():
            if turns <= self.turns_left + 0.4:
                share = goal.share * (steps / (steps + goal.defenders / 2))
                yield share * goal.points / (2 + turns), goal.mission
        yield from exits
        scout = scouts[0]
        if (self.escapes or not self.ahead) and (prey := self._prey(band, scout)):
            turns = self.state.scenario.grid.distance(scout.at, prey.at) / max(scout.type.move, 1)
            rate = self.state.scenario.sides[self.side].loss_rate
            points = 0.1 + rate * (1.5 if self.escapes else 0.4)
            yield points / (2 + turns), Mission("hunt", (self._ambush(scout, prey),))

    def _goal(self, hex: Hex, apart: list[int]) -> _Goal:
        ours = self.state.control.get(hex) == self.side
        return _Goal(
            Mission("hold" if ours else "take", (hex,)),
            self.scoring_hexes[hex],
            self._share_at_risk(hex) if ours else 1,
            _steps([enemy for enemy, n in zip(self.enemies, apart, strict=True) if n <= 2]),
        )

    def _marches(self, scouts: list[Piece]) -> Iterable[float]:
        """The turns to each prize."""
        if not scouts[0].type.move:
            return [self._turns(scouts, (hex,)) for hex in self.scoring_hexes]
        hexes = tuple(self.scoring_hexes)
        each = [self._navigator.turns_to_each(scout, hexes) for scout in scouts]
        return map(min, zip(*each, strict=True))

    def _turns(self, scouts: list[Piece], goal: tuple[Hex, ...]) -> float:
        """For the foremost, so that a band that has set out keeps on. A gun counts on a tow."""
        first = scouts[0]
        if first.type.move or first.at in goal:
            return min([self._navigator.turns(scout, goal) for scout in scouts])
        tows = [u for u in self.state.units(first.at, self.side) if u.type.is_transport]
        return 2 + self._navigator.turns(tows[0], goal) if tows else inf

    def _may_leave(self, band: Band, rate: int) -> bool:
        """The last to leave hand every hex to the enemy."""
        held = sum(
            n for hex, n in self.scoring_hexes.items() if self.state.control.get(hex) == self.side
        )
        steps = _steps(band.units)
        return rate * steps > 2 * held or steps < _steps(self.state.army(self.side))

    def _prey(self, band: Band, scout: Piece) -> Piece | None:
        """The nearest enemy that the band can hurt."""
        apart = self.state.scenario.grid.distances(scout.at, self._enemy_hexes)
        hunters = [unit._replace(aboard=None) if unit.aboard else unit for unit in band.units]
        nearest = (self.enemies[n] for n in sorted(range(len(apart)), key=apart.__getitem__))
        return next((e for e in nearest if any(threat_range(u, e) for u in hunters)), None)

    def _ambush(self, hunter: Piece, prey: Piece) -> Hex:
        """Where a prey that is running for the edge can first be met."""
        if not (self.escapes and prey.type.move):
            return prey.at
        distance, (_, edge) = self.state.scenario.grid.distance, max(self.escapes)
        ours, theirs = (self._hexes_a_turn(piece) for piece in (hunter, prey))
        for n, hex in enumerate(self._navigator.way(prey, edge).path(prey.at)):
            if (distance(hunter.at, hex) - 1) * theirs <= n * ours:
                return hex
        return prey.at

    def _hexes_a_turn(self, piece: Piece) -> float:
        clear = self.state.scenario.ground.costs["clear"][piece.type.mobility]
        return piece.type.move * POINT / clear

    def _share_at_risk(self, hex: Hex) -> float:
        """Of the points of a hex that is ours. A side that is behind must venture more."""
        if hex not in self.beset:
            return 0.1
        return 0.6 if self.ahead else 0.3

    def _stride(self, enemy: Piece) -> int:
        """How far off it besets a hex. Troops in their trenches, and broken ones, are slow."""
        slow = enemy.demoralised or enemy.dug_in or is_entrenched(self.state, enemy)
        return enemy.type.move * (1 if slow else min(self.turns_left, _ALARM))


def _steps(units: Iterable[Piece]) -> int:
    return sum(unit.steps for unit in units if unit.type.is_combat and not unit.demoralised)


@lru_cache(maxsize=4)
def points_at_stake(scenario: Scenario) -> Mapping[Hex, float]:
    """The points that hang on each hex. Denying the enemy a condition is as good as meeting one."""
    points = dict.fromkeys(scenario.scoring_hexes, 0.0)
    for objective in scenario.objectives:
        points[objective.hex] += objective.points
    for condition in scenario.conditions:
        for hex in condition.holds:
            points[hex] += condition.points / len(condition.holds)
    return {hex: worth for hex, worth in points.items() if worth > 0}
