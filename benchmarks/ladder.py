"""Play one bot against another, over both sides of each seed, and print how it did.

python benchmarks/ladder.py recruit random benchmarks/scenarios/over-the-top.toml --seeds 100
python benchmarks/ladder.py veteran regular girba --seeds 30 --minutes 20
python benchmarks/ladder.py regular passer crater-field
python benchmarks/ladder.py regular recruit raid --fog
"""

import argparse
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from threading import Event, Timer

from sangar import catalog
from sangar.core import SangarError
from sangar.simulation import Batch, Totals, Variant, intervals, results


@dataclass
class Ladder:
    """In the first series the bot has the first side, and in the second the other."""

    totals: Totals
    thinking: list[float]
    """The bot's seconds for each whole phase or segment."""

    def ends(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for n, series in enumerate(self.totals.series):
            names = {series.sides[n]: "won", series.sides[1 - n]: "lost", "draw": "drawn"}
            counts.update(names.get(end.result, "unfinished") for end in series.outcomes)
        return counts


def play_ladder(
    bots: tuple[str, str],
    scenario: str,
    seeds: range,
    minutes: float = 20,
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    fog: bool = False,
) -> Ladder:
    """Play each seed from both sides, until the seeds or the minutes run out, or Ctrl-C."""
    document = catalog.find_scenario(scenario)
    if fog:
        document = catalog.with_rules(document, {"fog_of_war": True})
    game = catalog.read_scenario(document)
    batch = Batch((Variant("", game, bots), Variant("", game, (bots[1], bots[0]))), seeds)
    ladder, stop = Ladder(Totals(batch), []), Event()
    timer = Timer(60 * minutes, stop.set)
    timer.start()
    try:
        with suppress(KeyboardInterrupt):
            for result in results(batch, jobs=jobs, scheduler=scheduler, stop=stop):
                ladder.totals.add(result)
                ladder.thinking += result.thinking[game.sides[result.variant]]
    finally:
        timer.cancel()
    return ladder


def report(ladder: Ladder) -> str:
    totals, ends = ladder.totals, ladder.ends()
    if not (games := ends.total()):
        return "No seed was played from both sides in the time."
    seats = [
        (series, series.sides[n], series.sides[1 - n]) for n, series in enumerate(totals.series)
    ]
    orders: Counter[str] = Counter()
    for series, ours, _ in seats:
        orders.update({verb: n for (side, verb), n in series.stats.orders.items() if side == ours})
    failures = [sum(seat[0].failures(seat[n]) for seat in seats) for n in (1, 2)]
    times = sorted(ladder.thinking) or [0]
    seeds = totals.batch.seeds[: totals.first.games]
    lines = {
        "seeds": f"{seeds[0]} to {seeds[-1]}, in {totals.seconds:.0f} s"
        + ("" if totals.complete else f"; stopped early, of {len(totals.batch.seeds)} seeds"),
        "games": f"{games}: {ends['won']} won, {ends['drawn']} drawn, {ends['lost']} lost"
        + (f", {ends['unfinished']} unfinished" if ends["unfinished"] else ""),
        "points": _share((games + ends["won"] - ends["lost"]) / 2, games),
        "wins": _share(ends["won"], games),
        "by side": "; ".join(
            f"as {ours} {series.ends[ours]} won, {series.ends[theirs]} lost"
            for series, ours, theirs in seats
        ),
        "failures": f"{failures[0]}, and the opponent {failures[1]}",
        "orders": ", ".join(f"{verb} {count}" for verb, count in orders.most_common()),
        "time": f"95% of its {len(ladder.thinking)} phases or segments within"
        f" {times[ceil(0.95 * len(times)) - 1]:.2f} s of CPU, the slowest {times[-1]:.2f} s",
    }
    return "\n".join(f"{name:9}{line}" for name, line in lines.items())


def _share(some: float, games: int) -> str:
    return "{:.1%} (95% interval {:.1%} to {:.1%})".format(*intervals.share(some, games))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot")
    parser.add_argument("opponent", help="a bot, or passer")
    parser.add_argument("scenario", help="a built-in scenario or a file")
    parser.add_argument("--seeds", type=int, default=20, help="how many; each makes two games")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--fog", action="store_true", help="play with fog of war")
    parser.add_argument("--minutes", type=float, default=20, help="then report what was played")
    parser.add_argument("--jobs", type=int, help="by default, one on each core")
    parser.add_argument("--scheduler", help="the address of a Dask cluster")
    given = parser.parse_args(arguments)
    if given.seeds < 1:
        parser.error("--seeds must be 1 or more")
    bots = given.bot, given.opponent
    seeds = range(given.first_seed, given.first_seed + given.seeds)
    try:
        ladder = play_ladder(
            bots, given.scenario, seeds, given.minutes, given.jobs, given.scheduler, fog=given.fog
        )
        print(report(ladder))
    except SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
