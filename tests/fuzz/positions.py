"""Spoilt orders and states, in real positions. A round tries many, and tells which are accepted."""

import json
from functools import partial

import pytest

import sangar
from sangar import catalog
from sangar.core import Dice, Match
from sangar.core.branching import act_as_umpire
from sangar.core.patches import difference
from sangar.files.document import Document, require_plain_data
from sangar.i18n import Wording
from tests.conformance.umpiring import random_act
from tests.fuzz.entry_points import assert_clear
from tests.fuzz.mutating import spoilt_data, spoilt_order
from tests.fuzz.samples import (
    AFRIKA_KORPS,
    DESERT_EVENTS,
    OVER_THE_TOP,
    TABLE_EVENTS,
    position,
    steps,
)

ORDERS_IN_A_ROUND = 50
STATES_IN_A_ROUND = 10
ACTS_IN_A_ROUND = 10
PLAYED_ON = 15


def _orders(scenario, random):
    step, played = position(scenario, random), steps(scenario)
    vocabulary = " ".join(other.order for other in random.sample(played, 30)).split()
    for _ in range(ORDERS_IN_A_ROUND):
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


def _acts(scenario, random):
    """The umpire's, each on what the last has left."""
    match = position(scenario, random).before.copy()
    for _ in range(ACTS_IN_A_ROUND):
        act, before = random_act(match, random), (match.game, match.state, match.log)
        if random.random() < 0.5:
            act = spoilt_order(act, random_act(match, random).split(), random)
        try:
            act_as_umpire(match, act)
            match.log.order.encode()
            _play_on(match.copy(), random, orders=3)
        except Exception as error:
            error.add_note(f"The act: {act[:200]!a}")
            if not isinstance(error, sangar.Refusal) or match.log is not before[-1]:
                raise
            assert_clear(error)
            assert (match.game, match.state, match.log) == before
        yield match.log is not before[-1]


def _states(scenario, random):
    """A game's own checks are all that stands between a save and its rules."""
    step = position(scenario, random)
    game = step.before.game
    for _ in range(STATES_IN_A_ROUND):
        saved = json.loads(json.dumps(game.write_state(step.before.state)))
        other = game.write_state(random.choice(steps(scenario)).before.state)
        for _ in range(random.choice((1, 1, 2))):
            key = random.choice(list(other))  # as it was at another moment of the game
            mixed = saved | {key: other[key]}
            saved = mixed if random.random() < 0.3 else spoilt_data(saved, random)
        try:
            require_plain_data(Document("state", saved))
            state = game.read_state(saved)
        except (ValueError, sangar.InvalidFile):
            yield False
            continue
        try:
            _play_on(Match.begin_at(game, state, Dice.seeded(0)), random)
        except Exception as error:
            error.add_note(f"The change: {difference(game.write_state(step.before.state), saved)}")
            raise
        yield True


def _play_on(match, random, orders=PLAYED_ON):
    words = catalog.wording_for(match.game, Wording("en"))
    definition = catalog.GAMES[match.game.id]
    definition.text_view.position(match.game, match.summary(), words)
    if match.to_act:
        definition.board.decision(match.fork(0), words)
    for _ in range(orders):
        if match.to_act:
            match.order(random.choice(match.suggestions()))
            match.game.read_state(match.game.write_state(match.state))
    match.summary()


KINDS = {
    "table-orders": partial(_orders, OVER_THE_TOP),
    "desert-orders": partial(_orders, AFRIKA_KORPS),
    "table-state": partial(_states, OVER_THE_TOP),
    "desert-state": partial(_states, AFRIKA_KORPS),
    "table-events-state": partial(_states, TABLE_EVENTS),
    "desert-events-state": partial(_states, DESERT_EVENTS),
    "table-acts": partial(_acts, TABLE_EVENTS),
    "desert-acts": partial(_acts, DESERT_EVENTS),
}
