"""One person's drafts in the data folder.

Each is a file of two lines of JSON. The first is its `Header`, so that listing or saving never
parses another draft, and the second is the page's work.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time
from typing import Annotated, Literal, TypeAlias

from filelock import FileLock
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from sangar.core import InvalidFile, JsonObject
from sangar.core.atomic import os_reason, write_atomically
from sangar.files.reading import MEGABYTE, files_in
from sangar.i18n import Message
from sangar.server.errors import NotFound, ServerError, StoreFailure

MOST_DRAFTS = 50
MOST_MEGABYTES = 20
"""Both limits apply to each visitor. The owner has none."""
ID = "^[0-9a-f]{1,32}$"

_SUFFIX = ".jsonl"
_WRITERS_KEPT = 50
_LONGEST_TITLE = 200

_Writer: TypeAlias = Annotated[str, Field(pattern=ID)]


class Header(BaseModel):
    format: Literal[1] = 1
    title: str
    created: float
    changed: float
    revision: int
    serials: Annotated[dict[str, int], Field(min_length=1)]
    """The last save taken from each writer, the latest writer last."""


class Version(BaseModel, extra="allow"):
    data: JsonObject
    source: str
    """The file that was opened, in base 64."""


class Work(BaseModel, extra="allow"):
    """The part of a page's work that the server reads. `web/editor/drafts.js` has the rest."""

    version: Version


class Autosave(BaseModel):
    writer: _Writer
    """Identifies one browser tab, from when it opens the draft until it closes."""
    serial: Annotated[int, Field(ge=1, lt=2**53)]
    """Counts that page's changes, so that a save may come twice or late."""
    revision: Annotated[int, Field(ge=0, lt=2**52)]
    """The last revision that the page knew of."""
    follows: Annotated[dict[_Writer, int], Field(max_length=_WRITERS_KEPT)] = {}
    """The unanswered saves that the page began from, by writer. They may have arrived or not."""
    changed: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    title: str
    work: Work


class Autosaved(TypedDict):
    id: str
    revision: int


class DraftFolder:
    def __init__(self, data: Path, visitor: str | None) -> None:
        """A visitor's drafts or, with no visitor, the owner's."""
        self._limited = visitor is not None
        self._folder = (data / "visitors" / visitor[:32] if visitor else data) / "drafts"

    def headers(self) -> dict[str, Header | None]:
        """Each draft's header by id, or None if the draft is damaged."""
        return {path.stem: _header_of(path) for path in files_in(self._folder, _SUFFIX)}

    def has(self, id: str) -> bool:
        return self._path(id).exists()

    def read(self, id: str) -> tuple[Header, JsonObject]:
        path = self._found(id)
        try:
            first, _, second = path.read_bytes().partition(b"\n")
            work = json.loads(second)
            Work.model_validate(work)
            return Header.model_validate_json(first), work
        except (OSError, ValueError, RecursionError) as error:
            raise InvalidFile.because(self.shown_path(id), "workshop.damaged") from error

    def save(self, id: str, save: Autosave) -> Autosaved:
        """Saves a draft, under a new id if another page has changed it meanwhile."""
        work = json.dumps(save.work.model_dump(), separators=(",", ":"))
        with self._writing():
            while (old := _header_of(self._path(id))) or self.has(id):
                if old and save.serial <= old.serials.get(save.writer, 0):
                    return Autosaved(
                        id=id, revision=old.revision if _builds_on(old, save) else save.revision
                    )
                if old and _builds_on(old, save):
                    break
                # The new id is always the same, so that a repeated save makes no third draft.
                id = hashlib.sha256(f"{id} {save.writer}".encode()).hexdigest()[:16]
            header = _next_header(old, save)
            content = f"{header.model_dump_json()}\n{work}\n".encode()
            if self._limited:
                self._require_room(self._path(id), len(content))
            write_atomically(self._path(id), content, private=True)
        return Autosaved(id=id, revision=header.revision)

    def delete(self, id: str) -> None:
        """Deletes a draft, if it still exists."""
        with suppress(NotFound):
            path = self._found(id)
            with self._writing():
                path.unlink(missing_ok=True)

    def take_over(self, other: "DraftFolder") -> None:
        """Moves the other folder's drafts here, except any whose id is taken."""
        for path in files_in(other._folder, _SUFFIX):
            with suppress(StoreFailure), self._writing():
                if not self.has(path.stem):
                    path.rename(self._path(path.stem))

    def shown_path(self, id: str) -> str:
        """Only the owner is told where the data folder is."""
        return self._path(id).name if self._limited else str(self._path(id))

    def _path(self, id: str) -> Path:
        return self._folder / f"{id}{_SUFFIX}"

    def _found(self, id: str) -> Path:
        """An id is only ever looked up, so a request cannot reach another file."""
        for path in files_in(self._folder, _SUFFIX):
            if path.stem == id:
                return path
        raise NotFound("workshop.no-draft")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Requests may be answered in several processes. A failure hides its path from visitors."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / ".lock", mode=0o600):
                yield
        except OSError as error:
            raise StoreFailure(self._folder, os_reason(error)) from error
        except InvalidFile as error:
            raise StoreFailure(self._folder, error.faults[0].cause.params["why"]) from error

    def _require_room(self, path: Path, size: int) -> None:
        others = [p.stat().st_size for p in files_in(self._folder, _SUFFIX) if p != path]
        if len(others) >= MOST_DRAFTS or sum(others) + size > MOST_MEGABYTES * MEGABYTE:
            limits = {"most": MOST_DRAFTS, "megabytes": MOST_MEGABYTES}
            raise ServerError(Message("workshop.drafts-full", limits))


def _header_of(path: Path) -> Header | None:
    try:
        with path.open("rb") as file:
            return Header.model_validate_json(file.readline(MEGABYTE))
    except (OSError, ValueError):
        return None


def _builds_on(old: Header, save: Autosave) -> bool:
    """Whether the page has all that the stored draft holds."""
    writer, serial = [*old.serials.items()][-1]
    seen = old.revision == save.revision or serial <= save.follows.get(writer, 0)
    return seen or writer == save.writer


def _next_header(old: Header | None, save: Autosave) -> Header:
    known = save.follows | (old.serials if old else {})
    earlier = [(w, max(n, save.follows.get(w, 0))) for w, n in known.items() if w != save.writer]
    changed = min(save.changed, time())
    return Header(
        title=save.title[:_LONGEST_TITLE].encode(errors="replace").decode(),
        created=old.created if old else changed,
        changed=changed,
        revision=(old.revision if old else save.revision) + 1,
        serials=dict([*earlier[-_WRITERS_KEPT:], (save.writer, save.serial)]),
    )
