"""Play the built-in scenarios between bots, and print their balance and the rules that they used.

python benchmarks/balance.py --games 20
python benchmarks/balance.py girba serre --first-seed 10000 --records runs
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import sangar
from sangar import catalog, simulation
from sangar.core import JsonObject

MOST_POINTS, MOST_DRAWS = 0.65, 0.3
"""The aim: no side takes a greater share of the points, and a smaller share of games is drawn."""
ENDS_IN_DRAWS = "no-mans-land"
"""This scenario has the printed victory rule, so no limit is put on its draws."""

PRINTED = {
    "afrika-korps": {
        "1. Nations": "forces",
        "2. Command across armies": "commands-allies cannot-command",
        "3. Surrender": "surrenders refuses",
        "4. Salt marsh": "marsh-crossed marsh-wreck",
        "4, 10. Hills, wadis, roads and tracks": "terrain",
        "5. Anti-tank ditches": "fills ditch-filled caught-at-work",
        "7. Wire": "slowed-by-wire cuts crushes",
        "8a. Portees": "portee-moves portee-fires portee-assaulted",
        "8b. Bush Artillery": "bursts does-not-burst",
        "9. Efficient tanks": "second-shot",
        "11. Leaving the map": "exits",
        "12. Dismounting": "dismounts",
        "13. Quick hitching": "quick-hitch",
        "14. Armoured carriers": "apc-unshaken",
        "15. British counters": "british-counters",
        "16. Doubled range": "doubled-range",
        "17. Pushing guns": "pushes",
        "18. Limited intelligence": "turn-cut-short turn-goes-on",
        "19. Track bonus": "track-bonus",
    },
    "over-the-top": {
        "Armies": "",
        "Deployment": "deploys",
        "The roll-off for each turn": "initiative",
        "Keeping together": "",
        "Movement": "moves moves-slowed",
        "Difficult terrain": "moves-slowed",
        "The enemy zone": "",
        "Shooting": "shoots",
        "Artillery": "",
        "Cover": "cover-hits",
        "Charges": "charges",
        "Melee": "strikes",
        "Victory": "army-destroyed drawn",
    },
}
"""The events that show each printed rule at work. A rule that only forbids has none."""


def played(id: str, bots: tuple[str, str], seeds: range, jobs: int | None) -> JsonObject:
    batch = replace(simulation.Batch.of(catalog.find_scenario(id), bots=bots), seeds=seeds)
    totals = simulation.Totals(batch)
    for result in simulation.results(batch, jobs=jobs):
        totals.add(result)
    return simulation.as_json(totals) | {"game": totals.first.game.id, "first_seed": seeds.start}


def meets_the_aim(id: str, record: JsonObject) -> bool:
    greatest = max(points["value"] for points in record["means"]["points"].values())
    decisive = id == ENDS_IN_DRAWS or record["draws"] / record["games"] < MOST_DRAWS
    return bool(greatest <= MOST_POINTS and decisive)


def balance(records: Mapping[str, JsonObject]) -> Iterator[Sequence[object]]:
    yield "Scenario", "Seeds", "First side", "Won", "Drawn", "Lost", "Share of points", "Aim"
    for id, record in records.items():
        (side, won), (_, lost) = record["wins"].items()
        share, low, high = (100 * n for n in record["means"]["points"][side].values())
        yield (
            f"`{id}`",
            f"{record['first_seed']} to {record['first_seed'] + record['games'] - 1}",
            f"`{side}`",
            *(won, record["draws"], lost),
            f"{share:.0f}% ({low:.0f} to {high:.0f})",
            "met" if meets_the_aim(id, record) else "missed",
        )


def events(records: Iterable[JsonObject]) -> Counter[tuple[str, str]]:
    """The counts of events, by rule and the last word of the code."""
    counts: Counter[tuple[str, str]] = Counter()
    for record in records:
        for rule, told in record["rules"].items():
            counts.update({(rule, code.split(".")[-1]): n for code, n in told["events"].items()})
    return counts


def printed_rules(game: str, counts: Counter[tuple[str, str]]) -> dict[str, int]:
    return {
        rule: sum(n for (_, event), n in counts.items() if event in shown_by.split())
        for rule, shown_by in PRINTED[game].items()
    }


def rules_used(game: str, records: Iterable[JsonObject]) -> Iterator[str]:
    counts = events(records)
    printed = printed_rules(game, counts)
    yield table([(f"Printed rule of `{game}`", "Events"), *printed.items()])
    yield f"With no events: {'; '.join(rule for rule, n in printed.items() if not n) or 'none'}."
    by_rule: Counter[str] = Counter()
    for (rule, _), n in sorted(counts.items()):
        by_rule[rule] += n
    yield "By the rulebook's ids: " + ", ".join(f"`{r}` {n}" for r, n in by_rule.items()) + "."


def table(rows: Iterable[Sequence[object]]) -> str:
    head, *body = rows
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (head, *body)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def report(records: Mapping[str, JsonObject]) -> str:
    parts = [table(balance(records))]
    for game in PRINTED:
        if ours := [record for record in records.values() if record["game"] == game]:
            parts += rules_used(game, ours)
    failures = sum(sum(record["failures"].values()) for record in records.values())
    unfinished = sum(record["unfinished"] for record in records.values())
    parts.append(f"Orders that a bot failed to give: {failures}. Unfinished games: {unfinished}.")
    return "\n\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", help="built-in ones; all, if none is named")
    parser.add_argument("--games", type=int, default=100, help="of each")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--bots", nargs=2, default=["regular"] * 2, help="in the sides' order")
    parser.add_argument("--jobs", type=int, help="processes; one for each core if not given")
    parser.add_argument(
        "--records", type=Path, help="a folder that keeps each result; the report covers all in it"
    )
    given = parser.parse_args()
    known = [scenario.id for scenario in sangar.scenarios()]
    if unknown := [id for id in given.scenarios if id not in known]:
        parser.error(f"not a built-in scenario: {', '.join(unknown)}")
    if given.games < 1 or (given.jobs is not None and given.jobs < 1):
        parser.error("--games and --jobs must be 1 or more")
    seeds, records = range(given.first_seed, given.first_seed + given.games), {}
    try:
        if given.records:
            given.records.mkdir(parents=True, exist_ok=True)
            records = {p.stem: json.loads(p.read_bytes()) for p in given.records.glob("*.json")}
        for id in given.scenarios or known:
            records[id] = played(id, tuple(given.bots), seeds, given.jobs)
            if given.records:
                (given.records / f"{id}.json").write_text(json.dumps(records[id]))
    except (sangar.SangarError, OSError, json.JSONDecodeError) as error:
        parser.exit(1, f"{error}\n")
    print(report({id: records[id] for id in known if id in records}))


if __name__ == "__main__":
    main()
