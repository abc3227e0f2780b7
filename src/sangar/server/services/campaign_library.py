"""The campaigns on offer: the built-in ones, and those in the data folder's `campaigns`."""

import secrets
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from typing_extensions import TypedDict

from sangar import campaigns, catalog
from sangar.campaigns import Campaign
from sangar.campaigns.reading import check_design, is_campaign, read_outline
from sangar.campaigns.route import Route
from sangar.campaigns.route_map import draw_route
from sangar.core import InvalidFile
from sangar.core.atomic import write_atomically
from sangar.files.document import LARGEST_TOML, Document, parse_toml
from sangar.files.faults import collect_ignored
from sangar.files.reading import check_size, decode, files_in, read_bytes
from sangar.i18n import Message, Wording
from sangar.server.errors import NotFound, ServerError
from sangar.server.services.scenario_library import (
    COMMON,
    OWN,
    ScenarioLibrary,
    file_stem,
    unwritable,
)

MOST_OWN = 20
FOLDER = "campaigns"

_saving = Lock()


class Offered(NamedTuple):
    campaigns: dict[str, Route]
    """By id."""
    faults: list[InvalidFile]


class Checked(TypedDict):
    faults: list[str]
    """What keeps it from being played."""
    notes: list[str]
    map: str | None
    """Its route as SVG, once the links between its battles are sound."""


class CampaignLibrary:
    """It is shared out as the scenarios are, and a campaign may name any of those by its id."""

    def __init__(self, scenarios: ScenarioLibrary) -> None:
        self._scenarios = scenarios
        self._common = scenarios.data / FOLDER
        self.folder = scenarios.folder / FOLDER if scenarios.visitor else self._common

    def read(self, id: str) -> Campaign:
        if id in campaigns.built_in():
            return _built_in(id)
        return campaigns.read_campaign(self._document(id), self._scenario)

    def route(self, id: str) -> Route:
        return Route(read_outline(self._document(id)))

    def source(self, id: str) -> str:
        """The file as it was written. A game's id gives a short campaign to start from."""
        if id in catalog.GAMES:
            return (catalog.GAMES[id].folder / "data" / "first-campaign.toml").read_text("utf-8")
        if id in campaigns.built_in():
            folder = catalog.GAMES[campaigns.built_in()[id].data["game"]].folder
            return (folder / FOLDER / f"{id}.toml").read_text("utf-8")
        return decode(read_bytes(self._path(id), LARGEST_TOML))

    def listed(self) -> Offered:
        offered = Offered({}, [])
        for id in (*campaigns.built_in(), *self._offered()):
            try:
                if is_campaign(document := self._document(id)):  # its scenarios may lie beside it
                    offered.campaigns[id] = Route(read_outline(document))
            except InvalidFile as fault:
                if not self._scenarios.visitor:  # it names the operator's file
                    offered.faults.append(fault)
        return offered

    def check(self, text: str, words: Wording) -> Checked:
        checked: Checked = {"faults": [], "notes": [], "map": None}
        try:
            document = _parsed(text, words)
            checked["map"] = draw_route(Route(read_outline(document)), words).svg
            with collect_ignored() as notes:
                campaign = campaigns.read_campaign(document, self._scenario)
        except InvalidFile as error:
            checked["faults"] = error.worded(words).splitlines()
            return checked
        checked["notes"] = notes.worded(words)
        try:
            check_design(campaign, document.name)
        except InvalidFile as error:
            checked["notes"] += error.worded(words).splitlines()
        return checked

    def keep(self, text: str, words: Wording, id: str | None = None) -> str:
        """Saves a playable campaign, replacing `id` if that is the caller's own. Returns its id."""
        title = campaigns.read_campaign(_parsed(text, words), self._scenario).file.title
        with _saving:
            files = self._files()
            path = files.get(id or "")
            if path is None and len(files) >= MOST_OWN:
                raise ServerError(Message("campaign.server.library-full", {"most": MOST_OWN}))
            path = (
                path or self.folder / f"{file_stem(words.text(title))}-{secrets.token_hex(3)}.toml"
            )
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise unwritable(self.folder, error) from error
            write_atomically(path, text.encode())
        return OWN + path.stem

    def delete(self, id: str) -> None:
        """Campaigns that were begun from it go on, since each has its own copy."""
        if (path := self._files().get(id)) is None:
            raise NotFound
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(path, error) from error

    def _document(self, id: str) -> Document:
        if found := campaigns.built_in().get(id):
            return found
        path, is_visitor = self._path(id), bool(self._scenarios.visitor)
        name = path.name if is_visitor else str(path)
        data = parse_toml(name, read_bytes(path, LARGEST_TOML)).data
        return Document(name, data, path.parent if path.parent == self._common else None)

    def _scenario(self, id: str) -> Document | None:
        with suppress(NotFound):
            return self._scenarios.find(id)
        return None

    def _path(self, id: str) -> Path:
        """An id is only ever looked up, so a request cannot make the server read another file."""
        if path := self._offered().get(id):
            return path
        raise NotFound

    def _offered(self) -> dict[str, Path]:
        common = files_in(self._common, ".toml") if self._scenarios.visitor else []
        return {COMMON + path.stem: path for path in common} | self._files()

    def _files(self) -> dict[str, Path]:
        return {OWN + path.stem: path for path in files_in(self.folder, ".toml")}


def text_of_upload(name: str, content: bytes) -> str:
    check_size(name, content, LARGEST_TOML)
    if "\0" in (text := decode(content)):
        raise InvalidFile.because(name, "file.not-text")
    return text


def _parsed(text: str, words: Wording) -> Document:
    """With no folder, so that it can name no file."""
    return parse_toml(words("campaign.editor.file"), text.encode(errors="replace"))


@cache
def _built_in(id: str) -> Campaign:
    return campaigns.read_campaign(campaigns.built_in()[id])
