"""Every order as a few small choices. The table has no grid, so moves come from a finite menu."""

from functools import partial
from itertools import product
from typing import TypeAlias

from sangar.core import Match, Order
from sangar.games.over_the_top.formations import (
    cover_near,
    deploy_into_cover,
    deploy_near,
    move_into_cover,
)
from sangar.games.over_the_top.formations.reach import Heading, Reach, compass
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.legal_orders import charges, may_move
from sangar.games.over_the_top.rl.targets import can_shoot
from sangar.games.over_the_top.rules.army import RIFLE, WEAPONS, Unit, Weapon
from sangar.games.over_the_top.rules.deployment import usual_zone
from sangar.games.over_the_top.rules.measuring import Point, centre, moved, vector
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    NORTH,
    SECOND,
    SOUTH,
    ChargeOrder,
    DeployOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.interfaces.rl import Menu, allows, if_legal, submenu

Battle: TypeAlias = Match[State]

ACROSS, DEEP = 12, 3
PLACES = {f"place {x},{y}": (x, y) for y, x in product(range(DEEP), range(ACROSS))}
"""The cells of a grid laid over the deployment zone, from the north-west."""
HEADINGS = {f"heading {(90 + 30 * n) % 360}": heading for n, heading in enumerate(compass(12))}
"""In degrees clockwise from north."""
DISTANCES = {f"{cm} cm": 10 * cm for cm in (5, 10, 15)}
WORDS = ("done", "north", "south", "first", "second", "next", "cover", *WEAPONS)


def actions(game: OverTheTop) -> list[str]:
    return [*map(_unit, game.scenario.units), *PLACES, *HEADINGS, *DISTANCES, *WORDS]


def menu(match: Battle) -> Menu:
    state = match.state
    if state.phase == "deployment":
        yield from ((_unit(unit), _places(state, unit)) for unit in state.waiting(state.side))
        return
    if state.phase in ("movement", "shooting", "combat"):
        for unit in state.army(state.side):
            yield from submenu(_unit(unit), _orders(match, unit))
    for order in (NORTH, SOUTH, FIRST, SECOND, NEXT):
        yield from if_legal(match, order.verb, order)


def _places(state: State, unit: Unit) -> Menu:
    west, north, east, south = usual_zone(state, unit.side).box
    for action, (x, y) in PLACES.items():
        across, down = (east - west) * (x + 0.5) / ACROSS, (south - north) * (y + 0.5) / DEEP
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


def _orders(match: Battle, unit: Unit) -> Menu:
    state = match.state
    if may_move(state, unit):
        yield from ((action, _lengths(state, unit, way)) for action, way in HEADINGS.items())
    for charge in charges(state, unit):
        yield _unit(charge.melee.defender), ChargeOrder(unit.id, charge.melee.defender.id)
    if state.phase == "shooting" and not unit.broken:
        for target in state.enemies(unit.side):
            if can_shoot(state, unit, target):
                yield _unit(target), _weapons(match, unit, target, ())


def _weapons(match: Battle, unit: Unit, target: Unit, named: tuple[Weapon, ...]) -> Menu:
    """With none named, everything fires."""
    yield "done", ShootOrder(unit.id, target.id, named)
    for weapon in dict.fromkeys((RIFLE, *unit.teams)):
        if weapon not in named and allows(match, ShootOrder(unit.id, target.id, (*named, weapon))):
            yield weapon.id, _weapons(match, unit, target, (*named, weapon))


def _lengths(state: State, unit: Unit, heading: Heading) -> Menu:
    for action, wish in DISTANCES.items():
        yield action, _endings(state, unit, heading, wish)


def _endings(state: State, unit: Unit, heading: Heading, wish: int) -> Menu:
    """As far as the rules allow, which may be nowhere; or into the cover that it was aimed at."""
    move = Reach(state, unit).furthest(heading, wish)
    order = MoveByOrder(unit.id, vector(unit.figures[0], move.figures[0]) if move else (0, 0))
    yield "done", order
    aim = moved(centre(unit.figures), (round(heading[0] * wish), round(heading[1] * wish)))
    if piece := cover_near(state.scenario, aim):
        yield "cover", partial(_filed_into, state, unit, piece, aim, order)


def _filed_into(
    state: State, unit: Unit, piece: Piece, aim: Point, otherwise: Order[State]
) -> Order[State]:
    move = move_into_cover(state, unit, piece, aim)
    return MoveToOrder(unit.id, move.figures) if move else otherwise


def _unit(unit: Unit) -> str:
    return f"unit {unit.id}"
