"""Play generated Afrika Korps battles between `regular`s, and print each mission's balance.

python -m benchmarks.desert --games 100 --first-seed 10000
python -m benchmarks.desert raid convoy --size medium
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from time import process_time
from typing import NamedTuple

from benchmarks.balance import MOST_POINTS, table
from sangar import catalog
from sangar.games.afrika_korps.generator.battle import Battle
from sangar.games.afrika_korps.generator.battle_ids import SIZES
from sangar.games.afrika_korps.generator.missions import MISSIONS
from sangar.simulation.batch import MOST_ORDERS, USUAL_BOTS
from sangar.simulation.intervals import share
from sangar.simulation.single_game import Task, play, release


class Played(NamedTuple):
    attacker: float
    """1 for a win and a half for a draw, like `axis`."""
    axis: float
    failures: int


def played(mission: str, size: str, seed: int) -> Played:
    """The seed makes the battle, the dice and the bots' choices."""
    id = f"desert-{seed}-{size}-{mission}"
    scenario = catalog.text_of(catalog.read_scenario(catalog.find_scenario(id)))
    outcome = play(Task(0, scenario, USUAL_BOTS, seed, MOST_ORDERS, release())).outcome
    failures = sum(outcome.failures.values()) + (outcome.result is None)
    return Played(outcome.points(Battle(id).attacker), outcome.points("axis"), failures)


def percent(points: Sequence[float]) -> str:
    value, low, high = share(sum(points), len(points))
    return f"{value:.0%} ({100 * (low or 0):.0f} to {100 * (high or 1):.0f})"


def meets_the_aim(points: Sequence[float]) -> bool:
    return max(sum(points), len(points) - sum(points)) / len(points) <= MOST_POINTS


def rows(results: dict[str, list[Played]]) -> Iterator[Sequence[object]]:
    yield "Mission", "Won", "Drawn", "Lost", "Attacker's share", "Aim", "Axis share"
    for mission, games in results.items():
        points = [game.attacker for game in games]
        yield (
            f"`{mission}`",
            *(points.count(result) for result in (1, 0.5, 0)),
            percent(points),
            "met" if meets_the_aim(points) else "missed",
            percent([game.axis for game in games]),
        )


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("missions", nargs="*", help="all, if none is named")
    parser.add_argument("--games", type=int, default=100, help="of each")
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--size", choices=SIZES, default="small")
    given = parser.parse_args(arguments)
    if unknown := [mission for mission in given.missions if mission not in MISSIONS]:
        parser.error(f"not a mission: {', '.join(unknown)}")
    if given.games < 1 or not 0 <= given.first_seed <= 10**9 - given.games:
        parser.error("--games must be 1 or more, and seeds from 0 to 999999999")
    seeds = range(given.first_seed, given.first_seed + given.games)
    results = {
        mission: [played(mission, given.size, seed) for seed in seeds]
        for mission in given.missions or MISSIONS
    }
    games = [game for each in results.values() for game in each]
    print(table(rows(results)))
    print(f"\nFailed orders and unfinished games: {sum(game.failures for game in games)}.")
    print(f"Processor time for a game: {process_time() / len(games):.2f} s.")
    return int(not all(meets_the_aim([g.attacker for g in each]) for each in results.values()))


if __name__ == "__main__":
    sys.exit(main())
