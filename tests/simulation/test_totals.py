"""What is counted, against the same games played through the public API."""

from collections import Counter

import pytest

from sangar import catalog
from sangar.core import Dice, Match
from sangar.games.afrika_korps import drawing
from sangar.simulation import as_json
from tests.simulation.skirmishes import (
    AFRIKA_KORPS,
    OVER_THE_TOP,
    batch_of,
    document,
    played_here,
    totals_of,
)


def begun(text, dice):
    return Match.begin(catalog.read_scenario(document(text)), dice)


def strengths(summary):
    if "units" in summary:
        return {id: unit["count"] for id, unit in summary["units"].items()}
    return {
        id: piece["steps"] * (piece["status"] in ("on-map", "exited"))
        for id, piece in summary["pieces"].items()
        if id not in ("cap", "lt")
    }


@pytest.mark.parametrize("text", [OVER_THE_TOP, AFRIKA_KORPS], ids=["trench", "desert"])
def test_the_totals_are_those_of_the_games(text):
    batch = batch_of(text, games=8, bots=("recruit", "random"), seed=3)
    ends, orders, rules, lost, dead = Counter(), Counter(), Counter(), Counter(), Counter()
    for seed in batch.seeds:
        match = begun(text, Dice.seeded(seed))
        first, second = match.game.sides
        bots = {first: catalog.bot("recruit", f"{seed}/{first}")}
        bots[second] = catalog.bot("random", f"{seed}/{second}")
        began = strengths(match.summary())
        while match.to_act:
            match.order(bots[match.to_act].choose(match))
        ends[match.summary()["result"]] += 1
        for entry in match.log.since():
            orders.update([(entry.side, entry.order.split()[0])] if entry.order else [])
            rules.update(event.rule for event in entry.events)
        for id, left in strengths(match.summary()).items():
            lost[id] += began[id] - left
            dead[id] += not left

    totals = totals_of(batch)
    found = as_json(totals)
    assert Counter(found["wins"], draw=found["draws"]) == ends
    assert found["orders"] == orders.total()
    assert {
        (s, v): n for s, kinds in found["order_kinds"].items() for v, n in kinds.items()
    } == orders
    assert {rule: sum(seen["events"].values()) for rule, seen in found["rules"].items()} == rules
    assert {id: found["units"][id]["lost"] for id in lost} == lost
    assert {id: found["units"][id]["destroyed"] for id in dead} == dead
    assert totals.first.stats.losses_at.total() == lost.total() > 0
    for side in found["wins"]:
        ours = [unit for unit in found["units"].values() if unit["side"] == side]
        theirs = lost.total() - sum(unit["lost"] for unit in ours)
        assert sum(unit["inflicted"] for unit in ours) <= theirs + 0.001
    assert sum(unit["inflicted"] for unit in found["units"].values()) > lost.total() / 2


def cost_of(match, order):
    support, before = catalog.GAMES[match.game.id].simulation, match.state
    events = match.order(order)
    return list(support.losses(before, match.state, events)), list(support.fighters(before, events))


def test_figures_fall_where_they_stood():
    match = begun(OVER_THE_TOP, Dice.scripted([6, 1, *[6] * 6]))
    for order in ("first", "next"):
        match.order(order)
    losses, fighters = cost_of(match, "shoot b1 at g1")
    assert fighters == ["b1"]
    assert losses == [
        ("g1", 1, (270, 150), False),
        ("g1", 1, (330, 150), False),
        ("g1", 1, (330, 150), True),
    ]


def test_passengers_are_lost_where_their_lorry_was_hit_on_its_way():
    led = AFRIKA_KORPS.replace('"captain", at = "0203"', '"captain", at = "0102"')
    match = begun(led, Dice.scripted([6, 1, *[6] * 8]))
    for order in ("activate cap", "move lorry 0202 0302"):
        match.order(order)
    losses, fighters = cost_of(match, "antitank lorry with tank")
    point = tuple(map(round, drawing.hex_centre(match.game.scenario, 202)))
    assert (losses, fighters) == ([("lorry", 1, point, True), ("hmg", 2, point, True)], ["tank"])


@pytest.mark.parametrize(
    ("text", "verb"), [(OVER_THE_TOP, "next"), (AFRIKA_KORPS, "pass")], ids=["t", "d"]
)
def test_the_passer_only_passes_and_each_pass_is_a_stage(text, verb):
    (result,) = played_here(batch_of(text, games=1, bots=("passer", "passer")))
    assert {kind for _, kind in result.stats.orders} - {"first", "second"} == {verb}
    assert sum(map(len, result.thinking.values())) == result.outcome.orders


def test_a_whole_segment_is_one_stage_whatever_the_enemy_is_asked():
    results = played_here(batch_of(AFRIKA_KORPS, games=3, bots=("recruit", "recruit")))
    for result in results:
        orders = result.stats.orders
        for side, stages in result.thinking.items():
            assert len(stages) == orders[side, "activate"] + orders[side, "pass"]


def test_a_seed_counts_only_when_every_variant_has_played_it():
    batch = batch_of(OVER_THE_TOP, games=2, variants=["turns=1"])
    found = as_json(totals_of(batch, played_here(batch)[:3]))
    assert (found["games"], found["variants"][0]["games"], found["complete"]) == (1, 1, False)


def test_variants_are_paired_so_that_a_change_with_no_effect_shows_none():
    found = as_json(totals_of(batch_of(OVER_THE_TOP, games=6, variants=["sides.german.score=5"])))
    difference = found["variants"][0]["difference"]
    assert found["means"]["losses"]["german"]["high"] > found["means"]["losses"]["german"]["low"]
    assert difference["losses"]["german"] == {"value": 0, "low": 0, "high": 0}
    assert difference["score"]["german"] == {"value": 5, "low": 5, "high": 5}
