import pytest

from sangar import catalog
from sangar.games.afrika_korps.bots.win_chance import WIN_MODEL
from tests.games.afrika_korps.bots.play import EVERYTHING, objective
from tests.games.afrika_korps.desert import desert

OURS = ["a british INF 0505", "b british INF 0505"]
THEIRS = ["e german INF 1505", "f german INF 1505"]


def chance(ours=OURS, theirs=THEIRS, **entries):
    entries = {"objectives": objective("1005")} | entries
    state = desert(commonwealth=ours, axis=theirs, **entries).match.state
    return WIN_MODEL.chance(state, "commonwealth")


@pytest.mark.parametrize(("scenario", "fog"), [(EVERYTHING, False), ("desert-3-raid", True)])
def test_every_viewer_has_chances_that_sum_to_one_and_end_at_the_result(scenario, fog):
    match, bot = catalog.start(scenario, seed=1, rules={"fog_of_war": fog}), catalog.bot("regular")
    while match.to_act:
        for viewer in (*match.game.sides, "") if match.log.number % 25 == 0 else ():
            state = match.fork(0, viewer).state
            first, second = (WIN_MODEL.chance(state, side) for side in match.game.sides)
            assert first + second == pytest.approx(1)
            assert 0 <= first <= 1
        match.order(bot.choose(match))
    ends = {side: WIN_MODEL.chance(match.state, side) for side in match.game.sides}
    assert ends.get(match.state.result, 1) == 1
    assert sum(ends.values()) == 1


def test_it_rises_with_strength_with_nearness_and_with_the_enemys_panic():
    even = chance()
    assert 0.3 < even < 0.7
    assert chance([*OURS, "t british Matilda 0505"]) > even + 0.05
    assert chance([piece.replace("0505", "1005") for piece in OURS]) > even + 0.05
    assert chance(theirs=[f"{piece} state=demoralised" for piece in THEIRS]) > even + 0.05


def test_a_lead_is_safer_as_time_runs_out():
    held = objective("0505", held_by="commonwealth")
    assert 0.5 < chance(objectives=held, turns=12) < chance(objectives=held, turns=1)
    assert chance(objectives=held, turns=1) > 0.95
