"""What is known of a stored game without opening it, and how its row is read."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sangar.core import JsonObject
from sangar.core.dice import DiceCommitment
from sangar.core.fog import SPECTATOR
from sangar.files.user_text import as_name
from sangar.i18n import LANGUAGES, Wording
from sangar.server.errors import DamagedGame
from sangar.server.store.clocks import Clocks
from sangar.server.store.database import (
    load_json,
)
from sangar.server.store.teams import UMPIRE, Teams, side_of

SELECT_LISTINGS = (
    "SELECT id, name, bots, revision, updated, headline, wanted, take_back, rematch, bot_failures,"
    " pledge, position IS NOT NULL, views, teams, clocks, challenge, spectators FROM games"
)


class PendingRoll(NamedTuple):
    """An order that waits for the players to type in dice."""

    order: str
    follows: bool
    dice: int
    purpose: str


class ViewState(NamedTuple):
    """One viewer's version of a game under fog. It changes only when that viewer's view does."""

    revision: int
    updated: float
    to_act: str | None
    known_game: int | None
    """A checksum of the scenario as the viewer knows it."""
    known_game_changed: int
    """The revision at which that checksum last changed."""


class Listing(NamedTuple):
    """What is known of a game without opening it."""

    id: str
    name: str
    bots: Mapping[str, str]
    """By seat."""
    revision: int
    updated: float
    headline: JsonObject
    wanted: PendingRoll | None
    take_back: JsonObject | None
    """A seat's request to go back to a moment, or for an edit. It lapses at the next revision."""
    rematch: str | None
    bot_failures: int
    pledge: DiceCommitment | None
    started: bool
    """False until every seat is taken."""
    views: Mapping[str, ViewState] | None
    """By viewpoint. None without fog of war, and empty until the game has started."""
    teams: Teams | None
    clocks: Clocks | None
    is_challenge: bool
    allows_spectators: bool

    @property
    def has_fog(self) -> bool:
        return self.views is not None

    @property
    def sides(self) -> list[str]:
        return list(self.headline["sides"]["en"])

    @property
    def seat_ids(self) -> list[str]:
        """Those of the commanders, the computer's too."""
        return [id for side in self.sides for id in self.seats_of(side)]

    def seats_of(self, side: str) -> tuple[str, ...]:
        return self.teams.sides[side].seats if self.teams and side in self.teams.sides else (side,)

    @property
    def due(self) -> tuple[str, ...]:
        """The seats that must decide. Under fog, only their own side may know which they are."""
        side = self.headline["to_act"]
        if self.teams and side in self.teams.sides:
            return self.teams.progress.due
        return (side,) if side else ()

    @property
    def people_due(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.due if seat not in self.bots)

    @property
    def bot_due(self) -> str | None:
        """A seat for which the computer must decide."""
        return None if self.wanted else next((seat for seat in self.due if seat in self.bots), None)

    def seen_by(self, viewpoint: str | None) -> "Listing":
        """The listing with the viewer's own revision and time, and no count of hidden orders."""
        if not self.views or viewpoint is None:
            return self
        view = self.views[viewpoint]
        return self._replace(
            revision=view.revision,
            updated=view.updated,
            headline=self.headline | {"to_act": view.to_act},
            bot_failures=self.bot_failures
            if self.headline["result"]
            else min(self.bot_failures, 1),
        )

    def seat_name(self, seat: str, words: Wording) -> str:
        """Its side's name, with its number in a team."""
        if seat == UMPIRE:
            return words("umpire.title")
        seats, side = self.seats_of(side_of(seat)), self.headline["sides"][words.language]
        name: str = side[side_of(seat)]
        return f"{name} {seats.index(seat) + 1}" if len(seats) > 1 else name

    def title(self, words: Wording) -> str:
        return as_name(self.name or words.text(self.headline["title"]))


def listing_of(row: tuple[Any, ...]) -> Listing:
    fields = dict(zip(Listing._fields, row, strict=True))
    for name in ("bots", "headline", "wanted", "take_back", "pledge", "views"):
        fields[name] = load_json(fields[name])
    fields["wanted"] = fields["wanted"] and PendingRoll(**fields["wanted"])
    fields["pledge"] = fields["pledge"] and pledge_from(fields["pledge"])
    if fields["views"]:
        fields["views"] = {who: ViewState(*view) for who, view in fields["views"].items()}
    fields["teams"] = fields["teams"] and Teams.model_validate_json(fields["teams"])
    fields["clocks"] = fields["clocks"] and Clocks.model_validate_json(fields["clocks"])
    listing = Listing(**fields)
    if not _is_well_formed(listing):
        raise DamagedGame(listing.id)
    return listing


def _is_well_formed(listing: Listing) -> bool:
    headline = listing.headline
    sides = headline["sides"]["en"].keys()
    return (
        all(headline["sides"][language].keys() == sides for language in LANGUAGES)
        and headline.keys() >= {"title", "result", *(("turn", "turns") if listing.started else ())}
        and isinstance(headline["title"], str | dict)
        and headline["to_act"] in (None, *sides)
        and listing.bots.keys() <= set(listing.seat_ids)
        and (not listing.views or listing.views.keys() == {*sides, SPECTATOR})
        and isinstance(listing.name, str)
        and isinstance(listing.revision, int)
        and isinstance(listing.updated, float)
    )


def pledge_from(saved: JsonObject) -> DiceCommitment:
    pledge = DiceCommitment.from_json(saved)
    if pledge.commitment != saved["commitment"]:
        raise ValueError("the secret is not the one that was sealed")
    return pledge
