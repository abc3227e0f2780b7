"""Each browser's best results, and which games count for them."""

import json
import time
from contextlib import suppress
from typing import NamedTuple

from sangar.i18n import Text
from sangar.server.store.database import Database


class Best(NamedTuple):
    scenario: str
    side: str
    opponent: str
    """A bot's name. Empty for a person."""
    rank: int
    side_name: Text
    played: float = 0
    """When it was last played, whatever the result."""


class Results:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def count(self, game: str, scenario: str) -> None:
        self._run("REPLACE INTO counted_games VALUES (?, ?)", game, scenario)

    def stop_counting(self, game: str) -> None:
        self._run("DELETE FROM counted_games WHERE game = ?", game)

    def scenario_of(self, game: str) -> str:
        """Empty for a game that does not count."""
        rows = self._run("SELECT scenario FROM counted_games WHERE game = ?", game)
        return str(rows[0][0]) if rows else ""

    def add(self, visitor: str, result: Best) -> None:
        self._run(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
            " SET best = max(best, excluded.best), played = excluded.played",
            *(visitor, *result[:4], time.time(), json.dumps(result.side_name)),
        )

    def of(self, visitor: str | None) -> list[Best]:
        """The visitor's, or else the best of everyone's. The last played comes first."""
        which, values = ("WHERE visitor = ?", [visitor]) if visitor else ("", [])
        rows = self._run(
            "SELECT scenario, side, opponent, max(best), side_name, max(played) FROM results"
            f" {which} GROUP BY scenario, side, opponent ORDER BY max(played) DESC",
            *values,
        )
        found = []
        for scenario, side, opponent, rank, name, played in rows:
            with suppress(ValueError):  # a damaged line is not worth the home page
                found.append(Best(scenario, side, opponent, rank, json.loads(name), played))
        return found
