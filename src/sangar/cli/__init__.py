"""The command line: its entry point, its language and its list of commands."""

import locale
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import pairwise, takewhile
from typing import Annotated, NoReturn

import typer

from sangar.cli import (
    check,
    data_folder,
    play,
    print_out,
    review,
    scenarios,
    serve,
    simulate,
    verify,
)
from sangar.cli.options import BadUsage, Command, Group, Lang, option
from sangar.cli.terminal import Terminal, tolerate_any_encoding
from sangar.core import SangarError
from sangar.core.atomic import os_reason
from sangar.i18n import LANGUAGES, Language, Wording

app = typer.Typer(
    cls=Group,
    add_completion=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True, help="cli.command.sangar")
def sangar(
    ctx: typer.Context,
    show_version: Annotated[bool, option("version")] = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    if show_version:
        terminal.say(terminal.words("cli.version", version=version("sangar")))
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        serve.serve(ctx)


COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.serve,
    "scenarios": scenarios.scenarios,
    "check": check.check,
    "play": play.play,
    "review": review.review,
    "simulate": simulate.simulate,
    "verify": verify.verify,
    "print": print_out.print_out,
    "backup": data_folder.backup,
    "recover": data_folder.recover,
    "games": data_folder.games,
    "link": data_folder.link,
    "notices": data_folder.notices,
}
for name, command in COMMANDS.items():
    app.command(name, cls=Command, help=f"cli.command.{name}")(command)


def choose_language(arguments: Sequence[str]) -> Language:
    """The language to use. `--lang` is read before parsing, since help and errors need it."""
    options = takewhile(lambda argument: argument != "--", arguments)
    parts = [part for option in options for part in option.split("=", 1)]
    asked = [value for name, value in pairwise(parts) if name == "--lang"]
    for name in (*reversed(asked), *_system_languages()):
        for language in LANGUAGES:
            if name == language:
                return language
    return "en"


def _system_languages() -> list[str]:
    """The user's languages in order of preference, as gettext reads them."""
    named = next(filter(None, map(os.getenv, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not named:
        with suppress(ValueError):
            # Windows sets none of those, and says "Spanish_Spain".
            named = locale.normalize((locale.getlocale()[0] or "").partition("_")[0])
    if named.partition(".")[0] in ("C", "POSIX"):
        return []
    names = [*os.getenv("LANGUAGE", "").split(":"), named]
    return [name[:3].rstrip("_-.@").lower() for name in names]


INTERRUPTED = 130


def main() -> NoReturn:
    tolerate_any_encoding()
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    terminal = Terminal(Wording(choose_language(arguments)))
    command = typer.main.get_command(app)
    try:
        return command.main(arguments, "sangar", standalone_mode=False, obj=terminal) or 0
    except SangarError as error:
        terminal.error(error.worded(terminal.words))
        return 2 if isinstance(error, BadUsage) else 1
    except typer.Abort:  # the input ended before the command could begin
        return 1
    except OSError as error:
        terminal.error(terminal.words("cli.system-error", why=os_reason(error)))
        # If stdout is what failed, Python would try it again on the way out and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
