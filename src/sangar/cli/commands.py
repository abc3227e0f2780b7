"""The list of commands. Each has a module of its own."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from sangar.cli import check, data_folder, play, print_out, scenarios, serve, simulate, verify
from sangar.cli.options import Lang, option
from sangar.cli.terminal import Terminal
from sangar.cli.usage import Command, Group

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
