"""What the page is told about the map."""

from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.core.forced_answers import give_orders, take_back
from sangar.games.afrika_korps import legal_orders, views
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.afrika_korps.desert import desert
from tests.scripted import RAW

COMPANY = [
    "cap british captain 0505",
    "a british INF 0505",
    "b british INF 0405",
    "c british INF 0605",
]


def ask(match, question, language="en", **about):
    words = catalog.wording_for(match.game, Wording(language))
    return run_query(views.QUERIES[question], match.fork(), about, words)


def activated(leader="cap", **entries):
    game = desert(**{"commonwealth": COMPANY} | entries)
    game.order(f"activate {leader}")
    return game


def places(game, *ids):
    return [game.piece(id)["at"] for id in ids]


def texts(card):
    return [note["text"] for note in card["notes"]]


def test_a_leader_shows_his_command_and_pieces_can_be_left_out():
    match = desert(commonwealth=[*COMPANY, "far-off british INF 0909"]).match
    assert ask(match, "piece", piece="cap")["command"] == ["cap", "a", "b", "c"]
    card = ask(match, "piece", piece="cap", without=["b"])
    assert (card["orders"], card["command"]) == (["activate cap without b"], ["cap", "a", "c"])


def test_a_group_keeps_its_formation_and_the_pace_of_its_units():
    game = activated()
    give_orders(
        game.match, ask(game.match, "march", piece="a", hex="0520", scope="group")["orders"]
    )
    assert places(game, "cap", "a", "b", "c") == ["0508", "0508", "0408", "0608"]


def test_a_stack_moves_without_the_rest_of_the_group():
    game = activated()
    give_orders(
        game.match, ask(game.match, "march", piece="a", hex="0507", scope="stack")["orders"]
    )
    assert places(game, "cap", "a", "b", "c") == ["0507", "0507", "0405", "0605"]


def test_a_group_is_sent_into_mines_only_where_the_player_pointed():
    match = activated(markers={"minefield": {"0506": 1, "0406": 1}}).match
    march = ask(match, "march", piece="a", hex="0506", scope="group")
    assert march["paths"]["a"] == ["0505", "0506"]
    assert "0406" not in march["paths"].get("b", [])
    assert (march["why"]["rule"], march["safe"]) == ("positions", False)


def test_a_move_goes_through_the_hexes_that_the_player_fixed():
    march = ask(activated().match, "march", piece="a", hex="0506", via=["0606"])
    assert march["orders"] == ["move a 0606 0506"]
    assert march["left"] == "1 left"


def test_a_task_can_be_given_to_the_whole_group():
    card = ask(activated().match, "task", piece="a", order="dig a", scope="group")
    assert card["orders"] == ["dig a", "dig b", "dig c"]


def test_a_gun_is_moved_by_pushing_it():
    pieces = ["gun british 2-pdr 0505", "inf british INF 0505", "mg british HMG 0505"]
    match = activated("gun", commonwealth=pieces, rules={"manhandling": True}).match
    assert len(ask(match, "piece", piece="gun")["reach"]) == 6
    push = ask(match, "march", piece="gun", hex="0506", scope="stack", pusher="mg")
    assert (push["orders"], push["pushers"]) == (["push gun 0506 with mg"], ["inf", "mg"])


def test_leaving_a_position_is_warned_of_and_never_assumed():
    match = activated("a", commonwealth=["a british INF 0505 dug_in=true"]).match
    march = ask(match, "march", piece="a", hex="0506")
    assert (march["why"]["text"], march["safe"]) == ("No longer dug in: INF (a)", False)


def test_a_stack_is_set_up_together_as_far_as_there_is_room():
    pieces = [*(f"{id} british INF 0101" for id in "abc"), "d british INF 0102"]
    game = desert(commonwealth=pieces, sides={"commonwealth": {"zone": ["0101", "0102"]}})
    march = ask(game.match, "march", piece="a", hex="0102", scope="stack")
    assert march["orders"] == ["place a 0102", "place b 0102"]


def test_a_tap_on_a_neighbour_proposes_fire_and_offers_an_assault():
    match = activated(axis=["z italian INF 0506"]).match
    attack = ask(match, "attack", piece="a", hex="0506")
    assert list(attack["ways"]) == ["fire 0506", "assault 0506"]
    assert sum(bar["chance"] for bar in attack["charts"][0]["bars"]) == pytest.approx(1)
    assault = ask(match, "attack", piece="a", hex="0506", way="assault 0506", without=["b", "c"])
    assert assault["orders"] == ["assault 0506 with cap a"]


def test_an_enemy_that_cannot_be_attacked_says_why():
    match = activated(axis=["z italian INF 0515"]).match
    assert ask(match, "attack", piece="a", hex="0515", shown="z")["why"]["rule"] == "direct-fire"


def test_a_possible_surrender_is_pointed_out():
    game = desert(
        commonwealth=["t british A13 0505"], axis=["z italian INF 0506"], rules={"surrender": True}
    )
    decision = views.decision(game.match, Wording("en"))
    assert decision["demands"] == ["0506"]
    assert "demand surrender in 0506" in decision["prompt"]
    assert ask(game.match, "attack", hex="0506")["orders"] == ["demand 0506"]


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


def test_the_report_sets_attacks_against_what_was_to_be_expected():
    game = activated(axis=["z italian INF 0507"])
    misses = game.preview("fire 0507 with a").odds["-"]
    game.play("fire 0507 with a @ 11", "concede")
    words = catalog.wording_for(game.match.game, Wording("en"))
    rows = {label: cells for label, *cells in views.report(game.match, words).rows}
    assert rows["Attacks with a result (expected)"] == [f"0 ({float(1 - misses):.1f})", "0 (0)"]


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
        for question in ("piece", "ground", random.choice(["march", "attack"])):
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


def test_a_first_action_is_confirmed_and_undone_together_with_its_activation():
    game = desert(commonwealth=COMPANY)
    assert "0507" in ask(game.match, "piece", piece="cap")["reach"]
    march = ask(game.match, "march", piece="a", hex="0507", activating={"piece": "cap"})
    assert march["orders"] == ["activate cap", "move a 0506 0507"]
    give_orders(game.match, march["orders"])
    take_back(game.match)
    assert (game.match.summary()["phase"], places(game, "a")) == ("segment", ["0505"])


def test_only_leaders_are_offered_to_be_left_out():
    match = desert(commonwealth=[*COMPANY, "lt british lieutenant 0605"]).match
    assert ask(match, "piece", piece="cap")["members"] == ["lt"]


def test_a_leader_or_a_unit_out_of_range_points_the_fire_of_the_others():
    match = activated(axis=["z italian INF 0905"]).match
    assert list(ask(match, "piece", piece="cap")["targets"]) == ["0905"]
    for piece in ("cap", "b"):
        attack = ask(match, "attack", piece=piece, hex="0905", shown="z")
        assert attack["orders"] == ["fire 0905 with c"]
    assert texts(attack)[0] == "INF (b) cannot attack there, but others can"


def test_fire_that_can_do_nothing_is_not_marked_and_says_why():
    match = activated("a", commonwealth=["a british INF 0505"], axis=["z italian L3/35 0507"]).match
    assert ask(match, "piece", piece="a")["targets"] == {}
    assert "can harm the armour" in texts(ask(match, "attack", piece="a", hex="0507"))[0]


def test_heavy_fire_on_a_tank_says_how_little_the_chart_means():
    guns = [f"{id} british HMG 0505" for id in "ab"]
    match = activated("a", commonwealth=guns, axis=["z italian L3/35 0506"]).match
    said = texts(ask(match, "attack", piece="a", hex="0506", without=["b"]))
    assert (said[0], "ignore M results" in said[1]) == ("Taking part: 1 of 2", True)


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


@pytest.mark.parametrize("scenario", ["bardia", "mersa-brega"])
def test_a_hex_is_dashed_just_when_the_move_there_warns_of_a_risk(scenario):
    match, bot, random = catalog.start(scenario, seed=3), catalog.bot("recruit"), Random(3)
    seen = []
    while match.to_act and match.log.number < 400:
        if match.state.phase == "activation" and (ready := legal_orders.ready_pieces(match.state)):
            piece = random.choice(ready).id
            reach = ask(match, "piece", piece=piece).get("reach", {})
            for hex in random.sample(sorted(reach), min(len(reach), 3)):
                order = ask(match, "march", piece=piece, hex=hex)["orders"][0]
                assert reach[hex]["risky"] == bool(match.plan(order).risks()), order
                seen.append(reach[hex]["risky"])
        match.order(bot.choose(match))
    assert min(seen.count(True), seen.count(False)) > 20
