"""A draft as the page sends it."""

from pydantic import BaseModel

from sangar import catalog
from sangar.core import JsonObject
from sangar.files.document import Document
from sangar.i18n import Wording


class Draft(BaseModel):
    data: JsonObject

    def document(self, words: Wording) -> Document:
        """It has no folder, so no reader will follow a path in it."""
        return Document(words("workshop.draft"), self.data)


def checked(document: Document) -> catalog.GameDefinition:
    definition = catalog.definition_of(document)
    definition.editor.require_draft(document)
    return definition


def title_of(data: JsonObject, words: Wording) -> str:
    return words.text(data.get("title", "")) or words("workshop.untitled")
