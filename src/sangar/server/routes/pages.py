"""The home page, the page that a link opens, and the rulebooks."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from sangar import catalog
from sangar.i18n.rulebook import read_rulebook
from sangar.server.errors import NotFound
from sangar.server.routes.dependencies import (
    CurrentViewer,
    OwnLibrary,
    Server,
    Words,
    caller_of,
    definition_named,
    is_owner,
)
from sangar.server.routes.rendering import SVG, picture_reply, render
from sangar.server.services import home_page
from sangar.server.services.campaign_library import CampaignLibrary
from sangar.server.services.campaign_page import campaign_lists
from sangar.server.services.game_lists import GameLists
from sangar.server.services.pictures import position_picture, sample_picture
from sangar.server.services.suggestions import record_of, suggestions, today

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, server: Server, library: OwnLibrary) -> Response:
    owner, token = server.hosting.owner, request.query_params.get("token")
    if server.hosting.local and token and (owner.accepts(token) or is_owner(request)):
        redirect = RedirectResponse("/", HTTPStatus.SEE_OTHER)  # the token leaves the address bar
        owner.set_cookie(redirect)
        return redirect
    scenarios, faults = library.listed()
    caller = caller_of(request)
    record, offered = record_of(caller), CampaignLibrary(library).listed()
    playing, games = campaign_lists(caller), GameLists(caller, request.query_params)
    suggested, battles = suggestions(record, playing, today()), home_page.battles(scenarios, record)
    page = render(
        request,
        "home.html",
        lead=home_page.lead(games, playing, record, suggested[0]),
        quick=home_page.quick_battle(battles),
        games=games,
        record=record,
        suggestions=suggested,
        campaigns=offered.campaigns,
        playing=playing,
        definitions=catalog.GAMES.values(),
        lessons=catalog.lessons(),
        battles=battles,
        titles={id: definition.title for id, definition in catalog.GAMES.items()},
        faults=[*faults, *offered.faults],
        library_folder=library.folder if is_owner(request) else None,
        guest=server.hosting.local and not is_owner(request),
    )
    if is_owner(request):
        owner.set_cookie(page)  # renews it
    return page


@router.get("/ui/my-games")
def my_games(request: Request) -> Response:
    return render(
        request, "game_lists.html", games=GameLists(caller_of(request), request.query_params)
    )


@router.get(home_page.SAMPLE_PICTURE)
def sample(request: Request) -> Response:
    return picture_reply(request, sample_picture())


@router.get("/ui/games/{id}/position.svg")
def game_picture(viewer: CurrentViewer, request: Request) -> Response:
    return picture_reply(request, position_picture(viewer))


@router.get("/join")
def join(request: Request) -> Response:
    """The page that a link opens. Its token follows the #, so it stays out of server logs."""
    return render(request, "join.html")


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
