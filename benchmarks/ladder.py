"""Play one bot against another, over both sides of each seed, and print how it did.

python benchmarks/ladder.py recruit random benchmarks/scenarios/over-the-top.toml --seeds 100
python benchmarks/ladder.py recruit passer no-mans-land
"""

import argparse
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, mean, quantiles
from time import process_time
from typing import Any

import sangar

PASSER = "passer"
PASSES = ("next", "pass", "hold all")
"""How each game says that a side does nothing."""


@dataclass
class Tally:
    """One bot's results, orders and thinking times."""

    results: Counter[str] = field(default_factory=Counter)
    orders: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    winners: Counter[str] = field(default_factory=Counter)


def player(name: str, seed: str) -> Callable[[sangar.Match[Any]], str]:
    """A bot, or a side that sets up as `recruit` does and then only passes."""
    if name != PASSER:
        return sangar.bot(name, seed).choose
    recruit = sangar.bot("recruit", seed)

    def passes(match: sangar.Match[Any]) -> str:
        for order in PASSES:
            with suppress(sangar.Refusal):
                match.preview(order)
                return order
        return recruit.choose(match)

    return passes


def ladder(bot: str, opponent: str, scenario: str, seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        for side in sangar.start(scenario, seed=seed).game.sides:
            match = sangar.start(scenario, seed=seed)
            ours, theirs = player(bot, f"{seed}/ours"), player(opponent, f"{seed}/theirs")
            while match.to_act is not None:
                match.order(_timed(ours, match, tally) if match.to_act == side else theirs(match))
            result = match.summary()["result"]
            tally.winners[result] += 1
            tally.results[{side: "wins", "draw": "draws"}.get(result, "losses")] += 1
    return tally


def _timed(
    choose: Callable[[sangar.Match[Any]], str], match: sangar.Match[Any], tally: Tally
) -> str:
    began = process_time()
    order = choose(match)
    tally.seconds.append(process_time() - began)
    tally.orders[order.split()[0]] += 1
    return order


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws make the true one a little narrower."""
    z2 = NormalDist().inv_cdf(0.975) ** 2
    half = sqrt(z2 * (games * share * (1 - share) + z2 / 4))
    middle = games * share + z2 / 2
    return max((middle - half) / (games + z2), 0), min((middle + half) / (games + z2), 1)


def report(tally: Tally) -> str:
    wins, draws, losses = (tally.results[key] for key in ("wins", "draws", "losses"))
    games = wins + draws + losses
    share = (wins + draws / 2) / games
    low, high = interval(share, games)
    orders = ", ".join(f"{kind} {count}" for kind, count in tally.orders.most_common())
    winners = ", ".join(f"{side} {count}" for side, count in sorted(tally.winners.items()))
    times = [1000 * seconds for seconds in tally.seconds]
    return (
        f"games   {games}: {wins} won, {draws} drawn, {losses} lost\n"
        f"points  {share:.1%} (95% interval {low:.1%} to {high:.1%})\n"
        f"sides   {winners}\n"
        f"orders  {orders}\n"
        f"time    {mean(times):.1f} ms an order; 99% within {quantiles(times, n=100)[-1]:.0f} ms,"
        f" slowest {max(times):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot")
    parser.add_argument("opponent", help=f"a bot, or {PASSER}")
    parser.add_argument("scenario", help="a built-in scenario or a file")
    parser.add_argument("--seeds", type=int, default=20, help="how many; each makes two games")
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    if given.seeds < 1:
        parser.error("--seeds must be 1 or more")
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    try:
        print(report(ladder(given.bot, given.opponent, given.scenario, seeds)))
    except sangar.SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
