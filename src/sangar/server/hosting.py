"""How a server is run: its owner, its address, and the limits in `hosting.toml`."""

from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated

import ifaddr
from pydantic import Field
from starlette.requests import HTTPConnection
from starlette.responses import Response

from sangar.core.atomic import write_atomically
from sangar.files.document import read_toml
from sangar.files.reading import file_named
from sangar.files.schema import Schema, validated
from sangar.server.bodies import DAY
from sangar.server.store.database import as_store_failure
from sangar.server.store.folder_files import OWNER_FILE, SETTINGS_FILE
from sangar.server.store.tokens import digest, new_token

COOKIE_SECONDS = 400 * DAY  # the longest that browsers allow


@dataclass(frozen=True)
class Owner:
    """Recognises the owner of a local server: any browser that has opened the printed link."""

    secret: str = field(default_factory=new_token, repr=False)
    """The cookie's value. It stays in the data folder, so it outlasts a restart."""
    token: str = field(default_factory=new_token, repr=False)
    """The printed link's token. It changes at each start, so an old link opens nothing."""

    @classmethod
    def of(cls, data: Path) -> "Owner":
        path, fresh = data / OWNER_FILE, cls()
        with as_store_failure(path):
            kept = path.read_bytes() if path.exists() else b""
        if len(kept) >= len(fresh.secret):
            return cls(kept.hex())
        write_atomically(path, fresh.secret.encode())
        return cls(fresh.secret.encode().hex())

    @property
    def cookie(self) -> str:
        """The cookie's name, which differs for each data folder because cookies ignore the port."""
        return f"sangar-owner-{digest(self.secret)[:8]}"

    def sent(self, connection: HTTPConnection) -> bool:
        """Whether the request is the owner's."""
        return _same(connection.cookies.get(self.cookie, ""), self.secret)

    def accepts(self, token: str) -> bool:
        return _same(token, self.token)

    def set_cookie(self, response: Response) -> None:
        response.set_cookie(self.cookie, self.secret, COOKIE_SECONDS, httponly=True, samesite="lax")


def _same(shown: str, secret: str) -> bool:
    return compare_digest(digest(shown), digest(secret))


FILE_NAME = SETTINGS_FILE

_Count = Annotated[int, Field(ge=1, le=10**9)]
_Span = Annotated[float, Field(ge=0, le=10**6)]


class Limits(Schema):
    games: _Count = 10_000
    new_games_a_day: _Count = 500
    requests_a_second: _Count = 300
    connections: _Count = 256
    bot_work: _Count = 50
    bot_seconds: Annotated[float, Field(gt=0, le=3600)] = 20


class Settings(Schema):
    """The operator's file. No request can change it."""

    limits: Limits = Limits()
    abandoned_after_days: _Span = 7
    notice_after_seconds: _Span = 120
    notices: dict[Annotated[str, Field(min_length=1, max_length=40)], str] = Field({})


@dataclass(frozen=True)
class Hosting:
    local: bool = True
    """Only this computer can reach it, and it has an owner. Not every request is the owner's."""
    address: str | None = None
    """Where other people find it, if that is known. It has no slash at the end."""
    proxied: bool = False
    """The operator gave the address, so it is right for every visitor."""
    settings: Settings = field(default_factory=Settings)
    owner: Owner = field(default_factory=Owner)

    def is_encrypted(self, scheme: str) -> bool:
        """A request from a proxy that is not trusted says `http`, whatever the browser used."""
        return scheme == "https" or (self.address or "").startswith("https:")


def read_settings(data: Path) -> Settings:
    path = file_named(data, FILE_NAME)
    return validated(Settings, read_toml(path)) if path else Settings()


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def own_address() -> str | None:
    """This computer on its network. Of several, a home router's range is the best guess."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [ip for ip in found if not is_loopback(ip) and not ip_address(ip).is_link_local]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default=None)
