import pytest

from sangar import InvalidFile
from sangar.games.over_the_top.rules.army import Purchase
from tests.games.over_the_top.printed import MACHINE_GUN, UNIT_TYPES
from tests.games.over_the_top.rules.battle import battle, row, scenario, setting_up, unit


@pytest.mark.parametrize(
    ("kind", "figures", "teams", "leader", "points"),
    [
        ("infantry", 10, 1, True, 60),
        ("support", 6, 3, False, 100),
        ("light", 6, 0, True, 30),
        ("veterans", 10, 2, True, 100),
    ],
)
def test_each_unit_is_as_printed(kind, figures, teams, leader, points):
    game = setting_up(north=[unit("a", type=kind)])
    assert (game.unit("a")["count"], game["points"]["north"]) == (figures, points)
    assert not Purchase(UNIT_TYPES[kind], leader, (MACHINE_GUN,) * teams).faults()
    assert Purchase(UNIT_TYPES[kind], False, (MACHINE_GUN,) * (teams + 1)).faults()
    assert bool(Purchase(UNIT_TYPES[kind], leader=True).faults()) != leader


def test_leaders_snipers_and_artillery_cost_extra_and_machine_guns_are_free():
    army = [
        unit("a", type="infantry", leader=True, teams=["machine-gun"]),
        unit("b", type="veterans", leader=True, teams=["artillery", "artillery"]),
        unit("c", type="support", teams=["sniper"] * 3),
        unit("d", leader=True),
    ]
    assert setting_up(north=army)["points"]["north"] == 70 + 150 + 130 + 40


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (unit("a", type="support", leader=True), "may not have a leader"),
        (unit("a", teams=["machine-gun"]), "may not have a weapon team"),
        (unit("a", type="infantry", teams=["sniper"] * 2), "1 weapon team at most, not 2"),
    ],
)
def test_a_unit_that_cannot_be_bought_is_refused(entry, cause):
    with pytest.raises(InvalidFile, match=cause):
        scenario(north=[entry])


def test_an_army_may_cost_the_limit_and_no_more():
    army = [unit("a", type="infantry", leader=True)]
    assert setting_up(points=70, north=army)["points"]["north"] == 70
    with pytest.raises(InvalidFile, match="70"):
        scenario(points=60, north=army)


def test_figures_are_listed_leader_first_then_crews_then_riflemen():
    teams = ["sniper", "machine-gun"]
    game = battle(
        "shooting",
        north=[unit("a", *row(50, 10, 7), type="veterans", leader=True, teams=teams)],
        south=[unit("b", (60, 40))],
    )
    firing = {
        kinds: game.match.plan(f"shoot a at b with {kinds}").figures
        for kinds in ("sniper", "machine-gun")
    }
    assert firing == {"sniper": (1, 2), "machine-gun": (3, 4)}
    assert game.pool("shoot a at b") == {"rifle": 3, "machine-gun": 3, "sniper": 1}
