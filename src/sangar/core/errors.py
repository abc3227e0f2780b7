"""A user's mistakes, as data that can be worded in either language."""

from collections.abc import Iterable
from typing import NamedTuple

from sangar.i18n import Message, Names, Wording


class SangarError(Exception):
    """Something a user can put right. `str()` words it in English."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
        self._names: Names = {}

    def worded(self, words: Wording) -> str:
        return words.say(self.message)

    def __str__(self) -> str:
        return self.worded(Wording("en", self._names))

    def __reduce__(self) -> tuple[object, ...]:
        # The default calls __init__ with `args`, which the subclasses do not take.
        return type(self).__new__, (type(self), *self.args), self.__dict__


class Refusal(SangarError):
    """An order that the rules do not allow. `rule` is the id of the nearest rule."""

    def __init__(self, rule: str, code: str, /, **params: object) -> None:
        super().__init__(Message(code, params, rule))
        self.rule = rule


class DiceNeeded(SangarError):
    """Scripted dice ran out: `count` more are wanted for the roll named by `purpose`."""

    def __init__(self, count: int, purpose: str, roller: Message | None = None) -> None:
        message = Message("match.dice-needed", {"count": count, "for": Message(purpose)})
        if roller:
            message = Message("match.roller.named", {"needed": message, "roller": roller})
        super().__init__(message)
        self.count = count
        self.purpose = purpose
        self.roller = roller
        """Whose roll it is, and for which pieces. Not public."""
        self.interrupted: tuple[str, bool] | None = None
        """The order that waits for them, and whether it follows another. Not public."""


class Fault(NamedTuple):
    """One thing wrong in a file. `place` is a key path or a row; empty means the whole file."""

    place: str | Message
    cause: Message


class InvalidFile(SangarError):
    """A file that cannot be used, with every fault found in it."""

    def __init__(self, file: str, faults: Iterable[Fault]) -> None:
        self.file = file
        self.faults = tuple(faults)
        super().__init__(self.faults[0].cause)

    @classmethod
    def because(
        cls, file: str, code: str, /, place: str | Message = "", **params: object
    ) -> "InvalidFile":
        return cls(file, [Fault(place, Message(code, params))])

    def worded(self, words: Wording) -> str:
        return "\n".join(
            words(
                "file.fault-at" if place else "file.fault", file=self.file, place=place, cause=cause
            )
            for place, cause in self.faults
        )
