"""Many people against a slow bot at once: what each is told, and how long quick decisions wait.

python -m benchmarks.bot_queue [SCENARIO] [--people 20] [--seconds 120] [--bot veteran]

Each person has an address of their own on loopback, which needs Linux, and ends every decision at
once. One more plays `recruit`, first alone and then beside them.
"""

import argparse
import asyncio
from collections import Counter
from time import perf_counter

from benchmarks.hosted import Page, hosted
from benchmarks.load import percentile
from sangar import catalog
from tests.serving import Server

LOOK_SECONDS = 0.1


class Person:
    def __init__(self, server: Server, number: int, scenario: str, bot: str) -> None:
        self._page = Page(server.port, address=f"127.0.0.{number + 2}")
        self._scenario, self._bot = scenario, bot
        self.waits: list[float] = []
        """Seconds, from an order of their own until they could give the next."""
        self.places = Counter[int]()

    async def play(self, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                while True:
                    await self._play_a_game()
        except TimeoutError:
            self._page.close()

    async def _play_a_game(self) -> None:
        page, enemy = self._page, catalog.start(self._scenario).game.sides[1]
        asked = {"scenario": self._scenario, "bots": {enemy: self._bot}}
        made = (await page.send("/api/games", asked)).json()
        path, [token] = f"/api/games/{made['id']}", made["tokens"].values()
        since = None
        while (status := (await page.send(path, token=token)).json())["summary"]["to_act"]:
            if status["bot_failures"]:
                raise RuntimeError("the bot broke down or overran")
            if not status["deciding"]:
                since = since or perf_counter()
                self.places.update(filter(None, [status.get("queue")]))
                await asyncio.sleep(LOOK_SECONDS * (5 if status.get("queue") else 1))
                continue
            if since:
                self.waits.append(perf_counter() - since)
            since = None
            status = (await page.send(f"{path}?suggestions=true", token=token)).json()
            offered = status["suggestions"]
            order = next((end for end in ("pass", "next", "end") if end in offered), offered[0])
            body = {"order": order, "revision": status["revision"]}
            (await page.send(f"{path}/orders", body, token)).checked()


def report(title: str, people: list[Person]) -> None:
    waits = [wait for person in people for wait in person.waits]
    said = (f"{p}% {percentile(waits, p):.2f} s" for p in (50, 95, 100) if waits)
    print(f"{title}: {len(waits)} waits; {', '.join(said)}", flush=True)


async def measure(server: Server, given: argparse.Namespace) -> None:
    alone, beside = (Person(server, 0, given.scenario, "recruit") for _ in range(2))
    await alone.play(given.seconds / 4)
    report("Against recruit, alone", [alone])
    people = [Person(server, n + 1, given.scenario, given.bot) for n in range(given.people)]
    await asyncio.gather(*(person.play(given.seconds) for person in (beside, *people)))
    report("Against recruit, beside the others", [beside])
    report(f"{given.people} against {given.bot}", people)
    told = [person for person in people if person.places]
    last = max((max(person.places) for person in told), default=0)
    print(f"  {len(told)} were told their place, the last being {last}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", default="no-mans-land")
    parser.add_argument("--people", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--bot", default="veteran")
    given = parser.parse_args(arguments)
    with hosted() as server:
        asyncio.run(measure(server, given))


if __name__ == "__main__":
    main()
