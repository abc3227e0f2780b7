"""Saving a draft among the author's scenarios, beside or in place of the one that it came from."""

import hashlib
import re
from collections.abc import Iterator
from http import HTTPStatus
from itertools import count
from typing import Literal

from fastapi import APIRouter

from sangar.core import JsonObject
from sangar.files.schema import LONGEST_NAME
from sangar.i18n import Text, Wording
from sangar.server.routes.dependencies import MAKES_A_GAME, OwnLibrary, Words
from sangar.server.routes.workshop.drafts import checked, title_of
from sangar.server.routes.workshop.files import Filed
from sangar.server.services.scenario_library import OWN, ScenarioLibrary, same_title

router = APIRouter(prefix="/ui/workshop/shelf")


class Shelving(Filed):
    shelved: str | None = None
    """The scenario that the draft was copied from, or last saved as."""
    digest: str | None = None
    """Of the file that the draft last saved there. Any other is replaced only by choice."""
    choice: Literal["replace", "both"] | None = None


@router.post("", dependencies=MAKES_A_GAME)
def shelve(draft: Shelving, shelf: OwnLibrary, words: Words) -> JsonObject:
    """Returns its `id`, or the `existing` scenario to ask about. Sent twice, it saves once."""
    checked(draft.document(words))
    titled = bool(words.text(draft.data.get("title", "")))
    title = draft.data["title"] = draft.data["title"] if titled else title_of(draft.data, words)
    listed, _ = shelf.as_titled()
    own = {s.id: s for s in listed if s.id.startswith(OWN)}
    target = draft.shelved if draft.shelved in own and draft.choice != "both" else None

    namesakes = (id for id, s in own.items() if titled and same_title(s.title, title))
    if draft.choice is None and (related := target or next(namesakes, None)):
        digest = _digest(shelf.source(related))
        if digest == _digest(draft.content(words)):
            return {"id": related, "digest": digest if target and draft.digest != "" else ""}
        if not target or draft.digest not in (None, digest):
            return {"existing": {"id": related, "title": words.text(own[related].title)}}

    for numbered in _numbered(title):
        draft.data["title"] = numbered
        renamed = {"renamed": numbered} if numbered != title else {}
        clashing = [s.id for s in listed if s.id != target and same_title(s.title, numbered)]
        if not clashing:
            break
        if not target and clashing[0] in own and _holds(shelf, clashing[0], draft, words):
            return {"id": clashing[0], "digest": "", **renamed}
    content = draft.content(words)
    id = shelf.keep(content, title_of(draft.data, words), target)
    return {"id": id, "digest": _digest(content), **renamed}


@router.delete("/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete(id: str, shelf: OwnLibrary) -> None:
    shelf.delete(id)


def _holds(shelf: ScenarioLibrary, id: str, draft: Shelving, words: Wording) -> bool:
    """Writing the file is slow, so the data are compared first."""
    return shelf.find(id).data == draft.data and shelf.source(id) == draft.content(words)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _numbered(title: Text) -> Iterator[Text]:
    """The title, then "Title (2)", "Title (3)" and so on."""

    def with_number(text: str, n: int) -> str:
        mark = f" ({n})"
        return text and re.sub(r" \(\d{1,3}\)$", "", text)[: LONGEST_NAME - len(mark)] + mark

    yield title
    for n in count(2):
        if isinstance(title, str):
            yield with_number(title, n)
        else:
            yield {language: with_number(text, n) for language, text in title.items()}
