"""What each game provides so that a finished game can be reviewed."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from sangar.i18n import Message, Text


class Work(NamedTuple):
    """Roughly what each takes in one battle, in milliseconds on an ordinary processor."""

    order: float
    """For `regular` to choose one, and to give it."""
    chance: float
    """Of winning."""


class ReviewSupport(Protocol):
    PRELIMINARY: tuple[str, ...]
    """The verbs of orders that use nothing up, and so say little without the next."""

    def work(self, game: Any) -> Work: ...

    def turn(self, state: Any) -> int: ...

    def believed(self, known: Any, side: str) -> Any:
        """A state that can be played on, and that rests only on what the side knows."""

    def with_move_ended(self, state: Any) -> Any:
        """The state in which the piece that last moved can go no further."""

    def horizon(self, state: Any, side: str) -> int:
        """The first turn by whose start the enemy will have answered what the side does now."""

    def holders(self, state: Any) -> Sequence[tuple[Text | Message, str | None]]:
        """The name of each place that scores, and the side that holds it."""

    def draw_position(self, state: Any) -> str:
        """An SVG file of all that lies on the ground."""
