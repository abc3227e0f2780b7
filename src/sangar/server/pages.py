"""The pages."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.templating import Jinja2Templates

from sangar import catalog
from sangar.server.context import LANGUAGE_COOKIE, Server, Words, words_for
from sangar.server.errors import NotFound
from sangar.wording import Language, catalogue
from sangar.wording.rulebook import read_rulebook

SVG = "image/svg+xml"
GENERATED_SEEDS = 100_000

router = APIRouter()
_templates = Jinja2Templates(Path(__file__).parent / "templates")


def render(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    words = words_for(request)
    shared = {
        "words": words,
        "script_words": _script_words(words.language),
        "language_cookie": LANGUAGE_COOKIE,
    }
    return _templates.TemplateResponse(request, template, shared | values, status)


@cache
def _script_words(language: Language) -> dict[str, str]:
    return {
        code: templates[language]
        for code, templates in catalogue().items()
        if code.startswith("page.")
    }


def _box(game: str) -> catalog.Box:
    if game not in catalog.BOXES:
        raise NotFound
    return catalog.BOXES[game]


@router.get("/")
def home(request: Request, server: Server) -> Response:
    scenarios, faults = server.shelf.listed()
    return render(
        request,
        "home.html",
        games=server.games.store.listings(),
        boxes=catalog.BOXES.values(),
        scenarios=scenarios,
        faults=faults,
        shelf=server.shelf.folder,
    )


@router.get("/generate/{game}")
def generate(game: str) -> Response:
    generator = _box(game).generator
    if generator is None:
        raise NotFound
    return RedirectResponse(f"/new/{generator.prefix}{secrets.randbelow(GENERATED_SEEDS)}")


@router.get("/new/{id}")
def new_game(request: Request, id: str, server: Server, words: Words) -> Response:
    document = server.shelf.find(id)
    game = catalog.read_scenario(document)
    box = catalog.BOXES[game.id]
    sides = catalog.wording_for(game, words).names["side"]
    buyers = box.armoury.buyers(document.data) if box.armoury else []
    data = {
        "scenario": id,
        "game": box.id,
        "script": box.board.SCRIPT,
        "sides": sides,
        "buyers": buyers,
        "prices": box.armoury.price_list(game, words) if box.armoury and buyers else None,
    }
    return render(
        request,
        "new_game.html",
        data=data,
        box=box,
        scenario=game.document,
        others=[scenario for scenario in server.shelf.listed()[0] if scenario.game == box.id],
        switches=box.setup.switches(game, words),
        levels=[level for level in box.tactics if level != "random"],
    )


@router.get("/games/{id}")
def game_page(request: Request, id: str, server: Server, words: Words) -> Response:
    listing, match = server.games.open(id)
    box, words = catalog.BOXES[match.game.id], catalog.wording_for(match.game, words)
    data = {
        "id": id,
        "game": box.id,
        "script": box.board.SCRIPT,
        "bots": listing.bots,
        "names": words.names,
        "briefing": words.text(match.game.document.get("briefing", "")),
        "layout": box.board.layout(match.game, words),
    }
    return render(request, "game.html", data=data, title=listing.title(words))


@router.get("/rules/{game}/")
def rulebook(request: Request, game: str, words: Words) -> Response:
    book = read_rulebook(_box(game).folder / "rulebook", words.language)
    return render(request, "rulebook.html", book=book)


@router.get("/rules/{game}/diagrams/{name}")
def diagram(game: str, name: str) -> Response:
    for path in (_box(game).folder / "rulebook" / "diagrams").glob("*.svg"):
        if path.name == name:
            return FileResponse(path, media_type=SVG)
    raise NotFound
