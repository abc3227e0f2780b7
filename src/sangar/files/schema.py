"""Checking a document against a pydantic model, with faults that a person can act on."""

from typing import Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from sangar.core import Fault, InvalidFile, Message
from sangar.files.document import Document

LONGEST_NAME = 100


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


TextField: TypeAlias = str | dict[Literal["en", "es"], str]

_Schema = TypeVar("_Schema", bound=Schema)


def validated(schema: type[_Schema], document: Document) -> _Schema:
    try:
        return schema.model_validate(document.data)
    except ValidationError as error:
        faults = [
            Fault(".".join(map(str, e["loc"])), Message("file.bad-value", {"why": e["msg"]}))
            for e in error.errors()
        ]
        raise InvalidFile(document.name, faults) from error
