"""Plays the computer's sides and works out hints. Games take turns, one order at a time."""

import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sangar.server.errors import DamagedGame, NoSuchGame, OverLimit, StaleRevision
from sangar.server.hosting import Limits
from sangar.server.services.bot_worker import Choice, Question, ask_bot
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.open_games import OpenGame
from sangar.server.services.scheduler import FairPool, Scheduler, current_address
from sangar.server.services.team_play import command_of
from sangar.server.store import Listing
from sangar.workers import Worker

RETRY_SECONDS = 2
MEMORIES_KEPT = 500
"""A bot whose memory has gone, as all do at a restart, makes its plan for the turn again."""

SLOW_SECONDS = 0.25
"""A kind of decision that has lately taken more of the processor waits in the slow queue."""
QUICK_LEVELS = ("random", "recruit", "regular")
"""These begin in the quick queue, and any other in the slow one, until it has been timed."""

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    address: str
    """The client whose share it uses. After a restart it is empty until the game is opened."""
    future: Future[Any]
    bots_only: bool = False
    unwatched: bool = False


class _Kind(NamedTuple):
    """Decisions that take about as long as each other. A bot plans at the first of a phase."""

    game: str
    bot: str
    phase: str
    is_first: bool
    is_last_turn: bool


class _Memory(NamedTuple):
    revision: int
    choice: Choice
    turn: int
    phases: frozenset[str]
    """Those of that turn in which the bot has decided anything."""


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
        self._advice: dict[tuple[str, int, str, str], _Job] = {}
        self._memories: dict[tuple[str, str, str], _Memory] = {}
        """By game, seat and bot. The newest is last."""
        self._seconds: dict[_Kind, float] = {}
        """A moving average."""
        self._told_to_wait: set[str] = set()
        self._stopped = False

    def wake(self, listing: Listing, address: str | None = None) -> None:
        """Queues the computer's next order, or raises its priority if someone now watches."""
        if not (seat := listing.bot_due):
            return
        address = current_address.get() if address is None else address
        bots_only = listing.bots.keys() >= set(listing.seat_ids)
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
                future = self._pool_for(listing, seat, listing.bots[seat]).submit(address, task)
            self._playing[listing.id] = _Job(address, future, bots_only, unwatched)
            if self.place_in_queue(listing.id):
                self._told_to_wait.add(listing.id)
                self._broadcast.announce(listing.id)

    def place_in_queue(self, id: str) -> int | None:
        """Where the game's next slow decision stands among those that wait. The next is 1."""
        job = self._playing.get(id)
        return job and self._scheduler.slow_bots.place_of(job.future)

    def advise(self, game: OpenGame, seat: str, name: str) -> Future[Choice]:
        """The bot's choice for a seat that is due. A repeated request shares the pending job."""
        listing, address = game.listing, current_address.get()
        question = listing.id, listing.revision, seat, name
        with self._lock:
            if job := self._advice.get(question):
                return job.future
            self.require_room()
            task = partial(self._choose, game, seat, name)
            advice = self._pool_for(listing, seat, name).submit(address, task)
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

    def _pool_for(self, listing: Listing, seat: str, name: str) -> FairPool:
        seconds = self._seconds.get(self._kind_of(listing, seat, name))
        is_slow = name not in QUICK_LEVELS if seconds is None else seconds > SLOW_SECONDS
        return self._scheduler.slow_bots if is_slow else self._scheduler.bots

    def _kind_of(self, listing: Listing, seat: str, name: str) -> _Kind:
        headline, last = listing.headline, self._memories.get((listing.id, seat, name))
        turn, phase = headline["turn"], headline.get("phase", "")
        is_first = not last or last.turn != turn or phase not in last.phases
        return _Kind(headline.get("game", ""), name, phase, is_first, turn == headline["turns"])

    def _choose(self, game: OpenGame, seat: str, name: str, worker: Worker) -> Choice:
        listing, match = game
        # The true revision would make the choice depend on the enemy's hidden orders.
        revision, key = listing.seen_by(match.to_act).revision, (listing.id, seat, name)
        last, kind = self._memories.get(key), self._kind_of(listing, seat, name)
        if last and last.revision == revision and not (last.choice.failed or seat in listing.bots):
            return last.choice  # a hint that is asked for twice
        command = command_of(listing.teams, match.game, seat)
        memory = last.choice.memory if last else b""
        question = Question(name, f"{listing.id}/{revision}", memory, command)
        choice = ask_bot(worker, match, question, self._limits.bot_seconds)
        turn = listing.headline["turn"]
        phases = last.phases if last and last.turn == turn else frozenset()
        seconds = self._limits.bot_seconds if choice.failed else choice.seconds
        with self._lock:
            self._seconds[kind] = 0.7 * self._seconds.get(kind, seconds) + 0.3 * seconds
            self._memories.pop(key, None)
            self._memories[key] = _Memory(revision, choice, turn, phases | {kind.phase})
            if len(self._memories) > MEMORIES_KEPT:
                del self._memories[next(iter(self._memories))]
        return choice

    def _tell_places(self, started: str) -> None:
        """Each game in the slow queue has moved up, and the one that has left it is told too."""
        waiting = [id for id in self._playing.copy() if self.place_in_queue(id)]
        for id in {started, *waiting}:
            self._broadcast.announce(id)

    def _take_turn(self, id: str, address: str, worker: Worker) -> None:
        try:
            if id in self._told_to_wait:
                self._told_to_wait.discard(id)
                self._tell_places(id)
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
        name, seat, store = game.bot_to_act, game.listing.bot_due, self._games.store
        if not name or not seat:
            return
        order, failed, *_ = self._choose(game, seat, name, worker)
        if failed:
            store.games.count_bot_failure(game.listing.id)
        with self._scheduler.threads.turn(address):
            self._games.give(game, seat, [order])
        # Under fog, a line for each failure would count the bot's hidden orders.
        if failed and not (game.listing.has_fog and game.listing.bot_failures):
            self._games.tell(game.listing.id, seat, "chat.bot-failed")
