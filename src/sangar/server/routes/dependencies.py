"""What a route is handed: the server's parts, and the reader's language."""

import secrets
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from sangar import catalog
from sangar.i18n import LANGUAGES, Wording
from sangar.server.errors import NotFound
from sangar.server.hosting import Hosting
from sangar.server.services.broadcast import Broadcast
from sangar.server.services.games import GameService
from sangar.server.services.lobby import Lobby
from sangar.server.services.opponents import Opponents
from sangar.server.services.rate_limiter import RateLimiter
from sangar.server.services.scenario_library import ScenarioLibrary
from sangar.server.services.scheduler import Scheduler
from sangar.server.store import Store

LANGUAGE_COOKIE = "sangar-language"


@dataclass(frozen=True)
class Services:
    hosting: Hosting
    store: Store
    games: GameService
    lobby: Lobby
    news: Broadcast
    opponents: Opponents
    new_games: RateLimiter
    scheduler: Scheduler
    run: str = field(default_factory=lambda: secrets.token_hex(8))
    """Tells a page that the server has restarted, perhaps from a backup with an earlier log."""

    def changed(self, id: str) -> None:
        """After anything that the game's pages show, or that may leave the computer to act."""
        self.news.announce(id)
        self.opponents.wake(self.store.games.listing(id))


def services_of(connection: HTTPConnection) -> Services:
    parts: Services = connection.app.state.parts
    return parts


def is_owner(connection: HTTPConnection) -> bool:
    """Only a local Sangar has an owner. Anyone else is an ordinary visitor."""
    hosting = services_of(connection).hosting
    return hosting.local and hosting.owner.sent(connection)


def library_of(connection: HTTPConnection) -> ScenarioLibrary:
    visitor = None if is_owner(connection) else visitor_of(connection)
    return ScenarioLibrary(services_of(connection).store.folder, visitor)


def visitor_of(connection: HTTPConnection) -> str:
    """The digest of the name that the guard has given this browser."""
    return str(connection.state.visitor)


def words_for(connection: HTTPConnection) -> Wording:
    """The language that the player chose, or else the first of the browser's that we have."""
    accepted = connection.headers.get("accept-language", "").lower().split(",")
    wanted = [connection.cookies.get(LANGUAGE_COOKIE), *(tag.strip()[:2] for tag in accepted)]
    found = (language for tag in wanted for language in LANGUAGES if language == tag)
    return Wording(next(found, LANGUAGES[0]))


def definition_named(game: str) -> catalog.GameDefinition:
    """For a game's id in an address."""
    if game not in catalog.GAMES:
        raise NotFound
    return catalog.GAMES[game]


def allow_a_new_game(connection: HTTPConnection) -> None:
    server = services_of(connection)
    if not server.hosting.local:
        server.new_games.spend(connection)


Server = Annotated[Services, Depends(services_of)]
OwnLibrary = Annotated[ScenarioLibrary, Depends(library_of)]
Visitor = Annotated[str, Depends(visitor_of)]
Words = Annotated[Wording, Depends(words_for)]
MAKES_A_GAME = [Depends(allow_a_new_game)]
