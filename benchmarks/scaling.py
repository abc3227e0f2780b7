"""What an order costs when the bench scenario is laid out ten times on one map.

python benchmarks/scaling.py [--rounds 5] [--bot regular]

Bots play one copy, untimed. Each order then goes through `match.order` on the small map and on the
large one, where the other nine battles stand still. So the same orders are compared, by CPU time,
until the neighbours make the two games differ.
"""

import argparse
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import Any

import sangar
from sangar import catalog
from sangar.core import Dice, JsonObject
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


def costs(game: str, bot: str, seed: int, most: int) -> Iterator[tuple[str, float, float]]:
    """Each order's first word, and its seconds on the small map and on the large."""
    played, small, large = (
        sangar.Match.begin(catalog.read_scenario(scenario(game, *size)), Dice.seeded(seed))
        for size in ((1, 1), (1, 1), (DOWN, ACROSS))
    )
    player, orders = sangar.bot(bot, seed), []
    while played.to_act is not None and len(orders) < most:
        orders.append(player.choose(played))
        played.order(orders[-1])
    for order in orders:
        began = process_time()
        small.order(order)
        between = process_time()
        try:
            large.order(order)
            while large.to_act != small.to_act:
                large.order("hold")  # a neighbour could have fired, and that counts in the cost
        except sangar.Refusal:
            return
        ended = process_time()
        if large.dice.rolled != small.dice.rolled:
            return
        yield order.split()[0], between - began, ended - between


def compare(game: str, bot: str, seeds: range, most: int) -> str:
    times: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for seed in seeds:
        for verb, *seconds in costs(game, bot, seed, most):
            for name in ("any order", verb):
                times[name].append((seconds[0], seconds[1]))
    lines = [f"{game:14}{'orders':>8}{'us, once':>12}{'us, tenfold':>14}{'ratio':>8}"]
    for verb, pairs in sorted(times.items(), key=lambda item: -len(item[1])):
        small, large = (1e6 * fmean(column) for column in zip(*pairs, strict=True))
        if len(pairs) >= FEWEST_TO_COMPARE:
            lines.append(f"  {verb:12}{len(pairs):8}{small:12.0f}{large:14.0f}{large / small:8.2f}")
    return "\n".join(lines)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5, help="each plays one seed")
    parser.add_argument("--orders", type=int, default=5000, help="the most to play in a round")
    parser.add_argument("--bot", default="regular")
    given = parser.parse_args(arguments)
    try:
        for game in LAYOUTS:
            print(compare(game, given.bot, range(given.rounds), given.orders), flush=True)
    except sangar.SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
