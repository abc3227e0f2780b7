"""Watches the players' clocks: reminds those who are short of time, and acts when it runs out."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sangar.core import interventions
from sangar.server.errors import DamagedGame, NoSuchGame, StaleRevision, StoreFailure
from sangar.server.services.container import Services
from sangar.server.store import Listing
from sangar.server.store.teams import side_of

LOOK_SECONDS = 0.2
DEPUTY = "regular"
"""The level that takes over from a player who has run out of time."""
UNSAVED_SHARE, LEAST_UNSAVED, MOST_UNSAVED = 0.01, 1, 60
"""A crash gives back the time since the uptime was saved: this share of the least that is left."""

log = logging.getLogger(__name__)


class ClockWatcher:
    def __init__(self, server: Services, remind: Callable[[Listing, str], None]) -> None:
        self._server = server
        self._remind = remind
        self._stopping = threading.Event()
        server.store.uptime.start()
        self._saved = server.store.uptime.now()
        self._thread = threading.Thread(target=self._work, name="clocks", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        with suppress(StoreFailure):
            if self._server.store.listings.next_alarm() is not None:
                self._server.store.uptime.save()

    def _work(self) -> None:
        wait = LOOK_SECONDS
        while not self._stopping.wait(wait):
            try:
                self._look()
                wait = LOOK_SECONDS
            except Exception:
                log.exception("The clocks could not be checked")
                wait = min(2 * wait, MOST_UNSAVED)

    def _look(self) -> None:
        store = self._server.store
        if (alarm := store.listings.next_alarm()) is None:
            return
        now = store.uptime.now()
        if now - self._saved >= min(
            max((alarm - now) * UNSAVED_SHARE, LEAST_UNSAVED), MOST_UNSAVED
        ):
            store.uptime.save()
            self._saved = now
        for id in store.listings.alarms_due(now) if alarm <= now else ():
            try:
                self._send_reminders(id)
                enforce(self._server, id)
            except DamagedGame:
                store.damaged.note(id)
                store.games.set(id, "alarm", None)
            except NoSuchGame:
                continue

    def _send_reminders(self, id: str) -> None:
        store = self._server.store
        with store.transaction():
            listing, now = store.games.listing(id), store.uptime.now()
            if not (clocks := listing.clocks) or not (seats := clocks.to_remind(now)):
                return
            store.games.set_clocks(id, clocks.at(now, reminded=(*clocks.reminded, *seats)))
            in_time = [seat for seat in seats if clocks.left_at(now, seat)]
            for seat in in_time:
                store.chat.add(id, seat, code="clock.chat.short", audience=side_of(seat))
        for seat in in_time:
            self._server.broadcast.announce_to_side(id, side_of(seat))
            self._remind(listing, seat)


def enforce(server: Services, id: str) -> bool:
    """Acts on any seat of the game that has run out of time. Returns whether one had."""
    with suppress(StaleRevision):  # an order has landed, and the watcher will look again
        game = server.games.open(id)
        listing, clocks = game.listing, game.listing.clocks
        if not clocks or not (late := clocks.out_of_time(server.store.uptime.now())):
            return False
        if clocks.terms.then == "lose":
            server.games.change(game, partial(interventions.lose_on_time, side=side_of(late[0])))
            return True
        with server.store.transaction():
            server.games.set_bots(listing, {**listing.bots, **dict.fromkeys(late, DEPUTY)})
            for seat in late:
                server.store.chat.add(id, seat, code="clock.chat.taken-over")
        server.changed(id)
    return True
