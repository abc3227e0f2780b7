"""Over The Top's implementation of `sangar.interfaces.simulation`."""

from collections.abc import Iterator, Sequence

from sangar.core import Event, Order
from sangar.games.over_the_top.drawing import side_colours
from sangar.games.over_the_top.drawing.position import draw_position
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.measuring import Point, distance2
from sangar.games.over_the_top.rules.orders import NEXT
from sangar.games.over_the_top.rules.state import State
from sangar.interfaces.simulation import Loss, MapPoint, UnitInfo

STRENGTH = "figures"
POINT_RADIUS = 30
PASSES: tuple[Order[State], ...] = (NEXT,)


def units(game: OverTheTop) -> dict[str, UnitInfo]:
    return {unit.id: UnitInfo(unit.side, unit.strength) for unit in game.scenario.units}


def colours(game: OverTheTop) -> dict[str, str]:
    return side_colours(game.scenario)


def battlefield(game: OverTheTop, ground: str) -> str:
    return draw_position(State(game.scenario, {}, {}, "over", game.sides[0]), ground)


def losses(before: State, after: State, events: Sequence[Event]) -> Iterator[Loss]:
    for was, now in zip(before.units.values(), after.units.values(), strict=True):
        if now is not was and (lost := was.strength - now.strength) > 0:
            for n, figure in enumerate(_likeliest_fallen(before, was, now, events)[:lost], 1):
                yield Loss(was.id, 1, _map_point(figure), n == was.strength)


def fighters(state: State, events: Sequence[Event]) -> Iterator[str]:
    for event in events:
        if event.code == "ott.event.shoots":
            yield event.params["unit"]
        elif event.code == "ott.event.charges":
            yield from (event.params["unit"], event.params["target"])


def ends_stage(before: State, after: State) -> bool:
    return (after.phase, after.side) != (before.phase, before.side)


def _likeliest_fallen(before: State, was: Unit, now: Unit, events: Sequence[Event]) -> list[Point]:
    """The figures in order of likely loss. After a melee, those nearest the enemy come first."""
    for event in events:
        if event.code == "ott.event.charges":
            chargers = [(x, y) for x, y in event.params["to"]]
            defenders = list(before.units[event.params["target"]].figures)
            charged = was.id == event.params["unit"]
            ours, theirs = (chargers, defenders) if charged else (defenders, chargers)
            return sorted(ours, key=lambda figure: min(distance2(figure, e) for e in theirs))
    return [figure for figure in was.figures if figure not in now.figures]


def _map_point(figure: Point) -> MapPoint:
    x, y = (along - along % (2 * POINT_RADIUS) + POINT_RADIUS for along in figure)
    return x, y
