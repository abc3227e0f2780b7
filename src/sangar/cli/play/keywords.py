"""The terminal game's keywords, matched in either language and without case or accents."""

import re
from collections.abc import Sequence

from sangar.cli.terminal import unaccented
from sangar.i18n import LANGUAGES, Wording

KEYWORDS = (
    "help",
    "position",
    "map",
    "suggest",
    "hint",
    "odds",
    "undo",
    "react",
    "umpire",
    "save",
    "quit",
)


def spellings(word: str, words: Wording) -> list[str]:
    return words(f"cli.word.{word}").split()


def keyword_of(typed: str, among: Sequence[str] = KEYWORDS) -> str | None:
    for word in among:
        for language in LANGUAGES:
            if _simple(typed) in map(_simple, spellings(word, Wording(language))):
                return word
    return None


def matches(wanted: str, text: str) -> bool:
    """Whether the text has every wanted word."""
    sought, found = (set(re.findall(r"[\w-]+", _simple(each))) for each in (wanted, text))
    return sought <= found


def _simple(text: str) -> str:
    return unaccented(text).casefold().strip()
