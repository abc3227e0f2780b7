"""The commands and their options."""

from importlib.metadata import version
from typing import Annotated

import typer

from sangar.cli import playing, printing, reports, serving, simulating, verifying
from sangar.cli.options import AsJson, Lang, argument, as_path, option
from sangar.cli.sitting import read_dice
from sangar.cli.terminal import Terminal
from sangar.cli.usage import Command, Group, bad_value
from sangar.core import SangarError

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
        serving.serve(ctx)


app.command("serve", cls=Command, help="cli.command.serve")(serving.serve)


@app.command(cls=Command, help="cli.command.scenarios")
def scenarios(ctx: typer.Context, as_json: AsJson = False, lang: Lang = None) -> None:
    reports.list_scenarios(ctx.obj, as_json=as_json)


@app.command(cls=Command, help="cli.command.check")
def check(
    ctx: typer.Context,
    files: Annotated[list[str], argument("files")],
    points: Annotated[int | None, option("points", "number", min=1)] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    if not reports.check_files(ctx.obj, files, points, as_json=as_json):
        raise typer.Exit(1)


@app.command(cls=Command, help="cli.command.play")
def play(
    ctx: typer.Context,
    scenario: Annotated[str, argument("scenario")],
    bot: Annotated[list[str] | None, option("bot", "bot")] = None,
    orders: Annotated[str | None, option("orders", "file")] = None,
    dice: Annotated[str | None, option("dice", "dice")] = None,
    seed: Annotated[int | None, option("seed", "number")] = None,
    save: Annotated[str | None, option("save", "file")] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    setup = playing.Setup(
        scenario, _bots(ctx, bot or []), as_path(orders), _dice(ctx, dice), seed, as_path(save)
    )
    playing.play(ctx.obj, setup, as_json=as_json)


app.command("simulate", cls=Command, help="cli.command.simulate")(simulating.simulate)
app.command("verify", cls=Command, help="cli.command.verify")(verifying.verify)
app.command("print", cls=Command, help="cli.command.print")(printing.print_out)
app.command("backup", cls=Command, help="cli.command.backup")(serving.backup)


def _bots(ctx: typer.Context, values: list[str]) -> dict[str, str]:
    bots: dict[str, str] = {}
    for value in values:
        side, _, name = value.partition("=")
        side, name = side.casefold(), name if ":" in name else name.casefold()
        if not side or not name or side in bots:
            raise bad_value(ctx, "--bot")
        bots[side] = name
    return bots


def _dice(ctx: typer.Context, text: str | None) -> tuple[int, ...] | None:
    try:
        return None if text is None else read_dice(text)
    except SangarError as error:
        raise bad_value(ctx, "--dice") from error
