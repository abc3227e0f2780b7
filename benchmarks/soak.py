"""Random games of every scenario, under random options, with the conformance checks on.

python -m benchmarks.soak [SCENARIO...] [--minutes 20] [--jobs 2] [--seed 0] [--games N]

Each scenario is then played again by teams, with an umpire who acts at random. Of a campaign, one
battle is played, after earlier ones with random results and losses.

Each game has the next seed, which alone decides its scenario, options, armies, dice and orders.
So `--seed N --games 1` repeats one. The games under way when the time is up are finished.
"""

import argparse
import json
import time
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, islice, takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

import sangar
from sangar import campaigns, catalog
from sangar.campaigns import Progress, SavedCampaign, saves
from sangar.core import Dice, JsonObject, Match
from sangar.files.document import Document
from tests.campaigns.chance import before_any_battle
from tests.conformance.checks import CHECKS
from tests.conformance.club_play import play_at_a_club
from tests.conformance.playing import FOLDER, WITH_EVENTS, Playthrough, play, position
from tests.conformance.umpiring import assert_on_record

GENERATED = "generated"
_GENERATORS = [one.id for game in catalog.GAMES.values() for one in game.generators]
SAMPLE = 12
"""The steps of each game at which the costly checks are made."""
POINTS = (30, 250, 500, 1000)

_EITHER = (False, True)
_NATIONS = ("british", "australian", "italian", "german")
OPTIONS: dict[str, dict[str, Sequence[object]]] = {
    "over-the-top": {
        "melee_hits_kill": _EITHER,
        "cover_removes": ("hits", "shots"),
        "army_breaks": _EITHER,
        "fog_of_war": _EITHER,
        "visibility": (None, None, 5, 30.5, 60),
    },
    "afrika-korps": {
        "surrender": _EITHER,
        "surrender_to_tanks": ("undisrupted", "any", "demoralised"),
        "prisoners_count": _EITHER,
        "manhandling": _EITHER,
        "limited_intelligence": _EITHER,
        "track_bonus": _EITHER,
        "roads": _EITHER,
        "tracks": _EITHER,
        "exit": _EITHER,
        "mixed_command": _EITHER,
        "marsh_modifier": range(-6, 7),
        "marsh_exactly_five": _EITHER,
        "visibility": (1, 3, 12, 12, 198),
        "night": _EITHER,
        "fog_of_war": _EITHER,
        "daybreak": (None, 1, 2, 5),
        "nightfall": (None, None, 2, 4),
        "night_visibility": (1, 2, 4),
        "sandstorm_from": (None, None, 1, 3),
        "sandstorm_until": (None, 3, 5),
        "smoke": _EITHER,
        "smoke_rounds": (1, 4, 99),
        "efficient": [[id for n, id in enumerate(_NATIONS) if k >> n & 1] for k in range(16)],
    },
}


class Outcome(NamedTuple):
    seed: int
    scenario: str
    orders: int
    failures: list[str]
    fog: bool = False
    club_entries: int = 0
    acts: int = 0


def every_scenario() -> list[str]:
    built_in = [scenario.id for scenario in sangar.scenarios()]
    files = [*sorted(FOLDER.glob("*.toml")), *WITH_EVENTS]
    return [*built_in, *map(str, files), *[GENERATED] * 3]


def options(game: str, random: Random) -> JsonObject:
    rules = {key: random.choice(values) for key, values in OPTIONS[game].items()}
    if game == "afrika-korps":  # these need another option, and are refused without it
        rules["nightfall" if rules["night"] else "daybreak"] = None
        rules["sandstorm_until"] = rules["sandstorm_from"] and rules["sandstorm_until"]
    return rules


def varied(scenario: str, seed: int) -> Document:
    """With every option drawn at random, and random armies where the players buy them."""
    random, document = Random(seed), catalog.find_scenario(scenario)
    definition = catalog.GAMES[document.data["game"]]
    document = catalog.with_rules(document, options(definition.id, random))
    if (builder := definition.army_builder) and len(buyers := builder.buyers(document.data)) == 2:
        data = definition.setup.switched(document.data, {"objectives": random.choice(_EITHER)})
        document = replace(document, data=data | {"points": random.choice(POINTS)})
        for side in buyers:
            units = builder.bought(document.data, side, random)
            document = catalog.with_army(document, side, units=units)
    return document


def check_campaign(saved: SavedCampaign, game: Playthrough) -> None:
    """It can be saved in the middle of the battle, and after it."""

    def reopened(saved: SavedCampaign, battle: JsonObject | None) -> SavedCampaign:
        data = json.loads(json.dumps(saves.written(saved, battle)))
        return saves.read(Document("save", data), catalog.open_save)

    step = game.sample[len(game.sample) // 2]
    assert position(reopened(saved, step.before.as_json()).match) == step.position
    after = saved.progress.after(saved.progress.record_of(saved.course.musters, game.end))
    course = saved.course.model_copy(update={"fought": [*after.fought], "musters": {}})
    again = reopened(SavedCampaign(after, course), None).progress
    assert (again.units, again.points, again.battle) == (after.units, after.points, after.battle)


def checked_game(scenarios: Sequence[str], seed: int) -> Outcome:
    scenario = scenarios[seed % len(scenarios)]
    scenario = f"{Random(seed).choice(_GENERATORS)}-{seed}" if scenario == GENERATED else scenario
    saved, failures, acts = None, [], []
    try:
        if document := campaigns.find_campaign(scenario):
            saved = before_any_battle(Progress.of(campaigns.read_campaign(document)), Random(seed))
            rules = saved.progress.game(saved.course.musters, saved.course.fog)
        else:
            rules = catalog.read_scenario(varied(scenario, seed))
        match = Match.begin(rules, Dice.seeded(seed))
        again, game = match.copy(), play(match, seed, sample=SAMPLE)
    except Exception:
        return Outcome(seed, scenario, 0, [f"in play\n{traceback.format_exc()}"])

    @contextmanager
    def noted(name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, pytest.fail.Exception):
            failures.append(f"{name}\n{traceback.format_exc()}")

    for check in CHECKS:
        with noted(check.__name__), TemporaryDirectory() as folder:
            check(game, Path(folder))
    if saved:
        with noted("in its campaign"):
            check_campaign(saved, game)
    else:
        with noted("with teams and an umpire"):
            acts = play_at_a_club(again, Random(seed))
            assert assert_on_record(again).umpired == bool(acts)
    fog = rules.fog is not None
    return Outcome(seed, scenario, len(game.steps), failures, fog, again.log.number, len(acts))


def outcomes(scenarios: Sequence[str], seeds: Iterator[int], jobs: int) -> Iterator[Outcome]:
    """A seed is taken only when a process is free for it."""
    if jobs == 1:
        yield from (checked_game(scenarios, seed) for seed in seeds)
        return
    with ProcessPoolExecutor(jobs) as pool:
        running: set[Future[Outcome]] = set()
        while True:
            free = islice(seeds, jobs - len(running))
            running |= {pool.submit(checked_game, scenarios, seed) for seed in free}
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "scenarios", nargs="*", help=f"ids, files, campaigns or {GENERATED}; by default, all"
    )
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--games", type=int, help="stop after so many")
    given = parser.parse_args(arguments)
    if given.minutes <= 0 or given.jobs < 1 or given.seed < 0 or (given.games or 0) < 0:
        parser.error("no number may be negative, and --minutes and --jobs must be more than 0")
    start, played = time.monotonic(), []
    in_time = takewhile(lambda _: time.monotonic() - start < given.minutes * 60, count(given.seed))
    seeds = islice(in_time, given.games)
    scenarios = given.scenarios or [*every_scenario(), *campaigns.built_in()]
    for outcome in outcomes(scenarios, seeds, given.jobs):
        played.append(outcome)
        name, verdict = Path(outcome.scenario).name, "FAILED" if outcome.failures else "ok"
        print(f"seed {outcome.seed:<6}{name:22}{outcome.orders:6} orders  {verdict}", flush=True)
        for failure in outcome.failures:
            again = " ".join([*given.scenarios, f"--seed {outcome.seed} --games 1"])
            print(f"{failure}To repeat it: python -m benchmarks.soak {again}", flush=True)
    failed = sorted(outcome.seed for outcome in played if outcome.failures)
    print(
        f"{sum(outcome.fog for outcome in played)} under fog of war;"
        f" {sum(outcome.club_entries > 0 for outcome in played)} played again by teams, with"
        f" {sum(outcome.club_entries for outcome in played)} entries"
        f" and {sum(outcome.acts for outcome in played)} acts of an umpire"
    )
    print(
        f"{len(played)} games of {len({outcome.scenario for outcome in played})} scenarios,"
        f" {sum(outcome.orders for outcome in played)} orders, {len(CHECKS)} checks of each game,"
        f" {(time.monotonic() - start) / 60:.1f} minutes: {len(failed)} failed",
        *failed,
    )
    return 1 if failed else 0


if __name__ == "__main__":
    raise SystemExit(main())
