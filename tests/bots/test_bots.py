import pytest

import sangar
from sangar import catalog
from sangar.bots import Advice, Bot


def orders(name, seed, count=12):
    match, bot, given = catalog.start("no-mans-land", seed=1), catalog.bot(name, seed), []
    for _ in range(count):
        given.append(bot.choose(match))
        match.order(given[-1])
    return given


@pytest.mark.parametrize("name", ["random", "recruit"])
def test_a_bot_repeats_under_its_seed_and_varies_with_it(name):
    assert orders(name, 1) == orders(name, 1) != orders(name, 2)


def test_a_bot_can_neither_see_the_dice_to_come_nor_change_the_match():
    match, seen = catalog.start("no-mans-land", seed=1), []
    before = match.as_json()

    def meddle(fork, random, memory):
        seen.append(fork.dice.secret)
        fork.order("concede")
        return Advice(match.parse("north"))

    Bot("meddler", meddle, 0).choose(match)
    assert seen != [match.dice.secret]
    assert match.as_json() == before


def test_a_bot_refuses_a_finished_game():
    match = catalog.start("no-mans-land", seed=1)
    match.order("concede")
    with pytest.raises(sangar.SangarError, match="over"):
        catalog.bot("recruit").choose(match)


@pytest.mark.parametrize("scenario", ["no-mans-land", "bardia"])
@pytest.mark.parametrize("policy", [lambda *_: 1 / 0, lambda *_: "dance", lambda *_: None])
def test_a_bot_that_always_fails_is_counted_and_still_ends_the_game(scenario, policy, caplog):
    match, bot = catalog.start(scenario, seed=1), Bot("broken", policy, 0)
    while match.to_act and match.log.number < 1000:
        match.order(bot.choose(match))
    assert match.summary()["result"]
    assert bot.failures == match.log.number
    assert "'broken' failed" in caplog.text
