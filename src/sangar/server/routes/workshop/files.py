"""Starting a draft from a scenario or a file, and writing it as a file."""

import re
from base64 import b64encode
from pathlib import PurePath

from fastapi import APIRouter, Request, Response
from pydantic import Base64Bytes
from starlette.concurrency import run_in_threadpool

from sangar import catalog
from sangar.core import InvalidFile, JsonObject
from sangar.files.content import SPREADSHEETS, decode
from sangar.files.document import Document, parse_json, parse_toml
from sangar.files.saves import game_of_save
from sangar.files.toml_writing import write_toml
from sangar.files.user_text import quoted
from sangar.i18n import Wording
from sangar.interfaces.editor import EditorView
from sangar.server.routes.dependencies import OwnLibrary, Words, definition_named
from sangar.server.routes.workshop.drafts import Draft, checked, title_of
from sangar.server.services.scenario_library import OWN, file_stem

_ENOUGH_TO_TELL = 2000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".svg")
_TABLE = re.compile(r"(?:[^=#\[\n,;\t]*[,;\t][^=\n]*(?:\n|$)){2}")
"""Two lines of cells, neither of which could be TOML."""

router = APIRouter(prefix="/ui/workshop")


class Filed(Draft):
    source: Base64Bytes = b""
    """The file as it was opened. Each save starts from it, so saves cannot pile up in it."""

    def content(self, words: Wording) -> bytes:
        checked(self.document(words))
        return write_toml(self.source, _without_nulls(self.data))


def _without_nulls(data: JsonObject) -> JsonObject:
    """TOML has none, and to the schemas a null is a key left out."""

    def kept(value: object) -> object:
        if isinstance(value, dict):
            return _without_nulls(value)
        return [*map(kept, value)] if isinstance(value, list) else value

    return {key: kept(value) for key, value in data.items() if value is not None}


def _opened(document: Document, source: bytes, words: Wording) -> JsonObject:
    """A draft that cannot even be drawn is refused here, with its faults."""
    drafting = catalog.definition_of(document).editor
    data = drafting.inlined(document)
    drafting.sketch(Document(document.name, data), EditorView(), words)
    return {"data": data, "source": b64encode(source).decode(), "title": title_of(data, words)}


@router.get("/blank/{game}")
def blank(game: str, words: Words) -> JsonObject:
    return _opened(Document(game, definition_named(game).editor.blank()), b"", words)


@router.get("/copy/{id}")
def copy(id: str, shelf: OwnLibrary, words: Words) -> JsonObject:
    original = id if id.startswith(OWN) else None
    return _opened(shelf.find(id), shelf.source(id), words) | {"shelved": original}


@router.post("/upload")
async def upload(name: str, request: Request, words: Words) -> JsonObject:
    content = await request.body()
    return await run_in_threadpool(_uploaded, name, content, words)


def _uploaded(name: str, content: bytes, words: Wording) -> JsonObject:
    """A save opens as its scenario. Sangar's other files are refused as what they are."""
    shown = quoted(name)
    if decode(content[:_ENOUGH_TO_TELL]).lstrip().startswith("{"):
        save = parse_json(shown, content)
        if "scenario" not in save.data:
            raise InvalidFile.because(shown, "workshop.wrong-file.json")
        game = game_of_save(save, catalog.read_scenario)
        return _opened(Document(shown, _without_nulls(game.document)), b"", words)
    try:
        document = parse_toml(shown, content)
    except InvalidFile as error:
        if kind := _other_kind(name, content):
            raise InvalidFile.because(shown, f"workshop.wrong-file.{kind}") from error
        raise
    if "game" not in document.data and {"columns", "rows"} <= document.data.keys():
        raise InvalidFile.because(shown, "workshop.wrong-file.map")
    return _opened(document, content, words)


def _other_kind(name: str, content: bytes) -> str | None:
    suffix = PurePath(name).suffix.lower()
    if suffix in _PICTURES:
        return "picture"
    if suffix in SPREADSHEETS or _TABLE.match(decode(content[:_ENOUGH_TO_TELL]).lstrip()):
        return "spreadsheet"
    return None


@router.post("/file")
def file(draft: Filed, words: Words) -> Response:
    content = draft.content(words)
    name = f'attachment; filename="{file_stem(title_of(draft.data, words))}.toml"'
    return Response(content, media_type="application/toml", headers={"Content-Disposition": name})
