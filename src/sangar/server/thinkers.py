"""Processes in which bots think, so that none slows a request and the clock can stop any."""

import logging
import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from sangar import catalog
from sangar.bots import stopgap
from sangar.core import Dice, Match, SangarError

STARTING_SECONDS = 120
NICENESS = 5

log = logging.getLogger(__name__)


class Choice(NamedTuple):
    order: str
    failed: bool
    """The bot broke down or overran, and the order is a stopgap."""


class Thinker:
    """One process, for one thread at a time. It starts when asked, and again if it is lost."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: multiprocessing.process.BaseProcess | None = None
        self._pipe: Connection | None = None
        self._stopped = False

    def choose(self, match: Match[Any], name: str, seed: str) -> Choice:
        """The process is sent only what the side to act may know."""
        game = match.game
        state = game.write_state(game.as_known(match.state))
        try:
            pipe = self._pipe or self._start()
            pipe.send((catalog.text_of(game), state, match.dice.rolled, name, seed))
            if pipe.poll(self._seconds):
                return Choice(*pipe.recv())
            log.warning("The bot %r overran its %g seconds", name, self._seconds)
        except (EOFError, OSError):
            if self._stopped:
                self._end()
                raise
            log.warning("The bot %r failed: its process ended", name)
        self._end()
        return Choice(stopgap(match), failed=True)

    def stop(self) -> None:
        self._stopped = True
        if process := self._process:
            process.kill()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")  # forking a threaded server is not safe
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_think, args=[theirs], daemon=True)
            process.start()
        self._process, self._pipe = process, ours
        if self._stopped or not ours.poll(STARTING_SECONDS):
            raise EOFError
        ours.recv()  # the clock runs only once it is ready
        return ours

    def _end(self) -> None:
        if self._process and self._pipe:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = self._pipe = None


def _think(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            pipe.send(tuple(_choice(*pipe.recv())))


def _choice(scenario: str, state: dict[str, Any], rolled: int, name: str, seed: str) -> Choice:
    game = catalog.game_from_text(scenario)
    match = Match.begin_at(game, game.read_state(state), Dice(None, (), rolled))
    try:
        bot = catalog.bot(name, seed)
    except SangarError as error:  # it may have been uninstalled since the game began
        log.warning("%s", error)
        return Choice(stopgap(match), failed=True)
    return Choice(bot.choose(match), failed=bot.failures > 0)


def _end_with_the_server() -> None:
    """Even one that was killed, and even in the middle of a thought."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
