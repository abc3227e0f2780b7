"""Access tokens, and the browsers that have presented them. Only digests are stored."""

import base64
import hashlib
import hmac
import secrets
from typing import Literal, NamedTuple, TypeAlias

from sangar.server.store.database import Database

TOKEN_BYTES = 24

Kind: TypeAlias = Literal["seat", "invitation", "used-invitation", "spectator"]


class Grant(NamedTuple):
    """The access that a token gives."""

    game: str
    kind: Kind
    seat: str
    """A seat's id. For a spectator it is the seat that gave out the link, or else empty."""


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


def digest(token: str) -> str:
    # A token has 192 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


_OF_GRANT = "SELECT digest FROM keys WHERE game = ? AND kind = ? AND seat = ?"
_OF_GAME = "SELECT digest FROM keys WHERE game = ?"
_OF_TOKEN = "SELECT ?1 UNION SELECT key FROM seat_links WHERE digest = ?1"


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._run = database.run

    def issue(self, grant: Grant, visitor: str | None = None, *, issuer: str | None = None) -> str:
        """A new token, held by the visitor. The grant's old tokens stop working."""
        token = new_token()
        with self._database.transaction():
            self._run("DELETE FROM keys WHERE game = ? AND kind = ? AND seat = ?", *grant)
            insert = "INSERT INTO keys (digest, game, kind, seat, issuer) VALUES (?, ?, ?, ?, ?)"
            self._run(insert, digest(token), *grant, issuer)
            if visitor:
                self.give(grant, visitor)
        return token

    def token_for(self, grant: Grant, secret: str) -> str | None:
        """One more token for the grant. A secret gives the same one until the next `issue`."""
        with self._database.transaction():
            for (own,) in self._run(_OF_GRANT, *grant):
                signature = hmac.digest(secret.encode(errors="replace"), own.encode(), "sha256")
                token = base64.urlsafe_b64encode(signature[:TOKEN_BYTES]).decode()
                self._run("INSERT OR IGNORE INTO seat_links VALUES (?, ?)", digest(token), own)
                return token
        return None

    def find(self, token: str) -> Grant | None:
        query = f"SELECT game, kind, seat FROM keys WHERE digest IN ({_OF_TOKEN})"
        rows = self._run(query, digest(token))
        return Grant(*rows[0]) if rows else None

    def issuer(self, grant: Grant) -> str | None:
        """The browser that asked for the grant's token, if one did."""
        rows = self._run(f"SELECT issuer FROM keys WHERE digest = ({_OF_GRANT})", *grant)
        return rows[0][0] if rows else None

    def withdraw(self, grant: Grant) -> None:
        self._run(f"DELETE FROM keys WHERE digest = ({_OF_GRANT})", *grant)

    def of(self, game: str) -> list[Grant]:
        rows = self._run("SELECT game, kind, seat FROM keys WHERE game = ?", game)
        return [Grant(*row) for row in rows]

    def give(self, grant: Grant, visitor: str) -> None:
        self._run(f"REPLACE INTO holders SELECT ?, digest FROM ({_OF_GRANT})", visitor, *grant)

    def holders(self, grant: Grant) -> list[str]:
        rows = self._run(f"SELECT visitor FROM holders WHERE key = ({_OF_GRANT})", *grant)
        return [visitor for (visitor,) in rows]

    def held(self, visitor: str, game: str) -> list[Grant]:
        query = "SELECT game, kind, seat FROM keys JOIN holders ON key = digest"
        rows = self._run(f"{query} WHERE game = ? AND visitor = ?", game, visitor)
        return [Grant(*row) for row in rows]

    def forget(self, visitor: str, game: str) -> None:
        """Take a game off a browser's list. Its seats can be put back."""
        which = f"holders WHERE visitor = ? AND key IN ({_OF_GAME}"
        with self._database.transaction():
            keep = (
                f"REPLACE INTO former_holders SELECT visitor, key FROM {which} AND kind = 'seat')"
            )
            self._run(keep, visitor, game)
            self._run(f"DELETE FROM {which})", visitor, game)

    def put_back(self, visitor: str, game: str) -> None:
        which = f"former_holders WHERE visitor = ? AND key IN ({_OF_GAME})"
        with self._database.transaction():
            self._run(f"REPLACE INTO holders SELECT visitor, key FROM {which}", visitor, game)
            self._run(f"DELETE FROM {which}", visitor, game)

    def games_left(self, visitor: str) -> list[str]:
        """The games that `put_back` can restore to the visitor's list."""
        query = "SELECT DISTINCT game FROM keys JOIN former_holders ON key = digest"
        return [game for (game,) in self._run(f"{query} WHERE visitor = ?", visitor)]

    def use_invitation(self, game: str, seat: str) -> None:
        """Marks it as used, so that its link can still lead its player back, and no one else."""
        which = "game = ? AND seat = ? AND kind = 'invitation'"
        self.withdraw(Grant(game, "used-invitation", seat))  # that of a player who has handed on
        self._run(
            f"DELETE FROM holders WHERE key IN (SELECT digest FROM keys WHERE {which})", game, seat
        )
        self._run(f"UPDATE keys SET kind = 'used-invitation' WHERE {which}", game, seat)
