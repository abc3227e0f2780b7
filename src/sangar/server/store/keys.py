"""The tokens that open games, and the browsers that have shown them. Only digests are kept."""

import hashlib
import secrets
from typing import Literal, NamedTuple, TypeAlias

from sangar.server.store.database import Database

Kind: TypeAlias = Literal["seat", "invitation", "used-invitation", "spectator"]


class Key(NamedTuple):
    """A spectators' key has the side that gave it out, so each seat can withdraw its own."""

    game: str
    kind: Kind
    side: str


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    # A token has 192 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def cut(self, key: Key, visitor: str | None = None) -> str:
        """A new token, held by the visitor. The key's old token stops working, for everyone."""
        token = new_token()
        with self._database.together():
            self._run("DELETE FROM keys WHERE game = ? AND kind = ? AND side = ?", *key)
            self._run("INSERT INTO keys VALUES (?, ?, ?, ?)", digest(token), *key)
            if visitor:
                self.hand(token, visitor)
        return token

    def find(self, token: str) -> Key | None:
        rows = self._run("SELECT game, kind, side FROM keys WHERE digest = ?", digest(token))
        return Key(*rows[0]) if rows else None

    def of(self, game: str) -> list[Key]:
        rows = self._run("SELECT game, kind, side FROM keys WHERE game = ?", game)
        return [Key(*row) for row in rows]

    def hand(self, token: str, visitor: str) -> None:
        self._run("REPLACE INTO holders VALUES (?, ?)", visitor, digest(token))

    def held(self, visitor: str, game: str) -> list[Key]:
        query = "SELECT game, kind, side FROM keys JOIN holders ON key = digest"
        rows = self._run(f"{query} WHERE game = ? AND visitor = ?", game, visitor)
        return [Key(*row) for row in rows]

    def forget(self, visitor: str, game: str) -> None:
        of_the_game = "SELECT digest FROM keys WHERE game = ?"
        self._run(
            f"DELETE FROM holders WHERE visitor = ? AND key IN ({of_the_game})", visitor, game
        )

    def use_invitation(self, game: str, side: str) -> None:
        """It is kept, to lead its owner back to the game and tell others that they are late."""
        which = "game = ? AND side = ? AND kind = 'invitation'"
        self._run(
            f"DELETE FROM holders WHERE key IN (SELECT digest FROM keys WHERE {which})", game, side
        )
        self._run(f"UPDATE keys SET kind = 'used-invitation' WHERE {which}", game, side)
