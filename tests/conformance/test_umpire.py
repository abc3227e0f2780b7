"""Whatever an umpire does, the game goes on, saves, replays and keeps its secrets."""

import json
from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.core import InvalidFile, Refusal, interventions, umpire
from sangar.core.branching import act_as_umpire, branch
from sangar.core.fog import SPECTATOR
from tests.conformance import twins
from tests.conformance.playing import SOAK
from tests.conformance.umpiring import assert_on_record, meddle, verified

SCENARIOS = ["girba", "halfaya", "raid", "cambrai"]


def begun(scenario, seed=1, *, fog=False):
    """Past the set-up."""
    match = catalog.start(scenario, seed=seed, rules={"fog_of_war": fog})
    while match.summary()["phase"] in ("setup", "edge", "deployment"):
        match.order(match.legal_orders()[-1])
    return match


def first_piece(match, side):
    pieces = match.summary().get("pieces") or match.summary()["units"]
    return next(id for id, piece in pieces.items() if piece["side"] == side)


@pytest.mark.parametrize("seed", range(SOAK or 1))
@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_with_random_acts_goes_on_and_verifies(scenario, fog, seed):
    match, random, verbs = begun(scenario, seed, fog=fog), Random(f"{scenario}{fog}{seed}"), set()
    bot = catalog.bot("recruit", seed)
    for step in range(50):
        if match.to_act and (act := meddle(match, random)):
            verbs.add(act.split()[0])
        if match.to_act:
            match.order(bot.decide(match) if step % 5 == 0 else random.choice(match.legal_orders()))
    assert len(verbs) >= 4
    assert bot.failures == 0
    assert assert_on_record(match).umpired


@pytest.mark.parametrize("scenario", ["girba", "raid"])
def test_an_added_piece_is_in_saves_and_branches_until_it_is_rolled_back(scenario, tmp_path):
    match = begun(scenario)
    side, moment, before = match.game.sides[0], match.log.number, match.summary()
    place = "0505" if scenario == "girba" else "40,40"
    act_as_umpire(match, f"add {first_piece(match, side)} {place}")
    match.save(tmp_path / "game.json")
    opened = catalog.load(tmp_path / "game.json")
    assert f"{side}-1" in json.dumps(opened.summary())
    assert f"{side}-1" not in json.dumps(opened.as_json()["scenario"])
    assert branch(opened, moment).summary() == before
    act_as_umpire(opened, f"back {moment}")
    assert opened.summary() == before | {"umpired": True}
    act_as_umpire(opened, f"back {moment + 1}")  # which undoes the rolling back
    assert opened.summary() == match.summary()
    assert [entry.number for entry in opened.log.standing()] == [*range(moment + 2)]
    assert verified(opened.as_json())[0].summary() == match.summary()


def test_a_save_whose_added_piece_is_not_the_one_in_its_log_does_not_verify():
    match = begun("girba")
    act_as_umpire(match, "add i-f1 0505")
    save = json.loads(json.dumps(match.as_json()))
    save["position"]["added"][0][1]["morale"] = 12
    with pytest.raises(InvalidFile, match="not where the orders lead"):
        verified(save)
    save["position"]["added"][0][1]["type"] = "no such"
    with pytest.raises(InvalidFile, match="position"):
        verified(save)


def test_a_game_without_acts_is_not_marked():
    assert not verified(begun("girba").as_json())[1].umpired
    assert "umpired" not in begun("raid").summary()


@pytest.mark.parametrize("game", twins.GAMES)
def test_acts_on_a_hidden_piece_all_look_alike_to_the_enemy(game):
    plain, secret, viewer, hidden = twins.GAMES[game](2)
    for match in (plain, secret):
        while match.summary()["phase"] in ("setup", "edge", "deployment"):
            match.order(plain.suggestions()[-1] if match is plain else match.suggestions()[-1])
    enemy = next(side for side in secret.game.sides if side != viewer)
    piece = (secret.summary().get("pieces") or secret.summary()["units"])[hidden]
    place = piece.get("at") or "{},{}".format(*piece["figures"][0])
    state = "disrupted" if game == "afrika-korps" else "broken"
    seen = set()
    for act in (
        f"set {hidden} {state}",
        f"remove {hidden}",
        f"withdraw {hidden}",
        f"add {hidden} {place}",
    ):
        match = secret.copy()
        act_as_umpire(match, act)
        entry = match.log.seen_by(viewer, None)
        seen.add(json.dumps([entry.as_json(), match.fork(0, viewer).game.document]))
        assert [event.code for event in entry.events] == ["umpire.event.unseen"]
        assert "piece" in match.log.seen_by(enemy, None).events[0].params
    assert len(seen) == 1
    assert hidden not in seen.pop()


def test_rolling_back_under_fog_gives_each_viewer_the_moment_in_its_own_log():
    match = catalog.start("halfaya", seed=1, rules={"fog_of_war": True})
    bot = catalog.bot("recruit", 1)
    for _ in range(30):
        match.order(bot.decide(match))
    then = branch(match, 20)
    act_as_umpire(match, "back 20")
    for viewer in (*match.game.sides, SPECTATOR):
        [event] = match.log.seen_by(viewer, None).events
        assert event.params == {"moment": then.log.log_seen_by(viewer).number}
    assert then.log.log_seen_by(SPECTATOR).number < 20


@pytest.mark.parametrize("scenario", ["girba", "raid"])
def test_the_score_and_the_result_are_the_umpires_to_change(scenario):
    match = sangar.start(scenario, seed=1)
    first, second = match.summary()["score"]
    before = match.summary()["score"][first]
    [event] = match.umpire(f"score {first.upper()} -3")
    assert (event.rule, match.summary()["score"][first]) == ("umpire", before - 3)
    for text in ("", "score nobody 1", f"score {first} lots", "back 99", "declare", "fly"):
        with pytest.raises(sangar.Refusal):
            match.umpire(text)
    match.umpire(f"declare {second}")
    assert (match.to_act, match.summary()["result"]) == (None, second)
    with pytest.raises(sangar.Refusal, match="over"):
        match.umpire("back 0")


def test_an_act_cannot_be_undone_or_taken_back_by_the_players():
    match = begun("girba")
    side = match.to_act
    match.order(match.legal_orders()[0])
    act_as_umpire(match, f"score {side} 1")
    with pytest.raises(Refusal):
        match.undo()
    assert interventions.last_step(match, side) is None
    assert umpire.is_umpires(match.log)


@pytest.mark.parametrize("scenario", ["girba", "raid"])
def test_a_loss_on_time_verifies_and_is_not_umpired(scenario):
    match = begun(scenario, fog=True)
    loser, winner = match.game.sides
    interventions.lose_on_time(match, loser)
    opened, found = verified(match.as_json())
    assert (opened.summary()["result"], found.umpired) == (winner, False)
    assert match.log.seen[SPECTATOR].events[0].code == "clock.event.out-of-time"
