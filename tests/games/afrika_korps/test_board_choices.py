"""Where a tap could mean several things, the card offers each; and a refusal gives its reason."""

import pytest

import sangar
from sangar import catalog
from sangar.core.forced_answers import give_orders
from sangar.games.afrika_korps import legal_orders, views
from sangar.i18n import Wording
from tests.games.afrika_korps.desert import active, desert
from tests.games.afrika_korps.test_board import ask, texts

SURRENDER = {"axis": ["z italian INF 0506", "far italian INF 2424"], "rules": {"surrender": True}}
TANK = "t british A13 0505"
STACK = [f"{id} british INF 0502" for id in "abc"]
NORTH_SCORES = {"commonwealth": {"exit_points": {"north": 2}}}


def test_a_hex_that_can_be_asked_to_surrender_can_also_be_fired_on_or_assaulted():
    match = desert(commonwealth=[TANK], **SURRENDER).match
    about = {"piece": "t", "hex": "0506", "activating": {"piece": "t"}}
    card = ask(match, "attack", **about)
    assert list(card["ways"])[:2] == ["demand 0506", "fire 0506"]
    assert card["orders"] == ["demand 0506"]
    fire = ask(match, "attack", **about, way="fire 0506")
    assert fire["orders"] == ["activate t", "fire 0506 with t"]
    assert ask(match, "attack", **about, armed=True)["orders"] == fire["orders"]


def test_with_nobody_selected_a_demand_names_who_could_attack_instead():
    match = desert(commonwealth=[TANK, "idle british INF 2001"], **SURRENDER).match
    assert ask(match, "attack", hex="0506")["attackers"] == ["t"]


def test_a_demand_does_not_hide_the_fire_of_the_rest_of_the_group():
    match = active("t", commonwealth=[TANK, "lorry british truck 0505"], **SURRENDER).match
    assert "fire 0506" in ask(match, "attack", piece="lorry", hex="0506")["ways"]


def test_the_card_says_when_the_scenario_forbids_a_demand_that_print_allows():
    rules = {"rules": {"surrender": True, "surrender_to_tanks": "demoralised"}}
    match = desert(commonwealth=[TANK], **SURRENDER | rules).match
    for about in ({}, {"piece": "t", "activating": {"piece": "t"}}):
        card = ask(match, "attack", hex="0506", shown="z", **about)
        assert "changes the printed rule" in texts(card)[0]


def test_a_barrage_can_save_batteries_and_is_offered_beside_fire():
    pieces = ["lt british lieutenant 0505", "a british INF 0505"]
    sides = {"commonwealth": {"offboard": [12, 8, 6]}}
    game = desert(commonwealth=pieces, axis=["z italian INF 0507"], sides=sides)
    card = ask(game.match, "attack", hex="0507")
    assert (card["orders"], card["salvos"][1]) == (["barrage 0507"], "2 (strength 20)")
    about = {"piece": "a", "hex": "0507", "activating": {"piece": "lt"}}
    assert list(ask(game.match, "attack", **about)["ways"]) == ["fire 0507", "barrage 0507"]
    (order,) = ask(game.match, "attack", **about, way="barrage 0507", batteries=1)["orders"]
    game.order(order, "11")
    assert game["batteries"]["commonwealth"] == [8, 6]


def test_a_stack_sent_to_an_edge_that_scores_all_leaves():
    game = active("a", commonwealth=[*STACK, "rest british INF 2020"], sides=NORTH_SCORES)
    about = {"piece": "a", "hex": "0501", "scope": "stack"}
    stay = ask(game.match, "march", **about, then="stop")
    assert (len(stay["orders"]), "choose now" in texts(stay)[0]) == (3, True)
    card = ask(game.match, "march", **about)
    assert (card["confirm"], card["safe"]) == ("Leave the map", False)
    give_orders(game.match, card["orders"])
    assert game.each("status", "a b c") == ["exited"] * 3
    assert game["score"]["commonwealth"] == 12


def test_by_any_other_edge_a_stack_leaves_only_if_told_to():
    about = {"piece": "a", "hex": "0501", "scope": "stack"}
    card = ask(active("a", commonwealth=STACK).match, "march", **about)
    assert (card["then"], list(card["thens"])) == ("stop", ["stop", "exit"])
    closed = active("a", commonwealth=STACK, rules={"exit": False}).match
    assert "thens" not in ask(closed, "march", **about)


def test_a_piece_with_no_points_left_to_leave_is_named():
    pieces = ["a british INF 0504", "car british A13 0504"]
    game = active("a", commonwealth=pieces, sides=NORTH_SCORES)
    card = ask(game.match, "march", piece="a", hex="0501", scope="stack")
    assert card["afterwards"] == {"car": "exit"}
    assert "Leave the map, not possible: That costs 1 point, and INF (a) has 0." in texts(card)


def test_leaving_goes_on_after_the_enemy_has_held_its_fire():
    pieces = [*STACK, "lt british lieutenant 0502", "rest british INF 2020"]
    game = active("a", commonwealth=pieces, axis=["z italian HMG 0701"], sides=NORTH_SCORES)
    card = ask(game.match, "march", piece="a", hex="0501", scope="stack")
    rest = {"goals": dict.fromkeys(card["paths"], "0501"), "afterwards": card["afterwards"]}
    for _ in "abc":
        give_orders(game.match, card["orders"])
        game.order("hold")
        card = ask(game.match, "resume", **rest)
    give_orders(game.match, card["orders"])
    assert game.each("status", "a b c lt") == ["exited"] * 4


def test_a_stack_of_lorries_can_all_unload_where_they_stop():
    pieces = ["t british truck 0505", "u british truck 0505"]
    pieces += ["a british INF aboard=t", "b british INF aboard=u"]
    game = active("t", commonwealth=pieces)
    card = ask(game.match, "march", piece="t", hex="0506", scope="stack", then="unload")
    give_orders(game.match, card["orders"])
    assert (game.each("at", "a b"), game.each("aboard", "a b")) == (["0506"] * 2, [None] * 2)


def test_a_piece_that_has_begun_its_move_goes_first_with_its_stack():
    game = active(
        "lt", commonwealth=["lt british lieutenant 0504", "a british INF 0505", *STACK[1:]]
    )
    game.order("move lt 0505")
    give_orders(
        game.match, ask(game.match, "march", piece="lt", hex="0506", scope="group")["orders"]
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
        ask(match, "march", piece="a", hex=hex)
    with pytest.raises(sangar.Refusal) as together:
        ask(match, "march", piece="a", hex=hex, scope="stack")
    assert str(together.value) == str(alone.value)


def test_every_piece_that_can_act_is_listed_with_the_commanders_first():
    match = catalog.start("girba", seed=1)
    decision = views.decision(match, Wording("en"))
    assert "shortlist" not in decision
    assert set(decision["ready"]) == {piece.id for piece in legal_orders.ready_pieces(match.state)}
    assert decision["ready"][: len(decision["commanders"])] == decision["commanders"]
