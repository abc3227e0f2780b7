"""The memory of one of `sangar simulate`'s workers, as it plays game after game.

python benchmarks/memory.py [SCENARIO...] [--games 200] [--bot regular]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import psutil

from sangar import catalog
from sangar.core import SangarError
from sangar.simulation import Batch, results

BENCH = sorted(map(str, (Path(__file__).parent / "scenarios").glob("*.toml")))
READINGS = 10


def megabytes(scenario: str, bot: str, games: int) -> Iterator[float]:
    """The worker's resident size after each game."""
    batch = Batch.of(catalog.find_scenario(scenario), games=games, bots=(bot, bot))
    others, worker = set(psutil.Process().children()), None
    for _ in results(batch, jobs=1):
        # Only ever the first worker, since a fresh one would hide a leak.
        (worker,) = [worker] if worker else set(psutil.Process().children()) - others
        yield worker.memory_info().rss / 1e6


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=BENCH, help="by default, the bench's")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--bot", default="regular")
    given = parser.parse_args(arguments)
    if given.games < 1:
        parser.error("--games must be 1 or more")
    try:
        for scenario in given.scenarios:
            print(Path(scenario).stem)
            sizes = []
            for games, size in enumerate(megabytes(scenario, given.bot, given.games), 1):
                sizes.append(size)
                if games == 1 or games % max(given.games // READINGS, 1) == 0:
                    print(f"  after game {games:<5}{size:7.1f} MB", flush=True)
            growth = sizes[-1] - sizes[(len(sizes) - 1) // 2]
            print(f"  at most {max(sizes):.1f} MB; {growth:+.1f} MB over the second half")
    except SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
