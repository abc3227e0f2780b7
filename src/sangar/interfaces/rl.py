"""What a game provides for reinforcement learning. It imports no array library."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol, TypeAlias

from sangar.core import Match, Order, Refusal

Menu: TypeAlias = Iterator[tuple[str, "Outcome"]]
"""A lazy sequence of choices, each an action's name and what it leads to."""
Outcome: TypeAlias = Order[Any] | Callable[[], Order[Any]] | Menu
"""A legal order, a function that makes one when that is slow, or a further menu."""
Arrays: TypeAlias = Mapping[str, Any]
"""Numpy arrays by name."""


class ArrayLayout(NamedTuple):
    """An array of this shape, and then a last axis with a place for each feature."""

    shape: tuple[int, ...]
    features: tuple[str, ...]


class RlEncoding(Protocol):
    def actions(self, game: Any) -> Sequence[str]:
        """The name of every choice that a menu of this scenario may hold."""

    def menu(self, match: Match[Any]) -> Menu:
        """The first choices towards an order. It is never empty while the game goes on.

        The match holds the game and the state that the side to act knows.
        """

    def layouts(self, game: Any) -> Mapping[str, ArrayLayout]:
        """The arrays that show a position, by name."""

    def write(self, arrays: Arrays, game: Any, state: Any, shown: Any | None) -> None:
        """Update the arrays to show `state`. They now show `shown`, or are zero if it is None.

        Under fog both states are as one side knows them. `game` is the whole one, and only says
        which row each piece has.
        """

    def draw_position(self, state: Any) -> str:
        """An SVG of what play can change, to lay over the picture of the ground."""


def submenu(action: str, menu: Menu) -> Menu:
    """Yield the action unless its menu is empty, so that no menu has a dead end."""
    if first := next(menu, None):
        yield action, chain([first], menu)


def if_legal(match: Match[Any], action: str, order: Order[Any]) -> Menu:
    """The action that completes an order, if the rules allow the order."""
    if allows(match, order):
        yield action, order


def allows(match: Match[Any], order: Order[Any]) -> bool:
    try:
        match.plan(order)
    except Refusal:
        return False
    return True


def one_hot(value: object, among: Sequence[object]) -> list[bool]:
    return [value == each for each in among]
