"""Reading orders, and listing the legal ones."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from sangar import catalog
from sangar.games.afrika_korps.legal_orders import is_legal
from sangar.games.afrika_korps.notation import VERBS
from sangar.games.afrika_korps.rules.orders import TASKS
from tests.games.afrika_korps.desert import active, desert

EVERYTHING = Path(__file__).parents[2] / "conformance" / "scenarios" / "afrika-korps.toml"


def test_words_and_ids_ignore_case_and_a_hex_may_lack_its_zero():
    game = active("Schütze", commonwealth=["Schütze british INF 0505"])
    game.order("  MOVE  SCHÜTZE 506 0507 ")
    assert game.piece("Schütze")["at"] == "0507"


@pytest.mark.parametrize("word", ["5", "55", "00505", "-505", "5.05", "０５０５", "²²²"])  # noqa: RUF001
def test_what_is_not_a_hex(word):
    assert active("tommy").refusal(f"move tommy {word}").message.code == "ak.refusal.not-a-hex"


@pytest.mark.parametrize("verb", VERBS)
def test_a_garbled_order_is_answered_with_its_usage(verb):
    game = desert()
    garbled = verb if verb in ("move", "enter", "load", "unload") else f"{verb} a b c d e"
    for sentence in game.sentences(game.refusal(garbled).message):
        assert f": {verb}" in sentence


def only_answer(game):
    order = game.match.game.only_answer(game.match.state)
    return order and game.match.game.write(order)


def test_pass_and_end_are_the_only_answer_once_nothing_else_is_legal():
    game, answers = desert(start="41"), []
    for order in ("activate tommy", "dig tommy", "end"):
        game.order(order)
        answers.append(only_answer(game))
    assert answers == [None, "end", "pass"]


@pytest.mark.parametrize(("state", "answer"), [("good", "pass"), ("disrupted", None)])
def test_passengers_are_no_choice_once_their_truck_is_spent_unless_they_can_recover(state, answer):
    army = ["lorry british truck 0505", f"a british INF aboard=lorry state={state}"]
    game = desert(commonwealth=army, start="41")
    assert only_answer(game) is None
    for order in ("activate lorry", "move lorry 0506", "end"):
        game.order(order)
    assert "activate a" in game.match.suggestions()
    assert only_answer(game) == answer


def simple_orders(match):
    """Every order for one piece and one target, legal or not."""
    state = match.state
    ours = [
        piece
        for piece in state.army(match.to_act)
        if state.phase != "activation" or piece.id in state.group.active
    ]
    theirs = state.army(state.scenario.enemy_of[match.to_act])
    hexes = sorted({f"{piece.at:04d}" for piece in theirs})
    yield from (f"{verb} {hex}" for verb, hex in product(("demand", "barrage"), hexes))
    for piece in ours:
        near = [other.id for other in ours if other.at == piece.at]
        yield from (f"{verb} {piece.id}" for verb in (*TASKS, "activate", "unload"))
        yield from (f"load {piece.id} {other}" for other in near)
        yield from (f"antitank {enemy.id} with {piece.id}" for enemy in theirs)
        for verb, hex in product(("fire", "bombard", "assault"), hexes):
            yield f"{verb} {hex} with {piece.id}"
        for hex, other in product(state.scenario.grid.neighbours[piece.at], near):
            yield f"push {piece.id} {hex:04d} with {other}"


@pytest.mark.parametrize("seed", range(3))
def test_suggestions_hold_every_legal_kind_piece_and_target(seed):
    match, random = catalog.start(EVERYTHING, seed=seed), Random(seed)
    for _ in range(80):
        offered = match.suggestions()
        legal = {order for order in simple_orders(match) if is_legal(match.plan, order)}
        assert legal <= set(offered)
        for piece in match.state.army(match.to_act):
            steps = match.state.scenario.grid.neighbours[piece.at]
            moves = any(is_legal(match.plan, f"move {piece.id} {hex}") for hex in steps)
            assert moves == any(order.startswith(f"move {piece.id} ") for order in offered)
        match.order(random.choice(offered))
        if match.to_act is None:
            break
