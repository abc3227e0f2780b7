"""What `sangar check` adds to reading a scenario: terms, events and set-ups that cannot work.

Every estimate of a side's reach errs in its favour. A scenario with such a fault still opens and
plays, since people may have stored one.
"""

from collections.abc import Iterator
from functools import cache

from sangar.core import Fault, Message
from sangar.core.victory import Condition
from sangar.files.victory import unreachable
from sangar.games.afrika_korps.files.scenario_events import event_faults
from sangar.games.afrika_korps.files.schema import RulesEntry
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.conditions import is_counted, road_between
from sangar.games.afrika_korps.rules.defences import STRONGEST_MINEFIELD
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import UnitType
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.victory import most_loss_points


def design_faults(scenario: Scenario) -> list[Fault]:
    sides = {side: _Prospects(scenario, side) for side in scenario.sides}
    faults = [fault for side in scenario.sides for fault in _defence_faults(scenario, side)]
    faults += [fault for side in sides.values() for fault in side.exit_faults()]
    for n, objective in enumerate(scenario.objectives, 1):
        if objective.points and not any(side.can_hold(objective.hex) for side in sides.values()):
            where = {"hex": name(objective.hex), "turns": scenario.turns}
            faults.append(Fault(f"objectives[{n}].hex", Message("unmet.objective-hex", where)))
    for n, condition in enumerate(scenario.conditions, 1):
        for key, cause in sides[condition.side].obstacles(condition):
            faults.append(Fault(f"conditions[{n}].{key}", cause))
    faults += unreachable(
        scenario.conditions, scenario.grading, scenario.sides, scenario.turns, scenario.events
    )
    faults += event_faults(scenario, lambda side, hex, turn: sides[side].can_hold(hex, turn))
    faults += _weather_faults(scenario)
    # One term that cannot be met may be the whole reason that a side cannot win.
    return faults if faults or scenario.grading.needs else [*_margin_faults(scenario, sides)]


def _defence_faults(scenario: Scenario, side: str) -> Iterator[Fault]:
    counts, zone = scenario.sides[side].defences.counts, {*scenario.defence_zones[side]}
    mined = -(-counts.get("mines", 0) // STRONGEST_MINEFIELD) + counts.get("dummy", 0)
    needs = {
        "wire": (counts.get("wire", 0), scenario.obstacles.wire),
        "entrenchments": (counts.get("entrenchment", 0), scenario.ground.entrenchments),
        "mine_points" if "mines" in counts else "dummies": (mined, scenario.obstacles.minefields),
    }
    for key, (needed, taken) in needs.items():
        if needed > (room := len(zone.difference(taken))):
            cause = Message("ak.file.no-room-for-defences", {"needed": needed, "room": room})
            yield Fault(f"sides.{side}.defences.{key}", cause)


def _weather_faults(scenario: Scenario) -> Iterator[Fault]:
    """Weather that never comes, and flights that it always grounds."""
    for key in ("nightfall", "sandstorm_from"):
        if (turn := getattr(scenario.rules, key) or 0) > scenario.turns:
            facts = {"turn": turn, "turns": scenario.turns}
            yield Fault(f"rules.{key}", Message("ak.unmet.after-the-end", facts))
    rules = scenario.rules
    if rules.night_visibility != RulesEntry().night_visibility and not rules.nightfall:
        yield Fault("rules.night_visibility", Message("ak.unmet.no-nightfall"))
    may_clear = any(event.weather for event in scenario.events)
    for side in scenario.sides.values():
        for n, flight in enumerate(side.air, 1):
            on_call = scenario.weather[flight.first_turn : flight.last_turn + 1]
            if all(w.night or (w.sandstorm and not may_clear) for w in on_call):
                yield Fault(f"sides.{side.id}.air[{n}]", Message("ak.file.never-flies"))


def _margin_faults(scenario: Scenario, sides: dict[str, "_Prospects"]) -> Iterator[Fault]:
    major_margin, _, otherwise = scenario.grading
    leads = {
        id: side.best_score() - sides[scenario.enemy_of[id]].sure_score()
        for id, side in sides.items()
    }
    if major_margin is not None and max(leads.values()) <= major_margin:
        cause = Message("winning.unmet.major-margin", {"margin": major_margin})
        yield Fault("victory.major_margin", cause)
    for id, lead in leads.items():
        if lead > scenario.margin or (id == otherwise and lead >= -scenario.margin):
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
        self._reach = cache(self._reach_in)
        self._most_inflicted = most_loss_points(scenario, scenario.enemy_of[side])

    def can_hold(self, hex: Hex, turns: int | None = None) -> bool:
        held = (goal.hex for goal in self._scenario.objectives if goal.held_by == self._side)
        return hex in held or hex in self._reach(turns or self._scenario.turns)

    def exit_faults(self) -> Iterator[Fault]:
        for edge, points in self._terms.exit_points.items():
            if points and not self._can_leave(edge, self._scenario.turns):
                code = "unmet.exit-too-far" if self._scenario.rules.exit else "unmet.exit-barred"
                facts = {"side": self._side, "edge": edge, "turns": self._scenario.turns}
                yield Fault(f"sides.{self._side}.exit_points.{edge}", Message(code, facts))

    def obstacles(self, condition: Condition) -> Iterator[tuple[str, Message]]:
        """Each key of a condition that cannot be met, and why."""
        scenario, side = self._scenario, self._side
        turns = min(condition.by_turn or scenario.turns, scenario.turns)
        if (asked := condition.inflicts or 0) > (most := self._most_losses(condition)):
            code = "ak.victory.too-few" if condition.kinds else "unmet.inflicts"
            yield "inflicts", Message(code, {"side": side, "asked": asked, "most": most})
        hexes = [name(hex) for hex in condition.holds if not self.can_hold(hex, turns)]
        if len(condition.holds) - len(hexes) < condition.places_needed:
            yield "holds", Message("unmet.holds", {"side": side, "hexes": hexes, "turns": turns})
        if condition.road and not road_between(scenario.ground, condition.road):
            start, end = map(name, condition.road)
            yield "road", Message("ak.victory.no-road", {"start": start, "end": end})
        if (asked := condition.exits or 0) > (most := self._steps(side, condition)):
            yield "exits", Message("ak.victory.too-few", {"asked": asked, "most": most})
        elif asked and not self._can_leave(condition.edge, turns):
            yield "exits", Message("ak.victory.no-exit", {"side": side, "turns": turns})

    def _steps(self, side: str, condition: Condition) -> int:
        pieces = self._scenario.pieces.values()
        return sum(p.steps for p in pieces if p.side == side and is_counted(condition, p))

    def _most_losses(self, condition: Condition) -> int:
        enemy = self._scenario.enemy_of[self._side]
        return self._steps(enemy, condition) if condition.kinds else self._most_inflicted

    def _most_times(self, condition: Condition) -> int:
        if condition.scored == "each-turn":
            return len(condition.turns(self._scenario.turns))
        if condition.scored == "once":
            return 1
        if condition.inflicts:
            return self._most_losses(condition) // condition.inflicts
        return self._steps(self._side, condition) // (condition.exits or 1)

    def best_score(self) -> int:
        """The most that the side could score, destroying its enemy included."""
        scenario, terms = self._scenario, self._terms
        return (
            terms.loss_rate * self._most_inflicted
            + self._combat_steps * max(terms.exit_points.values(), default=0)
            + sum(objective.points for objective in scenario.objectives)
            + sum(event.score for event in scenario.events if event.side == self._side)
            + sum(
                goal.points * self._most_times(goal)
                for goal in scenario.conditions
                if goal.side == self._side
            )
        )

    def sure_score(self) -> int:
        """The points from the conditions that the side cannot fail."""
        worst = most_loss_points(self._scenario, self._side)
        return sum(
            goal.points
            for goal in self._scenario.conditions
            if goal.side == self._side and not (goal.inflicts or goal.exits)
            if not (goal.holds or goal.clear or goal.road or goal.kinds)
            if goal.suffers_at_most is None or goal.suffers_at_most >= worst
        )

    def _can_leave(self, edge: str | None, turns: int) -> bool:
        grid, allowed = self._scenario.grid, self._scenario.rules.exit
        edges = {edge for hex in self._reach(turns) for edge in grid.edges(hex)}
        return allowed and (edge in edges if edge else bool(edges))

    def _reach_in(self, turns: int) -> set[Hex]:
        """Where a unit could be after a turn, if all went at the pace of the fastest."""
        scenario, units = self._scenario, self._units
        if not self._combat_steps:
            return set()
        types = [type for unit in units for type in (unit.type, unit.counter.on_foot) if type]
        barred = set(scenario.ground.ocean)
        if all(type.is_vehicle for type in types):
            barred.update(scenario.obstacles.ditches)
        starts = {unit.at or unit.counter.entry for unit in units}.union(scenario.zones[self._side])
        starts.update(hex for unit in units for hex in scenario.entry_of(unit))
        reached = frontier = {hex for hex in starts if hex in scenario.grid}
        called = [event.turn for event in scenario.events if event.arrive]
        first_turn = min(*called, *(max(unit.counter.arrives, 1) for unit in units), turns + 1)
        steps = (turns - first_turn + 1) * max(map(self._hexes_a_turn, types))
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
        rows |= {"wadi": ground.wadi, "salt-marsh": ground.marsh, "town": ground.towns}
        cheapest = min(ground.costs[row][type.mobility] for row, found in rows.items() if found)
        return max((type.move + rules.track_bonus) * POINT // max(cheapest, 1), 1)
