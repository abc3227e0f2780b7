"""Turn notices: tells a player that a game waits for them, by a service the operator set up."""

import logging
import re
import threading
import time
from collections import deque

from sangar.core import InvalidFile
from sangar.files.document import key_path
from sangar.files.user_text import as_name
from sangar.i18n import Wording
from sangar.server.errors import DamagedGame
from sangar.server.hosting import FILE_NAME, Hosting, Settings
from sangar.server.store import Listing, Store
from sangar.server.store.seats import Seat
from sangar.server.store.tokens import digest

LOOK_SECONDS = 1

_FULLWIDTH = {ord(mark): ord(mark) + 0xFEE0 for mark in "[]<>{}*_~`|#&\\/"}
_INSIDE_AN_ADDRESS = re.compile(r"[.:\u3002\uff0e\uff61](?=\S)")

log = logging.getLogger(__name__)


class Notices:
    """Sends at most one notice for each wait, and none if the player answers before it is due."""

    def __init__(self, store: Store, hosting: Hosting) -> None:
        self._store = store
        self._hosting = hosting
        self._stopping = threading.Event()
        self._reminders = deque[tuple[Listing, str]]()
        self._thread = threading.Thread(target=self._work, name="notices", daemon=True)
        if hosting.settings.notices:
            self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def remind(self, listing: Listing, seat: str) -> None:
        """Tells a player that their time is short."""
        if self._hosting.settings.notices:
            self._reminders.append((listing, seat))

    def _work(self) -> None:
        while not self._stopping.wait(LOOK_SECONDS):
            try:
                for listing, seat in self._due():
                    self._send(listing, seat, "notice.body" if seat.taken else "notice.rematch")
                while self._reminders:
                    listing, id = self._reminders.popleft()
                    if reminded := self._store.seats.of(listing.id).get(id):
                        self._send(listing, reminded, "clock.notice")
            except Exception:
                log.exception("Turn notices could not be sent")

    def _due(self) -> list[tuple[Listing, Seat]]:
        """The notices to send, marked as sent first: a crash may lose one, but repeats none."""
        store, before = self._store, time.time() - self._hosting.settings.notice_after_seconds
        due = []
        with store.transaction():
            for id in store.listings.notices_due(before):
                store.games.set(id, "notice_due", value=False)
                try:
                    listing, seats = store.games.listing(id), store.seats.of(id)
                except DamagedGame:
                    store.damaged.note(id)
                    continue
                # Only a rematch has an empty seat whose player is known.
                empty = [seat for seat in seats.values() if not seat.taken]
                waited_for = empty or [seats[id] for id in listing.people_due if id in seats]
                due += [(listing, seat) for seat in waited_for]
        return due

    def _send(self, listing: Listing, seat: Seat, code: str) -> None:
        from apprise import Apprise, NotifyFormat

        url = self._hosting.settings.notices.get(seat.notify)
        if url is None:
            return
        words = Wording(seat.language)
        who = seat.player or listing.seat_name(seat.id, words)
        text = words(code, who=_inert(who), name=_inert(listing.title(words)))
        if address := self._hosting.address:
            text += f"\n{address}/games/{listing.id}"
        if not Apprise(url).notify(text, words("notice.title"), body_format=NotifyFormat.TEXT):
            log.warning("A turn notice could not be sent to %r", seat.notify)


def _inert(text: str) -> str:
    """The text with markup characters replaced by look-alikes, since each service differs."""
    text = as_name(text).translate(_FULLWIDTH).replace("@", "@\u200b")
    return _INSIDE_AN_ADDRESS.sub(lambda mark: "\u2236" if mark[0] == ":" else "\u00b7", text)


def notice_tokens(settings: Settings) -> dict[str, str]:
    """The token of each notice service's link, by name. It changes with the name or the URL."""
    return {name: digest(f"{name}\n{url}")[:32] for name, url in settings.notices.items()}


def service_of_token(settings: Settings, token: str) -> str | None:
    """The name of the notice service that a link's token allows."""
    names = {digest(own): name for name, own in notice_tokens(settings).items()}
    return names.get(digest(token))


def cookie_name(token: str) -> str:
    return f"sangar-notice-{digest(token)[:8]}"


def check_notices(hosting: Hosting, store: Store) -> None:
    """Validates the notice settings at start-up, so that the operator sees a mistake at once."""
    notices, file = hosting.settings.notices, str(store.folder / FILE_NAME)
    if not notices:
        return
    try:
        from apprise import Apprise
    except ImportError as error:
        raise InvalidFile.because(file, "notice.no-apprise", "notices") from error
    for name, url in notices.items():
        if not Apprise().add(url):
            raise InvalidFile.because(file, "notice.bad-url", key_path(["notices", name]))
