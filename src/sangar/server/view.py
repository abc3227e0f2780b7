"""The one way out: all that a page learns of a game's course passes through `view`."""

from sangar import catalog
from sangar.core import Event, JsonObject, Roll
from sangar.core.log import Entry
from sangar.core.steward import can_take_back
from sangar.server.games import OpenGame
from sangar.wording import Wording


def view(game: OpenGame, known: int, words: Wording) -> JsonObject:
    """The game for a page that already has its first `known` log entries."""
    match, listing = game.match, game.listing
    board = catalog.BOXES[match.game.id].board
    over = match.to_act is None
    ours = not over and not game.bot_to_act
    known = min(known, match.log.number + 1)
    return {
        "revision": listing.revision,
        "name": listing.title(words),
        "summary": match.summary(),
        "known": known,
        "entries": [_entry(entry, words) for entry in match.log.since(known)],
        "decision": board.decision(match.fork(), words) if ours else None,
        "can_undo": ours and can_take_back(match),
        "report": board.report(match, words)._asdict() if over else None,
    }


def _entry(entry: Entry, words: Wording) -> JsonObject:
    # The order's own text stays here: it may hold a path that has not been walked.
    return {
        "side": entry.side,
        "follows": entry.follows,
        "patch": entry.patch,
        "events": [_event(event, words) for event in entry.events],
    }


def _event(event: Event, words: Wording) -> JsonObject:
    return {
        "code": event.code,
        "params": event.params,
        "rule": event.rule,
        "text": words.say(event),
        "rolls": [_roll(roll, words) for roll in event.rolls],
    }


def _roll(roll: Roll, words: Wording) -> JsonObject:
    return {
        "purpose": words(roll.purpose),
        "faces": roll.faces,
        "need": roll.need,
        "modifiers": [words.say(modifier.message()) for modifier in roll.modifiers],
    }
