"""The scenario editor: opening a draft, applying one edit, and writing the draft as a file.

Nothing is kept between requests. The page sends the whole draft each time.
"""

import hashlib
import json
import re
from base64 import b64encode
from pathlib import PurePath
from typing import NotRequired

from pydantic import Base64Bytes, BaseModel
from typing_extensions import TypedDict

from sangar import catalog
from sangar.campaigns.reading import is_campaign
from sangar.core import InvalidFile, JsonObject
from sangar.files.document import Document, parse_json, parse_toml
from sangar.files.faults import collect_ignored
from sangar.files.reading import SPREADSHEETS, decode
from sangar.files.saves import game_of_save
from sangar.files.toml_writing import write_toml
from sangar.files.user_text import quoted
from sangar.i18n import Message, Wording
from sangar.interfaces.definition import GameDefinition
from sangar.interfaces.editor import Anchor, Background, Editor, EditorView, HexGrid, LocatedFault
from sangar.interfaces.editor.edits import Edit, EditResult, Keys
from sangar.interfaces.editor.widgets import Widget, capitalised, note
from sangar.interfaces.payloads import Point
from sangar.server.errors import ServerError
from sangar.server.services.scenario_library import OWN, ScenarioLibrary

_SNIFFED_BYTES = 2000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".svg")
_CSV_START = re.compile(r"(?:[^=#\[\n,;\t]*[,;\t][^=\n]*(?:\n|$)){2}")
"""Two lines of cells, neither of which could be TOML."""


class Draft(BaseModel):
    data: JsonObject

    def document(self, words: Wording) -> Document:
        """The document has no folder, so no reader will follow a path in it."""
        return Document(words("workshop.draft"), self.data)

    def definition(self, words: Wording) -> GameDefinition:
        """The draft's game. Raises `InvalidFile` unless the draft fits that game's schema."""
        document = catalog.require_both_armies(self.document(words))
        definition = catalog.definition_of(document)
        definition.editor.require_draft(document)
        return definition

    def title(self, words: Wording) -> str:
        return words.text(self.data.get("title", "")) or words("workshop.untitled")


class DraftFile(Draft):
    source: Base64Bytes = b""
    """The file as it was opened. Each save starts from it, so that its comments survive."""

    def content(self, words: Wording) -> bytes:
        self.definition(words)
        return write_toml(self.source, _without_nulls(self.data))


class EditRequest(Draft):
    edit: Edit | None = None
    view: EditorView = EditorView()
    background: str = ""
    """The id of the background that the page already has."""


class OpenedDraft(TypedDict):
    data: JsonObject
    source: str
    """The file, in base 64."""
    title: str
    saved_as: NotRequired[str | None]
    """The id of the user's own scenario, if the draft is a copy of one."""


class BackgroundPicture(TypedDict):
    id: str
    svg: str
    size: Point
    anchors: list[Anchor]
    hexes: HexGrid | None


class ShownFault(TypedDict):
    about: str
    text: str
    points: list[Point]
    view: EditorView


class EditReply(TypedDict):
    data: JsonObject
    title: str
    selected: Keys
    shift: Point
    background: BackgroundPicture | None
    """None while it is the one that the page has."""
    overlay: str
    faults: list[ShownFault]
    pages: dict[str, str]
    """Each page's label, by id."""
    widgets: list[Widget]


def open_blank(definition: GameDefinition, words: Wording) -> OpenedDraft:
    return _opened(Document(definition.id, definition.editor.blank()), b"", words)


def open_copy(library: ScenarioLibrary, id: str, words: Wording) -> OpenedDraft:
    opened = _opened(library.find(id), library.source(id), words)
    return {**opened, "saved_as": id if id.startswith(OWN) else None}


def open_file(name: str, content: bytes, words: Wording) -> OpenedDraft:
    """Opens a scenario file, or a save's scenario. Any other file is refused as what it is."""
    shown = quoted(name)
    if decode(content[:_SNIFFED_BYTES]).lstrip().startswith("{"):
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
    if is_campaign(document):
        raise InvalidFile.because(shown, "campaign.editor.not-a-scenario")
    if "game" not in document.data and {"columns", "rows"} <= document.data.keys():
        raise InvalidFile.because(shown, "workshop.wrong-file.map")
    return _opened(document, content, words)


def apply_edit(request: EditRequest, words: Wording) -> EditReply:
    """The draft after the request's edit, if it has one, with all that the page then shows."""
    definition, view = request.definition(words), request.view
    with collect_ignored() as ignored:
        result = _use_tool(definition.editor, request)
    if result.select is not None:
        view = view.model_copy(update={"selected": result.select})
    try:
        rendering = definition.editor.render(
            catalog.require_both_armies(request.document(words)), view, words
        )
    except InvalidFile as refused:  # the author is looking at the place, so only the cause is told
        raise ServerError(refused.faults[0].cause) from refused
    key = json.dumps([definition.id, rendering.background.key], sort_keys=True)
    id = hashlib.sha256(key.encode()).hexdigest()
    first, *rest = rendering.card or rendering.page
    return {
        "data": request.data,
        "title": request.title(words),
        "selected": view.selected if rendering.card else (),
        "shift": result.shift,
        "background": None if id == request.background else _drawn(id, rendering.background),
        "overlay": rendering.overlay,
        "faults": [_shown(fault, words) for fault in rendering.faults],
        "pages": {page: words(f"workshop.page.{page}") for page in definition.editor.PAGES},
        "widgets": [first, *map(note, ignored.worded(words)), *rest],
    }


def draw_background(draft: Draft, words: Wording) -> str:
    editor = draft.definition(words).editor
    return editor.render(draft.document(words), EditorView(), words).background.draw()


def _opened(document: Document, source: bytes, words: Wording) -> OpenedDraft:
    """A draft that cannot even be drawn is refused here, with its faults."""
    editor = catalog.definition_of(catalog.require_both_armies(document)).editor
    data = editor.inlined(document)
    editor.render(Document(document.name, data), EditorView(), words)
    title = Draft(data=data).title(words)
    return {"data": data, "source": b64encode(source).decode(), "title": title}


def _other_kind(name: str, content: bytes) -> str | None:
    suffix = PurePath(name).suffix.lower()
    if suffix in _PICTURES:
        return "picture"
    if suffix in SPREADSHEETS or _CSV_START.match(decode(content[:_SNIFFED_BYTES]).lstrip()):
        return "spreadsheet"
    return None


def _without_nulls(data: JsonObject) -> JsonObject:
    """TOML has no null, and to the schemas a null is the same as a missing key."""

    def kept(value: object) -> object:
        if isinstance(value, dict):
            return _without_nulls(value)
        return [*map(kept, value)] if isinstance(value, list) else value

    return {key: kept(value) for key, value in data.items() if value is not None}


def _use_tool(editor: Editor, request: EditRequest) -> EditResult:
    if request.edit is None:
        return EditResult()
    try:
        return editor.TOOLS[request.edit.tool](request.data, request.edit) or EditResult()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        # The page queues its edits, so one may be for an item that the one before removed.
        raise ServerError(Message("workshop.gone")) from error


def _drawn(id: str, background: Background) -> BackgroundPicture:
    return {
        "id": id,
        "svg": background.draw(),
        "size": background.size,
        "anchors": background.anchors,
        "hexes": background.hexes() if background.hexes else None,
    }


def _shown(located: LocatedFault, words: Wording) -> ShownFault:
    return {
        "about": capitalised(located.about),
        "text": words.say(located.fault.cause),
        "points": list(located.points),
        "view": located.view,
    }
