"""Reading a scenario's victory conditions, and finding those that cannot be met."""

from collections.abc import Callable, Iterator
from functools import partial

from sangar.core import Fault, Message
from sangar.core.victory import Condition
from sangar.files.victory import contradictions, unreachable
from sangar.games.over_the_top.files.schema import ConditionEntry, millimetres
from sangar.games.over_the_top.rules.conditions import exit_strip, is_counted
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Outline


def read_condition(entry: ConditionEntry) -> Condition:
    return entry.as_condition()._replace(
        holds=tuple(number - 1 for number in entry.holds),
        clear=tuple(number - 1 for number in entry.clear),
        within=millimetres(entry.within),
        exits=entry.exits,
        edge=entry.edge,
        kinds=tuple(entry.kinds),
    )


def condition_faults(scenario: Scenario) -> Iterator[Fault]:
    """What keeps the scenario from being played."""
    count = len(scenario.objectives)
    for n, condition in enumerate(scenario.conditions, 1):
        losses = condition.inflicts is not None or condition.suffers_at_most is not None
        if not (condition.holds or condition.clear or losses or condition.exits):
            yield Fault(f"conditions[{n}]", Message("ott.victory.empty"))
        if bool(condition.exits) != bool(condition.edge):
            missing = "edge" if condition.exits else "exits"
            yield Fault(f"conditions[{n}].{missing}", Message("ott.exit.both-keys"))
        for key, indices in (("holds", condition.holds), ("clear", condition.clear)):
            if (last := max(indices, default=-1)) >= count:
                cause = Message("ott.victory.no-objective", {"number": last + 1, "count": count})
                yield Fault(f"conditions[{n}].{key}", cause)
    yield from contradictions(scenario.conditions, scenario.grading, scenario.sides)


def unmet_conditions(
    scenario: Scenario, can_reach: Callable[[str, Outline, int], bool]
) -> Iterator[Fault]:
    """`can_reach` takes a side, some ground and a number of turns."""
    for n, condition in enumerate(scenario.conditions, 1):
        side, turns = condition.side, min(condition.by_turn or scenario.turns, scenario.turns)
        held = (scenario.objectives[aim].outline for aim in condition.holds)
        if sum(can_reach(side, outline, turns) for outline in held) < condition.places_needed:
            cause = Message("ott.victory.too-far", {"turns": turns})
            yield Fault(f"conditions[{n}].holds", cause)
        if condition.edge and not can_reach(side, exit_strip(scenario, condition), turns):
            yield Fault(f"conditions[{n}].edge", Message("ott.exit.unreachable", {"turns": turns}))
        figures = partial(_figures, scenario, condition)
        if unknown := [kind for kind in condition.kinds if kind not in scenario.types.units]:
            yield Fault(f"conditions[{n}].kinds", Message("ott.victory.no-type", {"ids": unknown}))
        elif (asked := condition.inflicts or 0) > (most := figures(own=False)):
            cause = Message("ott.victory.too-few", {"asked": asked, "most": most})
            yield Fault(f"conditions[{n}].inflicts", cause)
        elif (asked := condition.exits or 0) > (most := figures(own=True)):
            cause = Message("ott.exit.too-few", {"asked": asked, "most": most})
            yield Fault(f"conditions[{n}].exits", cause)
    # A side with no `needs` can still win by destroying its enemy.
    grading = scenario.grading
    yield from unreachable(
        scenario.conditions, grading, grading.needs, scenario.turns, scenario.events
    )


def most_points(scenario: Scenario, side: str) -> int:
    """The most that a side's conditions could score."""

    def most_times(condition: Condition) -> int:
        if condition.scored == "each-multiple":
            figures = _figures(scenario, condition, own=not condition.inflicts)
            return figures // (condition.inflicts or condition.exits or 1)
        return len(condition.turns(scenario.turns)) if condition.scored == "each-turn" else 1

    return sum(c.points * most_times(c) for c in scenario.conditions if c.side == side)


def _figures(scenario: Scenario, condition: Condition, *, own: bool) -> int:
    """Those that count for the condition, of its own side or else of the enemy."""
    units = (unit for unit in scenario.units if (unit.side == condition.side) == own)
    return sum(unit.bought.size for unit in units if is_counted(condition, unit))
