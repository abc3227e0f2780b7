"""Lessons: a tiny scenario, played one step at a time against a script.

Every step starts from the position that the model answers lead to, with its own dice to come. So
what its texts say stays true, whatever the learner tried before.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from pydantic import Field

from sangar.core import Dice, Game, JsonObject, Match, Refusal
from sangar.core.forced_answers import give_orders
from sangar.files.schema import NameField, Schema, TextField


class Step(Schema):
    say: TextField
    """What to do, and why."""
    then: TextField
    """What happened, once it is done."""
    rule: str
    dice: tuple[int, ...] = ()
    """The first dice that the step rolls. Seeded dice follow."""
    before: tuple[str, ...] = ()
    """Orders of either side that open the step."""
    answer: tuple[str, ...] = ()
    """The learner's orders in the model answer. A step with none is only watched."""
    replies: tuple[str, ...] = ()
    """Whenever the enemy must decide, it gives the first of these that is legal."""
    events: tuple[JsonObject, ...] = ()
    """Events that the step needs in order to be done: a `code`, and any parameters."""
    summary: JsonObject = Field(default_factory=dict)
    """Values that the summary must hold for the step to be done."""


class Lesson(Schema):
    title: NameField
    blurb: TextField
    minutes: int
    side: str
    """The side that the learner plays."""
    standing_orders: JsonObject | None = None
    battle: str | None = None
    """The scenario to play next. With none, the next lesson follows."""
    scenario: JsonObject
    steps: tuple[Step, ...]

    @property
    def document(self) -> JsonObject:
        return self.scenario | {"title": self.title, "briefing": self.blurb}


class Exercise:
    """One step of a lesson, by its number from 0. `start` is the match as the learner gets it."""

    def __init__(self, lesson: Lesson, game: Game[Any], number: int) -> None:
        self.step, self._side = lesson.steps[number], lesson.side
        dice = Dice.seeded(0, "lesson")
        if number:
            match = Exercise(lesson, game, number - 1).solved()
            rolled = match.dice.rolled
            script = match.dice.faces(0, rolled, "") + self.step.dice
            match.dice = dice._replace(script=script, rolled=rolled)
        else:
            match = Match.begin(game, dice._replace(script=self.step.dice))
        self.last_entry_before = match.log.number
        """The number of the last log entry of the steps before."""
        for order in self.step.before:
            give_orders(match, [order])
        match.undoable = ()
        self.start: Match[Any] = match

    def solved(self) -> Match[Any]:
        match = self.start.copy()
        self._play(match, self.step.answer)
        return match

    def is_done(self, match: Match[Any]) -> bool:
        """The rolls must also match the model answer's, since the text `then` describes them."""
        entries = match.log.since(self.last_entry_before + 1)
        events = [{"code": e.code, **e.params} for entry in entries for e in entry.events]
        return (
            self._rolls(match)[: len(self._model_rolls)] == self._model_rolls
            and all(
                any(_contains(event, wanted) for event in events) for wanted in self.step.events
            )
            and _contains(match.summary(), self.step.summary)
        )

    def left_to_do(self, match: Match[Any]) -> list[str] | None:
        """The fewest of the model's orders that finish the step from here. None if none do."""
        if _common_entries(match, self.start) <= self.start.log.number:
            return None
        for first in range(len(self.step.answer), -1, -1):
            trial = match.copy()
            given = self._play(trial, self.step.answer[first:])
            if self.is_done(trial):
                return given
        return None

    def reply(self, match: Match[Any]) -> bool:
        """Let the enemy follow its script. Returns whether it gave any order."""
        before = match.log
        while match.to_act not in (None, self._side):
            if not any(_give_if_legal(match, order) for order in self.step.replies):
                break
        return match.log is not before

    def reset(self, match: Match[Any]) -> None:
        """Put the match at the start of the step, keeping the log entries that still apply."""
        kept = _common_entries(match, self.start)
        match.log = match.log.since()[kept - 1]
        for entry in self.start.log.since(kept):
            match.log = replace(entry, previous=match.log)
        match.state, match.dice, match.undoable = self.start.state, self.start.dice, ()

    def show(self, match: Match[Any]) -> None:
        """Finish the step for the learner, from its start if need be."""
        orders = self.left_to_do(match)
        if orders is None:
            self.reset(match)
        self._play(match, self.step.answer if orders is None else orders)

    @cached_property
    def _model_rolls(self) -> list[object]:
        return self._rolls(self.solved())

    def _rolls(self, match: Match[Any]) -> list[object]:
        """The step's events that rolled dice, less any lists: the order of firers is free."""
        return [
            (
                event.code,
                event.rolls,
                {k: v for k, v in event.params.items() if type(v) is not list},
            )
            for entry in match.log.since(self.last_entry_before + 1)
            for event in entry.events
            if event.rolls
        ]

    def _play(self, match: Match[Any], orders: Sequence[str]) -> list[str]:
        """Give those of the learner's orders that are legal, and return them."""
        given = []
        self.reply(match)
        for order in orders:
            if match.to_act == self._side and _give_if_legal(match, order):
                given.append(order)
                self.reply(match)
        return given


def _give_if_legal(match: Match[Any], order: str) -> bool:
    with suppress(Refusal):
        give_orders(match, [order])
        return True
    return False


def _contains(found: object, wanted: object) -> bool:
    if isinstance(found, dict) and isinstance(wanted, dict):
        return all(_contains(found.get(key), value) for key, value in wanted.items())
    return found == wanted


def _common_entries(a: Match[Any], b: Match[Any]) -> int:
    """How many entries the two logs begin with that hold the same orders and dice."""
    alike = 0
    for ours, theirs in zip(a.log.since(), b.log.since(), strict=False):
        if (ours.order, ours.dice) != (theirs.order, theirs.dice):
            break
        alike += 1
    return alike
