from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.games.afrika_korps import legal_orders, views
from sangar.i18n import Wording
from tests.games.afrika_korps.desert import desert
from tests.games.afrika_korps.views.queries import COMPANY, activated, ask, texts
from tests.scripted import RAW


def test_a_leader_shows_his_command_and_pieces_can_be_left_out():
    match = desert(commonwealth=[*COMPANY, "far-off british INF 0909"]).match
    assert ask(match, "piece", piece="cap")["command"] == ["cap", "a", "b", "c"]
    card = ask(match, "piece", piece="cap", without=["b"])
    assert (card["orders"], card["command"]) == (["activate cap without b"], ["cap", "a", "c"])


def test_a_task_can_be_given_to_the_whole_group():
    card = ask(activated().match, "task", piece="a", order="dig a", scope="group")
    assert card["orders"] == ["dig a", "dig b", "dig c"]


def test_a_possible_surrender_is_pointed_out():
    game = desert(
        commonwealth=["t british A13 0505"], axis=["z italian INF 0506"], rules={"surrender": True}
    )
    decision = views.decision(game.match, Wording("en"))
    assert decision["demands"] == ["0506"]
    assert "demand surrender in 0506" in decision["prompt"]
    assert ask(game.match, "attack", hex="0506")["orders"] == ["demand 0506"]


@pytest.mark.parametrize(("scenario", "language"), [("bardia", "en"), ("derna-road", "es")])
def test_whatever_is_tapped_in_a_game_gets_a_worded_answer_and_legal_orders(scenario, language):
    match, bot, random = catalog.start(scenario, seed=2), catalog.bot("recruit"), Random(2)
    words = catalog.wording_for(match.game, Wording(language))
    proposals = 0
    while match.to_act and match.log.number < 400:
        decision, pieces = views.decision(match, words), match.summary()["pieces"]
        piece = random.choice(decision["ready"] or list(pieces))
        other = random.choice([id for id, each in pieces.items() if each["at"]])
        scope = random.choice(["piece", "stack", "group"])
        about = {"piece": piece, "hex": pieces[other]["at"], "scope": scope, "shown": other}
        for question in ("piece", "ground", random.choice(["move", "attack"])):
            try:
                card = ask(match, question, language, **about)
            except sangar.Refusal:
                continue
            assert not any(map(RAW.search, [decision["prompt"], card["title"], *texts(card)])), card
            if card.get("orders"):
                match.preview(card["orders"][0])
                proposals += 1
        match.order(bot.choose(match))
    assert proposals > 50


def test_only_leaders_are_offered_to_be_left_out():
    match = desert(commonwealth=[*COMPANY, "lt british lieutenant 0605"]).match
    assert ask(match, "piece", piece="cap")["optional_leaders"] == ["lt"]


def test_a_group_in_one_hex_is_offered_once():
    match = activated(commonwealth=COMPANY[:2]).match
    assert ask(match, "piece", piece="a")["scopes"] == {"piece": ["a"], "stack": ["a", "cap"]}


def test_passengers_whose_truck_has_acted_are_neither_lit_nor_asked_about():
    game = activated("t", commonwealth=["t british truck 0505", "a british INF 0505 aboard='t'"])
    game.play("move t 0506", "end", "pass")
    words = catalog.wording_for(game.match.game, Wording("en"))
    decision = views.decision(game.match, words)
    assert (decision["ready"], decision["end"]["warning"]) == ([], None)
    assert "has already acted" in ask(game.match, "piece", piece="a")["why"]["text"]


def test_a_demoralised_unit_is_offered_its_recovery_with_the_odds():
    match = activated("a", commonwealth=["a british INF 0505 state='demoralised'"]).match
    assert ask(match, "piece", piece="a")["only_task"] == "recover a"
    card = ask(match, "task", piece="a", order="recover a")
    assert card["lead"]["figure"] == "42%"  # under 7, its morale less 1
    assert sum(bar["chance"] for bar in card["charts"][0]["bars"]) == pytest.approx(1)


def test_every_piece_that_can_act_is_listed_with_the_commanders_first():
    match = catalog.start("girba", seed=1)
    decision = views.decision(match, Wording("en"))
    assert set(decision["ready"]) == {piece.id for piece in legal_orders.ready_pieces(match.state)}
    assert decision["ready"][: len(decision["commanders"])] == decision["commanders"]
