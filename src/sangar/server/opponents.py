"""The computer's seats, and its advice. Games take turns, an order each."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sangar.core import Match
from sangar.core.steward import give_orders
from sangar.server.bot_worker import Choice, ask_bot, give_way
from sangar.server.errors import NoSuchGame, OverLimit, StaleRevision
from sangar.server.games import Games, OpenGame
from sangar.server.hosting import Limits
from sangar.server.store import Listing
from sangar.workers import Pool, Worker

WORKERS = 4
RETRY_SECONDS = 2

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Opponents:
    def __init__(self, games: Games, limits: Limits) -> None:
        self._games = games
        self._limits = limits
        self._pool = Pool(WORKERS, give_way)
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
            self._submit(partial(self._take_turn, listing.id))

    def advise(self, game: OpenGame, name: str) -> Future[Choice]:
        """Asking again adds no work, or one seat could take all the room that there is."""
        question = game.listing.id, game.listing.revision, name
        with self._lock:
            if (advice := self._advice.get(question)) is None:
                self.require_room()
                advice = self._advice[question] = self._submit(partial(self._choose, game, name))
                advice.add_done_callback(lambda _: self._advice.pop(question))
        return advice

    def require_room(self) -> None:
        """For new work. A game that has begun is never refused its opponent."""
        if len(self._jobs) >= self._limits.bot_work:
            raise OverLimit("server.limit.bot-work", self._limits.bot_work)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        self._pool.close()

    def _submit(self, job: Callable[[Worker], _Result]) -> Future[_Result]:
        future = self._pool.submit(job)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        return future

    def _choose(self, game: OpenGame, name: str, worker: Worker) -> Choice:
        seed = f"{game.listing.id}/{game.listing.revision}"
        return ask_bot(worker, game.match, name, seed, self._limits.bot_seconds)

    def _take_turn(self, id: str, worker: Worker) -> None:
        try:
            with suppress(NoSuchGame, StaleRevision):  # deleted, or changed while it thought
                self._play(self._games.open(id), worker)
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

    def _play(self, game: OpenGame, worker: Worker) -> None:
        name, side, store = game.bot_to_act, game.match.to_act, self._games.store
        if not name or not side:
            return
        order, failed = self._choose(game, name, worker)

        def give(match: Match[Any]) -> None:
            give_orders(match, [order])
            match.undoable = ()  # it never undoes, and each state kept would be written again

        if failed:
            store.games.count_bot_failure(game.listing.id)
        self._games.change(game, give)
        if failed:
            self._games.tell(game.listing.id, side, "chat.bot-failed")
