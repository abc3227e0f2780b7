"""What a reader passed over, gathered so that `check` and an import can say so."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sangar.core import Message
from sangar.i18n import Wording

MOST_NOTES = 40


class Notes:
    def __init__(self) -> None:
        self.sentences: list[Message] = []

    def add(self, sentence: Message) -> None:
        if len(self.sentences) <= MOST_NOTES and sentence not in self.sentences:
            full = len(self.sentences) == MOST_NOTES
            self.sentences.append(Message("file.passed.more") if full else sentence)

    def worded(self, words: Wording) -> list[str]:
        return [*map(words.say, self.sentences)]


_NOTES: ContextVar[Notes | None] = ContextVar("notes", default=None)


@contextmanager
def collect() -> Iterator[Notes]:
    """Like `warnings.catch_warnings`, it also hears of the sheets that a scenario names."""
    token = _NOTES.set(notes := Notes())
    try:
        yield notes
    finally:
        _NOTES.reset(token)


def note(file: str, place: str | Message, code: str, /, **params: object) -> None:
    if notes := _NOTES.get():
        where = {"file": file, "place": place, "cause": Message(code, params)}
        notes.add(Message("file.fault-at" if place else "file.fault", where))
