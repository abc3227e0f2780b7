"""What each game provides so that people can read it and play it on a screen."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sangar.core import JsonObject, Match
from sangar.wording import Names, Wording


class Sheet(NamedTuple):
    """A small table of worded text, for the terminal or a screen reader."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Narrator(Protocol):
    """A game in words."""

    def names(self, game: Any, words: Wording) -> Names:
        """What its sides and pieces are called."""

    def status(self, summary: JsonObject, words: Wording) -> str:
        """The turn and the phase, in a few words."""

    def position(self, game: Any, summary: JsonObject, words: Wording) -> Sequence[Sheet]:
        """All that a player needs in order to play without seeing the board."""

    def orders(self, words: Wording) -> Sheet:
        """Each kind of order: its notation and what it does."""


class Board(Protocol):
    """A game in the browser. The page asks, and so needs to know no rule."""

    SCRIPT: str
    """The folder under `web/boards` whose module handles the pointer."""

    def picture(self, game: Any) -> str:
        """The ground, as an SVG file."""

    def layout(self, game: Any, words: Wording) -> JsonObject:
        """What the page needs to draw any position of this game."""

    def decision(self, match: Match[Any], words: Wording) -> JsonObject:
        """The prompt, the buttons and the pieces that can act."""

    def answer(
        self, match: Match[Any], question: str, about: Mapping[str, Any], words: Wording
    ) -> JsonObject:
        """Details on demand: a piece's card and its legal orders, a preview, an overlay."""

    def report(self, match: Match[Any], words: Wording) -> Sheet:
        """Losses and luck, for the end screen."""
