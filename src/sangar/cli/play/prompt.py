"""The terminal game's prompt, which reads an order, a suggestion's number or a keyword."""

import os.path
import re
from collections.abc import Callable
from pathlib import Path

from rich.columns import Columns

from sangar import catalog
from sangar.bots import Advice
from sangar.cli.play.game import OutOfDice, TerminalGame
from sangar.cli.play.keywords import KEYWORDS, keyword_of, matches, spellings
from sangar.cli.terminal import plain
from sangar.core import Message, SangarError, umpire
from sangar.core.log import Entry
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable

FEW_CHOICES = 3


class Prompt:
    def __init__(self, game: TerminalGame) -> None:
        self.game = game
        self.match = game.match
        self.transcript = game.transcript
        self.terminal = game.terminal
        self._actions: dict[str, Callable[[str], None]] = {
            "help": self._help,
            "position": self._position,
            "map": lambda _: self.transcript.board(),
            "suggest": self._suggest,
            "hint": self._hint,
            "odds": self._odds,
            "undo": self._undo,
            "react": self._react,
            "umpire": self._umpire,
            "save": self._save,
            "quit": self._quit,
        }
        self._numbered: tuple[Entry | None, list[str]] = None, []
        """The log entry at which suggestions were last listed, and those suggestions."""
        self._adviser = catalog.bot(catalog.ADVISER)
        self._advice: tuple[Entry, Advice] | None = None
        self._warned_at: Entry | None = None
        self._leaving = False

    @property
    def words(self) -> Wording:
        return self.transcript.words

    def run(self) -> None:
        self.terminal.say()
        self.terminal.say(self.words("cli.play.welcome"))
        shown = None
        while not self._leaving:
            self.game.reach_a_decision()
            if self.match.to_act is None:
                return
            self.game.hand_over()
            self.transcript.status()
            status = self.transcript.text_view.status(self.transcript.known.summary, self.words)
            moment = status, self.match.to_act
            if moment != shown or self.match.only_answer():
                shown = moment
                self._examples()
            self.game.autosave(now=self.terminal.interactive)
            self._handle(self.terminal.ask(">"))

    def _handle(self, line: str) -> None:
        if not line.strip() or line.lstrip().startswith("#"):
            return
        first, *rest = line.split(maxsplit=1)
        try:
            if word := keyword_of(first):
                self._actions[word]("".join(rest).strip())
            else:
                order = self._order_meant(line)
                self.game.order(order, typed=self.terminal.interactive and order == line)
        except OutOfDice:
            raise
        except SangarError as error:
            self.terminal.error(self.transcript.refusal(error))
            if error.message.rule == "notation":
                self.terminal.say(self.words("cli.play.see-help"), "dim")

    def _order_meant(self, text: str) -> str:
        if not re.fullmatch("[0-9]{1,6}", text.strip()):
            return text
        moment, orders = self._numbered
        if moment is not self.match.log or not 1 <= int(text) <= len(orders):
            raise SangarError(Message("cli.play.no-such-number"))
        return orders[int(text) - 1]

    def _examples(self) -> None:
        orders = self.match.suggestions()
        code = "cli.play.choices"
        if len(orders) > FEW_CHOICES:
            # The first order of each kind.
            kinds = {order.split()[0]: order for order in reversed(orders)}
            code, orders = "cli.play.example", [*reversed(kinds.values())]
        self.terminal.say(self.words(code, orders=" | ".join(orders)), "dim")

    def _help(self, _: str) -> None:
        words = self.words
        rows = [
            [spellings(word, words)[0], words(f"cli.does.{word}")]
            for word in KEYWORDS
            if word != "react" or self.game.standing_orders.exist
        ]
        self.terminal.table(self.transcript.text_view.orders(words))
        self.terminal.table(TextTable(words("cli.play.words"), [], rows))

    def _position(self, wanted: str) -> None:
        text_tables = [
            text_table._replace(rows=rows)
            for text_table in self.transcript.position()
            if (
                rows := [
                    row
                    for row in text_table.rows
                    if matches(wanted, f"{text_table.title} {row[0]}")
                ]
            )
        ]
        if not text_tables:
            raise SangarError(Message("cli.play.no-match", {"wanted": wanted}))
        for text_table in text_tables:
            self.terminal.table(text_table)

    def _suggest(self, wanted: str) -> None:
        orders = [order for order in self.match.suggestions() if matches(wanted, order)]
        if not orders:
            raise SangarError(Message("cli.play.no-match", {"wanted": wanted}))
        self._numbered = self.match.log, orders
        shown = [self._with_chance(order) for order in orders]
        items = [
            plain(f"{n:>3} ", "bold") + plain(text, "not bold") for n, text in enumerate(shown, 1)
        ]
        self.terminal.out.print(Columns(items, column_first=True, padding=(0, 2)))
        if shown != orders:
            self.terminal.say(self.words("cli.play.pick-odds"), "dim")
        self.terminal.say(self.words("cli.play.pick"), "dim")

    def _hint(self, _: str) -> None:
        if not self._advice or self._advice[0] is not self.match.log:
            self._advice = self.match.log, self._adviser.advise(self.match)
        order, reason = self._advice[1]
        self._numbered = self.match.log, [text := self.match.game.write(order)]
        self.terminal.out.print(plain("  1 ", "bold") + plain(self._with_chance(text), "not bold"))
        if reason:
            self.terminal.say(self.words.say(reason))
        self.terminal.say(self.words("cli.play.pick"), "dim")

    def _with_chance(self, order: str) -> str:
        preview = self.match.preview(order)
        if not preview.odds:
            return order
        return self.words("cli.play.suggestion", order=order, chance=preview.effect)

    def _odds(self, order: str) -> None:
        if not order:
            raise SangarError(Message("cli.play.odds-of-what"))
        self.transcript.odds(self.match.plan(self._order_meant(order)))

    def _undo(self, _: str) -> None:
        self.terminal.say(self.words("cli.play.taken-back", order=self.game.take_back()))

    def _umpire(self, act: str) -> None:
        if act:
            return self.game.umpire(act)
        words, forms = self.words, umpire.forms(self.match)
        rows = [
            [
                " ".join([verb, *(words(f"umpire.field.{f.kind}").upper() for f in fields)]),
                words(f"umpire.act.{verb}"),
            ]
            for verb, fields in forms.items()
            if not self.match.game.fog or verb in umpire.PUBLIC_VERBS
        ]
        moment = self.match.log.log_seen_by(self.transcript.viewer).number
        return self.terminal.table(TextTable(words("cli.umpire.acts", moment=moment), [], rows))

    def _react(self, typed: str) -> None:
        standing_orders, side = self.game.standing_orders, str(self.match.to_act)
        if typed:
            standing_orders.amend(side, typed)
        for table in standing_orders.tables(side, self.words):
            self.terminal.table(table)

    def _save(self, name: str) -> None:
        name = name.strip("\"'").replace("\0", "")
        # Unlike Path.expanduser, this leaves an unknown "~name" alone.
        file = Path(os.path.expanduser(name)) if name else self.game.saver.file  # noqa: PTH111
        if file is None:
            raise SangarError(Message("cli.play.save-where"))
        self.game.saver.save_to(file)
        self.terminal.say(self.words("cli.play.saved", file=file))

    def _quit(self, _: str) -> None:
        warned = self._warned_at is self.match.log
        self._warned_at = self.match.log
        if self.terminal.interactive and self.game.saver.unsaved and not warned:
            self.terminal.say(self.words("cli.play.unsaved"), "yellow")
        else:
            self._leaving = True
