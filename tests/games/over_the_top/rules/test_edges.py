import pytest

from sangar import InvalidFile, Refusal
from sangar.games.over_the_top.rules.edges import OPPOSITE
from tests.games.over_the_top.rules.battle import battle, row, scenario, setting_up, unit


def edges(first):
    return {"north": {"edge": first}, "south": {"edge": None}}


def test_a_free_battle_offers_only_the_edges_of_its_axis():
    game = setting_up("61", axis="east-west", sides=edges(None), north=[unit("n")])
    assert game.match.suggestions() == ["west", "east"]
    with pytest.raises(Refusal, match="west and east"):
        game.match.order("north")
    game.order("east")
    assert game["edges"] == {"north": "east", "south": "west"}


@pytest.mark.parametrize(
    ("edge", "inside", "outside"), [("west", 13.7, 13.8), ("east", 166.3, 166.2)]
)
def test_the_strip_runs_along_the_edge(edge, inside, outside):
    game = setting_up(sides=edges(edge), north=[unit("n")])

    def in_file(x):
        return "deploy n at " + " ".join(f"{x},{40 + 3 * n}" for n in range(6))

    game.match.plan(in_file(inside))
    with pytest.raises(Refusal):
        game.match.plan(in_file(outside))
    xs, ys = zip(*game.match.plan(f"deploy n at {inside},60").figures, strict=True)
    assert (len(set(xs)), len(set(ys))) == (2, 6), "two ranks, facing across the table"


@pytest.mark.parametrize(("edge", "x"), [("west", 75), ("east", 105)])
def test_a_broken_unit_runs_for_its_own_edge(edge, x):
    game = battle(sides=edges(edge), north=[unit("n", *row(90, 60, 2))])
    state = game.match.state
    state.put(state.units["n"]._replace(broken=True))
    game.end_sequence("1")
    assert game.figures("n")[0] == (x, 60)
    assert game["edges"]["south"] == OPPOSITE[edge]


def test_edges_that_meet_at_a_corner_are_refused():
    with pytest.raises(InvalidFile, match="opposite"):
        scenario(sides={"north": {"edge": "west"}})
