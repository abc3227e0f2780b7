"""A viewer's review of a game: its page, its progress and its battle report."""

from typing import NamedTuple

from typing_extensions import TypedDict

from sangar import review
from sangar.core import Refusal
from sangar.server.errors import NotFound
from sangar.server.services import campaign_seats, new_games
from sangar.server.services.reviews import ReviewProgress
from sangar.server.services.scheduler import current_address
from sangar.server.services.viewers import Viewer
from sangar.server.store import Listing


class ReviewData(TypedDict):
    id: str
    done: bool


class ReviewPage(NamedTuple):
    title: str
    data: ReviewData
    campaign: str | None
    article: str
    """HTML. Empty until the review has been made."""


def page(viewer: Viewer) -> ReviewPage:
    words, article = viewer.caller.words, ""
    if account := _account(viewer):
        own = viewer.sides_played(viewer.listing)
        article = review.article(account, words, viewer.listing.name, _players(viewer), own)
    data: ReviewData = {"id": viewer.id, "done": bool(article)}
    title = viewer.listing.title(words)
    return ReviewPage(title, data, campaign_seats.campaign_of(viewer), article)


def progress(viewer: Viewer) -> ReviewProgress:
    server, address = viewer.server, current_address.get()
    pool = server.scheduler.background
    return server.reviews.progress(_finished(viewer), server.store.folder, address, pool)


def report(viewer: Viewer) -> str:
    if (account := _account(viewer)) is None:
        raise NotFound
    return review.report(account, viewer.caller.words, viewer.listing.name, _players(viewer))


def _finished(viewer: Viewer) -> Listing:
    """Until then a review would give advice, and under fog the whole truth."""
    if not viewer.listing.headline["result"]:
        raise Refusal("turn", "server.not-over")
    return viewer.listing


def _account(viewer: Viewer) -> review.Account | None:
    accounts = viewer.server.reviews.made(_finished(viewer))
    return accounts[viewer.caller.language] if accounts else None


def _players(viewer: Viewer) -> dict[str, str]:
    levels = new_games.bot_levels(viewer.caller.words)
    bots = {side: levels.get(bot, bot) for side, bot in viewer.listing.bots.items()}
    return bots | viewer.players
