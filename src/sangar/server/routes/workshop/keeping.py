"""The routes that list, open, save and delete drafts."""

import json
from collections import Counter
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response

from sangar.core import JsonObject, Message
from sangar.i18n import Wording
from sangar.interfaces.editor import EditorView
from sangar.server.routes.dependencies import Server, Visitor, Words, allow_a_new_game, is_owner
from sangar.server.routes.rendering import SVG
from sangar.server.routes.workshop.drafts import Draft, checked
from sangar.server.store.drafts import ID, DraftFolder, Save

router = APIRouter(prefix="/ui/workshop/drafts")


def _drafts_of(request: Request, server: Server, visitor: Visitor) -> DraftFolder:
    as_visitor = DraftFolder(server.store.folder, visitor)
    if not is_owner(request):
        return as_visitor
    own = DraftFolder(server.store.folder, None)
    own.take_over(as_visitor)  # those made before this browser had the owner's link
    return own


OwnDrafts = Annotated[DraftFolder, Depends(_drafts_of)]


@router.get("")
def listed(drafts: OwnDrafts, words: Words) -> list[JsonObject]:
    """The latest first. Those of one title are numbered in the order that they were begun."""
    headers, seen = drafts.listed(), Counter[str]()
    sound = sorted(((h.created, id, h) for id, h in headers.items() if h), key=lambda row: row[:2])
    found: list[JsonObject] = []
    for _, id, header in sound:
        seen[header.title] += 1
        title = header.title + (f" ({seen[header.title]})" if seen[header.title] > 1 else "")
        found.append(
            {"id": id, "title": title, "changed": header.changed, "revision": header.revision}
        )
    damaged = [
        {"id": id, "title": drafts.shown(id), "fault": words.say(Message("workshop.damaged"))}
        for id, header in headers.items()
        if header is None
    ]
    return [*sorted(found, key=lambda draft: -draft["changed"]), *damaged]


@router.get("/{id}")
def open_draft(id: str, drafts: OwnDrafts) -> Response:
    header, work = drafts.read(id)
    draft = {"id": id, "revision": header.revision, "title": header.title, "work": work}
    # Escaped, since text that is being typed may end in half a character.
    return Response(json.dumps(draft), media_type="application/json")


@router.put("/{id}")
def save(
    id: Annotated[str, Path(pattern=ID)], body: Save, drafts: OwnDrafts, request: Request
) -> JsonObject:
    if not drafts.has(id):  # a visitor is only a cookie, so addresses are limited too
        allow_a_new_game(request)
    return drafts.save(id, body)._asdict()


@router.delete("/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete(id: str, drafts: OwnDrafts) -> None:
    drafts.delete(id)


@router.get("/{id}/picture.svg")
def picture(id: str, revision: int, drafts: OwnDrafts, words: Words) -> Response:
    """The revision is in the address only so that browsers may keep the picture."""
    _, work = drafts.read(id)
    drawn = _ground_of(Draft(data=work["version"]["data"]), words)
    return Response(drawn, media_type=SVG, headers={"Cache-Control": "private, max-age=604800"})


def _ground_of(draft: Draft, words: Wording) -> str:
    document = draft.document(words)
    return checked(document).editor.sketch(document, EditorView(), words).ground.draw()
