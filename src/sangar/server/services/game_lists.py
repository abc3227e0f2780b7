"""A browser's lists of games: paging and searching them, and renaming and removing a game."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from sangar.server.errors import DamagedGame, DamagedStore, Forbidden, NoSuchGame
from sangar.server.payloads import GamesLeft
from sangar.server.services import campaign_state
from sangar.server.services.games import LESSON_PREFIX
from sangar.server.services.recovery import name_of_damaged
from sangar.server.services.viewers import Caller, Viewer
from sangar.server.store import Listing
from sangar.server.store.listings import Status
from sangar.server.store.tokens import Grant

PAGE_LENGTH = 20
LONGEST_SEARCH = 80


class ListedGame(NamedTuple):
    game: Listing
    """As the viewer knows it."""
    viewer: Viewer

    @property
    def yours(self) -> bool:
        """Whether it is the viewer's move. At a shared screen it is no one's in particular."""
        return len(self.viewer.sides_played(self.game)) == 1 and self.viewer.is_due(self.game)

    @property
    def time_left(self) -> float | None:
        """In seconds, if the viewer's clock is running."""
        clocks = self.game.clocks
        running = [seat.id for seat in self.viewer.held if clocks and seat.id in clocks.running]
        if not (clocks and running):
            return None
        return clocks.left_at(self.viewer.server.store.uptime.now(), running[0])

    def player(self, side: str) -> str:
        return self.viewer.players.get(side, "")


class Page(NamedTuple):
    ids: list[str]
    first: int
    """Counted from 1."""
    total: int
    newer: str | None
    older: str | None
    """The addresses of the pages on either side."""


class GameLists:
    """`query` holds the search, and the page number of each list under the list's status."""

    def __init__(self, caller: Caller, query: Mapping[str, str]) -> None:
        self._caller = caller
        self._query = query
        self._store = caller.services.store
        self.search = query.get("search", "")[:LONGEST_SEARCH].strip()
        self.pages: dict[Status, Page] = {}
        self.failure = ""
        self.going, self.finished = self._games("going"), self._games("finished")
        # Last, since reading the others may find more damage.
        damaged = self._ids("damaged")
        self.damaged = {id: name_of_damaged(self._store, id, caller.words) for id in damaged}

    @property
    def total(self) -> int:
        return sum(page.total for page in self.pages.values())

    @property
    def searchable(self) -> bool:
        return bool(self.search) or self.total > PAGE_LENGTH // 2

    def _games(self, status: Status) -> list[ListedGame]:
        games = []
        for id in self._ids(status):
            try:
                viewer = self._caller.viewer(id, self._caller.grants(id))
                games.append(ListedGame(viewer.listing.seen_by(viewer.viewpoint), viewer))
            except (DamagedGame, DamagedStore):
                self._store.damaged.note(id)
            except NoSuchGame:
                continue  # deleted this very moment
        return games

    def _ids(self, status: Status) -> list[str]:
        visitor = None if self._caller.is_owner else self._caller.visitor
        try:
            found = self._store.listings.find(status, visitor, self.search)
        except DamagedStore as error:  # new games may still work, so the page is shown
            found = []
            self.failure = self._caller.words("server.cannot-store", **error.message.params)
        ids = [id for id in found if not id.startswith(LESSON_PREFIX)]
        asked = self._query.get(status, "")[:9]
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


def rename(viewer: Viewer, name: str) -> None:
    if not viewer.may_rename:
        raise Forbidden("server.watching")
    viewer.server.store.games.set(viewer.id, "name", name)
    viewer.server.changed(viewer.id)


def remove(caller: Caller, id: str) -> None:
    """Deletes a game. One that is someone else's too only leaves this browser's list."""
    store = caller.services.store
    if caller.is_owner and store.damaged.has(id):
        store.games.delete(id)
        return
    with store.transaction():
        grants = caller.grants(id)
        if not grants or not store.games.exists(id):
            raise NoSuchGame
        if _may_delete(caller, id, grants):
            if campaign_state.is_being_fought(store, id):  # or a lost battle could be fought again
                raise Forbidden("campaign.server.battle-kept")
            store.games.delete(id)
        else:
            store.tokens.forget(caller.visitor, id)
    caller.services.broadcast.announce(id)


def _may_delete(caller: Caller, id: str, grants: list[Grant]) -> bool:
    try:
        return caller.viewer(id, grants).may_delete
    except DamagedGame:  # its seats cannot be read, but each has a grant
        seats = {grant for grant in caller.services.store.tokens.of(id) if grant.kind == "seat"}
        return bool(seats) and seats <= set(grants)


def games_left(caller: Caller) -> GamesLeft:
    """The games that the browser has taken off its list, and can put back."""
    store = caller.services.store
    ids = [id for id in store.tokens.games_left(caller.visitor) if not caller.grants(id)]
    games = store.games.readable(ids)
    return {"games": [{"id": game.id, "name": game.title(caller.words)} for game in games]}


def has_left(caller: Caller, id: str) -> bool:
    return not caller.grants(id) and id in caller.services.store.tokens.games_left(caller.visitor)


def put_back(caller: Caller, id: str) -> None:
    caller.services.store.tokens.put_back(caller.visitor, id)
    if not caller.grants(id):
        raise NoSuchGame
