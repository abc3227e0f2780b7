"""A campaign under way as one JSON file, which the terminal saves and a server exports."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from sangar.campaigns.progress import Fog, Fought, Muster, Progress
from sangar.campaigns.reading import read_campaign
from sangar.campaigns.schema import MOST_BATTLES
from sangar.core import Fault, InvalidFile, JsonObject, Match, Refusal
from sangar.files.document import LARGEST_JSON, Document, key_path
from sangar.files.reading import start_of
from sangar.files.saves import read_save_file
from sangar.files.schema import LONGEST_NAME, IdField, Schema, validated, within

SAVE_KEY = "campaign_format"
SAVE_FORMAT = 1


class Course(Schema):
    """All that the players have chosen and done. The mappings are by side."""

    fog: Fog = "advised"
    bots: dict[IdField, str] = Field({}, max_length=2)
    players: dict[IdField, str] = Field({}, max_length=2)
    fought: list[Fought] = Field([], max_length=MOST_BATTLES)
    musters: dict[IdField, Muster] = Field({}, max_length=2)
    """For the next battle. Each is its own side's secret."""


class _Heading(Course):
    campaign_format: Literal[1]
    side: IdField | None = None
    source: str = Field("", max_length=LONGEST_NAME)


class SavedCampaign(NamedTuple):
    progress: Progress
    course: Course
    match: Match[Any] | None = None
    """The battle under way."""
    side: str | None = None
    """Whose export it is."""
    source: str = ""
    """The id of the built-in campaign that it began as."""


def may_be_campaign_save(content: bytes) -> bool:
    """A quick test, so that the save of one battle is not parsed twice. It allows for UTF-16."""
    return SAVE_KEY.encode() in content.replace(b"\0", b"")


def is_campaign_save(document: Document) -> bool:
    return SAVE_KEY in document.data


def written(saved: SavedCampaign, battle: JsonObject | None) -> JsonObject:
    """`battle` is the save of the battle under way, with as much as the reader may know."""
    return {
        SAVE_KEY: SAVE_FORMAT,
        **({"side": saved.side} if saved.side else {}),
        **({"source": saved.source} if saved.source else {}),
        **saved.course.model_dump(mode="json", exclude_none=True),
        "campaign": saved.progress.campaign.document,
        **({"battle": battle} if battle else {}),
    }


def load(path: Path, open_save: Callable[[Document], Match[Any]]) -> SavedCampaign | None:
    """The campaign in a JSON file, or None if the file holds something else."""
    if not may_be_campaign_save(start_of(path, LARGEST_JSON)):
        return None
    document = read_save_file(path)
    return read(document, open_save) if is_campaign_save(document) else None


def read(document: Document, open_save: Callable[[Document], Match[Any]]) -> SavedCampaign:
    name, data = document.name, document.data
    if type(found := data[SAVE_KEY]) is int and found > SAVE_FORMAT:
        raise InvalidFile.because(name, "file.newer", SAVE_KEY, found=found, newest=SAVE_FORMAT)
    parts = {key: value for key, value in data.items() if key not in ("campaign", "battle")}
    heading = validated(_Heading, Document(name, parts))
    with within("campaign"):
        progress = Progress.of(read_campaign(_part(document, "campaign")))
    course = Course(**{key: getattr(heading, key) for key in Course.model_fields})
    for key in ("bots", "players", "musters", "side"):
        named = filter(None, [heading.side]) if key == "side" else getattr(course, key)
        for side in (side for side in named if side not in progress.campaign.sides):
            facts = {"side": side, "known": progress.campaign.sides}
            raise InvalidFile.because(name, "catalog.unknown-side", key, **facts)
    place = ""
    try:
        for n, record in enumerate(course.fought):
            place = key_path(("fought", n))
            progress = progress.after(record)
        for side, muster in course.musters.items():
            place = key_path(("musters", side))
            progress.mustered(side, muster)
    except Refusal as refusal:
        raise InvalidFile(name, [Fault(place, refusal.message)]) from refusal
    match = None
    if "battle" in data:
        with within("battle"):
            match = _battle(_part(document, "battle"), progress, course, open_save)
    return SavedCampaign(progress, course, match, heading.side, heading.source)


def _part(save: Document, key: str) -> Document:
    """With no folder, so that it can name no file."""
    if not isinstance(data := save.data.get(key), dict):
        raise InvalidFile.because(save.name, "file.not-a-document")
    return Document(save.name, data)


def _battle(
    document: Document,
    progress: Progress,
    course: Course,
    open_save: Callable[[Document], Match[Any]],
) -> Match[Any]:
    match, campaign = open_save(document), progress.campaign
    if len(course.musters) == len(campaign.sides) and match.game.id == campaign.file.game:
        units = campaign.definition.simulation.units
        if units(match.game) == units(progress.game(course.musters, course.fog)):
            return match
    raise InvalidFile.because(document.name, "campaign.file.other-battle")
