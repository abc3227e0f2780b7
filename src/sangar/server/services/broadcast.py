"""Tells a game's open pages, over their WebSockets, that it has changed."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sangar.server.store.teams import UMPIRE

OPEN = ":open"
"""Names the viewpoint of every page in a game without fog."""
MOST_LISTENERS = 200
"""For one game. Further pages poll."""
REMEMBERED_SECONDS = 20
"""Long enough for a page to load and open its socket."""
HEARTBEAT_SECONDS, SLOWEST_HEARTBEAT_SECONDS = 2, 50
"""A proxy may close a socket that is silent for a minute."""
HEARTBEATS_A_SECOND = 30
"""To all pages together. With more pages, each hears less often that its socket is alive."""


class Inbox:
    """The announcements that one page has not been sent yet."""

    def __init__(self) -> None:
        self._revisions: list[int | None] = []
        self._some = asyncio.Event()

    def add(self, revision: int | None) -> None:
        self._revisions.append(revision)
        self._some.set()

    async def next(self, seconds: float) -> str | None:
        """The latest revision if only orders were given, else "changed"; None on timeout."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._some.wait()
        self._some.clear()
        heard, self._revisions = self._revisions, []
        if None in heard:
            return "changed"
        return str(max(filter(None, heard))) if any(heard) else None


class Broadcast:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[int | None, str | None], None]]] = {}
        self._pages = 0
        self._started = time.time()
        self._recent: deque[tuple[float, str, str | None]] = deque()
        self._lock = threading.Lock()

    def announce(self, game: str, revision: int | None = None, only: str | None = None) -> None:
        """Tells every page, or `only` those with one viewpoint. Any thread may call it.

        `revision` is given when nothing but the position changed.
        """
        with self._lock:
            self._recent.append((now := time.time(), game, only))
            while self._recent[0][0] < now - REMEMBERED_SECONDS:
                self._recent.popleft()
        for listener in tuple(self._listeners.get(game, ())):
            listener(revision, only)

    def may_have_missed(self, game: str, viewpoint: str | None, since: float) -> bool:
        """Whether a page that began to listen only now may lack news from after that time."""
        if not max(self._started, time.time() - REMEMBERED_SECONDS) < since:
            return True
        with self._lock:
            return any(
                id == game and when >= since and _is_for(only, viewpoint)
                for when, id, only in self._recent
            )

    def announce_to_side(self, game: str, side: str) -> None:
        """For what only a team and the umpire learn of. Without fog, all share one viewpoint."""
        for viewpoint in (side, UMPIRE, OPEN):
            self.announce(game, only=viewpoint)

    @property
    def heartbeat_seconds(self) -> int:
        wanted = self._pages // HEARTBEATS_A_SECOND
        return min(max(wanted, HEARTBEAT_SECONDS), SLOWEST_HEARTBEAT_SECONDS)

    def is_watched(self, game: str) -> bool:
        return game in self._listeners

    def has_room(self, game: str) -> bool:
        return len(self._listeners.get(game, ())) < MOST_LISTENERS

    @contextmanager
    def listening(self, game: str, viewpoint: str | None = None) -> Iterator[Inbox]:
        """Subscribes a page. Call it in the running event loop."""
        inbox, loop = Inbox(), asyncio.get_running_loop()

        def listener(revision: int | None, only: str | None) -> None:
            if _is_for(only, viewpoint):
                loop.call_soon_threadsafe(inbox.add, revision)

        listeners = self._listeners.setdefault(game, [])
        listeners.append(listener)
        self._pages += 1
        try:
            yield inbox
        finally:
            self._pages -= 1
            listeners.remove(listener)
            if not listeners:
                del self._listeners[game]


def _is_for(only: str | None, viewpoint: str | None) -> bool:
    return only in (None, OPEN if viewpoint is None else viewpoint)
