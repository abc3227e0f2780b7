"""What players call units, weapons and leaders, in either language."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from sangar.core import Message
from sangar.files.spelling import hint, quoted
from sangar.files.tables.vocabulary import LONGEST_PHRASE, Vocabulary, number_word, words_of
from sangar.games.over_the_top.rules.army import TEAM_WEAPONS, UNIT_TYPES

_Thing = TypeVar("_Thing")

_BETWEEN = re.compile(r"[+,;/&|]| (?:and|y|e|with|con|plus) ", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(?P<times>[0-9]{1,3}) ?(?:[x×*] ?)?(?P<word>\D+)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r"(?P<word>\D+?) ?\(?[x×*] ?(?P<times>[0-9]{1,3})\)?", re.IGNORECASE)


class Things(Generic[_Thing]):
    """Things by their id, their name in either language, or what else players call them."""

    def __init__(self, topic: str, things: Mapping[str, _Thing], padding: str) -> None:
        self.names = [Message(f"ott.{topic}.{id}") for id in things]
        self.spellings = {
            id: [*words_of(f"ott.{topic}.{id}"), *words_of(f"ott.list.also.{id}"), id]
            for id in things
        }
        self.words = Vocabulary(self.spellings, padding)
        self._things = things

    def find(self, word: str) -> _Thing | None:
        return self._things.get(self.words.find(word) or "")

    def unknown(self, code: str, word: str) -> Message:
        advice = hint(word, self.words.spellings, self.names)
        return Message(code, {"word": quoted(word), "hint": advice})


TYPES = Things("type", UNIT_TYPES, "ott.list.also.any-unit")
WEAPONS = Things("weapon", TEAM_WEAPONS, "ott.list.also.any-team")
LEADER = Vocabulary({"leader": words_of("ott.list.headings.leader")})
NO_TEAM = Vocabulary({"none": words_of("ott.list.also.no-team")})


def counted(text: str) -> tuple[str, int]:
    """A word and its count, from "2 x sniper", "two snipers" or "sniper (x2)"."""
    if len(text) > LONGEST_PHRASE:
        return quoted(text), 1
    if found := _TIMES_BEFORE.fullmatch(text) or _TIMES_AFTER.fullmatch(text):
        return found["word"], int(found["times"])
    first, _, rest = text.partition(" ")
    return (rest, times) if rest and (times := number_word(first)) else (text, 1)


def listed(cell: str) -> list[tuple[str, int]]:
    """Each thing that a cell lists, with its count."""
    is_whole = len(cell) > LONGEST_PHRASE or NO_TEAM.find(cell)
    return [counted(part.strip()) for part in ([cell] if is_whole else _BETWEEN.split(cell))]
