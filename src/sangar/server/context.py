"""What a route is handed: the server's parts, and the reader's language."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from sangar.server.games import Games
from sangar.server.news import News
from sangar.server.opponents import Opponents
from sangar.server.shelf import Shelf
from sangar.wording import LANGUAGES, Wording

LANGUAGE_COOKIE = "sangar-language"


@dataclass(frozen=True)
class Parts:
    games: Games
    news: News
    opponents: Opponents
    shelf: Shelf


def parts_of(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


def shelf_of(connection: HTTPConnection) -> Shelf:
    return parts_of(connection).shelf


def words_for(connection: HTTPConnection) -> Wording:
    """The language that the player chose, or else the first of the browser's that we have."""
    accepted = connection.headers.get("accept-language", "").lower().split(",")
    wanted = [connection.cookies.get(LANGUAGE_COOKIE), *(tag.strip()[:2] for tag in accepted)]
    found = (language for tag in wanted for language in LANGUAGES if language == tag)
    return Wording(next(found, LANGUAGES[0]))


Server = Annotated[Parts, Depends(parts_of)]
OwnShelf = Annotated[Shelf, Depends(shelf_of)]
Words = Annotated[Wording, Depends(words_for)]
