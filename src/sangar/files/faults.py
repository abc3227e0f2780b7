"""Gathering all that is wrong with a file, so that it is told at once."""

from collections.abc import Iterable
from typing import TypeAlias

from sangar.core import Fault, InvalidFile, Message

MOST_FAULTS = 100

Place: TypeAlias = str | Message


class Faults:
    """It raises them by itself once there are too many to tell."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[Fault] = []

    def add(self, place: Place, code: str, /, **params: object) -> None:
        self.report(place, Message(code, params))

    def report(self, place: Place, cause: Message) -> None:
        if len(self.found) == MOST_FAULTS:
            self.found.append(Fault("", Message("file.more-faults")))
            self.raise_any()
        if Fault(place, cause) not in self.found:
            self.found.append(Fault(place, cause))

    def raise_any(self) -> None:
        if self.found:
            raise InvalidFile(self.file, self.found)


def raise_any(file: str, found: Iterable[Fault]) -> None:
    faults = Faults(file)
    for place, cause in found:
        faults.report(place, cause)
    faults.raise_any()
