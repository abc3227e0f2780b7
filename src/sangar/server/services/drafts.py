"""A user's stored drafts, and saving a draft among their playable scenarios."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from sangar.core import JsonObject
from sangar.files.schema import LONGEST_NAME
from sangar.i18n import Text, Wording
from sangar.server.services.editor import Draft, DraftFile, draw_background
from sangar.server.services.scenario_library import OWN, ScenarioLibrary, same_title
from sangar.server.store.drafts import ID, Autosave, Autosaved, DraftFolder

__all__ = ["ID", "Autosave", "Autosaved", "DraftFolder"]


class DraftListing(TypedDict):
    id: str
    title: str
    changed: NotRequired[float]
    revision: NotRequired[int]
    fault: NotRequired[str]
    """Why the draft cannot be opened."""


class StoredDraft(TypedDict):
    id: str
    revision: int
    title: str
    work: JsonObject


class ScenarioSave(DraftFile):
    saved_as: str | None = None
    """The scenario that the draft was copied from, or last saved as."""
    digest: str | None = None
    """The digest of the file that the draft last saved. Another is replaced only by choice."""
    choice: Literal["replace", "both"] | None = None


class SavedScenario(TypedDict):
    id: str
    digest: str
    renamed: NotRequired[Text]
    """The numbered title that it was given, because its own was taken."""


class ExistingScenario(TypedDict):
    id: str
    title: str


class SaveConflict(TypedDict):
    """Nothing was saved. The user must choose whether to replace this scenario."""

    existing: ExistingScenario


def draft_folder(data: Path, visitor: str, *, is_owner: bool) -> DraftFolder:
    as_visitor = DraftFolder(data, visitor)
    if not is_owner:
        return as_visitor
    own = DraftFolder(data, None)
    own.take_over(as_visitor)  # the drafts made before this browser had the owner's link
    return own


def list_drafts(folder: DraftFolder, words: Wording) -> list[DraftListing]:
    """The latest first. Drafts with the same title are numbered in the order they were begun."""
    headers, seen = folder.headers(), Counter[str]()
    sound = sorted(((h.created, id, h) for id, h in headers.items() if h), key=lambda row: row[:2])
    found: list[DraftListing] = []
    for _, id, header in sound:
        seen[header.title] += 1
        title = header.title + (f" ({seen[header.title]})" if seen[header.title] > 1 else "")
        found.append(
            {"id": id, "title": title, "changed": header.changed, "revision": header.revision}
        )
    damaged = [
        DraftListing(id=id, title=folder.shown_path(id), fault=words("workshop.damaged"))
        for id, header in headers.items()
        if header is None
    ]
    return [*sorted(found, key=lambda draft: -draft["changed"]), *damaged]


def read_draft(folder: DraftFolder, id: str) -> StoredDraft:
    header, work = folder.read(id)
    return {"id": id, "revision": header.revision, "title": header.title, "work": work}


def draw_draft(folder: DraftFolder, id: str, words: Wording) -> str:
    _, work = folder.read(id)
    return draw_background(Draft(data=work["version"]["data"]), words)


def save_scenario(
    library: ScenarioLibrary, draft: ScenarioSave, words: Wording
) -> SavedScenario | SaveConflict:
    """Saves beside or in place of the scenario that it came from. Sent twice, it saves once."""
    draft.definition(words)
    titled = bool(words.text(draft.data.get("title", "")))
    title = draft.data["title"] = draft.data["title"] if titled else draft.title(words)
    listed, _ = library.as_titled()
    own = {s.id: s for s in listed if s.id.startswith(OWN)}
    target = draft.saved_as if draft.saved_as in own and draft.choice != "both" else None

    namesakes = (id for id, s in own.items() if titled and same_title(s.title, title))
    if draft.choice is None and (related := target or next(namesakes, None)):
        digest = _digest(library.source(related))
        if digest == _digest(draft.content(words)):
            return {"id": related, "digest": digest if target and draft.digest != "" else ""}
        if not target or draft.digest not in (None, digest):
            return {"existing": {"id": related, "title": words.text(own[related].title)}}

    def saved(id: str, digest: str) -> SavedScenario:
        if draft.data["title"] == title:
            return {"id": id, "digest": digest}
        return {"id": id, "digest": digest, "renamed": draft.data["title"]}

    for numbered in _numbered(title):
        draft.data["title"] = numbered
        clashing = [s.id for s in listed if s.id != target and same_title(s.title, numbered)]
        if not clashing:
            break
        if not target and clashing[0] in own and _is_saved_as(library, clashing[0], draft, words):
            return saved(clashing[0], "")
    content = draft.content(words)
    return saved(library.keep(content, draft.title(words), target), _digest(content))


def _is_saved_as(library: ScenarioLibrary, id: str, draft: DraftFile, words: Wording) -> bool:
    """Writing the file is slow, so the data are compared first."""
    return library.find(id).data == draft.data and library.source(id) == draft.content(words)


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
