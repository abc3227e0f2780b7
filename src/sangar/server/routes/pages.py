"""The pages."""

import secrets
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from sangar import catalog
from sangar.core import Game, JsonObject
from sangar.i18n import Wording, catalogue
from sangar.i18n.rulebook import read_rulebook
from sangar.server.errors import NoSuchGame, NotFound
from sangar.server.routes import lessons
from sangar.server.routes.dependencies import (
    OwnLibrary,
    Server,
    Words,
    definition_named,
    is_owner,
    visitor_of,
)
from sangar.server.routes.rendering import SVG, render, scripts_url
from sangar.server.services.game_lists import GameLists
from sangar.server.services.viewers import Viewer, keys_of, viewer_for
from sangar.server.store import Listing

GENERATED_SEEDS = 100_000

router = APIRouter()


@router.get("/")
def home(request: Request, server: Server, shelf: OwnLibrary) -> Response:
    owner, token = server.hosting.owner, request.query_params.get("token")
    if server.hosting.local and token and (owner.accepts(token) or is_owner(request)):
        entered = RedirectResponse("/", HTTPStatus.SEE_OTHER)  # the token leaves the address bar
        owner.set_cookie(entered)
        return entered
    scenarios, faults = shelf.listed()
    page = render(
        request,
        "home.html",
        games=GameLists(request),
        definitions=catalog.GAMES.values(),
        lessons=catalog.lessons(),
        scenarios=scenarios,
        faults=faults,
        shelf=shelf.folder if is_owner(request) else None,
        guest=server.hosting.local and not is_owner(request),
    )
    if is_owner(request):
        owner.set_cookie(page)  # or the cookie would run out
    return page


@router.get("/ui/my-games")
def my_games(request: Request) -> Response:
    return render(request, "game_lists.html", games=GameLists(request))


@router.get("/join")
def join(request: Request) -> Response:
    """A link's token follows the #, which a browser sends to no one."""
    return render(request, "join.html")


@router.get("/generate/{game}")
def generate(game: str) -> Response:
    generator = definition_named(game).generator
    if generator is None:
        raise NotFound
    return RedirectResponse(f"/new/{generator.prefix}{secrets.randbelow(GENERATED_SEEDS)}")


@router.get("/new/{id}")
def new_game(request: Request, id: str, shelf: OwnLibrary, words: Words) -> Response:
    document = shelf.find(id)
    game = catalog.read_scenario(document)
    definition = catalog.GAMES[game.id]
    buyers = definition.army_builder.buyers(document.data) if definition.army_builder else []
    switches = definition.setup.switches(game, words)
    offered = {switch.key for switch in switches}
    return render(
        request,
        "new_game.html",
        data={"scenario": id, **_mustering(game, buyers, words)},
        definition=definition,
        scenario=game.document | {"title": game.document["title"] or words(definition.title)},
        others=[scenario for scenario in shelf.listed()[0] if scenario.game == definition.id],
        switches=switches,
        rules=[
            rule
            for rule in definition.setup.rules_in_force(game, words)
            if rule.switch not in offered
        ],
        levels=_levels(words),
    )


def _mustering(game: Game[Any], buyers: list[str], words: Wording) -> JsonObject:
    definition = catalog.GAMES[game.id]
    return {
        "game": definition.id,
        "scripts": scripts_url(definition),
        "sides": catalog.wording_for(game, words).names["side"],
        "buyers": buyers,
        "prices": definition.army_builder.price_list(game, words)
        if definition.army_builder and buyers
        else None,
    }


def _levels(words: Wording) -> dict[str, str]:
    """An installed bot goes by its own name."""
    codes = {name: f"site.level.{name}" for name in catalog.opponents()}
    return {name: words(code) if code in catalogue() else name for name, code in codes.items()}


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
        return _lobby(request, place, listing, None if place.sides else invited, words)
    if all(key.kind == "invitation" for key in keys):
        raise NoSuchGame
    game, words = place.game.match.game, place.words
    definition = catalog.GAMES[game.id]
    data = {
        "id": id,
        "game": definition.id,
        "scripts": scripts_url(definition),
        "levels": _levels(words),
        "names": words.names,
        "briefing": words.text(game.document.get("briefing", "")),
        "layout": definition.board.layout(game, words),
        "lesson": lessons.outline(id, words),
    }
    return render(request, "game.html", data=data, title=listing.title(words))


def _lobby(
    request: Request, place: Viewer, listing: Listing, invited: str | None, words: Wording
) -> Response:
    """The terms of the game, and nothing of its armies."""
    game = catalog.game_from_text(place.server.store.games.scenario(place.id))
    buyers = [invited] if invited and place.seats[invited].buys else []
    data: JsonObject = _mustering(game, buyers, words) | {
        "id": place.id,
        "commitment": listing.pledge and listing.pledge.commitment,
    }
    if prices := data["prices"]:
        prices["limits"] = [prices["limit"]]
    definition = catalog.GAMES[game.id]
    return render(
        request,
        "invitation.html" if invited else "lobby.html",
        data=data,
        definition=definition,
        title=listing.title(words),
        briefing=words.text(game.document.get("briefing", "")),
        switches=[switch for switch in definition.setup.switches(game, words) if switch.on],
        rules=definition.setup.rules_in_force(game, words),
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
