"""What the headings and names of a unit list or a chart are called, in either language."""

from collections.abc import Iterable
from functools import cache

from sangar.core import Message
from sangar.files.spelling import plain
from sangar.wording import LANGUAGES, catalogue


def label(topic: str, id: str) -> str | Message:
    """In the reader's language. A topic is `column`, `chart`, or the column that holds the id."""
    code = f"ak.sheet.{topic}.{id}"
    return Message(code) if code in catalogue() else id


@cache
def spellings(topic: str, id: str) -> tuple[str, ...]:
    codes = (f"ak.sheet.{topic}.{id}", f"ak.sheet.also.{id}")
    lists = [catalogue()[c][language] for c in codes if c in catalogue() for language in LANGUAGES]
    return tuple(dict.fromkeys([id, *(word for words in lists for word in words.split(", "))]))


def meant(topic: str, ids: Iterable[str], word: str) -> str | None:
    return _meanings(topic, tuple(ids)).get(plain(word))


@cache
def _meanings(topic: str, ids: tuple[str, ...]) -> dict[str, str]:
    return {plain(word): id for id in ids for word in spellings(topic, id)}
