import pytest

from tests.games.over_the_top.rules.battle import (
    area,
    at_least,
    battle,
    plus,
    rolls,
    row,
    unit,
    up_to,
)

WOOD = area("dense-wood", 90, 40, 130, 80)


def shooting(firer, *targets, friends=(), **entries):
    return battle("shooting", north=[firer, *friends], south=list(targets), **entries)


def team(weapon, *figures):
    return unit("a", *figures, type="support", teams=[weapon])


@pytest.mark.parametrize(("weapon", "reach"), [("rifle", 60), ("machine-gun", 75), ("sniper", 120)])
def test_a_weapon_reaches_its_range_between_bases(weapon, reach):
    for offset, reached in up_to(reach + 2.5):
        game = shooting(
            team("sniper" if weapon == "rifle" else weapon, (10, 10), (7, 7)),
            unit("b", plus((10, 10), offset)),
            table=(180, 180),
        )
        assert game.ruling(f"shoot a at b with {weapon}") == (None if reached else "shooting")


def test_a_teams_weapon_is_measured_from_its_first_crewman():
    game = shooting(team("machine-gun", (50, 10), (50, 14)), unit("b", (50, 87.6)))
    assert game.ruling("shoot a at b") == "shooting"


def test_only_rifles_that_see_a_target_figure_within_range_fire():
    game = shooting(unit("a", (50, 10), (50, 14), (50, 18)), unit("b", (50, 76.5), (50, 80)))
    assert game.pool("shoot a at b") == {"rifle": 2}


def test_the_figure_that_is_seen_must_be_the_one_within_range():
    targets = unit("b", (50, 60), (100, 60))
    game = shooting(unit("a", (50, 10)), targets, terrain=[area("building", 45, 30, 55, 40)])
    assert game.ruling("shoot a at b") == "sight"


def test_a_machine_gun_replaces_two_rifles_and_outranges_the_rest():
    def line_at(id, y):
        return unit(id, *row(50, y, 10), type="infantry", teams=["machine-gun"])

    game = shooting(line_at("a", 10), line_at("b", 82.5), friends=[line_at("d", 40)])
    assert game.pool("shoot a at b") == {"machine-gun": 3}
    assert game.pool("shoot d at b") == {"rifle": 8, "machine-gun": 3}


def test_dice_go_rifles_machine_guns_snipers_artillery_then_one_for_each_hit():
    teams = ["artillery", "sniper", "machine-gun"]
    guns = unit("a", *row(50, 10, 6), type="support", teams=teams)
    line = unit("d", *row(80, 10, 4), type="infantry", teams=["machine-gun"])
    game = shooting(guns, unit("b", *row(50, 50, 10), type="infantry"), friends=[line])
    assert rolls(game.order("shoot a at b", "345 3 45611 45611")) == [
        ("machine-gun", "345", 4),
        ("sniper", "3", 3),
        ("artillery", "45611", 5),
        ("kill", "45611", 5),
    ]
    assert game.unit("b")["count"] == 8
    assert rolls(game.order("shoot d at b", "34 111 5")) == [
        ("rifle", "34", 4),
        ("machine-gun", "111", 4),
        ("kill", "5", 5),
    ]
    assert game.unit("b")["count"] == 7


@pytest.fixture
def platoon():
    """Four riflemen and a machine gun, with two targets."""
    return shooting(
        unit("a", *row(50, 10, 6), type="infantry", teams=["machine-gun"]),
        unit("b", *row(50, 40, 6)),
        unit("c", *row(50, 50, 6)),
    )


@pytest.mark.parametrize(
    ("named", "pool"),
    [
        ("", {"rifle": 4, "machine-gun": 3}),
        ("with rifle", {"rifle": 6}),
        ("with machine-gun", {"machine-gun": 3}),
        ("with machine-gun rifle", {"rifle": 4, "machine-gun": 3}),
        ("with rifle rifle", {"rifle": 6}),
    ],
)
def test_a_team_fires_its_weapon_or_else_its_two_rifles(platoon, named, pool):
    assert platoon.pool(f"shoot a at b {named}") == pool


def test_every_kind_named_must_be_able_to_fire(platoon):
    assert platoon.ruling("shoot a at b with rifle sniper") == "shooting"


def test_a_unit_may_split_its_weapons_with_one_volley_at_each_target(platoon):
    platoon.order("shoot a at b with machine-gun", "111")
    assert platoon.ruling("shoot a at b with rifle") == "shooting"
    assert platoon.ruling("shoot a at c with machine-gun") == "shooting"
    assert platoon.pool("shoot a at c") == platoon.pool("shoot a at c with rifle") == {"rifle": 4}


def test_once_either_man_has_fired_the_weapon_cannot():
    game = shooting(
        team("machine-gun", (50, 10), (50, 14)), unit("b", (50, 76.5)), unit("c", (70, 40))
    )
    game.order("shoot a at b with rifle", "1")
    assert game.ruling("shoot a at c with machine-gun") == "shooting"
    assert game.pool("shoot a at c") == {"rifle": 1}


def test_a_crew_whose_weapon_is_named_but_cannot_fire_keeps_its_rifles_down():
    figures = (50, 10), (50, 14), (50, 18), (50, 22)
    guns = unit("a", *figures, (54, 22), type="support", teams=["artillery"] * 2)
    game = shooting(guns, unit("b", (50, 45)))
    assert game.pool("shoot a at b") == {"rifle": 3, "artillery": 5}
    assert game.pool("shoot a at b with artillery rifle") == {"rifle": 1, "artillery": 5}


def test_a_unit_fires_only_at_enemies_that_are_on_the_table():
    game = shooting(
        unit("a", (50, 10)),
        unit("b", (50, 40)),
        unit("c", (60, 40)),
        friends=[unit("d", (60, 10))],
    )
    assert game.ruling("shoot a at d") == game.ruling("shoot a at a") == "shooting"
    game.order("shoot a at b", "4 5")
    assert game.ruling("shoot d at b") == "casualties"


@pytest.mark.parametrize(("offset", "far_enough"), at_least(30 + 2.5))
def test_artillery_needs_30_cm_to_the_nearest_target_figure(offset, far_enough):
    target = unit("b", (120, 100), plus((50, 10), offset))
    game = shooting(team("artillery", (50, 10), (47, 7)), target)
    assert game.ruling("shoot a at b with artillery") == (None if far_enough else "artillery")
    assert game.pool("shoot a at b") == ({"artillery": 5} if far_enough else {"rifle": 2})


def test_artillery_has_no_greatest_range_and_any_friend_may_see_for_it():
    game = shooting(
        team("artillery", *row(50, 5, 2)),
        unit("b", *row(170, 115, 2)),
        friends=[unit("eye", (170, 5))],
        terrain=[WOOD],
    )
    game.order("shoot a at b", "56441 54")
    assert game.unit("b")["count"] == 1


@pytest.mark.parametrize("hidden", [{"terrain": [WOOD]}, {"rules": {"visibility": 40}}])
@pytest.mark.parametrize("named", ["", "with artillery"])
def test_artillery_cannot_fire_at_a_target_that_nobody_sees(hidden, named):
    game = shooting(team("artillery", *row(50, 5, 2)), unit("b", *row(170, 115, 2)), **hidden)
    assert game.ruling(f"shoot a at b {named}") == "artillery"


def test_cover_and_losses_are_judged_from_the_whole_unit_and_not_only_from_those_who_fire():
    # The gun fires over the wall, while a rifleman stands behind the target's other end.
    firer = unit("a", (50, 10), (46, 10), (56, 60), type="infantry", teams=["machine-gun"])
    wall = area("wall", 40, 49, 70, 51)
    game = shooting(firer, unit("b", (50, 52), (54, 52)), terrain=[wall])
    game.order("shoot a at b with machine-gun", "411 5")
    assert game.figures("b") == [(50, 52)]
