"""A draft as the page sends it."""

from pydantic import BaseModel

from sangar import catalog
from sangar.core import InvalidFile, JsonObject
from sangar.files.document import Document
from sangar.server.errors import NotFound
from sangar.wording import Wording


class Draft(BaseModel):
    data: JsonObject

    def document(self, words: Wording) -> Document:
        """It has no folder, so no reader will follow a path in it."""
        return Document(words("workshop.draft"), self.data)


def box_named(game: str) -> catalog.Box:
    if game not in catalog.BOXES:
        raise NotFound
    return catalog.BOXES[game]


def box_of(document: Document) -> catalog.Box:
    game = document.data.get("game")
    if not isinstance(game, str) or game not in catalog.BOXES:
        known = list(catalog.BOXES)
        raise InvalidFile.because(document.name, "catalog.unknown-game", "game", known=known)
    return catalog.BOXES[game]


def checked(document: Document) -> catalog.Box:
    box = box_of(document)
    box.drafting.require_draft(document)
    return box


def title_of(data: JsonObject, words: Wording) -> str:
    return words.text(data.get("title", "")) or words("workshop.untitled")
