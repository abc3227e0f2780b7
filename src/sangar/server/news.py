"""Telling open pages that a game has changed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

MOST_LISTENERS = 200
"""For one game. Any more pages ask now and then instead."""


class News:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[], object]]] = {}

    def announce(self, game: str) -> None:
        """May be called from any thread."""
        for listener in tuple(self._listeners.get(game, ())):
            listener()

    def has_room(self, game: str) -> bool:
        return len(self._listeners.get(game, ())) < MOST_LISTENERS

    @contextmanager
    def listening(self, game: str) -> Iterator[asyncio.Event]:
        """An event that is set at each change, for use in the running loop."""
        changed = asyncio.Event()
        listener = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        listeners = self._listeners.setdefault(game, [])
        listeners.append(listener)
        try:
            yield changed
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[game]
