"""Play generated trench attacks between `regular`s, one game on each, and print their balance.

python -m benchmarks.trenches --games 100 --first-seed 10000
"""

import argparse

from benchmarks.balance import MOST_DRAWS, table
from benchmarks.desert import meets_the_aim, percent
from sangar import catalog
from sangar.simulation.batch import MOST_ORDERS, USUAL_BOTS
from sangar.simulation.single_game import Outcome, Task, play, release


def played(seed: int) -> tuple[Outcome, str]:
    """With the attacker. The seed makes the battle, the dice and the bots' choices."""
    game = catalog.read_scenario(catalog.find_scenario(f"trench-{seed}"))
    task = Task(0, catalog.text_of(game), USUAL_BOTS, seed, MOST_ORDERS, release())
    return play(task).outcome, game.sides[1]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args(arguments)
    if given.games < 1:
        parser.error("--games must be 1 or more")
    games = [played(given.first_seed + n) for n in range(given.games)]
    points = [outcome.points(attacker) for outcome, attacker in games]
    is_met = meets_the_aim(points) and points.count(0.5) < MOST_DRAWS * len(points)
    row = (*map(points.count, (1, 0.5, 0)), percent(points), "met" if is_met else "missed")
    print(table([("Won", "Drawn", "Lost", "Attacker's share", "Aim"), row]))
    failures = sum(sum(outcome.failures.values()) for outcome, _ in games)
    print(f"\nOrders that a bot failed to give: {failures}.")


if __name__ == "__main__":
    main()
