"""What happened, with the dice that decided it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sangar.i18n import Message


class Modifier(NamedTuple):
    """An amount added to a roll or a column. `reason` is a catalogue code."""

    reason: str
    amount: int

    def message(self, rule: str | None = None) -> Message:
        params = {"reason": Message(self.reason), "amount": self.amount}
        return Message("match.modifier", params, rule)


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum([modifier.amount for modifier in modifiers])


class Roll(NamedTuple):
    """Dice thrown together. Where each is read alone, `need` is the least face that succeeds."""

    purpose: str
    faces: tuple[int, ...]
    need: int | None = None
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces)

    @property
    def successes(self) -> int:
        need = self.need
        return 0 if need is None else sum(face >= need for face in self.faces)


@dataclass(frozen=True)
class Event(Message):
    """A line of the log. It is stored, so its code never changes and its params are plain JSON."""

    rolls: tuple[Roll, ...] = ()
