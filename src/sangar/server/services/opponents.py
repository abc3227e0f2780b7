"""Plays the computer's sides and works out hints. Games take turns, one order at a time."""

import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sangar.core import Match
from sangar.core.forced_answers import give_orders
from sangar.server.errors import DamagedGame, NoSuchGame, OverLimit, StaleRevision
from sangar.server.hosting import Limits
from sangar.server.services.bot_worker import Choice, ask_bot
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService, OpenGame
from sangar.server.services.scheduler import Scheduler, current_address
from sangar.server.store import Listing
from sangar.workers import Worker

RETRY_SECONDS = 2
MEMORIES_KEPT = 500
"""A bot whose memory has gone, as all do at a restart, makes its plan for the turn again."""

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    address: str
    """The client whose share it uses. After a restart it is empty until the game is opened."""
    future: Future[Any]
    bots_only: bool = False
    unwatched: bool = False


class Opponents:
    def __init__(
        self, games: GameService, broadcast: Broadcast, scheduler: Scheduler, limits: Limits
    ) -> None:
        self._games = games
        self._broadcast = broadcast
        self._scheduler = scheduler
        self._limits = limits
        self._lock = threading.RLock()
        self._playing: dict[str, _Job] = {}
        self._advice: dict[tuple[str, int, str], _Job] = {}
        self._last_choices: dict[tuple[str, str | None, str], tuple[int, Choice]] = {}
        """By game, side and bot, with the revision that each was for. The newest is last."""
        self._stopped = False

    def wake(self, listing: Listing, address: str | None = None) -> None:
        """Queues the computer's next order, or raises its priority if someone now watches."""
        if listing.headline["to_act"] not in listing.bots or listing.wanted:
            return
        address = current_address.get() if address is None else address
        bots_only = listing.bots.keys() >= set(listing.sides)
        unwatched = bots_only and not self._broadcast.is_watched(listing.id)
        with self._lock:
            if self._stopped:
                return
            if job := self._playing.get(listing.id):
                address = job.address or address
                if (address, unwatched) == (job.address, job.unwatched):
                    return
                if not job.future.cancel():  # it is running; the next order gets the new priority
                    self._playing[listing.id] = job._replace(address=address)
                    return
            task = partial(self._take_turn, listing.id, address)
            if unwatched:
                future = self._scheduler.background.submit(address, task, "bots")
            else:
                future = self._scheduler.bots.submit(address, task)
            self._playing[listing.id] = _Job(address, future, bots_only, unwatched)

    def advise(self, game: OpenGame, name: str) -> Future[Choice]:
        """The bot's choice for the side to act. A repeated request shares the pending job."""
        question, address = (game.listing.id, game.listing.revision, name), current_address.get()
        with self._lock:
            if job := self._advice.get(question):
                return job.future
            self.require_room()
            advice = self._scheduler.bots.submit(address, partial(self._choose, game, name))
            self._advice[question] = _Job(address, advice)
            advice.add_done_callback(lambda _: self._advice.pop(question))
        return advice

    def require_room(self, *, bots_only: bool = False) -> None:
        """Refuses new work over the limit. A game that has begun always gets its bot's orders."""
        if refusal := self.refusal(current_address.get(), bots_only=bots_only):
            raise refusal

    def refusal(self, address: str, *, bots_only: bool) -> OverLimit | None:
        """The error for a client at its limit. Games between bots have a separate count."""
        jobs = [*self._playing.copy().values(), *self._advice.copy().values()]
        count = sum((job.address, job.bots_only) == (address, bots_only) for job in jobs)
        most = self._limits.bot_work
        return OverLimit("server.limit.bot-work", most) if count >= most else None

    def stop(self) -> None:
        with self._lock:
            self._stopped = True

    def _choose(self, game: OpenGame, name: str, worker: Worker) -> Choice:
        # The true revision would make the choice depend on the enemy's hidden orders.
        id, side = game.listing.id, game.match.to_act
        revision = game.listing.seen_by(side).revision
        asked_at, last = self._last_choices.get((id, side, name), (None, None))
        if last and asked_at == revision and not last.failed and name != game.bot_to_act:
            return last  # a hint that is asked for twice
        memory, seconds = last.memory if last else b"", self._limits.bot_seconds
        choice = ask_bot(worker, game.match, name, f"{id}/{revision}", memory, seconds)
        with self._lock:
            self._last_choices.pop((id, side, name), None)
            self._last_choices[id, side, name] = revision, choice
            if len(self._last_choices) > MEMORIES_KEPT:
                del self._last_choices[next(iter(self._last_choices))]
        return choice

    def _take_turn(self, id: str, address: str, worker: Worker) -> None:
        try:
            self._play(id, address, worker)
        except DamagedGame:  # trying again would never end
            self._games.store.damaged.note(id)
            with self._lock:
                del self._playing[id]
        except (NoSuchGame, StaleRevision):  # deleted, or changed while it thought
            self._requeue(id)
        except Exception:
            if not self._stopped:
                log.exception("The computer could not play in game %s, and will try again", id)
                retry = threading.Timer(RETRY_SECONDS, self._requeue, [id])
                retry.daemon = True
                retry.start()
        else:
            self._requeue(id)

    def _requeue(self, id: str) -> None:
        with self._lock:
            address = self._playing.pop(id).address
        if not self._stopped:
            with suppress(NoSuchGame):
                self.wake(self._games.store.games.listing(id), address)

    def _play(self, id: str, address: str, worker: Worker) -> None:
        with self._scheduler.threads.turn(address):
            game = self._games.open(id)
        name, side, store = game.bot_to_act, game.match.to_act, self._games.store
        if not name or not side:
            return
        order, failed, *_ = self._choose(game, name, worker)

        def give(match: Match[Any]) -> None:
            give_orders(match, [order])
            match.undoable = ()  # it never undoes, and each state kept would be written again

        if failed:
            store.games.count_bot_failure(game.listing.id)
        with self._scheduler.threads.turn(address):
            self._games.change(game, give)
        # Under fog, a line for each failure would count the bot's hidden orders.
        if failed and not (game.listing.has_fog and game.listing.bot_failures):
            self._games.tell(game.listing.id, side, "chat.bot-failed")
