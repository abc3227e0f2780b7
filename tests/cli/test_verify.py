import hashlib
import hmac
import json
from functools import cache

import pytest

from sangar.catalog import bot, start
from sangar.core import Match
from sangar.core.dice import DiceCommitment
from sangar.files.saves import exported

PLEDGE = DiceCommitment(bytes(range(32)), {"commonwealth": "two", "axis": "one"})


@cache
def played():
    match, recruit = Match.begin(start("girba").game, PLEDGE.dice()), bot("recruit")
    while match.dice.rolled < 20:
        match.order(recruit.choose(match))
    match.order("concede")
    return json.dumps(exported(match, PLEDGE))


@pytest.fixture
def check(sangar, tmp_path):
    def check(save, *options):
        (tmp_path / "game.json").write_text(json.dumps(save))
        return sangar(" ".join(["verify game.json", *options]))

    return check


@pytest.fixture
def save():
    return json.loads(played())


def rolling(save):
    return next(n for n, entry in enumerate(save["log"]) if n and entry["dice"])


def test_a_true_game_passes_and_shows_its_seal(check, save):
    result = check(save, "--json", "--commitment", PLEDGE.commitment.upper())
    assert (result.status, result.json["commitment"]) == (0, PLEDGE.commitment)
    assert result.json["orders"] == len(save["log"]) - 1
    assert PLEDGE.commitment in check(save, "--lang", "es").out


def test_the_dice_are_made_as_the_docs_say(save):
    secret = bytes.fromhex(save["pledge"]["secret"])
    assert hashlib.sha256(secret).hexdigest() == save["pledge"]["commitment"]
    key = hmac.digest(secret, b"axis=one\ncommonwealth=two\n", "sha256")
    dice = [face for entry in save["log"] for face in entry["dice"]]
    made = [hmac.digest(key, str(n).encode(), "sha256") for n in range(len(dice))]
    assert dice == [int.from_bytes(digest) % 6 + 1 for digest in made]


@pytest.mark.parametrize("where", ["order", "event", "both"])
def test_a_changed_die_is_named(check, save, where):
    n = rolling(save)
    entry = save["log"][n]
    roll = next(roll for event in entry["events"] for roll in event["rolls"])
    for faces in {"order": [entry["dice"]], "event": [roll["faces"]]}.get(
        where, [entry["dice"], roll["faces"]]
    ):
        faces[0] = faces[0] % 6 + 1
    die = sum(len(earlier["dice"]) for earlier in save["log"][:n])
    result = check(save, "--json")
    assert (result.status, result.json["order"], result.json["die"]) == (1, n, die)
    assert f"order {n}" in result.err
    assert f"Die {die} " in result.err


@pytest.mark.parametrize("change", ["illegal", "other", "outcome", "removed"])
def test_the_first_changed_order_is_named(check, save, change):
    n = next(n for n, entry in enumerate(save["log"]) if entry["order"].startswith("move"))
    if change == "removed":
        del save["log"][n]
    elif change == "outcome":
        save["log"][n]["patch"] = []
    else:
        save["log"][n]["order"] = "dance" if change == "illegal" else "end"
    result = check(save, "--json")
    assert (result.status, result.json["die"]) == (1, None)
    assert result.json["order"] == n or (change == "removed" and result.json["order"] > n)


def test_dice_slipped_into_the_script_do_not_pass_under_a_seal(check):
    loaded = PLEDGE.dice()._replace(script=(6, 1))
    honest = Match.begin(start("no-mans-land").game, PLEDGE.dice())
    match = Match.begin(honest.game, loaded)
    assert match.log.dice != honest.log.dice
    match.order("concede")
    assert check(exported(match, PLEDGE)).status == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda save: save["pledge"].update(secret="0" * 64), "not the secret that was sealed"),
        (lambda save: save["pledge"]["randomness"].update(axis="three"), "game.json, "),
        (lambda save: save["position"]["state"].update(turn=7), "game.json, "),
        (lambda save: save.pop("pledge"), "not the ones under that seal"),
    ],
)
def test_other_changes_are_caught(check, save, change, words):
    change(save)
    result = check(save, "--commitment", PLEDGE.commitment)
    assert (result.status, words in result.err) == (1, True)


def test_a_failure_under_other_rules_says_so(check, save):
    save["rules_revision"] += 1
    assert check(save).status == 0
    save["log"][1]["order"] = "dance"
    assert "revision" in check(save).err


def test_saves_with_no_seal_pass_and_say_what_they_cannot_show(check):
    match = start("no-mans-land", dice=[6, 1])
    result = check(match.as_json())
    assert (result.status, "not sealed" in result.out, "2 dice were" in result.out) == (
        0,
        True,
        True,
    )
    fork = match.fork(1)
    for _ in range(30):
        fork.order(fork.suggestions()[-1])
    for save in (fork.as_json(), exported(fork, None)):
        result = check(save)
        assert (result.status, "It is a branch" in result.out) == (0, True)
