"""A match at the terminal. Each step is shown, saved, and given the dice that it needs."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from sangar import catalog
from sangar.bots import Bot
from sangar.cli.play.keywords import keyword_of
from sangar.cli.play.saving import Saver
from sangar.cli.play.standing_orders import TerminalStandingOrders
from sangar.cli.play.transcript import Transcript
from sangar.cli.terminal import Terminal
from sangar.core import (
    DiceNeeded,
    Game,
    InvalidFile,
    Match,
    Message,
    SangarError,
    forced_answers,
    umpire,
)
from sangar.core.branching import act_as_umpire
from sangar.core.fog import SPECTATOR, Viewer
from sangar.core.interventions import set_standing_orders
from sangar.core.log import Entry

RECAP = 5
"""How many orders of a saved game are shown again when it is opened."""

_Result = TypeVar("_Result")


def read_dice(text: str) -> tuple[int, ...]:
    faces = re.findall(r"[^\s,;]+", text)
    for face in faces:
        if not re.fullmatch("[1-6]", face):
            raise SangarError(Message("match.not-a-die", {"face": face}))
    return tuple(map(int, faces))


def refuse_typed_dice_under_fog(game: Game[Any]) -> None:
    """A request for dice would say which unseen piece they are for."""
    if game.fog:
        raise OutOfDice(Message("cli.fog.no-typed-dice"))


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
            refuse_typed_dice_under_fog(game)
            wanted = needed.worded(catalog.wording_for(game, terminal.words, ids=True))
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
    """The scripted dice ran out, and no more can be asked for."""


class TerminalGame:
    """Under fog it shows one viewer at a time: the person playing, or else the spectator."""

    def __init__(
        self, terminal: Terminal, match: Match[Any], bots: Mapping[str, Bot], saver: Saver
    ) -> None:
        self.terminal = terminal
        self.match = match
        self.bots = bots
        people = [side for side in match.game.sides if side not in bots]
        self.transcript = Transcript(terminal, match, people[0] if len(people) == 1 else SPECTATOR)
        self.standing_orders = TerminalStandingOrders(match, people)
        self.saver = saver
        self._shown = {viewer: _before_recap(match.log, viewer) for viewer in (*people, SPECTATOR)}
        """By viewer: the number of the last log entry that it has been shown."""
        if match.game.fog and not bots:  # each person gets a recap after the hand-over
            self._shown[SPECTATOR] = match.log.number
        self._automatic: dict[int, str] = {}
        """By entry: the code of the sentence for an order that was given for a player."""
        self._failed_at: Entry | None = None

    def order(self, text: str, *, typed: bool = False) -> None:
        """Give an order, and echo it unless the player has just `typed` it."""
        side = self.match.to_act
        is_secret = self.match.game.fog and side != self.transcript.viewer
        if not typed and side is not None and not is_secret:
            self.transcript.order(side, text)
        self._step(lambda: self.match.order(text))

    def umpire(self, act: str) -> None:
        if self.match.game.fog and not umpire.is_public(act):
            raise SangarError(Message("cli.umpire.in-fog"))
        self._step(lambda: act_as_umpire(self.match, act))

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

    def hand_over(self) -> None:
        """Under fog, switch to the view of the side to act, once the other player has left."""
        side, terminal, words = self.match.to_act, self.terminal, self.transcript.words
        if not self.match.game.fog or side in (None, self.transcript.viewer):
            return
        if terminal.interactive:
            self.autosave(now=True)
            if self.transcript.viewer != SPECTATOR:
                self._wait(words("cli.fog.hide", side=side))
                terminal.clear()
            self._wait(words("cli.fog.hand-over", side=side))
        self.transcript.viewer = str(side)
        self.catch_up()

    def catch_up(self, *, echo: bool = True) -> None:
        """Show the entries that the viewer has not seen. With no `echo`, only automatic orders."""
        viewer = self.transcript.viewer
        for entry in self.match.log.since(self._shown[viewer] + 1):
            if seen := entry.seen_by(viewer, None):
                if seen.order and (echo or seen.follows):
                    code = self._automatic.get(entry.number, "cli.play.order")
                    self.transcript.order(seen.side, seen.order, code)
                self.transcript.events(seen)
        self._shown[viewer] = self.match.log.number

    def take_back(self) -> str:
        """Undo the player's last step, and return the text of its order."""
        last, side = self.match.log, str(self.match.to_act)
        ambush = self.standing_orders.while_unseen(side)
        forced_answers.take_back(self.match)
        number = self.match.log.number
        undone = last.since(number + 1)
        self._shown = {viewer: min(shown, number) for viewer, shown in self._shown.items()}
        self._automatic = {n: code for n, code in self._automatic.items() if n <= number}
        if ambush and any(entry.side is None for entry in undone):  # `react` is not taken back
            set_standing_orders(self.match, side, ambush)
        self.autosave()
        return undone[0].order

    def _wait(self, sentence: str) -> None:
        self.terminal.say()
        self.terminal.say(sentence, "bold")
        if keyword_of(self.terminal.ask(">")) == "quit":
            raise EOFError

    def _step(self, step: Callable[[], object], code: str = "cli.play.formality") -> None:
        """Run a step and show its log entries. `code` is the sentence for automatic orders."""

        def shown() -> None:
            first = self.match.log.number + 1
            try:
                step()
            finally:  # a run of orders may stop part of the way, for want of dice
                self.autosave()
                entries = self.match.log.since(first)
                self._automatic |= {entry.number: code for entry in entries if entry.follows}
                self.catch_up(echo=False)

        with_dice(self.terminal, self.match.game, shown, self.match.add_dice)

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


def _before_recap(log: Entry, viewer: Viewer) -> int:
    """The number of the entry before the last `RECAP` that showed the viewer anything."""
    seen = (entry for entry in reversed(log.since()) if entry.seen_by(viewer, None))
    return min((entry.number for entry in islice(seen, RECAP)), default=0) - 1
