"""All terminal input and output. Text is never read as markup, and survives any encoding."""

import codecs
import io
import json
import re
import sys
import unicodedata
from contextlib import suppress
from importlib import import_module

from rich import box
from rich.console import Console
from rich.measure import measure_renderables
from rich.table import Table
from rich.text import Text

from sangar.i18n import Wording
from sangar.interfaces.views import TextTable

# Control characters but the line break, changes of writing direction, and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ERASE_SCROLLBACK = "\x1b[3J"
_LOOK_ALIKES = dict(zip("−–—×·“”«»‘’¿¡", '---x-""""\'\'?!', strict=True))  # noqa: RUF001


def plain(text: str, style: str = "") -> Text:
    """Text that is read neither as markup nor as escape codes."""
    return Text(_UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text), style)


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def tolerate_any_encoding() -> None:
    codecs.register_error("look-alike", _look_alike)
    ways = (sys.stdin, "replace"), (sys.stdout, "look-alike"), (sys.stderr, "look-alike")
    for stream, errors in ways:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _look_alike(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    return _LOOK_ALIKES.get(letter) or unaccented(letter) or "?", error.start + 1


def _fit(table: Table, console: Console) -> None:
    """Narrow the widest columns, but none below its longest word. Rich would break the word."""
    endless = console.options.update_width(sys.maxsize)
    measured = [
        measure_renderables(console, endless, [column.header, *column.cells])
        for column in table.columns
    ]
    widths = [measure.maximum for measure in measured]
    for _ in range(console.measure(table, options=endless).maximum - console.width):
        roomy = [n for n, measure in enumerate(measured) if widths[n] > measure.minimum]
        if not roomy:
            if table.box:  # it leaves a space between columns, so their padding can go
                table.padding = 0
            break
        widths[max(roomy, key=widths.__getitem__)] -= 1
    for column, width in zip(table.columns, widths, strict=True):
        column.max_width = width


class Terminal:
    def __init__(self, words: Wording) -> None:
        self.words = words
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self.out = Console()
        self._errors = Console(stderr=True)

    def reserve_for_json(self) -> None:
        """Keep stdout for JSON. Prose goes to stderr if the input is a terminal, else nowhere."""
        self.out = Console(stderr=True, quiet=not self.interactive)

    def json(self, data: object) -> None:
        print(json.dumps(data, indent=2), flush=True)

    def say(self, text: str = "", style: str = "") -> None:
        self.show(plain(text, style))

    def show(self, *parts: Text) -> None:
        self.out.print(Text.assemble(*parts), soft_wrap=not self.out.is_terminal)

    def error(self, text: str, style: str = "red") -> None:
        self._errors.print(plain(text, style), soft_wrap=not self._errors.is_terminal)

    def error_unwrapped(self, text: str) -> None:
        """Print to stderr without wrapping, so that the line can be copied."""
        self._errors.print(plain(text, "bold"), soft_wrap=True)

    def table(self, text_table: TextTable) -> None:
        table = Table(
            box=box.SIMPLE_HEAD if self.out.encoding.startswith("utf") else None,
            show_header=bool(text_table.header),
            show_edge=False,
            pad_edge=False,
            collapse_padding=True,
            padding=(0, 1 if text_table.header else 2),
            border_style="dim",
        )
        for name in text_table.header or [""] * len(text_table.rows[0]):
            table.add_column(plain(name), overflow="fold")
        for row in text_table.rows:
            table.add_row(*map(plain, row))
        _fit(table, self.out)
        self.say()
        if text_table.title:
            self.say(text_table.title, "bold underline")
        self.out.print(table)

    def clear(self) -> None:
        """Erase the screen, its scrollback, and the lines that the arrow keys would bring back."""
        self.out.clear()
        if self.out.is_terminal and not self.out.legacy_windows:
            self.out.file.write(_ERASE_SCROLLBACK)
            self.out.file.flush()
        if readline := sys.modules.get("readline"):
            readline.clear_history()

    def ask(self, prompt: str) -> str:
        """A line of input. Raises `EOFError` when there are no more."""
        if not self.interactive:
            if not (line := sys.stdin and sys.stdin.readline()):
                raise EOFError
            return line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
        try:
            return self._typed(f"{prompt} ")
        except (EOFError, KeyboardInterrupt):
            self.say()
            raise

    def _typed(self, prompt: str) -> str:
        if self.out.stderr:
            self.out.print(plain(prompt), end="")
            return input()
        with suppress(ImportError):
            import_module("readline")  # gives `input` its history and arrow keys
        return input(prompt)
