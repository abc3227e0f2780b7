"""What each victory condition is still worth to a bot, and how soon."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sangar.core.victory import Condition, Grading, VictoryRecord

DECIDING_POINTS = 10
"""The worth of a condition in a game that conditions decide, where its own points mean nothing."""


class OpenCondition(NamedTuple):
    condition: Condition
    points: int
    """What it can still score. For one that scores each multiple, what one multiple does."""
    turns_left: int
    """Up to its last turn, counting the present one."""
    due_in: int
    """The turns before points begin to be lost by waiting."""


def open_conditions(
    conditions: Sequence[Condition], grading: Grading, record: VictoryRecord, turn: int, last: int
) -> Iterator[OpenCondition]:
    """Both sides' conditions that can still change the result."""
    for n, condition in enumerate(conditions):
        times, turns = record.earned.get(n, 0), condition.turns(last)
        if not turns or condition.is_closed(turn, times):
            continue
        points, due_in = condition.points, turns.stop - turn
        if grading.needs:
            points = DECIDING_POINTS * (condition.side in grading.needs and not times)
        elif condition.scored == "each-turn":
            first = max(turns.start, turn)
            points, due_in = points * (turns.stop - first), first - turn + 1
        if points:
            yield OpenCondition(condition, points, turns.stop - turn, due_in)
