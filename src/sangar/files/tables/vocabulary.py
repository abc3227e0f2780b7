"""Words, numbers and ticks as people write them in a sheet, in either language."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from sangar.files.user_text import nearest, plain
from sangar.i18n import LANGUAGES, catalogue

LONGEST_PHRASE = 200

YES = ("yes", "sí", "y", "s", "x", "true", "verdadero", "1", "✓", "✔", "✅", "☑", "√")
NO = ("no", "n", "false", "falso", "0", "-", "–", "—", "−", "n/a", "☐", "")
_ANSWERS = {plain(word) or word: word in YES for word in YES + NO}
# Never three decimals, since 1.000 may be a thousand.
_WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?(?:[eE]\+?0+)?")
_QUANTITY = re.compile(r"[-+−x×(]? ?\d{1,9}(?!\d|\.?[ºª°]|(?:st|nd|rd|th|er|ra|da)\b)", re.I)
_NUMBER_SIGNS = str.maketrans({"#": " no ", "°": "o"})
_PLURAL = re.compile(r"(?<=\w{2})e?s$|(?<=\w{3})e$")
_BRITISH = re.compile(r"(?<=arm)our|is(?=e[ds]?$)")


def whole_number(cell: str) -> int | None:
    """The whole number in a cell such as 2, 2.0 or 2,00; otherwise None."""
    found = _WHOLE.fullmatch(cell.replace("−", "-").replace("–", "-"))
    return int(found[1] + found[2]) if found else None


def yes_or_no(cell: str) -> bool | None:
    """The answer in a cell, or None if it is neither yes nor no. An empty cell is no."""
    if (number := whole_number(cell)) is not None:
        return _ANSWERS.get(str(number))
    return _ANSWERS.get(plain(cell) or cell.rstrip("\N{VARIATION SELECTOR-16}"))


def is_quantity(cell: str) -> bool:
    """Whether a cell starts with a quantity: "3", "x2", "4/2" or "two", but not "2nd Platoon"."""
    return bool(_QUANTITY.match(cell)) or number_word(cell) is not None


def number_word(word: str) -> int | None:
    return _number_words().get(plain(word))


@cache
def _number_words() -> dict[str, int]:
    return {plain(word): n for n in range(1, 7) for word in words_of(f"file.words.number.{n}")}


def words_of(code: str) -> list[str]:
    """The words, in both languages, of a catalogue entry that lists them between commas."""
    entry = catalogue().get(code)
    return [word for language in LANGUAGES for word in entry[language].split(", ")] if entry else []


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """The text's words, without case, accents, plural endings or British spellings."""
    words = plain(text[:LONGEST_PHRASE].translate(_NUMBER_SIGNS)).split()
    words = [_BRITISH.sub(lambda end: {"our": "or", "is": "iz"}[end[0]], word) for word in words]
    return tuple(_PLURAL.sub("", word) for word in words)


@cache
def stems_of(*codes: str) -> frozenset[str]:
    return frozenset(stem for code in codes for word in words_of(code) for stem in stems(word))


def has_word(text: str, *codes: str) -> bool:
    return not stems_of(*codes).isdisjoint(stems(text))


def has_only(text: str, *codes: str) -> bool:
    """Whether every word of the text is in those lists, apart from numbers and words like "of"."""
    known = stems_of("file.words.link", *codes)
    return all(stem in known or stem.isdigit() for stem in stems(text))


class Vocabulary:
    """Maps phrases to ids. `padding` names lists of words that are ignored in a phrase."""

    def __init__(self, spellings: Mapping[str, Iterable[str]], *padding: str) -> None:
        self.spellings = {word: id for id, words in spellings.items() for word in words}
        self._padding = stems_of("file.words.link", *padding)
        self._exact = {_squeezed(word): id for word, id in self.spellings.items()}
        self._loose: dict[tuple[str, ...], str] = {}
        for word, id in self.spellings.items():
            self._loose.setdefault(self._key(word), id)
        self._loose.pop((), None)
        self._longest = max(map(len, self._loose), default=0)

    def find(self, phrase: str) -> str | None:
        if not 0 < len(phrase) <= LONGEST_PHRASE:
            return None
        return self._exact.get(_squeezed(phrase)) or self._loose.get(self._key(phrase))

    def is_within(self, text: str) -> bool:
        """Whether the text contains any of the phrases."""
        key = self._key(text)
        sizes = range(1, self._longest + 1)
        found = (key[n : n + size] in self._loose for n in range(len(key)) for size in sizes)
        return any(found) or self.find(text) is not None

    def nearest(self, phrase: str, likeness: float = 0.6) -> str | None:
        return nearest(phrase, self.spellings, likeness)

    def _key(self, phrase: str) -> tuple[str, ...]:
        return tuple(stem for stem in stems(phrase) if stem not in self._padding)


@lru_cache(maxsize=4096)
def _squeezed(phrase: str) -> str:
    return plain(phrase.translate(_NUMBER_SIGNS)).replace(" ", "") or phrase
