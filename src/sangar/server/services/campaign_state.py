"""Loading and storing a campaign, and moving it on when one of its battles ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from pydantic import Field

from sangar.campaigns import Course, Fought, Progress, campaign_from_text
from sangar.core import InvalidFile, JsonObject, Match, Refusal
from sangar.core.dice import DiceCommitment
from sangar.server.errors import DamagedCampaign, DamagedStore, NoSuchCampaign
from sangar.server.services.record import campaign_key, rank_of
from sangar.server.store import Store
from sangar.server.store.results import Best


class StoredCourse(Course):
    """A course, with what only a server needs."""

    host: str
    """The side of whoever began it."""
    invited: list[str] = Field([])
    """The sides whose invitations are still open."""
    game: str | None = None
    """The game of the battle under way."""
    pledge: JsonObject
    """The dice of the next battle, sealed before either player adds to them."""
    counts: bool = True
    """For its players' records."""


def new_pledge() -> JsonObject:
    return DiceCommitment.new().as_json()


class OpenCampaign(NamedTuple):
    """The whole truth of a campaign at one revision."""

    id: str
    revision: int
    updated: float
    source: str
    course: StoredCourse
    progress: Progress

    @property
    def people(self) -> list[str]:
        """The sides that have a seat."""
        return [side for side in self.progress.campaign.sides if side not in self.course.bots]

    def changed(self, **changes: object) -> "OpenCampaign":
        return self._replace(course=self.course.model_copy(update=changes))


def load(store: Store, id: str) -> OpenCampaign:
    with damage_named(id):
        with store.transaction(write=False):
            stamp, source = store.campaigns.stamp(id), store.campaigns.source(id)
            definition, text = store.campaigns.definition(id), store.campaigns.course(id)
        course = StoredCourse.model_validate_json(text)
        progress = Progress.of(campaign_from_text(definition), course.fought)
    return OpenCampaign(id, *stamp, source, course, progress)


def save(store: Store, campaign: OpenCampaign) -> OpenCampaign:
    """Raises `StaleRevision` if the campaign has moved on since it was loaded."""
    text = campaign.course.model_dump_json()
    store.campaigns.set_course(campaign.id, campaign.revision, text, headline_of(campaign))
    return campaign._replace(revision=campaign.revision + 1)


def headline_of(campaign: OpenCampaign) -> JsonObject:
    """Enough to list a campaign without opening it."""
    course, progress = campaign.course, campaign.progress
    file = progress.campaign.file
    return {
        "title": file.title,
        "source": campaign.source,
        "sides": {id: side.name for id, side in file.sides.items()},
        "people": campaign.people,
        "invited": course.invited,
        "ready": list(course.musters),
        "number": len(course.fought) + 1,
        "battle": progress.battle.title if progress.battle else None,
        "game": course.game,
        "winner": progress.ending.winner if progress.ending else None,
    }


@contextmanager
def damage_named(id: str) -> Iterator[None]:
    """Turns any error in reading one campaign's rows into `DamagedCampaign`."""
    try:
        yield
    except (DamagedStore, InvalidFile, Refusal, LookupError, ValueError, TypeError) as error:
        raise DamagedCampaign(id) from error


class EndedBattle(NamedTuple):
    campaign: str
    game: str
    record: Fought


def battle_ended(store: Store, game: str, match: Match[Any]) -> EndedBattle | None:
    """The slow part of `advance`, for outside a transaction. None if no campaign waits for it.

    A damaged campaign does not keep its battle from ending. Once mended, it catches up.
    """
    with suppress(NoSuchCampaign):
        if (id := store.campaigns.of_game(game)) and (
            campaign := load(store, id)
        ).course.game == game:
            return EndedBattle(
                id, game, campaign.progress.record_of(campaign.course.musters, match)
            )
    return None


def advance(store: Store, ended: EndedBattle) -> None:
    """Call inside the transaction that ends the battle. A second call changes nothing."""
    with store.transaction():
        campaign = load(store, ended.campaign)
        course = campaign.course
        if course.game != ended.game:
            return
        fought, progress = [*course.fought, ended.record], campaign.progress.after(ended.record)
        moved_on = campaign.changed(fought=fought, musters={}, game=None, pledge=new_pledge())
        save(store, moved_on._replace(progress=progress))
        if progress.ending and campaign.source and course.counts:
            for side in campaign.people:
                opponent = course.bots.get(progress.campaign.enemy_of(side), "")
                rank, name = (
                    rank_of(side, progress.ending.winner),
                    progress.campaign.file.sides[side].name,
                )
                for visitor in store.campaign_seats.holders(campaign.id, side):
                    store.results.add(
                        visitor, Best(campaign_key(campaign.source), side, opponent, rank, name)
                    )


def is_being_fought(store: Store, game: str) -> bool:
    """Whether a campaign waits for the game's result, and the game can still give one."""
    with suppress(NoSuchCampaign):
        if (id := store.campaigns.of_game(game)) and not store.damaged.has(game):
            with damage_named(id):
                return bool(store.campaigns.headline(id)["game"] == game)
    return False
