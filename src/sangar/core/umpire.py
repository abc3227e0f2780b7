"""The rules' only way to roll dice and to say what happened."""

from sangar.core.dice import Dice
from sangar.core.events import Event, Modifier, Roll


class Umpire:
    """Rolls and notes for one order. Each roll joins the next event, so none misses the log."""

    __slots__ = ("_dice", "_untold", "events", "faces")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._untold: list[Roll] = []
        self.events: list[Event] = []
        self.faces: list[int] = []

    def roll(
        self,
        count: int,
        purpose: str,
        need: int | None = None,
        modifiers: tuple[Modifier, ...] = (),
    ) -> Roll:
        faces = self._dice.faces(self._dice.rolled + len(self.faces), count, purpose)
        roll = Roll(purpose, faces, need, modifiers)
        if faces:
            self.faces += faces
            self._untold.append(roll)
        return roll

    def tell(self, rule: str | None, code: str, /, **params: object) -> None:
        self.events.append(Event(code, params, rule, tuple(self._untold)))
        self._untold.clear()

    def dice_left(self) -> Dice:
        if not self.faces:
            return self._dice
        secret, script, rolled = self._dice
        return Dice(secret, script, rolled + len(self.faces))
