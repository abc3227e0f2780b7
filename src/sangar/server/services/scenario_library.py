"""The scenarios on offer: the built-in ones, and those in the data folder's `scenarios`."""

import re
import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path
from threading import Lock

from sangar import catalog
from sangar.core import InvalidFile
from sangar.core.atomic import os_reason, write_atomically
from sangar.files.document import LARGEST_TOML, Document, parse_toml, read_toml
from sangar.files.reading import files_in, read_bytes
from sangar.files.user_text import plain
from sangar.i18n import LANGUAGES, Message, Text, Wording
from sangar.server.errors import NotFound, ServerError

OWN = "own-"
COMMON = "club-"
MOST_OWN = 50
"""How many scenarios the editor will keep in one library."""

_saving = Lock()


def file_stem(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", plain(title)))[:40].strip("-") or "scenario"


def same_title(one: Text, other: Text) -> bool:
    """Whether two titles read the same in any language."""
    return not _translations(one).isdisjoint(_translations(other))


def _translations(title: Text) -> set[tuple[str, str]]:
    return {(language, Wording(language).text(title).casefold()) for language in LANGUAGES}


class ScenarioLibrary:
    def __init__(self, data: Path, visitor: str | None = None) -> None:
        """A visitor has a folder of their own, and can also play the operator's scenarios."""
        self.data, self.visitor = data, visitor
        self._common = data / "scenarios" if visitor else None
        self.folder = data / "visitors" / visitor[:32] if visitor else data / "scenarios"

    def find(self, id: str) -> Document:
        """An id is only ever looked up, so a request cannot make the server read another file."""
        if document := catalog.find_built_in(id):
            return document
        if path := self._path(id):
            try:
                document = catalog.require_both_armies(read_toml(path))
            except InvalidFile as error:
                raise InvalidFile(self._display_name(path), error.faults) from error
            return replace(document, name=self._display_name(path))
        raise NotFound

    def source(self, id: str) -> bytes:
        """The file as it was written. A generated scenario has none."""
        folder = self.find(id).folder
        path = self._path(id) or (folder and folder / f"{id.casefold()}.toml")
        return read_bytes(path, LARGEST_TOML) if path else b""

    def keep(self, content: bytes, title: str, id: str | None = None) -> str:
        """Saves a playable scenario, replacing `id` if that exists. Returns its id."""
        catalog.read_scenario(parse_toml(title, content))
        with _saving:
            files = self._files()
            path = files.get(id or "")
            if path is None and len(files) >= MOST_OWN:
                raise ServerError(Message("workshop.shelf-full", {"most": MOST_OWN}))
            path = path or self.folder / f"{file_stem(title)}-{secrets.token_hex(3)}.toml"
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(self.folder, error) from error
            write_atomically(path, content)
        return OWN + path.stem

    def delete(self, id: str) -> None:
        path = self._files().get(id)
        if path is None:
            raise NotFound
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(path, error) from error

    def listed(self) -> tuple[list[catalog.ScenarioListing], list[InvalidFile]]:
        """Like `as_titled`, but a title that is not unique has its file's name added."""
        playable, faults = self.as_titled()
        uses = Counter(title for listed in playable for title in _translations(listed.title))
        files = self._offered()

        def with_unique_title(listed: catalog.ScenarioListing) -> catalog.ScenarioListing:
            if listed.id not in files or all(uses[one] == 1 for one in _translations(listed.title)):
                return listed
            name = files[listed.id].name
            titles = {lang: f"{Wording(lang).text(listed.title)} ({name})" for lang in LANGUAGES}
            return replace(listed, title=titles)

        return [*map(with_unique_title, playable)], faults

    def as_titled(self) -> tuple[list[catalog.ScenarioListing], list[InvalidFile]]:
        """The playable scenarios, and the faults of the other files."""
        playable, faults = catalog.scenarios(), []
        for id, path in self._offered().items():
            try:
                document = self.find(id)
                if "game" in document.data:  # and not a map that a scenario names
                    data = catalog.read_scenario(document).document
                    playable.append(
                        catalog.ScenarioListing.of(id, data | {"title": data["title"] or path.stem})
                    )
            except InvalidFile as fault:
                faults.append(fault)
        return playable, [] if self._common else faults  # they name the operator's files

    def _display_name(self, path: Path) -> str:
        return path.name if self._common else str(path)

    def _path(self, id: str) -> Path | None:
        """A program has no cookie, and names the owner's scenarios by the ids on their pages."""
        offered = self._offered()
        return offered.get(id) or offered.get(re.sub(f"^{OWN}", COMMON, id))

    def _offered(self) -> dict[str, Path]:
        common = files_in(self._common, ".toml") if self._common else []
        return {COMMON + path.stem: path for path in common} | self._files()

    def _files(self) -> dict[str, Path]:
        return {OWN + path.stem: path for path in files_in(self.folder, ".toml")}


def unwritable(path: Path, error: OSError) -> InvalidFile:
    return InvalidFile.because(str(path), "file.unwritable", why=os_reason(error))
