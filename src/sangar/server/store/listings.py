"""Searches for games that use indexes, and read no position or log."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, TypeAlias, get_args

from sangar.files.user_text import plain
from sangar.server.store.database import Database
from sangar.server.store.schema import COMPUTER_TO_ACT, IS_FINISHED

Status: TypeAlias = Literal["damaged", "going", "finished"]
STATUSES: tuple[Status, ...] = get_args(Status)

_HELD = "SELECT game FROM holders JOIN keys ON key = digest WHERE visitor = ?"
_DAMAGED = "id IN (SELECT game FROM damaged)"
_CONDITIONS: dict[Status, str] = {
    "damaged": _DAMAGED,
    "going": f"{IS_FINISHED} = 0 AND NOT {_DAMAGED}",
    "finished": f"{IS_FINISHED} = 1 AND NOT {_DAMAGED}",
}
# As bytes, so that one bad name cannot spoil a search.
_PLAYERS = "(SELECT group_concat(player, ' ') FROM seats WHERE game = games.id)"
_NAMES = f"id || ' ' || name || ' ' || coalesce({_PLAYERS}, '')"
_TEXTS = f"CAST({_NAMES} AS BLOB), CAST(headline AS BLOB)"


class Listings:
    """The lists are of games' ids."""

    def __init__(self, database: Database) -> None:
        self._run = database.run

    def find(self, status: Status, visitor: str | None = None, search: str = "") -> list[str]:
        """Games with that status, latest first. With a visitor, only those it has access to."""
        held, values = (f"AND id IN ({_HELD})", [visitor]) if visitor else ("", [])
        # The unary plus stops SQLite from scanning the index of all games for a visitor's few.
        which = f"WHERE {'+' if visitor else ''}{_CONDITIONS[status]} {held}"
        wanted = plain(search).split()
        columns = f"id, {_TEXTS}" if wanted else "id"
        rows = self._run(f"SELECT {columns} FROM games {which} ORDER BY updated DESC", *values)
        return [id for id, *texts in rows if not wanted or _matches(wanted, *texts)]

    def every(self) -> list[str]:
        return [id for (id,) in self._run("SELECT id FROM games")]

    def computer_to_act(self) -> list[str]:
        """Games in which a bot may be to act, and games whose headline is too damaged to tell."""
        teams = f"SELECT id FROM games WHERE teams IS NOT NULL AND NOT +{IS_FINISHED}"
        query = f"SELECT id FROM games WHERE {COMPUTER_TO_ACT} UNION {teams}"
        return [id for (id,) in self._run(query)]

    def next_alarm(self) -> float | None:
        alarm: float | None = self._run("SELECT min(alarm) FROM games WHERE alarm IS NOT NULL")[0][
            0
        ]
        return alarm

    def alarms_due(self, uptime: float) -> list[str]:
        return [id for (id,) in self._run("SELECT id FROM games WHERE alarm <= ?", uptime)]

    def challenges(self, since: float, most: int) -> list[str]:
        query = (
            "SELECT id FROM games WHERE challenge AND updated >= ? ORDER BY updated DESC LIMIT ?"
        )
        return [id for (id,) in self._run(query, since, most)]

    def to_watch(self, most: int) -> list[str]:
        """Games under way that anyone may watch, the latest first."""
        going = f"position IS NOT NULL AND NOT +{IS_FINISHED}"
        query = f"SELECT id FROM games WHERE spectators AND {going} ORDER BY updated DESC LIMIT ?"
        return [id for (id,) in self._run(query, most)]

    def notices_due(self, before: float) -> list[str]:
        query = "SELECT id FROM games WHERE notice_due AND updated < ?"
        return [id for (id,) in self._run(query, before)]


def _matches(wanted: list[str], names: bytes | None, headline: bytes | None) -> bool:
    texts = (names or b"").decode(errors="replace"), *_titles(headline or b"")
    known = " ".join(map(plain, texts))
    return all(word in known for word in wanted)


def _titles(headline: bytes) -> Iterator[str]:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        title = json.loads(headline)["title"]
        yield from [title] if isinstance(title, str) else map(str, title.values())
