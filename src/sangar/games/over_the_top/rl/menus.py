"""The action menus. The table has no grid, so moves are a fixed set of headings and distances."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import TypeAlias

from sangar.core import Match, Order
from sangar.games.over_the_top.arranging import (
    cover_near,
    deploy_into_cover,
    deploy_near,
    move_into_cover,
)
from sangar.games.over_the_top.arranging.reach import Heading, Reach, compass
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.legal_orders import charges, exit_for, may_move, volleys
from sangar.games.over_the_top.notation import centimetres
from sangar.games.over_the_top.rl.markers import call_actions, calls
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.deployment import edge_for, own_zone
from sangar.games.over_the_top.rules.edges import along_first
from sangar.games.over_the_top.rules.measuring import Point, centre, moved, vector
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    SECOND,
    BareOrder,
    ChargeOrder,
    DeployOrder,
    ExitOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import Fired, State
from sangar.games.over_the_top.rules.terrain import ROAD_BONUS, Piece
from sangar.games.over_the_top.rules.type_list import Weapon
from sangar.interfaces.rl import Menu, allows, if_legal, submenu

Figures: TypeAlias = tuple[Point, ...]


def can_shoot(state: State, unit: Unit, target: Unit) -> bool:
    """Whether an unbroken unit can shoot at the target. Cached, since sight is slow."""
    scenario, concerned = state.ground, [unit, target]
    fired = tuple(volley for volley in state.fired if volley.unit == unit.id)
    spent = {figure for volley in fired for figure in volley.figures}
    if unit.weapon.indirect or any(
        weapon.indirect and spent.isdisjoint(crew) for weapon, crew in unit.crews()
    ):
        army = state.army(unit.side)
        if spotter := next((u for u in army if _sees(scenario, u.figures, target.figures)), None):
            concerned.insert(0, spotter)
        else:
            return False  # nobody sees it, the unit itself included
    return _has_volley(
        scenario, tuple((u.id, u.figures) for u in concerned), unit.id, fired, unit.used
    )


@lru_cache(maxsize=1024)
def _has_volley(
    scenario: Scenario,
    placed: tuple[tuple[str, Figures], ...],
    id: str,
    fired: tuple[Fired, ...],
    used: tuple[str, ...],
) -> bool:
    """Whether the unit has a legal volley on a table that holds only the `placed` units."""
    listed = {unit.id: unit for unit in scenario.units}
    units = {name: listed[name].at(figures) for name, figures in placed}
    state = State(scenario, units, {}, "shooting", units[id].side, fired=fired)
    return any(volleys(state, units[id]._replace(used=used)))


@lru_cache(maxsize=1024)
def _sees(scenario: Scenario, figures: Figures, targets: Figures) -> bool:
    """Whether any figure sees any target. The last piece that blocked a line is tried first."""
    sight = screen = Sight(scenario, figures + targets)
    for line in product(figures, targets):
        if screen is not sight and screen.blocker(*line):
            continue
        if piece := sight.blocker(*line):
            screen = Sight(replace(scenario, terrain=(piece, *scenario.hills)), figures + targets)
        elif sight.sees(*line):
            return True
    return False


ACROSS, DEEP = 12, 3
PLACES = {f"place {x},{y}": (x, y) for y, x in product(range(DEEP), range(ACROSS))}
"""The cells of a grid laid over the deployment zone, from the north-west."""
HEADINGS = {f"heading {(90 + 30 * n) % 360}": heading for n, heading in enumerate(compass(12))}
"""In degrees clockwise from north."""
DISTANCES = {f"{cm} cm": 10 * cm for cm in (5, 10, 15)}
WORDS = ("first", "second", "next", "cover")


def actions(game: OverTheTop) -> list[str]:
    return [
        *map(_unit, game.scenario.units),
        *PLACES,
        *HEADINGS,
        *_distances(game.scenario),
        "done",
        *game.scenario.edges,
        *WORDS,
        *game.scenario.types.weapons,
        *call_actions(game.scenario),
        *["exit"] * any(game.scenario.exit_edges.values()),
    ]


def _distances(scenario: Scenario) -> dict[str, int]:
    moves = {MOVE, *(kind.move for kind in scenario.types.units.values())}
    moves |= {move + ROAD_BONUS for move in moves if scenario.roads}
    return DISTANCES | {f"{centimetres(move)} cm": move for move in sorted(moves) if move > MOVE}


def menu(match: Match[State]) -> Menu:
    state = match.state
    if state.phase == "deployment":
        yield from ((_unit(unit), _places(state, unit)) for unit in state.waiting(state.side))
        return
    if state.phase in ("movement", "shooting", "combat"):
        for unit in state.army(state.side):
            yield from submenu(_unit(unit), _orders(match, unit))
    yield from calls(state)
    for order in (*map(BareOrder, state.scenario.edges), FIRST, SECOND, NEXT):
        yield from if_legal(match, order.verb, order)


def _places(state: State, unit: Unit) -> Menu:
    west, north, east, south = own_zone(state, unit).box
    edge = edge_for(state, unit)
    for action, (x, y) in PLACES.items():
        (column, row), (columns, rows) = (
            along_first(edge, (x, y)),
            along_first(edge, (ACROSS, DEEP)),
        )
        across, down = (
            (east - west) * (column + 0.5) / columns,
            (south - north) * (row + 0.5) / rows,
        )
        yield action, _formations(state, unit, (round(west + across), round(north + down)))


def _formations(state: State, unit: Unit, at: Point) -> Menu:
    order = DeployOrder(unit.id, deploy_near(state, unit, at).figures)
    yield "done", order
    if piece := cover_near(state.scenario, at):
        yield "cover", partial(_deployed_in, state, unit, piece, at, order)


def _deployed_in(
    state: State, unit: Unit, piece: Piece, at: Point, otherwise: Order[State]
) -> Order[State]:
    plan = deploy_into_cover(state, unit, piece, at)
    return DeployOrder(unit.id, plan.figures) if plan else otherwise


def _orders(match: Match[State], unit: Unit) -> Menu:
    state = match.state
    if may_move(state, unit):
        yield from ((action, _lengths(state, unit, way)) for action, way in HEADINGS.items())
    if exit_for(state, unit):
        yield "exit", ExitOrder(unit.id)
    for charge in charges(state, unit):
        yield _unit(charge.melee.defender), ChargeOrder(unit.id, charge.melee.defender.id)
    if state.phase == "shooting" and not unit.broken:
        for target in state.enemies(unit.side):
            if can_shoot(state, unit, target):
                yield _unit(target), _weapons(match, unit, target, ())


def _weapons(match: Match[State], unit: Unit, target: Unit, named: tuple[Weapon, ...]) -> Menu:
    """The menu of weapons to add to a volley. With none named, every weapon fires."""
    yield "done", ShootOrder(unit.id, target.id, named)
    for weapon in dict.fromkeys((unit.weapon, *unit.teams)):
        if weapon not in named and allows(match, ShootOrder(unit.id, target.id, (*named, weapon))):
            yield weapon.id, _weapons(match, unit, target, (*named, weapon))


def _lengths(state: State, unit: Unit, heading: Heading) -> Menu:
    for action, wish in _distances(state.scenario).items():
        yield action, _endings(state, unit, heading, wish)


def _endings(state: State, unit: Unit, heading: Heading, wish: int) -> Menu:
    """The menu that ends a move: as far as the rules allow, or into the cover aimed at."""
    move = Reach(state, unit).furthest(heading, wish)
    order = MoveByOrder(unit.id, vector(unit.figures[0], move.figures[0]) if move else (0, 0))
    yield "done", order
    aim = moved(centre(unit.figures), (round(heading[0] * wish), round(heading[1] * wish)))
    if piece := cover_near(state.scenario, aim):
        yield "cover", partial(_moved_into, state, unit, piece, aim, order)


def _moved_into(
    state: State, unit: Unit, piece: Piece, aim: Point, otherwise: Order[State]
) -> Order[State]:
    move = move_into_cover(state, unit, piece, aim)
    return MoveToOrder(unit.id, move.figures) if move else otherwise


def _unit(unit: Unit) -> str:
    return f"unit {unit.id}"
