"""The speed of both games on one core, beside python-chess playing at random in the same run.

python benchmarks/speed.py [--rounds 10] [--bot regular]

Each round plays chess and then each game, so that a busy machine slows all alike. Every game and
every replay reads its scenario afresh, untimed, so the rules start with empty caches. Over The
Top's bots keep what they have learnt of the ground from game to game, as they do in a simulation.
"""

import argparse
import gc
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import chess

import sangar

SCENARIOS = Path(__file__).parent / "scenarios"
CHESS_GAMES = 20
COPIES = 20_000


class Costs(NamedTuple):
    """Seconds of CPU for one of each."""

    order: float
    game: float
    copy: float


class Meter:
    def __init__(self) -> None:
        self._seconds: Counter[str] = Counter()
        self._counts: Counter[str] = Counter()

    def add(self, cost: str, seconds: float, count: int = 1) -> None:
        self._seconds[cost] += seconds
        self._counts[cost] += count

    def copies(self, copy: Callable[[], object]) -> None:
        began = process_time()
        for _ in range(COPIES):
            copy()
        self.add("copy", process_time() - began, COPIES)

    def costs(self) -> Costs:
        return Costs(*(self._seconds[cost] / self._counts[cost] for cost in Costs._fields))


def play_chess(meter: Meter, seed: int) -> None:
    random = Random(seed)
    gc.collect()
    for _ in range(CHESS_GAMES):
        board, began = chess.Board(), process_time()
        while not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        seconds = process_time() - began
        meter.add("game", seconds)
        meter.add("order", seconds, board.ply())
    for _ in range(board.ply() // 2):
        board.pop()
    meter.copies(partial(board.copy, stack=False))


def play_sangar(meter: Meter, scenario: Path, bot: str, seed: int) -> None:
    match, orders = sangar.start(scenario, seed=seed), []
    bots = {side: sangar.bot(bot, f"{seed}/{side}") for side in match.summary()["score"]}
    began = process_time()
    while match.to_act is not None:
        orders.append(bots[match.to_act].choose(match))
        match.order(orders[-1])
    meter.add("game", process_time() - began)
    if any(each.failures for each in bots.values()):
        raise SystemExit(f"{bot} failed in {scenario.name} with seed {seed}.")

    replay, middle = sangar.start(scenario, seed=seed), len(orders) // 2
    gc.collect()  # or the replay would pay for clearing up after the bots
    for half in (orders[:middle], orders[middle:]):
        position, began = replay.copy(), process_time()
        for order in half:
            replay.order(order)
        meter.add("order", process_time() - began, len(half))
    meter.copies(partial(position.copy))  # wrapped as the board's is
    if replay.summary() != match.summary():
        raise SystemExit(f"{scenario.name} replayed differently with seed {seed}.")


def measure(bot: str, seeds: range) -> dict[str, Costs]:
    scenarios = sorted(SCENARIOS.glob("*.toml"))
    meters = {name: Meter() for name in ("chess", *(path.stem for path in scenarios))}
    for seed in seeds:
        for path in scenarios:
            play_chess(meters["chess"], seed)
            play_sangar(meters[path.stem], path, bot, seed)
    return {name: meter.costs() for name, meter in meters.items()}


def report(costs: dict[str, Costs]) -> str:
    ruler = costs["chess"]
    rows: dict[str, Callable[[Costs], str]] = {
        "orders a second, as a share of chess": lambda of: f"{ruler.order / of.order:.2f}",
        "a game, in games of chess": lambda of: f"{of.game / ruler.game:.1f}",
        "a copy, in copies of a chess board": lambda of: f"{of.copy / ruler.copy:.2f}",
        "orders a second": lambda of: f"{1 / of.order:.0f}",
        "seconds a game": lambda of: f"{of.game:.3f}",
        "microseconds a copy": lambda of: f"{1e6 * of.copy:.2f}",
    }
    table = [["", *costs], *([name, *map(cell, costs.values())] for name, cell in rows.items())]
    return "\n".join(f"{name:38}" + "".join(f"{c:>14}" for c in cells) for name, *cells in table)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10, help="each plays one seed")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--bot", default="regular")
    given = parser.parse_args(arguments)
    if given.rounds < 1:
        parser.error("--rounds must be 1 or more")
    try:
        print(report(measure(given.bot, range(given.first_seed, given.first_seed + given.rounds))))
    except sangar.SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
