"""How soon the board is ready, and how soon a selection answers, on each game's largest scenario.

python -m benchmarks.responsiveness [--positions 20] [--chromium PATH]

The positions are spread over a game between two recruits. Each is opened in a browser with an
empty cache, and is ready once the ground, the pieces and the decision are drawn. Then pieces that
can act are tapped in the panel, and each has answered once its card and its reach are drawn. A
thing counts as drawn when the frame after its own begins. The references, timed in the same way,
are an empty page and an empty request.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.load import percentile
from sangar import catalog
from sangar.core import Match
from sangar.i18n import Wording
from tests.serving import Server

EMPTY = "/web/art/mark.svg"
"""The smallest thing that the server has."""
TAPS = 5
REST_MILLISECONDS = 700
"""For the view to stop gliding, and to be painted."""

WATCH = """
const frame = () => new Promise(requestAnimationFrame);
window.painted = () => frame().then(frame).then(() => performance.now());
window.until = (selector) => new Promise((done) => {
    const watcher = new MutationObserver(() => {
        if (document.querySelector(selector)) done(watcher.disconnect());
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
});
window.loaded = new Promise((done) => addEventListener("load", done)).then(painted);
window.ready = until("body[data-state=deciding]")
    .then(() => document.querySelector("#ground").decode())
    .then(painted);
"""
AWAIT_TAP = """(piece) => {
    window.answered = new Promise((done) => addEventListener("pointerup", done, { once: true }))
        .then(async ({ timeStamp }) => {
            await until(`#card:has([value="${piece}"][aria-pressed=true]):has(#close-card)`);
            return (await painted()) - timeStamp;
        });
}"""
EMPTY_REQUEST = """async (path) => {
    const start = performance.now();
    await (await fetch(path, { cache: "no-store" })).text();
    return (await painted()) - start;
}"""
FETCHED = """() => performance.getEntries().flatMap((entry) => entry.transferSize ?? [])"""


@dataclass
class Samples:
    """Times are in milliseconds."""

    ready: list[float] = field(default_factory=list)
    empty_page: list[float] = field(default_factory=list)
    selection: list[float] = field(default_factory=list)
    empty_request: list[float] = field(default_factory=list)
    fetched: list[list[int]] = field(default_factory=list)
    """For each opening, the bytes of each request."""


def largest(game: str) -> str:
    """The scenario with most pieces, and among equals the longest."""
    listed = [each for each in catalog.scenarios() if each.game == game]
    ids = [each.id for each in sorted(listed, key=lambda each: -(each.minutes or 0))]
    read = {id: catalog.read_scenario(catalog.find_scenario(id)) for id in ids}
    return max(read, key=lambda id: len(catalog.GAMES[game].simulation.units(read[id])))


def positions(scenario: str, count: int, orders: int) -> Iterator[Match[Any]]:
    """The first position in each stretch of the game that has two pieces to choose from."""
    match, bot = catalog.start(scenario, seed=1), catalog.bot("recruit")
    board, words = (
        catalog.GAMES[match.game.id].board,
        catalog.wording_for(match.game, Wording("en")),
    )
    course = []
    while match.to_act and len(course) < orders:
        course.append(match.copy())
        match.order(bot.choose(match))
    for n in range(count):
        for position in course[n * len(course) // count :]:
            decision = board.decision(position, words)
            if len(decision.get("shortlist", decision["ready"])) > 1 and not decision.get(
                "delegate"
            ):
                yield position
                break


def measure(browser: Browser, server: Server, matches: Iterator[Match[Any]]) -> Samples:
    samples = Samples()
    for address in [server.plant(match) for match in matches]:
        with _fresh_page(browser) as page:
            page.goto(server.url + EMPTY)
            samples.empty_page.append(page.evaluate("loaded"))
        with _fresh_page(browser) as page:
            page.goto(address)
            samples.ready.append(page.evaluate("ready"))
            samples.fetched.append(page.evaluate(FETCHED))
            _tap_pieces(page, samples)
    return samples


def _fresh_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.context.add_cookies(Server.owners)
    page.add_init_script(WATCH)
    return page


def _tap_pieces(page: Page, samples: Samples) -> None:
    page.wait_for_timeout(REST_MILLISECONDS)
    unselected = page.locator("#ready button[aria-pressed=false]").all()[:TAPS]
    for piece in [chip.get_attribute("value") for chip in unselected]:
        samples.empty_request.append(page.evaluate(EMPTY_REQUEST, EMPTY))
        page.evaluate(AWAIT_TAP, piece)
        page.click(f'#ready [value="{piece}"]')
        samples.selection.append(page.evaluate("answered"))
        page.wait_for_timeout(REST_MILLISECONDS)


def report(scenario: str, samples: Samples) -> str:
    lines = [f"{scenario:<18}{'samples':>8}{'median':>10}{'95th':>10}"]
    for label, times in (
        ("board ready", samples.ready),
        ("empty page", samples.empty_page),
        ("selection", samples.selection),
        ("empty request", samples.empty_request),
    ):
        lines.append(
            f"  {label:<16}{len(times):>8}{median(times):>7.0f} ms{percentile(times, 95):>7.0f} ms"
        )
    requests, size = median(map(len, samples.fetched)), median(map(sum, samples.fetched))
    return "\n".join([*lines, f"  opening takes {requests:.0f} requests and {size / 1000:.0f} kB"])


def main(arguments: Sequence[str] | None = None, browser: Browser | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="by default, the largest of each game")
    parser.add_argument("--positions", type=int, default=20)
    parser.add_argument("--orders", type=int, default=100_000, help="how far to play the game")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    asked = parser.parse_args(arguments)
    with ExitStack() as stack:
        if browser is None:
            playwright = stack.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=asked.chromium)
        server = Server(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.callback(server.kill)
        for scenario in asked.scenarios or map(largest, catalog.GAMES):
            matches = positions(scenario, asked.positions, asked.orders)
            print(report(scenario, measure(browser, server, matches)))


if __name__ == "__main__":
    main()
