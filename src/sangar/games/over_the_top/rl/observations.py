"""The observation arrays. Sides are 0 and 1, in the scenario's order; lengths are centimetres."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Any, get_args

from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rl.markers import marker_layouts, write_markers
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Table, centre
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.shapes import Shape
from sangar.games.over_the_top.rules.state import Phase, State, Status
from sangar.games.over_the_top.rules.type_list import TypeList
from sangar.interfaces.rl import ArrayLayout, Arrays, one_hot
from sangar.interfaces.victory import observed_conditions

CELL = 50
PHASES = get_args(Phase)
STATUSES = get_args(Status)

MAP = ("figures_0", "figures_1", "cover", "slows", "blocks_sight", "objective_points")
GEOGRAPHY = ("hill", "road", "bridge")
"""The features of the map that are added if the table has any of them."""
ROLES = ("acted", "fired", "bloodied", "may_take_ground")
UNIT = ("side", "waiting", "count", "x", "y", "broken", "leader", "points")
"""A feature for each type of unit in the scenario's list follows, then one for each team weapon."""
FOG_UNIT = ("known", "last_seen_x", "last_seen_y", "last_seen_turn", "exposed")
"""The features that are added under fog of war."""


def layouts(game: OverTheTop) -> dict[str, ArrayLayout]:
    (width, depth), units = game.scenario.table, len(game.scenario.units)
    types = game.scenario.types
    has_statuses = game.scenario.formations or any(game.scenario.exit_edges.values())
    largest = max(kind.size for kind in types.units.values())
    return {
        "map": ArrayLayout(
            (ceil(depth / CELL), ceil(width / CELL)), MAP + _geography(game.scenario)
        ),
        "units": ArrayLayout(
            (units,), ROLES + _unit_features(types) + (FOG_UNIT if game.fog else ())
        ),
        "figures": ArrayLayout((units, largest), ("present", "x", "y")),
        "game": ArrayLayout((), _game_features(game.scenario)),
        **({"status": ArrayLayout((units,), STATUSES)} if has_statuses else {}),
        **marker_layouts(game.scenario, (ceil(depth / CELL), ceil(width / CELL))),
    }


def _unit_features(types: TypeList) -> tuple[str, ...]:
    return (*UNIT, *types.units, *types.team_weapons)


def write(arrays: Arrays, game: OverTheTop, state: State, shown: State | None) -> None:
    """Update the arrays, rewriting only what differs from `shown`."""
    board, units, figures = arrays["map"], arrays["units"], arrays["figures"]
    if shown is None:
        _write_ground(board, state.scenario)
    listed, types = game.scenario.units, game.scenario.types
    own_values = slice(len(ROLES), len(ROLES) + len(_unit_features(types)))
    for row, start in enumerate(listed):
        unit, was = state.units.get(start.id), shown.units.get(start.id) if shown else None
        if unit is not was:
            side = game.sides.index(start.side)
            units[row, own_values] = [side, *_unit(unit, types)] if unit else 0
            for x, y in was.figures if was else ():
                board[y // CELL, x // CELL, side] -= 1
            figures[row] = 0
            for n, (x, y) in enumerate(unit.figures if unit else ()):
                board[y // CELL, x // CELL, side] += 1
                figures[row, n] = 1, x / 10, y / 10
    units[:, : len(ROLES)] = [_roles(state, unit.id) for unit in listed]
    if game.fog:
        units[:, own_values.stop :] = [_fog_values(state, unit.id) for unit in listed]
    if "status" in arrays:
        found = (state.status(state.units[u.id]) if u.id in state.units else None for u in listed)
        arrays["status"][:] = [[status == each for each in STATUSES] for status in found]
    arrays["game"][:] = _game(state)
    write_markers(arrays, game.scenario, state, shown, CELL)


def _write_ground(board: Any, scenario: Scenario) -> None:
    """Give each cell the highest values of the features within half a cell of its centre."""
    features = [
        (piece.shape, (piece.hits_lost, piece.grade.slows / 10, piece.kind.blocks_sight, 0))
        for piece in scenario.terrain
    ]
    features += [(goal.outline, (0, 0, False, goal.points)) for goal in scenario.objectives]
    ground = slice(2, len(MAP))
    for shape, values in features:
        for row, column in _cells(shape, scenario.table):
            board[row, column, ground] = [*map(max, board[row, column, ground], values)]
    for layer, pieces in enumerate((scenario.hills, scenario.roads, scenario.bridges), len(MAP)):
        for row, column in (cell for p in pieces for cell in _cells(p.shape, scenario.table)):
            board[row, column, layer] = 1


def _geography(scenario: Scenario) -> tuple[str, ...]:
    return GEOGRAPHY if scenario.hills or scenario.roads or scenario.bridges else ()


def _cells(shape: Shape, table: Table) -> Iterator[tuple[int, int]]:
    west, north, east, south = shape.box
    rows = range(max(int(north // CELL), 0), ceil(min(south, table.depth) / CELL))
    columns = range(max(int(west // CELL), 0), ceil(min(east, table.width) / CELL))
    for row, column in product(rows, columns):
        middle = column * CELL + CELL // 2, row * CELL + CELL // 2
        if shape.contains(middle) or shape.edge_within(middle, CELL / 2):
            yield row, column


def _roles(state: State, id: str) -> list[int]:
    fired = sum(len(volley.figures) for volley in state.fired if volley.unit == id)
    return [id in state.acted, fired, id in state.bloodied, id == state.may_take_ground]


def _unit(unit: Unit, types: TypeList) -> list[float]:
    x, y = centre(unit.figures) if unit.figures else (0, 0)
    return [
        unit.waiting,
        unit.strength,
        x / 10,
        y / 10,
        unit.broken,
        unit.leader,
        unit.bought.points,
        *one_hot(unit.bought.type.id, list(types.units)),
        *map(unit.teams.count, types.team_weapons.values()),
    ]


def _fog_values(state: State, id: str) -> list[float]:
    (x, y), turn = state.fog.last_seen.get(id, ((0, 0), 0))
    return [id in state.units, x / 10, y / 10, turn, id in state.fog.exposed]


def _game_features(scenario: Scenario) -> tuple[str, ...]:
    by_side = "to_act", *scenario.edges, "score", "destroyed"
    return (
        *("turn", "turns", *PHASES, "second_sequence"),
        *(f"{feature}_{side}" for side in (0, 1) for feature in by_side),
        *observed_conditions(scenario.conditions, scenario.grading),
    )


def _game(state: State) -> list[float]:
    values: list[float] = [state.turn, state.scenario.turns]
    values += [*one_hot(state.phase, PHASES), state.second_sequence]
    for side, score in victory.score(state).items():
        values += [
            side == state.side and state.phase != "over",
            *one_hot(state.edges.get(side), state.scenario.edges),
            score,
            float(victory.destroyed_by(state, side)),
        ]
    if observed_conditions(state.scenario.conditions, state.scenario.grading):
        values += victory.times_of(state)
    return values
