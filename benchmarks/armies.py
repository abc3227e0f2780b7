"""Test the prices of an Over The Top list, by games between `regular` bots.

python -m benchmarks.armies fit --games 200 --records runs
python -m benchmarks.armies search --games 200 --records runs
python -m benchmarks.armies duel company "8 infantry+machine-gun" --list printed --games 40

`fit` plays random armies and estimates what each type is worth. `search` looks for the army that
does best against the field. `duel` plays two armies on seeds that the others never use. An army is
written out, or is a ready-made one's id, `field`, `recruit` or `veteran` (what those levels buy).
Runs with the same `--records` add together. Start a new folder when rules, values or bots change;
a change of prices outdates only the duels.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from benchmarks.balance import table
from sangar import catalog
from sangar.core import Dice, Match, Plan, SangarError, odds
from sangar.files.document import Document
from sangar.games.over_the_top.armies import filled, ready_made
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.files.scenario import read_purchases, unit_entry
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.game import OverTheTop
from sangar.games.over_the_top.rules.army import USUAL_POINTS, Purchase, Unit, cost
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.shooting import Volley
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import TypeList, UnitType
from sangar.games.over_the_top.rules.victory import score
from sangar.games.over_the_top.views import army_builder
from sangar.simulation import intervals

GROUNDS = ("crater-field", "ruined-village", "shattered-wood", "table-4")
"""Trenches, a village, a wood and farmland."""
FIRST_SEED = {"fit": 0, "search": 100_000, "duel": 200_000}
LEADER = "leader"
NOISE, MARGIN_PER_POINT = 0.55, 0.004
"""About the spread of the margin between two given armies, and what a point adds to it."""
ROUND = 8

Army = Sequence[Purchase]


class Game(NamedTuple):
    """One line of the records. `points` and `margin` are those of the first army."""

    step: str
    label: str
    ground: str
    seed: int
    armies: tuple[str, str]
    points: float
    margin: float
    """From -1 to 1, by the result, the objectives and the losses. It varies less than `points`."""
    luck: float
    """The points by which the dice of volleys and melees favoured it. The mean is 0."""


def written(army: Army) -> str:
    units = Counter(
        "+".join([unit.type.id, *[LEADER] * unit.leader, *sorted(arm.id for arm in unit.teams)])
        + (f"/{unit.size}" if unit.missing else "")
        for unit in army
    )
    return ", ".join(f"{n} {unit}" for unit, n in sorted(units.items()))


def read(text: str, types: TypeList) -> list[Purchase]:
    """Reads `2 infantry+leader+sniper, 1 light/4`, where 4 is the strength."""
    entries = []
    for part in text.split(","):
        count, _, unit = part.strip().rpartition(" ")
        unit, _, strength = unit.partition("/")
        kind, *extras = unit.split("+")
        teams = [extra for extra in extras if extra != LEADER]
        entry = {"type": kind, "leader": LEADER in extras, "teams": teams}
        entries += [entry | ({"strength": int(strength)} if strength else {})] * int(count or 1)
    return read_purchases(entries, types)


def random_unit(kind: UnitType, types: TypeList, random: Random) -> Purchase:
    weapons = types.weapons_for(kind)
    while True:
        count = kind.most_teams if random.random() < 0.8 else random.randint(0, kind.most_teams)
        choices = random.choices(weapons, k=random.randint(1, 2)) if weapons else []
        teams = tuple(random.choices(choices, k=count)) if choices else ()
        unit = Purchase(kind, kind.may_have_leader and random.random() < 0.5, teams)
        if not unit.faults():
            return unit


def army_of(units: Army, types: TypeList, points: int, random: Random) -> list[Purchase]:
    """About equal points of each of the units, and whatever the rest will buy."""
    army: list[Purchase] = []
    while affordable := [unit for unit in units if cost(army) + unit.points <= points]:
        army.append(min(affordable, key=lambda unit: (army.count(unit) + 0.5) * unit.points))
    return filled(types, army, points, random)


def field_army(types: TypeList, points: int, random: Random) -> list[Purchase]:
    """Two to four types at random, each equipped at random."""
    kinds = random.sample([*types.units.values()], min(random.randint(2, 4), len(types.units)))
    return army_of([random_unit(kind, types, random) for kind in kinds], types, points, random)


@cache
def _ground(name: str, list_id: str) -> Document:
    document = catalog.find_scenario(name)
    return replace(document, data=document.data | {"list": list_id})


def played(game: OverTheTop, seed: int, us: str) -> tuple[float, float, float]:
    """One side's points, margin and luck."""
    match, them, luck = Match.begin(game, Dice.seeded(seed)), game.scenario.enemy_of(us), 0.0
    bots = {side: catalog.bot("regular", f"{seed}/{side}") for side in game.sides}
    while side := match.to_act:
        units, order = match.state.units, bots[side].decide(match)
        expected = _expected_losses(match.plan(order)) if order.verb in ("shoot", "charge") else {}
        match.order(order)
        for id, mean in expected.items():
            surprise = units[id].strength - match.state.units[id].strength - mean
            luck += surprise * figure_cost(units[id]) * (1 if units[id].side == them else -1)
    end = match.state
    won, points = {us: 1.0, them: 0.0}.get(end.result, 0.5), score(end)
    held = (points[us] - points[them]) / (sum(o.points for o in game.scenario.objectives) or 1)
    lead = _share_left(end, us) - _share_left(end, them)
    return won, round((2 * won - 1 + held) / 4 + lead / 2, 3), round(luck, 1)


def figure_cost(unit: Unit) -> float:
    return unit.bought.points / unit.bought.size


def _share_left(state: State, side: str) -> float:
    army = [unit for unit in state.units.values() if unit.side == side]
    return sum(figure_cost(unit) * unit.strength for unit in army) / cost(u.bought for u in army)


def _expected_losses(plan: Plan[State]) -> dict[str, float]:
    if isinstance(plan, Charge):
        melee = plan.melee
        return {
            melee.charger.id: float(odds.mean(melee.charger_losses())),
            melee.defender.id: float(odds.mean(melee.defender_losses())),
        }
    return {plan.target.id: float(odds.mean(plan.odds()))} if isinstance(plan, Volley) else {}


class Runs:
    """The games played with one list, in this run and in earlier ones."""

    def __init__(self, types: TypeList, grounds: Sequence[str], folder: Path | None) -> None:
        self.types, self.grounds = types, grounds
        self.file = folder and folder / f"{types.id}.jsonl"
        lines = self.file.read_text().splitlines() if self.file and self.file.exists() else []
        self.games = [Game(*json.loads(line)) for line in lines]

    def of(self, step: str) -> list[Game]:
        return [game for game in self.games if game.step == step]

    def seeds(self, step: str, count: int) -> range:
        """The next ones that the step has not used."""
        first = max((g.seed + 1 for g in self.of(step)), default=FIRST_SEED[step])
        return range(first, first + count)

    def ground(self, seed: int) -> str:
        return self.grounds[seed // 2 % len(self.grounds)]

    def army(self, name: str, seed: int, place: int) -> list[Purchase]:
        types, random = self.types, Random(f"{seed}/{place}")
        if name == "field":
            return field_army(types, USUAL_POINTS, random)
        if name in ("recruit", "veteran"):
            data = _ground(self.ground(seed), types.id).data
            side = list(data["sides"])[(seed + place) % 2]
            return read_purchases(army_builder.bought(data, side, random, name), types)
        if name in ready_made_for(types).styles:
            return ready_made(types, USUAL_POINTS, name)
        return read(name, types)

    def play(self, step: str, label: str, seed: int, armies: tuple[Army, Army]) -> None:
        """The armies change sides with each seed, and the ground changes with every second."""
        document = _ground(self.ground(seed), self.types.id)
        sides = list(document.data["sides"])[:: -1 if seed % 2 else 1]
        points = max(USUAL_POINTS, *map(cost, armies))
        for side, army in zip(sides, armies, strict=True):
            units = [unit_entry(unit) for unit in army]
            document = catalog.with_army(document, side, units=units, points=points)
        result = played(catalog.read_scenario(document), seed, sides[0])
        texts = written(armies[0]), written(armies[1])
        self.games.append(Game(step, label, self.ground(seed), seed, texts, *result))
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("a") as file:
                print(json.dumps(self.games[-1]), file=file)


def play_at_random(runs: Runs, games: int) -> None:
    """The budgets differ, or the games would not show what a point is worth."""
    for seed in sorted(runs.seeds("fit", games), key=runs.ground):  # the bots' caches then hit
        random = Random(seed)
        ours, theirs = (field_army(runs.types, random.randint(410, 560), random) for _ in "ab")
        runs.play("fit", "", seed, (ours, theirs))


def counts(army: Army) -> Counter[str]:
    """Its leaders, its units of each type, and its teams with each weapon."""
    found: Counter[str] = Counter()
    for unit in army:
        found.update({unit.type.id: unit.size / unit.type.size, LEADER: unit.leader})
        found.update(weapon.id for weapon in unit.teams)
    return found


def prices(types: TypeList) -> dict[str, int]:
    leader = next(iter(types.units.values())).leader_points
    return {id: kind.points for id, kind in types.limitable.items()} | {LEADER: leader}


class Model:
    """A Bayesian regression of the margin on what each army has, over all but the duels.

    With `mixtures`, a weapon's worth may depend on its unit, and a type's on how many there are.
    It then starts from the belief that the prices are roughly right; otherwise they hardly count.
    """

    def __init__(self, runs: Runs, *, mixtures: bool) -> None:
        types = runs.types
        self.prices = prices(types)
        self.pairs = [
            (kind, weapon)
            for kind in types.units.values()
            for weapon in types.weapons_for(kind)
            if mixtures
        ]
        self.squared = [*types.limitable] * mixtures
        self.most = {id: USUAL_POINTS / kind.points for id, kind in types.units.items()}
        self.most |= dict.fromkeys(types.team_weapons, 25)
        games = [game for game in runs.games if game.step != "duel"]
        armies = [[read(text, types) for text in game.armies] for game in games]
        price, others = np.array([*self.prices.values()]), len(self.pairs) + len(self.squared)
        doubt = 0.25 * price + 3 if mixtures else np.full(len(price), 100)
        spread = np.r_[doubt, [3] * len(self.pairs), [50] * len(self.squared)] * MARGIN_PER_POINT
        prior = np.r_[price, np.zeros(others)] * MARGIN_PER_POINT
        x = np.array([self.terms(ours) - self.terms(theirs) for ours, theirs in armies])
        x = x.reshape(-1, len(prior))
        y = np.array([game.margin - MARGIN_PER_POINT * game.luck for game in games])
        self.covariance = np.linalg.inv(x.T @ x / NOISE**2 + np.diag(spread**-2))
        self.weights = prior + self.covariance @ x.T @ (y - x @ prior) / NOISE**2
        self.games = len(games)
        field = (field_army(types, USUAL_POINTS, Random(n)) for n in range(200))
        self.field = np.mean([*map(self.terms, field)], axis=0)

    def terms(self, army: Army) -> np.ndarray:
        found = counts(army)
        return np.array(
            [found[id] for id in self.prices]
            + [sum(u.teams.count(arm) for u in army if u.type is kind) for kind, arm in self.pairs]
            + [(found[id] / self.most[id]) ** 2 for id in self.squared]
        )


def worths(runs: Runs) -> Iterator[Sequence[object]]:
    """Scaled so that the field's armies are worth what they cost."""
    model = Model(runs, mixtures=False)
    price = np.array([*model.prices.values()])
    draws = np.random.default_rng(0).multivariate_normal(model.weights, model.covariance, 2000)
    scaled = draws * (model.field @ price / (draws @ model.field))[:, None]
    yield "Type", "Price", f"Worth, from {model.games} games"
    for id, quantiles in zip(
        model.prices, np.percentile(scaled, [50, 2.5, 97.5], 0).T, strict=True
    ):
        yield f"`{id}`", model.prices[id], "{:.0f} ({:.0f} to {:.0f})".format(*quantiles)


def candidates(types: TypeList, count: int) -> list[list[Purchase]]:
    """Armies of one to three kinds of unit, and the ready-made ones."""
    random, kinds = Random(0), [*types.units.values()]
    armies = [ready_made(types, USUAL_POINTS, style) for style in ready_made_for(types).styles]
    for n in range(count):
        units = [random_unit(random.choice(kinds), types, random) for _ in range(1 + n % 3)]
        armies.append(army_of(units, types, USUAL_POINTS, random))
    return list({written(army): army for army in armies}.values())


def search(runs: Runs, games: int, armies: Sequence[Army]) -> None:
    """Thompson sampling: each round plays the armies that are best in draws from the model."""
    terms, seeds = None, sorted(runs.seeds("search", games), key=runs.ground)
    for start in range(0, games, ROUND):
        model = Model(runs, mixtures=True)
        terms = np.array([*map(model.terms, armies)]) if terms is None else terms
        for seed in seeds[start : start + ROUND]:
            draw = np.random.default_rng(seed).multivariate_normal(model.weights, model.covariance)
            best = armies[int(np.argmax(terms @ draw))]
            runs.play("search", "", seed, (best, runs.army("field", seed, 1)))


def best_armies(runs: Runs, armies: Sequence[Army]) -> Iterator[Sequence[object]]:
    """The best of all by the model, and then the best that is built on each type."""
    model = Model(runs, mixtures=True)
    leads = np.array([*map(model.terms, armies)]) - model.field
    ranked = [(armies[n], leads[n]) for n in np.argsort(-leads @ model.weights)]

    def row(title: str, army: Army, lead: np.ndarray) -> Sequence[object]:
        mean, half = lead @ model.weights, intervals.Z * sqrt(lead @ model.covariance @ lead)
        shares = (NormalDist(0, NOISE).cdf(mean + n * half) for n in (0, -1, 1))
        return title, written(army), "{:.0%} ({:.0%} to {:.0%})".format(*shares)

    yield "Best", "Army", f"Share expected against the field, from {model.games} games"
    yield from (row("of all", *entry) for entry in ranked[:3])
    for id in runs.types.limitable:
        if entry := next((entry for entry in ranked if counts(entry[0])[id] >= 2), None):
            yield row(f"with 2 or more `{id}`", *entry)


def duel(runs: Runs, games: int, ours: str, theirs: str) -> None:
    label = f"{ours} against {theirs}"
    for seed in sorted(runs.seeds("duel", games), key=runs.ground):
        runs.play("duel", label, seed, (runs.army(ours, seed, 0), runs.army(theirs, seed, 1)))


def duels(runs: Runs) -> Iterator[Sequence[object]]:
    yield "Duel", "Won, drawn, lost", "Share of points"
    for label in dict.fromkeys(game.label for game in runs.of("duel")):
        points = [game.points for game in runs.of("duel") if game.label == label]
        share = "{:.0%} ({:.0%} to {:.0%})".format(*intervals.share(sum(points), len(points)))
        yield label, ", ".join(str(points.count(n)) for n in (1, 0.5, 0)), share


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=FIRST_SEED)
    parser.add_argument("armies", nargs="*", help="the two of a duel")
    parser.add_argument("--list", choices=LISTS, default="1917")
    parser.add_argument("--games", type=int, default=40, help="with 0, it only reports")
    parser.add_argument("--candidates", type=int, default=3000, help="armies to search among")
    parser.add_argument("--grounds", nargs="+", default=GROUNDS, help="scenarios")
    parser.add_argument("--records", type=Path, help="a folder that keeps each game's result")
    given = parser.parse_args(arguments)
    if len(given.armies) != 2 * (given.step == "duel"):
        parser.error("a duel takes two armies, and the other steps none")
    if min(given.games, given.candidates) < 0:
        parser.error("--games and --candidates cannot be negative")
    try:
        runs = Runs(built_in(given.list), given.grounds, given.records)
        if given.step == "fit":
            play_at_random(runs, given.games)
            print(table(worths(runs)))
        elif given.step == "search":
            armies = candidates(runs.types, given.candidates)
            search(runs, given.games, armies)
            print(table(best_armies(runs, armies)))
        else:
            duel(runs, given.games, *given.armies)
            print(table(duels(runs)))
    except (SangarError, OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
