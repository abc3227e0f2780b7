"""What every game promises. Each check takes a playthrough and a folder to write in."""

import json
import os
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from functools import reduce
from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.core import Dice, Match
from sangar.core.patches import patched
from sangar.i18n import LANGUAGES, Wording, catalogue
from tests.conformance.playing import position

CHECKS = []
UNWORDED = re.compile(r"[{}]|\bNone\b|\b[a-z]+\.[a-z-]+\.[a-z]")
JUNK = ("", "?", "0", "-1", "0,0", "9999", "999,-999", "with", "at", "é", "9" * 30)

REPLAY = """
import json, sys
from sangar import catalog
match, offered = catalog.load(sys.argv[1]), []
for order, ask in json.load(sys.stdin):
    offered += [match.suggestions()] if ask else []
    match.order(order)
json.dump([offered, match.as_json()], sys.stdout)
"""


def check(function):
    CHECKS.append(function)
    return function


def assert_worded(match, message):
    assert message.code in catalogue(), f"no sentence for {message.code}"
    for language in LANGUAGES:
        sentence = catalog.wording_for(match.game, Wording(language)).say(message)
        assert sentence, f"{message.code} is empty"
        assert not UNWORDED.search(sentence), sentence


def assert_carries_on(match, step):
    """The match stands where the step began, and goes on exactly as it did."""
    assert position(match) == step.position, "another position"
    assert match.suggestions() == step.suggestions, "other suggestions"
    assert undone(match) == undone(step.before), "undo leads elsewhere"
    assert match.order(step.order) == step.events, "other events"
    assert position(match) == position(step.after), "the order ends differently"


def undone(match):
    match = match.copy()
    try:
        match.undo()
    except sangar.Refusal as refusal:
        return refusal.rule
    return position(match)


@check
def the_game_ends_with_a_result_and_takes_no_more_orders(game, folder):
    end = game.end.copy()
    assert all(step.before.summary()["result"] is None for step in game.sample)
    assert end.summary()["result"] in (*end.game.sides, "draw")
    assert (end.summary()["to_act"], end.suggestions(), undone(end)) == (None, [], "undo")
    for order in (game.steps[-1].order, "concede"):
        with pytest.raises(sangar.Refusal) as caught:
            end.order(order)
        assert caught.value.rule == "turn"


@check
def every_suggestion_is_legal_and_offered_once(game, folder):
    for step in game.sample:
        assert len(set(step.suggestions)) == len(step.suggestions), "a suggestion is repeated"
        for order in step.suggestions:
            step.before.copy().order(order)


@check
def conceding_is_always_legal_and_never_suggested(game, folder):
    for step in game.sample:
        match = step.before.copy()
        match.order("concede")
        assert match.summary()["result"] in set(match.game.sides) - {step.before.to_act}
        assert "concede" not in step.suggestions


def mangled(order, words, random):
    """The order with one word dropped, doubled, or swapped for junk or another order's word."""
    parts = order.split()
    at = random.randrange(len(parts))
    choices = [], [parts[at]] * 2, [random.choice(JUNK)], [random.choice(words)]
    return " ".join(parts[:at] + random.choice(choices) + parts[at + 1 :])


@check
def a_refusal_changes_nothing_and_is_what_the_preview_says(game, folder):
    random, given, refused = Random(game.seed), [step.order for step in game.steps], 0
    words = " ".join(given).split()
    for step in game.sample:
        out_of_turn = random.choices(given, k=4)
        for order in out_of_turn + [mangled(step.order, words, random) for _ in range(4)]:
            match = step.before.copy()
            try:
                match.order(order)
            except sangar.Refusal as refusal:
                said = refusal.message
            else:
                step.before.preview(order)
                continue
            refused += 1
            assert position(match) == step.position, f"refusing {order!r} changed the match"
            assert said.rule, f"{order!r} is refused under no rule"
            assert_worded(match, said)
            with pytest.raises(sangar.Refusal) as caught:
                match.preview(order)
            assert caught.value.message == said
    assert refused


@check
def a_preview_changes_nothing_and_its_odds_sum_to_one(game, folder):
    for step in game.sample:
        match = step.before.copy()
        for order in dict.fromkeys([step.order, *step.suggestions[-12:]]):
            preview = match.preview(order)
            chances = preview.odds.values()
            assert all(type(chance) is Fraction and chance >= 0 for chance in chances), order
            assert not chances or sum(chances) == 1, f"the odds of {order!r} do not sum to 1"
            assert 0 <= preview.effect <= 1, order
            outcomes = map(match.plan(order).outcome, list(preview.odds)[:3])
            for message in (*preview.notes, *outcomes):
                assert_worded(match, message)
        assert position(match) == step.position, "a preview changed the match"


@check
def a_saved_game_carries_on_the_same(game, folder):
    path = folder / "game.json"
    for step in game.sample:
        step.before.save(path)
        assert_carries_on(catalog.load(path), step)
    game.end.save(path)
    loaded, written = catalog.load(path), path.read_bytes()
    assert [e.events for e in loaded.log.since()] == [e.events for e in game.end.log.since()]
    loaded.save(path)
    assert path.read_bytes() == written, "a second save differs"


@check
def a_copy_carries_on_the_same_whatever_became_of_the_original(game, folder):
    for step in game.sample:
        assert_carries_on(step.before.copy(), step)
    assert_carries_on(pickle.loads(pickle.dumps(game.steps[-1].before)), game.steps[-1])


@check
def another_process_with_another_hash_seed_plays_the_same(game, folder):
    game.steps[0].before.save(folder / "start.json")
    asked = {step.before.log.number for step in game.sample}
    orders = [(step.order, step.before.log.number in asked) for step in game.steps]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-c", REPLAY, folder / "start.json"],
        input=json.dumps(orders),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=False,
    )
    assert child.returncode == 0, child.stderr
    offered, save = json.loads(child.stdout)
    assert offered == [step.suggestions for step in game.sample], "other suggestions"
    assert save == json.loads(json.dumps(game.end.as_json())), "another game"


@check
def undo_restores_everything_until_a_die_is_rolled_or_the_other_side_is_asked(game, folder):
    for step in game.steps:
        before, after = step.before, step.after
        final = after.dice.rolled > before.dice.rolled or after.to_act != before.to_act
        final = final or before.game.as_known(before.state) is not before.state
        final = final or bool(
            before.game.fog and before.game.fog.is_final(before.state, after.state)
        )
        assert undone(after) == ("undo" if final else step.position), f"undoing {step.order!r}"


@check
def running_out_of_dice_changes_nothing_and_says_how_many_are_needed(game, folder):
    match = Match.begin(game.end.game, Dice.scripted(game.steps[0].before.log.dice))
    for step in game.steps:
        dice = list(step.after.log.dice)
        while dice:
            was = position(match)
            with pytest.raises(sangar.DiceNeeded) as caught:
                match.order(step.order)
            assert position(match) == was, f"{step.order!r} changed the match without its dice"
            assert 0 < caught.value.count <= len(dice), "it asks for too many dice"
            assert_worded(match, caught.value.message)
            match.add_dice(dice.pop(0) for _ in range(caught.value.count))
        match.order(step.order)
    assert match.summary() == game.end.summary(), "the same dice gave another game"


@check
def a_fork_has_dice_of_its_own_and_leaves_the_original_alone(game, folder):
    def to_come(match):
        return match.dice.faces(match.dice.rolled, 30, "test")

    for step in game.sample:
        match = step.before.copy()
        fork = match.fork(game.seed)
        assert (fork.summary(), undone(fork)) == (match.summary(match.to_act), "undo")
        assert to_come(fork) != to_come(match), "a fork has the match's dice"
        assert to_come(fork) == to_come(match.fork(game.seed)) != to_come(match.fork("other"))
        fork.order(fork.suggestions()[0])
        assert position(match) == step.position, "playing a fork changed the match"


@check
def the_only_answer_agrees_with_the_suggestions(game, folder):
    for step in game.steps:
        order = step.before.only_answer()
        only = order and step.before.game.write(order)
        # A lone suggestion of more than one word may be a sample of many.
        if only is None and len(" ".join(step.suggestions).split()) > 1:
            continue
        assert only in step.suggestions, f"{only!r} is given for {step.suggestions[:3]}"
        # Any other order must be a detour, after which one forced answer leads to the same place.
        for other in (order for order in step.suggestions if order != only):
            if other.startswith("shoot ") and not step.before.plan(other).effect():
                continue  # or a volley that can kill nobody
            direct, detour = step.before.copy(), step.before.copy()
            direct.order(only)
            detour.order(other)
            forced = detour.suggestions()
            assert len(forced) == 1, f"{only!r} is given for {other!r}"
            detour.order(forced[0])
            written = direct.game.write_state
            assert written(detour.state) == written(direct.state), (
                f"{only!r} is given for {other!r}"
            )


@check
def every_die_rolled_appears_in_an_event(game, folder):
    rolled = []
    for entry in game.end.log.since():
        told = [face for event in entry.events for roll in event.rolls for face in roll.faces]
        assert told == list(entry.dice), f"the events of {entry.order!r} leave out a die"
        rolled += told
    assert tuple(rolled) == game.end.dice.faces(0, game.end.summary()["dice_rolled"], "test")


@check
def the_logs_patches_fold_to_the_summary(game, folder):
    for match in (*(step.before for step in game.sample[::10]), game.end):
        folded = reduce(patched, (entry.patch for entry in match.log.since()), {})
        assert json.dumps(folded, sort_keys=True) == json.dumps(match.summary(), sort_keys=True)


@check
def every_event_is_worded_in_both_languages(game, folder):
    for step in game.steps:  # under fog, with only the names that each viewer knows
        for viewer, seen in (step.after.log.seen or {}).items():
            for event in seen.events:
                assert_worded(step.after.snapshot(viewer), event)
    words = catalog.wording_for(game.end.game, Wording("en"))  # a list names its weapons' rolls
    for event in (event for entry in game.end.log.since() for event in entry.events):
        assert event.rule, f"{event.code} names no rule"
        assert_worded(game.end, event)
        for roll in event.rolls:
            for code in (roll.purpose, *(modifier.reason for modifier in roll.modifiers)):
                assert words(code) != code, f"no words for {code}"


@check
def the_summary_is_plain_json_and_the_callers_own(game, folder):
    for match in (*(step.before for step in game.sample), game.end):
        summary = match.summary()
        written = json.dumps(summary, allow_nan=False)
        assert repr(json.loads(written)) == repr(summary), "the summary is not plain JSON"
        assert summary.keys() >= {"turn", "to_act", "result", "dice_rolled", "score"}
        assert (summary["to_act"], set(summary["score"])) == (match.to_act, set(match.game.sides))
        spoil(summary)
        assert json.dumps(match.summary()) == written, "the summary shares data with the match"


def spoil(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            spoil(part)
        data.clear()
