"""What the server's benchmarks share: games planned beforehand, and a page without a browser."""

import asyncio
import json
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import JsonObject, Match
from sangar.core.forced_answers import give_forced_answers, give_orders
from sangar.interfaces import standing_orders
from sangar.server.store import Store
from tests.serving import Server, planted

# All the players come from one address, which a real server would take for a flood.
SETTINGS = "[limits]\nrequests_a_second = 1000000\nconnections = 100000\n"
NO_REPLY = (OSError, EOFError)


class Step(NamedTuple):
    """The order to give in a position. The last step of a game has none."""

    match: Match[Any]
    order: str | None


def planned(
    scenario: str | Path, seed: int, bot: str = "recruit", rules: JsonObject | None = None
) -> list[Step]:
    """A whole game as the server will play it, answering for the seats as it does."""
    match = catalog.start(scenario, seed=seed, rules=rules)
    player, steps = catalog.bot(bot, seed), []
    give_forced_answers(match)
    while match.to_act:
        order = player.choose(match)
        steps.append(Step(match.copy(), order))
        give_orders(match, [order])
        standing = catalog.GAMES[match.game.id].standing_orders
        standing_orders.execute(match, standing, {side: {} for side in match.game.sides})
    return [*steps, Step(match, None)]


@contextmanager
def hosted(settings: str = SETTINGS) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "data").mkdir()
        (Path(scratch) / "data" / "hosting.toml").write_text(settings)
        server = Server(Path(scratch), hosted=True)
        try:
            yield server
        finally:
            server.kill()


class Reply(NamedTuple):
    status: int
    body: bytes

    def checked(self) -> bytes:
        if self.status >= 300:
            raise RuntimeError(f"the server answered {self.status}: {self.body[:200]!r}")
        return self.body

    def json(self) -> JsonObject:
        return json.loads(self.checked())


class Page:
    """One browser at one game. It speaks bare HTTP, to leave the processor to the server."""

    def __init__(
        self, port: int, cookie: str | None = None, path: str = "", address: str = "127.0.0.1"
    ) -> None:
        self.address = address
        self.port = port
        self.cookie = cookie or f"sangar-visitor={secrets.token_urlsafe(24)}"
        self.path = path
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def join(self, token: str) -> "Page":
        joined = await self.send("/ui/join", {"token": token})
        self.path = f"/ui/games/{joined.json()['id']}"
        return self

    def another_tab(self) -> "Page":
        return Page(self.port, self.cookie, self.path, self.address)

    async def view(self, since: int = -1) -> JsonObject:
        return (await self.send(f"{self.path}?since={since}")).json()

    async def post(self, action: str, **body: object) -> Reply:
        return await self.send(f"{self.path}/{action}", body)

    async def send(
        self, path: str, body: JsonObject | bytes | None = None, token: str = ""
    ) -> Reply:
        """Raises `OSError` or `EOFError` if no reply comes."""
        content = json.dumps(body).encode() if isinstance(body, dict) else body or b""
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n"
            f"Host: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"Authorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        if self._line:
            try:
                return await self._exchange(head.encode() + content)
            except (OSError, EOFError):  # it was closed for being idle, and a browser tries again
                self.close()
        self._line = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(self.address, 0)
        )
        return await self._exchange(head.encode() + content)

    def close(self) -> None:
        if self._line:
            self._line[1].close()
        self._line = None

    async def _exchange(self, request: bytes) -> Reply:
        reader, writer = self._line
        writer.write(request)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.lower().split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        return Reply(int(status.split()[1]), body)


async def seated(server: Server, match: Match[Any]) -> dict[str, Page]:
    """Put a prepared match on the server, at revision 0, with a page for each seat."""
    with closing(Store(server.folder / "data")) as store:
        tokens = planted(store, match).tokens
    return {side: await Page(server.port).join(token) for side, token in tokens.items()}


class BotGame(NamedTuple):
    """A game of one bot against itself, as a spectator sees it."""

    page: Page
    token: str

    @classmethod
    async def begin(cls, server: Server, scenario: str, bot: str) -> "BotGame":
        page, bots = Page(server.port), dict.fromkeys(catalog.start(scenario).game.sides, bot)
        made = (await page.send("/api/games", {"scenario": scenario, "bots": bots})).json()
        return cls(await page.join(made["spectator"]), made["spectator"])

    async def standing(self) -> JsonObject:
        path = self.page.path.replace("/ui/", "/api/")
        status = (await self.page.send(path, token=self.token)).json()
        if status["bot_failures"]:
            raise RuntimeError("the bot broke down or overran, so it is not what was measured")
        return status
