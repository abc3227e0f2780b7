"""The computer's seats, and its advice. Games take turns, an order each."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import Any, TypeVar

from sangar.core import Match
from sangar.core.steward import give_orders
from sangar.server.errors import NoSuchGame, OverLimit, StaleRevision
from sangar.server.games import Games, OpenGame
from sangar.server.hosting import Limits
from sangar.server.store import Listing
from sangar.server.thinkers import Choice, Thinker

THINKERS = 4
RETRY_SECONDS = 2

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Opponents:
    def __init__(self, games: Games, limits: Limits) -> None:
        self._games = games
        self._most = limits.bot_work
        self._thinkers = [Thinker(limits.bot_seconds) for _ in range(THINKERS)]
        # Last in, first out: one game at a time starts only one process.
        self._idle: LifoQueue[Thinker] = LifoQueue()
        for thinker in self._thinkers:
            self._idle.put(thinker)
        self._threads = ThreadPoolExecutor(THINKERS, "opponents")
        self._lock = threading.Lock()
        self._playing: set[str] = set()
        self._jobs: set[Future[Any]] = set()
        self._advice: dict[tuple[str, int, str], Future[Choice]] = {}
        self._stopped = False

    def wake(self, listing: Listing) -> None:
        if listing.headline["to_act"] not in listing.bots or listing.wanted:
            return
        with self._lock:
            if listing.id in self._playing or self._stopped:
                return
            self._playing.add(listing.id)
            self._submit(lambda: self._take_turn(listing.id))

    def advise(self, game: OpenGame, name: str) -> Future[Choice]:
        """Asking again adds no work, or one seat could take all the room that there is."""
        question = game.listing.id, game.listing.revision, name
        with self._lock:
            if (advice := self._advice.get(question)) is None:
                self.require_room()
                advice = self._advice[question] = self._submit(lambda: self._choose(game, name))
                advice.add_done_callback(lambda _: self._advice.pop(question))
        return advice

    def require_room(self) -> None:
        """For new work. A game that has begun is never refused its opponent."""
        if len(self._jobs) >= self._most:
            raise OverLimit("server.limit.bot-work", self._most)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        for thinker in self._thinkers:
            thinker.stop()
        self._threads.shutdown(cancel_futures=True)

    def _submit(self, job: Callable[[], _Result]) -> Future[_Result]:
        future = self._threads.submit(job)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        return future

    def _choose(self, game: OpenGame, name: str) -> Choice:
        thinker = self._idle.get()
        try:
            return thinker.choose(game.match, name, f"{game.listing.id}/{game.listing.revision}")
        finally:
            self._idle.put(thinker)

    def _take_turn(self, id: str) -> None:
        try:
            with suppress(NoSuchGame, StaleRevision):  # deleted, or changed while it thought
                self._play(self._games.open(id))
        except Exception:
            if not self._stopped:
                log.exception("The computer could not play in game %s, and will try again", id)
                retry = threading.Timer(RETRY_SECONDS, self._look_again, [id])
                retry.daemon = True
                retry.start()
        else:
            self._look_again(id)

    def _look_again(self, id: str) -> None:
        with self._lock:
            self._playing.discard(id)
        if not self._stopped:
            with suppress(NoSuchGame):
                self.wake(self._games.store.games.listing(id))

    def _play(self, game: OpenGame) -> None:
        name, side, store = game.bot_to_act, game.match.to_act, self._games.store
        if not name or not side:
            return
        order, failed = self._choose(game, name)

        def give(match: Match[Any]) -> None:
            give_orders(match, [order])
            match.undoable = ()  # it never undoes, and each state kept would be written again

        if failed:
            store.games.count_bot_failure(game.listing.id)
        self._games.change(game, give)
        if failed:
            self._games.tell(game.listing.id, side, "chat.bot-failed")
