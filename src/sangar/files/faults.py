"""Collecting a file's faults, and notes of the parts that a reader ignored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from sangar.core import Fault, InvalidFile, Message
from sangar.i18n import Wording

MOST_FAULTS = 100

Place: TypeAlias = str | Message


class Faults:
    """The faults of one file. Adding more than `MOST_FAULTS` raises them at once."""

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


MOST_NOTES = 40


class IgnoredParts:
    def __init__(self) -> None:
        self.sentences: list[Message] = []

    def add(self, sentence: Message) -> None:
        if len(self.sentences) <= MOST_NOTES and sentence not in self.sentences:
            full = len(self.sentences) == MOST_NOTES
            self.sentences.append(Message("file.passed.more") if full else sentence)

    def worded(self, words: Wording) -> list[str]:
        return [*map(words.say, self.sentences)]


_NOTES: ContextVar[IgnoredParts | None] = ContextVar("notes", default=None)


@contextmanager
def collect_ignored() -> Iterator[IgnoredParts]:
    """Collect the `note_ignored` calls made inside the block, for any file that it reads."""
    token = _NOTES.set(notes := IgnoredParts())
    try:
        yield notes
    finally:
        _NOTES.reset(token)


def note_ignored(file: str, place: str | Message, code: str, /, **params: object) -> None:
    if notes := _NOTES.get():
        where = {"file": file, "place": place, "cause": Message(code, params)}
        notes.add(Message("file.fault-at" if place else "file.fault", where))
