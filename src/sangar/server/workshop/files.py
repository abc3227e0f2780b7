"""Opening a draft, writing it as a file, and the shelf."""

from base64 import b64encode
from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import JsonObject
from sangar.files.document import Document, parse_toml
from sangar.files.rewriting import rewritten
from sangar.files.spelling import quoted
from sangar.protocols.drafting import View
from sangar.server.context import MAKES_A_GAME, OwnShelf, Words, box_named
from sangar.server.shelf import file_stem
from sangar.server.workshop.drafts import Draft, checked, title_of
from sangar.wording import Wording

router = APIRouter(prefix="/ui/workshop")


class Filed(Draft):
    source: Base64Bytes = b""
    """The file as it was opened. Each save starts from it, so saves cannot pile up in it."""
    shelved: str | None = None

    def content(self, words: Wording) -> bytes:
        checked(self.document(words))
        return rewritten(self.source, _without_nulls(self.data))


def _without_nulls(data: JsonObject) -> JsonObject:
    """TOML has none, and to the schemas a null is a key left out."""

    def kept(value: object) -> object:
        if isinstance(value, dict):
            return _without_nulls(value)
        return [*map(kept, value)] if isinstance(value, list) else value

    return {key: kept(value) for key, value in data.items() if value is not None}


def _opened(document: Document, source: bytes, words: Wording) -> JsonObject:
    """A draft that cannot even be drawn is refused here, with its faults."""
    drafting = catalog.box_of(document).drafting
    data = drafting.inlined(document)
    drafting.sketch(Document(document.name, data), View(), words)
    return {"data": data, "source": b64encode(source).decode(), "title": title_of(data, words)}


@router.get("/blank/{game}")
def blank(game: str, words: Words) -> JsonObject:
    return _opened(Document(game, box_named(game).drafting.blank()), b"", words)


@router.get("/copy/{id}")
def copy(id: str, shelf: OwnShelf, words: Words) -> JsonObject:
    return _opened(shelf.find(id), shelf.source(id), words)


@router.post("/upload")
async def upload(name: str, request: Request, words: Words) -> JsonObject:
    content = await request.body()
    return await run_in_threadpool(
        lambda: _opened(parse_toml(quoted(name), content), content, words)
    )


@router.post("/file")
def file(draft: Filed, words: Words) -> Response:
    content = draft.content(words)
    name = f'attachment; filename="{file_stem(title_of(draft.data, words))}.toml"'
    return Response(content, media_type="application/toml", headers={"Content-Disposition": name})


@router.post("/shelf", dependencies=MAKES_A_GAME)
def shelve(draft: Filed, shelf: OwnShelf, words: Words) -> JsonObject:
    checked(draft.document(words))
    title = title_of(draft.data, words)
    if not words.text(draft.data.get("title", "")):  # the chooser and its games need a name
        draft.data["title"] = title
    return {"id": shelf.keep(draft.content(words), title, draft.shelved)}


@router.delete("/shelf/{id}", status_code=HTTPStatus.NO_CONTENT)
def delete(id: str, shelf: OwnShelf) -> None:
    shelf.delete(id)
