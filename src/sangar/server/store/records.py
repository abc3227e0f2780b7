"""Stored games: their scenarios, positions and logs, and each viewer's revision under fog."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate, islice
from typing import Any, Literal, NamedTuple, TypeAlias

from sangar.catalog import text_of
from sangar.core import Game, InvalidFile, JsonObject, Match
from sangar.core.fog import SPECTATOR
from sangar.core.log import Entry
from sangar.core.match import SAVE_FORMAT
from sangar.core.patches import difference
from sangar.server.errors import DamagedGame, DamagedStore, NoSuchGame, StaleRevision
from sangar.server.store.chat import Chat
from sangar.server.store.clocks import Clocks
from sangar.server.store.damaged import DamagedGames
from sangar.server.store.database import (
    Database,
    checksum_of,
    dump_json,
    load_json,
    require_checksum,
)
from sangar.server.store.game_listing import (
    SELECT_LISTINGS,
    Listing,
    PendingRoll,
    ViewState,
    listing_of,
)
from sangar.server.store.teams import Teams

_Detail: TypeAlias = Literal[
    "name",
    "rematch",
    "bots",
    "take_back",
    "pledge",
    "notice_due",
    "alarm",
    "challenge",
    "spectators",
]


class StoredGame(NamedTuple):
    """A game as read from its rows. `entries` is the log from number `first` on."""

    listing: Listing
    scenario: str
    position: JsonObject
    first: int
    entries: list[JsonObject]


class LogPrefix(NamedTuple):
    """The part of a viewer's log that a page already holds."""

    length: int
    next_entry: int
    """The number in the true log from which to go on."""


class _ViewChange(NamedTuple):
    """What one viewer learns from the entries being stored."""

    entries: list[int]
    """The true numbers of the entries that showed the viewer something."""
    to_act: str | None
    known_game: int | None

    @classmethod
    def of(cls, match: Match[Any], kept: int, viewpoint: str) -> "_ViewChange":
        known = match.snapshot(viewpoint)
        seen = [entry.number for entry in match.log.since(kept) if entry.seen_by(viewpoint, None)]
        return cls(seen, known.game.to_act(known.state), _scenario_checksum(known.game))


def _view_changes(match: Match[Any], kept: int) -> dict[str, _ViewChange]:
    viewpoints = (*match.game.sides, SPECTATOR) if match.game.fog else ()
    return {viewpoint: _ViewChange.of(match, kept, viewpoint) for viewpoint in viewpoints}


@lru_cache(maxsize=256)
def _scenario_checksum(game: Game[Any]) -> int | None:
    return checksum_of(text_of(game))


class MatchRows(NamedTuple):
    """A match as rows. Its first `kept` log entries are stored already."""

    position: str | None
    kept: int
    entries: list[str | None]
    views: Mapping[str, _ViewChange]

    @classmethod
    def of(cls, match: Match[Any], kept: int) -> "MatchRows":
        """Each entry stores the patch that undoes it, so no order rewrites the earlier ones."""
        present = Match(match.game, match.state, match.dice, match.log, (), match.additions)
        position = present.position_json()
        entries, after = [entry.as_json() for entry in match.log.since(kept)], position["state"]
        for entry, state in zip(reversed(entries), reversed(match.undoable), strict=False):
            before = match.game.write_state(state)
            entry["undo"], after = difference(after, before), before
        position["undoable"] = len(match.undoable)
        return cls(
            dump_json(position), kept, [*map(dump_json, entries)], _view_changes(match, kept)
        )


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def count(self) -> int:
        return int(self._run("SELECT COUNT(*) FROM games")[0][0])

    def listings(self, visitor: str | None = None) -> list[Listing]:
        """Every game, or those that the visitor has access to, latest first."""
        held = "WHERE id IN (SELECT game FROM holders JOIN keys ON key = digest WHERE visitor = ?)"
        which, values = (held, [visitor]) if visitor else ("", [])
        rows = self._run(f"SELECT id FROM games {which} ORDER BY updated DESC", *values)
        return self.readable(id for (id,) in rows)

    def readable(self, ids: Iterable[str]) -> list[Listing]:
        """The listings of these games, without deleted ones. Damaged ones are only noted."""
        listings = []
        for id in ids:
            try:
                listings.append(self.listing(id))
            except DamagedGame:
                DamagedGames(self._database).note(id)
            except NoSuchGame:
                continue
        return listings

    def listing(self, id: str) -> Listing:
        with damage_named(id):
            for row in self._run(f"{SELECT_LISTINGS} WHERE id = ?", id):
                return listing_of(row)
        raise NoSuchGame

    def exists(self, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM games WHERE id = ?", id))

    def has_fog(self, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM games WHERE id = ? AND views IS NOT NULL", id))

    def scenario(self, id: str) -> str:
        with damage_named(id):
            for row in self._run("SELECT scenario, checksum FROM origins WHERE game = ?", id):
                return require_checksum(*row)
        raise DamagedGame(id) if self.exists(id) else NoSuchGame()

    def rules_revision(self, id: str) -> int:
        """The revision of the rules that the game began under."""
        for (revision,) in self._run("SELECT rules_revision FROM origins WHERE game = ?", id):
            return int(revision)
        raise NoSuchGame

    def read(self, id: str, recent: int | None = None) -> StoredGame:
        """The game with its whole log, or with what can be undone and `recent` entries more."""
        with damage_named(id):
            with self._database.transaction(write=False):
                listing, scenario = self.listing(id), self.scenario(id)
                [row] = self._run("SELECT position, checksum FROM games WHERE id = ?", id)
                position = load_json(require_checksum(*row))
                rows = self._run(
                    "SELECT number, entry, checksum FROM entries WHERE game = ?"
                    " ORDER BY number DESC LIMIT ?",
                    id,
                    -1 if recent is None else recent + position["undoable"],
                )[::-1]
            first = 0 if recent is None else rows[0][0]
            if rows[-1][0] - first + 1 != len(rows):
                raise DamagedGame(id)  # an entry is missing
            entries = [load_json(require_checksum(*row[1:])) for row in rows]
            undoings = (entry["undo"] for entry in islice(reversed(entries), position["undoable"]))
            position["undoable"] = [*accumulate(undoings)][::-1]
        return StoredGame(listing, scenario, position, first, entries)

    def entries_kept(self, id: str, revision: int) -> int:
        """How much of the log as it stood at `revision` is still there."""
        if revision < 0:
            return 0
        query = "SELECT number FROM entries WHERE game = ? AND revision <= ? ORDER BY number DESC"
        return next((number + 1 for (number,) in self._run(f"{query} LIMIT 1", id, revision)), 0)

    def log_prefix(self, id: str, viewpoint: str | None, revision: int, log: Entry) -> LogPrefix:
        """What still stands, in the log that ends at `log`, of the viewer's log at `revision`."""
        if viewpoint is None:
            length = min(self.entries_kept(id, revision), log.number + 1)
            return LogPrefix(length, length)
        own = "FROM seen_entries WHERE game = ? AND viewer = ?"
        rows = self._run(
            f"SELECT number + 1, entry + 1 {own} AND revision <= ? AND entry <= ?"
            " ORDER BY entry DESC LIMIT 1",
            *(id, viewpoint, revision, log.number),
        )
        length, next_entry = rows[0] if rows else (0, 0)
        if log.reaches(next_entry):
            return LogPrefix(length, next_entry)
        # A long run of hidden entries must not make every request read the whole log.
        at_hand = log.since()[0].number
        query = f"SELECT 1 {own} AND entry >= ? AND entry < ? LIMIT 1"
        missed = self._run(query, id, viewpoint, next_entry, at_hand)
        return LogPrefix(length, next_entry if missed else at_hand)

    def has_every_view(self, id: str, match: Match[Any]) -> bool:
        """Whether each viewer's stored revision and log fit a match that has its whole log."""
        views = self.listing(id).views or {}
        query = (
            "SELECT number, entry FROM seen_entries WHERE game = ? AND viewer = ? ORDER BY entry"
        )
        return all(
            viewpoint in views and self._run(query, id, viewpoint) == [*enumerate(change.entries)]
            for viewpoint, change in _view_changes(match, 0).items()
        )

    def create(self, id: str, name: str, bots: Mapping[str, str], headline: JsonObject) -> None:
        """Adds a game at revision -1. It has no position until `advance`."""
        self._run(
            "INSERT INTO games (id, name, bots, revision, updated, headline)"
            " VALUES (?, ?, ?, -1, ?, ?)",
            *(id, name, dump_json(bots), time.time(), dump_json(headline)),
        )

    def set_scenario(self, id: str, game: Game[Any]) -> None:
        text = text_of(game)
        values = id, SAVE_FORMAT, game.revision, text, checksum_of(text)
        self._run("REPLACE INTO origins VALUES (?, ?, ?, ?, ?)", *values)
        if game.fog:
            self._run("UPDATE games SET views = '{}' WHERE id = ?", id)

    def claim(self, id: str, revision: int, receipt: str = "") -> None:
        """Takes the next true revision, so that no other change made for this one can land."""
        with self._database.transaction():
            query = "SELECT take_back FROM games WHERE id = ? AND revision = ?"
            if not (rows := self._run(query, id, revision)):
                self.listing(id)  # it may be gone
                raise StaleRevision
            if asked := rows[0][0]:
                Chat(self._database).add(id, load_json(asked)["side"], code="chat.lapsed")
            query = "UPDATE games SET revision = revision + 1, take_back = NULL WHERE id = ?"
            self._run(query, id)
            if receipt:
                self._run("INSERT INTO receipts VALUES (?, ?, ?)", id, revision, receipt)

    def claim_views(self, id: str, viewpoints: Iterable[str]) -> None:
        """Under fog, takes these viewers' next revisions for a change that adds no log entry."""
        if views := dict(self.listing(id).views or {}):
            for viewpoint in viewpoints:
                views[viewpoint] = views[viewpoint]._replace(revision=views[viewpoint].revision + 1)
            self._run("UPDATE games SET views = ? WHERE id = ?", dump_json(views), id)

    def advance(
        self, id: str, headline: JsonObject, rows: MatchRows, wanted: PendingRoll | None
    ) -> Listing:
        """Stores the position and the new log entries of a claimed revision."""
        waiting = dump_json(wanted and wanted._asdict())
        with self._database.transaction():
            updated = time.time()
            if rows.views:
                updated = self._advance_views(id, headline, rows, wanted, updated)
            self._run(
                "UPDATE games SET updated = ?, headline = ?, wanted = ?, position = ?, checksum = ?"
                " WHERE id = ?",
                *(updated, dump_json(headline), waiting, rows.position),
                *(checksum_of(rows.position), id),
            )
            listing = self.listing(id)
            self._run("DELETE FROM entries WHERE game = ? AND number >= ?", id, rows.kept)
            for number, entry in enumerate(rows.entries, rows.kept):
                values = id, number, listing.revision, entry, checksum_of(entry)
                self._run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", *values)
            return listing

    def _advance_views(
        self,
        id: str,
        headline: JsonObject,
        rows: MatchRows,
        wanted: PendingRoll | None,
        now: float,
    ) -> float:
        """Returns the game's own `updated`. It orders everyone's lists, so it must be public."""
        listing = self.listing(id)
        before, views = listing.views or {}, {}
        for viewpoint, change in rows.views.items():
            view = before.get(viewpoint) or ViewState(listing.revision - 1, now, None, None, -1)
            revision = view.revision + 1
            changed = self._store_seen(id, viewpoint, revision, rows.kept, change.entries)
            if changed or wanted != listing.wanted:
                since = (
                    view.known_game_changed if change.known_game == view.known_game else revision
                )
                view = ViewState(revision, now, change.to_act, change.known_game, since)
            views[viewpoint] = view
        self._run("UPDATE games SET views = ? WHERE id = ?", dump_json(views), id)
        turn_passed = headline["to_act"] != listing.headline["to_act"]
        return now if turn_passed or views[SPECTATOR] != before.get(SPECTATOR) else listing.updated

    def _store_seen(
        self, id: str, viewpoint: str, revision: int, kept: int, entries: list[int]
    ) -> bool:
        """Replaces the viewer's log from true entry `kept` on. Returns whether that changed it."""
        own = "FROM seen_entries WHERE game = ? AND viewer = ?"
        undone = self._run(f"SELECT 1 {own} AND entry >= ? LIMIT 1", id, viewpoint, kept)
        self._run(f"DELETE {own} AND entry >= ?", id, viewpoint, kept)
        last = self._run(f"SELECT number {own} ORDER BY entry DESC LIMIT 1", id, viewpoint)
        for number, entry in enumerate(entries, last[0][0] + 1 if last else 0):
            values = id, viewpoint, entry, number, revision
            self._run("INSERT INTO seen_entries VALUES (?, ?, ?, ?, ?)", *values)
        return bool(undone or entries)

    def has_receipt(self, id: str, revision: int, receipt: str) -> bool:
        """Whether a change landed at that revision or, as a concession may, at a later one."""
        query = "SELECT 1 FROM receipts WHERE game = ? AND revision >= ? AND receipt = ?"
        return bool(self._run(query, id, revision, receipt))

    def set(self, id: str, detail: _Detail, value: str | bool | Mapping[str, Any] | None) -> None:
        stored = dump_json(value) if isinstance(value, Mapping) else value
        query = f"UPDATE games SET {detail} = ?1 WHERE id = ?2 AND {detail} IS NOT ?1"
        self._run(query, stored, id)

    def set_teams(self, id: str, teams: Teams | None) -> None:
        self._run("UPDATE games SET teams = ? WHERE id = ?", teams and teams.model_dump_json(), id)

    def set_clocks(self, id: str, clocks: Clocks | None) -> None:
        values = (clocks.model_dump_json(), clocks.alarm) if clocks else (None, None)
        self._run("UPDATE games SET clocks = ?, alarm = ? WHERE id = ?", *values, id)

    def count_bot_failure(self, id: str) -> None:
        self._run("UPDATE games SET bot_failures = bot_failures + 1 WHERE id = ?", id)

    def delete_idle(self, prefix: str, before: float) -> None:
        """Deletes the games whose ids have that prefix and that were last played before then."""
        self._run("DELETE FROM games WHERE id GLOB ? AND updated < ?", f"{prefix}*", before)

    def delete(self, id: str) -> None:
        self._run("DELETE FROM games WHERE id = ?", id)


@contextmanager
def damage_named(id: str) -> Iterator[None]:
    """Turns any error in reading one game's rows into `DamagedGame`."""
    try:
        yield
    except (DamagedStore, InvalidFile, LookupError, ValueError, TypeError, AttributeError) as error:
        raise DamagedGame(id) from error
