"""Gathering all that is wrong with a file, so that it is told at once."""

from sangar.core import Fault, InvalidFile, Message
from sangar.files.document import MOST_FAULTS

Place = str | Message


class Faults:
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
