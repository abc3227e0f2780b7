"""`sangar check` for a campaign's file or save, and opening either by its name."""

import os.path
from pathlib import Path

from sangar import catalog
from sangar.campaigns import saves
from sangar.campaigns.progress import Progress
from sangar.campaigns.reading import check_design, find_campaign, read_campaign
from sangar.files.reading import kind_of
from sangar.interfaces.definition import FileDescription


def open_progress(name: str) -> Progress | None:
    """The campaign that an id, a campaign file or a save names. None if it names anything else."""
    if document := find_campaign(name):
        return Progress.of(read_campaign(document))
    if os.path.isfile(name) and kind_of(Path(name)) == "json":  # noqa: PTH113 (it never raises)
        saved = saves.load(Path(name), catalog.open_save)
        return saved and saved.progress
    return None


def check_campaign(name: str) -> FileDescription | None:
    """Validates and describes a campaign. None if the name is not one's."""
    if (progress := open_progress(name)) is None:
        return None
    file, is_save = progress.campaign.file, find_campaign(name) is None
    if not is_save:
        check_design(progress.campaign, name)
    return {
        "kind": "campaign-save" if is_save else "campaign",
        "game": file.game,
        "title": file.title,
        "battles": len(progress.fought if is_save else file.battles),
    }
