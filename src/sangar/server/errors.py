"""What can go wrong on the server, and the HTTP status that says so."""

from http import HTTPStatus
from pathlib import Path

from sangar.core import SangarError
from sangar.i18n import Message


class ServerError(SangarError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class NotFound(ServerError):
    status = HTTPStatus.NOT_FOUND

    def __init__(self, code: str = "server.no-such-page") -> None:
        super().__init__(Message(code))


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__("server.no-such-game")


class StaleRevision(ServerError):
    status = HTTPStatus.CONFLICT

    def __init__(self) -> None:
        super().__init__(Message("server.stale"))


class StoreFailure(ServerError):
    status = HTTPStatus.INSUFFICIENT_STORAGE

    def __init__(self, path: Path, why: Message) -> None:
        super().__init__(Message("server.store-failure", {"path": str(path), "why": why}))


class DamagedStore(StoreFailure):
    def __init__(self, path: Path) -> None:
        super().__init__(path, Message("server.damaged-database"))


class DamagedGame(NoSuchGame):
    """A kind of `NoSuchGame`, so that code which skips a deleted game skips this one too."""

    status = HTTPStatus.INSUFFICIENT_STORAGE

    def __init__(self, id: str) -> None:
        ServerError.__init__(self, Message("server.damaged-game", {"id": id}))
        self.id = id


class NoSuchCampaign(NotFound):
    def __init__(self) -> None:
        super().__init__("campaign.server.no-such")


class DamagedCampaign(NoSuchCampaign):
    status = HTTPStatus.INSUFFICIENT_STORAGE

    def __init__(self, id: str) -> None:
        ServerError.__init__(self, Message("campaign.server.damaged", {"id": id}))


class NoToken(ServerError):
    status = HTTPStatus.UNAUTHORIZED

    def __init__(self) -> None:
        super().__init__(Message("server.no-token"))


class Forbidden(ServerError):
    status = HTTPStatus.FORBIDDEN

    def __init__(self, code: str, rule: str | None = None) -> None:
        super().__init__(Message(code, {}, rule))


class OverLimit(ServerError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, code: str, most: int) -> None:
        super().__init__(Message(code, {"most": most}))
