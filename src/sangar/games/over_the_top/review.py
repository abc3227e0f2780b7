"""Over The Top's implementation of `sangar.interfaces.review`."""

from sangar.games.over_the_top.bots.belief import with_edges
from sangar.games.over_the_top.drawing.position import draw_position
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.conditions import holder
from sangar.games.over_the_top.rules.state import State
from sangar.i18n import Message, Text
from sangar.interfaces.review import Work

__all__ = [
    "PRELIMINARY",
    "believed",
    "draw_position",
    "holders",
    "horizon",
    "turn",
    "with_move_ended",
    "work",
]

PRELIMINARY: tuple[str, ...] = ()


def work(game: OverTheTop) -> Work:
    size = max(len(game.scenario.units) / 12, 0.5)
    return Work(order=0.6 + 0.25 * size, chance=2.5 + size + size**2)


def turn(state: State) -> int:
    return state.turn


def believed(known: State, side: str) -> State:
    """Unseen units stay off the table. The bots and the chance of winning allow for them."""
    return with_edges(known)


def with_move_ended(state: State) -> State:
    """A unit moves only once, so its move has ended already."""
    return state


def horizon(state: State, side: str) -> int:
    return state.turn + 1 + state.second_sequence


def holders(state: State) -> list[tuple[Text | Message, str | None]]:
    return [
        (goal.name or Message("ott.victory.objective", {"number": n}), holder(state, goal))
        for n, goal in enumerate(state.scenario.objectives, 1)
    ]
