"""Telling open pages that a game has changed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

MOST_LISTENERS = 200
"""For one game. Any more pages ask now and then instead."""


class Inbox:
    """What one page has yet to be told."""

    def __init__(self) -> None:
        self._revisions: list[int | None] = []
        self._some = asyncio.Event()

    def add(self, revision: int | None) -> None:
        self._revisions.append(revision)
        self._some.set()

    async def next(self, seconds: float) -> str:
        """A revision, if only orders were given. A page that gave them need not ask for it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._some.wait()
        self._some.clear()
        heard, self._revisions = self._revisions, []
        if None in heard:
            return "changed"
        return str(max(filter(None, heard), default="alive"))


class Broadcast:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[int | None], object]]] = {}

    def announce(self, game: str, revision: int | None = None) -> None:
        """With the revision that an order has made, if that is all. Any thread may call it."""
        for listener in tuple(self._listeners.get(game, ())):
            listener(revision)

    def is_watched(self, game: str) -> bool:
        return game in self._listeners

    def has_room(self, game: str) -> bool:
        return len(self._listeners.get(game, ())) < MOST_LISTENERS

    @contextmanager
    def listening(self, game: str) -> Iterator[Inbox]:
        """For use in the running loop."""
        inbox, loop = Inbox(), asyncio.get_running_loop()

        def listener(revision: int | None) -> None:
            loop.call_soon_threadsafe(inbox.add, revision)

        listeners = self._listeners.setdefault(game, [])
        listeners.append(listener)
        try:
            yield inbox
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[game]
