"""Preview odds against icepool, and against every fall of the dice through the real order."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d6

from sangar import DiceNeeded
from tests.games.over_the_top.rules.battle import area, battle, row, unit

COVER = {None: 0, "mud": 1, "trench": 2, "building": 3}


def successes(dice, need):
    return dice @ d6.map(lambda face: int(face >= need))


def chances(die):
    return {n: Fraction(ways, die.denominator()) for n, ways in die.items() if ways}


def facing(phase, ours, theirs, cover=None, **rules):
    terrain = [area(cover, 30, 44, 100, 120)] if cover else []
    south = [theirs, unit("far", (175, 115))]
    return battle(phase, north=[ours], south=south, terrain=terrain, rules=rules).match


def test_the_worked_volleys_have_their_exact_odds():
    rifles = unit("a", *row(50, 10, 6))
    odds = facing("shooting", rifles, unit("b", *row(40, 50, 10), type="infantry")).preview(
        "shoot a at b"
    )
    assert (odds.odds[0], odds.odds[6]) == (Fraction(15625, 46656), Fraction(1, 46656))
    capped = facing("shooting", rifles, unit("b", (60, 30))).preview("shoot a at b")
    assert capped.odds == {0: Fraction(15625, 46656), 1: Fraction(31031, 46656)}
    sniper = unit("a", (10, 60), (10, 64), type="support", teams=["sniper"])
    long_shot = facing("shooting", sniper, unit("b", *row(132.5, 60, 6))).preview("shoot a at b")
    assert long_shot.odds[1] == long_shot.effect == Fraction(2, 9)


@pytest.mark.parametrize("removes", ["hits", "shots"])
@pytest.mark.parametrize("cover", COVER)
@pytest.mark.parametrize(
    ("kind", "figures", "teams", "needs_worst_first"),
    [
        ("light", 2, [], [4] * 2),
        ("infantry", 10, ["machine-gun"], [4] * 11),
        ("veterans", 6, ["sniper", "artillery"], [5] * 5 + [4] * 2 + [3]),
        ("support", 6, ["sniper", "sniper", "machine-gun"], [4] * 3 + [3] * 2),
    ],
)
def test_a_volleys_odds_are_icepools(kind, figures, teams, needs_worst_first, cover, removes):
    dice_lost, hits_lost = (COVER[cover], 0) if removes == "shots" else (0, COVER[cover])
    hits = sum((successes(1, need) for need in needs_worst_first[dice_lost:]), Die([0]))
    kills = successes(hits.map(lambda n: max(n - hits_lost, 0)), 5)
    for size in (2, 10):
        firers = unit("a", *row(50, 10, figures), type=kind, teams=teams)
        target = unit("b", *row(50, 50, size), type="infantry")
        match = facing("shooting", firers, target, cover, cover_removes=removes)
        preview, expected = match.preview("shoot a at b"), chances(kills.clip(0, size))
        assert preview.odds == expected
        assert preview.effect == 1 - expected.get(0, 0)


@pytest.mark.parametrize("hits_kill", [False, True])
@pytest.mark.parametrize(
    ("ours", "theirs", "cover", "our_blows", "their_blows"),
    [
        ((6, "light", False), (6, "light", False), None, (6, 3), (6, 4)),
        ((10, "veterans", True), (3, "infantry", True), "mud", (11, 2), (4, 4)),
        ((2, "infantry", True), (10, "veterans", False), "trench", (3, 4), (10, 3)),
    ],
)
def test_a_melees_odds_are_icepools(ours, theirs, cover, our_blows, their_blows, hits_kill):
    def losses(blows, size):
        hits = successes(*blows)
        return chances((hits if hits_kill else successes(hits, 5)).clip(0, size))

    charger, defender = (
        unit(id, *row(50, y, size), type=kind, leader=leader)
        for id, y, (size, kind, leader) in (("a", 35, ours), ("b", 45, theirs))
    )
    match = facing("combat", charger, defender, cover, melee_hits_kill=hits_kill)
    preview = match.preview("charge a at b")
    taken, dealt = losses(their_blows, ours[0]), losses(our_blows, theirs[0])
    assert preview.odds == {(a, b): taken[a] * dealt[b] for a, b in product(taken, dealt)}
    assert preview.effect == 1 - dealt[0]


def endings(match, order, chance=Fraction(1)):
    """Every way that the order can end, die by die, with its chance."""
    trial = match.copy()
    try:
        trial.order(order)
    except DiceNeeded:
        for face in range(1, 7):
            further = match.copy()
            further.add_dice([face])
            yield from endings(further, order, chance / 6)
    else:
        yield trial, chance


def enumerated(match, order, *ids):
    """The chance of each count of losses to these units."""
    found = Counter()
    for after, chance in endings(match, order):
        lost = [match.state.units[id].strength - after.state.units[id].strength for id in ids]
        found[tuple(lost) if len(ids) > 1 else lost[0]] += chance
    return found


@pytest.mark.parametrize(
    ("figures", "teams", "size", "cover", "removes"),
    [
        (2, [], 1, None, "hits"),
        (3, ["sniper"], 3, None, "hits"),
        (2, ["machine-gun"], 3, "trench", "hits"),
        (4, ["sniper"], 3, "mud", "shots"),
    ],
)
def test_a_volleys_odds_are_what_its_dice_give(figures, teams, size, cover, removes):
    firers = unit("a", *row(50, 10, figures), type="infantry", teams=teams)
    match = facing("shooting", firers, unit("b", *row(50, 50, size)), cover, cover_removes=removes)
    assert enumerated(match, "shoot a at b", "b") == match.preview("shoot a at b").odds


@pytest.mark.parametrize(
    ("ours", "size", "cover", "hits_kill"),
    [
        ({}, 1, None, False),
        ({"type": "veterans"}, 1, "trench", False),
        ({"leader": True}, 2, None, True),
    ],
)
def test_a_melees_odds_are_what_its_dice_give(ours, size, cover, hits_kill):
    charger, defender = unit("a", (50, 35), **ours), unit("b", *row(50, 45, size))
    match = facing("combat", charger, defender, cover, melee_hits_kill=hits_kill)
    assert enumerated(match, "charge a at b", "a", "b") == match.preview("charge a at b").odds
