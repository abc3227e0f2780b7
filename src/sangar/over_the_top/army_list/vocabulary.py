"""What players call units, weapons and leaders, in either language."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from sangar.core import Message
from sangar.files.spelling import hint, plain, quoted
from sangar.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES
from sangar.wording import LANGUAGES, Wording

_Thing = TypeVar("_Thing")

_BETWEEN = re.compile(r"[+,;/&|]| (?:and|y|e) ", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(?P<times>[0-9]{1,3}) ?(?:[x×*] ?)?(?P<word>\D+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(?P<word>\D+?) ?\(?[x×*] ?(?P<times>[0-9]{1,3})\)?", re.IGNORECASE)
_LONGEST_CELL = 200


def in_each_language(code: str) -> list[str]:
    """The words of an entry that lists them between commas."""
    return [word for language in LANGUAGES for word in Wording(language)(code).split(", ")]


class Vocabulary(Generic[_Thing]):
    """Things by their id, their name in either language, or what else players call them."""

    def __init__(self, topic: str, things: Mapping[str, _Thing]) -> None:
        self.names = [Message(f"ott.{topic}.{id}") for id in things]
        self.spellings = {
            word: thing
            for id, thing in things.items()
            for word in (
                *in_each_language(f"ott.{topic}.{id}"),
                *in_each_language(f"ott.list.also.{id}"),
                id,
            )
        }
        self._things = {_squeezed(word): thing for word, thing in self.spellings.items()}

    def find(self, word: str) -> _Thing | None:
        return self._things.get(_squeezed(word))

    def unknown(self, code: str, word: str) -> Message:
        return Message(code, {"word": quoted(word), "hint": hint(word, self.spellings, self.names)})


def _squeezed(word: str) -> str:
    return plain(word).replace(" ", "")


def _plain_words(code: str) -> set[str]:
    return {plain(word) for word in in_each_language(code)}


TYPES = Vocabulary("type", UNIT_TYPES)
WEAPONS = Vocabulary("weapon", TEAM_WEAPONS)
LEADER = _plain_words("ott.list.headings.leader")
NO_TEAM = _plain_words("ott.list.also.no-team")
TOTALS = _plain_words("ott.list.also.total")
NOTES = _plain_words("ott.list.also.notes")


def counted(text: str) -> tuple[str, int]:
    """A word and its count, from "2 x sniper" or "sniper (x2)"."""
    if len(text) > _LONGEST_CELL:
        return quoted(text), 1
    found = _TIMES_BEFORE.fullmatch(text) or _TIMES_AFTER.fullmatch(text)
    return (found["word"], int(found["times"])) if found else (text, 1)


def listed(cell: str) -> list[tuple[str, int]]:
    """Each thing that a cell lists, with its count."""
    parts = _BETWEEN.split(cell) if len(cell) <= _LONGEST_CELL else [cell]
    return [counted(part.strip()) for part in parts]
