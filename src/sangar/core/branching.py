"""Playing on from an earlier moment."""

from sangar.core.dice import Dice
from sangar.core.errors import DiceNeeded, Refusal, SangarError
from sangar.core.game import JsonObject, State
from sangar.core.match import Match
from sangar.core.patches import patched
from sangar.wording import Message


def branch(match: Match[State], number: int) -> Match[State]:
    """The match as it stood after log entry `number`, with new dice to come."""
    if not 0 <= number <= match.log.number:
        raise SangarError(Message("match.no-such-moment", {"last": match.log.number}))
    opening, *orders = entries = match.log.since()[: number + 1]
    script = tuple(face for entry in entries for face in entry.dice)
    seen: JsonObject = patched({}, opening.patch)
    try:
        replay = Match.begin(match.game, Dice(None, script))
        for entry in orders:
            replay.give(entry.order, follows=entry.follows)
            seen = patched(seen, entry.patch)
    except (Refusal, DiceNeeded) as error:
        raise SangarError(Message("match.replays-differently")) from error
    now = replay.summary()
    if any(now.get(key) != value for key, value in seen.items()):
        raise SangarError(Message("match.replays-differently"))
    replay.dice = replay.dice._replace(secret=Dice.seeded(None).secret)
    return replay
