from tests.games.afrika_korps.desert import desert
from tests.games.afrika_korps.views.queries import COMPANY, ask


def test_overlays_stop_at_a_hill():
    match = desert(
        ". . 1 .", commonwealth=["a british INF 0101"], axis=["z italian HMG 0501"]
    ).match
    assert ask(match, "line", hex="0101", to="0501")["blockers"] == ["0301"]
    assert {"0301", "0501"} & set(ask(match, "sight", hex="0101")["seen"]) == {"0301"}
    assert {"0301", "0101"} & set(ask(match, "threat", enemy="axis")["direct"]) == {"0301"}


def test_the_command_overlay_marks_units_with_no_leader_near():
    match = desert(commonwealth=[*COMPANY, "lost british INF 0909"]).match
    assert ask(match, "command", enemy="axis")["unled"] == ["lost"]
