"""The chat of each game: the players' lines and the server's."""

import time
from collections.abc import Collection
from typing import NamedTuple

from sangar.server.store.database import Database


class Line(NamedTuple):
    """A seat's own `text`, or else the catalogue `code` of a sentence about that seat.

    With a code, any `text` is JSON: the order that the sentence names, in each language.
    """

    seat: str
    time: float
    code: str
    text: str
    receipt: str | None
    """Chosen by the page that sent the line, so that a repeated request adds nothing."""
    audience: str | None
    """The only side that may read it."""


class Chat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def length(self, game: str) -> int:
        return int(self._run("SELECT MAX(number) FROM chat WHERE game = ?", game)[0][0] or 0)

    def count(self, game: str, sides: Collection[str] | None = None) -> int:
        """The lines that those sides may read; with None, all."""
        which, values = _readable_by(sides)
        return int(self._run(f"SELECT count(*) FROM chat WHERE {which}", game, *values)[0][0])

    def after(self, game: str, heard: int, sides: Collection[str] | None = None) -> list[Line]:
        """Those same lines, but for the first `heard`."""
        which, values = _readable_by(sides)
        query = f"SELECT side, time, code, text, receipt, audience FROM chat WHERE {which}"
        rows = self._run(f"{query} ORDER BY number LIMIT -1 OFFSET ?", game, *values, heard)
        return [Line(*row) for row in rows]

    def add(
        self,
        game: str,
        seat: str,
        *,
        text: str = "",
        code: str = "",
        receipt: str = "",
        audience: str | None = None,
    ) -> None:
        with self._database.transaction():
            values = game, self.length(game) + 1, seat, time.time(), code, text, receipt or None
            self._run("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values, audience)

    def has_receipt(self, game: str, receipt: str) -> bool:
        return bool(self._run("SELECT 1 FROM chat WHERE game = ? AND receipt = ?", game, receipt))


def _readable_by(sides: Collection[str] | None) -> tuple[str, Collection[str]]:
    if sides is None:
        return "game = ?", ()
    return f"game = ? AND (audience IS NULL OR audience IN ({', '.join('?' * len(sides))}))", sides
