"""Who owns a local Sangar: the browsers that have opened the link it prints."""

from dataclasses import dataclass, field
from hmac import compare_digest
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.responses import Response

from sangar.core.atomic import write_atomically
from sangar.server.store.database import failures_worded
from sangar.server.store.permissions import OWNER_FILE
from sangar.server.store.tokens import digest, new_token

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


@dataclass(frozen=True)
class Owner:
    secret: str = field(default_factory=new_token, repr=False)
    """The cookie's value. It stays in the data folder, so it outlasts a restart."""
    token: str = field(default_factory=new_token, repr=False)
    """The link's. It dies with the server, so an old log of the terminal opens nothing."""

    @classmethod
    def of(cls, data: Path) -> "Owner":
        path, fresh = data / OWNER_FILE, cls()
        with failures_worded(path):
            kept = path.read_bytes() if path.exists() else b""
        if len(kept) >= len(fresh.secret):
            return cls(kept.hex())
        write_atomically(path, fresh.secret.encode())
        return cls(fresh.secret.encode().hex())

    @property
    def cookie(self) -> str:
        """Cookies ignore the port, so each data folder has a name of its own."""
        return f"sangar-owner-{digest(self.secret)[:8]}"

    def made(self, connection: HTTPConnection) -> bool:
        """Whether the request is the owner's."""
        return _same(connection.cookies.get(self.cookie, ""), self.secret)

    def accepts(self, token: str) -> bool:
        return _same(token, self.token)

    def remember(self, response: Response) -> None:
        response.set_cookie(self.cookie, self.secret, COOKIE_SECONDS, httponly=True, samesite="lax")


def _same(shown: str, secret: str) -> bool:
    return compare_digest(digest(shown), digest(secret))
