"""How long a review takes, whether it finds planted blunders, and whether its mistakes are real.

python -m benchmarks.review time [SCENARIO...]
python -m benchmarks.review blunders [KIND...] [--games 5]
python -m benchmarks.review costs [SCENARIO...] [--trials 30]

`time` and `costs` review a careless `recruit` against `regular`. `costs` then plays each mistake
and its better order to the end of the game, on new dice, so that no model judges them.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, cycle, islice
from random import Random
from statistics import fmean, median
from time import process_time
from typing import Any, NamedTuple

from benchmarks.balance import table
from sangar import catalog
from sangar.core import Match, Refusal
from sangar.games.afrika_korps.rules.orders import MoveOrder
from sangar.games.over_the_top.rules.conditions import holder
from sangar.i18n import Wording
from sangar.interfaces.review import Work
from sangar.review import Review, account_of, analyse, finished, report
from sangar.review.budget import Budget
from sangar.review.mistakes import Mistake
from sangar.review.trials import Trial
from sangar.simulation.intervals import mean

CARELESS = 0.05
"""The share of `recruit`'s orders that are given at random."""
OPEN = 0.3, 0.9
"""A blunder is planted only where its side's chance is within these."""
PROOFS, LEAST_BLUNDER = 40, 0.2
"""It must cost this much of a win, in so many pairs of games played to their end."""
MOST_SEEDS = 100


def careless_game(scenario: str, seed: int) -> Match[Any]:
    fog = bool(catalog.find_scenario(scenario).data.get("fog_of_war_advised"))
    match, random = catalog.start(scenario, seed=seed, rules={"fog_of_war": fog}), Random(seed)
    weak = random.choice(match.game.sides)
    bots = {name: catalog.bot(name, seed) for name in ("random", "recruit", "regular")}
    while side := match.to_act:
        name = "regular" if side != weak else "random" if random.random() < CARELESS else "recruit"
        match.order(bots[name].decide(match))
    return match


def times(scenarios: Sequence[str]) -> None:
    rows = []
    for seed, scenario in enumerate(scenarios):
        match, began = careless_game(scenario, seed), process_time()
        review = finished(analyse(match))
        page = report(account_of(review, Wording("en")), Wording("en"), "", {})
        seconds = round(process_time() - began, 1)
        found = len(review.mistakes), review.unseen, len(page) // 1000
        rows.append((scenario, match.log.number, seconds, *found))
        print(*rows[-1], flush=True)
    print(table([("Scenario", "Orders", "CPU s", "Mistakes", "Unseen", "Report, kB"), *rows]))
    print(f"Median {median(row[2] for row in rows):.1f} s")


def costs(scenarios: Sequence[str], trials: int) -> None:
    rows: dict[str, list[tuple[float, float]]] = {game: [] for game in catalog.GAMES}
    for seed, scenario in enumerate(scenarios):
        match = careless_game(scenario, 100 + seed)
        for mistake in finished(analyse(match)).mistakes:
            rows[match.game.id].append((mistake.cost.mean, played_out(mistake, trials)))
            order = mistake.decision.step.entry.order[:30]
            print(scenario, order, *(f"{n:.3f}" for n in rows[match.game.id][-1]), flush=True)
    for game, pairs in rows.items():
        if len(pairs) > 1:
            said, (real, low, high) = fmean(a for a, _ in pairs), mean([b for _, b in pairs])
            print(f"{game}: {len(pairs)} mistakes were said to cost {said:.3f} each.", end=" ")
            print(f"Played out, they cost {real:.3f} ({low:.3f} to {high:.3f}).")


def played_out(mistake: Mistake, trials: int) -> float:
    decision, results = mistake.decision, []
    for line in (mistake.better.line, decision.played):
        for n in range(trials):
            trial = Trial(decision.known, decision.believed, f"end {n}", Budget(1, Work(0, 0)))
            trial.follow(line, 1000)
            trial.play_on(1000)
            results.append(trial.chance())
    return fmean(results[:trials]) - fmean(results[trials:])


def legal(match: Match[Any], verb: str) -> list[Any]:
    return [order for order in match.legal_orders() if order.verb == verb]


def _one_move(match: Match[Any], piece: Any, score: Callable[[int], float]) -> Iterator[list[str]]:
    """Activates an Afrika Korps piece and moves it to the hex that scores most, if above 0."""
    trial = match.fork(0)
    with suppress(Refusal):
        trial.order(f"activate {piece.id}")
        for hex in sorted(
            filter(lambda h: score(h) > 0, match.state.scenario.grid.centres), key=score
        )[::-1]:
            with suppress(Refusal):
                trial.plan(move := MoveOrder(piece.id, (hex,)))
                yield [f"activate {piece.id}", match.game.write(move), "end"]


def leaves_a_hex(match: Match[Any]) -> Iterator[list[str]]:
    """The only guard of an objective walks away late in the game, with a fresh enemy close by."""
    state, side = match.state, match.to_act
    if state.phase != "segment" or state.turn < state.scenario.turns - 1:
        return
    apart = state.scenario.grid.distance
    enemies = [
        p.at for p in state.army(state.scenario.enemy_of[side]) if _is_fit(p) and p.type.move
    ]
    for goal in state.scenario.objectives:
        guards = state.units(goal.hex, side)
        if (
            len(guards) == 1
            and _is_fit(guards[0])
            and any(apart(at, goal.hex) == 1 for at in enemies)
        ):
            yield from _one_move(match, guards[0], lambda h, at=goal.hex: apart(h, at) in (2, 3))


def drives_into_fire(match: Match[Any]) -> Iterator[list[str]]:
    """A truck with a unit aboard stops next to a fresh enemy."""
    state, side = match.state, match.to_act
    if state.phase != "segment":
        return
    enemies = [p.at for p in state.army(state.scenario.enemy_of[side]) if _is_fit(p)]
    apart = state.scenario.grid.distance
    for truck in (p for p in state.army(side) if p.type.kind == "truck" and not p.spent):
        if any(rider.type.is_unit for rider in state.passengers(truck)):
            near = {h for at in enemies for h in state.scenario.grid.neighbours[at]}
            far = all(apart(truck.at, at) > 3 for at in enemies)
            yield from _one_move(match, truck, lambda h, near=near, far=far: far and h in near)


def _is_fit(piece: Any) -> bool:
    return piece.type.is_combat and piece.state == "good" and not (piece.spent or piece.aboard)


def passes_a_turn(match: Match[Any]) -> Iterator[list[str]]:
    """A side that is behind on objectives passes all through the last turn but one."""
    state, side = match.state, match.to_act
    held = sum(state.control.get(goal.hex) == side for goal in state.scenario.objectives)
    is_behind = 2 * held < len(state.scenario.objectives)
    is_fresh = not any(piece.spent for piece in state.army(side))
    if (
        state.phase == "segment"
        and state.turn == state.scenario.turns - 1
        and is_fresh
        and is_behind
    ):
        yield ["pass"] * 100


def assaults_in_vain(match: Match[Any]) -> Iterator[list[str]]:
    for order in legal(match, "assault"):
        odds = match.preview(order).odds.items()
        ours, theirs = (sum(p for results, p in odds if "X" in results[n]) for n in (0, 1))
        if ours > 0.3 and theirs < ours / 3:
            yield [match.game.write(order)]


def leaves_an_area(match: Match[Any]) -> Iterator[list[str]]:
    """In the last turn, a unit gives up an objective."""
    state = match.state
    if state.turn < state.scenario.turns or state.acted:
        return
    for order in legal(match, "move"):
        trial = match.fork(0)
        trial.order(order)
        for goal in state.scenario.objectives:
            if holder(state, goal) == match.to_act != holder(trial.state, goal):
                yield [match.game.write(order), "next"]


def holds_its_fire(match: Match[Any]) -> Iterator[list[str]]:
    """A side ends its shooting phase with three figures or more to be expected."""
    best: dict[str, float] = {}
    for order in legal(match, "shoot"):
        kills = sum(n * chance for n, chance in match.preview(order).odds.items())
        best[order.unit] = max(best.get(order.unit, 0), kills)
    if sum(best.values()) >= 3 and not match.state.fired:
        yield ["next"]


class Kind(NamedTuple):
    game: str
    find: Callable[[Match[Any]], Iterator[list[str]]]
    last_turns: int = 5
    """It is planted in one of these, since an early one takes long to play out."""


KINDS = {
    "ak-leaves": Kind("afrika-korps", leaves_a_hex),
    "ak-passes": Kind("afrika-korps", passes_a_turn),
    "ak-truck": Kind("afrika-korps", drives_into_fire, last_turns=99),
    "ak-assault": Kind("afrika-korps", assaults_in_vain),
    "ott-leaves": Kind("over-the-top", leaves_an_area),
    "ott-holds-fire": Kind("over-the-top", holds_its_fire),
}


def play_out(match: Match[Any], orders: Sequence[str], seed: int) -> set[int]:
    """The side to act gives the orders within this turn, and `regular` the rest. Their numbers."""
    side, turn, bot = match.to_act, match.state.turn, catalog.bot("regular", seed)
    waiting, numbers = list(orders), set()
    while match.to_act:
        is_asked = match.to_act == side and match.state.phase != "opportunity"
        if waiting and is_asked and match.state.turn == turn:
            with suppress(Refusal):
                match.order(waiting.pop(0))
                numbers.add(match.log.number)
        else:
            match.order(bot.decide(match))
    return numbers


def is_costly(match: Match[Any], orders: Sequence[str]) -> bool:
    """By games played to their end, with and without the orders. It gives up early on most."""
    model, lost = catalog.GAMES[match.game.id].win_model, 0.0
    for n in range(1, PROOFS + 1):
        for given, sign in (([], 1), (orders, -1)):
            play_out(trial := match.fork(n), given, n)
            lost += sign * model.chance(trial.state, match.to_act)
        if n % 4 == 0 and lost / n < LEAST_BLUNDER:
            return False
    return True


def planted(kind: Kind, scenario: str, seed: int) -> tuple[Match[Any], str, set[int]] | None:
    """`regular` against itself but for one blunder. With its side, and its entries' numbers."""
    match, bot = (
        catalog.start(scenario, seed=seed, rules={"fog_of_war": False}),
        catalog.bot("regular", seed),
    )
    while side := match.to_act:
        orders = match.state.turn > match.state.scenario.turns - kind.last_turns and next(
            kind.find(match), None
        )
        if (
            orders
            and OPEN[0] < catalog.GAMES[kind.game].win_model.chance(match.state, side) < OPEN[1]
        ):
            return (
                (match, side, play_out(match, orders, seed)) if is_costly(match, orders) else None
            )
        match.order(bot.decide(match))
    return None


def rank_of(review: Review, side: str, numbers: set[int]) -> int | None:
    own = [m.decision.step.entry.number for m in review.mistakes if m.decision.side == side]
    return next((rank for rank, number in enumerate(own, 1) if number in numbers), None)


def blunders(kinds: Sequence[str], games: int, first_seed: int) -> None:
    rows = []
    for name in kinds:
        kind, ranks = KINDS[name], []
        ids = [s.id for s in catalog.scenarios() if s.game == kind.game and (s.minutes or 0) < 100]
        tries = islice(zip(cycle(ids), count(first_seed)), MOST_SEEDS)
        found = ((id, seed, game) for id, seed in tries if (game := planted(kind, id, seed)))
        for id, seed, (match, side, numbers) in islice(found, games):
            review = finished(analyse(match))
            ranks.append(rank_of(review, side, numbers))
            own = [f"{m.cost.mean:.2f}" for m in review.mistakes if m.decision.side == side]
            print(name, id, seed, "rank", ranks[-1], "costs", *own, flush=True)
        rows.append((name, len(ranks), ranks.count(1), len(ranks) - ranks.count(None)))
    print(table([("Blunder", "Games", "Ranked first", "In its side's three"), *rows]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["time", "blunders", "costs"])
    parser.add_argument("names", nargs="*", help="scenarios or kinds of blunder; by default, all")
    parser.add_argument("--games", type=int, default=5, help="for each kind of blunder")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--trials", type=int, default=30, help="of each order, to the end")
    given = parser.parse_args()
    scenarios = given.names or [scenario.id for scenario in catalog.scenarios()]
    if given.step == "blunders":
        blunders(given.names or list(KINDS), given.games, given.first_seed)
    elif given.step == "costs":
        costs(scenarios, given.trials)
    else:
        times(scenarios)


if __name__ == "__main__":
    main()
