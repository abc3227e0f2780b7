"""Spoilt orders, given in real positions."""

from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.wording import Wording
from tests.fuzz.doors import assert_clear
from tests.fuzz.mutating import spoilt_order
from tests.fuzz.samples import DESERT, TABLE, position, steps

KINDS = {"table-orders": TABLE, "desert-orders": DESERT}
IN_A_ROUND = 50


def give_orders(kind, seed):
    """Whether each was accepted."""
    random = Random(f"{kind}/{seed}")
    step, played = position(KINDS[kind], random), steps(KINDS[kind])
    vocabulary = " ".join(other.order for other in random.sample(played, 30)).split()
    for _ in range(IN_A_ROUND):
        order = random.choice((step.order, *random.choices(step.suggestions, k=2)))
        order = random.choice(played).order if random.random() < 0.2 else order
        for _ in range(random.choice((0, 1, 1, 1, 2))):
            order = spoilt_order(order, vocabulary, random)
        try:
            yield _given(step.before, order)
        except Exception as error:
            error.add_note(f"The order: {order[:200]!a}")
            raise


def _given(before, order):
    match, words = before.copy(), catalog.wording_for(before.game, Wording("es"))
    try:
        preview = match.preview(order)
    except sangar.Refusal as refusal:
        assert_clear(refusal)
        with pytest.raises(sangar.Refusal):
            match.order(order)
        assert (match.state, match.dice, match.log) == (before.state, before.dice, before.log)
        return False
    assert all(map(words.say, (*preview.notes, *match.order(order))))
    match.log.order.encode()
    match.game.read_state(match.game.write_state(match.state))
    assert match.suggestions() or match.to_act is None, "a dead end"
    return True
