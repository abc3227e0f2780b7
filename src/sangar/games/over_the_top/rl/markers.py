"""The actions and arrays that bombardments, gaps and one-use weapons add to an environment."""

from math import ceil

from sangar.games.over_the_top.drawing.markers import can_be_marked
from sangar.games.over_the_top.rules.bombardment import callable_kinds
from sangar.games.over_the_top.rules.markers import (
    BOMBARDMENTS,
    TEMPLATE_DEPTH,
    Bombardment,
    bombardments_left,
)
from sangar.games.over_the_top.rules.measuring import BoundingBox
from sangar.games.over_the_top.rules.orders import CallOrder
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State
from sangar.interfaces.rl import ArrayLayout, Arrays, Menu

_STEP = TEMPLATE_DEPTH // 2
LAYERS = ("gap", *(f"{kind}_{side}" for side in (0, 1) for kind in BOMBARDMENTS))


def call_actions(scenario: Scenario) -> list[str]:
    if not any(side.bombardments for side in scenario.sides.values()):
        return []
    return [*(f"call {id}" for id in BOMBARDMENTS), *_steps(scenario, 0), *_steps(scenario, 1)]


def calls(state: State) -> Menu:
    for kind in callable_kinds(state):
        yield f"call {kind.id}", _across(state.scenario, kind)


def _across(scenario: Scenario, kind: Bombardment) -> Menu:
    for action, x in _steps(scenario, 0).items():
        yield action, _down(scenario, kind, x)


def _down(scenario: Scenario, kind: Bombardment, x: int) -> Menu:
    for action, y in _steps(scenario, 1).items():
        yield action, CallOrder(kind, (x, y))


def _steps(scenario: Scenario, axis: int) -> dict[str, int]:
    return {f"{'xy'[axis]} {at // 10}": at for at in range(_STEP, scenario.table[axis], _STEP)}


def marker_layouts(scenario: Scenario, cells: tuple[int, int]) -> dict[str, ArrayLayout]:
    layouts = {}
    if can_be_marked(scenario):
        layouts["markers"] = ArrayLayout(cells, LAYERS)
        layouts["bombardments"] = ArrayLayout((2,), tuple(BOMBARDMENTS))
    if one_use := _one_use(scenario):
        layouts["used"] = ArrayLayout((len(scenario.units),), one_use)
    return layouts


def write_markers(
    arrays: Arrays, scenario: Scenario, state: State, shown: State | None, cell: int
) -> None:
    """`scenario` is the whole one, which lists units that the state may not know of."""
    if "used" in arrays:
        used = (state.units.get(unit.id, unit).used for unit in scenario.units)
        arrays["used"][:] = [[id in ids for id in _one_use(scenario)] for ids in used]
    if "markers" not in arrays or (shown and shown.markers is state.markers):
        return
    board, sides = arrays["markers"], list(scenario.sides)
    board[:] = 0
    for gap in state.markers.gaps:
        board[(*_cells(gap, cell), 0)] = 1
    for template in state.markers.templates:
        layer = LAYERS.index(f"{template.kind.id}_{sides.index(template.side)}")
        board[(*_cells(template.box, cell), layer)] = template.turns_left
    left = (bombardments_left(scenario, state.markers, side) for side in sides)
    arrays["bombardments"][:] = [[kinds.get(id, 0) for id in BOMBARDMENTS] for kinds in left]


def _one_use(scenario: Scenario) -> tuple[str, ...]:
    return tuple(id for id, weapon in scenario.types.weapons.items() if weapon.one_use)


def _cells(box: BoundingBox, cell: int) -> tuple[slice, slice]:
    """The rows and columns whose centres are in the box."""
    west, north, east, south = (max(ceil(length / cell - 0.5), 0) for length in box)
    return slice(north, south), slice(west, east)
