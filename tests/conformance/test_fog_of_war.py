"""Under fog of war, nothing that a side is given depends on its enemy's secrets."""

import json
from random import Random

import pytest

from sangar import catalog
from sangar.core import Refusal
from sangar.core.branching import redacted_copy, replay
from sangar.core.dice import Dice
from sangar.core.fog import SPECTATOR, spotting
from sangar.core.patches import patched
from sangar.files.document import Document
from sangar.files.saves import exported, read_save
from tests.conformance import twins
from tests.conformance.playing import SOAK

every_game = pytest.mark.parametrize("game", twins.GAMES)
BATTLES = ("halfaya", "capuzzo", "raid", "manchester-hill")


def all_that_is_told(match, viewer):
    log = [entry.as_json() for entry in match.log.log_seen_by(viewer).since()]
    return json.dumps([match.summary(viewer), log, exported(match, None, viewer)])


def all_that_can_be_asked(match, seed):
    """Of the side to act, including orders that name what it should not know."""
    answers = [match.suggestions(), match.fork(seed).as_json(), len(match.undoable)]
    answers += [catalog.bot(name, seed).choose(match) for name in ("recruit", "regular")]
    own = match.suggestions()
    nosy = ["activate extra", "barrage 0909", "move extra by 0,1", "shoot b1 at extra"]
    for order in Random(seed).sample(own, min(len(own), 4)) + nosy:
        try:
            answers.append(repr(match.preview(order)))
        except Refusal as refusal:
            answers.append(repr(refusal.message))
    return answers


@every_game
@pytest.mark.parametrize("seed", range(SOAK or 2))
def test_games_that_differ_only_in_a_secret_look_the_same(game, seed):
    pair, compared = twins.GAMES[game](seed), 0
    for compared, _ in enumerate(twins.play(pair, seed, most=120), 1):
        for viewer in (pair.viewer, SPECTATOR):
            assert pair.plain.summary(viewer) == pair.secret.summary(viewer)
        if compared % 10 == 0:
            for viewer in (pair.viewer, SPECTATOR):
                assert all_that_is_told(pair.plain, viewer) == all_that_is_told(pair.secret, viewer)
        if compared % 3 == 0 and pair.plain.to_act == pair.viewer:
            plain, secret = (all_that_can_be_asked(match, seed) for match in pair[:2])
            assert plain == secret
    assert compared >= 20


@every_game
def test_the_twins_do_differ_for_the_side_that_has_the_secret(game):
    plain, secret, viewer, hidden = twins.GAMES[game](0)
    [owner] = set(plain.game.sides) - {viewer}
    assert hidden in all_that_is_told(secret, owner)
    assert hidden not in all_that_is_told(secret, viewer)


@pytest.fixture(scope="module", params=BATTLES)
def moments(request):
    """A game under fog between a bot and chance, after each order."""
    match, random = catalog.start(request.param, seed=4, rules={"fog_of_war": True}), Random(4)
    bot, found = catalog.bot("recruit", 4), [match.copy()]
    while match.to_act and len(found) < 200:
        match.order(
            bot.choose(match) if random.random() < 0.8 else random.choice(match.suggestions())
        )
        found.append(match.copy())
    assert bot.failures == 0
    return found


def viewers(match):
    return (*match.game.sides, SPECTATOR)


def reopened(save):
    return read_save(Document("save", json.loads(json.dumps(save))), catalog.read_scenario)


def test_each_viewers_log_adds_up_to_its_summary(moments):
    for viewer in viewers(moments[0]):
        summary = {}
        for match in moments:
            summary = patched(summary, match.log.seen[viewer].patch)
            assert summary == match.summary(viewer)


def test_an_event_names_only_pieces_that_its_viewer_knows(moments):
    everyone = (moments[0].summary().get("pieces") or moments[0].summary()["units"]).keys()
    for match in moments:
        for viewer in viewers(match):
            summary = match.summary(viewer)
            known = summary.get("pieces", summary.get("units")).keys()
            told = json.dumps([event.params for event in match.log.seen[viewer].events])
            assert {id for id in everyone - known if f'"{id}"' in told} == set()


def test_a_save_holds_what_each_viewer_knows_and_plays_on_alike(moments):
    for n in range(0, len(moments) - 1, 47):
        again = reopened(moments[n].as_json())
        again.order(moments[n + 1].log.order)
        assert again.as_json() == moments[n + 1].as_json()


def test_what_a_viewer_knows_can_be_saved_and_played_on(moments):
    for match in moments[:-1:61]:
        for viewer in viewers(match):
            known = redacted_copy(match, viewer)
            again = reopened(known.as_json())
            assert again.summary() == known.summary()
            assert again.suggestions() == known.suggestions()


def test_a_game_replays_to_the_same_knowledge(moments):
    last = moments[-1]
    script = tuple(face for entry in last.log.since() for face in entry.dice)
    *_, again = replay(last.game, last.log.since(), Dice(None, script))
    assert [e.as_json() for e in again.log.since()] == [e.as_json() for e in last.log.since()]


def test_the_end_of_the_game_shows_everything(moments):
    match = moments[len(moments) // 2].copy()
    match.order("concede")
    assert all(match.summary(viewer) == match.summary() for viewer in viewers(match))


@pytest.mark.parametrize("seed", range(20))
def test_spotting_from_an_earlier_result_finds_the_same_as_from_nothing(seed):
    def spots(watcher, target):
        return abs(watcher[0] - target[0]) <= (2 if target[1] else 9)

    random, earlier = Random(seed), None
    posts = {"a": {}, "b": {}}
    for _ in range(30):
        posts = {side: dict(held) for side, held in posts.items()}
        held = posts[random.choice("ab")]
        held[random.randrange(5)] = random.randrange(40), random.random() < 0.4
        held.pop(random.randrange(15), None)
        earlier, fresh = spotting(posts, spots, earlier), spotting(posts, spots, None)
        for viewer, enemy in ("ab", "ba"):
            by_hand = {
                (enemy, key)
                for key, post in posts[enemy].items()
                if any(spots(watcher, post) for watcher in posts[viewer].values())
            }
            assert set(earlier.seen_by(viewer)) == by_hand
        assert earlier.public == fresh.public
