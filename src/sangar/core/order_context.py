"""The context in which an order is executed: it rolls the dice and collects the events."""

from collections.abc import Callable, Sequence

from sangar.core.dice import Dice
from sangar.core.errors import DiceNeeded
from sangar.core.events import Event, Modifier, Roll
from sangar.i18n import Message


class OrderContext:
    """The dice and events of one order. Each roll is attached to the next event emitted."""

    __slots__ = ("_dice", "_on_event", "_untold", "events", "faces")

    def __init__(self, dice: Dice, on_event: Callable[[], None] | None = None) -> None:
        self._dice = dice
        self._on_event = on_event
        self._untold: list[Roll] = []
        self.events: list[Event] = []
        self.faces: list[int] = []

    def roll(
        self,
        count: int,
        purpose: str,
        need: int | None = None,
        modifiers: tuple[Modifier, ...] = (),
        *,
        side: str | tuple[str, str] | None = None,
        pieces: Sequence[str] = (),
    ) -> Roll:
        """`side` and `pieces` tell players who throw real dice whose roll it is."""
        try:
            faces = self._dice.faces(self._dice.rolled + len(self.faces), count, purpose)
        except DiceNeeded as needed:
            raise DiceNeeded(needed.count, purpose, _roller(side, pieces, needed.count)) from None
        roll = Roll(purpose, faces, need, modifiers)
        if faces:
            self.faces += faces
            self._untold.append(roll)
        return roll

    def emit(self, rule: str | None, code: str, /, **params: object) -> None:
        self.events.append(Event(code, params, rule, tuple(self._untold)))
        self._untold.clear()
        if self._on_event:
            self._on_event()

    def dice_left(self) -> Dice:
        if not self.faces:
            return self._dice
        secret, script, rolled = self._dice
        return Dice(secret, script, rolled + len(self.faces))


def _roller(
    side: str | tuple[str, str] | None, pieces: Sequence[str], missing: int
) -> Message | None:
    """Says whose roll is missing. Where two sides roll a die each, one may have been given."""
    if isinstance(side, tuple):
        if missing > 1:
            return Message("match.roller.both", {"first": side[0], "second": side[1]})
        side = side[1]
    if side is None:
        return None
    code = "match.roller.pieces" if pieces else "match.roller.side"
    return Message(code, {"side": side, "pieces": list(pieces)})
