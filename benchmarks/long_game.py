"""What a long game costs the server: its orders early and late, its disk, and its whole log.

python -m benchmarks.long_game [SCENARIO] [--seed 1] [--bot recruit] [--step 400]

Times are the server's processor time, through the page's routes, with the other seat's view. The
game's first and last tenths are played by turns on two copies, so both meet the same machine.
"""

import argparse
import asyncio
import sqlite3
from collections.abc import Awaitable
from contextlib import closing, suppress
from itertools import cycle, islice
from pathlib import Path
from time import process_time
from typing import TypeVar

import psutil

from benchmarks.hosted import Page, Step, hosted, planned, seated
from sangar import catalog
from sangar.core import Refusal
from sangar.files.document import parse_json
from sangar.files.verification import verify
from sangar.server.store import FILE_NAME
from tests.serving import Server

SET_UP = "bardia"

_Result = TypeVar("_Result")


class Table:
    """A planned game on the server, and the steps that are still to come."""

    def __init__(self, steps: list[Step], pages: dict[str, Page]) -> None:
        self.steps, self.pages, self.revision = steps, pages, 0

    @classmethod
    async def at(cls, server: Server, steps: list[Step]) -> "Table":
        table = cls(steps, await seated(server, steps[0].match))
        await table.acting.view(0)
        return table

    @property
    def acting(self) -> Page:
        return self.pages[self.steps[0].match.to_act]

    async def play(self, orders: int) -> None:
        for _ in range(orders):
            page, order = self.acting, self.steps[0].order
            (await page.post("orders", orders=[order], revision=self.revision)).json()
            for other in (other for other in self.pages.values() if other is not page):
                await other.view(self.revision)
            self.steps, self.revision = self.steps[1:], self.revision + 1

    async def take_back(self) -> None:
        asker = self.acting
        (other,) = (page for page in self.pages.values() if page is not asker)
        (await asker.post("take-back")).checked()
        (await other.post("take-back/answer", revision=self.revision, agreed=True)).checked()

    def close(self) -> None:
        for page in self.pages.values():
            page.close()


async def timed(server: Server, work: Awaitable[_Result]) -> tuple[float, _Result]:
    """In milliseconds. The system counts them in tens."""
    process = psutil.Process(server.process.pid)
    before, result = sum(process.cpu_times()[:2]), await work
    return (sum(process.cpu_times()[:2]) - before) * 1000, result


async def compare(server: Server, title: str, steps: list[Step]) -> None:
    count, spent = max(len(steps) // 10, 1), [0.0, 0.0]
    tables = [await Table.at(server, steps), await Table.at(server, steps[-count - 1 :])]
    for done in range(0, count, 10):
        for n, table in enumerate(tables):
            spent[n] += (await timed(server, table.play(min(10, count - done))))[0] / count
    for table in tables:
        table.close()
    early, late = spent
    ratio = f"{late / early:.2f}" if early else "unknown"
    print(f"{title}: first {count} orders {early:.1f} ms each, last {late:.1f} ms, ratio {ratio}")


def long_set_up(scenario: str, orders: int) -> list[Step]:
    """Placing pieces again and again, with nothing to end the chance to undo."""
    match, steps = catalog.start(scenario, seed=1), []
    places = cycle(order for order in match.suggestions() if order.startswith("place "))
    for order in islice(places, orders * 10):
        step = Step(match.copy(), order)
        with suppress(Refusal):
            match.order(order)
            steps.append(step)
        if len(steps) > orders:
            return steps
    raise SystemExit(f"{scenario} does not begin with placing pieces.")


async def whole_game(server: Server, plan: list[Step]) -> None:
    path = server.folder / "data" / FILE_NAME
    empty, table = _bytes_used(path), await Table.at(server, plan)
    page, orders = table.acting, len(plan) - 1
    spent, _ = await timed(server, table.play(orders))
    print(f"whole game: {orders} orders, {spent / orders:.1f} ms each")
    print(f"on disk: {(_bytes_used(path) - empty) / 1e6:.2f} MB")
    for title, address in (("first view", page.path), ("export", f"{page.path}/export")):
        spent, reply = await timed(server, page.send(address))
        print(f"{title}: {len(reply.checked()) / 1e6:.2f} MB, {spent:.0f} ms")
    end = plan[-1].match
    if reply.json()["position"]["state"] != end.game.write_state(end.state):
        raise RuntimeError("the game has left its plan")
    spent, imported = await timed(server, page.send("/ui/imports?name=game.json", reply.body))
    imported.checked()
    print(f"import: {spent:.0f} ms")
    before = process_time()
    found = verify(parse_json("game.json", reply.body), catalog.read_scenario)
    spent = (process_time() - before) * 1000
    print(f"verify: {found.orders} entries and {found.dice} dice, {spent:.0f} ms")
    table.close()


def _bytes_used(path: Path) -> int:
    """The database's own size. Its write-ahead log is shared by all games, and is used again."""
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return db.execute(query).fetchone()[0]


async def measure(server: Server, given: argparse.Namespace) -> None:
    plan = planned(given.scenario, given.seed, given.bot)
    await whole_game(server, plan)
    await compare(server, "early and late", plan)
    with closing(await Table.at(server, plan[-2:])) as table:
        print(f"take-back at the end: {(await timed(server, table.take_back()))[0]:.0f} ms")
    steps = long_set_up(SET_UP, given.step)
    await compare(server, f"a set-up of {given.step} orders in {SET_UP}", steps)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", default="medauuar")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bot", default="recruit", help="it plans the game")
    parser.add_argument("--step", type=int, default=400, help="orders in the long set-up")
    given = parser.parse_args(arguments)
    with hosted() as server:
        asyncio.run(measure(server, given))


if __name__ == "__main__":
    main()
