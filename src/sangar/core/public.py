"""The public wrappers of a match, its events and previews. Their names must keep working."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from sangar import core
from sangar.core.branching import act_as_umpire
from sangar.core.game import require_side
from sangar.i18n import Wording


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice thrown together."""

    faces: tuple[int, ...]


@dataclass(slots=True, repr=False)
class Event:
    """Something that happened. `str()` words it in English."""

    _event: core.Event
    _words: Wording = field(compare=False)

    @property
    def code(self) -> str:
        return self._event.code

    @property
    def params(self) -> dict[str, Any]:
        """Its values, as plain JSON data."""
        return deepcopy(dict(self._event.params))

    @property
    def rule(self) -> str | None:
        """The id of the rule behind it."""
        return self._event.rule

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The dice that decided it."""
        return tuple(Roll(roll.faces) for roll in self._event.rolls)

    def __str__(self) -> str:
        return self._words.say(self._event)

    def __repr__(self) -> str:
        return f"<Event {self.code}: {self}>"


@dataclass(frozen=True, slots=True)
class Preview:
    """What an order would do."""

    odds: Mapping[Any, Fraction]
    """The exact chance of each outcome. Empty for an order that is no gamble."""
    effect: Fraction
    """The exact chance that the target is harmed."""
    _notes: tuple[core.Message, ...] = field(repr=False)
    _words: Wording = field(repr=False, compare=False)

    @property
    def notes(self) -> tuple[str, ...]:
        """In English: who fires, each modifier, and what limits a move."""
        return tuple(map(self._words.say, self._notes))


class Match:
    """A game in progress, from `start` or `load`. It waits for one side's order until it ends."""

    __slots__ = ("_match",)

    def __init__(self, _match: core.Match[Any]) -> None:
        self._match = _match

    @property
    def to_act(self) -> str | None:
        """The id of the side that must decide, or None when the game is over."""
        return self._match.to_act

    def order(self, text: str) -> list[Event]:
        """Carry out an order for `to_act`. A `Refusal` or `DiceNeeded` changes nothing."""
        with self._naming() as words:
            return [Event(event, words) for event in self._match.order(text)]

    def preview(self, text: str) -> Preview:
        """Check an order as `order` would, with nothing changed and nothing rolled."""
        with self._naming() as words:
            preview = self._match.preview(text)
            return Preview(preview.odds, preview.effect, tuple(preview.notes), words)

    @contextmanager
    def _naming(self) -> Iterator[Wording]:
        """Gives the match's wording, and has an error that is raised meanwhile use it."""
        names = self._match.game.english_names
        try:
            yield Wording("en", names)
        except core.SangarError as error:
            error._names = names
            raise

    def suggestions(self) -> list[str]:
        """Legal orders: every kind, piece and target, and a sample of the moves."""
        return self._match.suggestions()

    def summary(self, side: str | None = None) -> dict[str, Any]:
        """The position as plain JSON data: the whole truth, or what one side knows."""
        if side is not None:
            require_side(self._match.game, side)
        return self._match.summary(side)

    def undo(self) -> None:
        """Take back the last order, unless it rolled, handed over or may have shown a secret."""
        self._match.undo()

    def umpire(self, text: str) -> list[Event]:
        """Change the game by hand, whoever is to act. A `Refusal` changes nothing."""
        with self._naming() as words:
            return [Event(event, words) for event in act_as_umpire(self._match, text)]

    def copy(self) -> "Match":
        """An independent match in the same position, with the same dice to come."""
        return Match(self._match.copy())

    def fork(self, seed: int | str | None = None) -> "Match":
        """The position as `to_act` may know it, with no past and with dice of its own."""
        return Match(self._match.fork(seed))

    def add_dice(self, faces: Iterable[int]) -> None:
        """Lengthen the script of a match with scripted dice, as `DiceNeeded` asks."""
        self._match.add_dice(faces)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole match to one JSON file. It holds the secret of the dice to come."""
        self._match.save(path)

    __copy__ = copy

    def __repr__(self) -> str:
        return repr(self._match)

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        return self._match.game.picture(self._match.state)


def unwrapped(match: Match) -> core.Match[Any]:
    return match._match
