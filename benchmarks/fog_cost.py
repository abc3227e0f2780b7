"""What an order costs with fog of war and without: in the rules alone, and on the server.

python -m benchmarks.fog_cost [FILE...] [--seeds 3] [--bot regular] [--orders N]

Times are processor time. The games are played beforehand, so no bot is timed. On the server each
order goes through the page's routes, and the other seat then reads what it has missed.
"""

import argparse
import asyncio
import gc
from collections import Counter
from pathlib import Path
from time import process_time

from benchmarks.hosted import Step, hosted, planned, seated
from benchmarks.long_game import timed
from benchmarks.speed import SCENARIOS
from sangar import catalog
from tests.serving import Server


def replayed(scenario: Path, seed: int, fog: bool, last: Step) -> tuple[float, int]:
    """Milliseconds, and the number of orders, forced answers included."""
    match = catalog.start(scenario, seed=seed, rules={"fog_of_war": fog})
    orders = [entry.order for entry in last.match.log.since(1)]
    gc.collect()
    began = process_time()
    for order in orders:
        match.order(order)
    return (process_time() - began) * 1000, len(orders)


async def served(server: Server, steps: list[Step]) -> tuple[float, int]:
    pages = await seated(server, steps[0].match)
    revisions = {side: (await page.view())["revision"] for side, page in pages.items()}

    async def play() -> None:
        for match, order in steps[:-1]:
            acting = match.to_act
            reply = await pages[acting].post("orders", orders=[order], revision=revisions[acting])
            revisions[acting] = reply.json()["revision"]
            for side in pages.keys() - {acting}:
                revisions[side] = (await pages[side].view(revisions[side]))["revision"]

    spent, _ = await timed(server, play())
    for page in pages.values():
        page.close()
    return spent, len(steps) - 1


async def measure(server: Server, scenario: Path, given: argparse.Namespace) -> None:
    spent, orders = Counter(), Counter()
    for seed in range(given.seeds):
        for fog in (False, True):
            steps = planned(scenario, seed, given.bot, {"fog_of_war": fog})[: given.orders]
            costs = {
                "rules": replayed(scenario, seed, fog, steps[-1]),
                "server": await served(server, steps),
            }
            for where, (milliseconds, count) in costs.items():
                spent[where, fog] += milliseconds
                orders[where, fog] += count
    for where in ("rules", "server"):
        clear, foggy = (spent[where, fog] / orders[where, fog] for fog in (False, True))
        ratio = f"{foggy / clear:.1f}" if clear else "unknown"
        counts = f"{orders[where, False]} and {orders[where, True]} orders"
        print(f"{scenario.stem}, {where}: {clear:.2f} ms, {foggy:.2f} under fog, {ratio}; {counts}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=sorted(SCENARIOS.glob("*.toml")))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--bot", default="regular")
    parser.add_argument("--orders", type=int, help="of each game; by default all")
    given = parser.parse_args(arguments)
    with hosted() as server:
        for scenario in given.files:
            asyncio.run(measure(server, scenario, given))


if __name__ == "__main__":
    main()
