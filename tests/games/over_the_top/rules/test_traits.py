from fractions import Fraction

import pytest
from icepool import d6

from sangar.core import Refusal
from tests.games.over_the_top.rules.battle import (
    area,
    battle,
    codes,
    line,
    rolls,
    row,
    setting_up,
    unit,
)

WIRE = [line("wire", (10, 36), (170, 36))]
TRENCH = [area("trench", 40, 48, 90, 52)]


def fight(phase="movement", **entries):
    return battle(phase, list="1917", **entries)


def mine(type, count, y=30, **entry):
    return unit("a", *row(50, y, count), type=type, **entry)


def theirs(type, count, y=50, **entry):
    return [unit("d", *row(50, y, count), type=type, **entry)]


def refusal(game, order):
    with pytest.raises(Refusal) as refused:
        game.match.plan(order)
    return refused.value.message.code.removeprefix("ott.refusal.")


@pytest.mark.parametrize(
    ("type", "terrain", "most"),
    [
        ("cavalry", None, 25),
        ("cavalry", "wire", 11),
        ("cavalry", "river", 3),
        ("tank", "wire", 12),
        ("tank", "trench", 7),
        ("gun-section", "wire", 3),
    ],
)
def test_each_type_moves_and_charges_its_own_distance(type, terrain, most):
    ground = [area(terrain, 40, 29, 70, 31)] if terrain else []
    game = fight(north=[mine(type, 2)], terrain=ground)
    game.match.plan(f"move a by 0,{most}")
    assert refusal(game, f"move a by 0,{most + 0.1}").startswith("too-far")
    near, far = (
        fight("combat", north=[mine(type, 2)], south=theirs("light", 2, y), terrain=ground)
        for y in (32.5 + most, 32.6 + most)
    )
    near.match.plan("charge a at d")
    assert refusal(far, "charge a at d").startswith("charge-")


def test_a_tank_leaves_a_gap_that_others_cross_at_full_speed():
    men = [unit("inside", (63.9, 25)), unit("outside", (66.5, 25))]
    game = fight(north=[mine("tank", 3), *men], terrain=WIRE)
    assert refusal(game, "move inside by 0,15") == "too-far-slowed"
    assert codes(game.order("move a by 0,12")) == ["moves", "crushes-wire"]
    assert game["gaps"] == [[[44, 26], [64, 46]]]
    assert game.match.plan("move inside by 0,15").slowed_by is None
    assert refusal(game, "move outside by 0,15") == "too-far-slowed"
    assert game.match.game.read_state(game.match.game.write_state(game.match.state)).markers.gaps


def test_armour_cancels_every_hit_but_those_that_pierce_it_and_terrain_adds_nothing():
    guns = mine("gun-section", 6, teams=["field-gun"])
    game = fight("shooting", north=[guns], south=theirs("tank", 3), terrain=TRENCH)
    kills = (3 @ (d6 >= 4)) @ (d6 >= 5)
    odds = game.match.plan("shoot a at d").odds()
    assert odds == {n: Fraction(kills.quantity(n), kills.denominator()) for n in range(4)}
    events = game.order("shoot a at d", "666" + "661" + "51")
    assert codes(events) == ["shoots", "armour", "loses"]
    assert rolls(events)[-1] == ("kill", "51", 5)


def test_hits_beyond_the_armour_count_in_a_volley_and_in_a_melee():
    sides = {"north": [mine("infantry", 10, 40)], "south": theirs("tank", 3)}
    game = fight("shooting", **sides, rules={"cover_removes": "shots"})
    assert rolls(game.order("shoot a at d", "4444444111" + "1"))[-1] == ("kill", "1", 5)
    game.order("next")
    lost = (10 @ (d6 >= 3)).map(lambda hits: max(hits - 6, 0)) @ (d6 >= 5)
    unharmed = game.match.plan("charge a at d").melee.defender_losses()[0]
    assert unharmed == Fraction(lost.quantity(0), lost.denominator())
    events = game.order("charge a at d", "3333333311" + "111" + "11")
    assert rolls(events)[-1] == ("kill", "11", 5)


@pytest.mark.parametrize(
    ("target", "terrain", "dice"),
    [("light", [], 9), ("light", [area("mud", 40, 48, 90, 52)], 5), ("tank", [], 5)],
)
def test_horsemen_roll_double_only_against_men_in_the_open(target, terrain, dice):
    north = [mine("cavalry", 4, leader=True)]
    game = fight("combat", north=north, south=theirs(target, 3), terrain=terrain)
    assert game.match.plan("charge a at d").melee.charger_attacks.dice == dice


def test_terrain_gives_horsemen_no_cover():
    game = fight("shooting", north=[mine("light", 6)], south=theirs("cavalry", 6), terrain=TRENCH)
    assert game.match.plan("shoot a at d").hits_lost == 0


def test_a_flamethrower_ignores_cover_once():
    north = [mine("infantry", 3, 40, teams=["flamethrower"])]
    game = fight("shooting", north=north, south=theirs("light", 6), terrain=TRENCH)
    events = game.order("shoot a at d", "6" + "33111111" + "11")
    assert rolls(events)[-1] == ("kill", "11", 5)
    game.end_sequence()
    game.end_sequence("61")
    game.order("first")
    game.order("next")
    assert game.pool("shoot a at d") == {"rifle": 3}
    assert refusal(game, "shoot a at d with flamethrower") == "used-up"
    saved = game.match.game.write_state(game.match.state)
    assert game.match.game.read_state(saved).units["a"].used == ("flamethrower",)


@pytest.mark.parametrize(
    ("gap", "why"), [(14.9, "too-close"), (15, None), (70, None), (70.1, "out-of-range")]
)
def test_a_mortar_fires_between_its_two_ranges(gap, why):
    north = [mine("support", 2, teams=["trench-mortar"])]
    game = fight("shooting", north=north, south=theirs("light", 1, 32.5 + gap))
    if why:
        assert refusal(game, "shoot a at d with trench-mortar") == why
    else:
        assert game.pool("shoot a at d") == {"trench-mortar": 3}


@pytest.mark.parametrize("size", [1, 3, 7])
def test_a_unit_of_any_size_forms_up_around_a_point(size):
    north = [unit("a", type="light", leader=True)]
    game = setting_up(north=north, types={"light": {"size": size}})
    assert len(game.match.plan("deploy a at 50,8").figures) == size
