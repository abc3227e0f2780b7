"""Reading the victory terms, and giving each band something to do about them."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Literal, NamedTuple

from sangar.afrika_korps.rules.hexes import Hex
from sangar.afrika_korps.rules.pieces import Piece
from sangar.afrika_korps.rules.sight import threat_range
from sangar.afrika_korps.rules.state import State
from sangar.afrika_korps.rules.victory import score_parts
from sangar.afrika_korps.tactics.bands import Band, conveyance
from sangar.afrika_korps.tactics.routes import Navigator

_ALARM = 3
"""A hex needs a guard when the enemy is within so many turns of it."""


class Mission(NamedTuple):
    kind: Literal["take", "hold", "hunt", "exit", "work"]
    goal: tuple[Hex, ...]
    """Any one of these will do."""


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
        self.prizes = _prizes(state)
        lead = sum(score_parts(state, side)) - sum(score_parts(state, enemy))
        self._must_fight = lead <= scenario.margin or any(
            scenario.sides[enemy].exit_points.values()
        )
        self._exits = _exits(state, side)
        self._beset = {hex for hex in self.prizes if self._is_beset(hex)}

    def guards(self) -> list[Piece]:
        """One unit on each hex of ours that the enemy could soon take, troops for choice."""
        found = []
        for hex in sorted(self._beset):
            able = [u for u in self.state.units(hex, self.side) if u.type.is_combat]
            if able:
                found.append(min(able, key=lambda u: (u.demoralised, u.type.kind != "foot")))
        return found

    def share_out(self, bands: list[Band]) -> list[Mission]:
        """The best offer is taken first, and a goal is worth less for each band already sent."""
        offers = {n: list(self._offers(band)) for n, band in enumerate(bands)}
        given: dict[int, Mission] = {}
        sent: Counter[Mission] = Counter()
        for n in sorted(offers, key=lambda n: -max(worth for worth, _ in offers[n])):
            _, mission = max(offers[n], key=lambda offer: offer[0] / (1 + sent[offer[1]]))
            given[n] = mission
            sent[mission] += mission.kind != "exit"
        return [given[n] for n in offers]

    def _offers(self, band: Band) -> Iterator[tuple[float, Mission]]:
        """Each mission that the band has time for, with its points over the turns it takes."""
        yield 0.001, stay((band.units or band.leaders)[0])
        movers = [conveyance(self.state, unit) for unit in band.units]
        movers = sorted((m for m in movers if m.type.move), key=lambda m: m.type.move)
        if not band.units:
            return
        scout = movers[len(movers) // 2] if movers else band.units[0]
        steps = sum(unit.steps for unit in band.units if unit.type.is_combat)
        for hex, points in self.prizes.items():
            if (turns := self._turns(scout, (hex,))) <= self.turns_left:
                ours = self.state.control.get(hex) == self.side
                share = (0.6 if hex in self._beset else 0.15) if ours else 1
                yield share * points / (2 + turns), Mission("hold" if ours else "take", (hex,))
        for rate, edge in self._exits:
            if (turns := self._turns(scout, edge)) < self.turns_left:
                yield rate * steps / (2 + turns / 2), Mission("exit", edge)
        if self._must_fight and (prey := self._prey(band, scout)):
            turns = self.state.scenario.grid.distance(scout.at, prey.at) / max(scout.type.move, 1)
            rate = self.state.scenario.sides[self.side].loss_rate
            yield (0.1 + 0.5 * rate) / (2 + turns), Mission("hunt", (prey.at,))

    def _turns(self, scout: Piece, goal: tuple[Hex, ...]) -> float:
        """A gun on the ground counts on a tow if there is one at hand."""
        if scout.type.move or scout.at in goal:
            return self._navigator.turns(scout, goal)
        tows = [u for u in self.state.units(scout.at, self.side) if u.type.is_transport]
        return 2 + self._navigator.turns(tows[0], goal) if tows else inf

    def _prey(self, band: Band, scout: Piece) -> Piece | None:
        """The nearest enemy that the band can hurt."""
        distance = self.state.scenario.grid.distance
        hunters = [unit._replace(aboard=None) for unit in band.units]
        nearest = sorted(self.enemies, key=lambda enemy: distance(scout.at, enemy.at))
        return next((e for e in nearest if any(threat_range(u, e) for u in hunters)), None)

    def _is_beset(self, hex: Hex) -> bool:
        distance, turns = self.state.scenario.grid.distance, min(self.turns_left, _ALARM)
        return any(distance(e.at, hex) <= e.type.move * turns for e in self.enemies)


def _prizes(state: State) -> dict[Hex, float]:
    """The points that hang on each hex. Denying the enemy a condition is as good as meeting one."""
    points = dict.fromkeys(state.scenario.prizes, 0.0)
    for objective in state.scenario.objectives:
        points[objective.hex] += objective.points
    for condition in state.scenario.conditions:
        for hex in condition.holds:
            points[hex] += condition.points / len(condition.holds)
    return {hex: worth for hex, worth in points.items() if worth > 0}


def _exits(state: State, side: str) -> list[tuple[int, tuple[Hex, ...]]]:
    """The points a step, and the hexes, of each edge that it pays to leave by."""
    scenario = state.scenario
    columns, rows = scenario.grid.columns, scenario.grid.rows
    edges = {
        "north": range(101, 100 * columns + 2, 100),
        "south": range(100 + rows, 100 * columns + rows + 1, 100),
        "west": range(101, 101 + rows),
        "east": range(100 * columns + 1, 100 * columns + rows + 1),
    }
    rates = scenario.sides[side].exit_points if scenario.rules.exit else {}
    return [(rate, tuple(edges[edge])) for edge, rate in rates.items() if rate > 0]
