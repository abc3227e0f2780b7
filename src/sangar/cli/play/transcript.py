"""Prints a game's events, odds and board in the terminal."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from rich.text import Text

from sangar import catalog
from sangar.cli.terminal import Terminal, plain
from sangar.core import Game, Match, Message, Plan, Roll, SangarError
from sangar.core.fog import Viewer
from sangar.core.log import Entry
from sangar.core.snapshot import Snapshot
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable

SIDE_COLOURS = ("cyan", "yellow")
LONGEST_BAR = 30
WIDEST_MAP = 100


class Transcript:
    """Shows the match as `viewer` knows it."""

    def __init__(self, terminal: Terminal, match: Match[Any], viewer: Viewer) -> None:
        self.terminal = terminal
        self.match = match
        self.text_view = catalog.GAMES[match.game.id].text_view
        self.viewer = viewer
        self._named: Game[Any] | None = None
        self._words = terminal.words
        self._colours: dict[str | None, str] = dict(
            zip(match.game.sides, SIDE_COLOURS, strict=False)
        )

    @property
    def known(self) -> Snapshot[Any]:
        return self.match.snapshot(self.viewer)

    @property
    def words(self) -> Wording:
        """The wording with the names of the known pieces, which grow in number under fog."""
        if (game := self.known.game) is not self._named:
            self._named = game
            self._words = catalog.wording_for(game, self.terminal.words, ids=True)
        return self._words

    def opening(self) -> None:
        for key, style in (("title", "bold underline"), ("briefing", "")):
            if text := self.words.text(self.known.game.document.get(key) or ""):
                self.terminal.say(text, style)
        for text_table in self.text_view.briefing(self.known.game, self.words):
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
        summary = self.known.summary
        side = summary["to_act"]
        status = self.text_view.status(summary, self.words)
        if side is not None:
            line = self.words("cli.play.to-act", status=status, side=side)
        else:
            self.terminal.table(
                catalog.GAMES[self.match.game.id].board.report(self.match, self.words)
            )
            side = summary["result"]
            code = "cli.play.won" if side in self.match.game.sides else "cli.play.drawn"
            code = "winning.won" if summary["level"] else code
            line = f"{status} · {self.words(code, side=side, level=summary['level'])}"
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
        return self.text_view.position(self.known.game, self.known.summary, self.words)

    def board(self) -> None:
        columns = min(self.terminal.out.width, WIDEST_MAP)
        for line in self.text_view.sketch(self.known.game, self.known.summary, self.words, columns):
            self.terminal.show(*(plain(text, self._colours.get(side, "")) for text, side in line))

    def reveal(self) -> None:
        """Show the whole position, at the end of a game under fog."""
        self.terminal.say()
        self.terminal.say(self.words("cli.fog.lifted"), "bold")
        for table in self.position():
            self.terminal.table(table)
        self.board()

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
