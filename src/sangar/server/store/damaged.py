"""The games known to be damaged, and what can still be read of their rows."""

import logging
from contextlib import suppress

from sangar.server.errors import DamagedGame, StoreFailure
from sangar.server.store.database import Database

log = logging.getLogger(__name__)


class DamagedGames:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def note(self, id: str) -> None:
        """Marks the game as damaged, and logs that the first time."""
        with suppress(StoreFailure):
            if self.has(id):
                return
            self.add(id)
        log.error("%s", DamagedGame(id))

    def add(self, id: str) -> None:
        self._run("INSERT OR IGNORE INTO damaged SELECT id FROM games WHERE id = ?", id)

    def has(self, id: str) -> bool:
        return bool(self._run("SELECT 1 FROM damaged WHERE game = ?", id))

    def clear(self) -> None:
        self._run("DELETE FROM damaged")

    def column(self, id: str, name: str) -> str:
        """One text of a game's own row, or as much of it as can be read."""
        with suppress(StoreFailure):
            for (text,) in self._run(f"SELECT CAST({name} AS BLOB) FROM games WHERE id = ?", id):
                return bytes(text or b"").decode(errors="replace")
        return ""
