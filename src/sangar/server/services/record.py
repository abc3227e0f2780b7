"""Writing a finished game or campaign into its players' records."""

from typing import Any

from sangar.campaigns.telling import outcome_for
from sangar.core import Match
from sangar.server.store import Listing, Store
from sangar.server.store.results import Best
from sangar.server.store.tokens import Grant

RANKS = (
    ("defeat", "major"),
    ("defeat", None),
    ("defeat", "minor"),
    ("draw", None),
    ("victory", "minor"),
    ("victory", None),
    ("victory", "major"),
)
"""Outcomes with their levels, worst first. The database holds indices into this."""


def rank_of(side: str, result: str, level: str | None = None) -> int:
    return RANKS.index((outcome_for(side, result), level))


def campaign_key(source: str) -> str:
    """A campaign's place in a record. No scenario's id starts like this."""
    return f"campaign:{source}"


def note_game(store: Store, listing: Listing, match: Match[Any]) -> None:
    """Call inside the transaction that ends the game. A browser with both seats has no result."""
    if not (scenario := store.results.scenario_of(listing.id)):
        return
    summary, sides = match.snapshot().summary, listing.sides
    holders = {side: set(store.tokens.holders(Grant(listing.id, "seat", side))) for side in sides}
    for side, enemy in (sides, sides[::-1]):
        rank = rank_of(side, summary["result"], summary["level"])
        name = {language: names[side] for language, names in listing.headline["sides"].items()}
        for visitor in holders[side] - holders[enemy]:
            store.results.add(
                visitor, Best(scenario, side, listing.bots.get(enemy, ""), rank, name)
            )
