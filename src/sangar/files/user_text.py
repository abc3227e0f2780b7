"""Normalising, quoting and spell-checking the text that users type."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches

from sangar.core import Message

LONGEST_QUOTE = 60
MOST_LISTED = 16

_LONGEST_NORMALISED = 500  # putting accents in order is quadratic
_DIRECTIONS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\ufffe\uffff]")


def plain(text: str) -> str:
    """The text without case, accents or punctuation: "I. Ligeras" gives "i ligeras"."""
    letters = unicodedata.normalize("NFKD", text[:_LONGEST_NORMALISED]).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def folded(text: str) -> str:
    """The text without case, and with accents composed, which a Mac may leave apart."""
    return unicodedata.normalize("NFC", text[:_LONGEST_NORMALISED]).casefold()


def one_line(text: str) -> str:
    """The text without control characters, and with each run of white space as one space."""
    return " ".join(_UNSEEN.sub(" ", text).split())


def undirected(text: str) -> str:
    """The text without direction marks, which would also reverse whatever follows it."""
    return _DIRECTIONS.sub("", text)


def as_name(text: str) -> str:
    """A user's text, made safe to show in the middle of a line."""
    return one_line(undirected(text))


def quoted(value: object) -> str:
    """A user's value, shortened for a message, with invisible characters marked."""
    text = _UNSEEN.sub("\N{REPLACEMENT CHARACTER}", " ".join(undirected(str(value)).split()))
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings: dict[str, str] = {}
    for spelling in known:
        spellings.setdefault(plain(spelling), spelling)
    typed = plain(word[:LONGEST_QUOTE])

    def closeness(spelling: str) -> float:
        """People seldom mistake the first letter: "este" is nearer to "east" than to "west"."""
        return SequenceMatcher(None, spelling, typed).ratio() + (spelling[:1] == typed[:1]) / 10

    close = get_close_matches(typed, spellings, cutoff=likeness)
    return spellings[max(close, key=closeness)] if close else None


def hint(word: str, known: Iterable[str], listed: Iterable[str | Message] | None = None) -> Message:
    """A message that suggests the nearest known word, or else lists `listed` (default: all)."""
    known = list(known)
    if word != one_line(word) and one_line(word) in known:  # or it would suggest the same word
        return Message("file.stray-space")
    if close := nearest(word, known):
        return Message("file.did-you-mean", {"word": close})
    choices = list(known if listed is None else listed)
    code = "file.choices" if len(choices) <= MOST_LISTED else "file.some-choices"
    return Message(code, {"known": choices[:MOST_LISTED]})
