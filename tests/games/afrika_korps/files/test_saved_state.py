import pytest

from sangar.core.patches import patched
from tests.games.afrika_korps.desert import active


@pytest.mark.parametrize(
    "step",
    [
        [["side"], "nobody"],
        [["turn"], 10],
        [["phase"], "over"],
        [["phase"], "activation"],
        [["result"], "axis"],
        [["wire"], [909]],
        [["minefields"], {"909": 1}],
        [["control"], {"909": "axis"}],
        [["pieces", "h"]],
        [["pieces", "h", "spent"], True],
        [["pieces", "a", "at"], 9999],
        [["pieces", "a", "steps"], 3],
        [["pieces", "a", "type"], "Matilda"],
        [["pieces", "a", "status"], "exited"],
        [["pieces", "lt", "aboard"], "a"],
        [["group", "active"], ["h"]],
        [["ledger", "asked"], ["nobody"]],
        [["ledger", "worked"], [["nobody", 101]]],
        [["ledger", "reactions"], [["nobody", "direct"]]],
        [["ledger", "bearings"], [["a", "nobody", [0, 9]]]],
        [["move"], None],
        [["move", "pieces"], ["h"]],
        [["move", "path"], [909]],
        [["luck"], 7],
    ],
    ids=str,
)
def test_a_saved_state_that_play_could_not_reach_is_refused(step):
    pieces = ["a british INF 0101", "lt british lieutenant 0101"]
    game = active("a", commonwealth=pieces, axis=["h italian HMG 0106"])
    game.order("move a 0102 0103")
    match = game.match
    saved = match.game.write_state(match.state)
    assert match.game.read_state(saved) == match.state
    with pytest.raises(ValueError, match=r"\w"):
        match.game.read_state(patched(saved, [step]))
