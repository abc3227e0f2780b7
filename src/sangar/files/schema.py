"""Checking a document against a pydantic model, with faults that a person can act on."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from sangar.core import Fault, InvalidFile
from sangar.files.document import Document, key_path, require_plain_data
from sangar.files.schema_faults import Unknown, Wrong, faults_of

LONGEST_NAME = 100
LONGEST_TEXT = 5000
LONGEST_ID = 24
LONGEST_PATH = 1000
SCENARIO_FORMAT = 1

_ID = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_ID - 1}}}")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")

_Text: TypeAlias = str | dict[Literal["en", "es"], str]


class Schema(BaseModel):
    """A validator of a model or a field reports a fault by raising `Wrong`."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def one_of(known: Collection[str]) -> AfterValidator:
    """For `Annotated[str, one_of(KINDS)]`."""

    def check(word: str) -> str:
        if word.strip() not in known:
            raise Unknown(known)
        return word.strip()

    return AfterValidator(check)


def _text_up_to(most: int) -> AfterValidator:
    def check(text: _Text) -> _Text:
        versions = [text] if isinstance(text, str) else text.values()
        for version in versions:
            if len(version) > most:
                raise Wrong("file.long-text", most=most)
            if _CONTROL.search(version):
                raise Wrong("file.broken-text")
        return text

    return AfterValidator(check)


def _typable(id: str) -> str:
    if not _ID.fullmatch(id):
        raise Wrong("file.bad-id", most=LONGEST_ID)
    return id


TextField: TypeAlias = Annotated[_Text, _text_up_to(LONGEST_TEXT)]
NameField: TypeAlias = Annotated[_Text, _text_up_to(LONGEST_NAME)]
PathField: TypeAlias = Annotated[str, _text_up_to(LONGEST_PATH)]
IdField: TypeAlias = Annotated[str, AfterValidator(_typable)]

_Schema = TypeVar("_Schema", bound=Schema)


def validated(schema: type[_Schema], document: Document) -> _Schema:
    """The document as a model, or `InvalidFile` with all its faults."""
    require_plain_data(document)
    try:
        # Strict JSON takes a list for a tuple and 1 for 1.0, but never true or "1" for 1.
        return schema.model_validate_json(json.dumps(document.data), strict=True)
    except ValidationError as error:
        raise InvalidFile(document.name, faults_of(error, schema, document.data)) from error


@contextmanager
def within(*keys: str | int) -> Iterator[None]:
    """For reading a part of a file, so that its faults are placed in the whole."""
    try:
        yield
    except InvalidFile as error:
        faults = [
            Fault(f"{key_path(keys)}.{at}".rstrip(".") if isinstance(at, str) else at, cause)
            for at, cause in error.faults
        ]
        raise InvalidFile(error.file, faults) from error


def require_format(document: Document, newest: int) -> None:
    """Checked before the rest, since a newer format may differ in any way."""
    found = document.data.get("format")
    if type(found) is int and newest < found < 1000:
        raise InvalidFile.because(document.name, "file.newer", "format", found=found, newest=newest)
