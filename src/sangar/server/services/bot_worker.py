"""Runs a bot in a worker process, where it slows no request and can be timed out."""

import logging
import pickle
import time
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import Advice, Bot, fallback_order
from sangar.core import Dice, DiceNeeded, JsonObject, Match, Message, Refusal, SangarError
from sangar.core.teams import Command
from sangar.server.services.team_play import commanded, rules_of
from sangar.workers import Worker, WorkerLost, WorkerTimeout

MOST_SUPPOSED = 500
"""Of partners' orders, as when the senior has defences to lay."""

log = logging.getLogger(__name__)


class Choice(NamedTuple):
    order: str
    failed: bool
    """The bot broke down or overran, and the order is a fallback."""
    reason: Message | None = None
    memory: bytes = b""
    """What the bot wants back with its next question. Only a worker unpickles it."""
    seconds: float = 0
    """The processor time that it took."""


class Question(NamedTuple):
    bot: str
    seed: str
    memory: bytes
    command: Command | None
    """The part of its side that the bot plays, in a team."""


def ask_bot(worker: Worker, match: Match[Any], question: Question, seconds: float) -> Choice:
    """The bot's next order. The worker is sent only a fork: what the side to act knows."""
    fork = match.fork(0)
    state = fork.game.write_state(fork.state)
    job = partial(_choose, catalog.text_of(fork.game), state, fork.dice.rolled, question)
    try:
        return worker.call(job, seconds)
    except WorkerTimeout:
        log.warning("The bot %r overran its %g seconds", question.bot, seconds)
    except WorkerLost:
        log.warning("The bot %r failed: its process ended", question.bot)
    return _fallback(fork, question.command)


def _choose(scenario: str, state: JsonObject, rolled: int, question: Question) -> Choice:
    game, (name, seed, memory, command) = catalog.game_from_text(scenario), question
    match = Match.begin_at(game, game.read_state(state), Dice(None, (), rolled))
    try:
        bot = catalog.bot(name, seed)
    except SangarError as error:  # it may have been uninstalled since the game began
        log.warning("%s", error)
        return _fallback(match, command)
    if memory:
        bot.memories = pickle.loads(memory)
    started = time.process_time()
    order, reason = advise_commander(bot, match, command) if command else bot.advise(match)
    if bot.failures:
        return Choice(game.write(order), failed=True)
    seconds = time.process_time() - started
    return Choice(game.write(order), False, reason, pickle.dumps(bot.memories), seconds)


def advise_commander(bot: Bot, match: Match[Any], command: Command) -> Advice:
    """The bot's order for one commander. It supposes that partners give the others."""
    rules, own = rules_of(match.game), commanded(match, command)
    state = rules.for_the_computer(match.state, command)
    trial = Match.begin_at(match.game, state, Dice(None, (), match.dice.rolled))
    phase = trial.snapshot().summary["phase"]
    with suppress(DiceNeeded):
        for _ in range(MOST_SUPPOSED):
            advice = bot.advise(trial)
            with suppress(Refusal):
                own.plan(advice.order)
                if rules.for_the_side(own.state, advice.order):
                    return advice
            trial.order(advice.order)
            if (trial.to_act, trial.snapshot().summary["phase"]) != (match.to_act, phase):
                break
    return Advice(fallback_order(own))


def _fallback(fork: Match[Any], command: Command | None) -> Choice:
    return Choice(fork.game.write(fallback_order(commanded(fork, command))), failed=True)
