"""What routes take from a request: the services, the caller, the viewer and the language."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from sangar import catalog
from sangar.i18n import LANGUAGES, Wording
from sangar.interfaces.definition import GameDefinition
from sangar.server.errors import NotFound
from sangar.server.services.container import Services
from sangar.server.services.scenario_library import ScenarioLibrary
from sangar.server.services.viewers import Caller, Viewer

LANGUAGE_COOKIE = "sangar-language"


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def is_owner(connection: HTTPConnection) -> bool:
    """Only a local Sangar has an owner. Anyone else is an ordinary visitor."""
    hosting = services_of(connection).hosting
    return hosting.local and hosting.owner.sent(connection)


def library_of(connection: HTTPConnection) -> ScenarioLibrary:
    visitor = None if is_owner(connection) else visitor_of(connection)
    return ScenarioLibrary(services_of(connection).store.folder, visitor)


def visitor_of(connection: HTTPConnection) -> str:
    """The digest of the browser's visitor cookie."""
    return str(connection.state.visitor)


def words_for(connection: HTTPConnection) -> Wording:
    """The language that the player chose, or else the first of the browser's that we have."""
    accepted = connection.headers.get("accept-language", "").lower().split(",")
    wanted = [connection.cookies.get(LANGUAGE_COOKIE), *(tag.strip()[:2] for tag in accepted)]
    found = (language for tag in wanted for language in LANGUAGES if language == tag)
    return Wording(next(found, LANGUAGES[0]))


def caller_of(connection: HTTPConnection) -> Caller:
    language = words_for(connection).language
    return Caller(services_of(connection), visitor_of(connection), is_owner(connection), language)


async def _viewer_in_browser(
    connection: HTTPConnection, id: str, side: str | None = None
) -> Viewer:
    """It reads a few rows that never wait for a writer, which costs less than a thread would."""
    viewer = caller_of(connection).viewer_in_browser(id, side)
    connection.state.viewer = viewer  # a refusal calls pieces by the names that the viewer knows
    return viewer


def json_reply(payload: Mapping[str, object]) -> Response:
    """For a large payload, which FastAPI would validate and copy in another thread."""
    return Response(to_json(payload), media_type="application/json")


def definition_named(game: str) -> GameDefinition:
    """The definition of a game whose id is in an address."""
    if game not in catalog.GAMES:
        raise NotFound
    return catalog.GAMES[game]


def allow_a_new_game(connection: HTTPConnection) -> None:
    server = services_of(connection)
    if not server.hosting.local:
        server.new_games.spend(connection)


Server = Annotated[Services, Depends(services_of)]
CurrentCaller = Annotated[Caller, Depends(caller_of)]
CurrentViewer = Annotated[Viewer, Depends(_viewer_in_browser)]
OwnLibrary = Annotated[ScenarioLibrary, Depends(library_of)]
Visitor = Annotated[str, Depends(visitor_of)]
Words = Annotated[Wording, Depends(words_for)]
MAKES_A_GAME = [Depends(allow_a_new_game)]
