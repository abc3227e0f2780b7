"""How long a board takes to open in this checkout, against an earlier commit.

python -m benchmarks.opening COMMIT [SCENARIO ...] [--positions 10] [--latency MS]

Both servers run at once on copies of the same games, which the earlier commit makes. Each position
is opened on both in turn, and the order alternates, so a busy machine slows both alike. It is
opened with an empty cache (cold), and then again by a link from another page (warm). "Ready" is as
in `benchmarks.responsiveness`. A request counts unless the browser answered it from its cache.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from playwright.sync_api import Browser, sync_playwright

from benchmarks.responsiveness import FETCHED, WATCH, largest
from sangar import catalog
from tests.serving import Server

CHECKOUT = Path(__file__).parents[1]
PLANT = """
import sys
from pathlib import Path
from benchmarks.responsiveness import positions
from sangar.server.store import Store
from tests.serving import planted

folder, scenario, count, orders = sys.argv[1:]
store = Store(Path(folder))
for match in positions(scenario, int(count), int(orders)):
    print(planted(store, match).id)
store.close()
"""


class Opening(NamedTuple):
    milliseconds: float
    requests: int
    bytes: int


def extract(commit: str, folder: Path) -> None:
    folder.mkdir()
    archive = ["git", "archive", commit, "src", "benchmarks", "tests/serving.py"]
    content = subprocess.run(archive, cwd=CHECKOUT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=content, check=True)


def plant(checkout: Path, scenario: str, count: int, orders: int) -> list[str]:
    """Stores positions in that checkout's data folder, with its own code. Returns their ids."""
    command = [sys.executable, "-c", PLANT, "data", scenario, str(count), str(orders)]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return subprocess.check_output(command, cwd=checkout, env=environment, text=True).split()


def open_twice(browser: Browser, address: str, latency: int) -> dict[str, Opening]:
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.add_cookies(Server.owners)
        page = context.new_page()
        page.add_init_script(WATCH)
        if latency:
            line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", line | {"latency": latency})
        openings = {}
        for cache in ("cold", "warm"):
            page.goto(address, wait_until="commit")
            ready = page.evaluate("ready")
            page.wait_for_timeout(300 + 2 * latency)  # for any request that follows
            sizes = [size for size in page.evaluate(FETCHED) if size]
            openings[cache] = Opening(ready, len(sizes), sum(sizes))
            page.goto(address.replace("/games/", "/ui/games/"))
        return openings


def report(scenario: str, samples: dict[tuple[str, str], list[Opening]]) -> str:
    lines = [f"{scenario:<20}{'before':>28}{'after':>28}   after / before"]
    for cache in ("cold", "warm"):
        before, after = samples[cache, "before"], samples[cache, "after"]
        cells = [_medians(before), _medians(after)]
        ratios = [a.milliseconds / b.milliseconds for a, b in zip(after, before, strict=True)]
        spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        lines.append(f"  {cache:<14}{cells[0]:>32}{cells[1]:>30}   {spread}")
    return "\n".join(lines)


def _medians(openings: list[Opening]) -> str:
    milliseconds, requests, size = map(median, zip(*openings, strict=True))
    return f"{milliseconds:.0f} ms, {requests:.0f} requests, {size / 1000:.0f} kB"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("scenarios", nargs="*", help="by default, the largest of each game")
    parser.add_argument("--positions", type=int, default=10)
    parser.add_argument("--orders", type=int, default=100_000, help="how far to play the game")
    parser.add_argument("--latency", type=int, default=0, help="added to each request, in ms")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    asked = parser.parse_args(arguments)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        earlier = scratch / "before"
        extract(asked.commit, earlier)
        games = {
            scenario: plant(earlier, scenario, asked.positions, asked.orders)
            for scenario in asked.scenarios or map(largest, catalog.GAMES)
        }
        shutil.copytree(earlier / "data", scratch / "after" / "data")
        servers = {}
        for name, checkout in (("before", earlier), ("after", CHECKOUT)):
            with patch.dict(os.environ, PYTHONPATH=str(checkout / "src")):
                servers[name] = Server(scratch / name)
            stack.callback(servers[name].kill)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=asked.chromium)
        for scenario, ids in games.items():
            for server in servers.values():  # its first page compiles templates and draws the map
                open_twice(browser, f"{server.url}/games/{ids[0]}", 0)
            samples = defaultdict(list)
            for n, id in enumerate(ids):
                for name in sorted(servers, reverse=n % 2 == 1):
                    address = f"{servers[name].url}/games/{id}"
                    for cache, opening in open_twice(browser, address, asked.latency).items():
                        samples[cache, name].append(opening)
            print(report(scenario, samples), flush=True)


if __name__ == "__main__":
    main()
