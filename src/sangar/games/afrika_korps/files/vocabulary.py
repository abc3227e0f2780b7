"""What the headings and names of a unit list or a chart are called, in either language."""

from collections.abc import Iterable
from functools import cache

from sangar.core import Message
from sangar.files.tables.vocabulary import Vocabulary, words_of
from sangar.i18n import catalogue


def label(topic: str, id: str) -> str | Message:
    """In the reader's language. A topic is `column`, `chart`, or the column that holds the id."""
    code = f"ak.sheet.{topic}.{id}"
    return Message(code) if code in catalogue() else id


@cache
def spellings(topic: str, id: str) -> tuple[str, ...]:
    codes = (f"ak.sheet.{topic}.{id}", f"ak.sheet.also.{id}")
    return tuple(dict.fromkeys([id, *(word for code in codes for word in words_of(code))]))


def meant(topic: str, ids: Iterable[str], word: str) -> str | None:
    return _vocabulary(topic, tuple(ids)).find(word)


@cache
def _vocabulary(topic: str, ids: tuple[str, ...]) -> Vocabulary:
    return Vocabulary({id: spellings(topic, id) for id in ids}, f"ak.sheet.padding.{topic}")
