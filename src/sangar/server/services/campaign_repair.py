"""Finding damaged campaigns, and mending them from the copies that their battles keep."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from sangar import campaigns
from sangar.campaigns import Campaign, Progress
from sangar.files.user_text import as_name
from sangar.i18n import Wording
from sangar.server.errors import DamagedCampaign
from sangar.server.services import campaign_state
from sangar.server.services.campaign_state import OpenCampaign, StoredCourse
from sangar.server.store import Store
from sangar.server.store.tokens import Grant


def damaged(store: Store, words: Wording) -> Iterator[tuple[str, str]]:
    """The id and the name of each campaign that cannot be opened or listed."""
    for id in store.campaigns.ids():
        try:
            campaign_state.load(store, id)
            with campaign_state.damage_named(id):
                store.campaigns.headline(id)
        except DamagedCampaign:
            yield id, name_of(store, id, words)


def name_of(store: Store, id: str, words: Wording) -> str:
    with suppress(Exception):  # a damaged value can fail in any way
        return as_name(words.text(store.campaigns.headline(id)["title"]))
    with suppress(Exception):
        return as_name(words.text(_campaign(store, id).file.title))
    return id


def repair(store: Store, id: str, *, delete_lost: bool) -> Literal["mended", "lost", "deleted"]:
    """The battles of a campaign that is lost stay, as ordinary games."""
    with suppress(Exception), store.transaction():
        _repair(store, id)
        return "mended"
    if not delete_lost:
        return "lost"
    store.campaigns.delete(id, with_battles=False)
    return "deleted"


def _repair(store: Store, id: str) -> None:
    campaign, source = _campaign(store, id), store.campaigns.source(id)
    store.campaigns.set_origin(id, source, campaign.text)
    try:
        text = store.campaigns.course(id)
    except ValueError:  # a battle that has ended since the copy counts when it is next opened
        text = store.campaigns.earlier_courses(id)[0]
    course = StoredCourse.model_validate_json(text)
    progress = Progress.of(campaign, course.fought)
    opened = OpenCampaign(id, *store.campaigns.stamp(id), source, course, progress)
    campaign_state.save(store, opened)
    for game in store.campaigns.battles(id).values():
        for side in opened.people:
            for visitor in store.tokens.holders(Grant(game, "seat", side)):
                if store.campaign_seats.holding(id, visitor) is None:
                    store.campaign_seats.hold(id, visitor, side, "seated")


def _campaign(store: Store, id: str) -> Campaign:
    """Its own definition, or else today's of the built-in campaign that it began as."""
    try:
        return campaigns.campaign_from_text(store.campaigns.definition(id))
    except ValueError:
        return campaigns.read_campaign(campaigns.built_in()[store.campaigns.source(id)])
