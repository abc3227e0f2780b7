"""What an order costs when the bench scenario is laid out ten times on one map.

python benchmarks/scaling.py [--rounds 5] [--bot regular]

Bots play one copy, untimed. Their orders are replayed through `match.order` on the small map, and
on the large one while the other nine battles stand still. So the same orders are compared, by CPU
time, up to where the neighbours would make the two games differ.
"""

import argparse
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

import sangar
from sangar import catalog
from sangar.core import Dice, JsonObject, Match
from sangar.files.document import Document

SCENARIOS = Path(__file__).parent / "scenarios"
ACROSS, DOWN = 2, 5
ROWS = range(6, 25)
"""The part of the desert that holds the battle. Ten whole maps would not fit in 99 by 99 hexes."""
FEWEST_TO_COMPARE = 10


def desert(bench: JsonObject, down: int, across: int) -> JsonObject:
    columns = bench["map"]["columns"]

    def copy(x: int, y: int) -> JsonObject:
        def moved(value: Any, key: str = "") -> Any:
            if isinstance(value, dict):
                return {key: moved(each, key) for key, each in value.items()}
            if isinstance(value, list):
                return [each for each in map(moved, value) if each is not None]
            if key in ("id", "aboard"):
                return f"{value}-{x}{y}"
            if isinstance(value, str) and re.fullmatch(r"\d{4}", value):
                column, row = divmod(int(value), 100)
                row_there = row - ROWS.start + 1 + y * len(ROWS)
                return f"{column + x * columns:02d}{row_there:02d}" if row in ROWS else None
            return value

        return moved(bench)

    whole = _joined([copy(x, y) for x in range(across) for y in range(down)])
    whole["map"] |= {"columns": columns * across, "rows": len(ROWS) * down}
    return whole


def table(bench: JsonObject, down: int, across: int) -> JsonObject:
    width, depth = bench["table"]

    def copy(x: int, y: int) -> JsonObject:
        def moved(value: Any, key: str = "") -> Any:
            if key in ("line", "outline", "figures"):
                return [[left + x * width, top + y * depth] for left, top in value]
            if isinstance(value, dict):
                return {key: moved(each, key) for key, each in value.items()}
            if isinstance(value, list):
                return [*map(moved, value)]
            return f"{value}-{x}{y}" if key == "id" else value

        return moved(bench)

    whole = _joined([copy(x, y) for x in range(across) for y in range(down)])
    size = {"table": [width * across, depth * down], "points": bench["points"] * across * down}
    return whole | size


def _joined(copies: list[Any], key: str = "") -> Any:
    """Lists of things are put together, and settings are kept."""
    first = copies[0]
    if isinstance(first, dict):
        return {key: _joined([each[key] for each in copies], key) for key in first}
    if isinstance(first, list) and key not in ("morale", "offboard", "table"):
        return [item for each in copies for item in each]
    return first


LAYOUTS: dict[str, Callable[[JsonObject, int, int], JsonObject]] = {
    "afrika-korps": desert,
    "over-the-top": table,
}


def scenario(game: str, down: int, across: int) -> Document:
    bench = tomllib.loads((SCENARIOS / f"{game}.toml").read_text("utf-8"))
    return Document(game, LAYOUTS[game](bench, down, across))


def begin(game: str, seed: int, down: int = 1, across: int = 1) -> Match[Any]:
    read = catalog.read_scenario(scenario(game, down, across))
    return Match.begin(read, Dice.seeded(seed))


def record(game: str, bot: str, seed: int) -> Iterator[list[str]]:
    """Each order of a game, with the answers that the neighbours add on the large map."""
    small, large, player = (
        begin(game, seed),
        begin(game, seed, DOWN, ACROSS),
        catalog.bot(bot, seed),
    )
    while small.to_act is not None:
        orders = [player.choose(small)]
        small.order(orders[0])
        try:
            large.order(orders[0])
            while large.to_act != small.to_act:
                orders.append("hold")
                large.order("hold")
        except sangar.Refusal:
            return
        if large.dice.rolled != small.dice.rolled:
            return
        yield orders


def replay(match: Match[Any], steps: Iterable[list[str]]) -> list[float]:
    seconds = []
    for orders in steps:
        began = process_time()
        for order in orders:
            match.order(order)
        seconds.append(process_time() - began)
    return seconds


def compare(game: str, bot: str, seeds: range, most: int) -> str:
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for seed in seeds:
        steps = list(islice(record(game, bot, seed), most))
        once = replay(begin(game, seed), (orders[:1] for orders in steps))
        tenfold = replay(begin(game, seed, DOWN, ACROSS), steps)
        for orders, pair in zip(steps, zip(once, tenfold, strict=True), strict=True):
            for name in ("any order", orders[0].split()[0]):
                times[name].append(pair)
    lines = [f"{game:14}{'orders':>8}{'us, once':>12}{'us, tenfold':>14}{'ratio':>8}"]
    for verb, pairs in sorted(times.items(), key=lambda item: -len(item[1])):
        small, large = (1e6 * fmean(column) for column in zip(*pairs, strict=True))
        if len(pairs) >= FEWEST_TO_COMPARE:
            lines.append(f"  {verb:12}{len(pairs):8}{small:12.0f}{large:14.0f}{large / small:8.2f}")
    return "\n".join(lines)


def first_turn(game: str, seed: int) -> str:
    """With all ten copies in play, and `recruit` on both sides."""
    match, bot, seconds, orders = (
        begin(game, seed, DOWN, ACROSS),
        catalog.bot("recruit", seed),
        0.0,
        0,
    )
    while match.to_act and match.state.turn <= 1:
        began = process_time()
        order = bot.decide(match)
        seconds, orders = seconds + process_time() - began, orders + 1
        match.order(order)
    return f"  recruit's first turn, for both sides: {orders} orders in {seconds:.2f} s"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="each plays one seed")
    parser.add_argument("--orders", type=int, default=5000, help="the most to play in a round")
    parser.add_argument("--bot", default="regular")
    given = parser.parse_args(arguments)
    try:
        for game in LAYOUTS:
            print(compare(game, given.bot, range(given.rounds), given.orders), flush=True)
            print(*(first_turn(game, seed) for seed in range(given.rounds)), sep="\n", flush=True)
    except sangar.SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
