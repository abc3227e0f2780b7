"""Replaying a log, and playing on from one of its moments."""

from collections.abc import Iterator, Sequence
from functools import partial

from sangar.core import interventions, umpire
from sangar.core.dice import Dice
from sangar.core.errors import DiceNeeded, Refusal, SangarError
from sangar.core.events import Event
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.game import Game, JsonObject, State
from sangar.core.log import Entry
from sangar.core.match import Match
from sangar.core.patches import agrees, apply
from sangar.i18n import Message


def replay(game: Game[State], entries: Sequence[Entry], dice: Dice) -> Iterator[Match[State]]:
    """One new match, as it stands after each of the entries in turn."""
    if write_start := entries[0].write_start:
        match = Match.begin_at(game, game.read_state(write_start()), dice)
    else:
        match = Match.begin(game, dice)
    wanted = {interventions.moment_in(entry.order) for entry in entries if entry.side is None}
    past = {0: match.copy()} if 0 in wanted else {}
    yield match
    for number, entry in enumerate(entries[1:], 1):
        if entry.side is None:
            interventions.repeat(match, entry.order, past)
        else:
            match.order(entry.order, follows=entry.follows)
        if number in wanted:
            past[number] = match.copy()
        yield match


def branch(match: Match[State], number: int) -> Match[State]:
    """The match as it stood after log entry `number`, with new dice to come."""
    if not 0 <= number <= match.log.number:
        raise SangarError(Message("match.no-such-moment", {"last": match.log.number}))
    entries = match.log.since()[: number + 1]
    script = tuple(face for entry in entries for face in entry.dice)
    seen: JsonObject = {}
    for entry in entries:
        apply(seen, entry.patch)
    try:
        *_, then = replay(match.opening, entries, Dice(None, script))
    except (Refusal, DiceNeeded, ValueError) as error:
        raise SangarError(Message("match.replays-differently")) from error
    if not agrees(seen, then.summary()):
        raise SangarError(Message("match.replays-differently"))
    then.dice = then.dice._replace(secret=Dice.seeded(None).secret)
    return then


def act_as_umpire(match: Match[State], text: str) -> Sequence[Event]:
    """`umpire.act`. Rolling back needs a match with its whole log."""
    return umpire.act(match, text, partial(branch, match))


def redacted_copy(match: Match[State], viewer: Viewer = SPECTATOR) -> Match[State]:
    """The position with no past, with nothing that is hidden from the viewer, and with new dice."""
    known = match.fork(viewer=viewer)
    return Match.begin_at(known.game, known.state, Dice.seeded(None))
