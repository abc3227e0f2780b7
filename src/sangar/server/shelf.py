"""The scenarios on offer: the built-in ones, and those in the data folder's `scenarios`."""

from pathlib import Path

from sangar import catalog
from sangar.core import InvalidFile
from sangar.files.document import Document, read_toml
from sangar.server.errors import NotFound

OWN = "own-"


class Shelf:
    def __init__(self, data: Path) -> None:
        self.folder = data / "scenarios"

    def find(self, id: str) -> Document:
        """An id is only ever looked up, so a request cannot make the server read another file."""
        if document := catalog.find_built_in(id):
            return document
        if path := self._files().get(id):
            return read_toml(path)
        raise NotFound

    def listed(self) -> tuple[list[catalog.Listed], list[InvalidFile]]:
        """All that can be played, and what is wrong with the rest."""
        playable, faults = catalog.scenarios(), []
        for id, path in self._files().items():
            try:
                document = read_toml(path)
                if "game" in document.data:  # and not a map that a scenario names
                    data = catalog.read_scenario(document).document
                    playable.append(
                        catalog.Listed.of(id, data | {"title": data["title"] or path.stem})
                    )
            except InvalidFile as fault:
                faults.append(fault)
        return playable, faults

    def _files(self) -> dict[str, Path]:
        return {OWN + path.stem: path for path in sorted(self.folder.glob("*.toml"))}
