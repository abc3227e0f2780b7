"""What a game must provide to be refereed."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from sangar.core.errors import SangarError
from sangar.core.fog import Fog
from sangar.core.order_context import OrderContext
from sangar.core.umpiring import Umpiring
from sangar.i18n import Message, Names

JsonObject: TypeAlias = dict[str, Any]

State = TypeVar("State")


class Plan(ABC, Generic[State]):
    """A legal order, worked out. A preview shows it and the match carries out the same one."""

    __slots__ = ()

    @abstractmethod
    def execute(self, state: State, context: OrderContext) -> None:
        """Change `state`, which is a draft of the one that the plan was made for."""

    def odds(self) -> Mapping[Any, Fraction]:
        """The exact chance of each outcome; empty when the order is no gamble."""
        return {}

    def effect(self) -> Fraction:
        """The chance that the target is harmed."""
        return Fraction(0)

    def outcome(self, key: Hashable) -> Message:
        """What a key of `odds` means."""
        return Message("match.outcome", {"outcome": str(key)})

    def notes(self) -> Sequence[Message]:
        """What a player should know first: who fires, each modifier, what limits a move."""
        return ()


class Order(ABC, Generic[State]):
    """What a side asks to do, as a value. Each game's `notation` reads and writes it as text."""

    __slots__ = ()

    verb: str
    """The first word of its notation."""

    @abstractmethod
    def plan(self, state: State) -> Plan[State]:
        """Works the order out, or raises a `Refusal`. Nothing else decides what is legal."""

    def named(self) -> tuple[str, ...]:
        """The ids of the pieces that it names."""
        return ()


class Game(Protocol[State]):
    """One game's rules, bound to one scenario. A state is never changed once an order is done."""

    def __hash__(self) -> int:
        """By identity, so that what is worked out for a game can be cached."""

    @property
    def id(self) -> str: ...

    @property
    def revision(self) -> int:
        """Raised by each rule change that could make a stored game replay differently."""

    def under(self, revision: int) -> "Game[State]":
        """The game by the rules of an earlier revision; itself, if it knows no such revision."""

    @property
    def sides(self) -> tuple[str, ...]: ...

    @property
    def document(self) -> JsonObject:
        """The scenario as a file would give it, with everything inline."""

    @property
    def english_names(self) -> Names:
        """For sentences in the Python API: the names of the scenario's types, if it has any."""

    @property
    def fog(self) -> Fog[State] | None:
        """The rules of secrecy. None without fog of war, and in a viewer's redacted game."""

    @property
    def umpire(self) -> Umpiring[State]: ...

    def begin(self, context: OrderContext) -> State: ...

    def to_act(self, state: State) -> str | None: ...

    def parse(self, state: State, text: str) -> Order[State]:
        """Raises a `Refusal` for text that is no order, or that names what is not there."""

    def write(self, order: Order[State]) -> str: ...

    def concession(self, side: str) -> Plan[State]:
        """The plan by which a side gives up, whoever is to act."""

    def draft(self, state: State) -> State:
        """A copy that a plan may change."""

    def suggestions(self, state: State) -> list[Order[State]]: ...

    def only_answer(self, state: State) -> Order[State] | None:
        """The order to give when there is no other, conceding aside."""

    def summary(self, state: State) -> Mapping[str, Any]:
        """The position as plain data."""

    def changes(self, before: State, after: State) -> list[list[Any]]:
        """The patch from one state's summary to the other's, without summing up what is shared."""

    def picture(self, state: State) -> str:
        """The board with its pieces, as an SVG file."""

    def as_known(self, state: State) -> State:
        """The state without what is hidden from the side to act even with no fog; or itself."""

    def write_state(self, state: State) -> JsonObject: ...

    def read_state(self, saved: JsonObject) -> State:
        """The reverse of `write_state`. Raises `ValueError` for a state that cannot be."""


def require_side(game: Game[Any], side: str) -> None:
    if side not in game.sides:
        raise SangarError(Message("catalog.unknown-side", {"side": side, "known": game.sides}))
