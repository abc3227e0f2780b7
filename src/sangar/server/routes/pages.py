"""The home page, the pages that lead to a game, and the rulebooks."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from sangar import catalog
from sangar.i18n import Wording
from sangar.i18n.rulebook import read_rulebook
from sangar.server.errors import NoSuchGame, NotFound
from sangar.server.routes.dependencies import (
    OwnLibrary,
    Server,
    Words,
    definition_named,
    is_owner,
    visitor_of,
)
from sangar.server.routes.rendering import SVG, render
from sangar.server.services import lessons
from sangar.server.services.game_lists import GameLists
from sangar.server.services.new_games import (
    LobbyData,
    army_form_data,
    bot_levels,
    public_rules,
    scripts_url,
)
from sangar.server.services.viewers import Viewer, keys_of, viewer_for
from sangar.server.store import Listing

router = APIRouter()


@router.get("/")
def home(request: Request, server: Server, library: OwnLibrary) -> Response:
    owner, token = server.hosting.owner, request.query_params.get("token")
    if server.hosting.local and token and (owner.accepts(token) or is_owner(request)):
        redirect = RedirectResponse("/", HTTPStatus.SEE_OTHER)  # the token leaves the address bar
        owner.set_cookie(redirect)
        return redirect
    scenarios, faults = library.listed()
    page = render(
        request,
        "home.html",
        games=GameLists(request),
        definitions=catalog.GAMES.values(),
        lessons=catalog.lessons(),
        scenarios=scenarios,
        faults=faults,
        library_folder=library.folder if is_owner(request) else None,
        guest=server.hosting.local and not is_owner(request),
    )
    if is_owner(request):
        owner.set_cookie(page)  # renews it
    return page


@router.get("/ui/my-games")
def my_games(request: Request) -> Response:
    return render(request, "game_lists.html", games=GameLists(request))


@router.get("/join")
def join(request: Request) -> Response:
    """The page that a link opens. Its token follows the #, so it stays out of server logs."""
    return render(request, "join.html")


@router.get("/games/{id}")
def game_page(request: Request, id: str, server: Server, words: Words) -> Response:
    keys = keys_of(request, id)
    if not keys and id in server.store.keys.games_left(visitor_of(request)):
        return RedirectResponse("/#left")
    if not keys:
        raise NoSuchGame
    listing, place = server.store.games.listing(id), viewer_for(request, id, keys)
    if not listing.started:
        invited = next((key.side for key in keys if key.kind == "invitation"), None)
        return lobby_page(request, place, listing, None if place.sides else invited, words)
    if all(key.kind == "invitation" for key in keys):
        raise NoSuchGame
    game, words = place.game.match.game, place.words
    definition = catalog.GAMES[game.id]
    data = {
        "id": id,
        "game": definition.id,
        "scripts": scripts_url(definition),
        "levels": bot_levels(words),
        "names": words.names,
        "briefing": words.text(game.document.get("briefing", "")),
        "layout": definition.board.layout(game, words),
        "lesson": lessons.outline(id, words),
    }
    return render(request, "game.html", data=data, title=listing.title(words))


def lobby_page(
    request: Request, place: Viewer, listing: Listing, invited: str | None, words: Wording
) -> Response:
    """A game with an empty seat: its invitation page if `invited` names a side, else its lobby."""
    game = catalog.game_from_text(place.server.store.games.scenario(place.id))
    buyers = [invited] if invited and place.seats[invited].buys else []
    data: LobbyData = {
        **army_form_data(game, buyers, words, fixed_limit=True),
        "id": place.id,
        "commitment": listing.pledge.commitment if listing.pledge else None,
    }
    definition = catalog.GAMES[game.id]
    return render(
        request,
        "invitation.html" if invited else "lobby.html",
        data=data,
        definition=definition,
        title=listing.title(words),
        briefing=words.text(game.document.get("briefing", "")),
        switches=[switch for switch in definition.setup.switches(game, words) if switch.on],
        rules=public_rules(game, words, fog=game.fog is not None),
        seats=place.seats.values(),
        invited=invited,
    )


@router.get("/rules/{game}/")
def rulebook(request: Request, game: str, words: Words) -> Response:
    book = read_rulebook(definition_named(game).folder / "rulebook", words.language)
    return render(request, "rulebook.html", book=book)


@router.get("/rules/{game}/diagrams/{name}")
def diagram(game: str, name: str) -> Response:
    for path in (definition_named(game).folder / "rulebook" / "diagrams").glob("*.svg"):
        if path.name == name:
            return FileResponse(path, media_type=SVG)
    raise NotFound
