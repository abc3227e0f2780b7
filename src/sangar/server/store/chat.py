"""The chat of each game: the players' lines and the server's."""

import time
from typing import NamedTuple

from sangar.server.store.database import Database


class Line(NamedTuple):
    """A side's own `text`, or else the catalogue `code` of a sentence about that side.

    With a code, any `text` is JSON: the order that the sentence names, in each language.
    """

    side: str
    time: float
    code: str
    text: str
    receipt: str | None
    """Chosen by the page that sent the line, so that a repeated request adds nothing."""


class Chat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def length(self, game: str) -> int:
        return int(self._run("SELECT MAX(number) FROM chat WHERE game = ?", game)[0][0] or 0)

    def after(self, game: str, heard: int) -> list[Line]:
        query = "SELECT side, time, code, text, receipt FROM chat WHERE game = ? AND number > ?"
        return [Line(*row) for row in self._run(f"{query} ORDER BY number", game, heard)]

    def add(
        self, game: str, side: str, *, text: str = "", code: str = "", receipt: str = ""
    ) -> None:
        with self._database.transaction():
            values = game, self.length(game) + 1, side, time.time(), code, text, receipt or None
            self._run("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?, ?)", *values)

    def has_receipt(self, game: str, receipt: str) -> bool:
        return bool(self._run("SELECT 1 FROM chat WHERE game = ? AND receipt = ?", game, receipt))
