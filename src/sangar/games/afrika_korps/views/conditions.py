"""What each victory condition asks, in words."""

from collections.abc import Iterator
from functools import partial

from sangar.core.victory import Condition
from sangar.games.afrika_korps.rules.hexes import Grid, Hex, name
from sangar.games.afrika_korps.rules.scenario import Scenario
from sangar.i18n import Message, Wording
from sangar.interfaces.victory import VictoryText


def victory_text(scenario: Scenario, words: Wording) -> VictoryText:
    asks = partial(_asks, scenario.grid)
    return VictoryText(scenario.conditions, scenario.grading, scenario.turns, asks, words)


def conditions_at(scenario: Scenario, hex: Hex) -> Iterator[Message]:
    for n, condition in enumerate(scenario.conditions, 1):
        if hex in condition.holds + condition.clear + condition.road:
            yield Message("ak.victory.ground", {"number": n}, "conditions")


def _asks(grid: Grid, condition: Condition) -> list[Message]:
    return [*_ground(grid, condition), *_forces(condition)]


def _ground(grid: Grid, condition: Condition) -> Iterator[Message]:
    within = condition.within
    if hexes := [*map(name, condition.holds)]:
        code = "ak.victory.holds-some" if condition.places_needed < len(hexes) else "ak.text.holds"
        yield Message(code, {"hexes": hexes, "count": condition.at_least})
    if edge := grid.edge_made_of(condition.clear):
        code = "ak.victory.clear-edge-within" if within else "ak.victory.clear-edge"
        yield Message(code, {"edge": edge, "within": within})
    elif hexes := [*map(name, condition.clear)]:
        code = "ak.victory.clear-within" if within else "ak.victory.clear"
        yield Message(code, {"hexes": hexes, "within": within})
    if condition.road:
        start, end = map(name, condition.road)
        code = "ak.victory.road-within" if within else "ak.victory.road"
        yield Message(code, {"start": start, "end": end, "within": within})


def _forces(condition: Condition) -> Iterator[Message]:
    def steps(count: int) -> Message:
        code = "ak.victory.steps" if condition.kinds else "ak.victory.combat-steps"
        return Message(code, {"steps": count, "kinds": condition.kinds})

    for limit, of_kinds, in_points in (
        (condition.inflicts, "ak.victory.inflicts", "ak.text.inflicts"),
        (condition.suffers_at_most, "ak.victory.suffers", "ak.text.suffers"),
    ):
        if limit is not None:
            code = of_kinds if condition.kinds else in_points
            yield Message(code, {"points": limit, "steps": steps(limit)})
    if condition.exits:
        code = "ak.victory.exits-by" if condition.edge else "ak.victory.exits"
        yield Message(code, {"steps": steps(condition.exits), "edge": condition.edge})
