import pytest

from tests.games.over_the_top.rules.battle import battle, box, codes, row, setting_up, unit

HILL = {"outline": box(40, 40, 60, 60), "points": 2}


def played_out(**entries):
    game = battle(turns=1, **entries)
    game.end_sequence()
    game.end_sequence()
    return game


@pytest.mark.parametrize(("points", "turns"), [(500, 10), (999, 10), (1000, 15)])
def test_the_agreed_limit_sets_the_games_length(points, turns):
    assert setting_up("61", points=points)["turns"] == turns


def test_the_game_is_drawn_once_both_sides_have_played_the_last_turn():
    game = battle(turns=2)
    game.end_sequence()
    game.end_sequence("61")
    game.order("first")
    game.end_sequence()
    assert game["result"] is None
    assert codes(game.end_sequence()) == ["drawn"]
    assert [game[key] for key in ("result", "phase", "to_act", "turn")] == ["draw", "over", None, 2]
    assert game.ruling("next") == game.ruling("concede") == "turn"


def test_a_volley_that_destroys_an_army_ends_the_game_at_once():
    game = battle("shooting", north=[unit("a", (50, 10))], south=[unit("b", (50, 40))])
    assert codes(game.order("shoot a at b", "4 5"))[-1] == "army-destroyed"
    assert (game["result"], game["to_act"]) == ("north", None)


@pytest.mark.parametrize(
    ("dice", "result"), [("3 1 5", "north"), ("1 4 5", "south"), ("3 4 5 5", "draw")]
)
def test_a_melee_may_destroy_either_army_or_both(dice, result):
    game = battle("combat", north=[unit("a", (50, 30))], south=[unit("b", (50, 40))])
    game.order("charge a at b", dice)
    assert game["result"] == result


def test_the_side_to_act_may_concede_at_any_time():
    for game in (setting_up(north=[unit("a")]), battle("combat")):
        game.order("concede")
        assert game["result"] == "south"


def test_points_destroyed_are_a_units_cost_times_the_share_of_its_figures_lost():
    guns = unit("b", *row(50, 40, 5), type="support", teams=["sniper"])
    game = battle("shooting", north=[unit("a", *row(50, 10, 6))], south=[guns])
    assert game["destroyed"] == {"north": 110 / 6, "south": 0}
    game.order("shoot a at b", "441111 55")
    assert game["destroyed"] == {"north": 55, "south": 0}


def test_points_destroyed_do_not_decide_a_game():
    game = played_out(north=[unit("a", *row(50, 10, 6))])
    assert (game["destroyed"], game["result"]) == ({"north": 25, "south": 0}, "draw")


@pytest.mark.parametrize(
    ("north", "south", "score", "result"),
    [
        ((50, 40), (50, 90), {"north": 2, "south": 0}, "north"),
        ((50, 39.9), (50, 90), {"north": 0, "south": 0}, "draw"),
        ((50, 10), (60, 60), {"north": 0, "south": 2}, "south"),
        ((50, 40), (60, 60), {"north": 0, "south": 0}, "draw"),
    ],
)
def test_a_side_holds_an_objective_when_it_alone_has_a_figure_in_it(north, south, score, result):
    game = played_out(
        objectives=[HILL], north=[unit("a", (10, 10), north)], south=[unit("b", south)]
    )
    assert (game["score"], game["result"]) == (score, result)


@pytest.mark.parametrize(("start", "result"), [(1, "north"), (2, "draw"), (3, "south")])
def test_a_side_may_have_points_to_start_with(start, result):
    game = played_out(
        objectives=[HILL], north=[unit("a", (50, 50))], sides={"south": {"score": start}}
    )
    assert (game["score"], game["result"]) == ({"north": 2, "south": start}, result)


def test_a_broken_unit_neither_holds_nor_contests_an_objective():
    north, south = [unit("a", (42, 42))], [unit("b", *row(52, 42, 2))]
    game = battle("shooting", objectives=[HILL], north=north, south=south)
    game.order("shoot a at b", "4 5")
    assert game["objectives"] == [None]
    game.end_sequence("1")
    assert (game.figures("b"), game["objectives"]) == ([(56, 57)], ["north"])


def test_destroying_an_army_outweighs_its_points():
    north, south = [unit("a", (50, 10))], [unit("b", (50, 50))]
    game = battle(
        "shooting", objectives=[HILL], north=north, south=south, sides={"south": {"score": 5}}
    )
    game.order("shoot a at b", "4 5")
    assert game["result"] == "north"


@pytest.mark.parametrize(
    ("army_breaks", "second_volley", "morale", "result"),
    [
        pytest.param(True, "444111 555", "6", "north", id="a quarter left"),
        pytest.param(True, "441111 55", "", None, id="one more than a quarter"),
        pytest.param(False, "444111 555", "6", None, id="without the rule"),
    ],
)
def test_by_house_rule_an_army_flees_at_a_quarter_when_the_morale_phase_ends(
    army_breaks, second_volley, morale, result
):
    game = battle(
        "shooting",
        rules={"army_breaks": army_breaks},
        north=[unit("a", *row(50, 10, 6)), unit("d", *row(80, 10, 6))],
        south=[unit("b", *row(50, 50, 6)), unit("c", *row(80, 50, 6))],
    )
    game.order("shoot a at b", "444444 555555")
    game.order("shoot d at c", second_volley)
    assert game["result"] is None
    game.end_sequence(morale)
    assert game["result"] == result
    assert (game["destroyed"]["north"] == 60) == bool(result)


def test_two_armies_that_break_together_draw_and_every_test_is_still_rolled():
    game = battle(
        "combat",
        rules={"army_breaks": True, "melee_hits_kill": True},
        north=[unit("a", *row(50, 32.5, 4))],
        south=[unit("b", *row(50, 45, 4))],
    )
    game.order("charge a at b", "3331 4441")
    told = codes(game.end_sequence("6 6"))
    assert told == ["stands", "stands", "army-breaks", "army-breaks", "both-destroyed"]
    assert game["result"] == "draw"


def test_an_army_is_measured_against_the_figures_that_it_began_the_game_with():
    south = [unit("b", *row(50, 50, 4), type="infantry")]
    game = battle(
        "shooting", rules={"army_breaks": True}, north=[unit("a", *row(50, 10, 6))], south=south
    )
    game.order("shoot a at b", "441111 55")
    game.end_sequence("6")
    assert game["result"] is None
