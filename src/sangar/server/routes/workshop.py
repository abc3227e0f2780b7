"""The Workshop's pages, and the routes of its editor, drafts and balance tests."""

import json
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.server.errors import NotFound
from sangar.server.routes.dependencies import (
    MAKES_A_GAME,
    OwnLibrary,
    Server,
    Visitor,
    Words,
    allow_a_new_game,
    definition_named,
    is_owner,
)
from sangar.server.routes.rendering import SVG, render
from sangar.server.services import drafts, editor
from sangar.server.services.balance_tests import Progress, Started
from sangar.server.services.campaign_library import CampaignLibrary
from sangar.server.services.scenario_library import MOST_OWN, OWN, file_stem
from sangar.server.services.scheduler import current_address


def _drafts_of(request: Request, server: Server, visitor: Visitor) -> drafts.DraftFolder:
    return drafts.draft_folder(server.store.folder, visitor, is_owner=is_owner(request))


OwnDrafts = Annotated[drafts.DraftFolder, Depends(_drafts_of)]

router = APIRouter(include_in_schema=False)


@router.get("/workshop")
def workshop_page(request: Request, library: OwnLibrary) -> Response:
    if request.query_params.keys() & {"from", "new", "draft"}:
        return render(request, "editor.html")
    scenarios, _ = library.listed()
    return render(
        request,
        "workshop.html",
        definitions=catalog.GAMES.values(),
        own=[scenario for scenario in scenarios if scenario.id.startswith(OWN)],
        built_in=[scenario for scenario in scenarios if not scenario.id.startswith(OWN)],
        most=MOST_OWN,
        campaigns=CampaignLibrary(library).listed().campaigns,
    )


@router.get("/ui/workshop/blank/{game}")
def open_blank(game: str, words: Words) -> editor.OpenedDraft:
    return editor.open_blank(definition_named(game), words)


@router.get("/ui/workshop/copy/{id}")
def open_copy(id: str, library: OwnLibrary, words: Words) -> editor.OpenedDraft:
    return editor.open_copy(library, id, words)


@router.post("/ui/workshop/upload")
async def open_file(name: str, request: Request, words: Words) -> editor.OpenedDraft:
    return await run_in_threadpool(editor.open_file, name, await request.body(), words)


@router.post("/ui/workshop/edit")
def apply_edit(body: editor.EditRequest, words: Words) -> editor.EditReply:
    return editor.apply_edit(body, words)


@router.post("/ui/workshop/file")
def download(draft: editor.DraftFile, words: Words) -> Response:
    content = draft.content(words)
    name = f'attachment; filename="{file_stem(draft.title(words))}.toml"'
    return Response(content, media_type="application/toml", headers={"Content-Disposition": name})


@router.get("/ui/workshop/thumbnails/{game}/{id}.svg")
def thumbnail(game: str, id: str) -> Response:
    picture = definition_named(game).editor.thumbnail(id)
    if picture is None:
        raise NotFound
    return Response(picture, media_type=SVG)


@router.get("/ui/workshop/drafts")
def list_drafts(folder: OwnDrafts, words: Words) -> list[drafts.DraftListing]:
    return drafts.list_drafts(folder, words)


@router.get("/ui/workshop/drafts/{id}")
def read_draft(id: str, folder: OwnDrafts) -> Response:
    # Escaped, since text that is being typed may end in half a surrogate pair.
    return Response(json.dumps(drafts.read_draft(folder, id)), media_type="application/json")


@router.put("/ui/workshop/drafts/{id}")
def save_draft(
    id: Annotated[str, Path(pattern=drafts.ID)],
    body: drafts.Autosave,
    folder: OwnDrafts,
    request: Request,
) -> drafts.Autosaved:
    if not folder.has(id):  # a visitor is only a cookie, so addresses are limited too
        allow_a_new_game(request)
    return folder.save(id, body)


@router.delete("/ui/workshop/drafts/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_draft(id: str, folder: OwnDrafts) -> None:
    folder.delete(id)


@router.get("/ui/workshop/drafts/{id}/picture.svg")
def draft_picture(id: str, revision: int, folder: OwnDrafts, words: Words) -> Response:
    """The revision is in the address only so that browsers may cache the picture."""
    headers = {"Cache-Control": "private, max-age=604800"}
    return Response(drafts.draw_draft(folder, id, words), media_type=SVG, headers=headers)


@router.post("/ui/workshop/scenarios", dependencies=MAKES_A_GAME)
def save_scenario(
    draft: drafts.ScenarioSave, library: OwnLibrary, words: Words
) -> drafts.SavedScenario | drafts.SaveConflict:
    return drafts.save_scenario(library, draft, words)


@router.delete("/ui/workshop/scenarios/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete_scenario(id: str, library: OwnLibrary) -> None:
    library.delete(id)


@router.post("/ui/workshop/balance-tests", status_code=HTTPStatus.CREATED)
def start_balance_test(
    draft: editor.Draft, visitor: Visitor, server: Server, words: Words
) -> Started:
    pool = server.scheduler.background
    return server.balance_tests.start(draft.document(words), current_address.get(), visitor, pool)


@router.get("/ui/workshop/balance-tests/{id}")
def balance_test_progress(id: str, server: Server, words: Words) -> Progress:
    return server.balance_tests.find(id).progress(words)


@router.post("/ui/workshop/balance-tests/{id}/stop", status_code=HTTPStatus.NO_CONTENT)
def stop_balance_test(id: str, server: Server) -> None:
    server.balance_tests.find(id).stop()


@router.get("/ui/workshop/balance-tests/{id}/report")
def balance_test_report(id: str, server: Server, words: Words) -> Response:
    return HTMLResponse(server.balance_tests.find(id).html_report(words))
