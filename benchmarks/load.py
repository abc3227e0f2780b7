"""Many live games on one server: how long an order takes, and how much memory they need.

python -m benchmarks.load [SCENARIO...] [--games 1000] [--rate 100] [--seconds 60] [--seed 1]

Each game is at a random moment of a planned one. Both seats keep a WebSocket open and fetch the
view at each change, as the page does. Orders fall due at random, however slow the server is, and
each is timed from when it fell due. The run is then repeated beside a game between two bots.
A plan counts revisions as if there were no fog of war, which `benchmarks.fog_cost` measures.
"""

import argparse
import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from itertools import accumulate, cycle
from random import Random
from time import perf_counter
from typing import NamedTuple

import psutil
from websockets.asyncio.client import connect

from benchmarks.hosted import BotGame, Page, Step, hosted, planned, seated
from sangar import catalog
from sangar.core import JsonObject
from sangar.server.middleware.connections import raise_file_limit
from tests.serving import Server

RUNS = 2
PATIENCE_SECONDS = 120


class Player:
    """A page that follows its game. Its requests go one at a time."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.revision = -1
        self.in_turn = asyncio.Lock()
        self.took_a_view = asyncio.Condition()

    async def follow(self) -> None:
        page = self.page
        address = f"ws://127.0.0.1:{page.port}{page.path}/news"
        options = {"proxy": None, "ping_interval": None, "open_timeout": PATIENCE_SECONDS}
        async with connect(address, additional_headers={"Cookie": page.cookie}, **options) as news:
            await self._look()
            async for word in news:
                if not word.startswith("alive"):
                    await self._look(int(word) if word.isdigit() else None)

    async def give(self, order: str, revision: int) -> JsonObject:
        async with self.in_turn:
            body = {"orders": [order], "revision": revision, "receipt": f"{revision:032}"}
            return await self._take((await self.page.post("orders", **body)).json())

    async def sees(self, revision: int) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS), self.took_a_view:
            await self.took_a_view.wait_for(lambda: self.revision >= revision)

    async def _look(self, revision: int | None = None) -> None:
        async with self.in_turn:
            if revision is None or self.revision < revision:
                await self._take(await self.page.view(self.revision))

    async def _take(self, view: JsonObject) -> JsonObject:
        async with self.took_a_view:
            self.revision = view["revision"]
            self.took_a_view.notify_all()
        return view


class Table:
    def __init__(self, steps: list[Step], pages: dict[str, Page]) -> None:
        self.players = {side: Player(page) for side, page in pages.items()}
        self._steps = steps
        self._given = 0

    async def play(self, due: float) -> tuple[float, float]:
        """The seconds until the next order is answered, and until both seats have seen it."""
        await asyncio.sleep(due - perf_counter())
        revision, self._given = self._given, self._given + 1
        (match, order), (after, _) = self._steps[revision : revision + 2]
        player = self.players[match.to_act]
        await player.sees(revision)
        view = await player.give(order, revision)
        answered = perf_counter() - due
        if view["known"] + len(view["entries"]) != after.log.number + 1:
            raise RuntimeError(f"the game has left its plan at {order!r}")
        for player in self.players.values():
            await player.sees(revision + 1)
        return answered, perf_counter() - due


class Figures(NamedTuple):
    answered: list[float]
    seen: list[float]
    seconds: float
    processor: float
    """The server's own seconds, without its bots'."""
    megabytes: float


class Club:
    def __init__(self, server: Server, group: asyncio.TaskGroup, seed: int) -> None:
        self._group = group
        self._server = server
        self._process = psutil.Process(server.process.pid)
        self._random = Random(seed)
        self._tables: list[Table] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._megabytes = 0.0
        self.bot_orders: dict[str, int] = {}
        self.in_the_background(self._weigh())

    def in_the_background(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(self._group.create_task(work))

    async def seat(self, plan: list[Step], orders: int) -> None:
        steps = plan[self._random.randrange(len(plan) - orders) :]
        table = Table(steps, await seated(self._server, steps[0].match))
        self._tables.append(table)
        for player in table.players.values():
            self.in_the_background(player.follow())
            await player.sees(0)

    async def run(self, orders: int, rate: float) -> Figures:
        self._random.shuffle(self._tables)
        start, processor = perf_counter(), sum(self._process.cpu_times()[:2])
        dues = accumulate(self._random.expovariate(rate) for _ in range(orders))
        plays = (
            table.play(start + due) for table, due in zip(cycle(self._tables), dues, strict=False)
        )
        answered, seen = zip(*await asyncio.gather(*plays), strict=True)
        processor = sum(self._process.cpu_times()[:2]) - processor
        return Figures([*answered], [*seen], perf_counter() - start, processor, self._megabytes)

    async def keep_a_bot_playing(self, scenario: str, bot: str) -> None:
        while True:
            game, going = await BotGame.begin(self._server, scenario, bot), True
            while going:
                await asyncio.sleep(0.5)
                standing = await game.standing()
                self.bot_orders[game.token] = standing["revision"]
                going = standing["summary"]["to_act"]

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _weigh(self) -> None:
        while True:
            with suppress(psutil.NoSuchProcess):
                family = [self._process, *self._process.children(recursive=True)]
                resident = sum(process.memory_info().rss for process in family) / 1e6
                self._megabytes = max(self._megabytes, resident)
            await asyncio.sleep(0.5)


def percentile(values: list[float], percent: int) -> float:
    """The least of the values that `percent` in a hundred of them do not exceed."""
    return sorted(values)[-(-len(values) * percent // 100) - 1]


def report(title: str, figures: Figures) -> None:
    orders = len(figures.answered)
    print(f"{title}: {orders} orders in {figures.seconds:.1f} s")
    for name, seconds in (("answered", figures.answered), ("seen by both", figures.seen)):
        said = (f"{p}% {percentile(seconds, p) * 1000:.1f} ms" for p in (50, 95, 99, 100))
        print(f"  {name:14}{', '.join(said)}")
    print(f"  {'processor':14}{figures.processor / orders * 1000:.1f} ms an order, with its views")
    print(f"  {'memory':14}{figures.megabytes:.0f} MB at most, with child processes", flush=True)


async def measure(server: Server, given: argparse.Namespace) -> None:
    orders = max(round(given.rate * given.seconds), 1)
    each = RUNS * -(-orders // given.games)
    plans = [planned(scenario, given.seed) for scenario in given.scenarios]
    plans = [plan for plan in plans if len(plan) > each]
    if not plans:
        raise SystemExit(f"No game lasts {each} orders. Ask for more games or fewer seconds.")
    async with asyncio.TaskGroup() as group:
        club = Club(server, group, given.seed)
        for _, plan in zip(range(given.games), cycle(plans)):
            await club.seat(plan, each)
        report(f"{given.games} games of {len(plans)} scenarios", await club.run(orders, given.rate))
        club.in_the_background(club.keep_a_bot_playing(given.bot_scenario, given.bot))
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (before := sum(club.bot_orders.values())):
                await asyncio.sleep(0.1)
        report(f"Beside a game of {given.bot}s", await club.run(orders, given.rate))
        print(f"  {'the bots gave':14}{sum(club.bot_orders.values()) - before} orders")
        club.close()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    every = [each.id for each in catalog.scenarios() if not catalog.start(each.id).game.fog]
    parser.add_argument("scenarios", nargs="*", default=every, help="by default, all without fog")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=100, help="orders a second, in all")
    parser.add_argument("--seconds", type=float, default=60, help="of each of the two runs")
    parser.add_argument("--bot", default="veteran")
    parser.add_argument("--bot-scenario", default="medauuar")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args(arguments)
    if min(given.games, given.rate, given.seconds) <= 0:
        parser.error("--games, --rate and --seconds must be more than 0")
    raise_file_limit()
    with hosted() as server:
        asyncio.run(measure(server, given))


if __name__ == "__main__":
    main()
