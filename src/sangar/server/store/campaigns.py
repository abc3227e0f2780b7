"""Stored campaigns: their definitions, their courses, their battles and who holds their sides."""

import time
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import JsonObject
from sangar.server.errors import NoSuchCampaign, StaleRevision
from sangar.server.store.database import (
    Database,
    checksum_of,
    dump_json,
    load_json,
    require_checksum,
)
from sangar.server.store.tokens import digest, new_token

LinkKind: TypeAlias = Literal["seat", "invitation"]
Standing: TypeAlias = Literal["invited", "seated", "left"]
"""One who has `left` keeps the seat, but the campaign is off their list."""


class Campaigns:
    """A damaged value raises whatever reading it does. `services/campaign_state.py` names that."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def count(self) -> int:
        return int(self._run("SELECT COUNT(*) FROM campaigns")[0][0])

    def exists(self, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM campaigns WHERE id = ?", id))

    def ids(self, visitor: str | None = None) -> list[str]:
        """Every campaign, or those in which the visitor has a side, latest first."""
        held = "WHERE id IN (SELECT campaign FROM campaign_holders WHERE visitor = ?)"
        which, values = (held, [visitor]) if visitor else ("", [])
        query = f"SELECT id FROM campaigns {which} ORDER BY updated DESC"
        return [id for (id,) in self._run(query, *values)]

    def create(self, id: str, source: str, definition: str) -> None:
        """Adds a campaign at revision 0. It has no course until `set_course`."""
        with self._database.transaction():
            self._run("INSERT INTO campaigns VALUES (?, 0, ?, '', '', 0)", id, time.time())
            self.set_origin(id, source, definition)

    def set_origin(self, id: str, source: str, definition: str) -> None:
        values = id, checksum_of(definition), source, definition
        self._run("REPLACE INTO campaign_origins VALUES (?, ?, ?, ?)", *values)

    def source(self, id: str) -> str:
        """The id under which it was offered, if any."""
        rows = self._run("SELECT source FROM campaign_origins WHERE campaign = ?", id)
        return str(rows[0][0]) if rows else ""

    def definition(self, id: str) -> str:
        [row] = self._run(
            "SELECT definition, checksum FROM campaign_origins WHERE campaign = ?", id
        )
        return require_checksum(*row)

    def stamp(self, id: str) -> tuple[int, float]:
        """Its revision, and when that was made."""
        for revision, updated in self._run(
            "SELECT revision, updated FROM campaigns WHERE id = ?", id
        ):
            return revision, updated
        raise NoSuchCampaign

    def course(self, id: str) -> str:
        [row] = self._run("SELECT course, checksum FROM campaigns WHERE id = ?", id)
        return require_checksum(*row)

    def headline(self, id: str) -> JsonObject:
        [(text,)] = self._run("SELECT headline FROM campaigns WHERE id = ?", id)
        return dict(load_json(text))

    def set_course(self, id: str, revision: int, course: str, headline: JsonObject) -> None:
        """Takes the next revision, so that no other change made for this one can land."""
        with self._database.transaction():
            if self.stamp(id)[0] != revision:
                raise StaleRevision
            self._run(
                "UPDATE campaigns SET revision = revision + 1, updated = ?, headline = ?,"
                " course = ?, checksum = ? WHERE id = ?",
                *(time.time(), dump_json(headline), course, checksum_of(course), id),
            )

    def add_battle(self, id: str, game: str, number: int, course: str) -> None:
        values = game, id, number, course, checksum_of(course)
        self._run("INSERT INTO campaign_battles VALUES (?, ?, ?, ?, ?)", *values)

    def battles(self, id: str) -> dict[int, str]:
        """The games that have not been deleted, by their place in the campaign from 0."""
        query = "SELECT number, game FROM campaign_battles WHERE campaign = ? ORDER BY number"
        return dict(self._run(query, id))

    def earlier_courses(self, id: str) -> list[str]:
        """The sound copies that were made as each battle began, latest first."""
        query = (
            "SELECT course, checksum FROM campaign_battles WHERE campaign = ? ORDER BY number DESC"
        )
        return [text for text, checksum in self._run(query, id) if checksum == checksum_of(text)]

    def of_game(self, game: str) -> str | None:
        rows = self._run("SELECT campaign FROM campaign_battles WHERE game = ?", game)
        return rows[0][0] if rows else None

    def delete(self, id: str, *, with_battles: bool = True) -> None:
        with self._database.transaction():
            for game in self.battles(id).values() if with_battles else ():
                self._run("DELETE FROM games WHERE id = ?", game)
            self._run("DELETE FROM campaigns WHERE id = ?", id)


class CampaignLink(NamedTuple):
    campaign: str
    kind: LinkKind
    side: str


class Holding(NamedTuple):
    side: str
    standing: Standing


class CampaignSeats:
    """A browser holds one side of a campaign. As for games, only a token's digest is stored."""

    def __init__(self, database: Database) -> None:
        self._run = database.run

    def issue(self, link: CampaignLink) -> str:
        """A new token. The link's old one stops working."""
        token = new_token()
        self._run("REPLACE INTO campaign_keys VALUES (?, ?, ?, ?)", digest(token), *link)
        return token

    def find(self, token: str) -> CampaignLink | None:
        query = "SELECT campaign, kind, side FROM campaign_keys WHERE digest = ?"
        return next((CampaignLink(*row) for row in self._run(query, digest(token))), None)

    def links(self, campaign: str) -> list[CampaignLink]:
        query = "SELECT campaign, kind, side FROM campaign_keys WHERE campaign = ?"
        return [CampaignLink(*row) for row in self._run(query, campaign)]

    def hold(self, campaign: str, visitor: str, side: str, standing: Standing) -> None:
        values = visitor, campaign, side, standing
        self._run("REPLACE INTO campaign_holders VALUES (?, ?, ?, ?)", *values)

    def holding(self, campaign: str, visitor: str) -> Holding | None:
        query = "SELECT side, standing FROM campaign_holders WHERE visitor = ? AND campaign = ?"
        return next((Holding(*row) for row in self._run(query, visitor, campaign)), None)

    def holders(self, campaign: str, side: str) -> list[str]:
        which = "campaign = ? AND side = ? AND standing != 'invited'"
        rows = self._run(f"SELECT visitor FROM campaign_holders WHERE {which}", campaign, side)
        return [visitor for (visitor,) in rows]

    def release(self, campaign: str, visitor: str) -> None:
        self._run(
            "DELETE FROM campaign_holders WHERE visitor = ? AND campaign = ?", visitor, campaign
        )

    def withdraw(self, campaign: str, side: str, keeper: str | None) -> None:
        """Stops the side's links, and shuts out every browser but one."""
        self._run("DELETE FROM campaign_keys WHERE campaign = ? AND side = ?", campaign, side)
        which = "campaign = ? AND side = ? AND visitor IS NOT ?"
        self._run(f"DELETE FROM campaign_holders WHERE {which}", campaign, side, keeper)

    def dismiss_invited(self, campaign: str) -> None:
        self._run(
            "DELETE FROM campaign_holders WHERE campaign = ? AND standing = 'invited'", campaign
        )
