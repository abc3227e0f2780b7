"""The print page, and the PDFs that pages ask for."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from sangar import catalog
from sangar.core import JsonObject
from sangar.i18n import Message
from sangar.interfaces.printing import Backs, PaperSize
from sangar.server.errors import NotFound, ServerError
from sangar.server.routes.dependencies import OwnLibrary, Words, definition_named
from sangar.server.routes.rendering import render

router = APIRouter()


class Job(BaseModel):
    parts: Annotated[list[str], Field(max_length=20)]
    paper: PaperSize = "a4"
    backs: Backs = "fold"


class Roster(BaseModel):
    units: Annotated[list[JsonObject], Field(max_length=200)]
    title: Annotated[str, Field(max_length=200)] = ""
    paper: PaperSize = "a4"


@router.get("/print/{id}")
def print_page(request: Request, id: str, shelf: OwnLibrary) -> Response:
    game = catalog.read_scenario(shelf.find(id))
    parts = catalog.GAMES[game.id].paper.PARTS
    data = {"scenario": id, "game": game.id}
    return render(request, "print.html", data=data, scenario=game.document, parts=parts)


@router.post("/ui/print/{id}")
def print_scenario(id: str, job: Job, shelf: OwnLibrary, words: Words) -> Response:
    from sangar import printing  # slow to load

    if not job.parts:
        raise ServerError(Message("print.nothing-chosen"))
    game = catalog.read_scenario(shelf.find(id))
    return _pdf(printing.print_scenario(game, job.parts, job.paper, job.backs, words, bounded=True))


@router.post("/ui/armies/{game}/roster")
def print_army(game: str, roster: Roster, words: Words) -> Response:
    from sangar import printing  # slow to load

    definition = definition_named(game)
    if definition.paper.army_roster is None:
        raise NotFound
    return _pdf(printing.print_army(definition, roster.units, roster.title, roster.paper, words))


def _pdf(printed: tuple[bytes, str]) -> Response:
    content, notice = printed
    headers = {"Sangar-Notice": quote(notice)} if notice else {}
    return Response(content, media_type="application/pdf", headers=headers)
