"""The command line."""

import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from sangar.cli.commands import app
from sangar.cli.language import choose_language
from sangar.cli.terminal import Terminal, tolerate_any_encoding
from sangar.cli.usage import BadUsage
from sangar.core import SangarError
from sangar.core.atomic import os_reason
from sangar.i18n import Wording

INTERRUPTED = 130


def main() -> NoReturn:
    tolerate_any_encoding()
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit status."""
    terminal = Terminal(Wording(choose_language(arguments)))
    command = typer.main.get_command(app)
    try:
        return command.main(arguments, "sangar", standalone_mode=False, obj=terminal) or 0
    except SangarError as error:
        terminal.complain(error.worded(terminal.words))
        return 2 if isinstance(error, BadUsage) else 1
    except typer.Abort:  # the input ended before the command could begin
        return 1
    except OSError as error:
        terminal.complain(terminal.words("cli.system-error", why=os_reason(error)))
        # If stdout is what failed, Python would try it again on the way out and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
