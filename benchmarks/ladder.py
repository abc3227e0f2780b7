"""Play one bot against another, over both sides of each seed, and print how it did.

python benchmarks/ladder.py recruit random benchmarks/scenarios/over-the-top.toml --seeds 100
python benchmarks/ladder.py veteran regular girba --seeds 30 --minutes 20
python benchmarks/ladder.py regular passer crater-field
python benchmarks/ladder.py regular recruit raid --fog
python benchmarks/ladder.py veteran regular desert-{900..909} --seeds 1
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from threading import Event, Timer

from sangar import catalog
from sangar.core import SangarError
from sangar.simulation import Batch, Totals, Variant, intervals, results
from sangar.simulation.totals import Series


@dataclass
class Ladder:
    """In each scenario's first series the bot has the first side, and in the second the other."""

    seeds: range
    totals: list[Totals] = field(default_factory=list)
    thinking: list[float] = field(default_factory=list)
    """The bot's seconds for each whole phase or segment."""
    turns: int = 0
    complete: bool = True

    def seats(self) -> Iterator[tuple[Series, str, str]]:
        """Each series, with the bot's side and its opponent's."""
        for totals in self.totals:
            for n, series in enumerate(totals.series):
                yield series, series.sides[n], series.sides[1 - n]

    def ends(self, side: str | None = None) -> Counter[str]:
        counts: Counter[str] = Counter()
        for series, ours, theirs in self.seats():
            if side in (None, ours):
                names = {ours: "won", theirs: "lost", "draw": "drawn"}
                counts.update(names.get(end.result, "unfinished") for end in series.outcomes)
        return counts


def play_ladder(
    bots: tuple[str, str],
    scenarios: Sequence[str],
    seeds: range,
    minutes: float = 20,
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    fog: bool = False,
) -> Ladder:
    """Play each seed from both sides, until the scenarios or the minutes run out, or Ctrl-C."""
    ladder, stop = Ladder(seeds), Event()
    timer = Timer(60 * minutes, stop.set)
    timer.start()
    try:
        with suppress(KeyboardInterrupt):
            for scenario in scenarios:
                ladder.complete = False
                batch = _both_sides(bots, scenario, seeds, fog=fog)
                ladder.totals.append(totals := Totals(batch))
                for result in results(batch, jobs=jobs, scheduler=scheduler, stop=stop):
                    totals.add(result)
                    ladder.thinking += result.thinking[totals.first.sides[result.variant]]
                    ladder.turns += result.outcome.turns
                if not totals.complete:
                    break
                ladder.complete = True
    finally:
        timer.cancel()
    return ladder


def _both_sides(bots: tuple[str, str], scenario: str, seeds: range, *, fog: bool) -> Batch:
    document = catalog.find_scenario(scenario)
    if fog:
        document = catalog.with_rules(document, {"fog_of_war": True})
    game = catalog.read_scenario(document)
    return Batch((Variant("", game, bots), Variant("", game, (bots[1], bots[0]))), seeds)


def report(ladder: Ladder) -> str:
    ends, seats = ladder.ends(), list(ladder.seats())
    if not (games := ends.total()):
        return "No seed was played from both sides in the time."
    orders: Counter[str] = Counter()
    for series, ours, _ in seats:
        orders.update({verb: n for (side, verb), n in series.stats.orders.items() if side == ours})
    failures = [sum(seat[0].failures(seat[n]) for seat in seats) for n in (1, 2)]
    times = sorted(ladder.thinking) or [0]
    played = [totals for totals in ladder.totals if totals.first.games]
    seeds = ladder.seeds[: played[0].first.games]
    by_side = {ours: ladder.ends(ours) for _, ours, _ in seats}
    lines = {
        "seeds": f"{seeds[0]} to {seeds[-1]}, in {sum(each.seconds for each in played):.0f} s"
        + (f", on {len(played)} scenarios" if played[1:] else "")
        + ("" if ladder.complete else "; stopped early"),
        "games": f"{games}: {ends['won']} won, {ends['drawn']} drawn, {ends['lost']} lost"
        + (f", {ends['unfinished']} unfinished" if ends["unfinished"] else ""),
        "points": _share((games + ends["won"] - ends["lost"]) / 2, games),
        "wins": _share(ends["won"], games),
        "by side": "; ".join(
            f"as {side} {found['won']} won, {found['lost']} lost" for side, found in by_side.items()
        ),
        "failures": f"{failures[0]}, and the opponent {failures[1]}",
        "orders": ", ".join(f"{verb} {count}" for verb, count in orders.most_common()),
        "time": f"{sum(times) / ladder.turns:.2f} s of CPU a turn; 95% of its {len(times)} phases"
        f" or segments within {times[ceil(0.95 * len(times)) - 1]:.2f} s,"
        f" the slowest {times[-1]:.2f} s",
    }
    return "\n".join(f"{name:9}{line}" for name, line in lines.items())


def _share(some: float, games: int) -> str:
    return "{:.1%} (95% interval {:.1%} to {:.1%})".format(*intervals.share(some, games))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot")
    parser.add_argument("opponent", help="a bot, or passer")
    parser.add_argument("scenarios", nargs="+", help="built-in scenarios or files")
    parser.add_argument(
        "--seeds", type=int, default=20, help="each makes two games of each scenario"
    )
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
            bots, given.scenarios, seeds, given.minutes, given.jobs, given.scheduler, fog=given.fog
        )
        print(report(ladder))
    except SangarError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
