"""How smoothly a map of 60 by 40 hexes with 200 pieces pans and zooms in Chromium.

python -m benchmarks.large_map [PATH_OF_CHROMIUM]
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import sync_playwright

from sangar import catalog
from sangar.core import Dice, JsonObject, Match
from sangar.files.document import Document
from tests.serving import Server

FRAMES = """async (gesture) => {
    const frame = document.querySelector("#window");
    const times = [performance.now()];
    for (let n = 0; n < 120; n++) {
        const wheel = { deltaY: n < 90 ? -12 : 12, clientX: 500, clientY: 450 };
        const key = { key: n % 40 < 20 ? "ArrowDown" : "ArrowUp", bubbles: true };
        if (gesture === "zoom") frame.dispatchEvent(new WheelEvent("wheel", wheel));
        if (gesture === "pan") frame.dispatchEvent(new KeyboardEvent("keydown", key));
        await new Promise(requestAnimationFrame);
        times.push(performance.now());
    }
    return times.slice(1).map((time, n) => time - times[n]);
}"""


def hex_name(column: int, row: int) -> str:
    return f"{column:02d}{row:02d}"


def army(nation: str, column: int) -> JsonObject:
    types = ("INF", "INF", "lieutenant", "truck", "HMG")
    pieces = [
        {"nation": nation, "type": types[n % 5], "at": hex_name(column + n % 2, 2 + n // 5 * 2)}
        for n in range(100)
    ]
    return {"pieces": pieces}


def scenario() -> JsonObject:
    middles = [(column, row) for column in range(6, 58, 10) for row in range(6, 38, 9)]
    patch = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x) + abs(y) < 4]
    areas = [{"hexes": [hex_name(c + x, r + y) for x, y in patch]} for c, r in middles]
    markers = {
        kind: [hex_name(*middle) for middle in middles[n::3]]
        for n, kind in enumerate(("hill", "wadi", "salt_marsh"))
    }
    road = [hex_name(column, 20) for column in range(1, 61)]
    return {
        "game": "afrika-korps",
        "turns": 10,
        "map": {"columns": 60, "rows": 40, "areas": areas, "roads": [road]},
        "markers": markers | {"wire": [hex_name(31, row) for row in range(1, 41)]},
        "sides": {"commonwealth": army("british", 21), "axis": army("italian", 40)},
    }


def main() -> None:
    match = Match.begin(catalog.read_scenario(Document("large", scenario())), Dice.seeded(1))
    chromium = sys.argv[1] if sys.argv[1:] else shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.context.add_cookies(Server.owners)
            page.goto(server.plant(match))
            page.wait_for_selector("body[data-state=deciding]")
            frames = {}
            for gesture in ("idle", "zoom", "pan"):
                page.wait_for_timeout(5000)  # for the painting to end
                frames[gesture] = quantiles(page.evaluate(FRAMES, gesture), n=20)
        finally:
            server.kill()
    idle = frames["idle"][9]
    print(f"An idle frame takes {idle:.1f} ms. In those, the median frame and the 95th percentile:")
    for gesture in ("zoom", "pan"):
        print(f"{gesture}: {frames[gesture][9] / idle:.1f}, {frames[gesture][18] / idle:.1f}")


if __name__ == "__main__":
    main()
