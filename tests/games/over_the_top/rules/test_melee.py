import pytest

from tests.games.over_the_top.rules.battle import (
    area,
    battle,
    codes,
    line,
    rolls,
    row,
    unit,
    up_to,
    written,
)

FAR = unit("far", (175, 115))
CHARGERS, DEFENDERS = unit("a", *row(50, 32.5, 2)), unit("b", *row(50, 45, 2))


def combat(charger=CHARGERS, defender=DEFENDERS, **entries):
    north = [charger, unit("second", (80, 32.5))]
    return battle("combat", north=north, south=[defender, unit("c", (80, 45)), FAR], **entries)


def needs(game):
    melee = game.match.plan("charge a at b").melee
    return melee.charger_attacks.need, melee.defender_attacks.need


def test_each_figure_and_the_leader_strike_and_then_each_side_rolls_to_kill():
    charger = unit("a", *row(50, 30, 10), type="infantry", leader=True)
    game = battle("combat", north=[charger], south=[unit("b", *row(50, 45, 6))])
    assert rolls(game.order("charge a at b", "33322222222 433333 564 1")) == [
        ("attack", "33322222222", 3),
        ("attack", "433333", 4),
        ("kill", "564", 5),
        ("kill", "1", 5),
    ]
    assert game.figures("a") == row(50, 42.5, 10)
    assert game.figures("b") == row(50, 60, 4)


def test_a_defending_leader_adds_a_die_too():
    game = combat(defender=unit("b", *row(50, 45, 2), leader=True))
    assert rolls(game.order("charge a at b", "11 123"))[1] == ("attack", "123", 4)


@pytest.mark.parametrize(
    ("kind", "need"), [("mud", 3), ("wire", 3), ("trench", 4), ("building", 4)]
)
def test_charging_is_worth_one_and_medium_or_heavy_cover_cancels_it(kind, need):
    assert needs(combat(terrain=[area(kind, 40, 44, 60, 50)])) == (need, 4)


def test_veterans_add_one_charging_or_defending():
    veterans = {"type": "veterans"}
    assert needs(combat(CHARGERS | veterans, DEFENDERS | veterans)) == (2, 3)


def test_cover_is_judged_before_the_charger_moves():
    # In contact, the charger would stand on the defender's side of the wall.
    wall = line("wall", (40, 42), (49.5, 42))
    game = combat(unit("a", (44, 37)), unit("b", (50, 45)), terrain=[wall])
    assert needs(game) == (4, 4)
    game = combat(unit("a", (56, 37)), unit("b", (50, 45)), terrain=[wall])
    assert needs(game) == (3, 4)


def test_cover_takes_off_no_hits():
    game = combat(terrain=[line("trench", (30, 45), (90, 45))])
    game.order("charge a at b", "43 11 5")
    assert game.unit("b")["count"] == 1


def test_a_broken_unit_strikes_at_minus_one():
    game = battle("shooting", north=[unit("a", (50, 40))], south=[unit("b", *row(50, 30, 3))])
    game.order("shoot a at b", "4 5")
    game.end_sequence("1")
    game.end_sequence("1 61")
    game.order("first")
    game.order("move a by 0,10")
    game.skip(2)
    assert needs(game) == (3, 5)


def test_by_house_rule_a_hit_kills_with_no_second_roll():
    game = combat(rules={"melee_hits_kill": True})
    game.order("charge a at b", "32 43")
    assert (game.unit("a")["count"], game.unit("b")["count"]) == (1, 1)


def test_both_take_their_losses_as_the_enemy_stood_before_any():
    # With the leading pair gone, the other two would be each side's nearest.
    charger = unit("a", (47, 29), (50, 32.5), (53, 32))
    game = combat(charger, unit("b", (47, 45.5), (50, 45), (53, 48.5)))
    game.order("charge a at b", "331 441 55 55")
    assert (game.figures("a"), game.figures("b")) == ([(47, 34)], [(53, 48.5)])


@pytest.mark.parametrize(
    ("dice", "charger_y", "defender_y", "told"),
    [
        pytest.param("31 11 5", 42.5, 60, "falls-back", id="defender loses"),
        pytest.param("11 41 5", 27.5, 45, "falls-back", id="charger loses"),
        pytest.param("11 11", 37.5, 45, "melee-tied", id="bloodless tie"),
        pytest.param("31 41 5 5", 37.5, 45, "melee-tied", id="tie"),
    ],
)
def test_the_loser_falls_back_15_cm_and_on_a_tie_the_charger_5(dice, charger_y, defender_y, told):
    game = combat()
    assert codes(game.order("charge a at b", dice))[-1] == told
    assert (game.figures("a")[0], game.figures("b")[0]) == ((50, charger_y), (50, defender_y))
    assert game.ruling("move a by 0,-1") == (None if defender_y == 60 else "turn")


def test_a_unit_falls_back_along_the_line_of_the_charge():
    game = combat(unit("a", (50, 30)), unit("b", (56, 38), (59, 42)))
    game.order("charge a at b", "3 11 5")
    assert game.figures("b") == [(68, 54)]


def test_a_destroyed_defenders_opponent_stands_though_it_lost_as_many():
    game = combat(defender=unit("b", (50, 45)))
    game.order("charge a at b", "31 4 5 5")
    assert game.figures("a") == [(54, 42.5)]
    assert game.ruling("move a by 0,5") is None


def test_a_destroyed_chargers_opponent_stands_though_it_lost_more():
    game = combat(unit("a", (50, 32.5), leader=True), unit("b", *row(50, 45, 3)))
    game.order("charge a at b", "33 411 55 5")
    assert (game.figures("a"), game.figures("b")) == ([], [(58, 45)])
    assert game.ruling("move a by 0,1") == "turn"


@pytest.fixture
def won():
    game = combat(terrain=[area("wire", 40, 43, 60, 50)])
    game.order("charge a at b", "31 11 5")
    return game


@pytest.mark.parametrize(("offset", "legal"), up_to(5))
def test_the_winner_may_take_5_cm_of_ground_whatever_the_terrain(won, offset, legal):
    assert won.ruling(f"move a by {written(offset)}") == (None if legal else "melee")


def test_taking_ground_obeys_every_other_rule_of_a_move():
    south = [DEFENDERS, unit("c", (62, 42.5))]
    game = battle("combat", north=[CHARGERS, unit("friend", (46, 42.5))], south=south)
    game.order("charge a at b", "31 11 5")
    assert game.ruling("move a by 0.6,0") == "enemy-zone"
    assert game.ruling("move a by -1.6,0") == "measuring"
    assert game.ruling("move a to 50,44 54,41") == "movement"
    assert game.ruling("move a to 47,46.5 54,42.5") == "coherency"


def test_ground_is_taken_once_and_only_by_the_charger(won):
    assert won.ruling("move second by 0,1") == "turn"
    assert codes(won.order("move a by 0,2")) == ["takes-ground"]
    assert won.ruling("move a by 0,2") == "turn"
    won.match.undo()
    assert won.ruling("move a by 0,2") is None


@pytest.mark.parametrize(("order", "dice"), [("charge second at c", "1 1"), ("next", "6")])
def test_the_right_to_take_ground_is_lost_on_the_sides_next_order(won, order, dice):
    won.order(order, dice)
    assert won.ruling("move a by 0,1") == "turn"


def test_the_defender_takes_its_losses_from_where_the_charger_made_contact():
    # From where the charge began, the third figure was nearer than the second.
    game = combat(unit("a", (50, 30), leader=True), unit("b", (50, 45), (50, 48.5), (56, 44.5)))
    game.order("charge a at b", "33 111 55")
    assert game.figures("b") == [(56, 59.5)]
