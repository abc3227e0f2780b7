"""Terms of victory that no play could meet.

Every estimate errs in the side's favour, so a term that is named here is truly out of its reach.
Such a scenario still opens and plays, since people may have stored one.
"""

from collections.abc import Iterator
from functools import cached_property

from sangar.core import Fault, Message
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.hexes import Edge, Hex, name
from sangar.games.afrika_korps.rules.pieces import UnitType
from sangar.games.afrika_korps.rules.scenario import Condition, Scenario
from sangar.games.afrika_korps.rules.victory import step_value


def victory_faults(scenario: Scenario) -> list[Fault]:
    sides = {side: _Prospects(scenario, side) for side in scenario.sides}
    faults = [fault for side in sides.values() for fault in side.exit_faults()]
    for n, objective in enumerate(scenario.objectives, 1):
        if objective.points and not any(side.can_hold(objective.hex) for side in sides.values()):
            where = {"hex": name(objective.hex), "turns": scenario.turns}
            faults.append(Fault(f"objectives[{n}].hex", Message("unmet.objective-hex", where)))
    for n, condition in enumerate(scenario.conditions, 1):
        for key, cause in sides[condition.side].obstacles(condition):
            faults.append(Fault(f"conditions[{n}].{key}", cause))
    # One term that cannot be met may be the whole reason that a side cannot win.
    return faults or [*_margin_faults(scenario, sides)]


def _margin_faults(scenario: Scenario, sides: dict[str, "_Prospects"]) -> Iterator[Fault]:
    for id, side in sides.items():
        lead = side.best_score() - sides[scenario.enemy_of[id]].sure_score()
        if lead > scenario.margin:
            continue
        if lead > 0:
            facts = {"side": id, "lead": lead, "margin": scenario.margin}
            yield Fault("margin", Message("unmet.margin", facts))
        else:
            yield Fault(f"sides.{id}", Message("unmet.never-ahead", {"side": id}))


class _Prospects:
    """The best that one side could do, with every die its own way and no enemy in its path."""

    def __init__(self, scenario: Scenario, side: str) -> None:
        self._scenario, self._side, self._terms = scenario, side, scenario.sides[side]
        self._units = [p for p in scenario.pieces.values() if p.side == side and p.type.is_unit]
        self._combat_steps = sum(unit.steps for unit in self._units if unit.type.is_combat)
        self._most_inflicted = self._loss_points(scenario.enemy_of[side])

    def can_hold(self, hex: Hex) -> bool:
        held = (goal.hex for goal in self._scenario.objectives if goal.held_by == self._side)
        return hex in held or hex in self._reach

    def exit_faults(self) -> Iterator[Fault]:
        for edge, points in self._terms.exit_points.items():
            if points and not self._can_leave(edge):
                code = "unmet.exit-too-far" if self._scenario.rules.exit else "unmet.exit-barred"
                facts = {"side": self._side, "edge": edge, "turns": self._scenario.turns}
                yield Fault(f"sides.{self._side}.exit_points.{edge}", Message(code, facts))

    def obstacles(self, condition: Condition) -> Iterator[tuple[str, Message]]:
        """Each key of a condition that cannot be met, and why."""
        side, most = self._side, self._most_inflicted
        if condition.inflicts is not None and condition.inflicts > most:
            facts = {"side": side, "asked": condition.inflicts, "most": most}
            yield "inflicts", Message("unmet.inflicts", facts)
        if hexes := [name(hex) for hex in condition.holds if not self.can_hold(hex)]:
            facts = {"side": side, "hexes": hexes, "turns": self._scenario.turns}
            yield "holds", Message("unmet.holds", facts)

    def best_score(self) -> int:
        """A side that destroys its enemy takes every objective, however far."""
        scenario, terms = self._scenario, self._terms
        return (
            terms.loss_rate * self._most_inflicted
            + self._combat_steps * max(terms.exit_points.values(), default=0)
            + sum(objective.points for objective in scenario.objectives)
            + sum(goal.points for goal in scenario.conditions if goal.side == self._side)
        )

    def sure_score(self) -> int:
        """From the conditions that it cannot fail."""
        worst = self._loss_points(self._side)
        return sum(
            points
            for side, points, holds, inflicts, suffers in self._scenario.conditions
            if side == self._side and not holds and not inflicts
            if suffers is None or suffers >= worst
        )

    def _loss_points(self, side: str) -> int:
        pieces = self._scenario.pieces.values()
        return sum(piece.steps * step_value(piece) for piece in pieces if piece.side == side)

    def _can_leave(self, edge: Edge) -> bool:
        grid, allowed = self._scenario.grid, self._scenario.rules.exit
        return allowed and any(edge in grid.edges(hex) for hex in self._reach)

    @cached_property
    def _reach(self) -> set[Hex]:
        """Where a combat unit could be by the end, if all went at the pace of the fastest."""
        scenario, units = self._scenario, self._units
        if not self._combat_steps:
            return set()
        types = [type for unit in units for type in (unit.type, unit.counter.on_foot) if type]
        barred = set(scenario.ground.ocean)
        if all(type.is_vehicle for type in types):
            barred.update(scenario.obstacles.ditches)
        starts = {unit.at or unit.counter.entry for unit in units}.union(self._terms.zone)
        reached = frontier = {hex for hex in starts if hex in scenario.grid}
        first_turn = min(max(unit.counter.arrives, 1) for unit in units)
        steps = (scenario.turns - first_turn + 1) * max(map(self._hexes_a_turn, types))
        if any(unit.counter.arrives for unit in units):
            steps += 1  # a reinforcement may be placed beside its entry hex
        for _ in range(steps):
            around = {other for hex in frontier for other in scenario.grid.neighbours[hex]}
            if not (frontier := around - reached - barred):
                break
            reached |= frontier
        return reached

    def _hexes_a_turn(self, type: UnitType) -> int:
        ground, rules = self._scenario.ground, self._scenario.rules
        if type.kind == "gun":
            return 0  # whatever tows or pushes it is counted
        rows = {"clear": True, "road": ground.roads, "track": ground.tracks}
        rows |= {"wadi": ground.wadi, "salt-marsh": ground.marsh}
        cheapest = min(ground.costs[row][type.mobility] for row, found in rows.items() if found)
        return max((type.move + rules.track_bonus) * POINT // max(cheapest, 1), 1)
