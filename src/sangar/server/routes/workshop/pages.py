"""The workshop's two pages: where to start, and the editor."""

from fastapi import APIRouter, Request, Response

from sangar import catalog
from sangar.server.routes.dependencies import OwnLibrary
from sangar.server.routes.rendering import render
from sangar.server.services.scenario_library import MOST_OWN, OWN

router = APIRouter()


@router.get("/workshop")
def workshop(request: Request, shelf: OwnLibrary) -> Response:
    if request.query_params.keys() & {"from", "new", "draft"}:
        return render(request, "editor.html")
    scenarios, _ = shelf.listed()
    return render(
        request,
        "workshop.html",
        definitions=catalog.GAMES.values(),
        own=[scenario for scenario in scenarios if scenario.id.startswith(OWN)],
        built_in=[scenario for scenario in scenarios if not scenario.id.startswith(OWN)],
        most=MOST_OWN,
    )
