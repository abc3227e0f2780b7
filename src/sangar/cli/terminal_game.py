"""A match at the terminal: each step is told, saved, and given the dice that it needs."""

import os.path
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sangar import catalog
from sangar.bots import Bot
from sangar.cli.reactions import Reactions
from sangar.cli.terminal import Terminal
from sangar.cli.transcript import Transcript
from sangar.cli.vocabulary import word_meant
from sangar.core import DiceNeeded, Game, InvalidFile, Match, Message, SangarError, steward
from sangar.files.content import kind_of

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
    """Take the step, asking whoever is at the keyboard for each die that it lacks."""
    while True:
        try:
            return step()
        except DiceNeeded as needed:
            wanted = needed.worded(catalog.wording_for(game, terminal.words))
            if not terminal.interactive:
                raise OutOfDice(Message("cli.play.out-of-dice", {"needed": wanted})) from needed
            terminal.say(terminal.words("cli.play.roll-them", needed=wanted), "bold")
        line = terminal.ask(terminal.words("cli.play.dice-prompt"))
        if word_meant(line) == "quit":
            raise EOFError
        try:
            add(read_dice(line))
        except SangarError as error:
            terminal.complain(error.worded(terminal.words))


class OutOfDice(SangarError):
    """The dice ran out, and nobody is there to roll more."""


def is_save(path: Path) -> bool:
    return os.path.isfile(path) and kind_of(path) == "json"  # noqa: PTH113 (it never raises)


class TerminalGame:
    def __init__(self, terminal: Terminal, match: Match[Any], bots: Mapping[str, Bot]) -> None:
        self.terminal = terminal
        self.match = match
        self.bots = bots
        self.transcript = Transcript(terminal, match)
        self.reactions = Reactions(match, [s for s in match.game.sides if s not in bots])
        self.file: Path | None = None
        self._told = match.log.number
        self._saved = match.log

    @property
    def unsaved(self) -> bool:
        return self._saved is not self.match.log

    def order(self, text: str, *, typed: bool = False) -> None:
        """An order that was just typed is on the screen already."""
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
            self._step(lambda: steward.skip_formalities(self.match))
            if order := self.reactions.answer():
                self._step(partial(self.match.order, order, follows=True), "cli.react.order")
            elif self.match.to_act not in self.bots:
                return

    def take_back(self) -> str:
        """Undo the player's last step, and say which order that was."""
        last = self.match.log
        steward.take_back(self.match)
        self._told = self.match.log.number
        self._keep()
        return last.since(self._told + 1)[0].order

    def save_to(self, file: Path) -> None:
        """Save there now, and after every order from now on."""
        if file != self.file and _holds_something_else(file):
            raise InvalidFile.because(str(file), "cli.play.not-a-save")
        self.match.save(file)
        self.file, self._saved = file, self.match.log

    def save(self) -> None:
        if self.file is not None:
            self.save_to(self.file)

    def _step(self, step: Callable[[], object], code: str = "cli.play.formality") -> None:
        """`code` words the orders that the step gives for the player."""

        def told() -> None:
            try:
                step()
            finally:  # a run of orders may stop part of the way, for want of dice
                self._keep()
                for entry in self.match.log.since(self._told + 1):
                    if entry.follows:
                        self.transcript.order(entry.side, entry.order, code)
                    self.transcript.events(entry)
                self._told = self.match.log.number

        with_dice(self.terminal, self.match.game, told, self.match.add_dice)

    def _keep(self) -> None:
        try:
            if self.unsaved:
                self.save()
        except InvalidFile as error:
            if not self.terminal.interactive:
                raise
            # The player can still save somewhere else.
            self.terminal.complain(error.worded(self.terminal.words))


def _holds_something_else(file: Path) -> bool:
    try:
        return file.is_file() and file.stat().st_size > 0 and not is_save(file)
    except OSError:
        return False  # writing it will say what is wrong
