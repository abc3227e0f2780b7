"""Killing a busy server again and again, and checking what each restart has kept.

python -m benchmarks.crashes [SCENARIO...] [--rounds 50] [--clients 6] [--seed 1]

Each client plays a planned game as fast as it can, and sends some orders from two tabs at once.
Two bots play another game, and teams play two more, under fog and on the clock.
The run stops with an error at the first thing that is wrong.
"""

import argparse
import asyncio
import secrets
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from itertools import cycle, islice
from random import Random

import psutil

from benchmarks.club_game import ClubGame
from benchmarks.hosted import NO_REPLY, BotGame, Page, Step, hosted, planned, seated
from benchmarks.promises import require, require_whole_log
from sangar.core import JsonObject
from sangar.server.store import FILE_NAME
from tests.serving import Server

SCENARIOS = ["no-mans-land", "girba", "serre", "halfaya"]
RACING = 0.3
LONGEST_LIFE_SECONDS = 1.5
PATIENCE_SECONDS = 120
WORKERS_END_SECONDS = 30
DOWN_SECONDS = 1


class Client:
    def __init__(self, server: Server, plan: list[Step], random: Random, tally: Counter[str]):
        self._server, self._plan, self._random, self._tally = server, plan, random, tally
        self._pages: dict[str, Page] = {}
        self._step = self._revision = 0
        self._last: dict[str, int | None] = {}
        """By receipt, the status that each copy of the order under way got, if it got one."""

    async def sit(self) -> None:
        self.close()
        self._pages = await seated(self._server, self._plan[0].match)
        self._step = self._revision = 0

    async def play(self) -> None:
        """Until the server dies, or the game ends."""
        while (step := self._plan[self._step]).order:
            page = self._pages[step.match.to_act]
            racing = self._random.random() < RACING
            with closing(page.another_tab()) as tab:
                sent = await asyncio.gather(*map(self._send, [page, tab] if racing else [page]))
            self._last = dict(sent)
            if None in self._last.values():
                return
            statuses = sorted(self._last.values())
            require(statuses == [200, 409][: len(sent)], f"exactly one copy lands: {statuses}")
            self._tally.update(acknowledged=1, races=racing)
            self._step, self._revision, self._last = self._step + 1, self._revision + 1, {}

    async def check(self) -> None:
        """After a restart: ask what became of the last order, as a page does, and compare."""
        page = self._pages[self._plan[self._step].match.to_act or next(iter(self._pages))]
        if self._last:
            await self._settle(page)
        view, match = await page.view(), self._plan[self._step].match
        require(view["revision"] == self._revision, "no order is lost, and none lands twice")
        require(view["summary"] == match.summary(), "the position and the dice are as planned")
        require(len(view["entries"]) == match.log.number + 1, "the log holds each order once")
        require_whole_log(view)
        if match.to_act is None:
            await self.sit()

    def close(self) -> None:
        for page in self._pages.values():
            page.close()

    async def _send(self, page: Page) -> tuple[str, int | None]:
        receipt, orders = secrets.token_hex(8), [self._plan[self._step].order]
        with suppress(*NO_REPLY):
            reply = await page.post(
                "orders", orders=orders, revision=self._revision, receipt=receipt
            )
            return receipt, reply.status
        return receipt, None

    async def _settle(self, page: Page) -> None:
        landed = 0
        for receipt, status in self._last.items():
            reply = await page.post("receipt", revision=self._revision, receipt=receipt)
            landed += (kept := reply.json()["landed"])
            require(status in (None, 200 if kept else 409), f"a reply of {status} stays true")
        require(landed <= 1, "of two copies at most one lands")
        require(landed or 409 not in self._last.values(), "a copy loses only to one that lands")
        acknowledged = 200 in self._last.values()
        self._tally["acknowledged" if acknowledged else "landed" if landed else "lost"] += 1
        # Asking about an order that never landed takes its revision, so that it never can.
        self._step, self._revision, self._last = self._step + landed, self._revision + 1, {}


class Spectator:
    def __init__(self, server: Server, scenario: str, tally: Counter[str]) -> None:
        self._server, self._scenario, self._tally = server, scenario, tally
        self._seen: list[JsonObject] = []
        self._revision = -1

    async def sit(self) -> None:
        self.game = await BotGame.begin(self._server, self._scenario, "recruit")
        self._seen, self._revision = [], -1

    async def sees_an_order(self) -> None:
        """Which also shows that a worker is running."""
        await self._look()
        before = self._revision
        while self._revision == before:
            await asyncio.sleep(0.05)
            if (await self._look())["summary"]["to_act"] is None:
                self.game.page.close()
                await self.sit()
                await self._look()
                before = self._revision

    async def watch(self) -> None:
        with suppress(*NO_REPLY):
            while True:
                await self._look()
                await asyncio.sleep(0.02)

    async def check(self) -> None:
        view = await self.game.page.view()
        require(view["entries"][: len(self._seen)] == self._seen, "what a bot was seen to do stays")
        require_whole_log(view)
        await self.game.standing()

    async def _look(self) -> JsonObject:
        view = await self.game.page.view(self._revision)
        self._tally["bots"] += view["revision"] - max(self._revision, 0)
        self._seen[view["known"] :], self._revision = view["entries"], view["revision"]
        return view


def outlives(worker: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE
    return False


async def kill(server: Server) -> int:
    """Counts the child processes, which must all end by themselves."""
    workers = psutil.Process(server.process.pid).children(recursive=True)
    server.process.kill()
    with suppress(TimeoutError):
        async with asyncio.timeout(WORKERS_END_SECONDS):
            while any(map(outlives, workers)):
                await asyncio.sleep(0.02)
    for survivor in (survivors := [*filter(outlives, workers)]):
        survivor.kill()
    require(workers, "the bots think in a worker")
    require(not survivors, "no worker outlives the server")
    server.kill()
    return len(workers)


async def crash(server: Server, given: argparse.Namespace) -> Counter[str]:
    random, tally = Random(given.seed), Counter[str]()
    plans = [planned(scenario, given.seed) for scenario in given.scenarios]
    clients = [Client(server, plan, random, tally) for plan in islice(cycle(plans), given.clients)]
    spectator = Spectator(server, given.bot_scenario, tally)
    clubs = [ClubGame(server, scenario, random, tally) for scenario in given.scenarios[:2]]
    for visitor in (*clients, *clubs, spectator):
        await visitor.sit()
    for number in range(1, given.rounds + 1):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await spectator.sees_an_order()
            load = asyncio.gather(spectator.watch(), *(each.play() for each in (*clients, *clubs)))
            before = tally["acknowledged"]
            while tally["acknowledged"] == before and not load.done():
                await asyncio.wait([load], timeout=0.01)
            await asyncio.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
            tally["workers"] += await kill(server)
            await load
            await asyncio.sleep(DOWN_SECONDS)
            server.start()
            for club in clubs:
                await club.check(DOWN_SECONDS)
            for visitor in (*clients, spectator):
                await visitor.check()
        print(f"round {number}: {tally['acknowledged']} acknowledged so far", flush=True)
    for club in clubs:
        await club.finish()
    for line in (*clients, *clubs, spectator.game.page):
        line.close()
    with closing(sqlite3.connect(server.folder / "data" / FILE_NAME)) as db:
        require(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the file is sound")
    return tally


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--clients", type=int, default=6)
    parser.add_argument("--bot-scenario", default="girba")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args(arguments)
    if min(given.rounds, given.clients) < 1:
        parser.error("--rounds and --clients must be 1 or more")
    with hosted() as server:
        tally = asyncio.run(crash(server, given))
    print(f"{given.rounds} kills, and nothing wrong after any")
    print(f"  {tally['acknowledged']} acknowledged orders, all kept")
    print(f"  {tally['club']} more in {tally['verified']} games of teams, which all verified")
    print(f"  {tally['races']} racing pairs, of which one each landed")
    print(f"  {tally['landed']} orders with no reply had landed once, and {tally['lost']} had not")
    print(f"  {tally['bots']} orders by bots, and {tally['workers']} child processes ended")


if __name__ == "__main__":
    main()
