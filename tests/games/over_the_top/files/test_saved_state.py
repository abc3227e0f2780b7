import pytest

from sangar.core.patches import patched
from tests.games.over_the_top.rules.battle import battle, unit


@pytest.mark.parametrize(
    "step",
    [
        [["side"], "nobody"],
        [["turn"], 0],
        [["turn"], 11],
        [["phase"], "tea"],
        [["phase"], "over"],
        [["phase"], "deployment"],
        [["result"], "north"],
        [["edges", "south"], "north"],
        [["edges"], {}],
        [["may_take_ground"], "a"],
        [["units", "b"]],
        [["units", "b", "figures"], []],
        [["units", "b", "figures"], [[500, 510]]],
        [["units", "b", "figures"], [[5, 5]]],
        [["units", "b", "figures"], [[100 + 40 * n, 900] for n in range(7)]],
        [["units", "b", "waiting"], True],
        [["luck"], 7],
    ],
    ids=str,
)
def test_a_saved_state_that_play_could_not_reach_is_refused(step):
    match = battle(north=[unit("a", (50, 50))], south=[unit("b", (50, 90))]).match
    saved = match.game.write_state(match.state)
    assert match.game.read_state(saved) == match.state
    with pytest.raises(ValueError, match=r"\w"):
        match.game.read_state(patched(saved, [step]))
