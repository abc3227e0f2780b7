"""Prints a game's events, odds and board in the terminal."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from rich.text import Text

from sangar import catalog
from sangar.cli.terminal import Terminal, plain
from sangar.core import Match, Message, Plan, Roll, SangarError
from sangar.core.log import Entry
from sangar.interfaces.views import TextTable

SIDE_COLOURS = ("cyan", "yellow")
LONGEST_BAR = 30
WIDEST_MAP = 100


class Transcript:
    def __init__(self, terminal: Terminal, match: Match[Any]) -> None:
        self.terminal = terminal
        self.match = match
        self.text_view = catalog.GAMES[match.game.id].text_view
        self.words = catalog.wording_for(match.game, terminal.words)
        self._colours: dict[str | None, str] = dict(
            zip(match.game.sides, SIDE_COLOURS, strict=False)
        )

    def opening(self) -> None:
        for key, style in (("title", "bold underline"), ("briefing", "")):
            if text := self.words.text(self.match.game.document.get(key) or ""):
                self.terminal.say(text, style)
        for text_table in self.text_view.briefing(self.match.game, self.words):
            self.terminal.table(text_table)
        self.terminal.say()

    def order(self, side: str | None, order: str, code: str = "cli.play.order") -> None:
        line = self.words(code, side=side, order=order)
        self.terminal.say(line, f"dim {self._colours.get(side, '')}")

    def events(self, entry: Entry) -> None:
        for event in entry.events:
            for roll in event.rolls:
                self.terminal.show(*self._roll(roll))
            self.terminal.show(plain("  "), *self._cited(event))

    def status(self) -> None:
        """Show whose decision it is, or how the game ended."""
        summary, side = self.match.summary(), self.match.to_act
        status = self.text_view.status(summary, self.words)
        if side is not None:
            line = self.words("cli.play.to-act", status=status, side=side)
        else:
            self.terminal.table(
                catalog.GAMES[self.match.game.id].board.report(self.match, self.words)
            )
            side = summary["result"]
            code = "cli.play.won" if side in self.match.game.sides else "cli.play.drawn"
            line = f"{status} · {self.words(code, side=side)}"
        self.terminal.say()
        self.terminal.say(line, f"bold {self._colours.get(side, '')}")

    def odds(self, plan: Plan[Any]) -> None:
        for note in plan.notes():
            self.terminal.show(plain("  "), *self._cited(note))
        odds = plan.odds()
        if not odds:
            self.terminal.say(self.words("cli.play.no-gamble"))
            return
        bar = "█" if self.terminal.out.encoding.startswith("utf") else "#"
        rows = [
            [
                self.words.say(plan.outcome(key)),
                self.words.percent(chance).rjust(5),
                bar * ceil(chance * LONGEST_BAR - 0.5),
            ]
            for key, chance in odds.items()
        ]
        self.terminal.table(
            TextTable(self.words("cli.play.effect", chance=plan.effect()), [], rows)
        )

    def position(self) -> Sequence[TextTable]:
        return self.text_view.position(self.match.game, self.match.summary(), self.words)

    def board(self) -> None:
        columns = min(self.terminal.out.width, WIDEST_MAP)
        for line in self.text_view.sketch(
            self.match.game, self.match.summary(), self.words, columns
        ):
            self.terminal.show(*(plain(text, self._colours.get(side, "")) for text, side in line))

    def _cited(self, message: Message) -> list[Text]:
        parts = [plain(self.words.say(message))]
        if message.rule:
            parts.append(plain(" " + self.words("cli.play.rule", rule=message.rule), "dim"))
        return parts

    def _roll(self, roll: Roll) -> list[Text]:
        words, need = self.words, roll.need
        code = "cli.play.roll" if need is None else "cli.play.roll-needing"
        parts = [plain("    " + words(code, purpose=Message(roll.purpose), need=need), "dim")]
        parts += [plain(f" {face}", _die_style(face, need)) for face in roll.faces]
        after = [] if need is None else [words("cli.play.successes", count=roll.successes)]
        after += [words.say(modifier.message()) for modifier in roll.modifiers]
        return [*parts, *(plain(f"  {text}", "dim") for text in after)]

    def refusal(self, error: SangarError) -> str:
        """The error's sentence, with the rule that it cites."""
        cause, rule = error.worded(self.words), error.message.rule
        return self.words("cli.play.cited", cause=cause, rule=rule) if rule else cause


def _die_style(face: int, need: int | None) -> str:
    if need is None:
        return "bold"
    return "bold green" if face >= need else "dim"
