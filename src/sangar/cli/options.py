"""Declaring options, and showing help pages and usage errors in the user's language.

Each `help` and `metavar` of a command is a catalogue code.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from sangar.cli.terminal import Terminal
from sangar.core import Message, SangarError
from sangar.i18n import Language, Wording
from sangar.interfaces.views import TextTable


class BadUsage(SangarError):
    """A command line that cannot be read. `ctx` is typer's context for the command at fault."""

    def __init__(self, message: Message, ctx: Any) -> None:
        super().__init__(message)
        self.ctx = ctx

    def worded(self, words: Wording) -> str:
        more = words("cli.usage.see-help", command=self.ctx.command_path)
        return "\n".join([words.say(self.message), _usage_line(self.ctx, words), more])


class _Translated:
    """A mixin for commands that takes the help page and the errors from the catalogue."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _show_help(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        with _translated_errors(ctx):
            return super().parse_args(ctx, args)  # type: ignore[misc]


class Command(_Translated, TyperCommand):
    pass


class Group(_Translated, TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            params = {"name": args[0], "known": list(self.commands)}
            raise BadUsage(Message("cli.usage.unknown-command", params), ctx)
        return super().resolve_command(ctx, args)


def bad_value(ctx: Any, name: str) -> BadUsage:
    """The error for an option with a wrong value. It quotes the option's help."""
    option = _options(ctx).get(name)
    if option is None:
        known = list(_options(ctx))
        return BadUsage(Message("cli.usage.unknown-option", {"name": name, "known": known}), ctx)
    code = "cli.usage.no-value" if option.is_flag else "cli.usage.bad-value"
    return BadUsage(Message(code, {"name": name, "help": Message(str(option.help))}), ctx)


@contextmanager
def _translated_errors(ctx: Any) -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        # Most of its subclasses are private, so they are told apart by what they carry.
        param = getattr(error, "param", None)
        if isinstance(param, TyperArgument):
            params = {"name": Message(str(param.metavar)), "help": Message(str(param.help))}
            raise BadUsage(Message("cli.usage.missing", params), ctx) from error
        if name := param.opts[0] if param else getattr(error, "option_name", None):
            raise bad_value(ctx, name) from error
        raise BadUsage(Message("cli.usage.too-many"), ctx) from error


def _options(ctx: Any) -> dict[str, TyperOption]:
    options = (param for param in ctx.command.get_params(ctx) if isinstance(param, TyperOption))
    return {max(option.opts, key=len): option for option in options}


def _arguments(ctx: Any) -> list[Any]:
    return [param for param in ctx.command.params if isinstance(param, TyperArgument)]


def _usage_line(ctx: Any, words: Wording) -> str:
    codes = [argument.metavar for argument in _arguments(ctx)]
    if isinstance(ctx.command, Group):
        codes.append("cli.value.command")
    parts = [ctx.command_path, *map(words, codes), words("cli.value.options")]
    return words("cli.usage.line", usage=" ".join(parts))


def _show_help(ctx: Any) -> None:
    terminal: Terminal = ctx.obj
    words = terminal.words
    terminal.say(_usage_line(ctx, words), "bold")
    terminal.say(words(ctx.command.help))
    commands = ctx.command.commands if isinstance(ctx.command, Group) else {}
    sections = {
        "cli.usage.commands": [
            [name, words(str(command.help))] for name, command in commands.items()
        ],
        "cli.usage.arguments": [
            [words(each.metavar), words(each.help)] for each in _arguments(ctx)
        ],
        "cli.usage.options": [
            [
                f"{name} {words(option.metavar)}" if option.metavar else name,
                words("cli.option.help" if name == "--help" else str(option.help)),
            ]
            for name, option in _options(ctx).items()
        ],
    }
    for title, rows in sections.items():
        if rows:
            terminal.table(TextTable(words(title), [], rows))


def as_path(text: str | None) -> Path | None:
    """Convert a path option. Typer's own Path type would call an unreadable file bad usage."""
    return None if text is None else Path(text)


def option(name: str, value: str | None = None, **limits: Any) -> Any:
    """An option whose help is `cli.option.<name>`, and whose metavar is `cli.value.<value>`."""
    metavar = value and f"cli.value.{value}"
    return typer.Option(f"--{name}", help=f"cli.option.{name}", metavar=metavar, **limits)


def argument(name: str) -> Any:
    return typer.Argument(help=f"cli.option.{name}", metavar=f"cli.value.{name}")


# `choose_language` has read --lang already. Declaring it checks its value and lists it in the help.
Lang = Annotated[Language | None, option("lang", "lang")]
AsJson = Annotated[bool, option("json")]
