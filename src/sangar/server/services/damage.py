"""Telling whether a stored game is damaged."""

import json
from contextlib import suppress

from sangar import catalog
from sangar.core import Event
from sangar.files.spelling import as_name
from sangar.i18n import LANGUAGES, Wording, catalogue
from sangar.server.errors import DamagedStore, StoreFailure
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.store import Store
from sangar.server.store.tokens import Grant

LESSON_PREFIX = "lesson-"


def is_damaged(store: Store, id: str) -> bool:
    """It reads the whole game, as its page would."""
    try:
        with store.transaction(write=False):
            return store.games.exists(id) and not _is_sound(store, id)
    except StoreFailure as error:
        if not isinstance(error, DamagedStore):
            raise
    except Exception:
        pass
    return True


def _is_sound(store: Store, id: str) -> bool:
    listing, seats, keys = store.games.listing(id), store.seats.of(id), store.keys.of(id)
    game = catalog.game_from_text(store.games.scenario(id))
    words = catalog.wording_for(game, Wording("en"))
    for line in store.chat.after(id, 0):
        if line.code:
            words(line.code, side=line.side, order=line.text and words.text(json.loads(line.text)))
    if listing.started != all(seat.taken for seat in seats.values()):
        return False
    if listing.started:
        match = GameService(store, Broadcast()).whole(id).match
        match.summary()
        require_wording([event for entry in match.log.since() for event in entry.events], words)
    # The enemy in a lesson has no seat.
    played = id.startswith(LESSON_PREFIX) or {*seats, *listing.bots} == set(game.sides)
    reachable = all(Grant(id, "seat", side) in keys for side, seat in seats.items() if seat.taken)
    return played and reachable and all(seat.language in LANGUAGES for seat in seats.values())


def require_wording(events: list[Event], words: Wording) -> None:
    """Rows from the first release have no checksum, so this is how damage to them shows."""
    for event in events:
        if event.code not in catalogue():
            raise KeyError(event.code)
        words.say(event)
        for roll in event.rolls:
            words(roll.purpose)
            for modifier in roll.modifiers:
                words.say(modifier.message())


def name_of(store: Store, id: str, words: Wording) -> str:
    """The best that is left to call a damaged game by."""
    if name := as_name(store.damaged.column(id, "name")):
        return name
    with suppress(Exception):
        return as_name(words.text(json.loads(store.damaged.column(id, "headline"))["title"]))
    with suppress(Exception):
        return as_name(words.text(json.loads(store.games.scenario(id))["title"])) or id
    return id
