"""Ids such as `desert-12-large-1941-raid+2german-pziii`: a seed, any choices, and bought units."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sangar.core import InvalidFile
from sangar.files.user_text import hint, quoted
from sangar.games.afrika_korps.generator.missions import MISSIONS

PREFIX = "desert"


class Size(NamedTuple):
    columns: int
    rows: int
    scale: int
    """Multiplies the forces and the points."""
    minutes: int


SIZES = {"small": Size(16, 12, 1, 25), "medium": Size(22, 16, 2, 50), "large": Size(28, 20, 3, 90)}
MONTHS = {"1940": (7, 12), "1941": (1, 12), "1942": (1, 6)}
"""The first and last of each year for which there are counters."""
CHOICES: Mapping[str, tuple[str, ...]] = {
    "size": tuple(SIZES),
    "year": tuple(MONTHS),
    "mission": tuple(MISSIONS),
    "forces": ("given", "bought"),
}
_CHOICE_OF = {word: choice for choice, words in CHOICES.items() for word in words}


class BattleId(NamedTuple):
    seed: int
    chosen: Mapping[str, str]
    """By the keys of `CHOICES`. The seed decides the rest."""
    units: tuple[tuple[str, int], ...] = ()
    """Each offer's id, and how many are bought."""

    @classmethod
    def parse(cls, id: str) -> "BattleId":
        head, *purchases = id.casefold().split("+")
        found = re.fullmatch(f"{PREFIX}-([0-9]{{1,9}})((?:-[^-]*)*)", head)
        if not found:
            raise InvalidFile.because(quoted(id), "ak.desert.bad-id")
        chosen: dict[str, str] = {}
        for word in found[2].split("-")[1:]:
            if word not in _CHOICE_OF:
                facts = {"word": quoted(word), "hint": hint(word, _CHOICE_OF)}
                raise InvalidFile.because(quoted(id), "ak.desert.unknown-choice", "", **facts)
            if chosen.setdefault(_CHOICE_OF[word], word) != word:
                both = [chosen[_CHOICE_OF[word]], word]
                raise InvalidFile.because(quoted(id), "ak.desert.two-choices", words=both)
        return cls(int(found[1]), chosen, tuple(map(_purchase, purchases)))

    def without_units(self) -> str:
        words = (self.chosen[choice] for choice in CHOICES if choice in self.chosen)
        return "-".join((PREFIX, str(self.seed), *words))


def _purchase(text: str) -> tuple[str, int]:
    count = re.match("[1-9][0-9]?", text)
    return (text[count.end() :], int(count[0])) if count else (text, 1)
