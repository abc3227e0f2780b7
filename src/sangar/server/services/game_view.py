"""The one way out: all that a page learns of a game's course passes through `view`."""

from fastapi import Response
from pydantic_core import to_json

from sangar import catalog
from sangar.core import DiceNeeded, Event, JsonObject, Roll
from sangar.core.forced_answers import can_take_back
from sangar.core.log import Entry
from sangar.i18n import Wording
from sangar.server.services.games import OpenGame
from sangar.server.services.viewers import Viewer


def view(place: Viewer, game: OpenGame, since: int) -> Response:
    """The game for a page that last saw it at revision `since`."""
    # Left to FastAPI, it would be checked and copied in yet another thread.
    return Response(to_json(_view(place, game, since)), media_type="application/json")


def _view(place: Viewer, game: OpenGame, since: int) -> JsonObject:
    games, words = place.server.games, place.words
    known = games.store.games.entries_kept(place.id, since)
    if not game.match.log.reaches(known):
        game = games.whole(place.id)
        known = min(known, games.store.games.entries_kept(place.id, since))
    match, listing = game.match, game.listing
    ours = place.decides(game) and not listing.wanted
    known = min(known, match.log.number + 1)
    return {
        "run": place.server.run,
        "revision": listing.revision,
        "updated": listing.updated,
        "name": listing.title(words),
        "summary": game.summary,
        "known": known,
        "entries": [_entry(entry, words) for entry in match.log.since(known)],
        "decision": _decision(place, game) if ours else None,
        "can_undo": ours and can_take_back(match),
        "wanted": _wanted(place, game),
        "report": _report(place, game) if match.to_act is None else None,
        "company": _company(place, game),
    }


def _decision(place: Viewer, game: OpenGame) -> JsonObject:
    board, words = catalog.GAMES[game.match.game.id].board, place.words
    return place.server.games.once(
        game, ("decision", words.language), lambda: board.decision(game.match.fork(), words)
    )


def _report(place: Viewer, game: OpenGame) -> JsonObject:
    games, words = place.server.games, place.words

    def report() -> JsonObject:
        match = game.match if game.match.log.reaches(0) else games.whole(place.id).match
        return catalog.GAMES[match.game.id].board.report(match, words)._asdict()

    return games.once(game, ("report", words.language), report)


def _wanted(place: Viewer, game: OpenGame) -> JsonObject | None:
    wanted = game.listing.wanted
    if wanted is None or not place.throws_the_dice(game):
        return None
    words, fork = place.words, game.match.fork()
    told = {
        "count": wanted.dice,
        "first": len(game.match.dice.script),
        "purpose": words(wanted.purpose),
        "roller": _roller(game, wanted.order, words),
    }
    if not game.match.plan(wanted.order).odds():  # a move may hold a path that is not walked yet
        return told
    return told | {"order": catalog.GAMES[fork.game.id].board.hint(fork, wanted.order, words).text}


def _roller(game: OpenGame, order: str, words: Wording) -> str | None:
    """Whose roll the order stops at."""
    try:
        game.match.copy().order(order)
    except DiceNeeded as needed:
        return words.say(needed.roller) if needed.roller else None
    return None


def _company(place: Viewer, game: OpenGame) -> JsonObject:
    """Who plays, and what the players have said and asked of each other."""
    listing, playing = game.listing, bool(place.sides)
    seats = {
        side: {
            "player": seat.player if (seat := place.seats.get(side)) else None,
            "bot": listing.bots.get(side),
            "yours": side in place.sides,
            "abandoned": playing and place.is_abandoned(game, side),
        }
        for side in game.match.game.sides
    }
    return {
        "seats": seats,
        "apart": place.has_company and playing,
        "lines": place.server.store.chat.length(place.id) if playing else 0,
        "take_back": _take_back(listing.take_back, place.words) if playing else None,
        "rematch": playing and listing.rematch is not None,
    }


def _take_back(asked: JsonObject | None, words: Wording) -> JsonObject | None:
    return asked and {"side": asked["side"], "order": words.text(asked.get("order", ""))}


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
