import pytest

from tests.games.over_the_top.rules.battle import battle, codes, row, unit


def after_losses(kills, target, firers=None):
    """The game once six riflemen have killed so many, and what the volley told."""
    south = [target, unit("far", (175, 115))]
    game = battle("shooting", north=[unit("a", *(firers or row(50, 10, 6)))], south=south)
    rifles = game.unit("a")["count"]
    return game, game.order("shoot a at b", "4" * kills + "1" * (rifles - kills) + "5" * kills)


@pytest.mark.parametrize(
    ("kills", "teams"),
    [
        (1, ["machine-gun", "sniper"]),
        (2, ["machine-gun"]),
        (3, ["machine-gun"]),
        (4, []),
        (5, []),
    ],
)
def test_riflemen_fall_first_then_crews_from_the_last_team_back_then_the_leader(kills, teams):
    # The leader stands nearest to the enemy, and the rifleman furthest.
    column = [(50, 40 + 3 * n) for n in range(6)]
    target = unit("b", *column, type="veterans", leader=True, teams=["machine-gun", "sniper"])
    game, events = after_losses(kills, target)
    left = game.unit("b")
    assert (left["count"], left["leader"], left["teams"]) == (6 - kills, True, teams)
    assert game.figures("b")[0] == column[0]
    assert codes(events).count("loses-team") == 2 - len(teams)


def test_the_survivor_of_a_team_is_a_rifleman_and_falls_next():
    figures = [(50, 40), (54, 40), (54, 44), (50, 44)]
    target = unit("b", *figures, type="support", teams=["machine-gun", "sniper"])
    assert after_losses(2, target)[0].figures("b") == figures[:2]


def test_among_equals_the_figure_nearest_to_the_enemy_unit_falls():
    figures = [(70, 43), (70, 40), (66, 41)]
    assert after_losses(1, unit("b", *figures))[0].figures("b") == [(70, 43), (66, 41)]


def test_on_a_tie_the_last_listed_falls():
    assert after_losses(2, unit("b", *row(50, 40, 6)))[0].figures("b") == row(50, 40, 4)


@pytest.mark.parametrize(("east", "fallen"), [(53.7, (50, 40)), (53.8, (46.2, 42))])
def test_a_figure_is_spared_when_its_loss_would_split_the_unit(east, fallen):
    figures = [(46.2, 42), (50, 40), (east, 42)]
    game, _ = after_losses(1, unit("b", *figures), firers=[(49, 10)])
    assert set(figures) - set(game.figures("b")) == {fallen}


def test_in_a_split_unit_a_loss_may_leave_the_spread_as_it_was():
    figures = [(44, 42), (50, 40), (56, 42), (80, 42)]
    game, _ = after_losses(1, unit("b", *figures), firers=[(50, 10)])
    assert game.figures("b") == [(44, 42), (56, 42), (80, 42)]


def test_the_nearest_falls_when_every_choice_would_split_the_unit():
    leader, crew, riflemen = [(40, 40)], [(61, 40), (65, 40)], [(47, 40), (54, 40)]
    target = unit("b", *leader, *crew, *riflemen, type="infantry", leader=True, teams=["sniper"])
    game, _ = after_losses(1, target, firers=[(47, 10)])
    assert game.figures("b") == [*leader, *crew, (54, 40)]


def test_kills_beyond_the_units_size_are_lost_and_it_stays_listed():
    game, events = after_losses(5, unit("b", *row(50, 40, 2), leader=True))
    left = game.unit("b")
    assert (left["count"], left["figures"], left["leader"]) == (0, [], False)
    assert (codes(events)[1:], events[1].params["lost"]) == (["loses", "destroyed"], 2)
    assert game.unit("far")["count"] == 1
