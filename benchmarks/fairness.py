"""How long one address's orders take while another does its worst within the default limits.

python -m benchmarks.fairness [WAY...] [--seconds 20] [--rate 10] [--games 10] [--scale 1]

Each way has a new server. The players at 127.0.0.1 give orders as in `benchmarks.load`, first on
the quiet server, and then while 127.0.0.2 is at work. It needs Linux, which answers at both.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import count, cycle

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from benchmarks import scaling
from benchmarks.hosted import Page, Reply, Step, hosted, planned
from benchmarks.load import PATIENCE_SECONDS, Club, percentile
from sangar import catalog
from sangar.core import Dice, JsonObject, Match
from sangar.files.document import Document
from sangar.server.middleware.connections import raise_file_limit
from sangar.server.store import Store
from tests.serving import Server, planted

ADDRESS = "127.0.0.2"
TARGET_MILLISECONDS = 250
SMALL_SCALE = 0.05
REST_SECONDS = 0.5
"""After a refusal, since the visitor keeps within the limits."""


def drafts(scale: float) -> tuple[JsonObject, JsonObject]:
    """The largest desert and table, with ten battles on each. A small round has one battle."""
    copies = (scaling.DOWN, scaling.ACROSS) if scale >= SMALL_SCALE else (1, 1)
    desert, table = (
        catalog.read_scenario(scaling.scenario(game, *copies)).document
        for game in ("afrika-korps", "over-the-top")
    )
    if scale >= SMALL_SCALE:
        desert = desert | {"map": desert["map"] | {"columns": 99, "rows": 99}}
    return desert, table | {"table": [600, 600]}


class Visitor:
    """Each public coroutine is one way to load the server. Its loops wait for `begun`."""

    def __init__(
        self, server: Server, club: Club, long_game: list[Step], given: argparse.Namespace
    ) -> None:
        self.replies: Counter[str] = Counter()
        self.begun = asyncio.Event()
        self.answered: list[asyncio.Event] = []
        self._server = server
        self._club = club
        self._long_game = long_game
        self._scale, self._scenario = given.scale, given.long_game
        self._desert, self._table = drafts(given.scale)
        self._one_at_a_time = asyncio.Lock()
        self._page = Page(server.port, address=ADDRESS)

    async def bots(self) -> None:
        """Half think long and are left alone. Half move fast, and are watched."""
        sides = self._long_game[0].match.game.sides
        for _, bot in zip(self._times(49), cycle(("veteran", "recruit"))):
            body = {"scenario": self._scenario, "bots": dict.fromkeys(sides, bot)}
            made = await self._page.send("/ui/games", body)
            if self._count(made) and bot == "recruit":
                self._club.in_the_background(self._listen(f"/ui/games/{made.json()['id']}"))

    async def hints(self) -> None:
        for n in self._times(40):
            game = await self._game(self._long_game[n % (len(self._long_game) - 1)].match)
            self._repeat(1, f"{game}/advice")

    async def pdfs(self) -> None:
        table = await self._shelve(self._table)
        self._repeat(3, f"/ui/print/{table}", {"parts": ["card"]})
        self._repeat(3, f"/ui/print/{self._scenario}", {"parts": ["card", "map", "counters"]})

    async def pictures(self) -> None:
        seeds, desert = count(), await self._shelve(self._desert)
        self._loop(10, lambda page: page.send(f"/ui/scenarios/table-{next(seeds)}/picture.svg"))
        for path in ("/", f"/new/{desert}", f"/ui/scenarios/{desert}/picture.svg"):
            self._repeat(3, path)

    async def editor(self) -> None:
        self._repeat(45, "/ui/workshop/edit", {"data": self._desert})

    async def balance(self) -> None:
        for _, data in zip(self._times(4), cycle((self._desert, self._table))):
            with closing(Page(self._server.port, address=ADDRESS)) as browser:
                self._count(await browser.send("/ui/workshop/balance-tests", {"data": data}))

    async def saves(self) -> None:
        """Exports, imports and branches of a long game."""
        match = self._long_game[-1].match
        game = await self._game(match)
        save = (await self._page.send(f"{game}/export")).checked()
        self._repeat(3, "/ui/imports?name=long.json", save)
        self._repeat(3, f"{game}/export")
        self._repeat(3, f"{game}/branches", {"moment": match.log.number - 1})

    async def games(self) -> None:
        """What the server's own process must do: start, show and list the orders of huge games."""
        for data in (self._desert, self._table):
            begun = Match.begin(catalog.read_scenario(Document("huge", data)), Dice.seeded(1))
            game = await self._game(begun)
            self._repeat(5, "/ui/games", {"scenario": await self._shelve(data)})
            self._repeat(5, f"{game}/text")
            self._repeat(5, game.removeprefix("/ui"))
        self._repeat(10, await self._game(self._long_game[-1].match))

    async def requests(self) -> None:
        """Many small ones, and JSON that is slow to parse or to refuse."""
        self._repeat(30, "/web/art/mark.svg")
        self._repeat(30, "/rules/afrika-korps/")
        for faults in (3_900, 19_000, 2_400_000):
            self._repeat(2, "/api/games", b'{"invite":[' + b"0," * faults + b"0]}", 413, 422)
            self._repeat(2, "/ui/join", b'{"token":[' + b"0," * faults + b"0]}", 413, 422)

    async def sockets(self) -> None:
        """WebSockets on games whose chat never rests, and requests that are never finished."""
        games = [await self._game(self._long_game[0].match) for _ in self._times(13)]
        for _, game in zip(self._times(1012), cycle(games)):
            self._club.in_the_background(self._listen(game))
        for game in games:
            self._repeat(1, f"{game}/chat", {"text": "Still there?"})
        body = b"POST /ui/join HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
        for n in self._times(1030):
            self._club.in_the_background(self._leave_unfinished(body[:20] if n % 10 else body))

    async def together(self) -> None:
        for way in WAYS[:-1]:
            await getattr(self, way)()

    def _times(self, most: int) -> range:
        return range(max(1, round(most * self._scale)))

    def _count(self, reply: Reply, *expected: int) -> bool:
        if reply.status not in (429, *expected):
            reply.checked()
        self.replies["served" if reply.status < 400 else str(reply.status)] += 1
        return reply.status < 400

    def _repeat(
        self, pages: int, path: str, body: JsonObject | bytes | None = None, *expected: int
    ) -> None:
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        self._loop(pages, lambda page: page.send(path, content), *expected)

    def _loop(self, pages: int, ask: Callable[[Page], Awaitable[Reply]], *expected: int) -> None:
        answered = asyncio.Event()
        self.answered.append(answered)

        async def loop() -> None:
            await self.begun.wait()
            with closing(self._page.another_tab()) as page:
                while True:
                    with suppress(OSError, EOFError):
                        reply = await ask(page)
                        self._count(reply, *expected)
                        answered.set()
                        if reply.status != 429:
                            continue
                    await asyncio.sleep(REST_SECONDS)

        for _ in self._times(pages):
            self._club.in_the_background(loop())

    async def _game(self, match: Match) -> str:
        with closing(Store(self._server.folder / "data")) as store:
            opened = planted(store, match)
        for token in opened.tokens.values():
            await self._page.join(token)
        return f"/ui/games/{opened.id}"

    async def _shelve(self, data: JsonObject) -> str:
        return (await self._page.send("/ui/workshop/scenarios", {"data": data})).json()["id"]

    async def _listen(self, game: str) -> None:
        await self.begun.wait()
        options = {"proxy": None, "ping_interval": None, "open_timeout": None, "close_timeout": 0}
        try:
            async with self._one_at_a_time:  # or the server would drop most of them as idle
                news = await connect(
                    f"ws://127.0.0.1:{self._server.port}{game}/news",
                    additional_headers={"Cookie": self._page.cookie},
                    local_addr=(ADDRESS, 0),
                    **options,
                )
            async with news:
                self.replies["sockets"] += 1
                with closing(self._page.another_tab()) as page, suppress(OSError, EOFError):
                    await page.send(f"{game}?since=1000000")
                async for _ in news:
                    pass
        except (WebSocketException, OSError):
            self.replies["sockets refused"] += 1

    async def _leave_unfinished(self, start: bytes) -> None:
        await self.begun.wait()
        while True:
            with suppress(OSError):
                place = "127.0.0.1", self._server.port
                async with self._one_at_a_time:
                    reader, writer = await asyncio.open_connection(*place, local_addr=(ADDRESS, 0))
                with closing(writer):
                    writer.write(start)
                    await reader.read()
            self.replies["cut off"] += 1
            await asyncio.sleep(10 * REST_SECONDS)


WAYS = [name for name in vars(Visitor) if not name.startswith("_")]


async def measure(
    server: Server, way: str, plans: list[list[Step]], given: argparse.Namespace
) -> str:
    orders = max(round(given.rate * given.seconds), 1)
    async with asyncio.TaskGroup() as group:
        club = Club(server, group, 1)
        for _, plan in zip(range(given.games), cycle(plans)):
            await club.seat(plan, 2 * -(-orders // given.games))
        with closing(Page(server.port)) as page:
            await page.send("/")  # by when the server's first worker has started
        quiet = await club.run(orders, given.rate)
        visitor = Visitor(server, club, plans[-1], given)
        await getattr(visitor, way)()
        visitor.begun.set()
        busy = await club.run(orders, given.rate)
        async with asyncio.timeout(5 * PATIENCE_SECONDS):  # to show that each request was sound
            for answered in visitor.answered:
                await answered.wait()
        club.close()
    before, median, p95, worst = (
        1000 * percentile(figures.answered, percent)
        for figures, percent in ((quiet, 95), (busy, 50), (busy, 95), (busy, 100))
    )
    times = "".join(f"{value:>8.0f}" for value in (before, median, p95, worst))
    got = ", ".join(f"{what}: {times}" for what, times in sorted(visitor.replies.items()))
    verdict = "met" if p95 < TARGET_MILLISECONDS else "MISSED"
    return f"{way:10}{times}{p95 / before:>8.1f}  {verdict:8}{got}"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ways", nargs="*", default=WAYS, help=f"by default all: {', '.join(WAYS)}")
    parser.add_argument("--seconds", type=float, default=20, help="of each of a way's two runs")
    parser.add_argument("--rate", type=float, default=10, help="the players' orders a second")
    parser.add_argument("--games", type=int, default=10, help="of the players")
    parser.add_argument("--scale", type=float, default=1, help="of the visitor's numbers")
    parser.add_argument(
        "--long-game",
        default="medauuar",
        help="the scenario that bots play and that is printed and exported",
    )
    given = parser.parse_args(arguments)
    if unknown := set(given.ways) - set(WAYS):
        parser.error(f"no such way: {', '.join(sorted(unknown))}")
    raise_file_limit()
    plans = [planned(scenario, 1) for scenario in ("raid", given.long_game)]
    print(
        f"Milliseconds for an order. The target for the 95th percentile is {TARGET_MILLISECONDS}."
    )
    heads = "".join(f"{head:>8}" for head in ("quiet95", "median", "95th", "worst", "ratio"))
    print(f"{'':10}{heads}  {'target':8}the visitor got")
    for way in given.ways:
        with hosted(settings="[limits]") as server:
            print(asyncio.run(measure(server, way, plans, given)), flush=True)


if __name__ == "__main__":
    main()
