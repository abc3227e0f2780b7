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
    """When they run out, other dice follow."""
    before: tuple[str, ...] = ()
    """Orders of either side that open the step."""
    answer: tuple[str, ...] = ()
    """A step with none is only watched."""
    replies: tuple[str, ...] = ()
    """Whenever the enemy must decide, it gives the first of these that is legal."""
    events: tuple[JsonObject, ...] = ()
    """It is done when each has happened: a `code`, and the parameters that matter."""
    summary: JsonObject = Field(default_factory=dict)
    """It is done only while the summary holds these values too."""


class Lesson(Schema):
    title: NameField
    blurb: TextField
    minutes: int
    side: str
    """The learner's."""
    standing_orders: JsonObject | None = None
    battle: str | None = None
    """For the last lesson of a game: the scenario to play next."""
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
        self.moment = match.log.number
        """The last log entry of the steps before."""
        for order in self.step.before:
            give_orders(match, [order])
        match.undoable = ()
        self.start: Match[Any] = match

    def solved(self) -> Match[Any]:
        match = self.start.copy()
        self._play(match, self.step.answer)
        return match

    def is_done(self, match: Match[Any]) -> bool:
        """The dice must also have told the same story as for the model, since `then` retells it."""
        entries = match.log.since(self.moment + 1)
        events = [{"code": e.code, **e.params} for entry in entries for e in entry.events]
        return (
            self._throws(match)[: len(self._model_throws)] == self._model_throws
            and all(any(_holds(event, wanted) for event in events) for wanted in self.step.events)
            and _holds(match.summary(), self.step.summary)
        )

    def left_to_do(self, match: Match[Any]) -> list[str] | None:
        """The fewest of the model's orders that finish the step from here. None if none do."""
        if _entries_alike(match, self.start) <= self.start.log.number:
            return None
        for first in range(len(self.step.answer), -1, -1):
            trial = match.copy()
            given = self._play(trial, self.step.answer[first:])
            if self.is_done(trial):
                return given
        return None

    def reply(self, match: Match[Any]) -> bool:
        """Let the enemy follow its script. Says whether it had anything to do."""
        before = match.log
        while match.to_act not in (None, self._side):
            if not any(_tried(match, order) for order in self.step.replies):
                break
        return match.log is not before

    def reset(self, match: Match[Any]) -> None:
        """Put the match at the start of the step. It keeps the entries that it shares with it."""
        kept = _entries_alike(match, self.start)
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
    def _model_throws(self) -> list[object]:
        return self._throws(self.solved())

    def _throws(self, match: Match[Any]) -> list[object]:
        """Lists are left out, since the order in which firers were named does not matter."""
        return [
            (
                event.code,
                event.rolls,
                {k: v for k, v in event.params.items() if type(v) is not list},
            )
            for entry in match.log.since(self.moment + 1)
            for event in entry.events
            if event.rolls
        ]

    def _play(self, match: Match[Any], orders: Sequence[str]) -> list[str]:
        """Give those of the learner's orders that are legal, and return them."""
        given = []
        self.reply(match)
        for order in orders:
            if match.to_act == self._side and _tried(match, order):
                given.append(order)
                self.reply(match)
        return given


def _tried(match: Match[Any], order: str) -> bool:
    with suppress(Refusal):
        give_orders(match, [order])
        return True
    return False


def _holds(found: object, wanted: object) -> bool:
    if isinstance(found, dict) and isinstance(wanted, dict):
        return all(_holds(found.get(key), value) for key, value in wanted.items())
    return found == wanted


def _entries_alike(a: Match[Any], b: Match[Any]) -> int:
    """How many entries the two logs begin with that hold the same orders and dice."""
    alike = 0
    for ours, theirs in zip(a.log.since(), b.log.since(), strict=False):
        if (ours.order, ours.dice) != (theirs.order, theirs.dice):
            break
        alike += 1
    return alike
