"""Each check, run against a game or a match that has been given the fault it looks for."""

from dataclasses import replace
from fractions import Fraction

import pytest

import sangar
from sangar import Refusal, catalog
from sangar.core import Dice, Match, OrderContext
from sangar.core import match as match_module
from tests.conformance import checks
from tests.conformance.playing import FOLDER, play

SCENARIO, SEED = FOLDER / "over-the-top.toml", 0  # any game would do, and this one is short
GAME = type(catalog.start(SCENARIO).game)


def returning(change):
    """A method whose result is changed."""
    return lambda method: lambda self, *args: change(method(self, *args))


def burning_a_die_on(error):
    def fault(order):
        def faulty(match, text):
            try:
                return order(match, text)
            except error:
                match.dice = match.dice._replace(rolled=match.dice.rolled + 1)
                raise

        return faulty

    return fault


def a_preview_that_rolls(preview):
    def faulty(match, text):
        match.dice = match.dice._replace(rolled=match.dice.rolled + 1)
        return preview(match, text)

    return faulty


def an_undo_that_keeps_the_state(undo):
    def faulty(match):
        state = match.state
        undo(match)
        match.state = state

    return faulty


def an_order_that_can_always_be_undone(order):
    def faulty(match, text):
        before = match.state
        events = order(match, text)
        match.undoable = match.undoable or (before,)
        return events

    return faulty


def a_silent_roll(roll):
    def faulty(context, *args, **named):
        result = roll(context, *args, **named)
        context._untold.clear()
        return result

    return faulty


def emitting(change):
    def fault(emit):
        def faulty(context, *args, **params):
            emit(context, *args, **params)
            context.events.append(change(context.events.pop()))

        return faulty

    return fault


def instead(function):
    return lambda _: function


def half_odds(preview):
    return replace(preview, odds={0: Fraction(1, 2)})


def no_concession(typed):
    return lambda match, text: typed(match, text.replace("concede", "?"))


def not_knowing_it_is_over(typed):
    return lambda match, text: typed(match, text) if match.to_act else match.parse("?")


# The start of the check's name, then the method to spoil and how.
FAULTS = [
    ("the_game_ends", Match, "_typed", not_knowing_it_is_over),
    ("the_game_ends", Match, "summary", returning(lambda summary: summary | {"result": None})),
    ("every_suggestion", Match, "suggestions", returning(lambda orders: orders * 2)),
    ("conceding", Match, "_typed", no_concession),
    ("a_refusal", Match, "order", burning_a_die_on(Refusal)),
    ("a_preview", Match, "preview", a_preview_that_rolls),
    ("a_preview", Match, "preview", returning(half_odds)),
    ("a_saved_game", Match, "position_json", returning(lambda saved: saved | {"undoable": []})),
    ("a_saved_game", Dice, "faces", lambda faces: lambda d, *a: faces(Dice.seeded(id(d)), *a)),
    ("a_copy", GAME, "draft", instead(lambda game, state: state)),
    ("another_process", Match, "suggestions", returning(lambda orders: sorted(orders, key=hash))),
    ("undo", Match, "undo", an_undo_that_keeps_the_state),
    ("undo", Match, "order", an_order_that_can_always_be_undone),
    ("running_out", Match, "order", burning_a_die_on(sangar.DiceNeeded)),
    ("a_fork", Dice, "seeded", lambda seeded: lambda seed, purpose=None: seeded(seed)),
    ("the_only_answer", GAME, "only_answer", instead(lambda game, state: None)),
    ("the_only_answer", GAME, "only_answer", instead(lambda g, state: g.suggestions(state)[0])),
    ("every_die", OrderContext, "roll", a_silent_roll),
    ("the_logs_patches", match_module, "difference", returning(lambda patch: patch[1:])),
    (
        "every_event",
        OrderContext,
        "emit",
        emitting(lambda event: replace(event, code="unheard-of")),
    ),
    ("every_event", OrderContext, "emit", emitting(lambda event: replace(event, params={}))),
    ("the_summary", Match, "summary", returning(lambda summary: summary | {"at": (1, 2)})),
]


def named(start):
    (check,) = (check for check in checks.CHECKS if check.__name__.startswith(start))
    return check


def short_game():
    return play(catalog.start(SCENARIO, seed=SEED), SEED, sample=25)


@pytest.mark.parametrize(("check", "owner", "method", "fault"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_check_finds_its_fault(check, owner, method, fault, monkeypatch, tmp_path):
    monkeypatch.setattr(owner, method, fault(getattr(owner, method)))
    game = short_game()
    with pytest.raises((AssertionError, Refusal)):
        named(check)(game, tmp_path)


def test_every_check_is_shown_to_fail():
    assert {named(check) for check, *_ in FAULTS} == set(checks.CHECKS)


def test_an_illegal_suggestion_is_found(tmp_path):
    game = short_game()
    game.sample[-1].suggestions.append("run away")
    with pytest.raises(Refusal):
        named("every_suggestion")(game, tmp_path)


def test_a_dead_end_is_found(monkeypatch):
    monkeypatch.setattr(Match, "suggestions", lambda match: [])
    with pytest.raises(AssertionError, match="dead end"):
        short_game()


def test_a_game_that_never_ends_is_found(monkeypatch):
    monkeypatch.setattr(Match, "order", lambda match, text: [])
    with pytest.raises(AssertionError, match="does not end"):
        play(catalog.start(SCENARIO), SEED, sample=0, longest=5)
