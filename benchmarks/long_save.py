"""What saving, opening and verifying cost for each order, as a game gets longer and larger.

python -m benchmarks.long_save [--pieces 200] [--turns 200]

In each turn every piece is activated and moves one hex. Each game has a process of its own, and
the times are its processor time.
"""

import argparse
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

from sangar import catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.files.saves import read_save_file
from sangar.files.verification import verify

COLUMNS = 50
NATIONS = {"commonwealth": "british", "axis": "italian"}


class Costs(NamedTuple):
    """The four times are in microseconds for an order, and the sizes in bytes for an order."""

    orders: int
    play: float
    save: float
    load: float
    verify: float
    file: float
    memory: float


def marching(pieces: int, turns: int) -> Match[Any]:
    """A whole game between two armies that stay out of each other's sight."""

    def hex_of(side: str, n: int, turn: int) -> str:
        row = 2 * (n // COLUMNS) + (turn + 1) % 2 + (1 if side == "axis" else 60)
        return f"{n % COLUMNS + 1:02}{row:02}"

    each = range(pieces // 2)
    sides = {
        side: {
            "pieces": [
                {"id": f"{side}{n}", "nation": nation, "type": "INF", "at": hex_of(side, n, 1)}
                for n in each
            ]
        }
        for side, nation in NATIONS.items()
    }
    data = {"game": "afrika-korps", "turns": turns, "map": {"columns": COLUMNS, "rows": 80}}
    game = catalog.read_scenario(Document("march", data | {"sides": sides}))
    match = Match.begin(game, Dice.seeded(1))
    for turn in range(1, turns + 1):
        waiting = {side: iter(each) for side in sides}
        while (side := match.to_act) and match.state.turn == turn:
            if (n := next(waiting[side], None)) is None:
                match.order("pass")
                continue
            match.order(f"activate {side}{n}")
            match.order(f"move {side}{n} {hex_of(side, n, turn + 1)}")
            match.order("end")
    return match


def measure(pieces: int, turns: int) -> Costs:
    def timed(work: Callable[[], Any]) -> Any:
        before, result = process_time(), work()
        seconds.append(process_time() - before)
        return result

    seconds: list[float] = []
    idle = _peak_memory()
    with TemporaryDirectory() as folder:
        path, match = Path(folder, "game.json"), timed(lambda: marching(pieces, turns))
        orders, summary = match.log.number, match.summary()
        timed(lambda: match.save(path))
        match = None
        if timed(lambda: catalog.load(path)).summary() != summary:
            raise RuntimeError("the game has not come back")
        timed(lambda: verify(read_save_file(path), catalog.read_scenario))
        totals = [*(1e6 * each for each in seconds), path.stat().st_size, _peak_memory() - idle]
    return Costs(orders, *(total / orders for total in totals))


def _peak_memory() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pieces", type=int, default=200)
    parser.add_argument("--turns", type=int, default=200)
    given = parser.parse_args(arguments)
    pieces, turns = given.pieces, given.turns
    games = [(pieces // 10, turns), (pieces, turns // 10), (pieces, turns)]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        small, short, whole = costs = [pool.submit(measure, *game).result() for game in games]
    rows = {f"{p} pieces, {t} turns": cost for (p, t), cost in zip(games, costs, strict=True)}
    print(f"{'for each order':24}", *(f"{name:>8}" for name in Costs._fields))
    for title, cost in rows.items():
        print(f"{title:24}", *(f"{value:8.0f}" for value in cost))
    for title, base in (("ten times the pieces", small), ("ten times the turns", short)):
        print(f"{title:24}", *(f"{a / (b or 1):8.2f}" for a, b in zip(whole, base, strict=True)))


if __name__ == "__main__":
    main()
