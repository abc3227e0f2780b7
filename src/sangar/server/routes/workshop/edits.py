"""One edit to a draft, and all that the page then shows."""

import hashlib
import json

from fastapi import APIRouter, Response

from sangar.core import InvalidFile, JsonObject
from sangar.files.faults import collect_ignored
from sangar.i18n import Message, Wording
from sangar.interfaces.editor import Background, Edit, Editor, EditorView, EditResult, LocatedFault
from sangar.interfaces.editor.widgets import capitalised, note
from sangar.server.errors import NotFound, ServerError
from sangar.server.routes.dependencies import Words, definition_named
from sangar.server.routes.rendering import SVG
from sangar.server.routes.workshop.drafts import Draft, checked, title_of

router = APIRouter(prefix="/ui/workshop")


class Step(Draft):
    edit: Edit | None = None
    view: EditorView = EditorView()
    ground: str = ""
    """The id of the picture that the page has."""


@router.post("/edit")
def edit(step: Step, words: Words) -> JsonObject:
    document = step.document(words)
    definition = checked(document)
    with collect_ignored() as notes:
        done = _apply(definition.editor, step.data, step.edit) if step.edit else EditResult()
    view = (
        step.view if done.select is None else step.view.model_copy(update={"selected": done.select})
    )
    try:
        sketch = definition.editor.sketch(document, view, words)
    except InvalidFile as refused:  # the author is looking at the place, so only the cause is told
        raise ServerError(refused.faults[0].cause) from refused
    id = hashlib.sha256(
        json.dumps([definition.id, sketch.ground.key], sort_keys=True).encode()
    ).hexdigest()
    widgets = sketch.card or sketch.page
    return {
        "data": step.data,
        "title": title_of(step.data, words),
        "selected": view.selected if sketch.card else (),
        "shift": done.shift,
        "ground": None if id == step.ground else _ground(id, sketch.ground),
        "things": sketch.things,
        "flaws": [_flaw(flaw, words) for flaw in sketch.flaws],
        "pages": {page: words(f"workshop.page.{page}") for page in definition.editor.PAGES},
        "widgets": [*widgets[:1], *map(note, notes.worded(words)), *widgets[1:]],
    }


def _apply(drafting: Editor, data: JsonObject, edit: Edit) -> EditResult:
    try:
        return drafting.TOOLS[edit.tool](data, edit) or EditResult()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # The page queues its edits, so one may be for a thing that the one before took away.
        raise ServerError(Message("workshop.gone")) from error


def _ground(id: str, ground: Background) -> JsonObject:
    return {
        "id": id,
        "picture": ground.draw(),
        "size": ground.size,
        "anchors": [{"label": label, "at": at} for label, at in ground.anchors],
        "cells": ground.cells and ground.cells(),
    }


def _flaw(flaw: LocatedFault, words: Wording) -> JsonObject:
    return {
        "about": capitalised(flaw.about),
        "text": words.say(flaw.fault.cause),
        "spots": flaw.spots,
        "view": flaw.view.model_dump(),
    }


@router.get("/swatches/{game}/{id}.svg")
def swatch(game: str, id: str) -> Response:
    picture = definition_named(game).editor.swatch(id)
    if picture is None:
        raise NotFound
    return Response(picture, media_type=SVG)
