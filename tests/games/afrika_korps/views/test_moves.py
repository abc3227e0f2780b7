from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.core.forced_answers import give_orders, take_back
from sangar.games.afrika_korps import legal_orders
from tests.games.afrika_korps.desert import active, desert
from tests.games.afrika_korps.views.queries import COMPANY, activated, ask, texts

STACK = [f"{id} british INF 0502" for id in "abc"]
NORTH_SCORES = {"commonwealth": {"exit_points": {"north": 2}}}


def test_a_group_keeps_its_formation_and_the_pace_of_its_units():
    game = activated()
    give_orders(game.match, ask(game.match, "move", piece="a", hex="0520", scope="group")["orders"])
    assert game.each("at", "cap a b c") == ["0508", "0508", "0408", "0608"]


def test_a_stack_moves_without_the_rest_of_the_group():
    game = activated()
    give_orders(game.match, ask(game.match, "move", piece="a", hex="0507", scope="stack")["orders"])
    assert game.each("at", "cap a b c") == ["0507", "0507", "0405", "0605"]


def test_a_group_is_sent_into_mines_only_where_the_player_pointed():
    match = activated(markers={"minefield": {"0506": 1, "0406": 1}}).match
    move = ask(match, "move", piece="a", hex="0506", scope="group")
    assert move["paths"]["a"] == ["0505", "0506"]
    assert "0406" not in move["paths"].get("b", [])
    assert (move["why"]["rule"], move["safe"]) == ("positions", False)


def test_a_move_goes_through_the_hexes_that_the_player_fixed():
    move = ask(activated().match, "move", piece="a", hex="0506", via=["0606"])
    assert move["orders"] == ["move a 0606 0506"]
    assert move["left"] == "1 left"


def test_a_gun_is_moved_by_pushing_it():
    pieces = ["gun british 2-pdr 0505", "inf british INF 0505", "mg british HMG 0505"]
    match = activated("gun", commonwealth=pieces, rules={"manhandling": True}).match
    assert len(ask(match, "piece", piece="gun")["reach"]) == 6
    push = ask(match, "move", piece="gun", hex="0506", scope="stack", pusher="mg")
    assert (push["orders"], push["pushers"]) == (["push gun 0506 with mg"], ["inf", "mg"])


def test_leaving_a_position_is_warned_of_and_never_assumed():
    match = activated("a", commonwealth=["a british INF 0505 dug_in=true"]).match
    move = ask(match, "move", piece="a", hex="0506")
    assert (move["why"]["text"], move["safe"]) == (
        "No longer dug in: the British infantry platoon",
        False,
    )


def test_a_stack_is_set_up_together_as_far_as_there_is_room():
    pieces = [*(f"{id} british INF 0101" for id in "abc"), "d british INF 0102"]
    game = desert(commonwealth=pieces, sides={"commonwealth": {"zone": ["0101", "0102"]}})
    move = ask(game.match, "move", piece="a", hex="0102", scope="stack")
    assert move["orders"] == ["place a 0102", "place b 0102"]


def test_a_first_action_is_confirmed_and_undone_together_with_its_activation():
    game = desert(commonwealth=COMPANY)
    assert "0507" in ask(game.match, "piece", piece="cap")["reach"]
    move = ask(game.match, "move", piece="a", hex="0507", activating={"piece": "cap"})
    assert move["orders"] == ["activate cap", "move a 0506 0507"]
    give_orders(game.match, move["orders"])
    take_back(game.match)
    assert (game.match.summary()["phase"], game.each("at", "a")) == ("segment", ["0505"])


@pytest.mark.parametrize("scenario", ["bardia", "mersa-brega"])
def test_a_hex_is_dashed_just_when_the_move_there_warns_of_a_risk(scenario):
    match, bot, random = catalog.start(scenario, seed=3), catalog.bot("recruit"), Random(3)
    seen = []
    while match.to_act and match.log.number < 400:
        if match.state.phase == "activation" and (ready := legal_orders.ready_pieces(match.state)):
            piece = random.choice(ready).id
            reach = ask(match, "piece", piece=piece).get("reach", {})
            for hex in random.sample(sorted(reach), min(len(reach), 3)):
                order = ask(match, "move", piece=piece, hex=hex)["orders"][0]
                assert reach[hex]["risky"] == bool(match.plan(order).risks()), order
                seen.append(reach[hex]["risky"])
        match.order(bot.choose(match))
    assert min(seen.count(True), seen.count(False)) > 20


def test_a_stack_sent_to_an_edge_that_scores_all_leaves():
    game = active("a", commonwealth=[*STACK, "rest british INF 2020"], sides=NORTH_SCORES)
    about = {"piece": "a", "hex": "0501", "scope": "stack"}
    stay = ask(game.match, "move", **about, then="stop")
    assert (len(stay["orders"]), "choose now" in texts(stay)[0]) == (3, True)
    card = ask(game.match, "move", **about)
    assert (card["confirm"], card["safe"]) == ("Leave the map", False)
    give_orders(game.match, card["orders"])
    assert game.each("status", "a b c") == ["exited"] * 3
    assert game["score"]["commonwealth"] == 12


def test_by_any_other_edge_a_stack_leaves_only_if_told_to():
    about = {"piece": "a", "hex": "0501", "scope": "stack"}
    card = ask(active("a", commonwealth=STACK).match, "move", **about)
    assert (card["then"], list(card["then_labels"])) == ("stop", ["stop", "exit"])
    closed = active("a", commonwealth=STACK, rules={"exit": False}).match
    assert "then_labels" not in ask(closed, "move", **about)


def test_a_piece_with_no_points_left_to_leave_is_named():
    pieces = ["a british INF 0504", "car british A13 0504"]
    game = active("a", commonwealth=pieces, sides=NORTH_SCORES)
    card = ask(game.match, "move", piece="a", hex="0501", scope="stack")
    assert card["afterwards"] == {"car": "exit"}
    assert (
        "Leave the map, not possible: That costs 1 point, and the British infantry platoon has 0."
        in texts(card)
    )


def test_leaving_goes_on_after_the_enemy_has_held_its_fire():
    pieces = [*STACK, "lt british lieutenant 0502", "rest british INF 2020"]
    game = active("a", commonwealth=pieces, axis=["z italian HMG 0701"], sides=NORTH_SCORES)
    card = ask(game.match, "move", piece="a", hex="0501", scope="stack")
    rest = {"goals": dict.fromkeys(card["paths"], "0501"), "afterwards": card["afterwards"]}
    for _ in "abc":
        give_orders(game.match, card["orders"])
        game.order("hold")
        card = ask(game.match, "resume", **rest)["rest"]
    give_orders(game.match, card["orders"])
    assert game.each("status", "a b c lt") == ["exited"] * 4


def test_a_stack_of_lorries_can_all_unload_where_they_stop():
    pieces = ["t british truck 0505", "u british truck 0505"]
    pieces += ["a british INF aboard=t", "b british INF aboard=u"]
    game = active("t", commonwealth=pieces)
    card = ask(game.match, "move", piece="t", hex="0506", scope="stack", then="unload")
    give_orders(game.match, card["orders"])
    assert (game.each("at", "a b"), game.each("aboard", "a b")) == (["0506"] * 2, [None] * 2)


def test_a_piece_that_has_begun_its_move_goes_first_with_its_stack():
    game = active(
        "lt", commonwealth=["lt british lieutenant 0504", "a british INF 0505", *STACK[1:]]
    )
    game.order("move lt 0505")
    give_orders(
        game.match, ask(game.match, "move", piece="lt", hex="0506", scope="group")["orders"]
    )
    assert game.each("at", "lt a") == ["0506", "0506"]


@pytest.mark.parametrize(
    ("entries", "hex", "reason"),
    [
        ({"axis": ["z italian HMG 0505"]}, "0503", "Without a leader, a will not advance"),
        ({"commonwealth": [*STACK, *(f"{n} british INF 0503" for n in "xyz")]}, "0503", "only 3"),
        ({"picture": ". . . . .\n. . . . .\n. . . . ~"}, "0503", "in the sea"),
    ],
)
def test_a_stack_that_cannot_go_is_told_what_one_piece_would_be(entries, hex, reason):
    match = active("a", **{"commonwealth": STACK} | entries).match
    with pytest.raises(sangar.Refusal, match=reason) as alone:
        ask(match, "move", piece="a", hex=hex)
    with pytest.raises(sangar.Refusal) as together:
        ask(match, "move", piece="a", hex=hex, scope="stack")
    assert str(together.value) == str(alone.value)
