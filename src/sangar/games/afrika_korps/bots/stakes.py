"""What the objectives and the victory conditions make worth doing, for one side."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple, get_args

from sangar.bots.victory import DECIDING_POINTS, OpenCondition, open_conditions
from sangar.core.victory import Condition
from sangar.games.afrika_korps.rules import conditions, victory
from sangar.games.afrika_korps.rules.hexes import Edge, Grid, Hex
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.games.afrika_korps.rules.state import State

_GUARDED_SHARE = 0.5
"""Of a condition's points, for guarding ground that it wants clear."""
_MOST_GUARDED = 3
_INTRUDERS_WANTED = 2
"""One would spoil the enemy's condition, and could be driven off in the last turn."""


class Exit(NamedTuple):
    rate: float
    """The points for each step that leaves."""
    hexes: tuple[Hex, ...]
    turns_left: int


class Stakes:
    """The hexes, the enemies and the exits on which points depend."""

    def __init__(self, state: State, side: str) -> None:
        self._state, self._side, scenario = state, side, state.scenario
        self._game_turns_left = scenario.turns - state.turn + 1
        self._timing: dict[Hex, tuple[int, int]] = {}
        self.hexes = dict(_objective_points(scenario))
        """The points that depend on each hex."""
        self.guarded: set[Hex] = set()
        """Hexes whose control does not matter, but that are to be kept as if held."""
        self.quarry: list[tuple[Condition, float]] = []
        """Each condition that turns on enemy losses, with the points in each step."""
        self.exits: list[OpenCondition] = []
        """Ours that need more steps to leave."""
        record, grading = state.victory, scenario.grading
        for each in open_conditions(
            scenario.conditions, grading, record, state.turn, scenario.turns
        ):
            self._add(each)
        self._add_events()
        self.hexes = {hex: points for hex, points in sorted(self.hexes.items()) if points > 0}

    def is_ours(self, hex: Hex) -> bool:
        return hex in self.guarded or self._state.control.get(hex) == self._side

    def turns_left(self, hex: Hex) -> int:
        """The turns in which to reach the hex."""
        return self._timing[hex][0] if hex in self._timing else self._game_turns_left

    def due_in(self, hex: Hex) -> int:
        """The turns until the hex next counts."""
        return self._timing[hex][1] if hex in self._timing else self._game_turns_left

    def bounty(self, enemy: Piece) -> float:
        """The points that conditions put on each step of an enemy."""
        return sum(rate for goal, rate in self.quarry if conditions.is_counted(goal, enemy))

    def exit_of(self, piece: Piece) -> Exit | None:
        """The piece's best way to score by leaving the map."""
        scenario = self._state.scenario
        points = scenario.sides[self._side].exit_points if not scenario.grading.needs else {}
        rates = {edge: float(rate) for edge, rate in points.items() if piece.type.is_combat}
        turns_left = self._game_turns_left
        for condition, worth, left, _ in self.exits:
            if condition.exits and conditions.is_counted(condition, piece):
                turns_left = min(turns_left, left)
                for edge in (condition.edge,) if condition.edge else get_args(Edge):
                    rates[edge] = rates.get(edge, 0) + worth / condition.exits
        if not scenario.rules.exit or (rate := max(rates.values(), default=0)) <= 0:
            return None
        edges = tuple(edge for edge in rates if rates[edge] == rate)
        return Exit(rate, hexes_along(scenario.grid, edges), turns_left)

    def _add_events(self) -> None:
        """The points that the side's events still offer for taking a hex."""
        state = self._state
        for n, event in enumerate(state.scenario.events):
            is_open = n not in state.happened and state.turn <= (event.until or state.turn)
            if event.side == self._side and event.score and is_open:
                for hex in map(int, event.takes):
                    self.hexes[hex] = self.hexes.get(hex, 0) + event.score

    def _add(self, each: OpenCondition) -> None:
        condition, ours = each.condition, each.condition.side == self._side
        for hex in condition.holds:
            self._stake(hex, each.points / condition.places_needed, each)
        for hexes in filter(None, (condition.clear, choke_points(self._state.scenario, condition))):
            (self._keep_clear if ours else self._intrude)(each, hexes)
        repeats = condition.scored == "each-multiple"
        wanted = condition.exits if ours else None
        if wanted and (repeats or conditions.steps_exited(self._state, condition) < wanted):
            self.exits.append(each)
        # A side already fights for the loss points that the score counts.
        if condition.kinds or repeats or self._state.scenario.grading.needs:
            self._add_losses(each)

    def _add_losses(self, each: OpenCondition) -> None:
        condition, ours = each.condition, each.condition.side == self._side
        for term in victory.terms_of(self._state, condition):
            if term.kind not in ("inflicts", "suffers"):
                continue
            steps = term.need + (term.kind == "suffers")
            if term.have >= steps and condition.scored != "each-multiple":
                continue
            if ours == (term.kind == "inflicts"):
                self.quarry.append((condition, each.points / max(steps, 1)))

    def _stake(self, hex: Hex, points: float, each: OpenCondition) -> None:
        left, due = each.turns_left, each.due_in
        if self.hexes.get(hex):
            left, due = max(left, self.turns_left(hex)), min(due, self.due_in(hex))
        self.hexes[hex], self._timing[hex] = self.hexes.get(hex, 0) + points, (left, due)

    def _keep_clear(self, each: OpenCondition, hexes: tuple[Hex, ...]) -> None:
        """Attack the enemies that spoil our condition, or else guard the ground."""
        state, condition = self._state, each.condition
        ground = (
            hexes if hexes is condition.clear else conditions.clearest_road(state, condition)[0]
        )
        spoilers = sorted({piece.at for piece in conditions.intruders(state, condition, ground)})
        for hex in spoilers:
            self._stake(hex, each.points / len(spoilers) ** 0.5, each)
        posts = () if spoilers else hexes[:: ceil(len(hexes) / _MOST_GUARDED)]
        for hex in posts:
            if hex not in state.scenario.scoring_hexes:
                self.guarded.add(hex)
                self._stake(hex, _GUARDED_SHARE * each.points / len(posts), each)

    def _intrude(self, each: OpenCondition, hexes: tuple[Hex, ...]) -> None:
        """Keep units on the ground that the enemy wants clear, or make for its nearest hex."""
        state, scenario = self._state, self._state.scenario
        inside = sorted({piece.at for piece in conditions.intruders(state, each.condition, hexes)})
        for hex in inside[:_INTRUDERS_WANTED]:
            self.guarded.add(hex)
            self._stake(hex, each.points, each)
        movers = [p.at for p in state.army(self._side) if p.type.is_combat and p.type.move]
        movers = [hex for hex in movers if hex not in inside]
        zone = conditions.hexes_near(scenario.grid, hexes, each.condition.within)
        free = sorted(zone - scenario.ground.ocean - set(inside))
        if movers and free and len(inside) < _INTRUDERS_WANTED:

            def remoteness(hex: Hex) -> tuple[bool, int]:
                return bool(state.enemies_in(hex, self._side)), min(
                    scenario.grid.distances(hex, movers)
                )

            self._stake(min(free, key=remoteness), each.points / (1 + 2 * len(inside)), each)


def lead(state: State, side: str) -> int:
    """By how many points the side would lead if the game ended now."""
    _, scores, met = victory.standing_result(state)
    enemy, needs = state.scenario.enemy_of[side], state.scenario.grading.needs
    if not needs:
        return scores[side] - scores[enemy]
    # A side that has only to stop its enemy is half a condition ahead while none is met.
    short = {id: needs[id].minor - met[id] if id in needs else 0.5 for id in met}
    return round(DECIDING_POINTS * (short[enemy] - short[side]) / (2 if len(needs) > 1 else 1))


@lru_cache(maxsize=16)
def hexes_along(grid: Grid, edges: tuple[Edge, ...]) -> tuple[Hex, ...]:
    return tuple(sorted(hex for edge in edges for hex in grid.along(edge)))


@lru_cache(maxsize=4)
def _objective_points(scenario: Scenario) -> Mapping[Hex, float]:
    scored = not scenario.grading.needs
    return {goal.hex: float(goal.points) for goal in scenario.objectives if scored}


@lru_cache(maxsize=64)
def _choke_points_between(scenario: Scenario, ends: tuple[Hex, ...]) -> tuple[Hex, ...]:
    way = conditions.road_between(scenario.ground, ends)
    return tuple(h for h in way if h in conditions.road_between(scenario.ground, ends, (h,)))


def choke_points(scenario: Scenario, condition: Condition) -> tuple[Hex, ...]:
    """The hexes through which every way of the condition's road passes."""
    return _choke_points_between(scenario, condition.road) if condition.road else ()
