"""A match at the terminal. Each step is shown, saved, and given the dice that it needs."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from sangar import catalog
from sangar.bots import Bot
from sangar.cli.play.keywords import keyword_of
from sangar.cli.play.saving import Saver
from sangar.cli.play.standing_orders import TerminalStandingOrders
from sangar.cli.play.transcript import Transcript
from sangar.cli.terminal import Terminal
from sangar.core import DiceNeeded, Game, InvalidFile, Match, Message, SangarError, forced_answers
from sangar.core.log import Entry

_Result = TypeVar("_Result")


def read_dice(text: str) -> tuple[int, ...]:
    faces = re.findall(r"[^\s,;]+", text)
    for face in faces:
        if not re.fullmatch("[1-6]", face):
            raise SangarError(Message("match.not-a-die", {"face": face}))
    return tuple(map(int, faces))


def with_dice(
    terminal: Terminal,
    game: Game[Any],
    step: Callable[[], _Result],
    add: Callable[[tuple[int, ...]], None],
) -> _Result:
    """Run the step, asking the player for any dice that it lacks."""
    while True:
        try:
            return step()
        except DiceNeeded as needed:
            wanted = needed.worded(catalog.wording_for(game, terminal.words))
            if not terminal.interactive:
                raise OutOfDice(Message("cli.play.out-of-dice", {"needed": wanted})) from needed
            terminal.say(terminal.words("cli.play.roll-them", needed=wanted), "bold")
        line = terminal.ask(terminal.words("cli.play.dice-prompt"))
        if keyword_of(line) == "quit":
            raise EOFError
        try:
            add(read_dice(line))
        except SangarError as error:
            terminal.error(error.worded(terminal.words))


class OutOfDice(SangarError):
    """The scripted dice ran out, and the input is not a terminal."""


class TerminalGame:
    def __init__(
        self, terminal: Terminal, match: Match[Any], bots: Mapping[str, Bot], saver: Saver
    ) -> None:
        self.terminal = terminal
        self.match = match
        self.bots = bots
        self.transcript = Transcript(terminal, match)
        self.standing_orders = TerminalStandingOrders(
            match, [s for s in match.game.sides if s not in bots]
        )
        self.saver = saver
        self._told = match.log.number
        self._failed_at: Entry | None = None

    def order(self, text: str, *, typed: bool = False) -> None:
        """Give an order, and echo it unless the player has just `typed` it."""
        if not typed and self.match.to_act is not None:
            self.transcript.order(self.match.to_act, text)
        self._step(lambda: self.match.order(text))

    def let_bots_play(self) -> None:
        while bot := self.bots.get(self.match.to_act or ""):
            self.order(bot.choose(self.match))

    def reach_a_decision(self) -> None:
        """Play on until a person has a real choice, or the game is over."""
        while True:
            self.let_bots_play()
            self._step(lambda: forced_answers.give_forced_answers(self.match))
            if order := self.standing_orders.answer():
                self._step(partial(self.match.order, order, follows=True), "cli.react.order")
            elif self.match.to_act not in self.bots:
                return

    def take_back(self) -> str:
        """Undo the player's last step, and return the text of its order."""
        last = self.match.log
        forced_answers.take_back(self.match)
        self._told = self.match.log.number
        self.autosave()
        return last.since(self._told + 1)[0].order

    def _step(self, step: Callable[[], object], code: str = "cli.play.formality") -> None:
        """Run a step and show its log entries. `code` is the sentence for automatic orders."""

        def told() -> None:
            try:
                step()
            finally:  # a run of orders may stop part of the way, for want of dice
                self.autosave()
                for entry in self.match.log.since(self._told + 1):
                    if entry.follows:
                        self.transcript.order(entry.side, entry.order, code)
                    self.transcript.events(entry)
                self._told = self.match.log.number

        with_dice(self.terminal, self.match.game, told, self.match.add_dice)

    def autosave(self, *, now: bool = False) -> None:
        try:
            (self.saver.save if now else self.saver.save_if_due)()
        except InvalidFile as error:
            if not self.terminal.interactive:
                raise
            # The player can still save somewhere else.
            if self._failed_at is not self.match.log:
                self.terminal.error(error.worded(self.terminal.words))
            self._failed_at = self.match.log
