"""Reading a scenario's victory conditions, and finding those that cannot be met."""

from collections.abc import Callable, Iterator

from sangar.core import Fault, Message
from sangar.core.victory import Condition
from sangar.files.victory import contradictions, unreachable
from sangar.games.over_the_top.files.schema import ConditionEntry, millimetres
from sangar.games.over_the_top.rules.conditions import is_counted
from sangar.games.over_the_top.rules.scenario import Scenario


def read_condition(entry: ConditionEntry) -> Condition:
    return entry.as_condition()._replace(
        holds=tuple(number - 1 for number in entry.holds),
        clear=tuple(number - 1 for number in entry.clear),
        within=millimetres(entry.within),
        kinds=tuple(entry.kinds),
    )


def condition_faults(scenario: Scenario) -> Iterator[Fault]:
    """What keeps the scenario from being played."""
    count = len(scenario.objectives)
    for n, condition in enumerate(scenario.conditions, 1):
        losses = condition.inflicts is not None or condition.suffers_at_most is not None
        if not (condition.holds or condition.clear or losses):
            yield Fault(f"conditions[{n}]", Message("ott.victory.empty"))
        for key, indices in (("holds", condition.holds), ("clear", condition.clear)):
            if (last := max(indices, default=-1)) >= count:
                cause = Message("ott.victory.no-objective", {"number": last + 1, "count": count})
                yield Fault(f"conditions[{n}].{key}", cause)
    yield from contradictions(scenario.conditions, scenario.grading, scenario.sides)


def unmet_conditions(
    scenario: Scenario, can_reach: Callable[[str, int, int], bool]
) -> Iterator[Fault]:
    """`can_reach` takes a side, the index of an objective and a number of turns."""
    for n, condition in enumerate(scenario.conditions, 1):
        side, turns = condition.side, min(condition.by_turn or scenario.turns, scenario.turns)
        if sum(can_reach(side, aim, turns) for aim in condition.holds) < condition.places_needed:
            cause = Message("ott.victory.too-far", {"turns": turns})
            yield Fault(f"conditions[{n}].holds", cause)
        if unknown := [kind for kind in condition.kinds if kind not in scenario.types.units]:
            yield Fault(f"conditions[{n}].kinds", Message("ott.victory.no-type", {"ids": unknown}))
        elif (asked := condition.inflicts or 0) > (most := _enemy_figures(scenario, condition)):
            cause = Message("ott.victory.too-few", {"asked": asked, "most": most})
            yield Fault(f"conditions[{n}].inflicts", cause)
    # A side with no `needs` can still win by destroying its enemy.
    grading = scenario.grading
    yield from unreachable(scenario.conditions, grading, grading.needs, scenario.turns)


def most_points(scenario: Scenario, side: str) -> int:
    """The most that a side's conditions could score."""

    def most_times(condition: Condition) -> int:
        if condition.scored == "each-multiple":
            return _enemy_figures(scenario, condition) // (condition.inflicts or 1)
        return len(condition.turns(scenario.turns)) if condition.scored == "each-turn" else 1

    return sum(c.points * most_times(c) for c in scenario.conditions if c.side == side)


def _enemy_figures(scenario: Scenario, condition: Condition) -> int:
    enemies = (unit for unit in scenario.units if unit.side != condition.side)
    return sum(unit.bought.size for unit in enemies if is_counted(condition, unit))
