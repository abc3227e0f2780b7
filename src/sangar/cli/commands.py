"""The commands and their options."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from sangar.cli import playing, reports, serving
from sangar.cli.sitting import read_dice
from sangar.cli.terminal import Terminal
from sangar.cli.usage import Command, Group, bad_value
from sangar.core import SangarError
from sangar.wording import Language

app = typer.Typer(
    cls=Group,
    add_completion=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _option(name: str, value: str | None = None, **limits: Any) -> Any:
    """Its help is the catalogue's `cli.option.<name>`, and its value is `cli.value.<value>`."""
    metavar = value and f"cli.value.{value}"
    return typer.Option(f"--{name}", help=f"cli.option.{name}", metavar=metavar, **limits)


def _argument(name: str) -> Any:
    return typer.Argument(help=f"cli.option.{name}", metavar=f"cli.value.{name}")


# `choose_language` has read --lang already. Declaring it checks its value and lists it in the help.
Lang = Annotated[Language | None, _option("lang", "lang")]
AsJson = Annotated[bool, _option("json")]


@app.callback(invoke_without_command=True, help="cli.command.sangar")
def sangar(
    ctx: typer.Context,
    show_version: Annotated[bool, _option("version")] = False,
    lang: Lang = None,
) -> None:
    terminal: Terminal = ctx.obj
    if show_version:
        terminal.say(terminal.words("cli.version", version=version("sangar")))
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        serve(ctx)


@app.command(cls=Command, help="cli.command.serve")
def serve(
    ctx: typer.Context,
    host: Annotated[str, _option("host", "host")] = "127.0.0.1",
    port: Annotated[int | None, _option("port", "number", min=0, max=65535)] = None,
    data: Annotated[str | None, _option("data", "folder")] = None,
    no_browser: Annotated[bool, _option("no-browser")] = False,
    lang: Lang = None,
) -> None:
    serving.serve(ctx.obj, host, port, _path(data), browser=not no_browser)


@app.command(cls=Command, help="cli.command.scenarios")
def scenarios(ctx: typer.Context, as_json: AsJson = False, lang: Lang = None) -> None:
    reports.list_scenarios(ctx.obj, as_json=as_json)


@app.command(cls=Command, help="cli.command.check")
def check(
    ctx: typer.Context,
    files: Annotated[list[str], _argument("files")],
    points: Annotated[int | None, _option("points", "number", min=1)] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    if not reports.check_files(ctx.obj, files, points, as_json=as_json):
        raise typer.Exit(1)


@app.command(cls=Command, help="cli.command.play")
def play(
    ctx: typer.Context,
    scenario: Annotated[str, _argument("scenario")],
    bot: Annotated[list[str] | None, _option("bot", "bot")] = None,
    orders: Annotated[str | None, _option("orders", "file")] = None,
    dice: Annotated[str | None, _option("dice", "dice")] = None,
    seed: Annotated[int | None, _option("seed", "number")] = None,
    save: Annotated[str | None, _option("save", "file")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    setup = playing.Setup(
        scenario, _bots(ctx, bot or []), _path(orders), _dice(ctx, dice), seed, _path(save)
    )
    playing.play(ctx.obj, setup, as_json=as_json)


def _path(text: str | None) -> Path | None:
    """Paths are taken as text, or typer would call an unreadable file bad usage."""
    return None if text is None else Path(text)


def _bots(ctx: typer.Context, values: list[str]) -> dict[str, str]:
    bots: dict[str, str] = {}
    for value in values:
        side, _, name = value.casefold().partition("=")
        if not side or not name or side in bots:
            raise bad_value(ctx, "--bot")
        bots[side] = name
    return bots


def _dice(ctx: typer.Context, text: str | None) -> tuple[int, ...] | None:
    try:
        return None if text is None else read_dice(text)
    except SangarError as error:
        raise bad_value(ctx, "--dice") from error
