"""The home page's lists of games, a page of each at a time."""

from typing import NamedTuple
from urllib.parse import urlencode

from starlette.requests import HTTPConnection

from sangar.server.errors import DamagedGame, DamagedStore, NoSuchGame
from sangar.server.routes.dependencies import is_owner, services_of, visitor_of, words_for
from sangar.server.services.lessons import LESSON_PREFIX
from sangar.server.services.recovery import name_of_damaged
from sangar.server.services.viewers import Viewer, keys_of, viewer_for
from sangar.server.store import Listing
from sangar.server.store.listings import Status

PAGE_LENGTH = 20
LONGEST_SEARCH = 80


class Listed(NamedTuple):
    """A line of a list."""

    game: Listing
    place: Viewer

    @property
    def yours(self) -> bool:
        """At a shared screen it is no one's move in particular."""
        ours = [side for side in self.place.sides if side not in self.game.bots]
        return ours == [self.game.headline["to_act"]]

    def player(self, side: str) -> str:
        return seat.player if (seat := self.place.seats.get(side)) else ""


class Page(NamedTuple):
    ids: list[str]
    first: int
    """Counted from 1."""
    total: int
    newer: str | None
    older: str | None
    """The addresses of the pages on either side."""


class GameLists:
    """The address holds the search, and the page of each list under the list's name."""

    def __init__(self, connection: HTTPConnection) -> None:
        self._connection = connection
        self._store = services_of(connection).store
        self.search = connection.query_params.get("search", "")[:LONGEST_SEARCH].strip()
        self.pages: dict[Status, Page] = {}
        self.failure = ""
        self.going, self.finished = self._lines("going"), self._lines("finished")
        # Last, since reading the others may find more.
        words = words_for(connection)
        self.damaged = {id: name_of_damaged(self._store, id, words) for id in self._ids("damaged")}

    @property
    def total(self) -> int:
        return sum(page.total for page in self.pages.values())

    @property
    def searchable(self) -> bool:
        return bool(self.search) or self.total > PAGE_LENGTH // 2

    def _lines(self, status: Status) -> list[Listed]:
        lines = []
        for id in self._ids(status):
            try:
                place = viewer_for(self._connection, id, keys_of(self._connection, id))
                lines.append(Listed(self._store.games.listing(id), place))
            except (DamagedGame, DamagedStore):
                self._store.damaged.note(id)
            except NoSuchGame:
                continue  # deleted this very moment
        return lines

    def _ids(self, status: Status) -> list[str]:
        visitor = None if is_owner(self._connection) else visitor_of(self._connection)
        try:
            found = self._store.listings.find(status, visitor, self.search)
        except DamagedStore as error:  # new games may still work, so the page is shown
            found = []
            self.failure = words_for(self._connection)(
                "server.cannot-store", **error.message.params
            )
        ids = [id for id in found if not id.startswith(LESSON_PREFIX)]
        asked = self._connection.query_params.get(status, "")[:9]
        last = max((len(ids) - 1) // PAGE_LENGTH + 1, 1)
        number = min(max(int(asked), 1), last) if asked.isdecimal() else 1
        start = (number - 1) * PAGE_LENGTH
        newer, older = (
            self._address(status, other) if 1 <= other <= last else None
            for other in (number - 1, number + 1)
        )
        shown = ids[start : start + PAGE_LENGTH]
        self.pages[status] = Page(shown, start + 1, len(ids), newer, older)
        return shown

    def _address(self, status: Status, number: int) -> str:
        search = {"search": self.search} if self.search else {}
        return f"/?{urlencode(search | {status: number})}#{status}"
