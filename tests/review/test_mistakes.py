"""Judging decisions: planted blunders, lucky ones, good play, and fog of war."""

import pytest

from sangar import catalog
from sangar.core import Dice, Match, SangarError, interventions
from sangar.i18n import Wording
from sangar.review import account_of, analyse, analysis, finished
from sangar.review.telling import Narrator, in_words
from tests.games.over_the_top.rules.battle import setting_up, unit
from tests.review import blunders
from tests.review.blunders import BLUNDERS, played, review_of, reviewed


def as_json(review):
    return Narrator(review, Wording("en")).as_json()


@pytest.mark.parametrize("blunder", BLUNDERS, ids=lambda blunder: blunder.__name__)
def test_a_planted_blunder_is_ranked_first_with_a_legal_order_that_is_better(blunder):
    review, (match, _, culprit) = reviewed(blunder), blunder()
    worst = as_json(review)["mistakes"][0]
    assert worst["side"] == match.to_act
    assert worst["order"].startswith(culprit)
    assert worst["cost"] > 0.08
    assert worst["better"] != worst["order"]
    assert review.mistakes[0].decision.step.before.plan(worst["better"])


@pytest.mark.parametrize(
    ("blunder", "why"),
    [
        (blunders.leaves_the_farm, "held The farm in 0% of the trials, and with the better one in"),
        (blunders.assaults_in_vain, "steps more on average"),
        (blunders.holds_its_fire, "The better order cost the enemy"),
    ],
)
def test_the_reason_tells_what_the_trials_showed(blunder, why):
    assert why in as_json(reviewed(blunder))["mistakes"][0]["why"]


def test_a_unit_that_should_have_stayed_and_a_run_of_passes_are_told_as_such():
    tell = Narrator(reviewed(blunders.leaves_the_farm), Wording("en"))
    assert in_words(tell.played(tell.review.mistakes[0])).startswith(
        "Move the 1st Light infantry (A) 12"
    )
    assert "Do nothing with the 1st Light infantry (A)" in in_words(
        tell.better(tell.review.mistakes[0])
    )
    tell = Narrator(reviewed(blunders.passes_a_turn), Wording("en"))
    [mistake] = tell.review.mistakes
    assert in_words(tell.played(mistake)) == "Pass. Go on passing until the turn ends."


def test_a_blunder_costs_the_same_however_its_dice_fell():
    reviews = [review_of(played(blunders.charges_in_vain(), seed)) for seed in range(8)]
    by_result = {review.match.state.result: review for review in reviews}
    assert "north" in by_result
    assert len(by_result) > 1
    assert len({as_json(review)["mistakes"][0]["cost"] for review in by_result.values()}) == 1


@pytest.mark.parametrize("blunder", [blunders.passes_a_turn, blunders.leaves_the_farm])
def test_without_the_blunder_nothing_is_found(blunder):
    assert review_of(played(blunder()._replace(orders=[]))).mistakes == []


def test_a_blunder_that_was_taken_back_is_left_out():
    match, orders, _ = blunders.leaves_the_farm()
    moment, then = match.log.number, match.copy()
    for order in orders:
        match.order(order)
    interventions.go_back(match, moment, then)
    review = review_of(played(blunders.Blunder(match, [], "")))
    assert review.mistakes == []
    assert as_json(review)["moments"][moment + 1] == moment + 4


def test_conceding_is_no_mistake_and_counts_as_neither_dice_nor_decisions():
    match = blunders.holds_its_fire().match
    match.order("concede")
    review = review_of(match)
    assert review.chances[-1] == 0
    assert review.turns()[-1].after == pytest.approx(review.chances[-2])
    assert "concede" not in [mistake["order"] for mistake in as_json(review)["mistakes"]]
    assert "North conceded with a chance of" in Narrator(review, Wording("en")).summary()


def test_under_fog_a_decision_is_judged_and_drawn_by_what_its_player_knew():
    def with_a_gun_at(hex, *, fog):
        axis = [*blunders.AT_THE_GATE, f"gun german HMG {hex}"]
        markers = {"entrenchment": ["0505", "0210", "2424"]}
        rules = {"fog_of_war": fog}
        match = played(blunders.leaves_the_fort(axis=axis, markers=markers, rules=rules), until=3)
        interventions.concede(match, "commonwealth")
        return account_of(review_of(match), Wording("en")).sides[0].mistakes

    assert with_a_gun_at("0210", fog=True) == with_a_gun_at("2424", fog=True) != []
    assert with_a_gun_at("0210", fog=False) != with_a_gun_at("2424", fog=False)


def test_the_choice_of_an_edge_under_fog_is_judged_too():
    sides = {"north": {"edge": None}, "south": {"edge": None}}
    armies = {"north": [unit("a")], "south": [unit("z")]}
    game = setting_up("61", sides=sides, rules={"fog_of_war": True}, turns=1, **armies)
    assert game["phase"] == "edge"
    review = review_of(played(blunders.Blunder(game.match, [], "")))
    assert (review.unseen, len(review.chances)) == (0, game.match.log.number + 1)


def test_a_game_under_fog_is_refused_until_it_is_over():
    match = catalog.start("raid", seed=1, rules={"fog_of_war": True})
    match.order(match.suggestions()[0])
    with pytest.raises(SangarError, match="only when it is over"):
        review_of(match)


def test_a_game_that_replays_differently_is_refused():
    match = played(blunders.leaves_the_farm())
    other = Match(match.game, blunders.leaves_the_farm().match.state, Dice(None), match.log)
    with pytest.raises(SangarError, match="do not lead to its position"):
        review_of(other)


def test_a_game_beyond_the_budget_says_what_it_left_out_or_is_refused(monkeypatch):
    match, shares = reviewed(blunders.holds_its_fire).match, []
    review = finished(analyse(match, effort=0.001), shares.append)
    assert review.unseen > 0
    assert "not looked at" in Narrator(review, Wording("en")).summary()
    assert shares == sorted(shares)
    assert 0 < shares[-1] <= 1
    monkeypatch.setattr(analysis, "MOST_WORK_FOR_CHANCES", 10)
    with pytest.raises(SangarError, match=f"has {match.log.number} orders"):
        review_of(match)
