"""Runs a bot in a worker process, where it slows no request and can be timed out."""

import logging
import pickle
from functools import partial
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import fallback_order
from sangar.core import Dice, JsonObject, Match, Message, SangarError
from sangar.workers import Worker, WorkerLost, WorkerTimeout

log = logging.getLogger(__name__)


class Choice(NamedTuple):
    order: str
    failed: bool
    """The bot broke down or overran, and the order is a fallback."""
    reason: Message | None = None
    memory: bytes = b""
    """What the bot wants back with its next question. Only a worker unpickles it."""


def ask_bot(
    worker: Worker, match: Match[Any], name: str, seed: str, memory: bytes, seconds: float
) -> Choice:
    """The bot's next order. The worker is sent only a fork: what the side to act knows."""
    fork = match.fork(0)
    state = fork.game.write_state(fork.state)
    job = partial(_choose, catalog.text_of(fork.game), state, fork.dice.rolled, name, seed, memory)
    try:
        return worker.call(job, seconds)
    except WorkerTimeout:
        log.warning("The bot %r overran its %g seconds", name, seconds)
    except WorkerLost:
        log.warning("The bot %r failed: its process ended", name)
    return Choice(match.game.write(fallback_order(match)), failed=True)


def _choose(
    scenario: str, state: JsonObject, rolled: int, name: str, seed: str, memory: bytes
) -> Choice:
    game = catalog.game_from_text(scenario)
    match = Match.begin_at(game, game.read_state(state), Dice(None, (), rolled))
    try:
        bot = catalog.bot(name, seed)
    except SangarError as error:  # it may have been uninstalled since the game began
        log.warning("%s", error)
        return Choice(match.game.write(fallback_order(match)), failed=True)
    if memory:
        bot.memories = pickle.loads(memory)
    order, reason = bot.advise(match)
    if bot.failures:
        return Choice(game.write(order), failed=True)
    return Choice(game.write(order), False, reason, pickle.dumps(bot.memories))
