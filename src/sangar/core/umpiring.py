"""What a game provides so that an umpire can change its position by hand."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from sangar.core.events import Event
from sangar.core.order_context import OrderContext
from sangar.i18n import Message, Text

if TYPE_CHECKING:
    from sangar.core.game import Game
    from sangar.core.victory import Grading, Level

State = TypeVar("State")

RULE = "umpire"
ROLLED_BACK = "umpire.event.back"

FieldKind: TypeAlias = Literal["piece", "place", "side", "marker", "number", "moment", "result"]


class Field(NamedTuple):
    """One word of an act. With no `options`, it is a place or a number."""

    kind: FieldKind
    options: Mapping[str, Message] = {}

    @classmethod
    def of_pieces(cls, ids: Iterable[str]) -> "Field":
        return cls("piece", {id: Message("umpire.piece", {"piece": id}) for id in ids})

    @classmethod
    def of_sides(cls, ids: Iterable[str]) -> "Field":
        return cls("side", {id: Message("umpire.side", {"side": id}) for id in ids})


Forms: TypeAlias = Mapping[str, Sequence[Field]]
"""By verb: the words that follow it."""


class Addition(NamedTuple):
    """A piece that the scenario did not have."""

    side: str
    entry: dict[str, Any]
    """As a scenario file would give it."""


class Umpiring(Protocol[State]):
    """Each method that changes a state is given a draft, which a `Refusal` discards."""

    @property
    def grading(self) -> "Grading": ...

    def forms(self, state: State) -> Forms:
        """The acts on pieces and markers."""

    def edit(self, state: State, words: Sequence[str], context: OrderContext) -> None:
        """Carries out one of those acts. For `add`, the state already has the new piece."""

    def addition(self, state: State, words: Sequence[str]) -> Addition:
        """The piece that an `add` asks for."""

    def with_pieces(self, additions: Sequence[Addition]) -> "Game[State]":
        """This game with more pieces. Raises `InvalidFile` if no scenario could have them."""

    def adopted(self, state: State) -> State:
        """A state of the game with fewer pieces, as one of this game. The rest are off the map."""

    def note_umpire(self, state: State) -> None:
        """Marks the position as one in which an umpire has had a hand."""

    def award(self, state: State, side: str, points: int, reason: Text) -> None: ...

    def declare(self, state: State, result: str, level: "Level | None") -> None: ...


def unused_id(side: str, taken: Iterable[str]) -> str:
    """For an added piece. Each side counts its own, so that an id tells the enemy nothing."""
    ids, number = {id.casefold() for id in taken}, 1
    while (id := f"{side[:16]}-{number}").casefold() in ids:
        number += 1
    return id


def is_an_act(event: Event) -> bool:
    return event.rule == RULE


def retell(event: Event, viewer: str) -> Event:
    """An act as a viewer learns of it under fog. `told` lists those who may know what it was."""
    params = event.params
    if event.code == ROLLED_BACK:  # each viewer's log has its own numbers
        return Event(event.code, {"moment": params["seen"][viewer]}, RULE)
    return (
        event if viewer in params.get("told", [viewer]) else Event("umpire.event.unseen", {}, RULE)
    )
