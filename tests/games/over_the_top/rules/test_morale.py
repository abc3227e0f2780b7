import pytest

from tests.games.over_the_top.rules.battle import area, battle, codes, rolls, row, unit

FIRERS = unit("a", *row(50, 10, 6))
ONE_KILL = "411111 5"


def bloodied(target, **entries):
    """North has killed one figure of the target, and is about to end its sequence."""
    game = battle("shooting", north=[FIRERS], south=[target], **entries)
    stopped = game.match.plan("shoot a at b").hits_lost
    game.order("shoot a at b", "4" * (stopped + 1) + "1" * (5 - stopped) + "5")
    return game


@pytest.fixture
def broken():
    game = bloodied(unit("b", *row(50, 50, 4)))
    game.end_sequence("3")
    return game


@pytest.mark.parametrize(
    ("kind", "left", "tests"),
    [("light", 4, False), ("light", 3, True), ("infantry", 6, False), ("infantry", 5, True)],
)
def test_a_unit_tests_when_a_loss_leaves_half_its_full_size_or_less(kind, left, tests):
    game = bloodied(unit("b", *row(50, 50, left + 1), type=kind))
    assert ("stands" in codes(game.end_sequence("4" * tests))) == tests


def test_a_weak_unit_tests_only_in_a_sequence_in_which_it_lost_a_figure():
    game = bloodied(unit("b", *row(50, 50, 3)))
    game.end_sequence("4")
    assert rolls(game.end_sequence("61")) == [("roll-off", "61", None)]


@pytest.mark.parametrize(
    ("entry", "terrain", "need"),
    [
        ({}, None, 4),
        ({"leader": True}, None, 3),
        ({"type": "veterans"}, None, 3),
        ({}, area("trench", 49, 45, 55, 55), 3),
        ({}, area("building", 49, 45, 55, 55), 3),
        pytest.param({}, area("trench", 49, 45, 51, 55), 4, id="under half in cover"),
        pytest.param({}, area("mud", 40, 45, 80, 55), 4, id="light cover"),
        pytest.param({}, area("wire", 40, 45, 80, 55), 4, id="wire"),
        pytest.param({}, area("wall", 40, 47, 80, 49), 4, id="behind a wall"),
        ({"type": "veterans", "leader": True}, None, 2),
        ({"type": "veterans", "leader": True}, area("trench", 40, 45, 80, 55), 2),
    ],
)
def test_4_passes_with_one_each_for_leader_veterans_and_cover_but_1_fails(entry, terrain, need):
    for die in (need - 1, need):
        game = bloodied(unit("b", *row(50, 50, 4), **entry), terrain=[terrain] if terrain else [])
        game.end_sequence(str(die))
        assert game.unit("b")["broken"] == (die < need)


def test_a_unit_that_fails_is_broken_and_falls_back_15_cm_toward_its_own_edge(broken):
    assert (broken.unit("b")["broken"], broken.figures("b")) == (True, row(50, 65, 3))


def test_a_broken_unit_cannot_move_shoot_or_charge(broken):
    assert broken.ruling("move b by 0,1") == "morale"
    broken.skip(1)
    assert broken.ruling("shoot b at a") == "morale"
    broken.skip(1)
    assert broken.ruling("charge b at a") == "morale"


def test_a_broken_unit_that_passes_rallies_where_it_stands(broken):
    assert codes(broken.end_sequence("4 61"))[0] == "rallies"
    assert (broken.unit("b")["broken"], broken.figures("b")) == (False, row(50, 65, 3))


def test_a_broken_unit_that_fails_falls_back_again(broken):
    assert codes(broken.end_sequence("3 61"))[0] == "runs"
    assert (broken.unit("b")["broken"], broken.figures("b")) == (True, row(50, 80, 3))


def test_a_broken_unit_does_not_test_in_the_enemys_sequence_even_after_losses(broken):
    broken.end_sequence("3 61")
    broken.order("first")
    broken.order("move a by 0,15")
    broken.skip(1)
    broken.order("shoot a at b", ONE_KILL)
    assert rolls(broken.end_sequence()) == []


@pytest.mark.parametrize(("y", "flees"), [(88.7, False), (88.8, True)])
def test_a_broken_unit_flees_when_falling_back_would_take_any_base_off_the_table(y, flees):
    target = unit("b", (50, 84), (54, y), (58, 84), (54, 80))
    game = battle("shooting", north=[unit("a", *row(50, 40, 6))], south=[target])
    game.order("shoot a at b", ONE_KILL)
    game.end_sequence("1")
    game.end_sequence("1" if flees else "1 61")
    assert (game.unit("b")["count"], game["result"]) == ((0, "north") if flees else (3, None))


def test_a_unit_that_breaks_stops_at_the_tables_edge():
    game = battle(
        "shooting", north=[unit("a", *row(50, 60, 6))], south=[unit("b", *row(50, 110, 4))]
    )
    game.order("shoot a at b", ONE_KILL)
    game.end_sequence("1")
    assert game.figures("b") == row(50, 118.7, 3)


def test_units_of_both_sides_test_in_the_scenarios_order_and_only_once():
    game = battle(
        "combat", north=[unit("a", *row(50, 32.5, 3))], south=[unit("b", *row(50, 45, 3))]
    )
    game.order("charge a at b", "311 411 5 5")
    events = game.end_sequence("1 6")
    assert [
        (e.params["unit"], code) for e, code in zip(events[:2], codes(events), strict=False)
    ] == [
        ("a", "breaks"),
        ("b", "stands"),
    ]
    assert game.figures("a") == row(50, 22.5, 2)


def test_each_test_is_carried_out_before_the_next():
    north = [unit("a", *row(50, 10, 6)), unit("d", *row(50, 14, 6))]
    south = [unit("b", (50, 50), (54, 50)), unit("c", (50, 65), (54, 65))]
    game = battle("shooting", north=north, south=south)
    game.order("shoot a at b", ONE_KILL)
    game.order("shoot d at c", ONE_KILL)
    game.end_sequence("1 1")
    assert (game.figures("b"), game.figures("c")) == ([(50, 62.5)], [(50, 80)])


def test_a_broken_unit_still_sees_for_the_artillery():
    gun = unit("gun", *row(150, 115, 2), type="support", teams=["artillery"])
    south = [unit("b", *row(50, 50, 4)), gun]
    game = battle("shooting", north=[FIRERS], south=south, rules={"visibility": 60})
    game.order("shoot a at b", ONE_KILL)
    game.end_sequence("1")
    game.skip(1)
    assert game.unit("b")["broken"]
    assert game.pool("shoot gun at a") == {"artillery": 5}
