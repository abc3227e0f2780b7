"""Who holds an objective, and how each term of a victory condition stands."""

from typing import cast

from sangar.core.fog import Viewer
from sangar.core.victory import Condition, Term
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.edges import Edge, strip
from sangar.games.over_the_top.rules.scenario import Objective, Scenario
from sangar.games.over_the_top.rules.shapes import Outline
from sangar.games.over_the_top.rules.state import State

EXITS_WITHIN = 50
"""The most between the edge and the base of the nearest figure of a unit that exits."""


def holder(state: State, objective: Objective) -> str | None:
    outline = objective.outline
    present = {
        unit.side
        for unit in state.units.values()
        if not unit.broken and any(map(outline.contains, outline.box.select(unit.figures)))
    }
    return present.pop() if len(present) == 1 else None


def terms_of(state: State, condition: Condition) -> list[Term]:
    side, objectives, terms = condition.side, state.scenario.objectives, []
    enemy = state.scenario.enemy_of(side)
    if condition.holds:
        held = sum(holder(state, objectives[n]) == side for n in condition.holds)
        terms.append(Term("holds", held, condition.places_needed))
    if condition.clear:
        near = sum(_spoils(state, unit, condition) for unit in state.army(enemy))
        terms.append(Term("clear", near, 0))
    if condition.inflicts is not None:
        terms.append(Term("inflicts", _figures_lost(state, enemy, condition), condition.inflicts))
    if (most := condition.suffers_at_most) is not None:
        terms.append(Term("suffers", _figures_lost(state, side, condition), most))
    if condition.exits:
        terms.append(Term("exits", figures_exited(state, condition), condition.exits))
    return terms


def figures_exited(state: State, condition: Condition) -> int:
    own = (u for u in state.units.values() if u.side == condition.side and is_counted(condition, u))
    return sum(unit.strength for unit in own if unit.exited == condition.edge)


def exit_strip(scenario: Scenario, condition: Condition) -> Outline:
    """The ground from which a unit may leave by the condition's edge."""
    return strip(scenario.table, cast("Edge", condition.edge), EXITS_WITHIN)


def is_counted(condition: Condition, unit: Unit) -> bool:
    return not condition.kinds or unit.bought.type.id in condition.kinds


def seen_by(state: State, viewer: Viewer) -> State:
    """The state with only the units that a viewer knows of, which is all that conditions read."""
    known, seen = state.fog.intelligence[viewer], state.draft()
    seen.units = {id: unit for id, unit in state.units.items() if unit.side == viewer}
    seen.units |= known.spotted
    for last, _ in known.lost.values():
        seen.put(last._replace(figures=(), unseen=len(last.figures)))
    return seen


def _spoils(state: State, unit: Unit, condition: Condition) -> bool:
    outlines = (state.scenario.objectives[n].outline for n in condition.clear)
    return not unit.broken and any(
        outline.contains(figure) or outline.edge_within(figure, condition.within)
        for outline in outlines
        for figure in unit.figures
    )


def _figures_lost(state: State, side: str, condition: Condition) -> int:
    units = (unit for unit in state.units.values() if unit.side == side)
    return sum(unit.bought.size - unit.strength for unit in units if is_counted(condition, unit))
