"""A game's log played again, so that every position is at hand."""

from typing import Any, NamedTuple

from sangar.core import Dice, DiceNeeded, Match, Message, Refusal, SangarError
from sangar.core.branching import replay
from sangar.core.log import Entry


class Step(NamedTuple):
    """One order that stands, with the whole truth before and after it."""

    entry: Entry
    before: Match[Any]
    after: Match[Any]


def steps_of(match: Match[Any]) -> list[Step]:
    """It leaves out what was taken back. Raises for a game that today's rules play differently."""
    game, entries = match.opening, match.log.since()
    script = tuple(face for entry in entries for face in entry.dice)
    try:
        moments = [each.copy() for each in replay(game, entries, Dice(None, script))]
    except (Refusal, DiceNeeded, ValueError) as error:
        raise SangarError(Message("review.replays-differently")) from error
    if game.write_state(moments[-1].state) != game.write_state(match.state):
        raise SangarError(Message("review.replays-differently"))
    return [
        Step(moments[n].log, moments[n - 1], moments[n])
        for n in (entry.number for entry in match.log.standing()[1:])
    ]


def is_concession(step: Step) -> bool:
    side, order = step.entry.side, step.entry.order.casefold()
    return order == "concede" if side else order.endswith(" concedes")


def cuts_short(step: Step) -> bool:
    """Whether it ends the game by no move: by conceding, on time, or by an umpire's word."""
    return is_concession(step) or (step.entry.side is None and step.after.to_act is None)
