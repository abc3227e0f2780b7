"""The computer's seats. They think on a thread of their own, never inside a request."""

import logging
import threading
from typing import Any

from sangar import catalog
from sangar.core import Match
from sangar.core.steward import give_orders
from sangar.server.errors import NoSuchGame, StaleRevision
from sangar.server.games import Games, OpenGame

RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Opponents:
    """Games take turns, an order each, so a long one holds up no other."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._waiting: dict[str, None] = {}  # an ordered set
        self._changed = threading.Condition()
        self._stopping = False
        self._thread = threading.Thread(target=self._work, name="opponents", daemon=True)
        self._thread.start()

    def wake(self, game: OpenGame) -> None:
        if game.bot_to_act:
            self._queue(game.listing.id)

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        self._thread.join()

    def _queue(self, id: str) -> None:
        with self._changed:
            self._waiting[id] = None
            self._changed.notify()

    def _next(self) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._stopping or self._waiting)
            if self._stopping:
                return None
            id = next(iter(self._waiting))
            del self._waiting[id]
            return id

    def _work(self) -> None:
        while id := self._next():
            try:
                self._play(self._games.open(id))
            except (NoSuchGame, StaleRevision):
                continue  # deleted, or played by another server on the same data
            except Exception:
                log.exception("The computer could not play in game %s, and will try again", id)
                retry = threading.Timer(RETRY_SECONDS, self._queue, [id])
                retry.daemon = True
                retry.start()

    def _play(self, game: OpenGame) -> None:
        if name := game.bot_to_act:
            order = choose(game, name)
            self.wake(self._games.change(game, lambda match: give_orders(match, [order])))


def choose(game: OpenGame, name: str) -> str:
    """The bot's order. Should it fail, any legal one keeps the game going."""
    match: Match[Any] = game.match
    try:
        order = catalog.bot(name, f"{game.listing.id}/{game.listing.revision}").choose(match)
        match.plan(order)
    except Exception:
        log.exception("The bot %r failed in game %s", name, game.listing.id)
        return match.suggestions()[-1]
    return order
